"""Known roads and elevations, through `map_imagery`."""

import numpy as np
import pytest
import shapely
from affine import Affine

from fireroad import map_imagery
from fireroad.errors import ImageryError
from fireroad.store.update import add_surveys
from support import (
    NORTH,
    TRACKS,
    WEST,
    at,
    on_earth,
    osm_text,
    road,
    survey,
    true_lines,
    write_image,
    write_lines,
)

ACROSS, DOWN = [(0, 500), (1000, 500)], [(500, 0), (500, 1000)]


def line(*points):
    return on_earth(shapely.LineString(points))


def from_osm(tmp_path, ways, nodes=(), name="a.osm", **options):
    ways = [(line(*points), {"highway": "track"} | tags) for points, tags in ways]
    (tmp_path / name).write_text(
        osm_text(ways, [(on_earth(shapely.Point(x)), t) for x, t in nodes])
    )
    return map_imagery([], tmp_path / "a.gpkg", roads=tmp_path / name, **options)


def test_osm_keeps_names_limits_and_one_ways_and_drops_footpaths(tmp_path):
    tags = {"name": "Água <b>", "surface": "gravel", "oneway": "-1", "access": "private"}
    tags |= {
        "maxweight": "7500 kg",
        "maxheight": "12'6\"",
        "maxwidth": "2,8",
        "tracktype": "grade3",
    }
    road_map = from_osm(tmp_path, [(ACROSS, tags), (DOWN, {"highway": "footway"})])
    (only,) = road_map.network.roads
    assert (only.name, only.surface, only.track_grade) == ("Água <b>", "gravel", 3)
    assert (only.weight_limit_t, only.height_limit_m, only.width_limit_m) == (7.5, 3.81, 2.8)
    assert road_map.route(at(900, 500), at(100, 500)).length_m == pytest.approx(800, abs=0.1)
    assert "one-way" in road_map.route(at(100, 500), at(900, 500)).blocked_by


def test_a_gate_is_reported_where_it_stands_and_a_bollard_shuts_the_road(tmp_path):
    way = [(0, 500), (300, 500), (500, 500), (700, 500), (1000, 500)]
    nodes = [
        ((300, 500), {"barrier": "gate"}),
        ((500, 500), {"ford": "yes"}),
        ((700, 500), {"barrier": "bollard"}),
    ]
    route = from_osm(tmp_path, [(way, {})], nodes).route(at(0, 500), at(1000, 500))
    assert [(x.kind, round(x.along_m)) for x in route.drive.obstacles] == [
        ("gate", 300),
        ("ford", 500),
    ]
    assert route.length_m == pytest.approx(700, abs=1)
    assert "fixed barrier" in route.blocked_by


@pytest.mark.parametrize(
    ("down", "fields", "joins"),
    [
        (DOWN, {}, True),
        ([(500, 500.4), (500, 1000)], {}, True),
        ([(500, 505), (500, 1000)], {}, False),
        (DOWN, {"BRIDGE": "T"}, False),
        (DOWN, {"tunnel": "yes"}, False),
    ],
)
def test_a_line_file_is_split_where_its_roads_meet_on_the_level(down, fields, joins, tmp_path):
    file = write_lines(tmp_path / "a.shp", [line(*ACROSS), line(*down)], fields=[{}, fields])
    route = map_imagery([], tmp_path / "a.gpkg", roads=file).route(at(0, 500), at(500, 1000))
    assert route.cut_off != joins


@pytest.mark.parametrize("known_first", [True, False])
def test_a_road_in_both_appears_once_and_the_new_track_joins_it(known_first, image, tmp_path):
    main = write_lines(tmp_path / "a.geojson", true_lines(TRACKS[:1]), fields=[{"name": "N2"}])
    runs = [{"images": [], "roads": main}, {"images": image}][:: 1 if known_first else -1]
    for run in runs * 2:
        road_map = map_imagery(out=tmp_path / "a.gpkg", **run)
    assert road_map.info()["length_by_source_m"] == pytest.approx(
        {"imported": 423, "detected": 280}, abs=12
    )
    route = road_map.route(at(5, 238), at(300, 70))
    assert (route.length_m - route.unverified_m, route.off_road_m) == pytest.approx((116, 0), abs=6)


