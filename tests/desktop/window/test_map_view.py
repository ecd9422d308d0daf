"""Looking at the map."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QComboBox, QLineEdit

from fireroad.routing.positions import Position, parse_position
from fireroad_desktop.canvas.symbols import LONGEST_SCALE_PX, scale_length_m
from fireroad_desktop.canvas.view import View
from fireroad_desktop.map_screen import TABS
from fireroad_export.looks import HALOS, ROADS
from support import at, write_image


def test_imagery_is_drawn_where_it_lies(user, pixels, tmp_path):
    marked = pixels.copy()
    marked[:, 200:240, 400:440] = np.array([250, 20, 20])[:, None, None]
    user.drop(write_image(tmp_path / "marked.tif", marked))

    def is_red(spot):
        return all(QColor(x).red() > 2 * QColor(x).green() for x in user.colours_at(spot, 0))

    assert [is_red((x, 110)) for x in (197, 203, 217, 223)] == [False, True, True, False]
    assert [is_red((210, y)) for y in (97, 103, 117, 123)] == [False, True, True, False]


def test_roads_look_as_far_as_they_can_be_trusted_and_layers_switch(commander):
    assert ROADS["confirmed"].colour in commander.colours_at((400, 300))
    assert ROADS["detected"].colour in commander.colours_at((400, 750))
    assert HALOS["dead_end"].colour in commander.colours_at((700, 500), 5)
    assert HALOS["dead_end"].colour not in commander.colours_at((400, 750), 5)
    assert len(commander.colours_at((400, 600), 6)) == 1
    assert len(commander.colours_at((400, 1050), 6)) > 1  # hatched, as not mapped
    commander.keys("Ctrl+L")  # the legend starts hidden on a screen as small as this one
    (switch,) = [x for x in commander.view.findChildren(QCheckBox) if x.text() == "Dead end"]
    assert switch.isVisible()
    QTest.mouseClick(switch, Qt.LeftButton, pos=QPoint(10, 15))
    commander.settle()
    assert HALOS["dead_end"].colour not in commander.colours_at((700, 500), 5)


def test_mouse_keys_and_fingers_move_the_map(commander):
    view, goal = commander.view, commander.pixel((500, 650))
    commander.drag((400, 600), (500, 650))
    assert (commander.pixel((400, 600)) - goal).manhattanLength() <= 2
    assert commander.space.planner.plan.target is None
    zoom, spot = view.view.zoom, QPointF(goal)
    how = Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
    QApplication.sendEvent(view, QWheelEvent(spot, spot, QPoint(), QPoint(0, 200), *how))
    commander.settle()
    assert view.view.zoom == pytest.approx(zoom + 1)
    assert (commander.pixel((400, 600)) - goal).manhattanLength() <= 3
    east = view.view.x
    commander.keys("Right", "-")
    assert (view.view.x > east, view.view.zoom) == (True, pytest.approx(zoom))

    screen = QTest.createTouchDevice()
    for step, spread in enumerate((50, 60, 70, 85, 100, 100)):
        touch = QTest.touchEvent(view, screen, False)
        act = touch.press if step == 0 else touch.release if step == 5 else touch.move
        for finger, side in enumerate((-1, 1)):
            act(finger, QPoint(300 + side * spread, 400), view)
        touch.commit()
    assert view.view.zoom > zoom + 0.6


def test_a_road_tells_its_facts_and_its_name_stays_text(commander):
    card = commander.screen.card
    commander.click((700, 500), button=Qt.RightButton)
    assert "unconfirmed" in card.title.text()
    assert "Dead end: 200 m" in card.warnings.text()
    assert "80%" in card.facts.text()
    commander.click((400, 300), button=Qt.RightButton)
    assert "Caminho <b>do</b> Rio" in card.title.text()
    assert card.title.textFormat() == Qt.PlainText
    commander.click((400, 600), button=Qt.RightButton)
    assert "No road" in card.title.text()


def test_one_click_copies_the_cursors_position_in_the_chosen_format(commander):
    commander.window.settings["format"] = "mgrs"
    QTest.mouseMove(commander.view, commander.pixel((400, 600)))
    QTest.mouseClick(commander.screen.position, Qt.LeftButton)
    copied = QApplication.clipboard().text()
    assert copied.startswith("29S ")
    assert parse_position(copied).distance_m(at(400, 600)) < 3


@pytest.mark.parametrize("text", ["serra", at(100, 500).written("dms")])
def test_search_finds_part_of_a_name_or_a_position(commander, text):
    commander.keys("Ctrl+F")
    commander.type("Search", text)
    middle = commander.view.position_at(QPointF(commander.view.rect().center()))
    assert middle.distance_m(at(100, 500)) < 6


def test_a_misspelt_name_gets_a_suggestion(commander):
    commander.type("Search", "Estrada da Sera")
    assert "Did you mean 'Estrada da Serra'?" in commander.notices


@pytest.mark.parametrize("language", ["en", "pt"])
def test_every_control_is_named_large_and_whole_on_a_small_laptop(new_operator, ring, language):
    new_operator().window.settings["language"] = language
    user = new_operator()
    user.drop(ring)
    user.keys("Ctrl+L")
    user.click((700, 500), (100, 500), (400, 300))
    for number in range(1, len(TABS) + 1):
        user.keys(f"F{number}")
        assert (user.window.width(), user.window.height()) == (1366, 740)
        for kind in (QAbstractButton, QComboBox, QLineEdit):
            for control in user.window.findChildren(kind):
                if control.isVisible() and not isinstance(control.parent(), QLineEdit):
                    name = control.accessibleName() or control.text()
                    assert name
                    assert control.height() >= 32, name
                    if kind is QAbstractButton:
                        assert control.width() >= control.sizeHint().width(), name


@given(
    st.floats(-80, 80),
    st.floats(-170, 170),
    st.floats(8, 20),
    st.floats(8, 20),
    st.integers(0, 900),
    st.integers(0, 700),
)
def test_zooming_keeps_the_ground_under_the_pointer(lat, lon, zoom, new_zoom, x, y):
    view = View(zoom=zoom, width=900, height=700).centred(Position(lat, lon))
    assert view.zoomed(new_zoom, x, y).pixel(view.position(x, y)) == pytest.approx((x, y), abs=0.01)


@given(st.floats(0.02, 20_000), st.booleans())
def test_the_scale_bar_is_neither_tiny_nor_too_long(pixel_m, us_units):
    assert 0.39 < scale_length_m(pixel_m, us_units) / pixel_m / LONGEST_SCALE_PX < 1.01
