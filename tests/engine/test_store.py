"""The map file, as other programs see it and as it fares over time."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import PureWindowsPath

import fiona
import pytest
import shapely
from affine import Affine
from shapely.geometry import mapping, shape

from fireroad import map_imagery, open_map
from fireroad.errors import VectorFileError
from fireroad.roads import Gap
from fireroad.store.geopackage import sqlite_uri, transaction
from fireroad.store.update import add_surveys
from support import TRANSFORM, at, on_earth, plain_ground, road, survey, write_image


def features(path, layer):
    with fiona.open(path, layer=layer) as found:
        return list(found)


def draw(path, layer, geometry, **fields):
    """Add a feature as a GIS would."""
    with fiona.open(path, "a", layer=layer) as sink:
        properties = dict.fromkeys(sink.schema["properties"]) | fields
        sink.write({"geometry": mapping(geometry), "properties": properties})


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_gdal_reads_roads_that_end_exactly_on_their_nodes(map_file):
    nodes = {int(node.id): node for node in features(map_file, "nodes")}
    kinds = sorted(node.properties["kind"] for node in nodes.values())
    assert kinds == ["dead_end", "junction", "map_edge", "map_edge"]
    roads = features(map_file, "roads")
    for line in roads:
        points, fields = line.geometry.coordinates, line.properties
        assert points[0] == nodes[fields["from_node"]].geometry.coordinates
        assert points[-1] == nodes[fields["to_node"]].geometry.coordinates
        assert (fields["source"], fields["surface"], fields["grade_pct"]) == (
            "detected",
            None,
            None,
        )
    assert sorted(line.properties["dead_end"] for line in roads) == [False, False, True]
    with fiona.open(map_file, layer="roads") as layer:
        assert layer.crs.to_epsg() == 4326
        assert len(list(layer.filter(bbox=on_earth(shapely.box(250, 50, 310, 90)).bounds))) == 1
        whole = shapely.total_bounds([shape(line.geometry) for line in roads])
        assert layer.bounds == pytest.approx(tuple(whole), abs=1e-4)
    assert sorted(file.name for file in map_file.parent.iterdir()) == ["clean.gpkg", "clean.tif"]


def test_a_map_finds_its_imagery_after_a_move_and_works_without_it(map_file):
    (image,) = open_map(map_file).info()["imagery"]
    assert (image["path"], image["found"]) == (str(map_file.with_name("clean.tif")), True)
    map_file.with_name("clean.tif").unlink()
    assert not open_map(map_file).info()["imagery"][0]["found"]
    assert open_map(map_file).route(at(5, 238), at(300, 70)).length_m > 350


def test_mapping_again_keeps_the_operators_work_and_doubles_nothing(image, map_file):
    road_map = open_map(map_file)
    name = "Ribeira d'Água\"; DROP TABLE roads; --"
    road_map.save_route(name, road_map.route(at(5, 238), at(300, 70)))
    tip = road_map.network.topology.points[road_map.network.node_kinds == "dead_end"][0]
    draw(map_file, "roads", shapely.LineString([tip, at(300, 20)[::-1]]), surface="gravel")
    draw(map_file, "places", on_earth(shapely.Point(9, 9)), name="Tank", kind="water")
    draw(map_file, "edits", on_earth(shapely.Point(9, 9)), action="close")
    sql(map_file, "CREATE TABLE layer_styles AS SELECT 'mine' AS style")
    before = open_map(map_file).info()

    again = map_imagery(image, map_file)
    assert again.info()["length_by_source_m"] == pytest.approx(
        before["length_by_source_m"], abs=0.2
    )
    assert again.info()["routes"] == [name]
    assert len(again.info()["imagery"]) == 1
    assert again.route(at(5, 238), at(300, 20)).off_road_m < 0.1
    assert sql(map_file, "SELECT dead_end FROM roads WHERE surface = 'gravel'") == [(1,)]
    assert sql(map_file, "SELECT name, action, style FROM places, edits, layer_styles") == [
        ("Tank", "mark", "mine"),
        ("Tank", "close", "mine"),
    ]


def test_a_drawn_road_is_joined_again_to_a_road_that_detection_moved(tmp_path):
    path = tmp_path / "map.gpkg"
    add_surveys(path, [survey([road((0, 500), (400, 500)), road((400, 500), (999, 500))])])
    draw(path, "roads", road((400, 500), (400, 100)).line, source="edited")
    add_surveys(path, [survey([road((0, 502), (999, 502))])])
    route = open_map(path).route(at(0, 502), at(400, 100))
    assert (route.length_m, route.off_road_m) == pytest.approx((800, 0), abs=1)


def test_coarse_imagery_does_not_replace_fine(tmp_path):
    fine = survey([road((0, 500), (1000, 500))])
    coarse = survey([road((0, 510), (3000, 510))], (0, 0, 3000, 1000), model_pixel_m=4)
    add_surveys(tmp_path / "map.gpkg", [fine, coarse])
    road_map = open_map(tmp_path / "map.gpkg")
    assert road_map.info()["length_by_source_m"] == pytest.approx(
        {"detected": 3000, "inferred": 10}, abs=1
    )
    assert road_map.route(at(0, 500), at(3000, 510)).start_off_road_m < 0.1


def test_a_failed_write_leaves_the_map_as_it_was(image, map_file):
    sql(map_file, "CREATE TRIGGER fail BEFORE INSERT ON coverage BEGIN SELECT RAISE(FAIL, ''); END")
    before = map_file.read_bytes()
    with pytest.raises(VectorFileError):
        map_imagery(image, map_file)
    assert map_file.read_bytes() == before


def test_a_saved_route_is_never_overwritten(map_file):
    road_map = open_map(map_file)
    route = road_map.route(at(5, 238), at(300, 70))
    road_map.save_route("North", route)
    with pytest.raises(VectorFileError, match="already has a route"):
        road_map.save_route("North", route)
    (saved,) = features(map_file, "routes")
    assert shape(saved.geometry) == route.geometry


def test_a_hazard_drawn_in_a_gis_is_seen_by_a_map_that_is_already_open(map_file):
    road_map = open_map(map_file)
    assert not road_map.route(at(5, 238), at(415, 233)).cut_off
    draw(map_file, "hazards", on_earth(shapely.box(250, 240, 260, 260)))
    assert road_map.route(at(5, 238), at(415, 233)).blocked_by == "Hazard 1 (area, time unknown)"


SPOILERS = {
    "newer": (lambda path: sql(path, "UPDATE fireroad SET format_version = 2"), "newer Fireroad"),
    "foreign": (lambda path: sql(path, "DROP TABLE fireroad"), "not a Fireroad map"),
    "text": (lambda path: path.write_text("notes " * 999), "not a Fireroad map"),
    "cut": (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "damaged"),
}


@pytest.mark.parametrize("kind", SPOILERS)
def test_a_file_that_is_not_our_map_is_neither_read_nor_overwritten(kind, image, map_file):
    spoil, cause = SPOILERS[kind]
    spoil(map_file)
    before = map_file.read_bytes()
    with pytest.raises(VectorFileError, match=cause):
        open_map(map_file)
    with pytest.raises(VectorFileError, match=cause):
        map_imagery(image, map_file)
    assert map_file.read_bytes() == before


@pytest.mark.parametrize("which", ["dead_end", "NOT dead_end", "TRUE"])
def test_a_confirmed_road_is_not_detected_a_second_time(which, image, map_file):
    before = open_map(map_file).info()
    with transaction(map_file, write=True) as database:
        database.execute(f"UPDATE roads SET source = ' Edited' WHERE {which}")
    after = map_imagery(image, map_file).info()
    assert after["length_m"] == pytest.approx(before["length_m"], abs=4)
    assert after["dead_end_m"] == pytest.approx(before["dead_end_m"], abs=4)
    assert (after["islands"], after["map_edges"]) == (0, 2)


def test_a_new_track_splits_a_confirmed_road_which_keeps_its_fields(tmp_path):
    path = tmp_path / "map.gpkg"
    add_surveys(path, [survey([])])
    draw(path, "roads", road((0, 500), (1000, 500)).line, source="edited")
    with transaction(path, write=True) as database:
        database.execute("""ALTER TABLE roads ADD "key ""A"" at" TEXT""")
        database.execute("""UPDATE roads SET "key ""A"" at" = 'farm' """)
    through = [road((0, 502), (400, 502)), road((400, 502), (1000, 502))]
    add_surveys(path, [survey([*through, road((400, 502), (400, 100))])])
    route = open_map(path).route(at(0, 500), at(400, 100))
    assert (route.length_m, route.unverified_m) == pytest.approx((800, 400), abs=0.5)
    assert sql(path, """SELECT source, "key ""A"" at" FROM roads ORDER BY 1""") == [
        ("detected", None),
        *[("edited", "farm")] * 2,
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_a_seam_joins_roads_that_meet_and_no_others(order, tmp_path):
    west = [road((0, 100), (496, 100)), road((494, 600), (494, 900)), road((0, 300), (496, 300))]
    east = [
        road((504, 101), (999, 101)),
        road((506, 600), (506, 900)),
        road((504, 200), (504, 400)),
    ]
    halves = [survey(west, (0, 0, 500, 1000)), survey(east, (500, 0, 1000, 1000))]
    add_surveys(tmp_path / "map.gpkg", halves[::order])
    road_map = open_map(tmp_path / "map.gpkg")
    assert not road_map.route(at(0, 100), at(999, 101)).cut_off
    assert not road_map.route(at(0, 300), at(504, 400)).cut_off
    assert road_map.network.is_inferred.sum() == 2


def test_a_coarser_image_for_the_same_model_does_not_replace_a_fine_one(pixels, map_file):
    coarse = write_image(
        map_file.with_name("coarse.tif"), pixels[:, ::4, ::4], transform=TRANSFORM @ Affine.scale(4)
    )
    before = open_map(map_file).info()
    assert map_imagery(coarse, map_file).info() == before


def test_roads_that_smoke_hides_are_kept_in_a_copy(map_file, caplog):
    before = open_map(map_file).info()
    smoke = write_image(map_file.with_name("smoke.tif"), plain_ground(640, 840))
    assert map_imagery(smoke, map_file).info()["roads"] == 0
    (copy,) = map_file.parent.glob("clean-before-*.gpkg")
    assert open_map(copy).info() == before
    assert copy.name in caplog.text


@pytest.mark.parametrize("gap_m", [3, 12, 30])
def test_an_inferred_link_between_two_confirmed_roads_stays_and_stays_inferred(gap_m, tmp_path):
    link = road((400, 500), (400 + gap_m, 500), source="inferred")
    roads = [road((0, 500), (400, 500)), link, road((400 + gap_m, 500), (1000, 500))]
    path = tmp_path / "map.gpkg"
    add_surveys(path, [survey(roads)])
    with transaction(path, write=True) as database:
        database.execute("UPDATE roads SET source = 'edited' WHERE source = 'detected'")
    add_surveys(path, [survey(roads)])
    route = open_map(path).route(at(0, 500), at(1000, 500))
    assert (route.length_m, route.inferred_m) == pytest.approx((1000, gap_m), abs=0.1)


def test_a_suspected_gap_is_stored_until_a_road_closes_it_or_its_ground_is_mapped_again(tmp_path):
    path, link = tmp_path / "a.gpkg", road((400, 500), (440, 500)).line
    halves = [road((0, 500), (400, 500)), road((440, 500), (1000, 500))]
    broken = replace(survey(halves), gaps=[Gap(link, 0.3)])
    add_surveys(path, [broken, survey([], (2000, 0, 3000, 1000))])
    assert [node.properties["kind"] for node in features(path, "nodes")].count("suspected_gap") == 2
    assert open_map(path).route(at(9, 500), at(990, 500)).cut_off
    add_surveys(path, [survey(halves)])
    assert open_map(path).info()["suspected_gaps"] == 0
    add_surveys(path, [broken])
    assert open_map(path).info()["suspected_gaps"] == 1
    draw(path, "roads", link)
    assert open_map(path).info()["suspected_gaps"] == 0


def test_what_a_user_draws_in_the_layers_of_imagery_is_passed_over_and_kept(map_file):
    map_file.with_name("bad.tif").write_text("no image")
    before = map_imagery(map_file.parent, map_file).info()
    for layer in ("unmapped", "coverage"):
        draw(map_file, layer, shapely.MultiPolygon([on_earth(shapely.box(900, 0, 999, 99))]))
    assert open_map(map_file).info() == before
    assert map_imagery(map_file.with_name("clean.tif"), map_file).info()["roads"] == before["roads"]
    assert [len(features(map_file, layer)) for layer in ("unmapped", "coverage")] == [2, 2]


def test_a_map_on_a_windows_share_has_an_address_that_sqlite_takes(map_file):
    assert sqlite_uri(PureWindowsPath(r"\\nas\maps\a #1.gpkg")) == "file:////nas/maps/a%20%231.gpkg"
    assert sqlite_uri(PureWindowsPath(r"C:\a.gpkg")) == "file:///C:/a.gpkg"
    if not map_file.drive:  # here, a path that starts with two slashes is a local one
        address = sqlite_uri(PureWindowsPath(f"/{map_file}"))
        with closing(sqlite3.connect(f"{address}?mode=rw", uri=True)) as database:
            assert database.execute("SELECT count(*) FROM roads").fetchone() == (3,)