@pytest.mark.parametrize("tags", [{"bridge": "yes"}, {"tunnel": "yes"}, {"highway": "motorway"}])
def test_a_detected_track_does_not_join_what_it_passes_over_or_under(tags, tmp_path):
    also_seen = [] if "tunnel" in tags else [road((0, 502), (1000, 502))]
    add_surveys(tmp_path / "a.gpkg", [survey([road(*DOWN), *also_seen])])
    road_map = from_osm(tmp_path, [(ACROSS, tags)])
    assert road_map.info()["length_by_source_m"] == pytest.approx(
        {"detected": 1000, "imported": 1000}, abs=5
    )
    assert len(set(road_map.network.pieces)) == 2


def test_a_plain_copy_of_a_road_does_not_wipe_out_its_limit(tmp_path):
    from_osm(tmp_path, [(ACROSS, {"maxweight": "2"})])
    copy = write_lines(tmp_path / "b.geojson", [line((0, 501), (1000, 501))])
    (only,) = map_imagery([], tmp_path / "a.gpkg", roads=copy).network.roads
    assert only.weight_limit_t == 2


@pytest.mark.parametrize("driven", [True, False])
def test_a_track_there_and_back_is_one_road_and_confirms_only_if_driven(driven, tmp_path):
    there = [(x, 500 + np.sin(x)) for x in range(0, 801, 20)]
    fixes = line(*there, *[(x, y + 3) for x, y in there[-2::-1]]).coords
    points = "".join(f'<trkpt lat="{lat}" lon="{lon}"/>' for lon, lat in fixes)
    (tmp_path / "a.gpx").write_text(
        f'<gpx version="1.1"><trk><trkseg>{points}</trkseg></trk></gpx>'
    )
    add_surveys(tmp_path / "a.gpkg", [survey([road((0, 500), (400, 500))])])
    road_map = map_imagery([], tmp_path / "a.gpkg", roads=tmp_path / "a.gpx", driven=driven)
    wanted = {"imported": 800} if driven else {"detected": 400, "inferred": 400}
    assert road_map.info()["length_by_source_m"] == pytest.approx(wanted, abs=15)
    assert road_map.route(at(0, 500), at(800, 500)).length_m == pytest.approx(800, abs=15)


