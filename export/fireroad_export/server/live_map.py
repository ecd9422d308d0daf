"""The map as the commander last saved it, for many clients at once."""

import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar

from fireroad.roadmap import open_map
from fireroad.routing.router import Router
from fireroad.routing.setting import Setting
from fireroad.routing.vehicles import VEHICLES, Vehicle
from fireroad.store import mapfile
from fireroad_export.server import answers
from fireroad_export.server.tiles import Tiles

OWN_VEHICLES_KEPT = 6
Answer = TypeVar("Answer")


def version_of(path: Path, *layers: str) -> str:
    """Changes with every save, or with every save to these layers."""
    with mapfile.opened(path, write=False) as database:
        times = [x for x in mapfile.revisions(database).items() if not layers or x[0] in layers]
    return hashlib.sha256(repr(times).encode()).hexdigest()[:16]


class LiveMap:
    """A `RoadMap` is not thread-safe, so one thread takes the questions in the order they come."""

    def __init__(self, path: Path) -> None:
        self.path, self.road_map = path, open_map(path)
        self.tiles = Tiles(self.road_map.network.coverage)
        self._overview: dict[str, Any] = {"version": None}
        self._own_setting = lru_cache(OWN_VEHICLES_KEPT)(Setting)
        self._worker = ThreadPoolExecutor(1, "fireroad-planner")
        self._worker.submit(lambda: self.road_map.setting().graph("cost"))  # before anyone asks

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _ask(self, question: Callable[[], Answer]) -> Answer:
        return self._worker.submit(question).result()

    def overview(self) -> dict[str, Any]:
        def look() -> dict[str, Any]:
            version = version_of(self.path)  # first, so that the contents are at least as new
            if version != self._overview["version"]:
                contents = answers.overview(self.road_map)
                if self.tiles.coverage != self.road_map.network.coverage:
                    self.tiles = Tiles(self.road_map.network.coverage)
                self._overview = contents | {"version": version, "imagery": self.tiles.to_dict()}
            return self._overview

        return self._ask(look)

    def route(self, spots: Sequence[str], vehicle: Vehicle, shortest: bool) -> dict[str, Any]:
        def plan() -> dict[str, Any]:
            router = Router(self._setting(vehicle), shortest)
            start, *via, target = map(self.road_map.locate, spots)
            return answers.route(router.route(start, target, via))

        return self._ask(plan)

    def roads(self, spot: str, radius_m: float, vehicle: Vehicle) -> dict[str, Any]:
        return self._ask(
            lambda: answers.usable_roads(
                self._setting(vehicle), self.road_map.locate(spot), radius_m
            )
        )

    def drawing(self, bounds: Sequence[float], vehicle: Vehicle) -> dict[str, Any]:
        return self._ask(lambda: answers.drawing(self._setting(vehicle), bounds))

    def _setting(self, vehicle: Vehicle) -> Setting:
        """The map keeps a setting for every vehicle, and clients can invent any number of them."""
        if vehicle in VEHICLES.values():
            return self.road_map.setting(vehicle)
        usual = self.road_map.setting()
        return self._own_setting(usual.zones, vehicle, usual.places)
