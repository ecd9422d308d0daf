"""The list of dead ends, and of what the hazards have cut off."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from fireroad.geo import Array, LonLat, Plane
from fireroad.network.dead_ends import Areas, WaysOut
from fireroad.routing.hazards import CLEAR
from fireroad.routing.places import TURNING_REACH_M, turning_spots
from fireroad.routing.setting import Setting


@dataclass(frozen=True)
class DeadEnd:
    entrance: LonLat
    length_m: float  # all the road behind the entrance, loops and branches included
    roads: tuple[int, ...]
    name: str | None
    has_turning_area: bool  # a marked one, or a loop
    ways_out: int  # 0 for road that is cut off
    by_hazard: bool  # a hazard, closure or limit has taken a way out from some of it

    def to_dict(self) -> dict[str, Any]:
        return {
            "length_m": round(self.length_m, 1),
            "entrance": list(self.entrance),
            "name": self.name,
            "has_turning_area": self.has_turning_area,
            "ways_out": self.ways_out,
            "by_hazard": self.by_hazard,
        }


def list_dead_ends(setting: Setting) -> list[DeadEnd]:
    """What is cut off, and then the dead ends; each longest first."""
    now = setting.ways_out
    usual = ~setting.network.has("barrier", "block")
    has_changed = not np.array_equal(usual, setting.usable)
    before = WaysOut(setting.network, usual) if has_changed else now
    found = _described(setting, now.dead_ends, 1, ~before.dead_end)
    if has_changed:
        found += [x for x in _described(setting, now.islands, 0, ~before.island) if x.by_hazard]
    return sorted(found, key=lambda area: (area.ways_out, -area.length_m))


def _described(setting: Setting, areas: Areas, ways_out: int, was_better: Array) -> list[DeadEnd]:
    network, count = setting.network, len(areas.length_m)
    roads = np.flatnonzero(areas.of_road >= 0)
    roads = roads[np.argsort(areas.of_road[roads], kind="stable")]
    area = areas.of_road[roads]
    sizes = np.bincount(area, minlength=count)
    nodes = np.unique(area[:, None] * setting.nodes + network.topology.ends[roads]) // setting.nodes
    can_turn = sizes >= np.bincount(nodes, minlength=count)  # a tree has one node more than roads
    can_turn[areas.of_road[_at_turning_areas(setting, roads)]] = True
    by_hazard = np.bincount(area, was_better[roads], count) > 0
    numbers, stops = roads.tolist(), np.cumsum(sizes).tolist()
    rows = (network.topology.points[areas.entrance], areas.length_m, sizes, can_turn, by_hazard)
    found = []
    for stop, (lon, lat), length_m, size, turns, changed in zip(
        stops, *(x.tolist() for x in rows), strict=True
    ):
        own = tuple(numbers[stop - size : stop])
        name = next((name for i in own if (name := network.roads[i].name)), None)
        found.append(DeadEnd((lon, lat), length_m, own, name, turns, ways_out, changed))
    return found


def _at_turning_areas(setting: Setting, roads: Array) -> Array:
    spots = turning_spots(setting.places)
    if not len(spots):
        return roads[:0]
    plane = Plane(spots[0].y)
    spots = plane.flat(spots[setting.zones.zone_at(spots) == CLEAR])
    lines = plane.flat(setting.network.lines)
    nearest = shapely.STRtree(lines).query_nearest(spots, TURNING_REACH_M)[1]
    return np.intersect1d(nearest, roads)
