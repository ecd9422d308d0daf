"""Dead ends: all the road that one cut would part from the outside."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fireroad.geo import Array, LonLat
from fireroad.network.graph import Network

OUTSIDE = -1


@dataclass(frozen=True)
class DeadEnd:
    entrance: LonLat
    length_m: float  # all the road behind the entrance, loops and branches included
    roads: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"length_m": round(self.length_m, 1), "entrance": list(self.entrance)}


def find_dead_ends(network: Network) -> list[DeadEnd]:
    """Every dead end, longest first. One that lies inside another counts as part of it."""
    if not network.roads:
        return []
    ends, points = network.topology.ends, network.topology.points
    exits = _outside_nodes(network)
    part = network.topology.pieces(~_single_ways(network, exits))
    has_two_ways = np.isin(part, part[exits])[ends]
    behind = network.topology.pieces(has_two_ways.sum(axis=1) == 0)
    # A road belongs to the area behind its inner end.
    area = np.where(has_two_ways[:, 0], behind[ends[:, 1]], behind[ends[:, 0]])
    order = np.argsort(area, kind="stable")
    sorted_areas = area[order]
    dead_ends = []
    for way_in in np.flatnonzero(has_two_ways.sum(axis=1) == 1):
        first, last = np.searchsorted(sorted_areas, [area[way_in], area[way_in] + 1])
        roads = order[first:last]
        lon, lat = points[ends[way_in][has_two_ways[way_in]][0]].tolist()
        length_m = float(network.length_m[roads].sum())
        dead_ends.append(DeadEnd((lon, lat), length_m, tuple(roads.tolist())))
    return sorted(dead_ends, key=lambda dead_end: -dead_end.length_m)


def in_dead_end(network: Network) -> Array:
    """For each road, whether it is part of a dead end."""
    inside = np.zeros(len(network.roads), bool)
    inside[[road for area in find_dead_ends(network) for road in area.roads]] = True
    return inside


def find_islands(network: Network) -> Array:
    """For each road, whether no road leads from it to the outside."""
    piece = network.topology.pieces()
    return ~np.isin(network.pieces, piece[_outside_nodes(network)])


def _outside_nodes(network: Network) -> Array:
    """Where roads leave the map. If the largest piece never does, a node of its largest loop."""
    exits = np.flatnonzero(network.node_kinds == "map_edge")
    if not network.roads:
        return exits
    largest = np.bincount(network.pieces, network.length_m).argmax()
    if largest in network.topology.pieces()[exits]:
        return exits
    looped = (network.pieces == largest) & ~_single_ways(network, exits)
    if not looped.any():
        return exits
    part = network.topology.pieces(looped)
    core = np.bincount(part[network.topology.ends[looped, 0]], network.length_m[looped]).argmax()
    return np.append(exits, np.flatnonzero(part == core)[0])


def _single_ways(network: Network, exits: Array) -> Array:
    """For each road, whether there is no way round it, not even by leaving the map."""
    import networkx  # slow to import, and routes do not need it

    ends = network.topology.ends
    ends = np.sort(np.where(np.isin(ends, exits), OUTSIDE, ends), axis=1)
    pairs, pair_of, counts = np.unique(ends, axis=0, return_inverse=True, return_counts=True)
    edges = list(map(tuple, pairs.tolist()))
    bridges = {tuple(sorted(edge)) for edge in networkx.bridges(networkx.Graph(edges))}
    return (np.array([edge in bridges for edge in edges]) & (counts == 1))[pair_of]
