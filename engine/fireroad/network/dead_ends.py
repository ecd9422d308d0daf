"""Dead ends: all the road that one cut would part from the outside."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, depth_first_order

from fireroad.geo import Array
from fireroad.lines import Topology
from fireroad.network.graph import Network


@dataclass(frozen=True)
class Areas:
    """Sets of roads. One inside another counts as part of it."""

    of_road: Array  # -1 for a road in none
    length_m: Array
    entrance: Array  # a node


class WaysOut:
    """How the usable roads are joined to the outside. The flags have one value for each road."""

    def __init__(self, network: Network, usable: Array | None = None) -> None:
        self.network, self.usable = network, network.is_open if usable is None else usable
        self._ends = network.topology.ends
        self.main_nodes = self._main_nodes()
        self._outside = self._outside_nodes()
        has_two_ways, is_joined = _ways(network.topology, self.usable, self._outside)
        self._has_two_ways = has_two_ways[self._ends]
        self._is_through = self.usable & self._has_two_ways[:, 0] & self._has_two_ways[:, 1]
        self.island = self.usable & ~is_joined[self._ends[:, 0]]  # no road leads out
        self.dead_end = self.usable & ~self._is_through & ~self.island

    @cached_property
    def second_way_unseen(self) -> Array:
        """It has two ways out only thanks to inferred links."""
        seen = self.usable & ~self.network.is_inferred
        if np.array_equal(seen, self.usable):
            return np.zeros_like(seen)
        has_two_ways = _ways(self.network.topology, seen, self._outside)[0][self._ends]
        return self._is_through & ~(has_two_ways[:, 0] & has_two_ways[:, 1])

    @cached_property
    def dead_ends(self) -> Areas:
        head_is_out, tail_is_out = self._has_two_ways.T
        is_way_in = self.dead_end & (head_is_out | tail_is_out)
        behind = self.network.topology.pieces(self.dead_end & ~is_way_in)
        piece = behind[np.where(head_is_out, self._ends[:, 1], self._ends[:, 0])]
        entrances = self._ends[is_way_in][self._has_two_ways[is_way_in]]
        return self._areas(self.dead_end, piece, piece[is_way_in], entrances)

    @cached_property
    def islands(self) -> Areas:
        """An island has no entrance, so any of its nodes stands in."""
        piece = self.network.topology.pieces(self.island)[self._ends[:, 0]]
        pieces, first = np.unique(piece[self.island], return_index=True)
        return self._areas(self.island, piece, pieces, self._ends[self.island][first, 0])

    def _areas(self, roads: Array, piece: Array, pieces: Array, entrances: Array) -> Areas:
        number = np.full(len(self.network.topology.points), -1)
        number[pieces] = np.arange(len(pieces))
        area = np.where(roads, number[piece], -1)
        return Areas(area, np.bincount(area[roads], self.network.length_m[roads]), entrances)

    def _main_nodes(self) -> Array:
        """Those of main roads, less any stretch that a hazard or closure has cut off."""
        network, is_main = self.network, self.network.is_main
        left = is_main & self.usable
        if left.sum() < is_main.sum():
            whole, part = network.topology.pieces(is_main), network.topology.pieces(left)
            head = self._ends[:, 0]
            part_m = np.bincount(part[head[left]], network.length_m[left], len(part))[part]
            longest_m = np.zeros(len(whole))
            np.maximum.at(longest_m, whole, part_m)
            is_best = (part_m == longest_m[whole]) & ~np.isin(whole, whole[network.exits])
            left &= (np.isin(part, part[network.exits]) | is_best)[head]
        return np.unique(self._ends[left])

    def _outside_nodes(self) -> Array:
        """Exits and main roads. If the largest piece has neither, a node of its largest loop."""
        network, nodes = self.network, np.r_[self.network.exits, self.main_nodes]
        if not self.usable.any():
            return nodes
        in_largest = network.pieces == np.bincount(network.pieces, network.length_m).argmax()
        if (
            network.is_main[in_largest].any()
            or np.isin(network.exits, self._ends[in_largest]).any()
        ):
            return nodes
        piece = network.topology.pieces(self.usable)[self._ends[:, 0]]
        roads = in_largest & self.usable
        if not roads.any():
            return nodes
        roads &= piece == np.bincount(piece[roads], network.length_m[roads]).argmax()
        ends = self._ends[roads]
        part = _two_way_parts(ends, len(network.topology.points), ends[0, 0])[0]
        looped = part[ends[:, 0]] == part[ends[:, 1]]
        if not looped.any():
            return nodes
        core = np.bincount(part[ends[looped, 0]], network.length_m[roads][looped]).argmax()
        return np.append(nodes, np.flatnonzero(part == core)[0])


def _ways(topology: Topology, using: Array, exits: Array) -> tuple[Array, Array]:
    """For each node, whether no single cut parts it from the exits, and whether it reaches one."""
    outside = len(topology.points)
    node = np.arange(outside + 1, dtype=np.int32)
    node[exits] = outside
    part, is_joined = _two_way_parts(node[topology.ends[using]], outside + 1, outside)
    return part[node[:-1]] == part[outside], is_joined[node[:-1]]


def _two_way_parts(ends: Array, nodes: int, root: int) -> tuple[Array, Array]:
    """Number the nodes joined to `root`, alike where no single cut parts them, and flag them.

    Make the roads of a depth-first search one-way outwards, and all others one-way back. Two
    nodes then reach each other exactly if there are two ways between them (Robbins' theorem).
    `networkx.bridges` gives the same answer, but takes seconds on a district.
    """

    def links(tails: Array, heads: Array) -> coo_array:
        return coo_array((np.ones(len(tails)), (tails, heads)), shape=(nodes, nodes))

    a, b = ends.T
    order, parent = depth_first_order(links(np.r_[a, b], np.r_[b, a]).tocsr(), root)
    rank = np.full(nodes, -1)
    rank[order] = np.arange(len(order))
    near, far = np.where(rank[a] < rank[b], (a, b), (b, a))
    searched = np.full(nodes, -1)
    roads = np.flatnonzero(parent[far] == near)
    searched[far[roads]] = roads  # one of any parallel roads
    outwards = searched[far] == np.arange(len(far))
    one_way = links(np.where(outwards, near, far), np.where(outwards, far, near))
    return connected_components(one_way, connection="strong")[1], rank >= 0
