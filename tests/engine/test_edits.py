"""Edits: saved at once, undone exactly, and kept when detection reshapes the roads."""

import sqlite3
import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from fireroad import open_map
from fireroad.errors import EditError
from fireroad.roads import Gap
from fireroad.store.geopackage import read_rows, transaction
from fireroad.store.update import add_surveys
from support import at, road, survey

WEST, EAST = at(0, 500), at(1000, 500)


def detection(off=0):
    """A road with a branch that breaks. `off` moves it all, as another image would."""
    lines = [
        [(0, 500), (400, 500)],
        [(400, 500), (1000, 500)],
        [(400, 500), (400, 300)],
        [(400, 260), (400, 100)],
    ]
    roads = [road(*((x + off * (0 < x < 1000), y + off) for x, y in line)) for line in lines]
    return replace(
        survey(roads), gaps=[Gap(road((400 + off, 300 + off), (400 + off, 260 + off)).line, 0.3)]
    )


def new_map(folder):
    add_surveys(Path(folder, "a.gpkg"), [detection()])
    return open_map(Path(folder, "a.gpkg"))


def contents(road_map):
    network = road_map.network
    return sorted(
        (x.line.wkb, repr(x.changed(line=None)).replace("True", "1")) for x in network.roads
    ), len(network.gaps)


def assert_file_matches(road_map):
    """What a GIS reads is what a fresh look at the geometry gives."""
    fresh = open_map(road_map.path)
    with transaction(road_map.path, write=False) as database:
        nodes = {
            fid: (x.coords[0], kind)
            for x, fid, kind in read_rows(database, "nodes", ["fid", "kind"])
        }
        rows = read_rows(database, "roads", ["from_node", "to_node", "dead_end", "island"])
        gaps = read_rows(database, "gaps", ["fid"])
    points = map(tuple, fresh.network.topology.points.tolist())
    assert sorted(nodes.values()) == sorted(zip(points, fresh.network.node_kinds, strict=True))
    assert all((x.coords[0], x.coords[-1]) == (nodes[a][0], nodes[b][0]) for x, a, b, *_ in rows)
    assert [row[3:] for row in rows] == list(
        zip(fresh.ways_out.dead_end, fresh.ways_out.island, strict=True)
    )
    assert len(gaps) == len(fresh.network.gaps)
    assert fresh.network.roads == road_map.network.roads


EDITS = {
    "add": (
        lambda e: e.add([at(700, 503), at(700, 900)]),
        lambda m: m.route(WEST, at(700, 900)).off_road_m < 0.1,
    ),
    "reshape": (
        lambda e: e.reshape(at(700, 500), [EAST, at(700, 700), at(400, 500)]),
        lambda m: m.route(WEST, EAST).length_m > 1110,
    ),
    "split": (lambda e: e.split(at(700, 500)), lambda m: len(m.network.roads) == 5),
    "delete": (
        lambda e: e.delete(at(400, 400)),
        lambda m: m.route(WEST, at(400, 350)).off_road_m > 80,
    ),
    "confirm": (
        lambda e: e.confirm(at(700, 500)),
        lambda m: (
            m.route(WEST, EAST).unverified_m < 410
            and m.info()["length_m"] < 1370
            and not m.route(WEST, at(400, 350)).cut_off
        ),
    ),
    "close": (
        lambda e: e.close(at(700, 500)),
        lambda m: (
            "a closed road" in str(m.route(WEST, EAST).blocked_by)
            and not m.route(WEST, at(400, 350)).cut_off
        ),
    ),
    "limit": (
        lambda e: e.limit(at(700, 500), weight_limit_t=3),
        lambda m: m.route(WEST, EAST).cut_off,
    ),
    "accept": (
        lambda e: e.accept(at(400, 280)),
        lambda m: not m.route(WEST, at(400, 110)).cut_off and not m.network.gaps,
    ),
    "reject": (lambda e: e.reject(at(400, 280)), lambda m: not m.network.gaps),
}


@pytest.mark.parametrize("action", EDITS)
def test_an_edit_is_saved_undone_redone_and_outlasts_mapping_again(action, tmp_path):
    (make, holds), road_map = EDITS[action], new_map(tmp_path)
    before = contents(road_map)
    assert not holds(road_map)
    make(road_map.edit)
    assert holds(open_map(road_map.path))
    assert_file_matches(road_map)
    road_map.edit.undo()
    assert contents(open_map(road_map.path)) == before
    road_map.edit.redo()
    for off in (2, -3):
        add_surveys(road_map.path, [detection(off)])
        assert holds(open_map(road_map.path))
    road_map.edit.undo()
    assert not holds(road_map)
    assert road_map.info()["length_by_source_m"] == {"detected": pytest.approx(1360, abs=1)}
    assert_file_matches(road_map)


