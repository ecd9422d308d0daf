"""Cutting two surveys at the line where they meet, and joining them if both saw across it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from fireroad.geo import Array, Plane
from fireroad.lines import Topology
from fireroad.network.confirmed import joint_on
from fireroad.network.joining import lines_of, reshaped, split_roads
from fireroad.roads import Road

SAME_ROAD_PX = 3
FARTHEST_PX = 30  # a road that crosses the line at a slant is cut at two spots some way apart


class _Cut(NamedTuple):
    """An end that cutting made."""

    tip: tuple[float, ...]
    whole: shapely.LineString  # the road before it was cut


def spliced(
    old: Sequence[Road], new: Sequence[Road], ground: shapely.Geometry, plane: Plane | None
) -> tuple[list[Road], list[Road]]:
    """The old roads outside the ground and the new ones inside it.

    Given a plane, they are joined where they are one.
    """
    shapely.prepare(ground)
    outside, old_cuts = _clipped(old, ground, keeps_inside=False)
    inside, new_cuts = _clipped(new, ground, keeps_inside=True)
    if plane is None:
        return outside, inside
    inside, outside = _joined(inside, new_cuts, outside, plane)
    return _joined(outside, old_cuts, inside, plane)


def _clipped(
    roads: Sequence[Road], ground: shapely.Geometry, keeps_inside: bool
) -> tuple[list[Road], list[_Cut]]:
    kept, cuts, lines = [], [], lines_of(roads)
    flags = zip(shapely.covers(ground, lines), shapely.intersects(ground, lines), strict=True)
    for road, (is_inside, touches) in zip(roads, flags, strict=True):
        if not road.is_from_imagery:
            kept.append(road)
            continue
        if is_inside or not touches:
            kept += [road] if is_inside == keeps_inside else []
            continue
        rest = road.line & ground if keeps_inside else road.line - ground
        parts = [part for part in shapely.get_parts(rest) if part.length]
        kept += [reshaped(road, part) for part in parts]
        tips = {part.coords[side] for part in parts for side in (0, -1)}
        cuts += [
            _Cut(x, road.line) for x in sorted(tips - {road.line.coords[0], road.line.coords[-1]})
        ]
    return kept, cuts


def _joined(
    roads: Sequence[Road], cuts: Sequence[_Cut], others: Sequence[Road], plane: Plane
) -> tuple[list[Road], list[Road]]:
    """Lead each cut end that is still loose to the other survey, along the road as it was seen."""
    roads, targets = list(roads), lines_of(others)
    topology, index = Topology.of(lines_of([*roads, *others])), shapely.STRtree(plane.flat(targets))
    cut_roads: list[int] = []
    cut_points: list[Array] = []
    for cut in cuts:
        tip = np.array(cut.tip)
        node = topology.nodes_at(tip[None])[0]
        nearest = index.query_nearest(shapely.Point(tip * plane.scale), FARTHEST_PX)
        if node < 0 or topology.degree[node] != 1 or not len(nearest):
            continue
        joint = joint_on(targets[nearest[0]], tip, plane, SAME_ROAD_PX)
        link = plane.flat(shapely.linestrings([tip, joint]))
        is_beside = link.length <= SAME_ROAD_PX
        if is_beside or plane.flat(cut.whole).buffer(SAME_ROAD_PX).covers(link):
            ((number, side),) = np.argwhere(topology.ends == node).tolist()
            points = shapely.get_coordinates(roads[number].line)
            if is_beside:
                points[-side] = joint
            else:
                points = np.insert(points, side * len(points), joint, axis=0)
            roads[number] = roads[number].changed(line=shapely.linestrings(points))
            cut_roads.append(nearest[0])
            cut_points.append(joint)
    return (
        [road for road in roads if road.line.length],
        split_roads(others, np.array(cut_roads), np.array(cut_points)) if cut_roads else [*others],
    )
