"""A copy of the map for a crew's app."""

from datetime import datetime
from functools import partial
from pathlib import Path

import shapely
from PySide6.QtCore import QLocale, QStorageInfo, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from fireroad.words import say
from fireroad_desktop import tasks
from fireroad_desktop.job import Job
from fireroad_desktop.settings import maps_folder
from fireroad_desktop.widgets import (
    ask_for_files,
    button,
    choice,
    column,
    field,
    label,
    row,
    set_role,
)
from fireroad_desktop.workspace import Workspace
from fireroad_export.formats import APPS, FORMATS, corridor, estimate_bytes

REST_MS = 250


class ExportPanel(QWidget):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._settings = space, space.settings
        self.job = Job(space.settings)
        self._endings = APPS | {say(x.label): ending for ending, x in FORMATS.items()}
        self.app = choice(say("App"), {name: name for name in self._endings})
        self.app.setCurrentIndex(max(0, self.app.findData(self._settings["app"])))
        self.area = choice(
            say("Area"),
            {
                "all": say("The whole map"),
                "view": say("What is on the screen"),
                "route": say("Along the route"),
            },
        )
        self.credit = field(say("Credit"), say("Credit for the imagery, if any"))
        self.credit.setText(self._settings["credit"] or "")
        self._folder, self.estimate = label(role="faint"), label()
        self.go = button(say("Export now"), self._export, "export", "primary")
        self.outcome = label()
        choose = partial(
            ask_for_files, self, say("Export to"), self._use_folder, QFileDialog.FileMode.Directory
        )
        self.setLayout(
            column(
                label(say("For a tablet or paper"), "title"),
                label(say("Which app does the crew use?"), "heading"),
                self.app,
                self.area,
                self.credit,
                row(self._folder, button(say("Drive or folder…"), choose), stretch=0),
                self.estimate,
                self.go,
                self.outcome,
                None,
            )
        )
        self._soon = QTimer(self, singleShot=True, interval=REST_MS)
        self._soon.timeout.connect(self._estimate)
        for change in (
            self.app.activated,
            self.area.activated,
            space.view.moved,
            space.session.changed,
            self.job.running,
        ):
            change.connect(self._wait_for_estimate)
        self.job.noticed.connect(space.warn)
        self.job.failed.connect(space.fail)
        self.job.succeeded.connect(self._exported)

    def showEvent(self, event: QShowEvent) -> None:
        self._wait_for_estimate()

    @property
    def _destination(self) -> Path:
        return Path(self._settings["export_folder"] or maps_folder())

    def _use_folder(self, paths: list[Path]) -> None:
        self._settings["export_folder"] = str(paths[0])
        self._wait_for_estimate()

    def _wait_for_estimate(self) -> None:
        if self.isVisible():
            self._folder.setText(say("To {path}", path=self._destination))
            self.go.setEnabled(not self.job.is_running)
            self.estimate.clear()
            self._soon.start()

    def _chosen_area(self) -> shapely.Geometry | None:
        route, kind = self._space.planner.answer.route, self.area.currentData()
        if kind == "route" and route:
            return corridor(route.geometry)
        return self._space.view.view.box() if kind == "view" else None

    def _estimate(self) -> None:
        ending, area = self._endings[self.app.currentData()], self._chosen_area()
        if area is None and self.area.currentData() == "route":
            self._say_size(say("Plan a route first."), "caution")
            self.go.setEnabled(False)
            return
        ask = partial(estimate_bytes, ending=ending, area=area)
        self._space.session.ask(
            ask, partial(self._show_size, ending), "size", partial(self._say_size, role="caution")
        )

    def _show_size(self, ending: str, size: int) -> None:
        written = partial(
            QLocale(self._settings["language"]).formattedDataSize,
            precision=1,
            format=QLocale.DataSizeFormat.DataSizeSIFormat,
        )
        words = say(
            "{format}: about {size}.", format=say(FORMATS[ending].label), size=written(size)
        )
        free = QStorageInfo(str(self._destination)).bytesAvailable()
        if is_tight := 0 <= free < size:
            words += " " + say("Only {size} is free there.", size=written(free))
        if self._space.planner.answer.route and not self._space.planner.is_saved:
            words += "\n" + say("Only saved routes are exported. Save yours under Route.")
        self._say_size(words, "caution" if is_tight else "")

    def _say_size(self, words: str, role: str) -> None:
        self.estimate.setText(words)
        set_role(self.estimate, role)

    def _export(self) -> None:
        if not (scene := self._space.session.scene):
            return
        if self.area.currentData() == "route" and not self._chosen_area():
            return
        self._settings["app"], self._settings["credit"] = self.app.currentData(), self.credit.text()
        # The time in the name tells a crew which copy is the newest.
        ending = self._endings[self.app.currentData()]
        name = f"{scene.path.stem} {datetime.now():%Y-%m-%d %H%M%S}{ending}"
        self._out = self._destination / name
        self.outcome.clear()
        task = partial(
            tasks.export, scene.path, self._out, self._chosen_area(), self.credit.text().strip()
        )
        self.job.start(say("Exporting…"), task)

    def _exported(self, notices: list[str]) -> None:
        self.outcome.setText(say("Written: {path}", path=self._out))
        self._space.session.tell(say("The export is complete."))
        for notice in notices:
            self._space.warn(notice)
