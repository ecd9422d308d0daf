"""The whole job, with the bundled model."""

import numpy as np
import pytest
import shapely
from affine import Affine
from skimage.measure import block_reduce

from fireroad import map_imagery
from fireroad.demo.forest import Track, draw_forest
from fireroad.errors import FireroadError, ModelError, NoRouteError
from support import (
    OVERSHOOT_M,
    TRACKS,
    TRANSFORM,
    agreement,
    at,
    plain_ground,
    true_lines,
    write_image,
    write_part,
)


@pytest.mark.parametrize("model", ["aerial", "aerial-float"])
def test_the_drawn_tracks_are_found(model, image, tmp_path):
    road_map = map_imagery(image, tmp_path / "map.gpkg", model=model)
    assert agreement(road_map.network.lines, true_lines(), buffer_m=1.5) > 0.97
    (dead_end,) = road_map.dead_ends()
    assert dead_end.length_m == pytest.approx(TRACKS[1].line.length, abs=OVERSHOOT_M)
    assert all(road.confidence > 0.7 for road in road_map.network.roads)


def test_widths_are_measured_within_a_metre(tmp_path):
    widths_m = [2.5, 3.5, 5, 8]
    tracks = [
        Track.through([(-9, 50 + 70 * i), (150, 70 + 70 * i), (309, 45 + 70 * i)], width)
        for i, width in enumerate(widths_m)
    ]
    image = write_image(tmp_path / "a.tif", draw_forest(300, 320, tracks))
    roads = map_imagery(image, tmp_path / "map.gpkg").network.roads
    north_first = sorted(roads, key=lambda road: -road.line.centroid.y)
    assert [road.width_m for road in north_first] == pytest.approx(widths_m, abs=0.7)


def test_the_block_size_does_not_show(image, clean_map, tmp_path):
    small = map_imagery(image, tmp_path / "map.gpkg", block_px=256)
    assert len(small.network.roads) == len(clean_map.network.roads)
    assert small.info()["length_m"] == pytest.approx(clean_map.info()["length_m"], rel=0.01)


@pytest.mark.parametrize(
    "ground", [plain_ground(), plain_ground(3, 2), np.zeros((3, 99, 99), "u1")]
)
def test_an_image_without_roads_gives_an_empty_map_and_says_so(ground, tmp_path, caplog):
    road_map = map_imagery(write_image(tmp_path / "a.tif", ground), tmp_path / "map.gpkg")
    assert ("No roads were found" if ground.any() else "only blank pixels") in caplog.text
    assert road_map.info()["roads"] == 0
    assert road_map.dead_ends() == []
    with pytest.raises(NoRouteError, match="no roads"):
        road_map.route(at(0, 0), at(9, 9))


@pytest.mark.parametrize("second_starts_m", [210, 150])
def test_imagery_mapped_later_joins_the_roads_already_there(second_starts_m, pixels, tmp_path):
    map_imagery(write_part(tmp_path / "west.tif", pixels, 0, 210), tmp_path / "map.gpkg")
    east = write_part(tmp_path / "east.tif", pixels, second_starts_m, 420)
    for _ in range(2):
        road_map = map_imagery(east, tmp_path / "map.gpkg")
        info = road_map.info()
        assert agreement(road_map.network.lines, true_lines()) > 0.97
        assert (info["dead_ends"], info["map_edges"], len(info["imagery"])) == (1, 2, 2)
        assert road_map.route(at(5, 238), at(415, 233)).length_m == pytest.approx(417, abs=6)


def test_progress_runs_to_the_end_and_an_exception_cancels(image, map_file):
    shares = []
    map_imagery(image, map_file, block_px=256, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] < 0.5 < shares[-1] == 1

    def cancel(_):
        raise KeyboardInterrupt

    before = map_file.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        map_imagery(image, map_file, block_px=256, progress=cancel)
    assert map_file.read_bytes() == before


def test_bad_settings_are_refused(image, tmp_path):
    with pytest.raises(ModelError, match="one of: aerial"):
        map_imagery(image, tmp_path / "map.gpkg", model="best")
    with pytest.raises(ModelError, match="not a Fireroad model"):
        map_imagery(image, tmp_path / "map.gpkg", model=image)
    with pytest.raises(FireroadError, match="multiple of 256"):
        map_imagery(image, tmp_path / "map.gpkg", block_px=0)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("pixel_m", "model"), [(1.5, "aerial"), (3, "satellite"), (10, "satellite")]
)
def test_the_pixel_size_picks_the_model(pixel_m, model, tmp_path):
    transform = TRANSFORM @ Affine.scale(pixel_m / TRANSFORM.a)
    image = write_image(tmp_path / "a.tif", plain_ground(80, 80), transform=transform)
    assert map_imagery(image, tmp_path / "map.gpkg").info()["imagery"][0]["model"] == model


def test_a_road_is_found_in_pixels_of_five_metres(tmp_path):
    track = Track.through([(-9, 300), (300, 250), (600, 420), (909, 380)], 7)
    coarse = block_reduce(draw_forest(900, 600, [track]), (1, 10, 10), np.mean).astype("u1")
    image = write_image(tmp_path / "a.tif", coarse, transform=TRANSFORM @ Affine.scale(10))
    roads = map_imagery(image, tmp_path / "map.gpkg").network
    assert agreement(roads.lines, true_lines([track], shapely.box(0, 0, 900, 600)), 10) > 0.9
    assert {road.width_m for road in roads.roads} == {None}


@pytest.mark.parametrize("method", ["zhang-suen", "guo-hall"])
def test_the_papers_clean_up_maps_too(method, image, tmp_path):
    road_map = map_imagery(image, tmp_path / "map.gpkg", centerlines=method)
    assert agreement(road_map.network.lines, true_lines()) > 0.95
