"""What can be reached in a given time, and who gets to a spot first."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry import mapping

from fireroad.errors import FireroadError, NoRouteError, PlaceError
from fireroad.geo import Array, geometry_array
from fireroad.routing.departure import Departure, departures, nearest_road
from fireroad.routing.drive import leg_points
from fireroad.routing.hazards import CLEAR
from fireroad.routing.places import Place
from fireroad.routing.positions import Position
from fireroad.routing.route import WORTH_SAYING_M, Route
from fireroad.routing.router import Router
from fireroad.routing.search import Arcs
from fireroad.routing.setting import NO_DISTANCE_M, Setting
from fireroad.words import metres, say

REACH_MINUTES = (5.0, 10.0, 20.0, 30.0)
LONGEST_REACH_MINUTES = 600
MOST_RANKED = 500
AS_CLOSE_M = 100.0  # a route that ends farther than this short of where it might does not arrive


class Reach(NamedTuple):
    """All the road within some minutes, nearer road included."""

    minutes: float
    departure: Departure
    stretches: Arcs

    @property
    def setting(self) -> Setting:
        return self.departure.setting

    @property
    def warnings(self) -> list[str]:
        off_road_m = self.departure.snap.off_road_m
        far = [say("The roads begin {length} from the start.", length=metres(off_road_m))]
        return self.departure.warnings + far * (off_road_m >= WORTH_SAYING_M)

    @property
    def length_m(self) -> float:
        return float(self.stretches.length_m.sum())

    @property
    def unverified_m(self) -> float:
        is_confirmed = self.setting.network.is_confirmed[self.stretches.road]
        return float(self.stretches.length_m[~is_confirmed].sum())

    @property
    def lines(self) -> Array:
        network, stretches = self.setting.network, self.stretches
        lines = network.lines[stretches.road]
        is_part = stretches.length_m < network.length_m[stretches.road] - NO_DISTANCE_M
        parts = leg_points(self.setting, stretches.take(is_part))
        lines[is_part] = geometry_array(map(shapely.linestrings, parts))
        return lines

    @property
    def geometry(self) -> shapely.MultiLineString:
        return shapely.MultiLineString(self.lines.tolist())

    def to_dict(self) -> dict[str, Any]:
        return {
            "minutes": self.minutes,
            "length_m": round(self.length_m, 1),
            "unverified_m": round(self.unverified_m, 1),
            "warnings": self.warnings,
            "geometry": mapping(self.geometry),
        }


def reach(setting: Setting, start: Position, minutes: Sequence[float]) -> list[Reach]:
    if not minutes or not all(0 < x <= LONGEST_REACH_MINUTES for x in minutes):
        raise FireroadError(
            say("The minutes must be above 0 and up to {most}.", most=LONGEST_REACH_MINUTES)
        )
    first = departures(setting, start)[0]
    tree = first.search("time", 60 * max(minutes))
    graph, leaving = tree.graph, tree.first
    arcs = graph.arcs.take(np.isfinite(tree.cost[graph.arcs.tail]) & (graph.arcs.road >= 0))
    set_off_s = np.r_[np.zeros(len(leaving.cost)), tree.cost[arcs.tail]]
    arcs = Arcs.join([leaving, arcs])
    is_clear = setting.zones.zone[arcs.road] == CLEAR
    arcs, set_off_s = arcs.take(is_clear), set_off_s[is_clear]
    return [Reach(x, first, _covered(arcs, 60 * x - set_off_s)) for x in sorted(set(minutes))]


def _covered(arcs: Arcs, left_s: Any) -> Arcs:
    """The stretches that the arcs get along in the time left, with their overlaps merged."""
    stop_m = arcs.from_m + (arcs.to_m - arcs.from_m) * (left_s / arcs.cost.clip(min=1e-9)).clip(
        0, 1
    )
    near, far = np.minimum(arcs.from_m, stop_m), np.maximum(arcs.from_m, stop_m)
    order = np.lexsort((near, arcs.road))
    order = order[(far - near)[order] > NO_DISTANCE_M]
    arcs, near, far = arcs.take(order), near[order], far[order]
    # Roads laid end to end, with room between them, let one running maximum serve them all.
    offset_m = np.cumsum(np.diff(arcs.road, prepend=-1) > 0) * (far.max(initial=0) + 1)
    so_far = np.r_[-1, np.maximum.accumulate(far + offset_m)][:-1]
    firsts = np.flatnonzero(near + offset_m > so_far + NO_DISTANCE_M)
    return arcs.take(firsts)._replace(from_m=near[firsts], to_m=np.maximum.reduceat(far, firsts))


class Ranked(NamedTuple):
    place: Place
    route: Route | None
    trouble: str | None  # why it does not get there

    def to_dict(self) -> dict[str, Any]:
        figures = self.route.figures() | {"warnings": self.route.warnings} if self.route else {}
        return self.place.to_dict() | {"trouble": self.trouble} | figures


def rank(setting: Setting, places: Sequence[Place], target: Position) -> list[Ranked]:
    """Quickest first. Those that do not arrive come last, with the reason."""
    if not 0 < len(places) <= MOST_RANKED:
        raise PlaceError(
            say(
                "There are {count} places to rank, and it takes 1 to {most}. Mark them with "
                "`fireroad places --kind`, or give them with --from or --places.",
                count=len(places),
                most=MOST_RANKED,
            )
        )
    closest_m = nearest_road(setting, target, "target").off_road_m
    zones = setting.zones
    around = zones.zone_at(target.point) and zones.hazard_at(target.point)

    def ranked(place: Place) -> Ranked:
        try:
            route = Router(setting).route(place.position, target)
        except (NoRouteError, PlaceError) as error:
            return Ranked(place, None, str(error))
        arrives = route.off_road_m <= closest_m + AS_CLOSE_M or (
            around and around.grown(around.margin_m + AS_CLOSE_M).covers(route.end.point)
        )
        is_fine = arrives and not route.not_safe
        return Ranked(place, route, None if is_fine else " ".join(route.warnings[:2]))

    found = map(ranked, places)
    return sorted(found, key=lambda x: (bool(x.trouble), x.route.time_s if x.route else np.inf))
