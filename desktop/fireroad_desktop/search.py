"""Finding a place, a road or a position on the map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from fireroad.routing.positions import Position
from fireroad.words import say
from fireroad_desktop.widgets import Listing, column, field
from fireroad_desktop.workspace import Workspace

WIDTH_PX = 350
FOUND_ZOOM = 16.5


class Search(QWidget):
    def __init__(self, space: Workspace, show_spot: Callable[[Position, str], None]) -> None:
        super().__init__()
        self._space, self._show_spot = space, show_spot
        self.box = field(say("Search"), say("Search a name or position (Ctrl+F)"))
        self.box.setClearButtonEnabled(True)
        self.found = Listing(say("Found"), self._go)
        self.found.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.found.hide()
        self.setLayout(column(self.box, self.found, spacing=2))
        self.setFixedWidth(WIDTH_PX)
        self.box.returnPressed.connect(self._search)
        self.box.textChanged.connect(self.found.hide)
        QShortcut(
            QKeySequence("Ctrl+F"),
            self,
            partial(self.box.setFocus, Qt.FocusReason.ShortcutFocusReason),
        )

    def _search(self) -> None:
        if text := self.box.text().strip():
            self._space.session.ask(
                lambda x: x.search(text), self._list, "search", self._space.hint
            )

    def _list(self, found: list[tuple[str, Position]]) -> None:
        if len(found) == 1:
            self._go(found[0])
            return
        self.found.fill((f"{name}\n{self._space.written(at)}", (name, at)) for name, at in found)
        self.found.show()
        self.found.setFocus()

    def _go(self, found: tuple[str, Position]) -> None:
        name, position = found
        view = self._space.view
        self.found.hide()
        view.jump(view.view.centred(position)._replace(zoom=max(view.view.zoom, FOUND_ZOOM)))
        view.setFocus()
        self._show_spot(position, name)
