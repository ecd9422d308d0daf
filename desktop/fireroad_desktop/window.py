"""The window: the start screen or the map, and what concerns both."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QFileDialog, QMessageBox, QStackedWidget

from fireroad.routing.positions import Position
from fireroad.store.copying import copy_map
from fireroad.words import say
from fireroad_desktop import language, tasks
from fireroad_desktop.checkup import Checkup
from fireroad_desktop.icons import APP_ICON
from fireroad_desktop.map_screen import MapScreen
from fireroad_desktop.menu import main_menu
from fireroad_desktop.notices import EngineNotices
from fireroad_desktop.session import Scene
from fireroad_desktop.settings import Settings, maps_folder, with_map_ending
from fireroad_desktop.start_screen import StartScreen
from fireroad_desktop.theme import dress
from fireroad_desktop.widgets import ask_for_files
from fireroad_desktop.worker import Worker
from fireroad_desktop.workspace import Workspace

SMALLEST, USUAL = QSize(880, 480), QSize(1366, 740)


class Window(QStackedWidget):
    outdated = Signal()  # its language has changed, so a new window must take its place

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setWindowTitle("Fireroad")
        self.setWindowIcon(QIcon(str(APP_ICON)))
        settings = self.settings = Settings()
        language.speak(settings["language"], settings["units"])
        language.for_qt(settings["language"], self)
        space = self.space = Workspace(self, settings)
        menu = main_menu(
            self,
            settings,
            [
                (say("Open…"), "Ctrl+O", self._choose_files),
                (say("Save a copy…"), "", self._choose_copy),
                (say("Close this map"), "Ctrl+W", partial(self.open_map, None)),
                (say("Check before leaving"), "", self._check),
                (say("Day or night"), "Ctrl+D", self._switch_theme),
            ],
        )
        self.start = StartScreen(
            settings, menu, self._choose_files, self.open_map, self._make_demo, self._check
        )
        self.map = MapScreen(space, menu)
        self.addWidget(self.start)
        self.addWidget(self.map)
        self._jobs = [self.start.job, self.map.adding.job, self.map.export.job]
        self._engine_notices = EngineNotices(self)
        self._engine_notices.noticed.connect(space.warn)
        self.start.job.succeeded.connect(lambda made: self.show_route(*made))
        self.start.resume_wanted.connect(self.map.adding.resume)
        self.start.job.failed.connect(space.fail)
        self.map.adding.map_wanted.connect(self.open_map)
        space.panel_wanted.connect(lambda: self._show_screen(self.map))
        space.session.opened.connect(self._show_map)
        settings.changed.connect(self._apply)
        self._show_screen(self.start)
        dress(self, settings.theme)
        self.setMinimumSize(SMALLEST)
        self.resize(USUAL.boundedTo(self.screen().availableSize()))
        self.start.setFocus()
        self.restoreGeometry(QByteArray.fromHex((settings["geometry"] or "").encode()))

    @property
    def is_busy(self) -> bool:
        return any(job.is_running for job in self._jobs)

    @property
    def _has_unfinished_work(self) -> bool:
        is_waiting = self.space.pointer.is_sketching or self.map.adding.waiting
        return bool(self.is_busy or self.map.share.server or is_waiting)

    @property
    def is_idle(self) -> bool:
        """Whether all that was asked for is on the screen. Tests and benchmarks wait for it."""
        view = self.space.view
        waiting = [not x.is_idle for x in self.findChildren(Worker)]
        waiting += [not x.is_idle for x in view.overlays]
        return view.is_still and not self.is_busy and not any(waiting)

    def open_map(self, path: Path | None, then: Callable[[], object] = lambda: None) -> None:
        if self.map.adding.job.is_running:
            self.space.hint(say("Mapping is under way. Wait for it, or cancel it."))
            return
        if self.map.share.server:
            self.space.hint(say("Tablets are using this map. Stop sharing first."))
            return
        self.space.notices.clear()
        if path:
            self.space.notices.tell(say("Opening {name}…", name=path.name))
        self.space.session.open(path, then)

    def open_files(self, paths: Sequence[Path]) -> None:
        if paths:
            self.map.adding.take(paths)

    def show_route(self, path: Path, start: Position, target: Position) -> None:
        self.open_map(
            path, partial(self.space.planner.change, start=start, target=target, stops=())
        )

    def _show_map(self, scene: Scene | None) -> None:
        self.setWindowTitle(f"{scene.path.stem} - Fireroad" if scene else "Fireroad")
        self._show_screen(self.map if scene else self.start)
        if scene:
            self.space.notices.dismiss(say("Opening {name}…", name=scene.path.name))
            self.settings.remember(scene.path)
            self.map.show_panel("route")
            self.map.show_whole()

    def _show_screen(self, screen: StartScreen | MapScreen) -> None:
        screen.top.addWidget(self.space.notices)
        self.setCurrentWidget(screen)
        self.space.notices.show()

    def _choose_files(self) -> None:
        ask_for_files(self, say("Open…"), self.open_files)

    def _choose_copy(self) -> None:
        def save(paths: list[Path]) -> None:
            copy = with_map_ending(paths[0])
            self.space.session.ask(lambda x: copy_map(x.path, copy), lambda _: self.open_map(copy))

        if scene := self.space.session.scene:
            ask_for_files(
                self,
                say("Save a copy…"),
                save,
                QFileDialog.FileMode.AnyFile,
                Path.home() / scene.path.name,
            )

    def _make_demo(self) -> None:
        self.start.job.start(say("Mapping…"), partial(tasks.demo, maps_folder() / "Demo"))

    def _check(self) -> None:
        Checkup(self, self.settings).open()

    def _switch_theme(self) -> None:
        self.settings["theme"] = "night" if self.settings["theme"] == "day" else "day"

    def _apply(self, key: str) -> None:
        if key == "theme":
            dress(self, self.settings.theme)
        elif key == "format":
            self.space.planner.change()
        elif key == "units":
            language.speak(self.settings["language"], self.settings["units"])
            self.space.session.reword()
        elif key == "language" and self._has_unfinished_work:
            self.space.warn(say("The language changes when Fireroad is next started."))
        elif key == "language":
            self.outdated.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files([Path(x.toLocalFile()) for x in event.mimeData().urls() if x.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and (self.is_busy or self.map.share.server) and not self._is_sure():
            event.ignore()
            return
        self.settings["geometry"] = bytes(self.saveGeometry().data()).hex()
        self.space.planner.remember()
        self.space.receiver.stop()
        self.map.share.stop()
        for job in self._jobs:
            job.stop()
        if (troubles := self.space.session.worker.close()) and event.spontaneous():
            QMessageBox(self, text="\n".join(troubles), textFormat=Qt.TextFormat.PlainText).exec()
        for worker in self.findChildren(Worker):
            worker.close()
        self._engine_notices.close()

    def _is_sure(self) -> bool:
        box = QMessageBox(self, text=say("Mapping, exporting or sharing is under way. Stop it?"))
        leave = box.addButton(say("Stop and quit"), QMessageBox.ButtonRole.AcceptRole)
        box.setDefaultButton(box.addButton(say("Keep going"), QMessageBox.ButtonRole.RejectRole))
        box.exec()
        return box.clickedButton() is leave
