"""The two exports that carry imagery as tiles, read back by Fireroad, GDAL and QGIS."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import rasterio
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor
from rasterio.windows import Window

from fireroad import open_map
from fireroad.geo import WGS84, transformer
from fireroad.imagery.backdrop import Backdrop
from fireroad.mercator import MERCATOR, to_world
from fireroad.network.update import Survey
from fireroad.routing.hazards import Hazard
from fireroad.routing.places import Place
from fireroad.store.field_copy import credits_of
from fireroad.store.geopackage import transaction
from fireroad.store.update import add_surveys
from fireroad_export import looks
from fireroad_export.extract import Extract
from fireroad_export.field import field_geopackage
from fireroad_export.field.ways_kept import ways_kept
from fireroad_export.tiles import mbtiles
from support import (
    SIZE_M,
    TRANSFORM,
    at,
    coverage,
    fire,
    known,
    map_of,
    on_earth,
    road,
    write_image,
)

SYSTEM_PYTHON = "/usr/bin/python3"
NAME = 'São "João" <b>\'&'
ROADS = [
    known((0, 250), (120, 250)),
    road((120, 250), (420, 250)),
    road((120, 250), (120, 60)),
    road((120, 60), (250, 60), source="inferred"),
]


def needs_system_module(name):
    found = (
        Path(SYSTEM_PYTHON).exists() and not run(SYSTEM_PYTHON, "-c", f"import {name}").returncode
    )
    if not found:
        pytest.skip(f"the system's Python has no {name}")


def run(*words):
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, check=False)


def exported(module, road_map, path, area=None):
    module.write(Extract(road_map, area, "© Somebody"), path, lambda done: None)
    return path


def query(path, statement):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(statement).fetchall()


def around(path, east_m, south_m, reach_px, **options):
    """Pixels (3, side, side) as GDAL places them."""
    with rasterio.open(path, **options) as tiles:
        row, column = tiles.index(
            *transformer(WGS84, MERCATOR).transform(*at(east_m, south_m)[::-1])
        )
        window = Window(column - reach_px, row - reach_px, 2 * reach_px + 1, 2 * reach_px + 1)
        return tiles.read([1, 2, 3], window=window).astype(int)


def is_like(pixels, look, tolerance=60):
    return tolerance > abs(pixels.T - ImageColor.getrgb(look.colour)).max(axis=-1).T


@pytest.fixture(scope="module")
def incident(pixels, tmp_path_factory):
    """Its imagery has a magenta square of 6 m at (330, 150)."""
    folder, marked = tmp_path_factory.mktemp("incident"), pixels.copy()
    (left, top), (right, bottom) = (
        np.round(np.array(x) / TRANSFORM.a).astype(int) for x in ((327, 147), (333, 153))
    )
    marked[:, top:bottom, left:right] = np.array([255, 0, 255])[:, None, None]
    mapped = replace(coverage(0, 0, *SIZE_M), image=write_image(folder / "a.tif", marked))
    add_surveys(folder / "map.gpkg", [Survey(ROADS, [mapped])])
    road_map = open_map(folder / "map.gpkg")
    road_map.save_route(NAME, road_map.route(at(5, 250), at(120, 100)))
    road_map.save_route("East", road_map.route(at(200, 250), at(410, 250)))
    road_map.change_hazards(
        [fire(370, 230, 400, 290, 10), Hazard(at(30, 30).point, NAME, margin_m=9)]
    )
    road_map.change_places([Place(at(220, 160), NAME, "water")])
    return road_map


@pytest.fixture(scope="module")
def field_file(incident, tmp_path_factory):
    made = exported(field_geopackage, incident, tmp_path_factory.mktemp("made") / "field.gpkg")
    return made.rename(tmp_path_factory.mktemp("laptop") / "renamed.gpkg")


def test_another_laptop_opens_it_alone_shows_its_imagery_and_routes(incident, field_file):
    copy = open_map(field_file)
    ours, theirs = (x.route(at(5, 250), at(240, 60)) for x in (incident, copy))
    assert theirs.figures() == pytest.approx(ours.figures())
    assert [x.length_m for x in copy.dead_ends()] == pytest.approx(
        [x.length_m for x in incident.dead_ends()], abs=0.1
    )
    assert [(x.name, x.directions, x.troubles) for x in copy.saved_routes()] == [
        (x.name, x.directions, x.troubles) for x in incident.saved_routes()
    ]
    assert copy.places == incident.places and copy.hazards[0] == incident.hazards[0]
    assert Extract(copy).credits == ["© Somebody"] and not credits_of(incident.path)
    shown, source = (Backdrop.of(x.network.coverage) for x in (copy, incident))
    assert shown.finest_zoom == source.finest_zoom and not shown.troubles
    for zoom in (12, 16, shown.finest_zoom):
        tile = (zoom, *(to_world(at(330, 150)[::-1]) * 2**zoom).astype(int).tolist())
        assert shown.tile(*tile).any()
        assert abs(shown.tile(*tile).astype(int) - source.tile(*tile)).mean() < 4
    assert [x.name for x in field_file.parent.iterdir()] == [field_file.name]


def test_a_gis_finds_the_troubles_dead_ends_date_and_credit(incident, field_file):
    troubles = dict(query(field_file, "SELECT name, troubles FROM routes"))
    assert "within Fire" in troubles["East"] and "Fire" not in troubles[NAME]
    assert len(query(field_file, "SELECT * FROM dead_ends")) == len(incident.dead_ends()) > 0
    ((made_at, credits),) = query(field_file, "SELECT made_at, credits FROM field_copy")
    assert made_at >= incident.edit.history()[-1]["made_at"] and credits == "© Somebody"


def test_it_passes_gdals_validation_with_and_without_imagery(field_file, tmp_path):
    needs_system_module("osgeo_utils")
    bare = exported(field_geopackage, map_of(tmp_path / "map.gpkg", []), tmp_path / "bare.gpkg")
    for path in (field_file, bare):
        done = run(SYSTEM_PYTHON, "-m", "osgeo_utils.samples.validate_gpkg", "--extra", path)
        assert (done.returncode, done.stdout) == (0, "")


def drawn_by_qgis(path, out):
    needs_system_module("qgis")
    script = Path(__file__).with_name("render_with_qgis.py")
    bounds = on_earth(shapely.box(0, 0, *SIZE_M)).bounds
    assert run(SYSTEM_PYTHON, script, path, out, *bounds).returncode == 0
    return np.asarray(Image.open(out).convert("RGB"), int).transpose(2, 0, 1)


def test_qgis_shows_a_road_as_closed_once_a_newer_fire_reaches_it(field_file, tmp_path):
    copy = open_map(shutil.copy(field_file, tmp_path))
    with transaction(copy.path, write=True) as database:
        database.execute("UPDATE routes SET troubles = NULL")
    before = drawn_by_qgis(copy.path, tmp_path / "before.png")
    copy.change_hazards([fire(40, 265, 50, 275, 20)])
    after = drawn_by_qgis(copy.path, tmp_path / "after.png")
    closed = [is_like(x, looks.ROADS["closed"], 12).sum() for x in (before, after)]
    route = [is_like(x, looks.ROUTE, 12).sum() for x in (before, after)]
    assert closed[1] > closed[0] + 300 and route[1] < 0.9 * route[0]


def test_qgis_draws_it_with_imagery_and_our_looks(field_file, tmp_path):
    picture = drawn_by_qgis(field_file, tmp_path / "q.png")
    shown = [*looks.ROADS.values(), looks.HALOS["dead_end"], looks.UNSAFE_ROUTE, looks.HAZARD]
    for look in [*shown, looks.PLACES["water"], looks.Look("imagery", "#ff00ff", 0)]:
        assert is_like(picture, look, 12).sum() > 40, look.label


@pytest.mark.parametrize("module", [field_geopackage, mbtiles])
def test_the_imagery_is_placed_to_half_a_metre_and_the_size_foretold(incident, tmp_path, module):
    path = exported(module, incident, tmp_path / f"x.{'mbtiles' if module is mbtiles else 'gpkg'}")
    is_mark = is_like(around(path, 330, 150, 20), looks.Look("", "#ff00ff", 0), 110)
    assert np.argwhere(is_mark).mean(axis=0) == pytest.approx((20, 20), abs=1)
    assert 1 / 1.5 < module.estimate_bytes(Extract(incident)) / path.stat().st_size < 1.5


@pytest.mark.parametrize("module", [field_geopackage, mbtiles])
def test_a_corridor_has_only_tiles_that_touch_it_and_progress_cancels(incident, tmp_path, module):
    area = on_earth(shapely.LineString([(20, 20), (400, 300)]).buffer(3))
    path, world = (
        exported(module, incident, tmp_path / "x.gpkg", area),
        shapely.transform(area, to_world),
    )
    row, table = (
        ("(1 << zoom_level) - 1 - tile_row", "tiles")
        if module is mbtiles
        else ("tile_row", "imagery")
    )
    tiles = query(path, f"SELECT 1 << zoom_level, tile_column, {row} FROM {table}")
    boxes = [shapely.box(x / n, y / n, (x + 1) / n, (y + 1) / n) for n, x, y in tiles]
    finest = [box for box, tile in zip(boxes, tiles, strict=True) if tile[0] == max(tiles)[0]]
    assert shapely.union_all(finest).covers(world)
    assert module is mbtiles or world.intersects(boxes).all()  # it also has the fires' tiles
    with pytest.raises(ZeroDivisionError):
        module.write(Extract(incident), tmp_path / "y.gpkg", lambda done: 1 / (done < 0.3))


def test_a_corridors_mbtiles_has_an_outline_and_the_fire_nearby_but_no_more(tmp_path):
    road_map = map_of(tmp_path / "map.gpkg", [road((0, 100), (5000, 100))], (0, 0, 5000, 1000))
    road_map.change_hazards([fire(200, 700, 300, 800), fire(4500, 700, 4600, 800)])
    path = exported(
        mbtiles, road_map, tmp_path / "x.mbtiles", on_earth(shapely.box(0, 0, 400, 200))
    )
    assert is_like(around(path, 250, 800, 3), looks.HAZARD).any()
    assert is_like(around(path, 400, 160, 12), looks.MAPPED, 20).sum() > 15
    ((east,),) = query(path, "SELECT max(tile_column) + 1 FROM tiles WHERE zoom_level = 17")
    assert east / 2**17 < to_world(at(800, 100)[::-1])[0]


def test_qgis_offers_a_simple_form(field_file):
    needs_system_module("qgis")
    script = """
