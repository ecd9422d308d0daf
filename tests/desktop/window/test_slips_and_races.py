"""A tired user, a slow worker and a drive that goes."""

import json
import os
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from shapely.geometry import mapping

from fireroad import open_map
from fireroad_export.looks import ROUTE
from support import at, fire, known, map_of, road, write_lines


@contextmanager
def slow_worker(user):
    go_on = threading.Event()
    user.space.session.worker.run(go_on.wait)
    try:
        yield
    finally:
        go_on.set()
    user.settle()


def right_click(user, spot):
    QTest.mouseClick(user.view, Qt.RightButton, pos=user.pixel(spot))


def test_undo_while_drawing_takes_back_a_point_and_not_the_last_fire(user, ring):
    open_map(ring).change_hazards([fire(0, 0, 9, 9)])
    user.drop(ring)
    user.press("Fire")
    user.press("Draw the fire")
    user.click((400, 400), (450, 400), (900, 900))
    user.keys("Ctrl+Z")
    user.click((450, 450))
    user.keys("Return")
    assert len(user.stored.hazards) == 2
    assert not user.stored.hazards[1].shape.intersects(at(800, 790).point)


def test_a_drawing_that_cannot_be_saved_is_kept_until_it_can(commander, ring):
    commander.press("Fire")
    commander.press("Draw the fire")
    commander.click((400, 400), (450, 400), (450, 450))
    away = ring.rename(ring.with_name("away"))
    commander.keys("Return")
    assert "ring.gpkg" in commander.notices
    away.rename(ring)
    commander.press("Done")
    assert len(commander.stored.hazards) == 1


def test_routes_follow_the_vehicle_when_the_drive_is_gone(user, ring):
    open_map(ring).edit.limit(at(400, 300), weight_limit_t=7)
    user.drop(ring)
    user.click((700, 500), (100, 500))
    ring.unlink()
    user.choose("Vehicle", "Water tender")
    assert "1.1 km" in user.report


def test_deleting_a_road_twice_spares_its_neighbour(user, tmp_path):
    user.drop(
        map_of(tmp_path / "a.gpkg", [known((0, 500), (999, 500)), road((0, 525), (999, 525))]).path
    )
    with slow_worker(user):
        for _ in range(2):
            right_click(user, (400, 527))
            user.press("Delete", settle=False)
    assert [x.source for x in user.stored.network.roads] == ["imported"]


def test_an_edit_never_lands_on_a_map_that_is_still_opening(commander, ring):
    other = ring.with_name("other.gpkg")
    other.write_bytes(before := ring.read_bytes())
    with slow_worker(commander):
        commander.window.open_map(other)
        right_click(commander, (400, 300))
        commander.press("Delete", settle=False)
    assert other.read_bytes() == before
    assert "nothing was changed" in commander.notices


def test_an_answer_that_is_late_takes_the_old_one_down(commander):
    commander.click((700, 500), (100, 500))
    with slow_worker(commander):
        commander.space.planner.aim_at(at(400, 750))
        commander.until(lambda: "Working" in commander.report)
        assert commander.space.planner.answer.route is None
    assert "Directions" in commander.report


def test_a_perimeter_dropped_with_a_map_goes_into_that_map(commander, ring, tmp_path):
    feature = {"type": "Feature", "properties": {}, "geometry": mapping(fire(0, 0, 9, 9).shape)}
    (perimeter := tmp_path / "fire.geojson").write_text(json.dumps(feature))
    (other := ring.with_name("other.gpkg")).write_bytes(ring.read_bytes())
    commander.drop(perimeter, other)
    assert (len(open_map(ring).hazards), len(open_map(other).hazards)) == (0, 1)


def test_a_bare_line_is_no_road_until_the_user_says_so(commander, tmp_path):
    commander.drop(write_lines(tmp_path / "1430.geojson", [road((300, 0), (500, 200)).line]))
    assert not commander.screen.files.go.isEnabled()
    commander.choose("What this file is", "Fire or hazard")
    commander.press("Find the roads")
    assert (len(commander.stored.hazards), len(commander.stored.network.roads)) == (1, 5)


