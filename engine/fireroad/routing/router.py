"""Routes that start and end anywhere along a road."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from fireroad.errors import NoRouteError, PlaceError
from fireroad.routing.blocking import what_blocks
from fireroad.routing.departure import Departure, departures, nearest_road
from fireroad.routing.drive import Drive
from fireroad.routing.hazards import INSIDE
from fireroad.routing.positions import Position
from fireroad.routing.route import WORTH_SAYING_M, Route, Stop
from fireroad.routing.search import Arcs, Tree
from fireroad.routing.setting import Setting
from fireroad.routing.snapping import FARTHEST_FROM_ROAD_M, Snap, snaps_near
from fireroad.words import distance, noted, say

MOST_STOPS, MOST_STOPS_TO_ORDER = 25, 8
USUAL_DETOUR = 2.5  # a first search gives up beyond this, which makes short routes quick


class _Way(NamedTuple):
    arcs: Arcs
    first: Departure
    last: Snap


class Router:
    def __init__(self, setting: Setting, shortest: bool = False) -> None:
        self.setting, self.network = setting, setting.network
        self._measure = "length" if shortest else "cost"

    def route(
        self, start: Position, target: Position, via: Sequence[Position] = (), reorder: bool = False
    ) -> Route:
        if len(via) > (most := MOST_STOPS_TO_ORDER if reorder else MOST_STOPS):
            raise PlaceError(
                say("This route can have at most {most} stops. Plan it in parts.", most=most)
            )
        firsts = departures(self.setting, start)
        for stop in via:
            nearest_road(self.setting, stop, noted("stop"))
        nearest = nearest_road(self.setting, target, noted("target"))
        via = self._best_order(firsts[0], via, target) if reorder else via
        ways: list[_Way] = []
        for there in [*via, target]:
            ways.append(self._best_way(firsts, there))
            firsts = [Departure(self.setting, there, ways[-1].last)]
        first, last = ways[0].first, ways[-1].last
        ends_m = np.cumsum([way.arcs.length_m.sum() for way in ways]).tolist()
        cut_off = last.off_road_m > nearest.off_road_m + WORTH_SAYING_M
        return Route(
            first,
            target,
            Drive(self.setting, Arcs.join([way.arcs for way in ways])),
            last.off_road_m,
            cut_off,
            what_blocks(self.setting, ways[-1].first.snap, nearest) if cut_off else None,
            self._other_start(first, nearest, last.off_road_m) if cut_off else None,
            [Stop(x, m, way.last.off_road_m) for x, m, way in zip(via, ends_m, ways, strict=False)],
        )

    def _best_order(
        self, start: Departure, via: Sequence[Position], target: Position
    ) -> list[Position]:
        places = [start.position, *via, target]
        stops = {
            number: Departure(self.setting, place, snap)
            for number, place in enumerate(places[1:], 1)
            for snap in snaps_near(self.network, place, among=self.setting.usable)[:1]
        }
        cost = np.full((len(places),) * 2, 1e12)  # far more than any drive
        for i, here in ({0: start} | stops).items():
            tree = here.search(self._measure)
            for j, there in stops.items():
                if arcs := self._arrive(tree, here.snap, there.snap):
                    cost[i, j] = arcs.cost.sum()
        orders = np.array([(0, *x, len(via) + 1) for x in permutations(range(1, len(via) + 1))])
        best = orders[cost[orders[:, :-1], orders[:, 1:]].sum(axis=1).argmin()]
        return [places[i] for i in best[1:-1]]

    def _best_way(self, firsts: Sequence[Departure], there: Position) -> _Way:
        """To the closest point that can be reached, from the nearest start that gets close."""
        goals = snaps_near(self.network, there, 0.01, self.setting.usable)
        ways: list[_Way] = []
        for first in firsts:
            per_m = self.setting.per_m(np.array([first.snap.road]), self._measure)[0]
            for limit in (per_m * (USUAL_DETOUR * first.position.distance_m(there) + 1000), np.inf):
                tree = first.search(self._measure, limit)
                found = self._ways(tree, first, goals)
                best = min(found, key=lambda way: way.arcs.cost.sum(), default=None)
                if best and best.arcs.cost.sum() <= limit:
                    return min([*ways, best], key=_distance_off_road)
            ways += self._ways(tree, first, self._closest_reached(tree, first.snap, there))
        if not ways:
            raise self._no_way(firsts[0], there)
        return min(ways, key=_distance_off_road)

    def _ways(self, tree: Tree, first: Departure, lasts: Sequence[Snap]) -> list[_Way]:
        return [_Way(arcs, first, x) for x in lasts if (arcs := self._arrive(tree, first.snap, x))]

    def _closest_reached(self, tree: Tree, first: Snap, there: Position) -> list[Snap]:
        among = self.setting.usable & np.isfinite(tree.cost[self.network.topology.ends[:, 0]])
        lasts = snaps_near(self.network, there, among=among)[:1]
        if self.setting.usable[first.road] and not among[first.road]:  # a one-way with no way back
            own = np.arange(len(among)) == first.road
            here = Snap(first.road, first.along_m, first.position(self.network).distance_m(there))
            lasts += [here, *snaps_near(self.network, there, among=own)]
        return [snap for snap in lasts if snap.off_road_m <= FARTHEST_FROM_ROAD_M]

    def _no_way(self, first: Departure, there: Position) -> NoRouteError:
        blocked_by = what_blocks(
            self.setting, first.snap, nearest_road(self.setting, there, "target")
        )
        said = [
            say("NOT SAFE: the start is inside a hazard, and `fireroad escape` shows its exits.")
            * (first.zone == INSIDE),
            say(
                "No road that can be reached from the start comes within {reach} of {position}.",
                reach=distance(FARTHEST_FROM_ROAD_M),
                position=there,
            ),
            say("The way is blocked by {cause}.", cause=blocked_by)
            if blocked_by
            else say("Start from another road, or map the ground between them."),
        ]
        return NoRouteError(" ".join(filter(None, said)))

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
        self, first: Departure, goal: Snap, short_m: float
    ) -> tuple[Position, float] | None:
        """Where the goal's roads pass the start, if that is much nearer than the route gets."""
        pieces = self.network.pieces
        if pieces[first.snap.road] != pieces[goal.road]:
            joined = self.setting.usable & (pieces == pieces[goal.road])
            for snap in snaps_near(self.network, first.position, among=joined)[:1]:
                if 2 * (snap.off_road_m + goal.off_road_m) < short_m:
                    return snap.position(self.network), snap.off_road_m
        return None


def _distance_off_road(way: _Way) -> float:
    return 2 * way.first.snap.off_road_m + way.last.off_road_m
