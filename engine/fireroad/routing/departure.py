"""Where a crew joins the roads and, if it is in a hazard, by which of them it may leave."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fireroad.errors import NoRouteError
from fireroad.routing.drive import Drive
from fireroad.routing.hazards import CLEAR, INSIDE, MARGIN
from fireroad.routing.positions import Position
from fireroad.routing.search import Graph, Tree
from fireroad.routing.setting import EXPOSURE_FACTORS, Setting, WayOut
from fireroad.routing.snapping import FARTHEST_FROM_ROAD_M, Snap, snaps_near, too_far
from fireroad.words import distance, noted, say

START_SLACK_M = 25.0  # a GPS fix under trees cannot tell which of two such roads a vehicle is on
# An exit is as good as the best while it costs at most this much more driving in a margin.
AS_GOOD_SHARE, AS_GOOD_M = 0.25, 100.0


class Exit(NamedTuple):
    """Where a road leaves the hazard that a crew is in."""

    position: Position
    inside_m: float
    margin_m: float
    leads_out: bool  # whether the roads beyond it join the outside
    way_out: WayOut

    @property
    def exposure_m(self) -> float:
        return self.margin_m + self.inside_m * EXPOSURE_FACTORS[INSIDE] / EXPOSURE_FACTORS[MARGIN]


@dataclass(frozen=True)
class Departure:
    setting: Setting
    position: Position
    snap: Snap
    zone: int = CLEAR
    barred_by: str | None = None  # why the road that the crew is on is not used

    @cached_property
    def exits(self) -> list[Exit]:
        """Least exposed first. From a margin, none leads through the hazard itself."""
        setting, zone = self.setting, self.setting.zones.zone
        if zone[self.snap.road] == CLEAR:
            return []
        arcs = setting.arcs(np.flatnonzero(setting.open_from(self.zone) & (zone > CLEAR)), "length")
        tree = Graph(arcs, 2 * setting.nodes).search(setting.leaving(self.snap, "length"))
        clear, exits = setting.graph("length").arcs, []
        leads_out = np.bincount(clear.tail, ~setting.ways_out.island[clear.road], setting.nodes) > 0
        for node in np.unique(
            clear.tail[np.isfinite(tree.cost[clear.tail + setting.nodes])]
        ).tolist():
            drive = Drive(setting, tree.path_to(node + setting.nodes))
            inside_m, margin_m = (drive.metres_on(zone == x) for x in (INSIDE, MARGIN))
            way_out = WayOut((self.snap.road, *drive.roads.tolist()), (node,))
            position = Position.of(setting.network.topology.points[node])
            exits.append(Exit(position, inside_m, margin_m, bool(leads_out[node]), way_out))
        if not exits:
            raise NoRouteError(
                say(
                    "NOT SAFE. No mapped road leads the {vehicle} clear of {hazard} without going "
                    "deeper into it. Look for a way out on foot.",
                    vehicle=setting.costs.vehicle,
                    hazard=setting.zones.hazard_at(self.position.point),
                )
            )
        return sorted(exits, key=lambda way_out: way_out.exposure_m)

    @property
    def way_out(self) -> WayOut:
        """By the best exits and no others, so that no target draws a crew on through a fire."""
        most_m = (1 + AS_GOOD_SHARE) * self.exits[0].exposure_m + AS_GOOD_M if self.exits else 0
        best = [x.way_out for x in self.exits if x.exposure_m <= most_m]
        return WayOut(*(tuple(sorted({x for way in best for x in way[i]})) for i in (0, 1)))

    @property
    def warnings(self) -> list[str]:
        said, zones = [], self.setting.zones
        if self.zone:
            words = (
                noted("NOT SAFE. The start is inside {hazard}.")
                if self.zone == INSIDE
                else noted("The start is in the margin of {hazard}.")
            )
            said.append(say(words, hazard=zones.hazard_at(self.position.point)))
        if self.barred_by:
            words = noted("The road at the start is barred to the {vehicle} by {cause}.")
            said.append(say(words, vehicle=self.setting.costs.vehicle, cause=self.barred_by))
        return said

    def search(self, measure: str, limit: float = np.inf) -> Tree:
        graph = self.setting.graph(measure, self.way_out)
        return graph.search(self.setting.leaving(self.snap, measure), limit)


def nearest_road(setting: Setting, position: Position, role: str) -> Snap:
    if not setting.network.roads:
        raise NoRouteError(
            say("This map has no roads. Map imagery that shows some, or add --roads.")
        )
    for snap in snaps_near(setting.network, position)[:1]:
        return snap
    raise too_far(setting.network, position, say(role))


def departures(setting: Setting, start: Position) -> list[Departure]:
    """The nearest road point, and any about as near on roads that do not join that one.

    A second point on the same roads could lie beyond a barrier.
    """
    network, nearest = setting.network, nearest_road(setting, start, noted("start"))
    zone = int(setting.zones.zone_at(start.point))

    def is_walkable(snap: Snap) -> bool:
        return (
            not setting.zones.hazards
            or setting.zones.zone_between(start, snap.position(network)) <= zone
        )

    for slack_m in (START_SLACK_M, FARTHEST_FROM_ROAD_M):
        near = snaps_near(network, start, slack_m, setting.open_from(zone))
        if snaps := [*filter(is_walkable, near[:200])]:
            break
    else:
        raise NoRouteError(
            say(
                "No road that the {vehicle} may use is within {length} of the start, on its "
                "side of the hazards. Try another vehicle.",
                vehicle=setting.costs.vehicle,
                length=distance(FARTHEST_FROM_ROAD_M),
            )
        )
    snaps = [x for x in snaps if x.off_road_m <= snaps[0].off_road_m + START_SLACK_M]
    pieces = {network.pieces[x.road]: x for x in snaps[::-1]} if snaps[1:] else {0: snaps[0]}
    is_barred = (
        not setting.costs.allowed[nearest.road] and snaps[0].off_road_m > nearest.off_road_m + 0.5
    )
    barred_by = setting.costs.why_forbidden(nearest.road) if is_barred else None
    firsts = sorted(pieces.values(), key=lambda snap: snap.off_road_m)
    return [Departure(setting, start, snap, zone, barred_by) for snap in firsts]
