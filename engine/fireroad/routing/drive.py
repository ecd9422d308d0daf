"""A drive along a chain of roads, and what is met on the way."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely

from fireroad.geo import Array, Plane, distances_along_m, stretch_of
from fireroad.routing.hazards import CLEAR
from fireroad.routing.places import TURNING_REACH_M, turning_spots
from fireroad.routing.positions import Position
from fireroad.routing.search import Arcs
from fireroad.routing.setting import NO_DISTANCE_M, Setting
from fireroad.words import noted

ONE_LANDMARK_M = 10.0  # a gate between two roads is on both


class Landmark(NamedTuple):
    kind: str
    along_m: float
    position: Position

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "along_m": round(self.along_m), "position": self.position.lonlat}


class Drive:
    def __init__(self, setting: Setting, arcs: Arcs) -> None:
        is_driven = (arcs.road >= 0) & (arcs.length_m > NO_DISTANCE_M)
        self.setting, self.network = setting, setting.network
        self.legs = arcs.take(is_driven if is_driven.any() else np.flatnonzero(arcs.road >= 0)[:1])
        self.roads, self.lengths_m = self.legs.road, self.legs.length_m
        self.starts_m = np.cumsum(self.lengths_m) - self.lengths_m
        self.length_m = float(self.lengths_m.sum())
        self.time_s = float(self.lengths_m @ setting.costs.s_per_m[self.roads])

    def metres_on(self, flags: Array) -> float:
        """`flags` has one value for each road of the network."""
        return float(self.lengths_m @ flags[self.roads])

    @cached_property
    def points(self) -> Array:
        parts = leg_points(self.setting, self.legs)
        points = np.concatenate(parts)
        points = points[np.r_[True, np.diff(points, axis=0).any(axis=1)]]
        return points if len(points) > 1 else points[[0, 0]]

    @cached_property
    def line(self) -> shapely.LineString:
        return shapely.LineString(self.points)

    @cached_property
    def _along_m(self) -> Array:
        return distances_along_m(self.points)

    def points_at(self, along_m: Array) -> Array:
        return np.stack([np.interp(along_m, self._along_m, x) for x in self.points.T], axis=-1)

    def landmark(self, kind: str, along_m: float) -> Landmark:
        return Landmark(kind, float(along_m), Position.of(self.points_at(np.array(along_m))))

    @cached_property
    def end_nodes(self) -> Array:
        """The node at the end of each leg, or -1 for one that stops midway."""
        ends, legs = self.network.topology.ends[self.roads], self.legs
        at_last = legs.to_m > self.network.length_m[self.roads] - NO_DISTANCE_M
        return np.where(legs.to_m < NO_DISTANCE_M, ends[:, 0], np.where(at_last, ends[:, 1], -1))

    @cached_property
    def profile(self) -> list[Array]:
        """For each leg that has elevations, rows of metres along the drive and metres high."""
        parts, legs = [], self.legs
        for road, from_m, to_m, start_m in zip(
            self.roads, legs.from_m, legs.to_m, self.starts_m, strict=True
        ):
            if heights := self.network.roads[road].profile_m():
                along_m = np.linspace(0, self.network.length_m[road], len(heights))
                stops = along_m.clip(*sorted((from_m, to_m)))[:: 1 if from_m < to_m else -1]
                parts.append(
                    np.c_[start_m + abs(stops - from_m), np.interp(stops, along_m, heights)]
                )
        return parts

    @cached_property
    def climb_m(self) -> float | None:
        """The sum of the ascents, or None if much of the way has no elevations."""
        is_known = np.isfinite(self.network.numbers("grade_pct"))
        if self.metres_on(is_known) < 0.9 * self.length_m or not is_known[self.roads].any():
            return None
        return float(sum(np.diff(part[:, 1]).clip(min=0).sum() for part in self.profile))

    @cached_property
    def obstacles(self) -> list[Landmark]:
        network, found = self.network, []
        unrated = network.has("structure", "bridge") & np.isnan(network.numbers("weight_limit_t"))
        kinds = {
            noted("gate"): network.has("barrier", "gate"),
            noted("ford"): network.has("structure", "ford"),
            noted("bridge of unknown capacity"): unrated,
        }
        for kind, flags in kinds.items():
            legs = np.flatnonzero(flags[self.roads])
            since_m = (
                self.starts_m[legs] - np.r_[-np.inf, (self.starts_m + self.lengths_m)[legs][:-1]]
            )
            found += [self.landmark(kind, m) for m in self.starts_m[legs[since_m > ONE_LANDMARK_M]]]
        return sorted(found, key=lambda landmark: landmark.along_m)

    @cached_property
    def dead_ends(self) -> list[tuple[Position, float]]:
        """The entrance of each that it enters, and all the road behind that."""
        ways_out = self.setting.ways_out
        if not ways_out.dead_end[self.roads].any():
            return []
        areas, points = ways_out.dead_ends, self.network.topology.points
        return [
            (Position.of(points[areas.entrance[area]]), float(areas.length_m[area]))
            for area in dict.fromkeys(areas.of_road[self.roads].tolist())
            if area >= 0
        ]

    @cached_property
    def last_turn(self) -> Landmark | None:
        """The last junction or marked turning area, clear of any hazard."""
        setting, ends_m = self.setting, self.starts_m + self.lengths_m
        found = [(noted("junction"), m) for m in ends_m[setting.branches[self.end_nodes] > 2][-1:]]
        plane = Plane(self.points[-1, 1])
        line, spots = plane.flat(self.line), turning_spots(setting.places)
        spots = plane.flat(spots[setting.zones.zone_at(spots) == CLEAR])
        shapely.prepare(line)
        for spot in spots[shapely.dwithin(line, spots, TURNING_REACH_M)] if line.length else ():
            found.append(
                (noted("turning area"), line.project(spot, normalized=True) * self.length_m)
            )
        return self.landmark(*max(found, key=lambda x: x[1])) if found else None


def leg_points(setting: Setting, legs: Arcs) -> list[Array]:
    network = setting.network
    lines = network.lines[legs.road]
    points, stops = shapely.get_coordinates(lines), np.cumsum(shapely.get_num_coordinates(lines))
    is_whole = legs.length_m >= network.length_m[legs.road]
    parts, start = [], 0
    rows = (stops, is_whole, legs.from_m, legs.to_m)
    for stop, whole, from_m, to_m in zip(*(values.tolist() for values in rows), strict=True):
        own, start = points[start:stop], stop
        parts.append(
            own[:: 1 if from_m <= to_m else -1] if whole else stretch_of(own, from_m, to_m)
        )
    return parts
