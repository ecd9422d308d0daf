"""Closing short gaps: a loose end goes on, the way it was heading, to a road just ahead."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import shapely
from scipy.spatial import KDTree

from fireroad.geo import Array, geometry_array
from fireroad.lines import Topology, merged, split_at, stations
from fireroad.roads import EDGE_REACH_PX

HEADING_BASE_PX = 12
LONGEST_END_GAP_PX = 40  # two ends that point at each other are good evidence of a road
LONGEST_SIDE_GAP_PX = 14  # one end that points at a road is much less
WIDEST_TURN = np.radians(60)
WIDEST_HAIRPIN_PX = 14
LEAST_CLOSING = 0.15  # pixels nearer for each pixel driven; parallel tracks get none
SIDE_STEP_PX = 2
AIM_BACK_PX = 2


@dataclass(frozen=True)
class _Ends:
    points: Array
    headings: Array  # unit vectors that point off the road


@dataclass(frozen=True)
class Links:
    ends: list[Array]  # two points for each link
    cut_lines: Array  # the lines that links meet from the side,
    cut_points: Array  # and where


def close_gaps(lines: Array, ground: shapely.Geometry) -> Array:
    border = ground.boundary
    shapely.prepare(border)
    # An end at the imagery's edge is a road that leaves it, not a broken one.
    links = find_links(
        lines, ground, lambda ends: ~shapely.dwithin(border, shapely.points(ends), EDGE_REACH_PX)
    )
    parts = split_at(lines, links.cut_lines, links.cut_points)[0]
    return merged(np.concatenate([parts, geometry_array(map(shapely.linestrings, links.ends))]))


def find_links(lines: Array, ground: shapely.Geometry, may_link: Callable[[Array], Array]) -> Links:
    """Links from the loose ends that `may_link` picks. None crosses a road or leaves `ground`."""
    ends, index = _loose_ends(lines, may_link), shapely.STRtree(lines)
    used: set[int] = set()
    links, cut_lines, cut_points = [], [], []

    def is_clear(link: Array) -> bool:
        body = shapely.linestrings(link + (link[::-1] - link) * 0.02)
        return not len(index.query(body, "intersects")) and ground.covers(body)

    for a, b in _facing_pairs(ends) + _hairpin_pairs(ends):
        if not used & {a, b} and is_clear(link := ends.points[[a, b]]):
            used |= {a, b}
            links.append(link)
    for a, line, point in _roads_ahead(ends, lines):
        if a not in used and is_clear(link := np.array([ends.points[a], point])):
            used.add(a)
            links.append(link)
            cut_lines.append(line)
            cut_points.append(point)
    return Links(links, np.array(cut_lines, int), np.array(cut_points))


def _loose_ends(lines: Array, may_link: Callable[[Array], Array]) -> _Ends:
    topology = Topology.of(lines)
    line, side = np.nonzero(topology.degree[topology.ends] == 1)
    points = topology.points[topology.ends[line, side]]
    chosen = may_link(points)
    line, side, points = line[chosen], side[chosen], points[chosen]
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
    # Aiming from a little way back forgives ends that almost meet for being out of line.
    aim = steps + AIM_BACK_PX * (ends.headings[a] - ends.headings[b])
    turn = (_turn(ends.headings[a], aim) + _turn(ends.headings[b], -aim)) / 2
    return pairs[_surest_first(steps, turn, LONGEST_END_GAP_PX)].tolist()


def _hairpin_pairs(ends: _Ends) -> list[list[int]]:
    """Ends that close in on each other, as the two legs of a switchback do."""
    pairs = KDTree(ends.points).query_pairs(WIDEST_HAIRPIN_PX, output_type="ndarray")
    a, b = pairs.T
    steps = ends.points[b] - ends.points[a]
    closing = ((ends.headings[a] - ends.headings[b]) * _unit(steps)).sum(axis=1)
    fit = np.flatnonzero(closing > LEAST_CLOSING)
    return pairs[fit[np.argsort(np.hypot(*steps[fit].T), kind="stable")]].tolist()


def _roads_ahead(ends: _Ends, lines: Array) -> list[tuple[int, int, Array]]:
    points, owner = stations(lines, SIDE_STEP_PX)
    near = KDTree(ends.points).sparse_distance_matrix(
        KDTree(points, balanced_tree=False), LONGEST_SIDE_GAP_PX, output_type="ndarray"
    )
    end, spot = near["i"], near["j"]
    steps = points[spot] - ends.points[end]
    fit = _surest_first(steps, _turn(ends.headings[end], steps), LONGEST_SIDE_GAP_PX)
    fit = fit[np.sort(np.unique(end[fit], return_index=True)[1])]  # the best for each end
    return list(zip(end[fit].tolist(), owner[spot[fit]].tolist(), points[spot[fit]], strict=True))
