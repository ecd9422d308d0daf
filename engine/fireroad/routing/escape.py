"""Two routes to safety that share as little road as possible."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from fireroad.errors import NoRouteError
from fireroad.geo import Array
from fireroad.routing.blocking import check_not_trapped, exits_from
from fireroad.routing.drive import Drive
from fireroad.routing.hazards import INSIDE
from fireroad.routing.places import Place
from fireroad.routing.positions import Position
from fireroad.routing.route import Route
from fireroad.routing.router import start_points
from fireroad.routing.search import Arcs, Graph
from fireroad.routing.setting import NO_DISTANCE_M, Setting
from fireroad.routing.snapping import Snap, snaps_near
from fireroad.words import distance

SHARED_COST_PER_M = 1e4  # in seconds: any detour beats sharing a metre
FARTHEST_SAFE_PLACE_M = 500.0


class Shared(NamedTuple):
    start: Position
    end: Position
    length_m: float
    roads: str


@dataclass(frozen=True)
class Escape:
    routes: list[Route]  # the faster first; only one if there is no other
    destinations: list[str]
    shared: list[Shared]
    warnings: list[str]

    @property
    def shared_m(self) -> float:
        return sum(stretch.length_m for stretch in self.shared)

    def to_dict(self) -> dict[str, Any]:
        pairs = zip(self.routes, self.destinations, strict=True)
        return {
            "warnings": self.warnings,
            "shared_m": round(self.shared_m, 1),
            "shared": [
                {
                    "from": x.start.lonlat,
                    "to": x.end.lonlat,
                    "length_m": round(x.length_m, 1),
                    "roads": x.roads,
                }
                for x in self.shared
            ],
            "routes": [route.to_dict() | {"destination": name} for route, name in pairs],
        }


def plan_escape(setting: Setting, start: Position, safe: Sequence[Place]) -> Escape:
    zone, firsts = start_points(setting, start)
    havens = [
        (place, snap)
        for place in safe
        if not setting.zones.zone_at(place.position.point)
        for snap in snaps_near(setting.network, place.position, among=setting.usable)[:1]
        if snap.off_road_m <= FARTHEST_SAFE_PLACE_M
    ]
    if not safe and not setting.network.is_main.any():
        raise NoRouteError(
            "This map has no safe place and no main road. Say where it is safe with --to, "
            "or mark a place with `fireroad places --kind safe`."
        )
    roads, nowhere = setting.open_from(zone), np.empty(0, int)
    for using in (roads & ~setting.network.is_inferred, roads):
        for places, nodes in ((havens, nowhere), ([], setting.ways_out.main_nodes)):
            for first in firsts[:3] if places or len(nodes) else ():
                flow = _Flow(setting, using, first, [snap for _, snap in places], nodes)
                if paths := flow.two_paths():
                    return _described(setting, start, first, paths, places, bool(safe))
    raise _no_escape(setting, firsts[0], zone)


def _no_escape(setting: Setting, first: Snap, zone: int) -> NoRouteError:
    check_not_trapped(setting, first, zone)
    exits = exits_from(setting, first) if zone == INSIDE else []
    ways = [f"{x.position} after {distance(x.inside_m)} inside" for x in exits]
    return NoRouteError(
        "NOT SAFE. No open road leads from here to a safe place or a main road. "
        + (f"Roads leave the hazard at {'; '.join(ways)}. " if ways else "")
        + "Name another safe place with --to, or look for a way out on foot."
    )


class _Flow:
    """Two units of flow at least cost (Suurballe's method), where a road's second use is dear."""

    def __init__(
        self, setting: Setting, using: Array, first: Snap, havens: Sequence[Snap], safe_nodes: Array
    ) -> None:
        self.start, self.sink = 2 * setting.nodes, 2 * setting.nodes + len(havens) + 1
        stops = defaultdict(list)
        for node, snap in enumerate([first, *havens], self.start):
            stops[snap.road].append((node, snap.along_m))
        whole = using.copy()
        whole[list(stops)] = False
        parts = [setting.arcs(np.flatnonzero(whole), "cost")]
        for road, own in stops.items():
            head, tail = setting.tips(road)
            for a, b in pairwise([head, *sorted(own, key=lambda stop: stop[1]), tail]):
                if using[road] or abs(a[1] - b[1]) < NO_DISTANCE_M:
                    parts.append(setting.part(road, [a, b, b, a], "cost"))
            exposed = np.array([node for node, _ in (head, tail) if node >= setting.nodes], int)
            parts.append(Arcs.steps(exposed, exposed - setting.nodes))
        ends = np.r_[safe_nodes, np.arange(self.start + 1, self.sink)]
        if (
            np.isin(setting.ends(np.array([first.road])), safe_nodes).all()
            and setting.network.is_main[first.road]
        ):
            ends = np.append(ends, self.start)
        self._first = setting.part(first.road, [(self.start, first.along_m)] * 2, "cost")
        self.arcs = Arcs.join([*parts, Arcs.steps(ends, np.full(len(ends), self.sink))])

    def two_paths(self) -> list[Arcs]:
        arcs = self.arcs
        tree = Graph(arcs, self.sink + 1).search(self._first)
        if np.isinf(tree.cost[self.sink]):
            return []
        used = tree.numbers_to(self.sink)[1]
        # The second unit may undo a step of the first, or repeat it at a price.
        cost, path = arcs.cost.copy(), arcs.take(used)
        cost[used] += SHARED_COST_PER_M * path.length_m
        undo = path._replace(tail=path.head, head=path.tail, cost=-path.cost)
        second = Arcs.join([arcs._replace(cost=cost), undo])
        height = np.minimum(tree.cost, tree.cost[self.sink])
        second = second._replace(
            cost=(second.cost + height[second.tail] - height[second.head]).clip(min=0)
        )
        more = Graph(second, self.sink + 1).search(self._first).numbers_to(self.sink)[1]
        is_undo = more >= len(cost)
        leaving = defaultdict(list)
        for arc in np.r_[np.delete(used, more[is_undo] - len(cost)), more[~is_undo]].tolist():
            leaving[arcs.tail[arc]].append(arc)
        paths = []
        for _ in range(2):  # the cheapest way through both units' arcs, and then what is left
            left = np.array([arc for some in leaving.values() for arc in some])
            taken = left[
                Graph(arcs.take(left), self.sink + 1).search(self._first).numbers_to(self.sink)[1]
            ]
            for arc in taken.tolist():
                leaving[arcs.tail[arc]].remove(arc)
            paths.append(Arcs.join([self._first, arcs.take(taken)]))
        return paths


def _described(
    setting: Setting,
    start: Position,
    first: Snap,
    paths: list[Arcs],
    havens: Sequence[tuple[Place, Snap]],
    has_safe_places: bool,
) -> Escape:
    exits = exits_from(setting, first) if setting.zones.zone_at(start.point) == INSIDE else []
    routes, names = [], []
    for path in paths:
        drive = Drive(setting, path)
        if havens:
            place, snap = havens[path.tail[-1] - 2 * setting.nodes - 1]
            name, target, off_road_m = place.name, place.position, snap.off_road_m
        else:
            name, target, off_road_m = _main_road(drive), Position.of(drive.points[-1]), 0.0
        routes.append(Route(start, target, drive, first.off_road_m, off_road_m, exits=exits))
        names.append(name)
    shared = _shared(routes[0].drive, routes[1].drive)
    shared_m = sum(stretch.length_m for stretch in shared)
    said = []
    if inferred_m := max(route.inferred_m for route in routes):
        said.append(
            f"There is no way out on roads that were seen. These routes cross {inferred_m:,.0f} m "
            "of gaps, where there may be no road."
        )
    said += [warning for warning in routes[0].warnings[:1] if routes[0].not_safe]
    if has_safe_places and not havens:
        said.append("No safe place can be reached, so these routes lead to a main road.")
    if routes[0].length_m < 1:
        return Escape(routes[:1], names[:1], [], [*said, f"The start is already at {names[0]}."])
    if shared_m > max(route.length_m for route in routes) - 1:
        return Escape(routes[:1], names[:1], shared, [*said, "There is only ONE way out."])
    if shared:
        said.append(f"The two routes share {distance(shared_m)}. There they count as one.")
    return Escape(routes, names, shared, said)


def _main_road(drive: Drive) -> str:
    network = drive.network
    meets = (network.topology.ends == drive.end_nodes[-1]).any(axis=1) & network.is_main
    names = [network.roads[road].name for road in np.flatnonzero(meets)]
    return next((f"the main road {name}" for name in names if name), "a main road")


def _shared(drive: Drive, other: Drive) -> list[Shared]:
    def stretches(own: Drive) -> list[tuple[int, float, float]]:
        legs = own.legs
        return list(
            zip(
                legs.road,
                np.minimum(legs.from_m, legs.to_m),
                np.maximum(legs.from_m, legs.to_m),
                strict=True,
            )
        )

    theirs = set(stretches(other))
    legs = np.flatnonzero([stretch in theirs for stretch in stretches(drive)])
    shared = []
    for run in np.split(legs, np.flatnonzero(np.diff(legs) > 1) + 1) if len(legs) else ():
        length_m, from_m = float(drive.lengths_m[run].sum()), drive.starts_m[run[0]]
        ends = map(Position.of, drive.points_at(np.array([from_m, from_m + length_m])))
        names = dict.fromkeys(
            drive.network.roads[x].name or "unnamed road" for x in drive.roads[run]
        )
        shared.append(Shared(next(ends), next(ends), length_m, ", ".join(names)))
    return shared