def test_planning_again_keeps_the_vehicle_the_stops_and_the_fire(user, ring):
    road_map, spots = open_map(ring), [at(100, 500), at(400, 750), at(900, 500)]
    road_map.save_route("R", road_map.route(spots[0], spots[2], spots[1:2], vehicle="water-tender"))
    user.drop(ring)
    user.press("Saved")
    user.pick("Saved routes", 0)
    user.press("Plan it again")
    route = user.space.planner.answer.route
    assert (route.vehicle, len(route.stops)) == ("water-tender", 1)
    assert route.off_road_m == pytest.approx(100, abs=1)


def test_a_port_that_cannot_be_opened_is_named(commander, tmp_path):
    commander.space.receiver.listen(str(tmp_path / "ttyUSB9"))
    commander.until(lambda: "ttyUSB9 cannot be read" in commander.notices)


def test_undo_after_a_dragged_marker_brings_it_back_and_spares_the_fire(commander):
    commander.click((700, 500), (100, 500))
    commander.press("Fire")
    commander.press("Draw the fire")
    commander.click((900, 900), (950, 900))
    commander.press("Draw the fire")  # again, by mistake
    commander.click((950, 950))
    commander.keys("Return")
    commander.drag((700, 500), (400, 750))
    commander.keys("Ctrl+Z")
    assert commander.space.planner.plan.target.distance_m(at(700, 500)) < 3
    assert len(commander.stored.hazards) == 1
    commander.keys("Ctrl+Z")
    assert commander.stored.hazards == ()
    commander.keys("Ctrl+Y", "Ctrl+Y")
    assert commander.space.planner.plan.target.distance_m(at(400, 750)) < 3


def test_an_escape_keeps_clear_of_the_fire_marker(commander):
    commander.click((400, 300), (600, 400))
    commander.press("Places")
    commander.press("Safe place")
    commander.click((100, 500))
    commander.press("Route")
    commander.press("Escape")
    assert "only ONE way out" in commander.report
    assert ROUTE.colour in commander.colours_at((400, 750), 6)


def test_a_route_that_another_panel_ruins_says_so_there(commander):
    commander.click((700, 500), (100, 500))
    commander.press("Fire")
    commander.press("Close a road")
    commander.click((650, 500))
    assert "Your route: PART OF THE WAY ONLY" in commander.notices
    commander.pick("Hazards", 0)
    commander.press("Remove")
    assert "Your route" not in commander.notices


def test_moving_one_point_confirms_no_road(commander):
    commander.click((400, 750), button=Qt.RightButton)
    commander.press("Reshape")
    commander.drag((200, 750), (230, 730))
    commander.press("Done")
    lengths_m = commander.stored.info()["length_by_source_m"]
    assert "edited" not in lengths_m
    assert lengths_m["detected"] == pytest.approx(232 + 371 + 250 + 200, abs=10)


def test_a_read_only_map_says_so_and_its_copy_keeps_the_imagery(
    user, map_file, tmp_path, monkeypatch
):
    map_file.chmod(0o444)
    # By the file's mode, which an administrator would get past.
    monkeypatch.setattr(os, "access", lambda path, mode: bool(Path(path).stat().st_mode & 0o200))
    user.drop(map_file)
    assert "read-only" in user.notices
    (tmp_path / "far" / "away").mkdir(parents=True)
    next(x for x in user.window.actions() if x.text() == "Save a copy…").trigger()
    user.answer_file_dialog(tmp_path / "far" / "away" / "mine")
    assert user.stored.path.name == "mine.gpkg"
    assert user.stored.info()["imagery"][0]["found"]
    assert not user.notices


def test_a_run_that_was_cut_short_is_offered_again(user, new_operator, image):
    user.drop(image)
    user.press("Find the roads", settle=False)
    user.window.close()
    again = new_operator()
    again.press("Go on with the unfinished map")
    again.press("Find the roads")
    assert again.stored.path.name == "clean.gpkg"
