"""Corrections that come back in a field GeoPackage."""

from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
import shapely

from crews import (
    LINK,
    ROADS,
    change,
    contents,
    copy_of,
    draw,
    edits_from,
    fid_at,
    gpx,
    metres,
    nearest,
    told,
)
from fireroad import open_map
from fireroad.corrections import import_corrections
from fireroad.errors import FireroadError
from fireroad.routing.places import Place
from fireroad.store import geopackage
from fireroad.store.field_copy import is_field_copy
from fireroad.store.update import add_surveys
from support import at, fire, map_of, road, survey


@pytest.fixture
def base(tmp_path):
    return map_of(tmp_path / "base.gpkg", ROADS)


def test_a_crews_work_in_a_gis_comes_in_once_can_be_undone_and_outlasts_mapping(base):
    crew, before = copy_of(base), contents(base)
    assert is_field_copy(crew) and not is_field_copy(base.path)
    assert told(base, crew) == "Nothing was added from crew.gpkg."
    change(crew, "UPDATE roads SET closed = 1 WHERE fid = ?", fid_at(crew, 500, 500))
    change(crew, "UPDATE roads SET source = 'edited' WHERE fid = ?", fid_at(crew, 100, 500))
    change(crew, "UPDATE roads SET weight_limit_t = 7.5 WHERE fid = ?", fid_at(crew, 900, 500))
    draw(crew, "roads", shapely.LineString([(302, 197), (500, 150), (698, 203)]), name="Cumeada")
    draw(crew, "places", shapely.Point(500, 160), name="Poço <1>", kind="water")
    draw(crew, "hazards", shapely.box(450, 800, 550, 900))

    result = import_corrections(base, crew)
    assert len(result.sentences) == 6 and "Confirmed 300 m of road." in result.sentences
    for _ in range(2):
        assert base.route(at(10, 500), at(990, 500)).length_m == pytest.approx(1592, abs=10)
        assert nearest(base, 500, 150).name == "Cumeada" and nearest(base, 500, 500).closed
        assert nearest(base, 100, 500).is_confirmed and not nearest(base, 300, 300).is_confirmed
        assert nearest(base, 900, 500).weight_limit_t == 7.5
        assert [(x.name, x.kind) for x in base.places] == [("Poço <1>", "water")]
        assert [x.margin_m for x in base.hazards] == [100]
        after = contents(base)
        assert told(base, crew) == "Nothing was added from crew.gpkg." and contents(base) == after
        add_surveys(base.path, [survey(ROADS)])
    after = contents(base)
    assert base.edit.undo().action == "import" and contents(base) == before
    assert all(base.edit.undone())
    assert base.edit.redo().action == "import" and contents(base) == after


def test_a_crews_work_in_fireroad_comes_in(base):
    base.change_places([Place(at(10, 500), "Engine 1", "unit")])
    crew = open_map(copy_of(base))
    crew.edit.add([at(150, 503), at(150, 800)])
    crew.edit.close(at(220, 500))
    crew.edit.confirm(at(700, 300))
    crew.edit.reshape(at(300, 300), [at(300, 500), at(340, 350), at(300, 200)])
    crew.change_places([Place(at(700, 210), "Engine 1", "unit")])
    assert "Left alone" not in told(base, crew.path)
    assert base.info()["length_by_source_m"] == pytest.approx(crew.info()["length_by_source_m"])
    assert base.info()["closed_m"] == pytest.approx(150, abs=1)
    assert [x.position for x in base.places] == [at(700, 210)]
    assert told(base, crew.path) == "Nothing was added from crew.gpkg."


def test_a_crews_file_never_opens_removes_or_shrinks_anything(base):
    base.edit.close(at(500, 500))
    base.edit.limit(at(900, 500), weight_limit_t=5)
    base.change_hazards([fire(0, 900, 50, 950), fire(900, 900, 950, 950)])
    base.change_places([Place(at(10, 500), "Tank", "water")])
    crew, before = copy_of(base), contents(base)
    change(crew, "UPDATE roads SET closed = 0, weight_limit_t = weight_limit_t * 4")
    change(crew, "DELETE FROM roads WHERE fid = ?", fid_at(crew, 300, 300))
    change(crew, "DELETE FROM hazards WHERE fid = 1")
    change(crew, "UPDATE hazards SET margin_m = 10")
    change(crew, "DELETE FROM places")
    said = told(base, crew)
    assert contents(base) == before
    assert [said.count(x) for x in ("lifted", "removed the road", "Fire", "Tank")] == [2, 1, 2, 1]


