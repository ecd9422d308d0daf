"""Undo and redo, which say what they did: the change may be far off the screen."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from fireroad.editing import describe
from fireroad.network.edits import Edit
from fireroad.words import noted, say
from fireroad_desktop.answers import Plan
from fireroad_desktop.widgets import row, tool
from fireroad_desktop.workspace import Workspace

EDITS = {
    "add": noted("a drawn track"),
    "reshape": noted("a reshaped road"),
    "split": noted("a split road"),
    "delete": noted("a deleted road"),
    "confirm": noted("a confirmed road"),
    "close": noted("a closed road"),
    "open": noted("an opened road"),
    "limit": noted("a road's limits"),
    "accept": noted("an accepted gap"),
    "import": noted("a crew's corrections"),
    "reject": noted("a rejected gap"),
}


class History(QWidget):
    """The map's edits and the moves of the markers, in the one order in which they were made."""

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._session, self._planner = space, space.session, space.planner
        self._plans: dict[str, list[tuple[int, Plan]]] = {}  # each with the edits made by then
        self._drag: object = None  # all the moves of one count as one
        self._is_stepping = False
        self._buttons = {
            name: tool(text, partial(self._step, name), name, "floating", keys)
            for name, text, keys in (
                ("undo", say("Undo"), "Ctrl+Z"),
                ("redo", say("Redo"), "Ctrl+Y"),
            )
        }
        QShortcut(QKeySequence("Ctrl+Shift+Z"), self, self._buttons["redo"].click)
        self.setLayout(row(*self._buttons.values(), spacing=4))
        self._session.opened.connect(self._forget)
        self._session.changed.connect(self._enable)
        self._planner.moved.connect(self._note)
        space.pointer.sketched.connect(self._enable)
        self._forget()

    @property
    def _edits(self) -> int:
        return self._session.scene.undone.count(False) if self._session.scene else 0

    def _forget(self) -> None:
        self._plans = {"undo": [], "redo": []}
        self._enable()

    def _note(self, before: Plan) -> None:
        drag = self._space.view.drag_under_way
        if not (self._is_stepping or (drag and drag is self._drag)):
            self._plans = {"undo": [*self._plans["undo"], (self._edits, before)], "redo": []}
        self._drag = drag
        self._enable()

    def _has_plan(self, direction: str) -> bool:
        return any(edits == self._edits for edits, _ in self._plans[direction][-1:])

    def _enable(self) -> None:
        undone = self._session.scene.undone if self._session.scene else []
        can_undo = not all(undone) or self._has_plan("undo") or self._space.pointer.is_sketching
        self._buttons["undo"].setEnabled(can_undo)
        self._buttons["redo"].setEnabled(any(undone) or self._has_plan("redo"))

    def _step(self, direction: str) -> None:
        if self._space.pointer.is_sketching:
            if direction == "undo":  # of the last point, not of the last fire
                self._space.pointer.take_back()
        elif self._has_plan(direction):
            other = "redo" if direction == "undo" else "undo"
            self._plans[other].append((self._edits, self._planner.plan))
            target, start, stops = self._plans[direction].pop()[1][:3]
            self._is_stepping = True
            self._planner.change(target=target, start=start, stops=stops)
            self._is_stepping = False
        else:
            self._session.change(
                lambda x: getattr(x.edit, direction)(), partial(self._tell, direction)
            )

    def _tell(self, direction: str, edit: Edit) -> None:
        about = describe(edit)
        names = dict.fromkeys(map(str, about.get("added", []) + about.get("removed", [])))
        what = ", ".join(names) or say(EDITS.get(edit.action, noted("a change")))
        words = noted("Undone: {edit}.") if direction == "undo" else noted("Done again: {edit}.")
        is_grave = "hazards" in edit.values or edit.action in ("close", "limit")
        self._session.tell(say(words, edit=what), "hint" if is_grave else "note")
