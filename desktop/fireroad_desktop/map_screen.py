"""The main screen: a rail of jobs, the chosen job's panel, and the map with what floats on it."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QStackedWidget, QToolButton, QWidget

from fireroad.routing.positions import Position
from fireroad.words import noted, say
from fireroad_desktop.adding import Adding
from fireroad_desktop.canvas.legend import legend
from fireroad_desktop.history import History
from fireroad_desktop.own_position import OwnPosition
from fireroad_desktop.panels.correct import CorrectPanel
from fireroad_desktop.panels.export import ExportPanel
from fireroad_desktop.panels.files import FilesPanel
from fireroad_desktop.panels.fire import FirePanel
from fireroad_desktop.panels.places import PlacesPanel
from fireroad_desktop.panels.route import RoutePanel
from fireroad_desktop.panels.saved import SavedPanel
from fireroad_desktop.panels.share import SharePanel
from fireroad_desktop.search import Search
from fireroad_desktop.session import Scene
from fireroad_desktop.spot_card import SpotCard
from fireroad_desktop.widgets import button, column, frame, label, row, tool
from fireroad_desktop.workspace import Workspace

RAIL_PX, PANEL_PX, LEGEND_PX = 88, 380, 270
TABS = {  # the title and the icon
    "route": (noted("Route"), "route"),
    "fire": (noted("Fire"), "fire"),
    "correct": (noted("Correct"), "draw"),
    "places": (noted("Places"), "other"),
    "saved": (noted("Saved"), "saved"),
    "files": (noted("Files"), "files"),
    "export": (noted("Export"), "export"),
    "share": (noted("Share"), "share"),
}


class MapScreen(QWidget):
    def __init__(self, space: Workspace, menu: QMenu) -> None:
        super().__init__()
        self._space, self._session, self._view = space, space.session, space.view
        self.route, self.fire, self.correct = (
            RoutePanel(space),
            FirePanel(space),
            CorrectPanel(space),
        )
        self.adding, self._unsaved = Adding(space), list[str]()
        self.places, self.saved, self.files = (
            PlacesPanel(space),
            SavedPanel(space),
            FilesPanel(space, self.adding),
        )
        self.export, self.share = ExportPanel(space), SharePanel(space)
        self.card, self.gps = SpotCard(space), OwnPosition(space)
        self.search = Search(space, self.card.show_spot)
        self._panels, self._under_pointer = QStackedWidget(), Position(0, 0)
        for name in TABS:
            self._panels.addWidget(getattr(self, name))
        side = frame("", column(self._panels, self.adding.job, self.export.job, stretch=0), 10)
        side.setFixedWidth(PANEL_PX)
        self._furnish_the_map()
        self.setLayout(
            row(
                self._rail(menu),
                side,
                column(self._view, self._status(), stretch=0, spacing=0),
                stretch=2,
                spacing=0,
            )
        )
        space.panel_wanted.connect(self.show_panel)
        space.pointer.free_click.connect(self._click)
        space.pointer.asking.connect(self._make_way)
        self.adding.marks_wanted.connect(self._add_marks)
        self.saved.again.connect(self.route.plan_again)
        self._view.inspected.connect(self.card.show_spot)
        self._view.hovered.connect(self._hover)
        self._session.changed.connect(self._show_scene)
        QShortcut(QKeySequence("Esc"), self, self._back_out)
        self._show_scene(None)

    def _rail(self, menu: QMenu) -> QWidget:
        self._tabs = {
            name: tool(say(title), partial(self.show_panel, name), symbol, "rail", f"F{number}")
            for number, (name, (title, symbol)) in enumerate(TABS.items(), 1)
        }
        for tab in self._tabs.values():
            tab.setCheckable(True)
        more = tool(say("Menu"), lambda: None, "menu", "rail", "F10")
        more.setMenu(menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        rail = frame("rail", column(*self._tabs.values(), None, more, spacing=4), 4)
        rail.setFixedWidth(RAIL_PX)
        return rail

    def _furnish_the_map(self) -> None:
        view, key = self._view, legend(self._view)

        def show_legend() -> None:
            self._space.settings["legend"] = is_on = layers.isChecked()
            key.setVisible(is_on)
            view.covered_px = LEGEND_PX * is_on

        layers = tool(say("Legend and layers"), show_legend, "layers", "floating", "Ctrl+L")
        layers.setCheckable(True)
        layers.setChecked(self._space.settings["legend"])
        zooms = row(
            None,
            self.gps.follow,
            tool(say("Show the whole map"), self.show_whole, "whole", "floating", "Ctrl+0"),
            tool(say("Zoom out"), partial(view.zoom_by, -1), "minus", "floating"),
            tool(say("Zoom in"), partial(view.zoom_by, 1), "plus", "floating"),
            spacing=4,
        )
        self.top = column(self._space.pointer, spacing=4)  # for the notices too
        left = column(row(self.search, None), self.top, None, row(self.card, None), spacing=6)
        left.addSpacing(40)  # the scale bar
        right = column(
            row(None, History(self._space), layers, spacing=4),
            row(None, key),
            None,
            zooms,
            stretch=2,
            spacing=6,
        )
        whole = row(left, right, stretch=0)
        whole.setContentsMargins(10, 10, 10, 10)
        view.setLayout(whole)
        view.setMinimumSize(400, 300)  # what floats on it must never make the window grow
        show_legend()

    def _status(self) -> QWidget:
        self.position = button("", self._copy, role="bare", keys="Ctrl+Shift+C")
        self.position.setAccessibleName(say("Copy the position"))
        self.position.setToolTip(say("Copy the position"))
        self.position.setFixedWidth(300)
        sharing = label(say("Shared with tablets"), "heading")
        sharing.hide()
        self.share.sharing.connect(sharing.setVisible)
        self._saved = label(role="faint")
        for words in (sharing, self._saved):
            words.setWordWrap(False)
        self._saved.setMinimumWidth(1)  # it gives way to the GPS sign
        return frame(
            "status", row(self.position, self._saved, sharing, self.gps.sign, stretch=1), 1
        )

    def show_panel(self, name: str) -> None:
        self._space.pointer.drop_unless_sketching()
        self._panels.setCurrentWidget(getattr(self, name))
        for key, tab in self._tabs.items():
            tab.setChecked(key == name)
        self._view.setFocus()

    def show_whole(self) -> None:
        if scene := self._session.scene:
            self._view.fit(scene.extent)

    def _show_scene(self, scene: Scene | None) -> None:
        for name, tab in self._tabs.items():
            tab.setEnabled(bool(scene) or name == "files")
        self.search.setVisible(bool(scene) and not self._space.pointer.isVisible())
        can_save = bool(scene and scene.can_save)
        self._saved.setText(say("Every change is saved as it is made") if can_save else "")
        words = say(
            "Changes cannot be saved: this map is read-only, or its drive is gone. Use Menu, "
            "Save a copy."
        )
        self._unsaved = self._space.keep_warning(
            self._unsaved, [words] if scene and not can_save else []
        )

    def _make_way(self, is_asking: bool) -> None:
        self.search.setVisible(bool(self._session.scene) and not is_asking)
        if is_asking:
            self.card.dismiss()
            self._space.notices.dismiss_notes()

    def _click(self, position: Position) -> None:
        if self.route.isVisible() and (end := self.route.missing):
            self.card.dismiss()
            self._space.planner.change(**{end: position})
        else:
            self.card.show_spot(position)

    def _hover(self, position: Position) -> None:
        self._under_pointer = position
        self.position.setText(self._space.written(position))

    def _copy(self) -> None:
        if self.position.text():
            self._space.copy(self._under_pointer)

    def _add_marks(self, role: str, paths: list[Path]) -> None:
        (self.fire if role == "hazards" else self.places).add_files(paths)

    def _back_out(self) -> None:
        self._space.pointer.drop()
        self.card.dismiss()
        self.search.found.hide()
        self._view.setFocus()