@pytest.mark.parametrize("aside_m", [3, 7, 25])
def test_a_road_that_was_closed_since_stays_closed_when_a_crew_redraws_it(base, aside_m):
    crew = open_map(copy_of(base))
    base.edit.close(at(500, 500))
    crew.edit.reshape(at(500, 500), [at(300, 500), at(500, 500 + aside_m), at(700, 500)])
    import_corrections(base, crew.path)
    assert base.route(at(10, 500), at(990, 500)).cut_off


def test_the_commanders_later_changes_win_and_are_named(base):
    base.change_places([Place(at(10, 500), "Engine 1", "unit")])
    crew = open_map(copy_of(base))
    crew.edit.close(at(500, 500))
    crew.edit.close(at(900, 500))
    crew.edit.confirm(at(300, 300))
    crew.edit.limit(at(100, 500), weight_limit_t=4)
    crew.change_places([Place(at(700, 210), "Engine 1", "unit")])
    base.edit.close(at(500, 500))
    base.edit.open(at(500, 500))
    base.edit.delete(at(300, 300))
    base.edit.limit(at(100, 500), weight_limit_t=20)
    base.change_places([Place(at(50, 500), "Engine 1", "unit")])
    said = told(base, crew.path)
    assert said.count("Left alone") == 4 and said.count("Closed") == 1
    assert not nearest(base, 500, 500).closed and nearest(base, 900, 500).closed
    assert nearest(base, 100, 500).weight_limit_t == 20 and metres(base, "edited") == 0
    assert [x.position for x in base.places] == [at(50, 500)]


def test_what_was_taken_out_after_an_import_does_not_return_with_the_next(base):
    crew = copy_of(base)
    draw(crew, "roads", LINK)
    draw(crew, "hazards", shapely.box(450, 800, 550, 900), name="Spot fire")
    draw(crew, "places", shapely.Point(500, 160), name="Tank")
    change(crew, "UPDATE roads SET closed = 1 WHERE fid = ?", fid_at(crew, 500, 500))
    import_corrections(base, crew)
    base.edit.delete(at(500, 150))
    base.edit.open(at(500, 500))
    base.change_hazards(remove="Spot fire")
    base.change_places(remove="Tank")
    before = contents(base)
    assert told(base, crew).count("Left alone") == 4 and contents(base) == before


def test_a_closure_in_a_newer_copy_comes_in_again_and_only_on_its_stretch(base):
    base.change_hazards([fire(480, 510, 520, 550, margin_m=30)])
    for name in ("monday.gpkg", "tuesday.gpkg"):
        crew = copy_of(base, name)
        change(crew, "UPDATE roads SET closed = 1 WHERE fid = ?", fid_at(crew, 400, 500))
        assert edits_from(base, crew) == 1
        assert base.info()["closed_m"] == pytest.approx(151, abs=2)
        base.edit.open(at(400, 500))


@pytest.mark.parametrize("typed", [3500, -1, "heavy"])
def test_a_mistyped_number_is_named_and_holds_back_nothing_else(base, typed):
    crew = copy_of(base)
    draw(crew, "hazards", shapely.box(450, 800, 550, 900), name="Spot fire")
    draw(crew, "roads", LINK)
    change(crew, "UPDATE hazards SET margin_m = ?", typed * 10)
    change(crew, "UPDATE roads SET weight_limit_t = ? WHERE source IS NULL", typed)
    change(
        crew,
        "UPDATE roads SET weight_limit_t = ?, closed = 1 WHERE fid = ?",
        typed,
        fid_at(base.path, 500, 500),
    )
    said = told(base, crew)
    assert said.count("Left alone: weight_limit_t = ") == 2 and "Check Spot fire" in said
    assert [(x.name, x.margin_m) for x in base.hazards] == [("Spot fire", 100)]
    assert nearest(base, 500, 500).closed and not nearest(base, 500, 500).weight_limit_t
    assert metres(base, "edited") == 0


def test_a_copy_of_a_copy_still_brings_the_crews_work_back(base):
    base.change_places([Place(at(10, 500), "Tank", "water"), Place(at(99, 500), "Pond", "water")])
    crew = open_map(copy_of(base))
    base.edit.delete(at(300, 300))
    crew.edit.confirm(at(300, 300))
    crew.edit.close(at(500, 500))
    crew.change_hazards([fire(880, 480, 920, 520, 20)])
    crew.change_places([Place(at(700, 300), "Hut", "safe")], remove="Tank")
    back = copy_of(open_map(copy_of(crew, "second.gpkg")), "third.gpkg")
    change(back, "UPDATE places SET name = 'Lake' WHERE name = 'Pond'")
    said = told(base, back)
    assert nearest(base, 500, 500).closed and [x.name for x in base.hazards] == ["Fire"]
    assert {x.name for x in base.places} == {"Tank", "Lake", "Hut"}
    assert said.count("Left alone") == 2 and "a deleted road" in said and "shrank Tank" in said
    assert metres(base, "edited") == 0


