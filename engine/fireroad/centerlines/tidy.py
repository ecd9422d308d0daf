"""Removing what thinning adds: spurs, split junctions and pixel steps."""

import numpy as np
import shapely

from fireroad.geo import Array
from fireroad.lines import Topology, merged, stations

LONGEST_SPUR_PX = 10  # a bulge in a road's outline thins to a stub up to this long
SPLIT_JUNCTION_PX = 5  # a crossing thins to two forks up to this far apart
SMALLEST_RING_PX = 25  # a vehicle cannot drive round anything shorter
SMOOTHING_STEP_PX = 2
SMOOTHING_PASSES = 4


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


def smooth(lines: Array) -> Array:
    """Iron out pixel steps, leaving each line's ends where they are."""
    if not len(lines):
        return lines
    points, owner = stations(lines, SMOOTHING_STEP_PX)
    inner = np.flatnonzero(owner[:-2] == owner[2:]) + 1
    for _ in range(SMOOTHING_PASSES):
        points[inner] = (points[inner - 1] + 2 * points[inner] + points[inner + 1]) / 4
    return shapely.linestrings(points, indices=owner)
