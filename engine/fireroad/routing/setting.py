"""The roads as they are for one vehicle among the present hazards."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fireroad.geo import Array
from fireroad.network.dead_ends import WaysOut
from fireroad.routing.costs import Costs
from fireroad.routing.hazards import CLEAR, Zones
from fireroad.routing.places import Place
from fireroad.routing.search import Arcs, Graph
from fireroad.routing.snapping import Snap
from fireroad.routing.vehicles import Vehicle

EXPOSURE_FACTORS = np.array([1.0, 20.0, 400.0])  # by zone: a crew that starts inside leaves fast
NO_DISTANCE_M = 1e-3


class WayOut(NamedTuple):
    """The exposed roads that a crew may drive, and the nodes at which it may leave them."""

    roads: tuple[int, ...] = ()
    nodes: tuple[int, ...] = ()


NOT_EXPOSED = WayOut()


class Setting:
    """Roads in a hazard get a second set of nodes, which can be left but never entered."""

    def __init__(
        self,
        zones: Zones,
        vehicle: Vehicle,
        places: Sequence[Place] = (),
        usual: Callable[[], WaysOut] | None = None,
    ) -> None:
        self.zones, self.network, self.places, self._usual = zones, zones.network, places, usual
        self.costs = Costs(self.network, vehicle)
        self.usable = self.costs.allowed & (zones.zone == CLEAR)
        self.nodes = len(self.network.topology.points)
        self._graphs: dict[tuple[str, WayOut], Graph] = {}

    @cached_property
    def ways_out(self) -> WaysOut:
        """The map's own, where neither the vehicle nor a hazard makes a difference."""
        if (
            self._usual
            and not self.zones.hazards
            and np.array_equal(self.network.is_open, self.usable)
        ):
            return self._usual()
        return WaysOut(self.network, self.usable)

    @cached_property
    def branches(self) -> Array:
        """How many usable roads meet at each node. The last, 0, is for the node -1."""
        ends = self.network.topology.ends[self.usable]
        return np.bincount(ends.ravel(), minlength=self.nodes + 1)

    def open_from(self, zone: int) -> Array:
        """The roads that a crew which starts in this zone may be on."""
        return self.costs.allowed & (self.zones.zone <= zone)

    def graph(self, measure: str, way_out: WayOut = NOT_EXPOSED) -> Graph:
        """`measure` is `cost` (time, with sure roads preferred), `time` or `length`."""
        if (measure, way_out) not in self._graphs:
            self._graphs = {key: x for key, x in self._graphs.items() if key[1] == NOT_EXPOSED}
            arcs = self.arcs(np.r_[np.flatnonzero(self.usable), way_out.roads].astype(int), measure)
            arcs = Arcs.join([arcs, self.steps_out(way_out)]) if way_out.roads else arcs
            self._graphs[measure, way_out] = Graph(arcs, self.nodes * (2 if way_out.roads else 1))
        return self._graphs[measure, way_out]

    def steps_out(self, way_out: WayOut) -> Arcs:
        nodes = np.array(way_out.nodes, int)
        return Arcs.steps(nodes + self.nodes, nodes)

    def arcs(self, roads: Array, measure: str) -> Arcs:
        """Along these whole roads, each way that is allowed."""
        back = roads[~self.network.has("oneway", True)[roads]]
        both, length_m = np.r_[roads, back], self.network.length_m
        head, tail = self.ends(roads), self.ends(back)
        return Arcs(
            np.r_[head[:, 0], tail[:, 1]],
            np.r_[head[:, 1], tail[:, 0]],
            self.per_m(both, measure) * length_m[both],
            both,
            np.r_[np.zeros(len(roads)), length_m[back]],
            np.r_[length_m[roads], np.zeros(len(back))],
        )

    def ends(self, roads: Array) -> Array:
        exposed = self.zones.zone[roads] > CLEAR
        return self.network.topology.ends[roads] + self.nodes * exposed[:, None]

    def per_m(self, roads: Array, measure: str) -> Array:
        if measure == "time":
            return self.costs.s_per_m[roads]
        exposure = EXPOSURE_FACTORS[self.zones.zone[roads]]
        return exposure if measure == "length" else exposure * self.costs.cost_per_m[roads]

    def part(self, road: int, stops: Sequence[tuple[int, float]], measure: str) -> Arcs:
        """The allowed drives along one road: `stops` lists each one's start and end in turn."""
        nodes, along_m = (np.array(values).reshape(-1, 2) for values in zip(*stops, strict=True))
        roads = np.full(len(nodes), road)
        cost = self.per_m(roads, measure) * abs(along_m[:, 1] - along_m[:, 0])
        arcs = Arcs(nodes[:, 0], nodes[:, 1], cost, roads, along_m[:, 0], along_m[:, 1])
        is_backwards = arcs.to_m < arcs.from_m - NO_DISTANCE_M
        return arcs.take(~(is_backwards & bool(self.network.roads[road].oneway)))

    def tips(self, road: int) -> list[tuple[int, float]]:
        first, last = self.ends(np.array([road]))[0].tolist()
        return [(first, 0.0), (last, float(self.network.length_m[road]))]

    def leaving(self, snap: Snap, measure: str) -> Arcs:
        first, last = self.tips(snap.road)
        return self.part(snap.road, [(-1, snap.along_m), first, (-1, snap.along_m), last], measure)

    def arriving(self, snap: Snap, measure: str) -> Arcs:
        first, last = self.tips(snap.road)
        return self.part(snap.road, [first, (-1, snap.along_m), last, (-1, snap.along_m)], measure)
