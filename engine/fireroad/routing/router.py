"""Routes that start and end anywhere along a road."""

from collections.abc import Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np

from fireroad.errors import NoRouteError, PlaceError
from fireroad.routing.blocking import check_not_trapped, exits_from, what_blocks
from fireroad.routing.drive import Drive
from fireroad.routing.hazards import CLEAR, INSIDE
from fireroad.routing.positions import Position
from fireroad.routing.route import WORTH_SAYING_M, Route, Stop
from fireroad.routing.search import Arcs, Tree
from fireroad.routing.setting import Setting
from fireroad.routing.snapping import FARTHEST_FROM_ROAD_M, Snap, snaps_near, too_far

START_SLACK_M = 25.0  # a GPS fix under trees cannot tell which of two such roads a vehicle is on
MOST_STOPS, MOST_STOPS_TO_ORDER = 25, 8
USUAL_DETOUR = 2.5  # a first search gives up beyond this, which makes short routes quick


class _Way(NamedTuple):
    arcs: Arcs
    first: Snap
    last: Snap


def start_points(setting: Setting, start: Position) -> tuple[int, list[Snap]]:
    """The zone that a crew is in, and the road points that it may be at, nearest first."""
    nearest_road(setting, start, "start")
    zone = int(setting.zones.zone_at(start.point))
    snaps = snaps_near(setting.network, start, START_SLACK_M, setting.open_from(zone))
    if not snaps:
        raise NoRouteError(
            f"No road that the {setting.costs.vehicle.name} may use is within "
            f"{FARTHEST_FROM_ROAD_M / 1000:g} km of the start. Try another vehicle."
        )
    return zone, snaps


def nearest_road(setting: Setting, position: Position, role: str) -> Snap:
    if not setting.network.roads:
        raise NoRouteError("This map has no roads. Map imagery that shows some, or add --roads.")
    for snap in snaps_near(setting.network, position)[:1]:
        return snap
    raise too_far(setting.network, position, role)


