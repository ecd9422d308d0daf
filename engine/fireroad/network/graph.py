"""A map's roads as a network."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np
import shapely

from fireroad.geo import Array, degrees_around, geometry_array, lengths_m
from fireroad.lines import Topology
from fireroad.network.ground import at_map_edge, on_the_rim
from fireroad.roads import CONFIRMED_SOURCES, MAIN_CLASSES, Coverage, Gap, Road

if TYPE_CHECKING:
    import networkx


class Network:
    """Roads and nodes, numbered from 0. Geometry alone decides what joins what."""

    def __init__(
        self, roads: Sequence[Road], coverage: Sequence[Coverage] = (), gaps: Sequence[Gap] = ()
    ) -> None:
        self.roads, self.coverage, self._all_gaps = list(roads), coverage, gaps
        self.kept = np.empty(0, bool)  # after `changed`: which of the earlier roads are still here
        self.lines = geometry_array(road.line for road in roads)
        self.length_m = lengths_m(self.lines)
        self.topology = Topology.of(self.lines)
        self._bounds = shapely.bounds(self.lines).reshape(-1, 4).T.copy()
        self._columns: dict[tuple[str, object], Array] = {}

    def changed(
        self, removed: Sequence[int], added: Sequence[Road], gaps: Sequence[Gap] | None = None
    ) -> "Network":
        """The other roads, in order, and then the added ones. Only those are measured anew."""
        kept = np.ones(len(self.roads), bool)
        kept[np.array(removed, int)] = False
        new = Network(added, self.coverage, self.gaps if gaps is None else gaps)
        new._columns = {
            key: np.concatenate([values[kept], new._column(*key)])
            for key, values in self._columns.items()
        }
        new.kept = kept
        new.topology = self.topology.changed(kept, new.lines)
        new.roads = [*compress(self.roads, kept.tolist()), *added]
        new.lines = np.concatenate([self.lines[kept], new.lines])
        new.length_m = np.concatenate([self.length_m[kept], new.length_m])
        new._bounds = np.hstack([self._bounds[:, kept], new._bounds])
        return new

    def numbers(self, field: str) -> Array:
        """A field of every road, with NaN for unknown."""
        return self._column(field, None)

    def has(self, field: str, *values: object) -> Array:
        """Whether each road's field is one of the values."""
        return self.choice(field, *values) > 0

    def choice(self, field: str, *values: object) -> Array:
        """Which of the values each road's field is, from 1, or 0 for none of them."""
        return self._column(field, values)

    def _column(self, field: str, among: object) -> Array:
        if (field, among) not in self._columns:
            values = list(map(attrgetter(field), self.roads))
            if isinstance(among, tuple):
                number = {value: i for i, value in enumerate(among, 1)}
                column = np.array([number.get(value, 0) for value in values], np.uint8)
            else:
                column = np.array(values, float)
            self._columns[field, among] = column
        return self._columns[field, among]

    @property
    def is_confirmed(self) -> Array:
        return self.has("source", *CONFIRMED_SOURCES)

    @property
    def is_inferred(self) -> Array:
        return self.has("source", "inferred")

    @property
    def is_main(self) -> Array:
        return self.has("road_class", *MAIN_CLASSES)

    @property
    def is_open(self) -> Array:
        """To some vehicle, at least."""
        return ~self.has("closed", True) & ~self.has("barrier", "block")

    def near(self, shape: shapely.Geometry, distance_m: float = 0) -> Array:
        """The roads whose bounds come this close to the shape's. No index needs rebuilding."""
        west, south, east, north = shape.bounds
        reach = degrees_around(max(abs(south), abs(north)), distance_m)
        left, bottom, right, top = self._bounds
        roads = np.flatnonzero((left <= east + reach) & (right >= west - reach))
        return roads[(bottom[roads] <= north + reach) & (top[roads] >= south - reach)]

    @cached_property
    def extent(self) -> shapely.Geometry:
        if not self.roads:
            return shapely.Polygon()
        return shapely.box(*self._bounds[:2].min(axis=1), *self._bounds[2:].max(axis=1))

    @cached_property
    def gaps(self) -> list[Gap]:
        """Once a road is drawn from its loose end, a gap is no longer a question."""
        return list(compress(self._all_gaps, self._loose_nodes(self._all_gaps)[:, 0] >= 0))

    def _loose_nodes(self, gaps: Sequence[Gap]) -> Array:
        nodes = self.topology.nodes_at(Topology.tips(geometry_array(gap.line for gap in gaps)))
        return np.where(np.append(self.topology.degree == 1, False)[nodes], nodes, -1)

    @cached_property
    def exits(self) -> Array:
        """The nodes at which a road leaves the map."""
        ends, points = self.topology.ends, self.topology.points
        road, side = np.nonzero(self.topology.degree[ends] == 1)
        loose = ends[road, side]
        at_edge, beyond = at_map_edge(points[loose], self.coverage)
        # A known road's end is a true end, imagery or not, unless its file cuts a main road there.
        is_cut = on_the_rim(points[loose], self.is_main[road])
        return loose[at_edge | (beyond & ~self.is_confirmed[road]) | is_cut]

    @cached_property
    def node_kinds(self) -> Array:
        kinds = np.array(["junction", "dead_end"], object)[(self.topology.degree == 1).astype(int)]
        suspected = self._loose_nodes(self.gaps)
        kinds[suspected[suspected >= 0]] = "suspected_gap"
        kinds[self.exits] = "map_edge"
        return kinds

    @cached_property
    def pieces(self) -> Array:
        """For each road, the number of the connected piece that it is in."""
        return self.topology.pieces()[self.topology.ends[:, 0]]

    @cached_property
    def graph(self) -> "networkx.MultiGraph[int]":
        """Each edge's key is its road's number; `geometry` runs from its `from_node`."""
        import networkx  # slow to import, and no command needs it

        graph: networkx.MultiGraph[int] = networkx.MultiGraph()
        for node, (lon, lat) in enumerate(self.topology.points.tolist()):
            graph.add_node(node, lon=lon, lat=lat, kind=self.node_kinds[node])
        for number, (start, end) in enumerate(self.topology.ends.tolist()):
            fields = self.roads[number]._asdict()
            fields |= {"geometry": fields.pop("line"), "length_m": float(self.length_m[number])}
            graph.add_edge(start, end, number, from_node=start, **fields)
        return graph
