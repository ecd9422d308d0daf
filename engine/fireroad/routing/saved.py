"""Routes that were saved earlier, and whether they can still be driven."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shapely

from fireroad.geo import degrees_around, distances_along_m, geometry_array, lengths_m
from fireroad.routing.positions import Position, parse_position
from fireroad.routing.setting import Setting
from fireroad.words import metres, noted, say

STEP_M = 5.0
SAME_ROAD_M = 8.0  # mapping again moves a road by less
NOTICEABLE_M = 15.0


@dataclass(frozen=True)
class SavedRoute:
    line: shapely.LineString  # longitude and latitude
    name: str
    fields: dict[str, Any]  # the columns of the layer `routes`, as they were when it was planned
    id: int
    troubles: list[str] = field(default_factory=list)  # why it is not safe now; empty if it is

    @property
    def is_unsafe(self) -> bool:
        """Now, or from the first, as one that starts inside a fire."""
        return bool(self.troubles or self.fields["not_safe"])

    @property
    def waypoints(self) -> list[Position]:
        """The start, the stops and the target that were asked for. Empty for a line from a GIS."""
        return [parse_position(x) for x in (self.fields["waypoints"] or "").split()]

    @property
    def directions(self) -> list[str]:
        return (self.fields["directions"] or "").splitlines()

    @property
    def warnings(self) -> list[str]:
        return (self.fields["warnings"] or "").splitlines()


def troubles_of(route: SavedRoute, setting: Setting) -> list[str]:
    """Plain sentences, the gravest first."""
    said, zones, network = [], setting.zones, setting.network
    exposed = zones.exposed_part(route.line)
    if (exposed_m := lengths_m(geometry_array(shapely.get_parts(exposed))).sum()) > 0.5:
        words = say(
            "{length} of it is within {hazard} or its margin.",
            length=metres(exposed_m),
            hazard=zones.hazard_at(exposed),
        )
        said.append(words)
    if not route.line.length:
        return said
    reach = degrees_around(route.line.centroid.y, SAME_ROAD_M)
    points = shapely.get_coordinates(route.line.segmentize(STEP_M / 111_320))
    middles, steps_m = (points[1:] + points[:-1]) / 2, np.diff(distances_along_m(points))
    near, spots = network.near(route.line, SAME_ROAD_M), shapely.points(middles)
    index = shapely.STRtree(network.lines[near])
    step, found = index.query_nearest(spots, reach, all_matches=False)
    roads = near[found]
    is_barred = ~setting.costs.allowed[roads] & (steps_m[step] > 0.01)
    for i in np.flatnonzero(is_barred)[:1]:
        cause, position = setting.costs.why_forbidden(roads[i]), Position.of(middles[step[i]])
        said.append(say("It is blocked by {cause} at {position}.", cause=cause, position=position))
    if (gone_m := np.delete(steps_m, step).sum()) > 0.5:
        said.append(say("{length} of it is no longer on a mapped road.", length=metres(gone_m)))
    else:  # a short link can go, and leave every step close to some road
        beside = np.unique(near[index.query(spots, "dwithin", distance=reach)[1]])
        pieces = network.topology.pieces(beside)[network.topology.ends[roads, 0]]
        for i in np.flatnonzero(np.diff(pieces))[:1]:
            position = Position.of(middles[step[i]])
            said.append(say("Its roads no longer join at {position}.", position=position))
    ways_out, planned = setting.ways_out, route.fields
    for flags, was_m, words in (
        (ways_out.island, planned["island_m"], noted("{length} of it now has no mapped way out.")),
        (ways_out.dead_end, planned["dead_end_m"], noted("{length} of it is now in a dead end.")),
    ):
        if (now_m := steps_m[step] @ flags[roads]) > (was_m or 0) * 1.05 + NOTICEABLE_M:
            said.append(say(words, length=metres(now_m)))
    return said
