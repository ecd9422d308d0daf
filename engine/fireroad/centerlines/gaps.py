"""Closing short gaps: a loose end goes on, the way it was heading, to a road just ahead."""

from dataclasses import dataclass

import numpy as np
import shapely
from scipy.spatial import KDTree

from fireroad.geo import Array, geometry_array
from fireroad.lines import Topology, merged, split_at, stations

HEADING_BASE_PX = 12
LONGEST_END_GAP_PX = 40  # two ends that point at each other are good evidence of a road
LONGEST_SIDE_GAP_PX = 14  # one end that points at a road is much less
WIDEST_TURN = np.radians(60)
SIDE_STEP_PX = 2


@dataclass(frozen=True)
class _Ends:
    points: Array
    headings: Array  # unit vectors that point off the road


def close_gaps(lines: Array, ground: shapely.Geometry) -> Array:
    """Add links, surest first. None crosses a road or leaves the imagery."""
    ends = _loose_ends(lines)
    if not len(ends.points):
        return lines
    index = shapely.STRtree(lines)
    used: set[int] = set()
    links, cut_lines, cut_points = [], [], []

    def is_clear(link: shapely.LineString) -> bool:
        body = shapely.LineString(link.interpolate([0.02, 0.98], normalized=True))
        return not len(index.query(body, "intersects")) and ground.covers(link)

    for a, b in _facing_pairs(ends):
        if not used & {a, b} and is_clear(link := shapely.LineString(ends.points[[a, b]])):
            used |= {a, b}
            links.append(link)
    for a, line, point in _roads_ahead(ends, lines):
        if a not in used and is_clear(link := shapely.LineString([ends.points[a], point])):
            used.add(a)
            links.append(link)
            cut_lines.append(line)
            cut_points.append(point)
    parts = split_at(lines, np.array(cut_lines), np.array(cut_points))[0]
    return merged(np.concatenate([parts, geometry_array(links)]))


def _loose_ends(lines: Array) -> _Ends:
    topology = Topology.of(lines)
    line, side = np.nonzero(topology.degree[topology.ends] == 1)
    points = topology.points[topology.ends[line, side]]
    back = shapely.line_interpolate_point(lines[line], HEADING_BASE_PX * (1 - 2 * side))
    return _Ends(points, _unit(points - shapely.get_coordinates(back)))


def _unit(vectors: Array) -> Array:
    return vectors / np.hypot(*vectors.T).clip(min=1e-9)[:, None]


def _turn(headings: Array, steps: Array) -> Array:
    return np.arccos((headings * _unit(steps)).sum(axis=1).clip(-1, 1))


def _surest_first(steps: Array, turn: Array, longest_px: float) -> Array:
    """The acceptable links: the sharper the turn, the shorter a link must be."""
    reach = longest_px * (1 - (turn / WIDEST_TURN) ** 2)
    length = np.hypot(*steps.T)
    fit = np.flatnonzero((length < reach) & (length > 0))
    return fit[np.argsort(length[fit] / reach[fit], kind="stable")]


def _facing_pairs(ends: _Ends) -> list[list[int]]:
    pairs = KDTree(ends.points).query_pairs(LONGEST_END_GAP_PX, output_type="ndarray")
    a, b = pairs.T
    steps = ends.points[b] - ends.points[a]
    turn = (_turn(ends.headings[a], steps) + _turn(ends.headings[b], -steps)) / 2
    return pairs[_surest_first(steps, turn, LONGEST_END_GAP_PX)].tolist()


def _roads_ahead(ends: _Ends, lines: Array) -> list[tuple[int, int, Array]]:
    points, owner = stations(lines, SIDE_STEP_PX)
    near = KDTree(ends.points).sparse_distance_matrix(
        KDTree(points, balanced_tree=False), LONGEST_SIDE_GAP_PX, output_type="ndarray"
    )
    end, spot = near["i"], near["j"]
    steps = points[spot] - ends.points[end]
    fit = _surest_first(steps, _turn(ends.headings[end], steps), LONGEST_SIDE_GAP_PX)
    return list(zip(end[fit].tolist(), owner[spot[fit]].tolist(), points[spot[fit]], strict=True))
