"""What can endanger a crew shows in an export, and one odd map spoils no other format."""

import errno
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import rasterio
import shapely
from PIL import Image

from fireroad import FireroadError
from fireroad.geo import WGS84, transformer
from fireroad.mercator import MERCATOR
from fireroad_export import looks, mask
from fireroad_export.brush import Brush
from fireroad_export.formats import FORMATS, export_map
from fireroad_export.server import answers
from fireroad_export.server.downloads import Downloads
from fireroad_export.tiles.tiling import Tile, boxes_of, tiles_touching
from support import at, fire, fireroad, known, map_of, on_earth

ROAD = known((0, 500), (1000, 500))


def value_at(path, *spot):
    with rasterio.open(path) as image:
        crs = image.crs or MERCATOR
        return next(image.sample([transformer(WGS84, str(crs)).transform(*at(*spot).lonlat)]))


def test_a_route_that_was_never_safe_or_whole_says_so(tmp_path):
    road_map, avoid = map_of(tmp_path / "m.gpkg", [ROAD]), [fire(450, 450, 550, 550)]
    road_map.save_route("Out", road_map.route(at(500, 500), at(0, 500), avoid=avoid))
    road_map.save_route("Across", road_map.route(at(0, 500), at(1000, 500), avoid=avoid))
    assert not road_map.saved_routes()[0].troubles
    notices = " ".join(export_map(road_map, tmp_path / "a.gpx"))
    assert "Out is not safe" in notices and "Across goes only part" in notices
    names = re.findall("<rte><name>(.*?)<", (tmp_path / "a.gpx").read_text("utf-8"))
    assert names[0] == "NOT SAFE: Out" and names[1].endswith("PART OF THE WAY ONLY: Across")
    assert answers.overview(road_map)["routes"][0]["not_safe"] is True


def test_signs_gates_fords_and_one_ways_are_told(tmp_path):
    roads = [
        known((0, 500), (500, 500), access="no", name="A"),
        known((500, 500), (900, 500), barrier="gate", oneway=True, structure="ford", name="B"),
    ]
    export_map(map_of(tmp_path / "m.gpkg", roads), tmp_path / "a.gpx")
    text = (tmp_path / "a.gpx").read_text("utf-8")
    notes = dict(re.findall("<trk><name>([^<]*)</name><desc>([^<]*)", text))
    assert "closed to all" in notes["Signed as closed to all: A"]
    assert all(x in notes["B"] for x in ("Gate", "Ford", "One-way"))


def test_an_areas_tiles_show_the_roads_beside_it(tmp_path):
    road_map = map_of(tmp_path / "m.gpkg", [ROAD, known((0, 540), (1000, 540))])
    export_map(
        road_map, out := tmp_path / "a.mbtiles", area=on_earth(shapely.box(400, 490, 600, 510))
    )
    with closing(sqlite3.connect(out)) as database, database:  # GDAL shows nothing beyond these
        database.execute("DELETE FROM metadata WHERE name = 'bounds'")
    assert value_at(out, 500, 540).min() > 200


def test_the_mask_has_the_hazard_and_its_margin_under_the_roads(tmp_path):
    road_map = map_of(tmp_path / "m.gpkg", [ROAD, known((0, 0), (99, 99), (99, 0), (0, 99))])
    road_map.change_hazards([fire(450, 450, 550, 550)])
    export_map(road_map, out := tmp_path / "a.tif")
    found = [value_at(out, 500, south_m)[0] for south_m in (500, 470, 400, 300)]
    assert found == [mask.VALUES["closed"], mask.IN_HAZARD, mask.IN_MARGIN, mask.NO_ROAD]
    assert [value_at(out, x, 50)[0] for x in (50, 75, 99)] == [3, 0, 3]  # it crosses itself


def test_one_formats_refusal_leaves_the_others_and_downloads_have_the_credit(tmp_path):
    far = known((400_000, 400_000), (400_300, 400_000))
    path = map_of(tmp_path / "m.gpkg", [ROAD, far]).path
    sizes = json.loads(fireroad("export", path, "--size", "--json").stdout)
    assert [x for x, size in sizes.items() if not size] == [".tif"]
    with Downloads(path, "© ICNF") as downloads:
        assert len(downloads.offers()) == len(FORMATS) - 1
        assert "© ICNF" in downloads.file(".gpx").read_text("utf-8")


def test_a_file_that_windows_will_not_replace_is_said_to_be_open(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    export_map(road_map := map_of(tmp_path / "m.gpkg", [ROAD]), tmp_path / "a.gpx")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(FireroadError, match="another program has it open"):
        export_map(road_map, tmp_path / "a.gpx")


def test_ground_that_a_fire_surrounds_is_not_shaded():
    picture, ring = (
        Image.new("RGB", (99, 99)),
        shapely.box(0, 0, 90, 90) - shapely.box(9, 9, 80, 80),
    )
    Brush(picture).shade([shapely.box(40, 40, 50, 50), ring], looks.HAZARD)
    assert [picture.getpixel((x, x))[0] for x in (5, 20, 45)] == [89, 0, 89]


@pytest.mark.parametrize("seed", range(10))
def test_the_tiles_that_lines_touch_are_those_found_by_trying_each(seed):
    rng, every = np.random.default_rng(seed), np.argwhere(np.ones((32, 32)))
    walks = rng.uniform(0.2, 0.8, (300, 1, 2)) + rng.normal(0, 0.003 * (seed + 1), (300, 3, 2))
    lines, region = shapely.linestrings(walks), shapely.box(0.3, 0.1, 0.9, 0.7)
    is_hit = shapely.intersects(boxes_of(every, 5, 12 / 256 / 32)[:, None], lines).any(axis=1)
    wanted = every[is_hit & region.intersects(boxes_of(every, 5))]
    assert tiles_touching(lines, 5, 12, region) == [Tile(5, *x) for x in wanted.tolist()]
