"""Planning in the window, as the fire changes."""

import json
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shapely.geometry import mapping

from fireroad_export.looks import ROUTE
from support import at, fire

ACROSS_THE_NORTH = (380, 250), (420, 250), (420, 330), (380, 330)


def length_m(user):
    return pytest.approx(user.space.planner.answer.route.length_m, abs=8)


@pytest.fixture
def routed(commander):
    commander.click((700, 500), (100, 500))
    return commander


def test_two_clicks_give_a_route_with_warnings_and_directions(routed):
    assert length_m(routed) == 1000
    assert "is in a dead end" in routed.report
    assert "onto Caminho <b>do</b> Rio" in routed.report
    assert ROUTE.colour in routed.colours_at((400, 300), 6)


def test_positions_can_be_typed_and_a_slip_leaves_no_old_route(commander):
    commander.type("Fire", at(700, 500).written("utm"))
    commander.type("Start", "estrada da serra")
    assert length_m(commander) == 1000
    commander.type("Fire", "{1},{0}".format(*at(700, 500)))
    assert "swapped" in commander.report
    assert ROUTE.colour not in commander.colours_at((400, 300), 6)
    commander.type("Fire", "39.5 nowhere")
    assert "not a position" in commander.notices
    assert commander.space.planner.plan.target is None


def test_the_route_follows_a_marker_while_it_is_dragged(routed):
    routed.drag((700, 500), (400, 750), release=False)
    assert length_m(routed) == 550
    QTest.mouseRelease(routed.view, Qt.LeftButton)


def test_a_stop_is_one_action_away(routed):
    routed.press("Add stop")
    routed.click((400, 750))
    assert length_m(routed) == 1100


def test_a_limit_turns_only_the_heavy_vehicle_away(routed):
    routed.click((400, 300))
    routed.press("Limits")
    box = routed.find("Weight limit")
    box.selectAll()
    QTest.keyClicks(box, "7,5")
    QTest.keyClick(box, Qt.Key_Return)
    routed.settle()
    assert {x.weight_limit_t for x in routed.stored.network.roads} == {None, 7.5}
    assert length_m(routed) == 1000
    routed.choose("Vehicle", "Water tender")
    assert length_m(routed) == 1100


def test_escape_reach_and_ranking(routed):
    routed.press("Places")
    for kind, name, spot in (
        ("Unit", "Far", (50, 900)),
        ("Unit", "Near", (500, 300)),
        ("Water point", "Pond", (400, 750)),
        ("Safe place", "Pitch", (600, 400)),
    ):
        routed.type("Name", name)
        routed.press(kind)
        routed.click(spot)
    routed.press("Route")
    routed.drag((700, 500), (800, 500))
    routed.press("Escape")
    assert routed.report.count("to Pitch") >= 2
    assert "The two routes share" in routed.report
    routed.press("Reach")
    assert "Within 30 min: 2.6 km of road" in routed.report
    routed.press("Units")
    assert routed.report.index("Near: ") < routed.report.index("Far: ")
    routed.press("Water")
    assert "Pond: " in routed.report
    routed.press("Water")
    assert length_m(routed) == 1100


def test_a_drawn_fire_moves_the_route_and_condemns_the_saved_one(routed):
    routed.press("Save")
    QTest.keyClick(QApplication.activeModalWidget(), Qt.Key_Return)
    routed.settle()
    assert "NO LONGER SAFE" not in routed.notices
    routed.press("Fire")
    routed.press("Draw the fire")
    routed.click(*ACROSS_THE_NORTH)
    routed.keys("Return")
    assert length_m(routed) == 1100
    assert "'Route 1' is NO LONGER SAFE" in routed.notices
    assert any("ONE WAY OUT" in line for line in routed.listed("Dead ends"))
    routed.press("Saved")
    routed.pick("Saved routes", 0)
    assert "is within Fire 1" in routed.screen.saved.report.toPlainText()
    routed.keys("Ctrl+Z")
    assert (routed.stored.hazards, length_m(routed)) == ((), 1000)
    assert "NO LONGER SAFE" not in routed.notices
    routed.keys("Ctrl+Y")
    assert len(routed.stored.hazards) == 1


def test_a_dropped_perimeter_counts_at_once_and_can_be_removed(routed, tmp_path):
    feature = {
        "type": "Feature",
        "properties": {},
        "geometry": mapping(fire(380, 250, 420, 330).shape),
    }
    (tmp_path / "front.geojson").write_text(json.dumps(feature))
    routed.drop(tmp_path / "front.geojson")
    assert length_m(routed) == 1100
    routed.press("Fire")
    routed.pick("Hazards", 0)
    routed.press("Remove")
    assert length_m(routed) == 1000


def test_one_click_closes_a_road_and_a_miss_closes_none(routed):
    routed.press("Fire")
    routed.press("Close a road")
    routed.click((400, 400))
    assert routed.stored.info()["closed_m"] == 0
    routed.click((400, 300))
    assert length_m(routed) == 1100
    routed.click((400, 300))
    routed.press("Open road")
    assert length_m(routed) == 1000


def test_us_units_reach_the_warnings(routed):
    routed.window.settings["units"] = "us"
    routed.settle()
    assert " ft is in a dead end" in routed.report
    assert not re.search(r"\d k?m\b", routed.report)


def test_portuguese_reaches_the_warnings_and_directions(routed, new_operator, ring):
    routed.window.settings["language"] = "pt"
    routed.window.close()
    again = new_operator()
    again.drop(ring)
    assert "sem saída" in again.report
    assert "esquerda" in again.report