import json, os, sys
os.environ["QT_QPA_PLATFORM"] = "offscreen"
from qgis import core
application = core.QgsApplication([], False)
application.initQgis()
layers = [core.QgsVectorLayer(f"{sys.argv[1]}|layername={x}", x) for x in ("roads", "places")]
forms = {x.name(): x.editorWidgetSetup() for layer in layers for x in layer.fields()}
print(json.dumps({k: [x.type(), x.config().get("map")] for k, x in forms.items()}), flush=True)
os._exit(0)
"""
    forms = json.loads(run(SYSTEM_PYTHON, "-c", script, field_file).stdout)
    kinds = [forms[x][0] for x in ("situation", "dead_end", "closed", "source", "kind")]
    assert kinds == ["Hidden", "Hidden", "CheckBox", "ValueMap", "ValueMap"]
    assert forms["source"][1][0] == {"Confirmed road": "edited"}
    assert {"Water point": "water"} in forms["kind"][1]


def test_mbtiles_draws_each_thing_in_its_look(incident, tmp_path):
    path = exported(mbtiles, incident, tmp_path / "x.mbtiles")
    assert is_like(around(path, 60, 250, 0), looks.ROADS["confirmed"]).all()
    assert is_like(around(path, 160, 250, 1), looks.ROADS["detected"]).any()
    assert is_like(around(path, 200, 60, 5), looks.ROADS["inferred"]).any()
    assert is_like(around(path, 410, 250, 9), looks.ROADS["closed"], 80).any()
    assert is_like(around(path, 220, 160, 3), looks.PLACES["water"]).all()
    about = dict(query(path, "SELECT * FROM metadata"))
    assert (about["format"], about["attribution"]) == ("jpg", "© Somebody")
    assert query(path, "SELECT DISTINCT hex(substr(tile_data, 1, 2)) FROM tiles") == [("FFD8",)]


@pytest.mark.skipif(not shutil.which("gdalinfo"), reason="gdalinfo is not installed")
def test_mbtiles_without_imagery_is_a_clear_overlay(tmp_path):
    path = exported(mbtiles, map_of(tmp_path / "map.gpkg", ROADS), tmp_path / "x.mbtiles")
    assert json.loads(run("gdalinfo", "-json", path).stdout)["metadata"][""]["format"] == "png"
    assert not around(path, 330, 150, 20).any()
    rows = np.argwhere(is_like(around(path, 60, 250, 10), looks.ROADS["confirmed"]))[:, 0]
    assert rows.mean() == pytest.approx(10, abs=1)


def test_a_coarse_scene_is_not_enlarged_to_the_detail_of_a_sheet(pixels, image, tmp_path):
    coarse = write_image(
        tmp_path / "c.tif", pixels[:, :200, :200], transform=TRANSFORM @ TRANSFORM.scale(20)
    )
    side_m = 4000 * TRANSFORM.a
    mapped = [
        replace(coverage(0, 0, *SIZE_M), image=image),
        replace(coverage(0, 0, side_m, side_m), image=coarse),
    ]
    add_surveys(tmp_path / "map.gpkg", [Survey(ROADS, mapped)])
    path = exported(field_geopackage, open_map(tmp_path / "map.gpkg"), tmp_path / "x.gpkg")
    counts = dict(query(path, "SELECT zoom_level, count(*) FROM imagery GROUP BY 1"))
    assert list(counts) == list(range(min(counts), 19)) and counts[18] < 30 < counts[15] * 4


def streets(seed, share):
    rng, steps = np.random.default_rng(seed), range(0, 1001, 100)
    pairs = [((a, b), (a + 100, b)) for a in steps[:-1] for b in steps[1:-1]]
    pairs += [(p[::-1], q[::-1]) for p, q in pairs]
    makers = rng.choice([road, known], len(pairs))
    return [
        make(
            *pair,
            closed=rng.random() < 0.04 or None,
            weight_limit_t=rng.choice([None] * 15 + [9.0]),
        )
        for make, pair in zip(makers, pairs, strict=True)
        if rng.random() < share
    ]


@settings(max_examples=8)
@given(seed=st.integers(0, 999), share=st.floats(0.55, 1), has_fire=st.booleans())
def test_an_area_keeps_the_dead_ends_and_exits_of_the_whole_map(
    tmp_path_factory, seed, share, has_fire
):
    folder, area = tmp_path_factory.mktemp("area"), on_earth(shapely.box(420, 420, 580, 580))
    whole = map_of(folder / "map.gpkg", streets(seed, share))
    whole.change_hazards([fire(610, 300, 640, 500, 20)] * has_fire)
    part = open_map(exported(field_geopackage, whole, folder / "x.gpkg", area))
    for vehicle in ("light-4x4", "water-tender"):
        ours, theirs = (x.setting(vehicle) for x in (whole, part))
        middles = shapely.centroid(theirs.network.lines)
        twin = shapely.STRtree(ours.network.lines).nearest(middles)
        is_road = theirs.network.length_m > 0.01
        for flag in ("dead_end", "island"):
            assert (getattr(theirs.ways_out, flag) == getattr(ours.ways_out, flag)[twin])[
                is_road
            ].all()
    exits = [{*map(tuple, x.network.topology.points[x.network.exits])} for x in (part, whole)]
    assert exits[0] <= exits[1]
    assert area.intersects(part.network.lines).sum() >= area.intersects(whole.network.lines).sum()


def test_an_area_leaves_most_roads_out_but_keeps_the_way_to_a_safe_place(tmp_path):
    whole = map_of(tmp_path / "map.gpkg", streets(1, 1))
    whole.change_places([Place(at(800, 800), "Field", "safe"), Place(at(9, 100), "Tank", "water")])
    area = on_earth(shapely.box(220, 220, 380, 380))
    assert ways_kept(Extract(whole, area)).mean() < 0.5  # ways of equal length tie
    part = open_map(exported(field_geopackage, whole, tmp_path / "x.gpkg", area))
    assert [x.name for x in part.places] == ["Field"]
    assert not part.route(at(300, 300), "Field").cut_off
