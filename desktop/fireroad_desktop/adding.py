"""Where each of a user's files goes: to be opened, into the map at once, or to wait for mapping."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from PySide6.QtCore import QObject, Signal

from fireroad.errors import FireroadError, explained
from fireroad.imagery.backdrop import Backdrop
from fireroad.imagery.source import Source, open_sources
from fireroad.roadmap import RoadMap
from fireroad.words import say
from fireroad_desktop import tasks
from fireroad_desktop.job import Job
from fireroad_desktop.settings import maps_folder
from fireroad_desktop.worker import Worker
from fireroad_desktop.workspace import Workspace

MAKE_A_MAP = ("imagery", "roads", "track", "driven")
MARKS = ("hazards", "places")


@dataclass(eq=False)
class Dropped:
    path: Path
    role: str = ""  # one of the engine's, or `driven`; empty for a file of no known kind
    trouble: str = ""
    sources: Sequence[Source] = ()


class Adding(QObject):
    changed = Signal()
    map_wanted = Signal(object, object)  # its path, and what to do once it is open
    marks_wanted = Signal(str, object)  # one of MARKS, and its files

    def __init__(self, space: Workspace) -> None:
        super().__init__(space)
        self._space, self._session = space, space.session
        self.waiting: list[Dropped] = []
        self.new_path: Path | None = None
        self.reading: dict[str, Any] = {}  # `crs` and `bands`, for images that name neither
        self._running: list[Dropped] = []
        self._worker, self.job = Worker(self), Job(space.settings)
        self._worker.failed.connect(space.fail)
        self.job.previewed.connect(space.view.show_block)
        self.job.noticed.connect(space.warn)
        self.job.succeeded.connect(self._mapped)
        self.job.failed.connect(space.fail)
        self.job.cancelled.connect(self._stopped)
        self.job.failed.connect(space.view.forget_blocks)
        self.job.running.connect(self.changed)
        self._session.opened.connect(self._forget)

    @property
    def roles(self) -> set[str]:
        return {file.role for file in self.waiting if not file.trouble}

    @property
    def can_start(self) -> bool:
        enough = self.roles if self._session.scene else self.roles & set(MAKE_A_MAP)
        return bool(enough) and "lines" not in self.roles and not self.job.is_running

    @property
    def path(self) -> Path:
        """Of the map that the waiting files will go into."""
        if scene := self._session.scene:
            return scene.path
        sources = [x.path for x in self.waiting if x.role == "imagery"]
        sources = sources or [max(self.waiting, key=lambda x: x.role in MAKE_A_MAP).path]
        stem = (sources[0].parent if sources[1:] else sources[0]).name.split(".")[0] or "map"
        names = (maps_folder() / f"{stem}{f' {n}' * (n > 1)}.gpkg" for n in count(1))
        return self.new_path or next(path for path in names if not path.exists())

    def take(self, paths: Sequence[Path]) -> None:
        look = partial(_look_at, self.reading.get("crs"), self.reading.get("bands"))
        self._worker.run(lambda: [look(path.absolute()) for path in paths], self._open_any_map)

    def resume(self) -> None:
        """Line up the files of a run that was stopped."""
        path, *files = map(Path, self._space.settings["unfinished"])
        self.new_path = path
        self.take([path] * path.exists() + files)

    def take_out(self, file: Dropped) -> None:
        self.waiting.remove(file)
        self._show_imagery()
        self.changed.emit()

    def _open_any_map(self, found: list[Dropped]) -> None:
        maps = [x for x in found if x.role == "map"]
        maps += [x for x in found if x.role == "corrections" and not self._session.scene]
        if maps:
            others = [x for x in found if x is not maps[0] and x.role != "map"]
            self.map_wanted.emit(maps[0].path, partial(self._sort, others))
        else:
            self._sort(found)

    def _sort(self, found: list[Dropped]) -> None:
        paths = {file.path for file in found}
        self.waiting = [file for file in self.waiting if file.path not in paths]
        for file in found:
            if file.trouble:
                self._space.fail(file.trouble)
            if file.role == "gps":
                self._space.receiver.replay(file.path)
            elif file.role in MARKS and self._session.scene:
                self.marks_wanted.emit(file.role, [file.path])
            elif file.role:
                self.waiting.append(file)
                self._space.panel_wanted.emit("files")
        if outlines := [x.placement.outline() for file in self.waiting for x in file.sources]:
            self._show_imagery()
            self._space.view.fit(shapely.geometrycollections(outlines))
        self.changed.emit()

    def _show_imagery(self) -> None:
        scene, new = self._session.scene, [x for file in self.waiting for x in file.sources]
        coverage = scene.network.coverage if scene else ()
        self._space.view.imagery.load(lambda: Backdrop([*new, *Backdrop.of(coverage).sources]))

    def start(self) -> None:
        self._running = [file for file in self.waiting if not file.trouble]
        options: dict[str, Any] = {
            "roads": self._of("roads", "track"),
            "dem": self._of("elevation"),
        }
        if not (self._session.scene or self._of("imagery") or options["roads"]):
            options |= {"roads": self._of("driven"), "driven": True}
        if self._of("imagery") or any(options.values()):
            task = partial(tasks.map_files, self._of("imagery"), self.path, options | self.reading)
            self.job.start(say("Mapping…"), task)
            files = [file.path for file in self._running]
            self._space.settings["unfinished"] = [*map(str, [self.path, *files])]
        else:
            self._finish()

    def _of(self, *roles: str) -> list[Path]:
        return [file.path for file in self._running if file.role in roles]

    def _stopped(self) -> None:
        self._space.view.forget_blocks()
        self._session.tell(say("Mapping was stopped. It goes on from there if you start it again."))

    def _mapped(self, path: Path) -> None:
        self._space.settings["unfinished"] = None
        left = [file for file in self.waiting if file not in self._running]

        def finish() -> None:
            self._session.tell(say("The map is ready, and saved. Click the fire to plan a route."))
            self._space.view.forget_blocks()
            self.waiting, self.reading = left, {}
            self._finish()

        self._session.open(path, finish)

    def _finish(self) -> None:
        """With the files that need no mapping."""
        for role in MARKS:
            if paths := self._of(role):
                self.marks_wanted.emit(role, paths)
        for path in self._of("driven", "corrections"):
            self._session.change(partial(_corrected, path), self._space.warn)
        self.waiting = [file for file in self.waiting if file not in self._running]
        self._space.panel_wanted.emit("files" if self.waiting else "route")
        self.changed.emit()

    def _forget(self) -> None:
        self.waiting, self.new_path = [], None
        self._space.view.forget_blocks()
        self.changed.emit()


def _look_at(crs: str | None, bands: str | None, path: Path) -> Dropped:
    from fireroad.inputs import role_of

    found = Dropped(path)
    try:
        found.role = role_of(path)
        if found.role == "imagery":
            found.sources = open_sources([path], np.inf, crs, bands)
    except (FireroadError, OSError) as error:
        found.trouble = explained(error)
    return found


def _corrected(path: Path, road_map: RoadMap) -> str:
    from fireroad.corrections import import_corrections

    return "\n".join(import_corrections(road_map, path).sentences)
