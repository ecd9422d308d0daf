"""Dead ends: all the road that one cut would part from the outside."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, depth_first_order

from fireroad.geo import Array, LonLat
from fireroad.lines import Topology
from fireroad.network.graph import Network


@dataclass(frozen=True)
class DeadEnd:
    entrance: LonLat
    length_m: float  # all the road behind the entrance, loops and branches included
    roads: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"length_m": round(self.length_m, 1), "entrance": list(self.entrance)}


@dataclass(frozen=True)
class WaysOut:
    """How each road is joined to the outside. The arrays have one flag for each road."""

    dead_ends: list[DeadEnd]  # longest first; one inside another counts as part of it
    dead_end: Array
    island: Array  # no road leads from it to the outside
    second_way_unseen: Array  # it has two ways out only thanks to inferred links


def find_ways_out(network: Network) -> WaysOut:
    topology = network.topology
    if not network.roads:
        return WaysOut([], *np.zeros((3, 0), bool))
    exits = _outside_nodes(network)
    has_two_ways = _two_ways_out(topology, exits)[topology.ends]
    island = ~np.isin(network.pieces, topology.pieces()[exits])
    is_open = has_two_ways.sum(axis=1) == 2
    seen = Topology(topology.points, topology.ends[network.sources != "inferred"])
    unseen = _two_ways_out(seen, exits)[topology.ends].sum(axis=1) < 2
    return WaysOut(_areas(network, has_two_ways), ~is_open & ~island, island, is_open & unseen)


def _areas(network: Network, has_two_ways: Array) -> list[DeadEnd]:
    ends, open_ends = network.topology.ends, has_two_ways.sum(axis=1)
    behind = network.topology.pieces(open_ends == 0)
    # A road belongs to the area behind its inner end.
    area = np.where(has_two_ways[:, 0], behind[ends[:, 1]], behind[ends[:, 0]])
    by_area, sizes = np.argsort(area, kind="stable").tolist(), np.bincount(area)
    stops, lengths_m = np.cumsum(sizes), np.bincount(area, network.length_m)
    ways_in = np.flatnonzero(open_ends == 1)
    entrances = network.topology.points[ends[ways_in][has_two_ways[ways_in]]].tolist()
    dead_ends = [
        DeadEnd((lon, lat), float(lengths_m[i]), tuple(by_area[stops[i] - sizes[i] : stops[i]]))
        for (lon, lat), i in zip(entrances, area[ways_in].tolist(), strict=True)
    ]
    return sorted(dead_ends, key=lambda dead_end: -dead_end.length_m)


def _outside_nodes(network: Network) -> Array:
    """Where roads leave the map. If the largest piece never does, a node of its largest loop."""
    topology, exits = network.topology, np.flatnonzero(network.node_kinds == "map_edge")
    largest = np.bincount(network.pieces, network.length_m).argmax()
    if largest in topology.pieces()[exits]:
        return exits
    in_largest = network.pieces == largest
    part = _two_way_parts(topology.ends, len(topology.points), topology.ends[in_largest][0, 0])
    head, tail = part[topology.ends].T
    looped = in_largest & (head == tail)
    if not looped.any():
        return exits
    core = np.bincount(head[looped], network.length_m[looped]).argmax()
    return np.append(exits, np.flatnonzero(part == core)[0])


def _two_ways_out(topology: Topology, exits: Array) -> Array:
    """For each node, whether it is an exit or no single cut parts it from all of them."""
    outside = len(topology.points)
    node = np.arange(outside + 1)
    node[exits] = outside
    part = _two_way_parts(node[topology.ends], outside + 1, outside)
    return part[node[:-1]] == part[outside]


def _two_way_parts(ends: Array, nodes: int, root: int) -> Array:
    """Number the nodes joined to `root`, alike where no single cut parts them.

    Make the roads of a depth-first search one-way outwards, and all others one-way back. Two
    nodes then reach each other exactly if there are two ways between them (Robbins' theorem).
    `networkx.bridges` gives the same answer, but takes seconds on a district.
    """

    def links(pairs: Array) -> coo_array:
        return coo_array((np.ones(len(pairs)), pairs.T), shape=(nodes, nodes))

    order, parent = depth_first_order(links(ends).tocsr(), root, directed=False)
    rank = np.zeros(nodes, int)
    rank[order] = np.arange(len(order))
    outwards = np.take_along_axis(ends, np.argsort(rank[ends], axis=1), axis=1)
    searched = np.flatnonzero(parent[outwards[:, 1]] == outwards[:, 0])
    searched = searched[np.unique(outwards[searched, 1], return_index=True)[1]]  # not parallels
    one_way = outwards[:, ::-1].copy()
    one_way[searched] = outwards[searched]
    return connected_components(links(one_way), connection="strong")[1]
