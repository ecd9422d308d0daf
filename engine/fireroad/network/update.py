"""Adding a new survey to a map: it replaces what was detected on its ground, and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from fireroad.geo import (
    WGS84,
    Array,
    area_km2,
    degrees_around,
    geometry_array,
    local_crs,
    reproject,
)
from fireroad.lines import Topology, split_at
from fireroad.network.ground import mapped_ground
from fireroad.roads import MACHINE_SOURCES, Coverage, Road

MUCH_COARSER = 2.0
SEAM_END_PX = 14  # both sides of a seam stop short of it
SEAM_SIDE_PX = 4
SLIVER_PX = 2


@dataclass(frozen=True)
class Survey:
    roads: Sequence[Road] = ()
    coverage: Sequence[Coverage] = ()


def combine(old: Survey, new: Survey) -> Survey:
    """Lay `new` over `old`, except where `old` was mapped in much finer detail."""
    if not new.coverage:
        return old
    pixel_m = new.coverage[0].model_pixel_m
    finer = [part for part in old.coverage if part.model_pixel_m * MUCH_COARSER <= pixel_m]
    new = _without(new, mapped_ground(finer), pixel_m)
    if not new.coverage:
        return old
    ground = mapped_ground(new.coverage)
    old = _without(old, ground, pixel_m)
    roads = [*old.roads, *_joined(new.roads, old.roads, ground, pixel_m)]
    return Survey(roads, [*old.coverage, *new.coverage])


def _without(survey: Survey, ground: shapely.Geometry, pixel_m: float) -> Survey:
    """The survey less what a machine found on this ground."""
    if ground.is_empty:
        return survey
    sliver = degrees_around(ground.centroid.y, SLIVER_PX * pixel_m)
    surroundings = ground.buffer(sliver)
    shapely.prepare([ground, surroundings])
    roads = []
    for road in survey.roads:
        if road.source not in MACHINE_SOURCES or not ground.intersects(road.line):
            roads.append(road)
        elif not surroundings.covers(road.line):
            parts = shapely.get_parts(road.line.difference(ground))
            roads += [replace(road, line=p, id=None) for p in parts if not surroundings.covers(p)]
    coverage = []
    for part in survey.coverage:
        areas = shapely.get_parts(part.ground.difference(ground))
        areas = [area for area in areas if area_km2(area) and not surroundings.covers(area)]
        if areas:
            coverage.append(replace(part, ground=shapely.MultiPolygon(areas)))
    return Survey(roads, coverage)


def _joined(
    new: Sequence[Road], old: Sequence[Road], ground: shapely.Geometry, pixel_m: float
) -> list[Road]:
    """The new roads, with inferred links to the old roads that end at them."""
    if not new or not old:
        return list(new)
    lines = geometry_array(road.line for road in new)
    old_ends = _ends_to_join(old, ground, degrees_around(ground.centroid.y, SEAM_END_PX * pixel_m))
    topology = Topology.of(lines)
    old_ends = old_ends[~np.isin(old_ends @ (1, 1j), topology.points @ (1, 1j))]
    new_ends = topology.points[topology.degree == 1]
    plane = local_crs(*ground.centroid.coords[0])
    flat_lines, flat_old, flat_new = (
        reproject(shapes, WGS84, plane)
        for shapes in (lines, shapely.points(old_ends), shapely.points(new_ends))
    )
    links = {i: new_ends[j] for i, j in _closest_pairs(flat_old, flat_new, SEAM_END_PX * pixel_m)}
    cut_lines, cut_points = [], []
    beside = shapely.STRtree(flat_lines).query_nearest(
        flat_old, max_distance=SEAM_SIDE_PX * pixel_m, all_matches=False
    )
    for end, line in beside.T:
        if end not in links:
            foot = shapely.shortest_line(lines[line], shapely.Point(old_ends[end])).coords[0]
            links[end] = np.array(foot)
            cut_lines.append(line)
            cut_points.append(foot)
    parts, origin = split_at(lines, np.array(cut_lines), np.array(cut_points))
    return [replace(new[i], line=part) for part, i in zip(parts, origin, strict=True)] + [
        Road(shapely.LineString([old_ends[end], point]), "inferred")
        for end, point in links.items()
        if tuple(old_ends[end]) != tuple(point)
    ]


def _ends_to_join(old: Sequence[Road], ground: shapely.Geometry, reach: float) -> Array:
    topology = Topology.of(geometry_array(road.line for road in old))
    loose = topology.points[topology.degree == 1]
    return loose[shapely.dwithin(ground, shapely.points(loose), reach)]


def _closest_pairs(these: Array, those: Array, reach: float) -> list[tuple[int, int]]:
    """Pair points off, closest first, so that two parallel tracks are not joined crosswise."""
    near = shapely.STRtree(those).query(these, "dwithin", distance=reach)
    pairs: dict[int, int] = {}
    taken = set()
    for i, j in near.T[np.argsort(shapely.distance(these[near[0]], those[near[1]]))].tolist():
        if i not in pairs and j not in taken:
            pairs[i] = j
            taken.add(j)
    return list(pairs.items())
