"""The card about a clicked spot: its position, the road's facts, and what can be done there."""

from collections.abc import Callable
from functools import partial

import shapely
from PySide6.QtWidgets import QDialog, QWidget

from fireroad.routing.picking import Picked
from fireroad.routing.positions import Position
from fireroad.words import noted, say
from fireroad_desktop.canvas.map_view import SKETCH
from fireroad_desktop.canvas.symbols import Marker
from fireroad_desktop.limits import LimitsDialog
from fireroad_desktop.pointer import Sketch
from fireroad_desktop.widgets import button, column, frame, label, row, tool
from fireroad_desktop.workspace import Workspace
from fireroad_export.looks import ROADS

WIDTH_PX = 390
HANDLE_TOLERANCE = 5e-6  # degrees; a handle on every point of a line would be too many to grab


class SpotCard(QWidget):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space = space
        self.position: Position | None = None
        self._picked: Picked | None = None
        self._line = shapely.LineString()  # of the road that was last shown
        self.title, self.facts, self.warnings = (
            label(role="heading"),
            label(role="faint"),
            label(role="caution"),
        )
        self._copy = button(say("Copy the position"), self._copy_position)
        self._close = tool(
            say("Close road"),
            partial(self._edit, "close", noted("The road is closed.")),
            "barred",
            "tile",
        )
        self._open = tool(
            say("Open road"),
            partial(self._edit, "open", noted("The road is open.")),
            "check",
            "tile",
        )
        self._confirm = tool(
            say("Confirm"),
            partial(self._edit, "confirm", noted("The road is confirmed.")),
            "safe",
            "tile",
        )
        delete = partial(self._edit, "delete", noted("Removed. Undo brings it back."))
        self._edits = frame(
            "",
            row(
                self._close,
                self._open,
                self._confirm,
                tool(say("Reshape"), self._reshape, "draw", "tile"),
                tool(say("Limits"), self._limit, "unit", "tile"),
                tool(say("Delete"), delete, "close", "tile"),
                spacing=3,
            ),
            0,
        )
        planner = space.planner
        plans = [
            button(text, partial(self._plan, action))
            for text, action in (
                (say("Fire here"), planner.aim_at),
                (say("Start here"), planner.start_at),
                (say("Add stop"), planner.add_stop),
            )
        ]
        top = row(self.title, tool(say("Dismiss"), self.dismiss, "close", "bare"), stretch=0)
        parts = column(
            top,
            self.warnings,
            self.facts,
            self._copy,
            row(*plans, spacing=3),
            self._edits,
            spacing=4,
        )
        self.setLayout(row(frame("card", parts, 8)))
        self.setFixedWidth(WIDTH_PX)
        space.session.changed.connect(self._refresh)
        space.session.opened.connect(self.dismiss)
        self.hide()

    def show_spot(self, position: Position, name: str = "") -> None:
        if not self._space.session.scene:
            return
        self.position = position
        picked = self._picked = self._space.pointer.road_at(position)
        self._copy.setText(say("Copy {position}", position=self._space.written(position)))
        self.title.setText(name or say("No road is mapped here"))
        if picked:
            road, self._line = picked.road, self._space.session.scene.whole_road(picked)
            trust = say(ROADS["confirmed" if road.is_confirmed else road.source].label)
            self.title.setText("\n".join(filter(None, [name or road.name, trust])))
            self.facts.setText("\n".join(f"{title}: {x}" for title, x in picked.facts.items()))
            self.warnings.setText(" ".join(picked.warnings))
            self._close.setVisible(not road.closed)
            self._open.setVisible(bool(road.closed))
            self._confirm.setEnabled(not road.is_confirmed)
        self.warnings.setVisible(bool(picked and picked.warnings))
        self.facts.setVisible(bool(picked))
        self._edits.setVisible(bool(picked))
        pin = Marker(position, "", SKETCH.colour, radius_px=7)
        self._space.view.show_markers("spot", [pin], self._line if picked else None)
        self.show()

    def dismiss(self) -> None:
        self.position = self._picked = None
        self._space.view.show_markers("spot", [])
        self.hide()

    def _copy_position(self) -> None:
        if self.position:
            self._space.copy(self.position)

    def _refresh(self) -> None:
        if self.position and not self.findChild(QDialog):  # limits are for the road that was shown
            self.show_spot(self.position)

    def _plan(self, action: Callable[[Position], object]) -> None:
        if position := self.position:
            self.dismiss()
            action(position)
            self._space.panel_wanted.emit("route")

    def _edit(self, action: str, said: str, **values: float) -> None:
        line = self._line
        self.dismiss()
        self._space.session.change(lambda x: getattr(x.edit, action)(line, **values), say(said))

    def _reshape(self) -> None:
        line = self._line
        sketch = Sketch(
            "reshaped",
            say("Drag the points. A click adds one."),
            lambda points, x: x.edit.reshape(line, points, confirm=False),
            say("The track is saved."),
        )
        handles = shapely.simplify(line, HANDLE_TOLERANCE).coords
        self._space.pointer.ask_for_sketch(sketch, [Position.of(point) for point in handles])

    def _limit(self) -> None:
        if self._picked:
            dialog = LimitsDialog(self, self._picked.road, self._space.settings["units"] == "us")
            dialog.chosen.connect(
                lambda x: self._edit("limit", noted("The limits are saved."), **x)
            )
            dialog.open()
