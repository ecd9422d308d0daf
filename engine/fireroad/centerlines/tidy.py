"""Removing what thinning adds: spurs, split junctions and pixel steps."""

import numpy as np
import shapely

from fireroad.detection.evidence import Evidence
from fireroad.geo import Array
from fireroad.lines import Topology, cross_sections, merged, stations

LONGEST_SPUR_PX = 10  # a bulge in a road's outline thins to a stub up to this long
SPLIT_JUNCTION_PX = 5  # a crossing thins to two forks up to this far apart
SMALLEST_RING_PX = 25  # a vehicle cannot drive round anything shorter
SMOOTHING_STEP_PX = 2
SMOOTHING_PASSES = 4
RIBBON_REACH_PX = 3
TIP_STATIONS = 1
LINES_AT_ONCE = 2000


def prune_spurs(lines: Array) -> Array:
    """Remove short stubs. Of a fork at a road's tip, the longer prong stays."""
    for _ in range(3):
        topology, length = Topology.of(lines), shapely.length(lines)
        degree = topology.degree[topology.ends]
        stubs = np.flatnonzero(
            (degree.min(1) == 1) & (degree.max(1) > 2) & (length < LONGEST_SPUR_PX)
        )
        if not len(stubs):
            break
        stubs = stubs[np.argsort(length[stubs], kind="stable")]
        roots = topology.ends[stubs, degree[stubs].argmax(axis=1)]
        lines = merged(np.delete(lines, stubs[np.unique(roots, return_index=True)[1]]))
    return lines


def merge_junctions(lines: Array) -> Array:
    """Draw junctions that almost touch together, and drop the knots that this leaves."""
    if not len(lines):
        return lines
    topology, length = Topology.of(lines), shapely.length(lines)
    inner = (topology.degree[topology.ends].min(axis=1) > 2) & (length < SPLIT_JUNCTION_PX)
    cluster = topology.pieces(inner)
    sums = np.column_stack([np.bincount(cluster, axis) for axis in topology.points.T])
    centres = sums / np.bincount(cluster)[:, None]
    ends = cluster[topology.ends]
    points, owner = shapely.get_coordinates(lines, return_index=True)
    last = np.cumsum(np.bincount(owner)) - 1
    points[np.r_[0, last[:-1] + 1]], points[last] = centres[ends[:, 0]], centres[ends[:, 1]]
    knot = (ends[:, 0] == ends[:, 1]) & (length < SMALLEST_RING_PX)
    return merged(shapely.linestrings(points, indices=owner)[~knot])


def smooth(lines: Array, probability: Evidence) -> Array:
    """Iron out pixel steps and slide each line onto the middle of its ribbon. Junctions stay."""
    if not len(lines):
        return lines
    points, owner = _without_tips(lines)
    inner = np.flatnonzero(owner[:-2] == owner[2:]) + 1

    def relax(passes: int) -> None:
        for _ in range(passes):
            points[inner] = (points[inner - 1] + 2 * points[inner] + points[inner + 1]) / 4

    relax(2)
    stops = np.searchsorted(owner, np.arange(0, len(lines) + LINES_AT_ONCE, LINES_AT_ONCE))
    for some in map(slice, stops[:-1], stops[1:]):
        moved, spots = cross_sections(points[some], owner[some], RIBBON_REACH_PX)
        weight = (probability.sample(spots) + np.float32(1)) ** 2
        points[some][moved] = (spots * weight).sum(axis=1) / weight.sum(axis=1)
    relax(SMOOTHING_PASSES)
    return shapely.linestrings(points, indices=owner)


def _without_tips(lines: Array) -> tuple[Array, Array]:
    """Stations along the lines, less those at loose ends, which thinning bends into hooks."""
    points, owner = stations(lines, SMOOTHING_STEP_PX)
    topology, counts = Topology.of(lines), np.bincount(owner)
    is_loose = (topology.degree[topology.ends] == 1) & (counts > 2 * TIP_STATIONS + 2)[:, None]
    rank = np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]
    at_tip = np.column_stack([rank, counts[owner] - 1 - rank]) < TIP_STATIONS
    kept = ~(at_tip & is_loose[owner]).any(axis=1)
    return points[kept], owner[kept]
