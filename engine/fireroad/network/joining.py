"""Cutting stored roads, and joining them across the seam between two surveys."""

from collections.abc import Sequence

import numpy as np
import shapely

from fireroad.centerlines.gaps import find_links
from fireroad.geo import Array, Plane, geometry_array
from fireroad.lines import Topology, split_at
from fireroad.roads import EDGE_REACH_PX, Road

SEAM_SURROUNDINGS_PX = 100  # farther than any link reaches
UNKNOWN_PROBABILITY = 0.15  # at a seam, the evidence of both surveys is gone


def lines_of(roads: Sequence[Road]) -> Array:
    return geometry_array(road.line for road in roads)


def reshaped(road: Road, line: shapely.LineString) -> Road:
    """A part of a road, with its fields and its share of the elevations."""
    profile = road.profile_m()
    if not profile:
        return road.changed(line=line)
    first, last = road.line.project(shapely.get_point(line, [0, -1]), normalized=True)
    last = last or float(road.line.is_closed)
    steps = max(1, round(abs(last - first) * (len(profile) - 1)))
    part = np.interp(np.linspace(first, last, steps + 1), np.linspace(0, 1, len(profile)), profile)
    return road.changed(line=line, elevations=" ".join(f"{z:.1f}" for z in part))


def close_seam(
    roads: Sequence[Road], seam: shapely.Geometry, ground: shapely.Geometry, plane: Plane
) -> list[Road]:
    """Close the gaps at the seam between two surveys, by the same rules as any other gap."""
    if seam.is_empty or not roads:
        return list(roads)
    lines = lines_of(roads)
    flat_seam, flat_ground = plane.flat(geometry_array([seam, ground]))
    shapely.prepare([flat_seam, flat_ground])
    near = np.flatnonzero(
        shapely.intersects(lines, seam.envelope.buffer(SEAM_SURROUNDINGS_PX / plane.scale.min()))
    )
    links = find_links(
        plane.flat(lines[near]),
        flat_ground,
        lambda points: shapely.dwithin(flat_seam, shapely.points(points), EDGE_REACH_PX),
        lambda points: np.full(points.shape[:-1], UNKNOWN_PROBABILITY),
    )
    # Scaling back is not exact, and roads join only where their coordinates are.
    exact = {tuple(point * plane.scale): point for point in Topology.of(lines[near]).points}

    def on_earth(points: Array) -> Array:
        return np.array([exact.get(tuple(point), point / plane.scale) for point in points])

    paths = map(shapely.get_coordinates, shapely.simplify(links.paths, 0.25))
    added = [Road(shapely.LineString(on_earth(path)), "inferred") for path in paths]
    return [*split_roads(roads, near[links.cut_lines], on_earth(links.cut_points)), *added]


def split_roads(roads: Sequence[Road], cut_roads: Array, cut_points: Array) -> list[Road]:
    parts, origin = split_at(lines_of(roads), cut_roads, cut_points)
    was_cut = np.bincount(origin) > 1
    return [
        reshaped(roads[i], part) if was_cut[i] else roads[i]
        for part, i in zip(parts, origin, strict=True)
    ]
