"""Cutting stored roads, and joining them across the seam between two surveys."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from fireroad.centerlines.gaps import find_links
from fireroad.geo import Array, geometry_array, metres_per_degree
from fireroad.lines import Topology, split_at
from fireroad.roads import EDGE_REACH_PX, Road

SEAM_SURROUNDINGS_PX = 100  # farther than any link reaches
UNKNOWN_PROBABILITY = 0.15  # at a seam, the evidence of both surveys is gone


class Plane:
    """Longitude and latitude, stretched to the model's pixels around one place."""

    def __init__(self, lat: float, pixel_m: float) -> None:
        self.scale = metres_per_degree(lat) / pixel_m

    def flat(self, shapes: Any) -> Any:
        return shapely.transform(shapes, lambda lonlat: lonlat * self.scale)

    def on_earth(self, shapes: Any) -> Any:
        return shapely.transform(shapes, lambda xy: xy / self.scale)


def lines_of(roads: Sequence[Road]) -> Array:
    return geometry_array(road.line for road in roads)


def reshaped(road: Road, line: shapely.LineString) -> Road:
    """A part of a road. It gets a row of its own, with the fields of the old one."""
    return replace(road, line=line, id=None, part_of=road.id or road.part_of)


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
