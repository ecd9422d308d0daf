"""Correcting the map in the window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from fireroad.roads import Gap
from fireroad.store.update import add_surveys
from support import at, known, road, survey


def test_a_drawn_track_snaps_to_roads_and_can_be_undone_and_redone(commander):
    commander.press("Correct")
    commander.press("Draw a missing track")
    commander.click((795, 515), (750, 600), (900, 900))
    commander.keys("Backspace")
    commander.click((615, 650))
    commander.keys("Return")
    assert commander.stored.info()["length_by_source_m"]["edited"] == pytest.approx(268, abs=8)
    commander.keys("Ctrl+Z")
    assert "edited" not in commander.stored.info()["length_by_source_m"]
    assert "Undone: a drawn track." in commander.notices
    commander.press("Redo")
    assert commander.stored.info()["dead_end_m"] < 10


def test_escape_abandons_a_sketch(commander, ring):
    before = ring.read_bytes()
    commander.press("Correct")
    commander.press("Draw a missing track")
    commander.click((800, 500), (750, 600))
    commander.keys("Esc", "Return")
    assert ring.read_bytes() == before


def test_a_road_is_confirmed_reshaped_and_deleted(commander):
    commander.press("Correct")
    commander.click((700, 500))
    commander.press("Confirm")
    assert commander.stored.info()["length_by_source_m"]["edited"] == pytest.approx(200, abs=1)
    commander.click((700, 500))
    commander.press("Reshape")
    commander.click((700, 500))
    commander.drag((700, 500), (700, 575))
    commander.press("Done")
    assert commander.stored.dead_ends()[0].length_m == pytest.approx(250, abs=4)
    commander.click((650, 537), button=Qt.RightButton)
    commander.press("Delete")
    assert commander.stored.dead_ends() == []


def test_gaps_come_most_useful_first_and_one_key_settles_each(user, tmp_path):
    roads = [
        known((0, 500), (100, 500), (300, 500)),
        known((300, 500), (700, 500)),
        known((700, 500), (1000, 500)),
        road((300, 500), (300, 470)),
        road((700, 500), (700, 100), (400, 100), (400, 470)),
    ]
    gaps = [
        Gap(road((300, 470), (330, 500)).line, 0.55),
        Gap(road((400, 470), (400, 500)).line, 0.3),
    ]
    add_surveys(tmp_path / "gaps.gpkg", [replace(survey(roads), gaps=gaps)])
    user.drop(tmp_path / "gaps.gpkg")
    user.press("Correct")
    assert "1.1 km of road another way out" in user.listed("Suspected gaps")[0]
    user.keys("A")  # no gap is shown yet
    assert len(user.stored.suspected_gaps()) == 2
    user.keys("N", "A")
    assert user.view.view.box().contains(at(315, 485).point)
    user.keys("R")
    assert user.stored.suspected_gaps() == []
    assert [round(x.length_m) for x in user.stored.dead_ends()] == [30]


def test_places_are_marked_imported_and_removed(commander, tmp_path):
    commander.press("Places")
    commander.press("Turning area")
    commander.click((800, 500))
    assert commander.stored.dead_ends()[0].has_turning_area
    (tmp_path / "water.csv").write_text("Nome;Tipo;Lat;Lon\nFonte;water;{};{}".format(*at(9, 9)))
    commander.press("Import…")
    commander.answer_file_dialog(tmp_path / "water.csv")
    assert commander.listed("Places") == ["Fonte", "Turning area 1"]
    commander.pick("Places", 1)
    commander.press("Remove")
    assert [place.name for place in commander.stored.places] == ["Fonte"]
    commander.press("Undo")
    assert len(commander.stored.places) == 2
