"""The roads of a copy that is limited to an area: those in it, and the ways out from them.

A plain cut would turn through roads into dead ends, or dead ends into exits. So the copy also keeps
every main road, the way to each safe place, each dead end whole, and two ways out where two exist.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from fireroad.geo import Array
from fireroad.network.dead_ends import WaysOut
from fireroad.network.graph import Network
from fireroad.routing.costs import Costs
from fireroad.routing.hazards import CLEAR
from fireroad.routing.saved import SAME_ROAD_M
from fireroad.routing.snapping import snaps_near
from fireroad.routing.vehicles import VEHICLES
from fireroad_export.extract import Extract

FREE_M = 1e-3  # the cost of a road that is kept anyway


def ways_kept(extract: Extract) -> Array:
    """A flag for each road. Dead ends and islands among these are those of the whole map."""
    network, setting = extract.network, extract.setting
    kept = np.zeros(len(network.roads), bool)
    kept[extract.roads] = True
    if kept.all() or not kept.any():
        return kept
    for route in extract.routes:
        near, band = network.near(route.line), route.line.buffer(SAME_ROAD_M / 111_320)
        kept[near[band.intersects(network.lines[near])]] = True
    _keep_ways_to_safety(extract, kept)
    kept |= network.is_main
    is_clear = setting.zones.zone == CLEAR
    masks = [network.is_open, *(Costs(network, x).allowed & is_clear for x in VEHICLES.values())]
    wholes = [WaysOut(network, x) for x in {mask.tobytes(): mask for mask in masks}.values()]
    count = 0
    while count < (count := kept.sum()):  # what one vehicle needs must be sound for the others
        for whole in wholes:
            _keep_ways_out(whole, kept)
    # A map with no exit or main road takes its largest loop for the outside, which a cut can move.
    return kept if _agrees(wholes, kept) else np.ones_like(kept)


class _Tree:
    """The shortest ways from the roots, which count as one node. Kept roads cost nothing."""

    def __init__(self, network: Network, usable: Array, kept: Array, roots: Array) -> None:
        size = len(network.topology.points)
        node = np.arange(size + 1)
        node[roots] = size
        self.ends = node[network.topology.ends]
        self.cost_m = np.where(kept, FREE_M, network.length_m + FREE_M)
        roads = np.flatnonzero(usable)[np.argsort(self.cost_m[usable], kind="stable")]
        keys, first = np.unique(np.sort(self.ends[roads]) @ (size + 1, 1), return_index=True)
        roads = roads[first]  # the cheapest of any that are parallel
        graph = coo_array((self.cost_m[roads], self.ends[roads].T), (size + 1, size + 1))
        self.distance_m, self.parent = dijkstra(graph, False, size, return_predecessors=True)
        below = np.flatnonzero(self.parent >= 0)
        self.road = np.full(size + 1, -1)  # from each node to its parent
        pairs = np.sort(np.c_[below, self.parent[below]])
        self.road[below] = roads[np.searchsorted(keys, pairs @ (size + 1, 1))]

    def detours(self, usable: Array) -> list[int]:
        """For each node, the road outside the tree that best bypasses its own. -1 if none does."""
        cost_m = self.distance_m[self.ends].sum(axis=1) + self.cost_m
        spare = np.setdiff1d(np.flatnonzero(usable & np.isfinite(cost_m)), self.road)
        spare = spare[np.argsort(cost_m[spare], kind="stable")]
        parent, distance_m = self.parent.tolist(), self.distance_m.tolist()
        found, top = [-1] * len(parent), list(range(len(parent)))

        def first_without(node: int) -> int:
            while top[node] != node:
                top[node] = top[top[node]]
                node = top[node]
            return node

        for road, (a, b) in zip(spare.tolist(), self.ends[spare].tolist(), strict=True):
            while (a := first_without(a)) != (b := first_without(b)):
                far = a if distance_m[a] > distance_m[b] else b
                found[far], top[far] = road, parent[far]
        return found

    def keep(self, kept: Array, nodes: Array, detours: Sequence[int] = ()) -> None:
        waiting, seen = nodes.ravel().tolist(), set()
        while waiting:
            if (node := waiting.pop()) not in seen and self.road[node] >= 0:
                seen.add(node)
                for road in (self.road[node], detours[node] if detours else -1):
                    if road >= 0:
                        kept[road] = True
                        waiting += self.ends[road].tolist()


def _keep_ways_to_safety(extract: Extract, kept: Array) -> None:
    network, usable = extract.network, extract.setting.usable
    safe = [place.position for place in extract.road_map.places if place.kind == "safe"]
    roads = [snap.road for position in safe for snap in snaps_near(network, position)[:1]]
    if roads:
        tree = _Tree(network, usable, kept, network.topology.ends[kept].ravel())
        tree.keep(kept, tree.ends[roads])
        kept[roads] = True


def _keep_ways_out(whole: WaysOut, kept: Array) -> None:
    network = whole.network
    tree = _Tree(network, whole.usable, kept, np.r_[network.exits, whole.main_nodes])
    tree.keep(kept, tree.ends[kept], tree.detours(whole.usable))
    for areas in (whole.dead_ends, whole.islands):
        kept |= np.isin(areas.of_road, areas.of_road[kept]) & (areas.of_road >= 0)


def _agrees(wholes: Sequence[WaysOut], kept: Array) -> bool:
    part = wholes[0].network.changed(np.flatnonzero(~kept).tolist(), [])
    pairs = ((whole, WaysOut(part, whole.usable[kept])) for whole in wholes)
    return all(
        np.array_equal(whole.dead_end[kept], own.dead_end)
        and np.array_equal(whole.island[kept], own.island)
        for whole, own in pairs
    )
