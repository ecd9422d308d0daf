"""Cheapest paths over one-way arcs, with scipy. Tests hold it equal to networkx."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import dijkstra

from fireroad.geo import Array


class Arcs(NamedTuple):
    """Each is a drive along one road, between two distances from its first point."""

    tail: Array
    head: Array
    cost: Array
    road: Array  # -1 for a step that is no drive
    from_m: Array
    to_m: Array

    @property
    def length_m(self) -> Array:
        return abs(self.to_m - self.from_m)

    def take(self, chosen: Array | Sequence[int]) -> "Arcs":
        return Arcs(*(values[np.asarray(chosen)] for values in self))

    @classmethod
    def join(cls, parts: Sequence["Arcs"]) -> "Arcs":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def steps(cls, tails: Array, heads: Array) -> "Arcs":
        nothing = np.zeros(len(tails))
        return cls(tails, heads, nothing, np.full(len(tails), -1), nothing, nothing)


class Graph:
    """Nodes are numbered below `source`, which stands for wherever a search starts."""

    def __init__(self, arcs: Arcs, source: int) -> None:
        self.arcs, self.source = arcs, source
        count = len(arcs.tail)
        # Sorting by tail, this way, takes linear time and keeps parallel arcs apart.
        entries = (np.ones(count, bool), (arcs.tail, np.arange(count)))
        rows = coo_array(entries, (source + 1, max(count, 1))).tocsr()
        self._order, self._starts = rows.indices, rows.indptr.astype(np.int32)
        self._heads, self._costs = arcs.head[self._order].astype(np.int32), arcs.cost[self._order]

    def search(self, first: Arcs, limit: float = np.inf) -> "Tree":
        """`first` are the arcs that leave the source."""
        starts = self._starts.copy()
        starts[-1] += len(first.head)
        heads = np.concatenate([self._heads, first.head], dtype=np.int32, casting="unsafe")
        matrix = csr_array((np.r_[self._costs, first.cost], heads, starts), (self.source + 1,) * 2)
        cost, previous = dijkstra(
            matrix, indices=self.source, return_predecessors=True, limit=limit
        )
        return Tree(self, first, cost, previous)

    def cheapest(self, tails: Array, heads: Array) -> Array:
        """The number of the cheapest arc between each pair of nodes."""
        counts = self._starts[tails + 1] - self._starts[tails]
        pair = np.repeat(np.arange(len(tails)), counts)
        firsts = np.cumsum(counts) - counts
        slots = np.arange(len(pair)) + (self._starts[tails] - firsts)[pair]
        cost = np.where(self._heads[slots] == heads[pair], self._costs[slots], np.inf)
        return self._order[slots[np.lexsort((cost, pair))[firsts]]]


class Tree(NamedTuple):
    graph: Graph
    first: Arcs
    cost: Array  # of reaching each node
    previous: Array

    def numbers_to(self, node: int) -> tuple[int, Array]:
        """The way to a node: which of the first arcs, and then which of the graph's."""
        back = [node]
        while (node := self.previous.item(node)) != self.graph.source:
            back.append(node)
        nodes = np.array(back[::-1])
        first = np.where(self.first.head == nodes[0], self.first.cost, np.inf).argmin()
        return int(first), self.graph.cheapest(nodes[:-1], nodes[1:])

    def path_to(self, node: int) -> Arcs:
        first, rest = self.numbers_to(node)
        return Arcs.join([self.first.take([first]), self.graph.arcs.take(rest)])