class Router:
    def __init__(self, setting: Setting, shortest: bool = False) -> None:
        self.setting, self.network = setting, setting.network
        self._measure = "length" if shortest else "cost"

    def route(
        self, start: Position, target: Position, via: Sequence[Position] = (), reorder: bool = False
    ) -> Route:
        if len(via) > (most := MOST_STOPS_TO_ORDER if reorder else MOST_STOPS):
            raise PlaceError(f"This route can have at most {most} stops. Plan it in parts.")
        zone, starts = start_points(self.setting, start)
        for stop in via:
            nearest_road(self.setting, stop, "stop")
        nearest = nearest_road(self.setting, target, "target")
        via = self._best_order(start, via, target) if reorder else via
        ways: list[_Way] = []
        for here, there in pairwise([start, *via, target]):
            firsts = [ways[-1].last] if ways else starts
            ways.append(self._best_way(firsts, CLEAR if ways else zone, here, there))
        first, last = ways[0].first, ways[-1].last
        ends_m = np.cumsum([way.arcs.length_m.sum() for way in ways]).tolist()
        cut_off = last.off_road_m > nearest.off_road_m + WORTH_SAYING_M
        return Route(
            start,
            target,
            Drive(self.setting, Arcs.join([way.arcs for way in ways])),
            first.off_road_m,
            last.off_road_m,
            cut_off,
            what_blocks(self.setting, ways[-1].first, nearest) if cut_off else None,
            self._other_start(start, first, nearest, last.off_road_m) if cut_off else None,
            [Stop(x, m, way.last.off_road_m) for x, m, way in zip(via, ends_m, ways, strict=False)],
            exits_from(self.setting, first) if zone == INSIDE else (),
        )

    def _best_order(
        self, start: Position, via: Sequence[Position], target: Position
    ) -> list[Position]:
        places = [start, *via, target]
        snaps = [snaps_near(self.network, x, among=self.setting.usable)[:1] for x in places]
        zone, snaps[0] = start_points(self.setting, start)
        cost = np.full((len(places),) * 2, 1e12)  # far more than any drive
        for i, own in enumerate(snaps[:-1]):
            tree = own and self._search(own[0], CLEAR if i else zone)
            for j, other in enumerate(snaps[1:], 1):
                if tree and other and (arcs := self._arrive(tree, own[0], other[0])):
                    cost[i, j] = arcs.cost.sum()
        orders = np.array([(0, *x, len(via) + 1) for x in permutations(range(1, len(via) + 1))])
        best = orders[cost[orders[:, :-1], orders[:, 1:]].sum(axis=1).argmin()]
        return [places[i] for i in best[1:-1]]

    def _best_way(self, firsts: Sequence[Snap], zone: int, here: Position, there: Position) -> _Way:
        """To the closest point that can be reached, from the nearest start that gets close."""
        goals = snaps_near(self.network, there, 0.01, self.setting.usable)
        ways: list[_Way] = []
        tried = np.zeros(len(self.network.roads), bool)
        for first in (first for first in firsts if not tried[first.road]):
            per_m = self.setting.per_m(np.array([first.road]), self._measure)[0]
            guess = per_m * (USUAL_DETOUR * here.distance_m(there) + 1000)
            for limit in (guess, np.inf):
                tree = self._search(first, zone, limit)
                found = [_Way(x, first, y) for y in goals if (x := self._arrive(tree, first, y))]
                best = min(found, key=lambda way: way.arcs.cost.sum(), default=None)
                if best and best.arcs.cost.sum() <= limit:
                    return min([*ways, best], key=_distance_off_road)
            is_reached = np.r_[np.isfinite(tree.cost), np.zeros(self.setting.nodes, bool)]
            reached = is_reached[self.setting.ends(np.arange(len(tried)))[:, 0]]
            tried |= reached
            lasts = snaps_near(self.network, there, among=self.setting.usable & reached)[:1]
            lasts += self._on_own_road(first, there) if not reached[first.road] else []
            ways += [_Way(x, first, y) for y in lasts if (x := self._arrive(tree, first, y))]
        if not ways:
            raise self._no_way(firsts[0], zone, there)
        return min(ways, key=_distance_off_road)

    def _on_own_road(self, first: Snap, there: Position) -> list[Snap]:
        """On a one-way with no way back, only what lies ahead can be reached."""
        own = self.setting.usable & (np.arange(len(self.network.roads)) == first.road)
        here = Snap(first.road, first.along_m, first.position(self.network).distance_m(there))
        return (
            [here, *snaps_near(self.network, there, among=own)]
            if own.any() and here.off_road_m < FARTHEST_FROM_ROAD_M
            else []
        )

    def _no_way(self, first: Snap, zone: int, there: Position) -> NoRouteError:
        check_not_trapped(self.setting, first, zone)
        blocked_by = what_blocks(self.setting, first, nearest_road(self.setting, there, "target"))
        return NoRouteError(
            "NOT SAFE: the start is inside a hazard; `fireroad escape` shows its exits. "
            * (zone == INSIDE)
            + f"No road that can be reached from the start comes within "
            f"{FARTHEST_FROM_ROAD_M / 1000:g} km of {there}. "
            + (
                f"The way is blocked by {blocked_by}."
                if blocked_by
                else "Start from another road, or map the ground between them."
            )
        )

    def _search(self, first: Snap, zone: int, limit: float = np.inf) -> Tree:
        graph = self.setting.graph(self._measure, zone)
        return graph.search(self.setting.leaving(first, self._measure), limit)

    def _arrive(self, tree: Tree, first: Snap, last: Snap) -> Arcs | None:
        arriving = self.setting.arriving(last, self._measure)
        cost = tree.cost[arriving.tail] + arriving.cost
        if first.road == last.road:
            stops = [(-1, first.along_m), (-1, last.along_m)]
            direct = self.setting.part(first.road, stops, self._measure)
            if (direct.cost <= cost.min()).any():
                return direct
        if np.isinf(cost.min()):
            return None
        best = arriving.take([int(cost.argmin())])
        return Arcs.join([tree.path_to(int(best.tail[0])), best])

    def _other_start(
        self, start: Position, first: Snap, goal: Snap, short_m: float
    ) -> tuple[Position, float] | None:
        """Where the goal's roads pass the start, if that is much nearer than the route gets."""
        joined = self.setting.usable & (self.network.pieces == self.network.pieces[goal.road])
        for snap in [] if joined[first.road] else snaps_near(self.network, start, among=joined)[:1]:
            if 2 * (snap.off_road_m + goal.off_road_m) < short_m:
                return snap.position(self.network), snap.off_road_m
        return None


def _distance_off_road(way: _Way) -> float:
    return 2 * way.first.off_road_m + way.last.off_road_m
