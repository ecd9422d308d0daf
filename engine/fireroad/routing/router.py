"""The shortest route between two positions, starting and ending anywhere along a road."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from fireroad.errors import NoRouteError
from fireroad.geo import GEOD, Array
from fireroad.network.dead_ends import WaysOut
from fireroad.network.graph import Network
from fireroad.roads import CONFIRMED_SOURCES
from fireroad.routing.positions import Position
from fireroad.routing.route import WORTH_SAYING_M, Route
from fireroad.routing.snapping import FARTHEST_FROM_ROAD_M, Snap, snaps_near, too_far

START_SLACK_M = (
    25.0  # a GPS fix under trees cannot tell which of two roads this close a vehicle is on
)


class Leg(NamedTuple):
    """A drive along one road, between two distances from its first point."""

    road: int
    from_m: float
    to_m: float

    @property
    def length_m(self) -> float:
        return abs(self.to_m - self.from_m)


class Router:
    """Built once for a network; each route then costs one search."""

    def __init__(self, network: Network, ways_out: WaysOut) -> None:
        self.network, self._ways_out = network, ways_out
        # Of parallel roads between two nodes only the shortest can be on a shortest route.
        size, ends = len(network.topology.points), network.topology.ends
        by_length = np.argsort(network.length_m, kind="stable")
        pairs = (np.sort(ends, axis=1) @ (size, 1))[by_length]
        self._pairs, first = np.unique(pairs, return_index=True)
        self._road_of_pair = by_length[first]
        # One more row stands for the start, which lies between two nodes.
        a, b = ends[self._road_of_pair].T
        lengths = np.tile(network.length_m[self._road_of_pair], 2)
        self._matrix = csr_array((lengths, (np.r_[a, b], np.r_[b, a])), (size + 1, size + 1))

    def route(self, start: Position, target: Position) -> Route:
        first, last, nearest = self._choose_ends(start, target)
        legs = self._search(first, last)
        roads, lengths_m = [leg.road for leg in legs], np.array([leg.length_m for leg in legs])
        sources, ways_out = self.network.sources[roads], self._ways_out
        points = np.concatenate([self._points(leg) for leg in legs])
        points = points[np.r_[True, np.diff(points, axis=0).any(axis=1)]]
        cut_off = last.off_road_m > nearest.off_road_m + WORTH_SAYING_M
        return Route(
            start=start,
            target=target,
            geometry=shapely.LineString(points if len(points) > 1 else points[[0, 0]]),
            length_m=float(lengths_m.sum()),
            unverified_m=float(lengths_m @ ~np.isin(sources, CONFIRMED_SOURCES)),
            inferred_m=float(lengths_m @ (sources == "inferred")),
            dead_end_m=float(lengths_m @ ways_out.dead_end[roads]),
            island_m=float(lengths_m @ ways_out.island[roads]),
            second_way_unseen_m=float(lengths_m @ ways_out.second_way_unseen[roads]),
            start_off_road_m=first.off_road_m,
            off_road_m=last.off_road_m,
            cut_off=cut_off,
            other_start=self._other_start(start, nearest, last.off_road_m) if cut_off else None,
            target_is_mapped=any(
                part.ground.intersects(shapely.Point(target.lon, target.lat))
                for part in self.network.coverage
            ),
        )

    def _other_start(
        self, start: Position, goal: Snap, short_m: float
    ) -> tuple[Position, float] | None:
        """Where the goal's roads pass the start, if that is much nearer than the route gets."""
        joined = self.network.pieces == self.network.pieces[goal.road]
        for snap in snaps_near(self.network, start, among=joined)[:1]:
            if 2 * (snap.off_road_m + goal.off_road_m) < short_m:
                lon, lat = self._points(Leg(snap.road, snap.along_m, snap.along_m))[0].tolist()
                return Position(lat, lon), snap.off_road_m
        return None

    def _choose_ends(self, start: Position, target: Position) -> tuple[Snap, Snap, Snap]:
        """The route's first and last points, and the road point nearest to the target."""
        network = self.network
        if not network.roads:
            raise NoRouteError("This map has no roads. Map imagery that shows some.")
        starts, targets = snaps_near(network, start, START_SLACK_M), snaps_near(network, target)
        if not starts:
            raise too_far(network, start, "start")
        if not targets:
            raise too_far(network, target, "target")
        closest_on_piece = {network.pieces[snap.road]: snap for snap in reversed(starts)}
        choices = [
            (first, last)
            for piece, first in closest_on_piece.items()
            for last in snaps_near(network, target, among=network.pieces == piece)[:1]
        ]
        if not choices:
            raise NoRouteError(
                f"No road that joins the start comes within {FARTHEST_FROM_ROAD_M / 1000:g} km "
                "of the target. Start from another road, or map the ground between them."
            )
        first, last = min(choices, key=lambda ends: 2 * ends[0].off_road_m + ends[1].off_road_m)
        return first, last, targets[0]

    def _search(self, first: Snap, last: Snap) -> list[Leg]:
        matrix, source = self._matrix, self._matrix.shape[0] - 1
        leaving, arriving = self._ways_to_nodes(first), self._ways_to_nodes(last)
        with_start = csr_array(
            (
                np.r_[matrix.data, [leg.length_m for leg in leaving.values()]],
                np.r_[matrix.indices, list(leaving)].astype(np.int32),
                np.r_[matrix.indptr[:-1], matrix.nnz + len(leaving)].astype(np.int32),
            ),
            matrix.shape,
        )
        distance, previous = dijkstra(with_start, indices=source, return_predecessors=True)
        node = min(arriving, key=lambda end: distance[end] + arriving[end].length_m)
        direct = Leg(first.road, first.along_m, last.along_m)
        if first.road == last.road and direct.length_m <= distance[node] + arriving[node].length_m:
            return [direct]
        nodes = [node]
        while previous[nodes[-1]] != source:
            nodes.append(int(previous[nodes[-1]]))
        middle = [self._whole_road(a, b) for a, b in pairwise(reversed(nodes))]
        return [leaving[nodes[-1]], *middle, Leg(last.road, arriving[node].to_m, last.along_m)]

    def _ways_to_nodes(self, snap: Snap) -> dict[int, Leg]:
        """From a point to each end of its road. On a ring, the shorter way to its one node."""
        head, tail = self.network.topology.ends[snap.road].tolist()
        back = Leg(snap.road, snap.along_m, 0.0)
        on = Leg(snap.road, snap.along_m, float(self.network.length_m[snap.road]))
        return dict(sorted([(head, back), (tail, on)], key=lambda way: -way[1].length_m))

    def _whole_road(self, a: int, b: int) -> Leg:
        pair = min(a, b) * len(self.network.topology.points) + max(a, b)
        road = int(self._road_of_pair[np.searchsorted(self._pairs, pair)])
        length_m = float(self.network.length_m[road])
        forwards = self.network.topology.ends[road, 0] == a
        return Leg(road, 0.0, length_m) if forwards else Leg(road, length_m, 0.0)

    def _points(self, leg: Leg) -> Array:
        points = shapely.get_coordinates(self.network.lines[leg.road])
        if leg.length_m < self.network.length_m[leg.road]:
            along = np.r_[0, np.cumsum(GEOD.inv(*points[:-1].T, *points[1:].T)[2])]
            near, far = sorted((leg.from_m, leg.to_m))
            stops = np.r_[near, along[(along > near) & (along < far)], far]
            points = np.column_stack([np.interp(stops, along, axis) for axis in points.T])
        return points if leg.from_m <= leg.to_m else points[::-1]
