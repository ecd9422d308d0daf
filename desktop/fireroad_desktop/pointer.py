"""What the next clicks on the map will do: choose one spot, or sketch a line."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import shapely
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from fireroad.roadmap import RoadMap
from fireroad.routing.picking import Picked, roads_at
from fireroad.routing.positions import Position
from fireroad.words import say
from fireroad_desktop.canvas.map_view import SKETCH, MapView
from fireroad_desktop.canvas.symbols import Marker
from fireroad_desktop.session import Session
from fireroad_desktop.widgets import button, frame, label, row

REACH_PX, FARTHEST_REACH_M = 14, 150.0
FEWEST_POINTS = {"track": 2, "reshaped": 2, "area": 3}


class Sketch(NamedTuple):
    kind: str  # one of FEWEST_POINTS
    prompt: str
    save: Callable[[list[Position], RoadMap], object]
    saved: str  # what to say then


class Pointer(QWidget):
    """As a widget, it is the prompt above the map."""

    free_click = Signal(object)  # with nothing asked for
    asking = Signal(bool)
    sketched = Signal()

    def __init__(self, view: MapView, session: Session) -> None:
        super().__init__()
        self._view, self._session = view, session
        self._on_spot: Callable[[Position], object] | None = None
        self._sketch: Sketch | None = None
        self._kind, self._points = "", list[Position]()
        self.prompt = label(role="heading")
        self._done = button(say("Done"), self.finish, "check", "primary", "Return")
        self._back = button(say("Back"), self.take_back, "undo", keys="Backspace")
        QShortcut(QKeySequence("Enter"), self._done, self._done.click)
        cancel = button(say("Cancel"), self.drop)
        self.setLayout(
            row(frame("card", row(self.prompt, self._back, self._done, cancel, stretch=0), 8))
        )
        view.clicked.connect(self._click)
        view.double_clicked.connect(self._double_click)
        session.opened.connect(self.drop)
        self.hide()

    def road_at(self, position: Position) -> Picked | None:
        scene, reach_m = (
            self._session.scene,
            min(REACH_PX * self._view.view.pixel_m, FARTHEST_REACH_M),
        )
        return next(iter(roads_at(scene.setting, position, reach_m)), None) if scene else None

    def ask_for_spot(self, prompt: str, then: Callable[[Position], object]) -> None:
        if self._begin(prompt, ""):
            self._on_spot = then

    def ask_for_sketch(self, sketch: Sketch, points: Sequence[Position] = ()) -> None:
        if self._begin(sketch.prompt, sketch.kind):
            self._sketch, self._points = sketch, list(points)
            self._show()

    def finish(self) -> None:
        sketch, points = self._sketch, self._points
        if not sketch or len(points) < FEWEST_POINTS[sketch.kind]:
            return

        def take_up_again(trouble: str) -> None:
            self._session.tell(trouble, "danger")
            if not self.is_sketching:
                self.ask_for_sketch(sketch, points)

        self.drop()
        self._session.change(partial(sketch.save, points), sketch.saved, take_up_again)

    @property
    def is_sketching(self) -> bool:
        return self._sketch is not None

    def drop_unless_sketching(self) -> None:
        if not self._points:
            self.drop()

    def drop(self) -> None:
        self._on_spot = self._sketch = None
        self._points = []
        self._view.show_markers("sketch", [])
        self._view.unsetCursor()
        self.hide()
        self.asking.emit(False)

    def _begin(self, prompt: str, kind: str) -> bool:
        if self._points:
            self._session.tell(say("Finish or cancel the drawing first."), "hint")
            return False
        self.drop()
        self._kind = kind
        self.prompt.setText(prompt)
        self._done.setVisible(bool(kind))
        self._back.setVisible(kind in ("track", "area"))
        self._view.setCursor(Qt.CursorShape.CrossCursor)
        self._view.setFocus()
        self.asking.emit(True)
        self.show()
        return True

    def _click(self, position: Position) -> None:
        if then := self._on_spot:
            self.drop()
            then(position)
        elif self._kind == "reshaped" and self._sketch:
            steps = shapely.linestrings([[a[::-1], b[::-1]] for a, b in pairwise(self._points)])
            self._points.insert(shapely.distance(steps, position.point).argmin() + 1, position)
            self._show()
        elif self._sketch:
            self._points.append(self._snapped(position))
            self._show()
        else:
            self.free_click.emit(position)

    def _double_click(self, position: Position) -> None:
        if self._sketch:
            self.finish()

    def _snapped(self, position: Position) -> Position:
        picked = self._kind != "area" and self.road_at(position)
        return picked.position if picked else position

    def _move(self, number: int, position: Position) -> None:
        is_end = number in (0, len(self._points) - 1)
        self._points[number] = self._snapped(position) if is_end else position
        self._show()

    def take_back(self) -> None:
        if self._kind != "reshaped":
            del self._points[-1:]
            self._show()

    def _show(self) -> None:
        handles = [
            Marker(x, "", SKETCH.colour, radius_px=6, on_move=partial(self._move, number))
            for number, x in enumerate(self._points)
        ]
        line = [x[::-1] for x in [*self._points, *self._points[: self._kind == "area"]]]
        self._view.show_markers("sketch", handles, shapely.LineString(line) if line[1:] else None)
        self._done.setEnabled(len(self._points) >= FEWEST_POINTS[self._kind])
        self.sketched.emit()
