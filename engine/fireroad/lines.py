"""Operations on arrays of shapely lines that meet at their ends."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from fireroad.geo import Array, geometry_array


@dataclass(frozen=True)
class Topology:
    """Lines join where, and only where, their end coordinates are equal."""

    points: Array  # (nodes, 2)
    ends: Array  # (lines, 2): the node at the start and at the end of each line

    @classmethod
    def of(cls, lines: Array) -> "Topology":
        nodes, ends = np.unique(_keys(cls.tips(lines)), return_inverse=True)
        return cls(np.column_stack([nodes.real, nodes.imag]), ends.reshape(-1, 2))

    @staticmethod
    def tips(lines: Array) -> Array:
        """The first and last point of each line, as (lines, 2, 2)."""
        counts = shapely.get_num_coordinates(lines)
        last = np.cumsum(counts) - 1
        return shapely.get_coordinates(lines)[np.column_stack([last - counts + 1, last])]

    def nodes_at(self, points: Array) -> Array:
        """The node exactly at each point, or -1."""
        nodes, wanted = np.append(_keys(self.points), np.inf), _keys(points)
        found = np.searchsorted(nodes, wanted)
        return np.where(nodes[found] == wanted, found, -1)

    def changed(self, kept: Array, added: Array) -> "Topology":
        """That of the kept lines followed by the added ones, without sorting every node again."""
        ends, tips = self.ends[kept], _keys(self.tips(added))
        is_used = np.bincount(ends.ravel(), minlength=len(self.points)) > 0
        old = _keys(self.points)
        fresh = np.unique(tips[~np.append(is_used, False)[self.nodes_at(self.tips(added))]])
        nodes = np.insert(old[is_used], np.searchsorted(old[is_used], fresh), fresh)
        number = np.cumsum(is_used) - 1 + np.searchsorted(fresh, old)
        ends = np.concatenate([number[ends], np.searchsorted(nodes, tips)])
        return Topology(np.column_stack([nodes.real, nodes.imag]), ends)

    @cached_property
    def degree(self) -> Array:
        return np.bincount(self.ends.ravel(), minlength=len(self.points))

    def pieces(self, using: Array | slice = slice(None)) -> Array:
        """For each node, the number of the connected piece that it is in, using these lines."""
        ends, size = self.ends[using], len(self.points)
        links = coo_array((np.ones(len(ends)), ends.T), shape=(size, size))
        return connected_components(links, directed=False)[1]


def _keys(points: Array) -> Array:
    """Complex numbers sort and compare as pairs."""
    return points[..., 0] + 1j * points[..., 1]


def merged(lines: Array) -> Array:
    """Join lines wherever exactly two meet."""
    if len(lines) == 0:
        return lines
    return shapely.get_parts(shapely.line_merge(shapely.multilinestrings(lines)))


def unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)


def stations(lines: Array, step: float) -> tuple[Array, Array]:
    """Evenly spaced points on each line, both ends included, and the line that each is on."""
    if len(lines) == 0:
        return np.empty((0, 2)), np.empty(0, int)
    points, owner = shapely.get_coordinates(lines, return_index=True)
    along = np.r_[0, np.cumsum(np.where(np.diff(owner), 1, np.hypot(*np.diff(points, axis=0).T)))]
    last = np.cumsum(np.bincount(owner)) - 1
    first = np.r_[0, last[:-1] + 1]
    length = along[last] - along[first]
    spans = np.maximum(np.rint(length / step).astype(int), 2)
    line = np.repeat(np.arange(len(lines)), spans + 1)
    start = np.cumsum(spans + 1) - spans - 1
    wanted = along[first][line] + (np.arange(len(line)) - start[line]) * (length / spans)[line]
    spaced = np.column_stack([np.interp(wanted, along, axis) for axis in points.T])
    spaced[start], spaced[start + spans] = points[first], points[last]
    return spaced, line


def cross_sections(points: Array, owner: Array, reach: int) -> tuple[Array, Array]:
    """The stations that are not ends, and for each the points across its line, 1 apart."""
    inner = np.flatnonzero(owner[:-2] == owner[2:]) + 1
    across = unit(points[inner + 1] - points[inner - 1])[:, ::-1] * (-1, 1)
    return inner, points[inner, None] + np.arange(-reach, reach + 1)[:, None] * across[:, None]


def split_at(lines: Array, cut_lines: Array, cut_points: Array) -> tuple[Array, Array]:
    """Cut lines at points on them, which become exact ends. Also returns each part's origin."""
    cuts = defaultdict(set)
    for number, point in zip(cut_lines, cut_points, strict=True):
        cuts[number].add(tuple(point))
    parts = [
        _cut(line, cuts[number]) if number in cuts else [line] for number, line in enumerate(lines)
    ]
    origin = np.repeat(np.arange(len(lines)), [len(some) for some in parts])
    return geometry_array(part for some in parts for part in some), origin


def _cut(line: shapely.LineString, cuts: set[tuple[float, ...]]) -> list[shapely.LineString]:
    points = shapely.get_coordinates(line)
    along = np.r_[0, np.cumsum(np.hypot(*np.diff(points, axis=0).T))]
    head, tail = tuple(points[0]), tuple(points[-1])
    inner = sorted((line.project(shapely.Point(cut)), cut) for cut in cuts - {head, tail})
    stops = [(0.0, head), *inner, (along[-1], tail)]
    slack = along[-1] * 1e-9
    return [
        shapely.linestrings(
            np.vstack([start, points[(along > near + slack) & (along < far - slack)], end])
        )
        for (near, start), (far, end) in pairwise(stops)
    ]