def test_moving_a_guessed_road_confirms_it_only_with_its_source(tmp_path):
    base = map_of(tmp_path / "base.gpkg", [*ROADS, road(*LINK.coords, source="inferred")])
    crew = copy_of(base)
    fid, moved = fid_at(crew, 500, 150), shapely.LineString([(300, 200), (500, 151), (700, 200)])
    change(crew, "DELETE FROM roads WHERE fid = ?", fid)
    draw(crew, "roads", moved, source="inferred")
    change(crew, "UPDATE roads SET fid = ? WHERE source = 'inferred'", fid)
    assert "Moved" in told(base, crew)
    assert nearest(base, 500, 150).source == "inferred" and metres(base, "edited") == 0
    assert nearest(base, 500, 150).line.distance(at(500, 151).point) < 1e-7
    change(crew, "UPDATE roads SET source = 'edited' WHERE fid = ?", fid)
    import_corrections(base, crew)
    assert metres(base, "edited") == pytest.approx(412, abs=1)


def test_a_hazards_newer_time_comes_in_once(base):
    base.change_hazards([fire(450, 800, 550, 900)])
    change(crew := copy_of(base), "UPDATE hazards SET observed_at = '2026-08-02T10:00Z'")
    assert "2026-08-02T10:00Z" in told(base, crew) and edits_from(base, crew) == 0
    assert [x.observed_at[:10] for x in base.hazards] == ["2026-08-01", "2026-08-02"]


def test_later_work_wins_even_if_the_clock_was_set_back(base):
    crew = copy_of(base)
    draw(crew, "places", shapely.Point(100, 500), name="E12", kind="unit")
    draw(crew, "roads", LINK)
    base.change_places([Place(at(900, 500), "E12", "unit")])
    base.edit.add([at(*x) for x in LINK.coords])
    base.edit.delete(at(500, 150))
    change(base.path, "UPDATE edits SET made_at = '2001-01-01T00:00:00Z'")
    before = contents(base)
    assert told(base, crew).count("Left alone") == 2 and contents(base) == before


def test_each_import_is_one_step_among_the_commanders_own(base, tmp_path):
    change(crew := copy_of(base), "UPDATE roads SET weight_limit_t = 9")
    track = gpx(tmp_path / "t.gpx", ([(0, 500), (300, 500), *LINK.coords], 30))
    states = [contents(base)]
    base.edit.close(at(900, 500))
    import_corrections(base, crew)
    base.edit.undo()
    states.append(contents(base))
    for path in (crew, track):
        import_corrections(base, path)
        states.append(contents(base))
    for state in states[-2::-1]:
        base.edit.undo()
        assert contents(base) == state
    for state in states[1:]:
        base.edit.redo()
        assert contents(base) == state


@pytest.mark.parametrize("aside_m", [13, 19, 28])
@pytest.mark.parametrize("is_driven", [False, True])
def test_a_line_beside_a_closed_road_is_no_way_round_it(base, tmp_path, aside_m, is_driven):
    base.edit.split(at(470, 500))
    base.edit.split(at(530, 500))
    base.edit.close(at(500, 500))
    way = [(300, 500), (330, 500 - aside_m), (670, 500 - aside_m), (700, 500)]
    draw(crew := copy_of(base), "roads", shapely.LineString(way))
    path = gpx(tmp_path / "t.gpx", ([(0, 500), *way, (1000, 500)], 25)) if is_driven else crew
    said = told(base, path)
    assert ("beside a closed one" in said) == (aside_m > 16 or not is_driven)
    assert edits_from(base, path) == 0
    for _ in range(2):
        assert base.route(at(10, 500), at(990, 500)).cut_off
        add_surveys(base.path, [survey(ROADS)])


def test_only_a_line_alongside_takes_a_limit(base):
    base.edit.limit(at(500, 500), weight_limit_t=5)
    crew = copy_of(base)
    for line in ([(300, 480), (700, 480)], [(450, 520), (450, 800)], [(300, 460), (700, 460)]):
        draw(crew, "roads", shapely.LineString(line))
    draw(crew, "roads", shapely.LineString([(600, 500), (700, 600)]))
    assert told(base, crew).count("beside one with a limit") == 1
    spots = (500, 480), (450, 700), (500, 460), (650, 550), (300, 490)
    assert [nearest(base, *x).weight_limit_t for x in spots] == [5, None, None, None, None]


