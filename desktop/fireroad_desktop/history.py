"""Undo and redo, which say what they did: the change may be far off the screen."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from fireroad.editing import describe
from fireroad.network.edits import Edit
from fireroad.words import noted, say
from fireroad_desktop.pointer import Pointer
from fireroad_desktop.session import Scene, Session
from fireroad_desktop.widgets import row, tool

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
    "reject": noted("a rejected gap"),
}


class History(QWidget):
    def __init__(self, session: Session, pointer: Pointer) -> None:
        super().__init__()
        self._session, self._pointer = session, pointer
        self._undo, self._redo = (
            tool(text, partial(self._step, name, words), name, "floating", keys)
            for name, text, words, keys in (
                ("undo", say("Undo"), noted("Undone: {edit}."), "Ctrl+Z"),
                ("redo", say("Redo"), noted("Done again: {edit}."), "Ctrl+Y"),
            )
        )
        QShortcut(QKeySequence("Ctrl+Shift+Z"), self, self._redo.click)
        self.setLayout(row(self._undo, self._redo, spacing=4))
        session.changed.connect(self._enable)
        self._enable(None)

    def _enable(self, scene: Scene | None) -> None:
        self._undo.setEnabled(bool(scene and scene.can_undo))
        self._redo.setEnabled(bool(scene and scene.can_redo))

    def _step(self, direction: str, words: str) -> None:
        def tell(edit: Edit) -> None:
            about = describe(edit)
            names = dict.fromkeys(map(str, about.get("added", []) + about.get("removed", [])))
            what = ", ".join(names) or say(EDITS.get(edit.action, noted("a change")))
            self._session.tell(say(words, edit=what))

        if not self._pointer.is_sketching:
            self._session.change(lambda road_map: getattr(road_map.edit, direction)(), tell)
        elif direction == "undo":  # of the last point, not of the last fire
            self._pointer.take_back()
