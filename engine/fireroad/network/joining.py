"""Joining newly detected roads to the roads that a map already has."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from fireroad.centerlines.gaps import find_links
from fireroad.geo import Array, geometry_array, metres_per_degree
from fireroad.lines import Topology, split_at
from fireroad.roads import EDGE_REACH_PX, Road

SAME_ROAD_PX = 4  # a detected line this close to a confirmed road is that road
ATTACH_PX = 2 * SAME_ROAD_PX + 1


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


def defer_to_confirmed(new: Sequence[Road], confirmed: Sequence[Road], plane: Plane) -> list[Road]:
    """Both sets of roads, less what `new` repeats. What is left of it joins the confirmed roads."""
    if not new or not confirmed:
        return [*confirmed, *new]
    flat_confirmed = plane.flat(lines_of(confirmed))
    corridor, margin = (
        plane.on_earth(shapely.union_all(shapely.buffer(flat_confirmed, width)))
        for width in (SAME_ROAD_PX, 2 * SAME_ROAD_PX)
    )
    shapely.prepare([corridor, margin])
    rest = []
    for road in new:
        cut = road.line.difference(corridor) if corridor.intersects(road.line) else road.line
        parts = [part for part in shapely.get_parts(cut) if not part.is_empty]
        rest += [reshaped(road, part) for part in parts if not margin.covers(part)]

    old_ends = Topology.of(lines_of(new))
    already_loose = set(map(tuple, old_ends.points[old_ends.degree == 1].tolist()))
    ends = Topology.of(lines_of(rest))
    index, nodes = shapely.STRtree(flat_confirmed), Topology.of(lines_of(confirmed)).points
    node_index = shapely.STRtree(shapely.points(nodes * plane.scale))
    cut_roads, cut_points = [], []
    for number, side in np.argwhere(ends.degree[ends.ends] == 1).tolist():
        tip = ends.points[ends.ends[number, side]]
        spot = shapely.Point(tip * plane.scale)
        near = index.query_nearest(spot, ATTACH_PX)
        if tuple(tip) in already_loose or not len(near):
            continue
        foot = shapely.shortest_line(flat_confirmed[near[0]], spot).coords[0]
        if len(node := node_index.query_nearest(shapely.Point(foot), SAME_ROAD_PX)):
            joint = nodes[node[0]]
        else:
            joint = np.array(foot) / plane.scale
            cut_roads.append(near[0])
            cut_points.append(joint)
        points = list(rest[number].line.coords)
        points.insert(side * len(points), tuple(joint))
        rest[number] = reshaped(rest[number], shapely.LineString(points))
    return [*_split(confirmed, np.array(cut_roads), np.array(cut_points)), *rest]


def close_seam(
    roads: Sequence[Road], seam: shapely.Geometry, ground: shapely.Geometry, plane: Plane
) -> list[Road]:
    """Close the gaps at the seam between two surveys, by the same rules as any other gap."""
    if seam.is_empty or not roads:
        return list(roads)
    lines = lines_of(roads)
    flat_seam, flat_ground = plane.flat(geometry_array([seam, ground]))
    shapely.prepare([flat_seam, flat_ground])
    near = np.flatnonzero(shapely.intersects(lines, seam.envelope.buffer(100 / plane.scale.min())))
    links = find_links(
        plane.flat(lines[near]),
        flat_ground,
        lambda points: shapely.dwithin(flat_seam, shapely.points(points), EDGE_REACH_PX),
    )
    # Scaling back is not exact, and roads join only where their coordinates are.
    exact = {tuple(point * plane.scale): point for point in Topology.of(lines[near]).points}

    def on_earth(points: Array) -> Array:
        return np.array([exact.get(tuple(point), point / plane.scale) for point in points])

    added = [Road(shapely.LineString(on_earth(pair)), "inferred") for pair in links.ends]
    return [*_split(roads, near[links.cut_lines], on_earth(links.cut_points)), *added]


def _split(roads: Sequence[Road], cut_roads: Array, cut_points: Array) -> list[Road]:
    parts, origin = split_at(lines_of(roads), cut_roads, cut_points)
    was_cut = np.bincount(origin) > 1
    return [
        reshaped(roads[i], part) if was_cut[i] else roads[i]
        for part, i in zip(parts, origin, strict=True)
    ]
