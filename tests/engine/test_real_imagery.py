"""Checks on real imagery, where it is at hand."""

import pytest

from fireroad import map_imagery
from fireroad.errors import ImageryError
from fireroad.store.vectors import read_features
from support import REAL_DATA, agreement, needs_real_data

pytestmark = needs_real_data
VILLAGE, WEST = REAL_DATA / "aerial/test/ftan_village", REAL_DATA / "aerial/train/ftan_west"
REFUSED = {
    "RGB.byte.gcp.vrt": "not orthorectified",
    "RGB.byte.tif": "too coarse",
    "cog_cmap.tif": "colour table",
    "cog_gcps_ovr.tif": "too coarse",
    "epsg_2853_with_us_feet.tif": "no red, green",
    "erdas_foo.jp2": "no red, green",
    "inverted_lat.tif": "too coarse",
    "ll.jp2": "too coarse",
    "small_world_pct.tif": "too coarse",
    "test.png": "coordinate system",
    "world.rgb.tif": "too coarse",
    "ycbcr_with_mask.tif": "too coarse",
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unusable_raster_is_refused_with_its_cause(name, tmp_path):
    with pytest.raises(ImageryError, match=REFUSED[name]):
        map_imagery(REAL_DATA / "rasters" / name, tmp_path / "map.gpkg")


def test_mbtiles_gives_the_roads_of_its_geotiff(tmp_path):
    tiles = map_imagery(REAL_DATA / "rasters/susch_z15-18.mbtiles", tmp_path / "a.gpkg")
    plain = map_imagery(REAL_DATA / "aerial/train/susch", tmp_path / "b.gpkg")
    # The tiles are compressed differently, which tips some doubtful pieces in or out.
    assert agreement(tiles.network.lines, plain.network.lines) > 0.8


def test_a_village_is_mapped_well_in_blocks_of_any_size(tmp_path):
    usual = map_imagery(VILLAGE, tmp_path / "a.gpkg")
    small = map_imagery(VILLAGE, tmp_path / "b.gpkg", block_px=512)
    assert small.info()["length_m"] == pytest.approx(usual.info()["length_m"], rel=0.01)
    assert (
        agreement(usual.network.lines, read_features(VILLAGE / "roads.gpkg", "roads").shapes, 4)
        > 0.7
    )


def test_a_route_crosses_a_real_seam(tmp_path):
    road_map = map_imagery([WEST, VILLAGE], tmp_path / "map.gpkg")
    route = road_map.route("46.7861,10.2260", "46.7930,10.2500")
    assert route.geometry.bounds[0] < 10.23 < 10.249 < route.geometry.bounds[2]
    assert route.off_road_m < 60