def test_a_closure_whose_road_is_lost_stays_as_a_hazard_until_the_road_is_back(tmp_path):
    road_map = new_map(tmp_path)
    road_map.edit.close(at(400, 400))
    add_surveys(road_map.path, [detection(15)])
    assert road_map.route(at(0, 515), at(415, 330)).cut_off
    assert [hazard.kind for hazard in road_map.hazards] == ["closure"]
    add_surveys(road_map.path, [detection()])
    assert not open_map(road_map.path).hazards
    road_map.edit.open(at(400, 400))
    assert not road_map.route(WEST, at(400, 330)).cut_off


def test_two_open_copies_edit_one_map_without_loss(tmp_path):
    one = new_map(tmp_path)
    other = open_map(one.path)
    one.edit.close(at(700, 500))
    other.edit.confirm(at(700, 500))
    one.edit.limit(at(700, 500), height_limit_m=3)
    (edited,) = [x for x in open_map(one.path).network.roads if x.source == "edited"]
    assert (edited.closed, edited.height_limit_m) == (True, 3)


def test_a_failed_save_changes_neither_the_file_nor_the_open_map(tmp_path):
    road_map = new_map(tmp_path)
    with closing(sqlite3.connect(road_map.path)) as database:
        database.execute(
            "CREATE TRIGGER x BEFORE INSERT ON roads BEGIN SELECT RAISE(FAIL, ''); END"
        )
    with pytest.raises(Exception, match="damaged"):
        road_map.edit.close(at(700, 500))
    assert not road_map.route(WEST, EAST).cut_off
    assert road_map.edit.history() == []


def test_edits_that_miss_are_refused(tmp_path):
    edit = new_map(tmp_path).edit
    attempts = {
        "No road is within": lambda: edit.delete(at(700, 560)),
        "No suspected gap": lambda: edit.accept(WEST),
        "changes nothing": lambda: edit.open(WEST),
        "from 2 to": lambda: edit.add([WEST]),
        "no edit to undo": edit.undo,
    }
    for cause, attempt in attempts.items():
        with pytest.raises(EditError, match=cause):
            attempt()


spots = st.sampled_from(
    [(0, 500), (200, 500), (398, 503), (700, 500), (400, 400), (400, 280), (400, 150), (700, 300)]
)
steps = st.tuples(st.sampled_from([*EDITS, "open"]), spots, spots)


@settings(max_examples=25)
@given(st.lists(steps, max_size=7))
def test_any_edits_keep_the_file_whole_and_are_undone_exactly(edits):
    with tempfile.TemporaryDirectory() as folder:
        road_map = new_map(folder)
        states = [contents(road_map)]
        for action, here, there in edits:
            line = [at(*here), at(here[0] + 31, here[1] - 47), at(*there)]
            arguments = {"add": [line], "reshape": [line[0], line]}.get(action, line[:1])
            with suppress(EditError):
                getattr(road_map.edit, action)(
                    *arguments, **({"width_limit_m": 2} if action == "limit" else {})
                )
                states.append(contents(road_map))
        assert_file_matches(road_map)
        assert shapely.length(road_map.network.lines).all()
        add_surveys(road_map.path, [detection()])
        assert contents(open_map(road_map.path)) == states[-1]
        for state in states[-2::-1]:
            road_map.edit.undo()
            assert contents(road_map) == state


def test_drawing_over_a_closed_road_does_not_open_it(tmp_path):
    road_map = new_map(tmp_path)
    road_map.edit.close(at(700, 500))
    road_map.edit.add([at(400, 500), at(700, 502), EAST])
    assert road_map.route(WEST, EAST).blocked_by.startswith("a closed road")


def test_a_limit_that_loses_its_road_keeps_vehicles_out_until_it_is_opened(tmp_path):
    road_map = new_map(tmp_path)
    road_map.edit.limit(at(400, 400), weight_limit_t=2)
    add_surveys(road_map.path, [detection(15)])
    assert "Limited road" in road_map.route(at(0, 515), at(415, 330)).warnings[0]
    road_map.edit.open(at(415, 400))
    add_surveys(road_map.path, [detection(15)])
    assert not road_map.route(at(0, 515), at(415, 330)).cut_off
    road_map.edit.undo()
    assert road_map.route(at(0, 515), at(415, 330)).cut_off


def test_a_closure_made_in_a_gis_outlasts_mapping_again(tmp_path):
    road_map = new_map(tmp_path)
    with transaction(road_map.path, write=True) as database:
        database.execute("UPDATE roads SET closed = 1 WHERE length_m > 500")
    add_surveys(road_map.path, [detection(2)])
    assert road_map.route(WEST, EAST).cut_off
