"""Comparing two networks by the trips that they offer. All in metres."""

from collections.abc import Iterator

import numpy as np
import shapely
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from fireroad.evaluation.measures import harmonic_mean, ratio
from fireroad.geo import Array
from fireroad.lines import Topology, merged, stations

STATION_M = 2.0
CONTROL_SPACING_M = 50.0
SHORTEST_TRIP_M = 10.0
MOST_STARTS = 1500
STARTS_AT_ONCE = 100
SHORT_TRIP_BUFFERS = 50
DETOUR_FACTOR, DETOUR_BUFFERS = 1.25, 10  # a trip longer by both takes another road


class Trips:
    """Driving distances between stations along lines that join at their ends."""

    def __init__(self, lines: Array) -> None:
        lines = merged(lines)
        self.points, self._line = stations(lines, STATION_M)
        counts, topology = np.bincount(self._line), Topology.of(lines)
        self._tips = np.column_stack([np.cumsum(counts) - counts, np.cumsum(counts) - 1])
        self._junctions, length_m = topology.ends, shapely.length(lines)
        self._along_m = (np.arange(len(self._line)) - self._tips[self._line, 0]) * (
            length_m / (counts - 1)
        )[self._line]
        spans = np.rint(length_m / CONTROL_SPACING_M).clip(min=1).astype(int)
        between = [np.linspace(a, b, n + 1)[1:-1] for a, b, n in np.c_[self._tips, spans]]
        nodes = self._tips.ravel()[np.unique(topology.ends, return_index=True)[1]]
        self.controls = np.rint(np.concatenate([nodes, *between])).astype(int)
        self._index = KDTree(self.points)

    def snap(self, points: Array, reach_m: float) -> tuple[Array, Array]:
        """The nearest station to each point, and whether it is within reach."""
        gap_m, station = self._index.query(points)
        return station, gap_m <= reach_m

    def between(self, starts: Array, ends: Array, limit_m: float = np.inf) -> Iterator[Array]:
        """For each starting station, the distances to all the ends."""
        used = np.unique(np.concatenate([starts, ends, self._tips.ravel()]))
        graph, columns = self._graph(used), np.searchsorted(used, ends)
        for first in range(0, len(starts), STARTS_AT_ONCE):
            some = np.searchsorted(used, starts[first : first + STARTS_AT_ONCE])
            yield from dijkstra(graph, directed=False, indices=some, limit=limit_m)[:, columns]

    def _graph(self, used: Array) -> csr_array:
        """Only the stations in use, and after them one node for each junction."""
        first = np.flatnonzero(np.diff(self._line[used]) == 0)
        heads = np.r_[first, np.searchsorted(used, self._tips.ravel())]
        tails = np.r_[first + 1, len(used) + self._junctions.ravel()]
        lengths_m = np.r_[np.diff(self._along_m[used])[first], np.full(self._tips.size, 1e-9)]
        return coo_array((lengths_m, (heads, tails)), shape=(tails.max() + 1,) * 2).tocsr()


def apls(mapped: Trips, true: Trips, buffer_m: float) -> float:
    """Average Path Length Similarity (Van Etten et al. 2018), in both directions."""
    return harmonic_mean(_similarity(mapped, true, buffer_m), _similarity(true, mapped, buffer_m))


def _similarity(own: Trips, other: Trips, buffer_m: float) -> float:
    twins, has_twin = other.snap(own.points[own.controls], buffer_m)
    starts, score, trips = _some(len(twins)), 0.0, 0
    for start, own_m, other_m in zip(
        starts,
        own.between(own.controls[starts], own.controls),
        other.between(twins[starts], twins),
        strict=True,
    ):
        is_trip = np.isfinite(own_m) & (own_m >= SHORTEST_TRIP_M)
        trips += is_trip.sum()
        is_trip &= has_twin & has_twin[start]
        score += (1 - abs(other_m[is_trip] / own_m[is_trip] - 1)).clip(min=0).sum()
    return ratio(score, trips)


def false_shortcuts(mapped: Trips, true: Trips, buffer_m: float) -> float:
    """Of the map's short trips between true roads, the share that true roads do not allow."""
    twins, has_twin = true.snap(mapped.points[mapped.controls], buffer_m)
    controls, twins = mapped.controls[has_twin], twins[has_twin]
    starts, limit_m, false, trips = _some(len(twins)), SHORT_TRIP_BUFFERS * buffer_m, 0, 0
    for mapped_m, true_m in zip(
        mapped.between(controls[starts], controls, limit_m),
        true.between(twins[starts], twins, 2 * limit_m),
        strict=True,
    ):
        is_trip = np.isfinite(mapped_m) & (mapped_m > 0)
        trips += is_trip.sum()
        false += _is_detour(true_m, mapped_m, buffer_m)[is_trip].sum()
    return ratio(false, trips)


def judge_links(links: Array, true: Trips, buffer_m: float) -> tuple[Array, Array]:
    """Whether both ends of each link are on true roads, and whether those join them directly."""
    if not len(links):
        return np.empty(0, bool), np.empty(0, bool)
    topology, length_m = Topology.of(links), shapely.length(links)
    twins, has_twin = true.snap(topology.points[topology.ends], buffer_m)
    limit_m = DETOUR_FACTOR * length_m.max() + DETOUR_BUFFERS * buffer_m
    true_m = np.array(
        [row[i] for i, row in enumerate(true.between(twins[:, 0], twins[:, 1], limit_m))]
    )
    on_roads = has_twin[:, 0] & has_twin[:, 1]
    return on_roads, on_roads & ~_is_detour(true_m, length_m, buffer_m)


def _is_detour(true_m: Array, mapped_m: Array, buffer_m: float) -> Array:
    return true_m > DETOUR_FACTOR * mapped_m + DETOUR_BUFFERS * buffer_m


def _some(count: int) -> Array:
    return np.random.default_rng(0).permutation(count)[:MOST_STARTS]