def write_terrain(path, height_at, pixel_m=10):
    south, east = (np.mgrid[: 1800 // pixel_m, : 1800 // pixel_m] + 0.5) * pixel_m - 400
    grid = Affine(pixel_m, 0, WEST - 400, 0, -pixel_m, NORTH + 400)
    return write_image(path, height_at(east, south)[None].astype("float32"), transform=grid)


def test_a_steady_climb_has_its_grade_across_a_void_and_slows_the_drive(tmp_path):
    dem = write_terrain(
        tmp_path / "a.tif", lambda x, y: np.where(abs(x - 500) < 60, -32768, 0.2 * x)
    )
    road_map = from_osm(tmp_path, [(ACROSS, {})], dem=dem)
    assert road_map.network.roads[0].grade_pct == pytest.approx(20, abs=0.5)
    up, down = (
        road_map.route(at(100, 500), at(900, 500)),
        road_map.route(at(900, 500), at(100, 500)),
    )
    assert (up.climb_m, down.climb_m) == pytest.approx((160, 0), abs=2)
    assert up.time_s > 1.3 * 800 / (20 / 3.6)
    assert "too steep" in str(
        road_map.route(at(0, 500), at(900, 500), vehicle="water-tender").warnings
    )


def test_a_level_road_on_a_rough_hillside_and_a_bridge_over_a_gorge_are_not_steep(tmp_path):
    def hillside(x, y):
        gorge = 80 * (abs(x - 500) < 50) * (y < 300)
        return 0.6 * y + np.random.default_rng(0).normal(0, 8, x.shape) - gorge

    ways = [
        ([(0, 800), (1000, 800)], {}),
        ([(0, 100), (380, 100)], {}),
        ([(620, 100), (1000, 100)], {}),
    ]
    ways.append(([(380, 100), (620, 100)], {"bridge": "yes"}))
    road_map = from_osm(tmp_path, ways, dem=write_terrain(tmp_path / "a.tif", hillside, 90))
    assert road_map.network.numbers("grade_pct").max() < 4


def test_no_link_is_inferred_down_a_cliff_in_this_run_or_a_later_one(tmp_path):
    roads = [
        road((0, 500), (490, 500)),
        road((510, 500), (700, 500)),
        road((720, 500), (1000, 500)),
    ]
    roads += [road((x, 500), (x + 20, 500), source="inferred") for x in (490, 700)]
    add_surveys(tmp_path / "a.gpkg", [survey(roads)])
    dem = write_terrain(tmp_path / "a.tif", lambda x, y: 30 * (x > 500))
    assert map_imagery([], tmp_path / "a.gpkg", dem=dem).network.is_inferred.sum() == 1
    add_surveys(tmp_path / "a.gpkg", [survey(roads)])
    assert from_osm(tmp_path, [([(0, 9), (99, 9)], {})]).network.is_inferred.sum() == 1


def test_a_photograph_is_not_taken_for_elevations(image, tmp_path):
    with pytest.raises(ImageryError, match="not an elevation model"):
        from_osm(tmp_path, [(ACROSS, {})], dem=image)


@pytest.mark.parametrize("south_m", [500, 502])
def test_a_newer_extract_under_another_name_adds_its_restrictions(south_m, tmp_path):
    from_osm(tmp_path, [(ACROSS, {})])
    newer = [
        (
            [(0, south_m), (1000, south_m)],
            {"maxweight": "3,500 kg", "maxheight": "10 feet", "oneway": "-1"},
        )
    ]
    (only,) = from_osm(tmp_path, newer, name="b.osm").network.roads
    assert (only.weight_limit_t, only.height_limit_m, only.oneway) == (3.5, 3.05, True)
    assert only.line.coords[0][0] > only.line.coords[-1][0]


def test_a_second_file_keeps_its_bollard_and_its_bridge(tmp_path):
    from_osm(tmp_path, [(ACROSS, {})])
    ways = [([(200, 500), (200, 503), (200, 900)], {}), (DOWN, {"bridge": "yes"})]
    road_map = from_osm(tmp_path, ways, [((200, 503), {"barrier": "block"})], "b.osm")
    assert road_map.route(at(0, 500), at(200, 900)).cut_off
    assert road_map.route(at(0, 500), at(500, 900)).cut_off


def test_an_old_edit_does_not_undo_what_a_newer_file_says(tmp_path):
    add_surveys(tmp_path / "a.gpkg", [survey([road((0, 100), (1000, 100))])])
    road_map = from_osm(tmp_path, [(ACROSS, {})])
    road_map.edit.limit(at(500, 500), weight_limit_t=20)
    road_map.edit.delete(at(500, 100))
    roads = from_osm(
        tmp_path, [(ACROSS, {"maxweight": "2"}), ([(0, 106), (1000, 106)], {})]
    ).network.roads
    assert {x.weight_limit_t for x in roads} == {2, None}


def test_a_named_village_can_be_searched_for_and_routed_to(tmp_path):
    nodes = [
        ((0, 500), {"place": "country", "name": "Liechtenstein"}),
        ((300, 500), {"place": "hamlet"}),
        ((1000, 500), {"place": "town", "name": "Vaduz"}),
    ]
    for _ in range(2):
        road_map = from_osm(tmp_path, [([x for x, _ in nodes], {})], nodes)
    assert [(x.name, x.kind, x.origin) for x in road_map.places] == [("Vaduz", "other", "a.osm")]
    assert [name for name, _ in road_map.search("vad")] == ["Vaduz"]
    road_map.change_places([own := road_map.new_place(at(500, 500), "safe", "Vaduz")])
    assert road_map.locate("vaduz") == own.position
    road_map.edit.undo()
    assert road_map.route(at(100, 500), "vaduz").length_m == pytest.approx(900, abs=1)


def test_a_drawn_road_keeps_its_grade_when_the_elevation_file_is_gone(tmp_path):
    heights = np.tile(np.arange(120, dtype=np.float32)[:, None], (1, 1, 120))
    dem = write_image(
        tmp_path / "z.tif", heights, transform=Affine(10, 0, WEST - 99, 0, -10, NORTH)
    )
    from_osm(tmp_path, [(ACROSS, {})]).edit.add([at(500, 500), at(500, 900)])

    def slopes(road_map):
        return [(x.grade_pct, x.elevations) for x in road_map.network.roads if x.source == "edited"]

    before = slopes(map_imagery([], tmp_path / "a.gpkg", dem=dem))
    dem.unlink()
    assert slopes(from_osm(tmp_path, [(ACROSS, {})])) == before
    assert before[0][0] == pytest.approx(10, abs=1)