@pytest.mark.parametrize("is_copied_again", [False, True])
def test_a_situation_that_a_crew_set_to_closed_is_a_closure(base, is_copied_again):
    base.change_hazards([fire(80, 480, 120, 520, 20)])
    crew = copy_of(base)
    change(crew, "UPDATE roads SET situation = 'closed' WHERE fid = ?", fid_at(crew, 500, 500))
    draw(crew, "hazards", shapely.box(880, 480, 920, 520))
    import_corrections(base, copy_of(open_map(crew), "again.gpkg") if is_copied_again else crew)
    assert nearest(base, 500, 500).closed and base.info()["closed_m"] == pytest.approx(400, abs=1)


def test_a_later_import_of_a_file_moves_what_the_first_one_placed(base):
    base.change_places([Place(at(10, 500), "E1", "unit"), Place(at(20, 500), "Tank", "water")])
    crew, other = copy_of(base), copy_of(base, "other.gpkg")
    open_map(crew).change_places([Place(at(0, 0), "Pond", "water")])
    draw(other, "places", shapely.Point(150, 300), name="Pond", kind="water")
    import_corrections(base, other)

    def move(east_m):
        (point,) = geopackage._blobs(np.array([at(east_m, 400).point]))
        change(crew, "UPDATE places SET geom = ?", point)
        said = told(base, crew)
        assert edits_from(base, crew) == 0
        return said, sorted((x.name, round(x.position.distance_m(at(0, 400)))) for x in base.places)

    for east_m in (200, 400, 600):
        said, places = move(east_m)
        assert places == [("E1", east_m), ("Pond", 180), ("Pond", east_m), ("Tank", east_m)]
        assert "Left alone" not in said
    base.change_places([Place(at(50, 400), "E1", "unit")], remove="Tank")
    said, places = move(800)
    assert places == [("E1", 50), ("Pond", 180), ("Pond", 800)] and said.count("meantime") == 2


@pytest.mark.parametrize("clock", [None, "2001-01-01T00:00:00Z", "2999-01-01T00:00:00Z", "x"])
def test_a_drawn_or_enlarged_fire_has_the_files_time_if_that_is_sound(base, clock):
    base.change_hazards([fire(450, 800, 550, 900)])
    crew, start = copy_of(base), f"{datetime.now(UTC):%FT%H:%MZ}"
    draw(crew, "hazards", shapely.box(400, 750, 600, 950), name="Spot")
    change(crew, "UPDATE hazards SET geom = (SELECT geom FROM hazards WHERE name = 'Spot')")
    stamp = "UPDATE gpkg_contents SET last_change = ? WHERE table_name = 'hazards'"
    if clock:
        change(crew, stamp, clock)
    import_corrections(base, crew)
    old, grown, drawn = (x.observed_at for x in base.hazards)
    assert old == "2026-08-01T14:00Z" and grown == drawn
    assert grown is None if clock else start <= grown <= f"{datetime.now(UTC):%FT%H:%MZ}"
    change(crew, stamp, f"{datetime.now(UTC) + timedelta(minutes=5):%FT%TZ}")
    assert edits_from(base, crew) == 0


def test_a_closure_that_finds_no_road_is_told_as_a_hazard(base):
    crew = copy_of(base)
    change(crew, "UPDATE roads SET closed = 1 WHERE fid = ?", fid_at(crew, 300, 300))
    add_surveys(base.path, [survey([*ROADS[:3], road((400, 500), (400, 200)), ROADS[4]])])
    said = told(base, crew)
    assert "300 m is marked as a hazard" in said and "Closed" not in said
    assert [x.kind for x in base.hazards] == ["closure"]


def test_other_files_are_refused_with_the_cause(base, tmp_path):
    far = map_of(tmp_path / "far.gpkg", [road((0, 90_000), (9, 90_000))], (0, 89_000, 9, 91_000))
    near = map_of(tmp_path / "near.gpkg", [road((0, 3000), (900, 3000))], (0, 2500, 900, 3500))
    (cut := tmp_path / "cut.gpkg").write_bytes(copy_of(base).read_bytes()[:90_000])
    plan = gpx(tmp_path / "plan.gpx", ([(0, 500), (900, 500)], 30))
    plan.write_text(plan.read_text().replace('"x"', '"Fireroad 0.1"'))
    (tmp_path / "empty.gpx").touch()
    cases = {
        far.path: "neither a field GeoPackage",
        copy_of(far, "elsewhere.gpkg"): "right map",
        copy_of(near, "next door.gpkg"): "other ground",
        cut: "damaged",
        plan: "exported by Fireroad",
        tmp_path / "empty.gpx": "damaged",
        tmp_path / "none.gpx": "no file",
    }
    for path, cause in cases.items():
        with pytest.raises(FireroadError, match=cause):
            import_corrections(base, path)
    assert not base.edit.history()
