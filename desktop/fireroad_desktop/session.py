"""The open map. Only its worker touches the `RoadMap`; the window sees snapshots of it."""

import gc
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import shapely
from PySide6.QtCore import QObject, QTimer, Signal

from fireroad.errors import EditError
from fireroad.geo import Array, geometry_array
from fireroad.network.edits import twins_of
from fireroad.network.graph import Network
from fireroad.network.ground import mapped_ground
from fireroad.roadmap import RoadMap, open_map
from fireroad.routing.hazards import Hazard
from fireroad.routing.picking import Picked
from fireroad.routing.places import Place
from fireroad.routing.positions import Position
from fireroad.routing.saved import SavedRoute
from fireroad.routing.setting import Setting
from fireroad.routing.snapping import snaps_near
from fireroad.routing.vehicles import DEFAULT_VEHICLE, VEHICLES, Vehicle
from fireroad.words import say
from fireroad_desktop.worker import Worker
from fireroad_export.looks import road_looks

Result = TypeVar("Result")
LOOK_FOR_CHANGES_MS = 2000


@dataclass(frozen=True)
class Scene:
    """The map as it is for the chosen vehicle. Nothing in it changes, so any thread may read it."""

    path: Path
    revision: object
    network: Network  # as it is stored; the setting's is cut at the hazards
    setting: Setting
    looks: dict[str, Array]
    ground: shapely.Geometry
    hazards: Sequence[Hazard]  # far ones too
    routes: Sequence[SavedRoute]
    places: Sequence[tuple[Place, bool]]  # the operator's newest first; True within a hazard
    undone: list[bool]  # for each edit
    can_save: bool

    @property
    def extent(self) -> shapely.Geometry:
        return self.setting.network.extent if self.ground.is_empty else self.ground

    def whole_road(self, picked: Picked) -> shapely.LineString:
        """The stretch that an edit there applies to."""
        if twins_of(self.network, picked.road.line):
            return picked.road.line
        middle = Position.of(picked.road.line.interpolate(0.5, normalized=True).coords[0])
        return self.network.lines[snaps_near(self.network, middle)[0].road]


class Session(QObject):
    opened = Signal(object)  # a scene, or None when the map is closed
    changed = Signal(object)
    told = Signal(str, str)  # a sentence, and one of the levels of `notices.py`

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self.vehicle: Vehicle = VEHICLES[DEFAULT_VEHICLE]
        self.worker = Worker(self)
        self.worker.failed.connect(lambda text: self.told.emit(text, "danger"))
        self._map: RoadMap | None = None
        self._made: Scene | None = None
        self._last_trouble = ""
        timer = QTimer(self, interval=LOOK_FOR_CHANGES_MS)
        timer.timeout.connect(self.refresh)
        timer.start()

    def open(self, path: Path | None, then: Callable[[], object] = lambda: None) -> None:
        """If it cannot be opened, the map that was open stays."""
        if path and self.scene and path.absolute() == self.scene.path:
            self.refresh()
            self.worker.run(lambda: None, lambda _: then())
            return

        def job() -> Scene | None:
            gc.collect()  # maps that were closed; `app.py` leaves that to us
            road_map = open_map(path.absolute()) if path else None
            scene, self._map = self._snapshot(road_map), road_map
            return scene

        def show(scene: Scene | None) -> None:
            self.scene = scene
            self.opened.emit(scene)
            self.changed.emit(scene)
            then()

        self.worker.run(job, show)

    def ask(
        self,
        question: Callable[[RoadMap], Result],
        then: Callable[[Result], object],
        key: str | None = None,
        otherwise: Callable[[str], object] | None = None,
    ) -> None:
        def answer(found: list[Result]) -> None:
            for result in found:
                then(result)

        self.worker.run(lambda: [question(self._map)] if self._map else [], answer, key, otherwise)

    def change(
        self,
        change: Callable[[RoadMap], Result],
        then: Callable[[Result], object] | str = "",
        otherwise: Callable[[str], object] | None = None,
    ) -> None:
        """To the map on the screen. `then` may be the sentence that says that it is saved."""
        shown = self.scene and self.scene.path

        def guarded(road_map: RoadMap) -> Result:
            if road_map.path != shown:
                raise EditError(say("Another map was being opened, so nothing was changed."))
            return change(road_map)

        done = (lambda _: self.tell(then)) if isinstance(then, str) else then
        self.ask(guarded, done, otherwise=otherwise)
        self.refresh()

    def refresh(self) -> None:
        self.worker.run(lambda: self._snapshot(self._map), self._show, "scene", self._tell_once)

    def reword(self) -> None:
        self.worker.run(lambda: setattr(self, "_made", None))
        self.refresh()

    def tell(self, sentence: str, level: str = "note") -> None:
        if sentence:
            self.told.emit(sentence, level)

    def _snapshot(self, road_map: RoadMap | None) -> Scene | None:
        last = self._made
        if road_map is None:
            self._made = None
            return None
        setting = road_map.setting(self.vehicle)
        if last and last.setting is setting and last.revision == road_map.revision:
            return last
        coverage = setting.network.coverage
        places = sorted(
            setting.places, key=lambda x: (bool(x.origin), x.kind == "turning", -(x.id or 0))
        )
        exposed = setting.zones.zone_at(geometry_array(x.position.point for x in places)) > 0
        is_same_ground = last and last.setting.network.coverage is coverage
        for network in (road_map.network, setting.network):
            network.has("structure", "tunnel")  # a click needs it, and must not wait for it
        self._made = Scene(
            road_map.path,
            road_map.revision,
            road_map.network,
            setting,
            road_looks(setting),
            last.ground if last and is_same_ground else mapped_ground(coverage),
            road_map.hazards,
            road_map.saved_routes(),
            list(zip(places, exposed.tolist(), strict=True)),
            road_map.edit.undone(),
            all(os.access(x, os.W_OK) for x in (road_map.path, road_map.path.parent)),
        )
        return self._made

    def _show(self, scene: Scene | None) -> None:
        self._last_trouble = ""
        if scene is not self.scene:
            self.scene = scene
            self.changed.emit(scene)

    def _tell_once(self, trouble: str) -> None:
        if trouble != self._last_trouble:
            self._last_trouble = trouble
            self.tell(trouble, "danger")
