"""Finding the roads that now stand where a line once did, and passing its fields on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from fireroad.geo import Array, Plane
from fireroad.network.confirmed import WANDER_PX, joint_on
from fireroad.network.joining import lines_of, split_roads
from fireroad.roads import LIMITS, Road

SNAP_TO_NODE_M = 6.0
LEAST_FOUND_SHARE = 0.7  # of a line's length; with less, its road counts as lost
LABELS = ("name", "road_class", "surface", "track_grade", "structure", "access")


@dataclass(frozen=True)
class Match:
    along: list[Road]  # cut to the line's ends
    others: list[Road]
    is_lost: bool


class Matcher:
    def __init__(self, lat: float, pixel_m: float) -> None:
        self.plane, self.reach_m = Plane(lat), WANDER_PX * pixel_m

    def nearest(
        self, roads: Sequence[Road], point: Array, reach_m: float
    ) -> tuple[int, Array] | None:
        """The closest of the roads and the point on it, which is a node if one is close."""
        spot = shapely.Point(point * self.plane.scale)
        gaps_m = shapely.distance(self.plane.flat(lines_of(roads)), spot)
        if gaps_m.min(initial=np.inf) > reach_m:
            return None
        number = int(gaps_m.argmin())
        return number, joint_on(roads[number].line, point, self.plane, SNAP_TO_NODE_M)

    def cut_at(self, roads: Sequence[Road], point: Array) -> list[Road]:
        found = self.nearest(roads, point, self.reach_m)
        return (
            split_roads(roads, np.array(found[:1]), np.array(found[1:])) if found else list(roads)
        )

    def match(self, roads: Sequence[Road], line: shapely.LineString) -> Match:
        flat, parts = self.plane.flat(line), self.plane.flat(lines_of(roads))
        is_along = flat.buffer(0.2).covers(parts)  # the very road, whole or split
        if shapely.length(parts[is_along]).sum() < max(flat.length - 1, flat.length / 2):
            for tip in shapely.get_coordinates(line)[[0, -1]]:
                roads = self.cut_at(roads, tip)
            parts = self.plane.flat(lines_of(roads))
            is_along = self._follow(parts, flat)
        return Match(
            [road for road, flag in zip(roads, is_along, strict=True) if flag],
            [road for road, flag in zip(roads, is_along, strict=True) if not flag],
            bool(shapely.length(parts[is_along]).sum() < LEAST_FOUND_SHARE * flat.length),
        )

    def _follow(self, parts: Array, line: shapely.LineString) -> Array:
        inside_m = shapely.length(shapely.intersection(parts, line.buffer(self.reach_m)))
        tips = shapely.get_point(parts[:, None], [0, -1])
        spread_m, length_m = (
            np.ptp(shapely.line_locate_point(line, tips), axis=1),
            shapely.length(parts),
        )
        runs_along = (spread_m > length_m / 2) | (inside_m > 3 * self.reach_m)
        return (inside_m > LEAST_FOUND_SHARE * length_m) & runs_along

    def pass_on(
        self, gone: Sequence[Road], roads: Sequence[Road], with_labels: bool = False
    ) -> list[Road]:
        """The roads, with the restrictions, and perhaps the labels, of those that they replace."""
        marked = [x for x in gone if is_restricted(x) or (with_labels and _labels(x))]
        if not marked:
            return list(roads)
        index, pieces = shapely.STRtree(lines_of(roads)), [[road] for road in roads]
        for old in marked:
            around = self.plane.on_earth(self.plane.flat(old.line).envelope.buffer(self.reach_m))
            near = np.sort(index.query(around, "intersects"))
            if not len(near):
                continue
            found = self.match([piece for i in near for piece in pieces[i]], old.line)
            along, others = found.along, found.others
            if with_labels:
                along = [road.changed(**_labels(old)) for road in along]
            middle = shapely.get_coordinates(old.line.interpolate(0.5, normalized=True))[0]
            if not along and (closest := self.nearest(others, middle, self.reach_m)):
                along = [others.pop(closest[0])]  # a barrier is too short to be followed
                old = old._replace(oneway=None)
            for i in near:
                pieces[i] = []
            for piece in others + [stricter(x, old) if is_restricted(old) else x for x in along]:
                inner = piece.line.interpolate(0.5, normalized=True)
                pieces[near[shapely.distance(index.geometries[near], inner).argmin()]].append(piece)
        return [piece for some in pieces for piece in some]


def _labels(road: Road) -> dict[str, Any]:
    """What only a person can have written on a detected road."""
    labels = {name: value for name in LABELS if (value := getattr(road, name)) is not None}
    has_extra = any(value is not None for value in (road.extra or {}).values())
    return labels | {"extra": road.extra} if has_extra else labels


def is_restricted(road: Road) -> bool:
    return any(getattr(road, name) for name in ("closed", "barrier", "oneway", *LIMITS))


def stricter(road: Road, other: Road) -> Road:
    """The road, under the other's restrictions as well as its own."""
    fields: dict[str, Any] = {
        name: strictest(name, getattr(road, name), getattr(other, name)) for name in LIMITS
    }
    fields["barrier"] = min(filter(None, (road.barrier, other.barrier)), default=None)
    fields["closed"] = road.closed or other.closed or road.closed
    if other.oneway and not road.oneway:
        first, last = other.line.project(shapely.get_point(road.line, [0, -1]))
        fields["oneway"] = True
        if first > last:
            fields["line"] = road.line.reverse()
            fields["elevations"] = " ".join((road.elevations or "").split()[::-1]) or None
    return (
        road
        if all(getattr(road, x) == value for x, value in fields.items())
        else road.changed(**fields)
    )


def strictest(name: str, *limits: float | None) -> float | None:
    return (max if name == "grade_limit_pct" else min)(filter(None, limits), default=None)
