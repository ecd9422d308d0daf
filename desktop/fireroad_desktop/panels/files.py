"""Files to be added to the map, and the one button that maps them."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path

import shapely
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from fireroad.imagery.backdrop import Backdrop
from fireroad.roadmap import RoadMap
from fireroad.words import noted, say
from fireroad_desktop import tasks
from fireroad_desktop.dropped import Dropped, look_at
from fireroad_desktop.job import Job
from fireroad_desktop.settings import maps_folder
from fireroad_desktop.widgets import (
    Listing,
    ask_for_files,
    button,
    choice,
    column,
    field,
    frame,
    label,
    row,
)
from fireroad_desktop.worker import Worker
from fireroad_desktop.workspace import Workspace

ROLES = {
    "imagery": noted("Imagery"),
    "elevation": noted("Elevations"),
    "roads": noted("Known roads"),
    "hazards": noted("Fire or hazard"),
    "places": noted("Places"),
    "track": noted("GPS track, perhaps walked"),
    "driven": noted("GPS track, driven"),
    "corrections": noted("A crew's corrections"),
}
MISTAKABLE = {"roads": ("roads", "hazards"), "track": ("track", "driven", "hazards")}
MAPPED = ("imagery", "elevation", "roads", "track")


class FilesPanel(QWidget):
    map_wanted = Signal(object)
    marks_wanted = Signal(str, object)  # `hazards` or `places`, and their files

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._session = space, space.session
        self.worker, self.job = Worker(self), Job(space.settings)
        self.worker.failed.connect(space.fail)
        self.waiting: list[Dropped] = []
        self._running: list[Dropped] = []
        self._new_path: Path | None = None
        self.files = Listing(say("Files"), self._pick)
        self.role = choice(say("What this file is"), {})
        self.role.activated.connect(self._set_role)
        self._remove = button(say("Remove"), self._take_out)
        self.crs = field(say("Coordinate system"), say("Coordinate system, such as EPSG:3763"))
        self.bands = field(say("Band order"), say("Band order, such as rgb or gray"))
        self._remedies = frame(
            "", column(self.crs, self.bands, button(say("Try again"), self._retry)), 0
        )
        self._where = label(role="faint")
        self._move = button(say("Change…"), self._choose_path)
        self.go = button(say("Find the roads"), self._map, "route", "primary", "Ctrl+Return")
        folder = partial(
            ask_for_files, self, say("Add a folder…"), self.take, QFileDialog.FileMode.Directory
        )
        self.setLayout(
            column(
                label(say("Add to the map"), "title"),
                label(
                    say("Drop imagery, roads, elevations or a crew's corrections here."), "faint"
                ),
                row(
                    button(
                        say("Add files…"),
                        partial(ask_for_files, self, say("Add files…"), self.take),
                    ),
                    button(say("Add a folder…"), folder),
                ),
                self.files,
                row(self.role, self._remove, stretch=0),
                self._remedies,
                row(self._where, self._move, stretch=0),
                self.go,
            )
        )
        self.job.previewed.connect(space.view.show_block)
        self.job.noticed.connect(space.warn)
        self.job.succeeded.connect(self._mapped)
        self.job.failed.connect(space.fail)
        self.job.cancelled.connect(
            lambda: self._session.tell(
                say("Mapping was stopped. It goes on from there if you start it again.")
            )
        )
        for ending in (self.job.failed, self.job.cancelled):
            ending.connect(space.view.forget_blocks)
        self.job.running.connect(self._fill)
        self._session.opened.connect(self._fill)
        self._fill()

    def take(self, paths: Sequence[Path]) -> None:
        crs, bands = self._remedy_texts()
        self.worker.run(lambda: [look_at(x.absolute(), crs, bands) for x in paths], self._sort)

    def forget(self) -> None:
        self.waiting, self._new_path = [], None
        self._fill()

    def _remedy_texts(self) -> tuple[str | None, str | None]:
        return self.crs.text().strip() or None, self.bands.text().strip() or None

    def _sort(self, found: list[Dropped]) -> None:
        scene, paths = self._session.scene, {x.path for x in found}
        for file in found:
            if file.role == "map" or (file.role == "corrections" and not scene):
                self.map_wanted.emit(file.path)
                return self.take([x.path for x in found if x.role not in ("map", "corrections")])
        self.waiting = [x for x in self.waiting if x.path not in paths]
        for file in found:
            if file.trouble:
                self._space.fail(file.trouble)
            if file.role == "gps":
                self._space.receiver.replay(file.path)
            elif file.role in ("hazards", "places") and scene:
                self.marks_wanted.emit(file.role, [file.path])
            elif file.role:
                self.waiting.append(file)
        if any(x.path in paths for x in self.waiting):
            self._space.panel_wanted.emit("files")
        if sources := [source for x in found for source in x.sources]:
            self._show_imagery()
            self._space.view.fit(
                shapely.geometrycollections([x.placement.outline() for x in sources])
            )
        return self._fill()

    def _show_imagery(self) -> None:
        scene, new = self._session.scene, [x for file in self.waiting for x in file.sources]
        coverage = scene.network.coverage if scene else ()
        self._space.view.imagery.load(lambda: Backdrop([*new, *Backdrop.of(coverage).sources]))

    def _fill(self) -> None:
        self.files.fill((_about(file), file) for file in self.waiting)
        self._pick(next((x for x in self.waiting if x.role in MISTAKABLE), None))
        self._remedies.setVisible(any(x.trouble and x.role == "imagery" for x in self.waiting))
        roles = {x.role for x in self.waiting if not x.trouble}
        is_new = not self._session.scene
        self.go.setText(say("Find the roads") if "imagery" in roles else say("Add to the map"))
        self.go.setEnabled(
            not self.job.is_running
            and bool(roles & {"imagery", "roads", "track", "driven"} if is_new else roles)
        )
        self._where.setText(say("Saved as {path}", path=self._path()) if roles else "")
        self._move.setVisible(is_new and bool(roles) and not self.job.is_running)

    def _pick(self, file: Dropped | None) -> None:
        self.files.setCurrentRow(self.waiting.index(file) if file else -1)
        self.role.clear()
        is_gpx = file and file.path.suffix.lower() == ".gpx"
        for role in MISTAKABLE["track" if is_gpx else "roads"] if file else ():
            self.role.addItem(say(ROLES[role]), role)
        self.role.setCurrentIndex(self.role.findData(file and file.role))
        self.role.setVisible(self.role.currentIndex() >= 0)
        self._remove.setVisible(bool(file))

    def _set_role(self) -> None:
        file = self.files.picked
        file.role = self.role.currentData()
        self._fill()
        self._pick(file)

    def _take_out(self) -> None:
        self.waiting.remove(self.files.picked)
        self._show_imagery()
        self._fill()

    def _retry(self) -> None:
        self._space.notices.clear()
        self.take([x.path for x in self.waiting if x.trouble])

    def _path(self) -> Path:
        if scene := self._session.scene:
            return scene.path
        first = min(self.waiting, key=lambda x: list(ROLES).index(x.role)).path
        stem = first.name.split(".")[0] or "map"
        names = (maps_folder() / f"{stem}{f' {n}' * (n > 1)}.gpkg" for n in count(1))
        return self._new_path or next(path for path in names if not path.exists())

    def _choose_path(self) -> None:
        def use(paths: list[Path]) -> None:
            self._new_path = paths[0].with_name(paths[0].name.removesuffix(".gpkg") + ".gpkg")
            self._fill()

        ask_for_files(self, say("Save the map as"), use, QFileDialog.FileMode.AnyFile, self._path())

    def _of(self, *roles: str) -> list[Path]:
        return [file.path for file in self._running if file.role in roles]

    def _map(self) -> None:
        self._running = [file for file in self.waiting if not file.trouble]
        path, (crs, bands) = self._path(), self._remedy_texts()
        if not self._session.scene and not self._of("imagery", "roads", "track"):
            options = {"roads": self._of("driven"), "driven": True, "dem": self._of("elevation")}
        elif self._of(*MAPPED):
            options = {
                "roads": self._of("roads", "track"),
                "dem": self._of("elevation"),
                "crs": crs,
                "bands": bands,
            }
        else:
            return self._mapped(path)
        return self.job.start(
            say("Mapping…"), partial(tasks.map_files, self._of("imagery"), path, options)
        )

    def _mapped(self, path: Path) -> None:
        def finish() -> None:
            self.waiting = [file for file in self.waiting if file not in self._running]
            self._space.view.forget_blocks()
            for role in ("hazards", "places"):
                if paths := self._of(role):
                    self.marks_wanted.emit(role, paths)
            for file in self._of("driven", "corrections"):
                self._session.change(partial(_corrected, file), self._space.warn)
            if self._of(*MAPPED):
                self._session.tell(
                    say("The map is ready, and saved. Click the fire to plan a route.")
                )
            self._fill()
            self._space.panel_wanted.emit("files" if self.waiting else "route")

        if self._session.scene:
            self._session.refresh()
            self._session.ask(lambda _: None, lambda _: finish())
        else:
            self._session.open(path, finish)


def _about(file: Dropped) -> str:
    role = say("Cannot be used") if file.trouble else say(ROLES[file.role])
    return f"{Path(*file.path.parts[-2:])}\n{role}"


def _corrected(path: Path, road_map: RoadMap) -> str:
    from fireroad.corrections import import_corrections

    return "\n".join(import_corrections(road_map, path).sentences)
