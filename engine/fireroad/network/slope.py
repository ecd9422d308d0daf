"""Each road's elevations and grade, from a model of the ground that is much rougher than a road.

A coarse model puts a hillside road now above and now below its true bed. So elevations are fitted
to the whole network at once: close to the model, but changing gently along every road.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
import shapely
from scipy.sparse import coo_array, diags_array
from scipy.sparse.linalg import spsolve

from fireroad.geo import Array, Plane, lengths_m
from fireroad.lines import Topology, merged, stations
from fireroad.network.joining import lines_of
from fireroad.network.update import Survey
from fireroad.roads import Road

# Points (lon, lat) -> their elevations, NaN where unknown, and the size of the model's pixels.
Terrain: TypeAlias = Callable[[Array], tuple[Array, Array]]

STEP_M = 30.0
SMOOTHING_PIXELS, LEAST_SMOOTHING_M = 3.0, 15.0
VOID_REACH_M = 500.0  # a grade is not carried farther than this into a void
CLIFF_PCT, CLIFF_M = 45.0, 4.0
SAME_LINE_M = 0.5


def with_slopes(survey: Survey, terrain: Terrain) -> Survey:
    if not survey.roads:
        return survey
    lines = lines_of(survey.roads)
    plane, topology = Plane(lines[0].coords[0][1]), Topology.of(lines)
    points, owner = stations(plane.flat(lines), STEP_M)
    ground, pixel_m = terrain(points / plane.scale)
    counts = np.bincount(owner)
    tips = np.column_stack([np.cumsum(counts) - counts, np.cumsum(counts) - 1])
    step_m = (lengths_m(lines) / (counts - 1)).clip(min=0.1)[owner]
    is_off_ground = np.array([x.is_off_ground for x in survey.roads])
    spot = np.arange(len(points)) + len(topology.points)
    spot[tips] = topology.ends
    share_m = step_m.copy()  # the road that each station speaks for
    share_m[tips] /= 2
    weight = share_m * np.isfinite(ground) * ~is_off_ground[owner]
    first = np.flatnonzero(owner[1:] == owner[:-1])
    # Roads are engineered, and a bridge or tunnel is one even ramp from end to end.
    smoothing_m = (SMOOTHING_PIXELS * np.nan_to_num(pixel_m)).clip(min=LEAST_SMOOTHING_M)
    stiffness = (smoothing_m**2 / step_m)[first]
    z = _fitted(spot, weight, np.nan_to_num(ground), first, stiffness)

    grade = np.zeros(len(lines))
    np.fmax.at(grade, owner[first], 100 * abs(z[first + 1] - z[first]) / step_m[first])
    void_m = np.bincount(owner, share_m * np.isnan(ground))
    is_known = np.isfinite(z[tips[:, 0]]) & (is_off_ground | (void_m < VOID_REACH_M))
    is_known &= np.bincount(owner, np.isfinite(pixel_m)) == counts
    texts, roads = [f"{value:.1f}" for value in z.tolist()], list(survey.roads)
    for i in np.flatnonzero(is_known).tolist():
        slope = (round(float(grade[i]), 1), " ".join(texts[tips[i, 0] : tips[i, 1] + 1]))
        if slope != (roads[i].grade_pct, roads[i].elevations):
            roads[i] = roads[i].changed(grade_pct=slope[0], elevations=slope[1])
    return replace(survey, roads=roads)


def with_earlier_slopes(survey: Survey, earlier: Sequence[Road]) -> Survey:
    """A road with no grade takes that of the earlier road that it is, or is a part of."""
    earlier = [road for road in earlier if road.elevations]
    if not earlier:
        return survey
    roads, plane = list(survey.roads), Plane(earlier[0].line.coords[0][1])
    bare = [i for i, road in enumerate(roads) if road.grade_pct is None]
    old, new = plane.flat(lines_of(earlier)), plane.flat(lines_of([roads[i] for i in bare]))
    for was, now in shapely.STRtree(new).query(shapely.buffer(old, SAME_LINE_M), "covers").T:
        tips = shapely.get_point(new[now], [0, -1])
        start, end = shapely.line_locate_point(old[was], tips, normalized=True)
        start, end = (0, 1) if start == end else (start, end)  # a loop
        z = earlier[was].profile_m()
        steps = np.linspace(start, end, max(2, round(abs(end - start) * (len(z) - 1)) + 1))
        part = np.interp(steps, np.linspace(0, 1, len(z)), z)
        roads[bare[now]] = roads[bare[now]].changed(
            grade_pct=earlier[was].grade_pct, elevations=" ".join(f"{x:.1f}" for x in part)
        )
    return replace(survey, roads=roads)


def _fitted(spot: Array, weight: Array, ground: Array, first: Array, stiffness: Array) -> Array:
    """Least squares: each spot is pulled to the ground, and to its neighbours along the road."""
    size, (a, b) = spot.max() + 1, (spot[first], spot[first + 1])
    pull = np.bincount(spot, weight, size)
    piece = Topology(np.empty((size, 2)), np.column_stack([a, b])).pieces()
    is_anchored = (np.bincount(piece, pull) > 0)[piece]
    entries = np.r_[stiffness, stiffness, -stiffness, -stiffness]
    springs = coo_array((entries, (np.r_[a, b, a, b], np.r_[a, b, b, a])), (size, size))
    system = (springs + diags_array(pull + ~is_anchored)).tocsc()
    z = spsolve(system, np.bincount(spot, weight * ground, size), "MMD_AT_PLUS_A")
    return np.where(is_anchored, z, np.nan)[spot]


def without_cliffs(survey: Survey, terrain: Terrain) -> Survey:
    """Less the inferred links and suspected gaps whose ends lie far above one another."""

    def falls(lines: Array) -> Array:
        z = terrain(Topology.tips(lines).reshape(-1, 2))[0].reshape(-1, 2)
        drop_m = abs(z[:, 1] - z[:, 0])
        return (drop_m > CLIFF_M) & (100 * drop_m > CLIFF_PCT * lengths_m(lines))

    is_link = [road.source == "inferred" and road.is_from_imagery for road in survey.roads]
    links = merged(lines_of(survey.roads)[np.array(is_link, bool)])
    cliffs = shapely.multilinestrings(links[falls(links)])
    shapely.prepare(cliffs)
    roads = [
        road
        for road, link in zip(survey.roads, is_link, strict=True)
        if not (link and cliffs.covers(road.line))
    ]
    steep = falls(np.array([gap.line for gap in survey.gaps], object))
    gaps = [gap for gap, is_steep in zip(survey.gaps, steep, strict=True) if not is_steep]
    return replace(survey, roads=roads, gaps=gaps)
