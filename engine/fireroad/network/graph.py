"""A map's roads as a network."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import shapely

from fireroad.geo import Array, geometry_array, lengths_m
from fireroad.lines import Topology
from fireroad.network.ground import at_map_edge
from fireroad.roads import Coverage, Gap, Road

if TYPE_CHECKING:
    import networkx


class Network:
    """Roads and nodes, numbered from 0. Geometry alone decides what joins what."""

    def __init__(
        self, roads: Sequence[Road], coverage: Sequence[Coverage] = (), gaps: Sequence[Gap] = ()
    ) -> None:
        self.roads = roads
        self.coverage = coverage
        self.lines = geometry_array(road.line for road in roads)
        self.sources = np.array([road.source for road in roads], object)
        self.length_m = lengths_m(self.lines)
        self.topology = Topology.of(self.lines)
        # Once a road is drawn from its loose end, a gap is no longer a question.
        tips = self.topology.nodes_at(Topology.tips(geometry_array(gap.line for gap in gaps)))
        is_loose = np.append(self.topology.degree == 1, False)[tips]
        self.gaps = [gap for gap, is_open in zip(gaps, is_loose[:, 0], strict=True) if is_open]
        self._gap_nodes = tips[is_loose & is_loose[:, :1]]

    @cached_property
    def node_kinds(self) -> Array:
        loose = np.flatnonzero(self.topology.degree == 1)
        kinds = np.full(len(self.topology.points), "junction", object)
        kinds[loose] = "dead_end"
        kinds[self._gap_nodes] = "suspected_gap"
        kinds[loose[at_map_edge(self.topology.points[loose], self.coverage)]] = "map_edge"
        return kinds

    @cached_property
    def pieces(self) -> Array:
        """For each road, the number of the connected piece that it is in."""
        return self.topology.pieces()[self.topology.ends[:, 0]]

    @cached_property
    def index(self) -> shapely.STRtree:
        return shapely.STRtree(self.lines)

    @cached_property
    def graph(self) -> "networkx.MultiGraph[int]":
        """Each edge's key is its road's number; `geometry` runs from its `from_node`."""
        import networkx  # slow to import, and no command needs it

        graph: networkx.MultiGraph[int] = networkx.MultiGraph()
        for node, (lon, lat) in enumerate(self.topology.points.tolist()):
            graph.add_node(node, lon=lon, lat=lat, kind=self.node_kinds[node])
        for number, (start, end) in enumerate(self.topology.ends.tolist()):
            road = self.roads[number]
            graph.add_edge(
                start,
                end,
                number,
                from_node=start,
                geometry=road.line,
                length_m=float(self.length_m[number]),
                source=road.source,
                confidence=road.confidence,
                width_m=road.width_m,
            )
        return graph
