"""An open map: what it holds, and the planning that is done on it."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import shapely

from fireroad.editing import Editor, whereabouts
from fireroad.network.dead_ends import WaysOut
from fireroad.network.graph import Network
from fireroad.routing import dispatch
from fireroad.routing.departure import nearest_road
from fireroad.routing.escape import Escape, plan_escape
from fireroad.routing.hazards import DEFAULT_MARGIN_M, NEARBY_M, Hazard, Zones, nearby
from fireroad.routing.places import (
    TITLES,
    Place,
    checked_kind,
    find_by_name,
    find_by_part,
    unused_name,
)
from fireroad.routing.positions import NotAPositionError, Position, Spot, parse_position
from fireroad.routing.review import by_usefulness
from fireroad.routing.route import Route
from fireroad.routing.router import Router
from fireroad.routing.saved import SavedRoute, troubles_of
from fireroad.routing.setting import Setting
from fireroad.routing.snapping import too_far
from fireroad.routing.traps import DeadEnd, list_dead_ends
from fireroad.routing.vehicles import DEFAULT_VEHICLE, VEHICLES, Vehicle, find_vehicle
from fireroad.store.mark_rows import now
from fireroad.store.state import MapState
from fireroad.store.times import observed
from fireroad.summary import summarize
from fireroad.words import distance, noted, say

if TYPE_CHECKING:
    import networkx

VehicleChoice = Vehicle | str | Path

log = logging.getLogger(__name__)


class RoadMap:
    """A map file, read into memory. It keeps no file open, and sees what others save to it.

    Planning takes a `vehicle`, and in `avoid` any hazards beyond those stored in the map.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._state = MapState(self.path)
        self.edit = Editor(self._state, self.locate)
        self._situation: tuple[Any, ...] = ()
        self._settings: dict[tuple[Hazard, ...], tuple[Zones, dict[Vehicle, Setting]]] = {}

    @property
    def network(self) -> Network:
        return self._state.network

    @property
    def graph(self) -> "networkx.MultiGraph[int]":
        return self.network.graph

    @property
    def ways_out(self) -> WaysOut:
        return self._state.ways_out

    @property
    def hazards(self) -> Sequence[Hazard]:
        return self._state.hazards

    @property
    def places(self) -> Sequence[Place]:
        return self._state.places

    @property
    def revision(self) -> object:
        """Differs after any change to the file that this map has seen."""
        return sorted(self._state.revisions.items())

    def info(self) -> dict[str, Any]:
        """The map's figures, ready for JSON."""
        return summarize(self._state)

    def locate(self, spot: Spot) -> Position:
        """A position in any spelling, `(lat, lon)`, or the name of a place or road."""
        try:
            return parse_position(spot)
        except NotAPositionError:
            return find_by_name(str(spot), self.places, self.network)

    def route(
        self,
        start: Spot,
        target: Spot,
        via: Sequence[Spot] = (),
        *,
        vehicle: VehicleChoice = DEFAULT_VEHICLE,
        avoid: Sequence[Hazard] = (),
        shortest: bool = False,
        best_order: bool = False,
    ) -> Route:
        router = Router(self.setting(vehicle, avoid), shortest)
        stops = [self.locate(stop) for stop in via]
        return router.route(self.locate(start), self.locate(target), stops, best_order)

    def escape(
        self,
        start: Spot,
        safe: Sequence[Spot] = (),
        *,
        vehicle: VehicleChoice = DEFAULT_VEHICLE,
        avoid: Sequence[Hazard] = (),
    ) -> Escape:
        """To the `safe` spots, or else the marked safe places, or else a main road."""
        setting = self.setting(vehicle, avoid)
        given = [Place(self.locate(spot), str(spot), "safe") for spot in safe]
        for place in given:
            nearest_road(setting, place.position, noted("safe place"))
        marked = [place for place in self.places if place.kind == "safe"]
        return plan_escape(setting, self.locate(start), given or marked)

    def reach(
        self,
        start: Spot,
        minutes: Sequence[float] = dispatch.REACH_MINUTES,
        *,
        vehicle: VehicleChoice = DEFAULT_VEHICLE,
        avoid: Sequence[Hazard] = (),
    ) -> list[dispatch.Reach]:
        return dispatch.reach(self.setting(vehicle, avoid), self.locate(start), minutes)

    def rank(
        self,
        target: Spot,
        among: str | Sequence[Place] = "unit",
        *,
        vehicle: VehicleChoice = DEFAULT_VEHICLE,
        avoid: Sequence[Hazard] = (),
    ) -> list[dispatch.Ranked]:
        """The marked places of one kind, or the given ones, by driving time to the target."""
        setting = self.setting(vehicle, avoid)
        if isinstance(among, str):
            kind = checked_kind(among)
            among = [place for place in self.places if place.kind == kind]
        return dispatch.rank(setting, among, self.locate(target))

    def dead_ends(
        self, *, vehicle: VehicleChoice = DEFAULT_VEHICLE, avoid: Sequence[Hazard] = ()
    ) -> list[DeadEnd]:
        """What the hazards have cut off, then every area behind a single way in, longest first."""
        return list_dead_ends(self.setting(vehicle, avoid))

    def setting(
        self, vehicle: VehicleChoice = DEFAULT_VEHICLE, avoid: Sequence[Hazard] = ()
    ) -> Setting:
        """The roads as they are for a vehicle now. It is kept until something changes."""
        self._state.refresh()
        situation, chosen = (self.network, self.hazards, self.places), find_vehicle(vehicle)
        if situation != self._situation:
            self._situation, self._settings = situation, {}
        if (extra := tuple(avoid)) not in self._settings:
            self._warn_if_far(avoid)
            self._settings = {key: x for key, x in self._settings.items() if not key}
            self._settings[extra] = Zones(self.network, [*self.hazards, *avoid]), {}
        zones, settings = self._settings[extra]
        if chosen not in settings:
            settings[chosen] = Setting(zones, chosen, self.places, lambda: self.ways_out)
        return settings[chosen]

    def save_route(self, name: str, route: Route) -> None:
        self._state.save_route(name, route)

    def remove_route(self, name: str) -> None:
        self._state.remove_route(name)

    def saved_routes(self) -> list[SavedRoute]:
        """Each is checked again, against the roads and hazards as they are now."""
        self._state.refresh()
        largest = max(VEHICLES.values(), key=lambda x: x.mass_t)  # stands in for a user's own
        return [
            replace(
                x, troubles=troubles_of(x, self.setting(VEHICLES.get(x.fields["vehicle"], largest)))
            )
            for x in self._state.routes
        ]

    def suspected_gaps(self) -> list[dict[str, Any]]:
        """The most useful first: by likelihood, and the road that would get another way out."""
        return [
            whereabouts(gap.line) | {"likelihood": gap.likelihood, "frees_m": round(gain_m, 1)}
            for gap, gain_m in by_usefulness(self.ways_out)
        ]

    def search(self, text: str) -> list[tuple[str, Position]]:
        """The position that the text spells, or the places and roads with it in their names."""
        try:
            return [(text, parse_position(text))]
        except NotAPositionError:
            return find_by_part(text, self.places, self.network) or [(text, self.locate(text))]

    def drawn_hazard(
        self,
        corners: Sequence[Spot],
        margin_m: float = DEFAULT_MARGIN_M,
        name: str | None = None,
        observed_at: str | None = None,
    ) -> Hazard:
        """Observed now, unless said otherwise."""
        name = name or unused_name(say("Fire"), self.hazards)
        return Hazard(
            self.drawn_area(corners), name, "area", observed_at or observed(now()), margin_m
        )

    def new_place(self, spot: Spot, kind: str = "other", name: str | None = None) -> Place:
        title = say(TITLES[checked_kind(kind)])
        return Place(self.locate(spot), name or unused_name(title, self.places), checked_kind(kind))

    def drawn_area(self, corners: Sequence[Spot]) -> shapely.Geometry:
        """A hazard's shape. One spot is a point, and two are a line."""
        points = [self._near_the_map(self.locate(x), say("corner"))[::-1] for x in corners]
        hull = shapely.MultiPoint(points).convex_hull
        area = shapely.Polygon(points) if len(points) > 2 else hull
        return area if area.is_valid else hull  # its corners were given out of order

    def change_hazards(self, add: Sequence[Hazard] = (), remove: str | None = None) -> None:
        """Add some, and take out all of one name, in one step."""
        if (
            remove is not None and add and not nearby(self.network, add)
        ):  # a slip must not end a fire
            raise too_far(
                self.network, Position.of(add[0].shape.centroid.coords[0]), say("new hazard")
            )
        self._warn_if_far(add)
        self._state.change_hazards(add, remove)

    def change_places(self, add: Sequence[Place] = (), remove: Place | str | None = None) -> None:
        """Add some, and take out one, or all of one name, in one step."""
        for place in add:
            self._near_the_map(place.position, say("place {name!r}", name=place.name))
        self._state.change_places(add, remove)

    def _near_the_map(self, position: Position, role: str) -> Position:
        if self.network.roads and not nearby(self.network, [Hazard(position.point, role)]):
            raise too_far(self.network, position, role)
        return position

    def _warn_if_far(self, hazards: Sequence[Hazard]) -> None:
        if hazards and not nearby(self.network, hazards):
            log.warning(
                say(
                    "None of these hazards is within {distance} of the map. Check the file.",
                    distance=distance(NEARBY_M),
                )
            )


def open_map(path: str | Path) -> RoadMap:
    return RoadMap(path)
