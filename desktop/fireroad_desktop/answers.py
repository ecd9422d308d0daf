"""The engine's answer to a plan, laid out for the panel and the map. Made on the worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import NamedTuple

import shapely

from fireroad.geo import Array, geometry_array
from fireroad.roadmap import RoadMap
from fireroad.routing.hazards import Hazard
from fireroad.routing.notes import exit_notes, route_notes
from fireroad.routing.places import Place
from fireroad.routing.positions import Position
from fireroad.routing.route import Route
from fireroad.routing.vehicles import Vehicle
from fireroad.words import distance, metres, minutes, say
from fireroad_export import looks

OFF_ROAD = looks.ROUTE._replace(width_px=4, dashes_px=(4, 6))  # straight to the start and target


class Plan(NamedTuple):
    target: Position | None = None
    start: Position | None = None
    stops: tuple[Position, ...] = ()
    question: str = "route"  # or escape, reach, or the kind of place to rank
    gps: str = ""  # `live` while the start follows the GPS, and `old` once its fix has gone


class Line(NamedTuple):
    text: str
    role: str = ""  # heading, caution or danger
    colour: str = ""  # of a swatch before it
    place: Place | None = None  # that a click starts a route from


@dataclass(frozen=True)
class Answer:
    headline: str = ""
    lines: Sequence[Line] = ()
    drawn: Sequence[tuple[Array, looks.Look]] = ()
    route: Route | None = None
    profile: Sequence[Array] = ()
    extent: shapely.Geometry = field(default_factory=shapely.Polygon)

    @property
    def alarm(self) -> str:
        return next((line.text for line in self.lines if line.role == "danger"), "")


def answer(plan: Plan, vehicle: Vehicle, spelling: str, road_map: RoadMap) -> Answer:
    found = _answer(plan, vehicle, spelling, road_map)
    if plan.gps == "old" and found.lines:
        old = Line(say("The GPS has no fix. The start is where the vehicle WAS."), "danger")
        return replace(found, lines=[old, *found.lines])
    return found


def _answer(plan: Plan, vehicle: Vehicle, spelling: str, road_map: RoadMap) -> Answer:
    if plan.question == "escape" and plan.start:
        return _escape(road_map, plan.start, plan.target, vehicle, spelling)
    if plan.question == "reach" and plan.start:
        return _reach(road_map, plan.start, vehicle)
    if plan.question in ("unit", "water") and plan.target:
        return _ranking(road_map, plan.target, plan.question, vehicle)
    if plan.question == "route" and plan.start and plan.target:
        route = road_map.route(plan.start, plan.target, plan.stops, vehicle=vehicle)
        first, last = shapely.get_coordinates(route.geometry)[[0, -1]]
        walks = shapely.linestrings([[plan.start[::-1], first], [last, plan.target[::-1]]])
        drawn = [(walks, OFF_ROAD), (geometry_array([route.geometry]), looks.ROUTE)]
        extent = shapely.geometrycollections([route.geometry, plan.start.point, plan.target.point])
        lines = _warnings(route, spelling) + _details(route, spelling)
        return Answer(_figures(route), lines, drawn, route, route.drive.profile, extent)
    return Answer()


def refusal(sentence: str) -> Answer:
    return Answer(say("No route"), [Line(sentence, "danger")])


def _figures(route: Route) -> str:
    return f"{minutes(route.time_s)} · {distance(route.length_m)}"


def _warnings(route: Route, spelling: str) -> list[Line]:
    lines = [Line(say("PART OF THE WAY ONLY"), "danger")] * route.cut_off
    for number, warning in enumerate(route.warnings):
        lines.append(Line(warning, "danger" if route.departure.zone and not number else "caution"))
    return lines + [Line(note, "caution") for note in exit_notes(route, spelling)]


def _details(route: Route, spelling: str) -> list[Line]:
    lines = [Line(note) for note in route_notes(route, spelling)]
    if route.climb_m is not None:
        lines.append(Line(say("Climb: {height}", height=metres(route.climb_m))))
    lines.append(Line(say("Directions"), "heading"))
    return lines + [Line(f"{i}. {step}") for i, step in enumerate(route.directions, 1)]


def _escape(
    road_map: RoadMap, start: Position, fire: Position | None, vehicle: Vehicle, spelling: str
) -> Answer:
    marked = [Hazard(fire.point, say("the fire marker"), "hotspot")] if fire else []
    plan = road_map.escape(start, vehicle=vehicle, avoid=marked)
    warnings, details, drawn = [Line(warning, "danger") for warning in plan.warnings], [], []
    both = looks.ROUTE, looks.SECOND_ROUTE
    for route, name, look in zip(plan.routes, plan.destinations, both, strict=False):
        words = say("{figures}, to {place}", figures=_figures(route), place=name)
        title = Line(words, "heading", look.colour)
        warnings += [title, *_warnings(route, spelling)]
        details += [title, *_details(route, spelling)]
        drawn.append((geometry_array([route.geometry]), look))
    extent = shapely.geometrycollections([start.point, *(x.geometry for x in plan.routes)])
    return Answer(say("Escape routes"), warnings + details, drawn[::-1], extent=extent)


def _reach(road_map: RoadMap, start: Position, vehicle: Vehicle) -> Answer:
    bands = road_map.reach(start, vehicle=vehicle)
    lines, drawn = [Line(warning, "caution") for warning in bands[0].warnings], []
    for band, colour in zip(bands, cycle(looks.REACH)):
        words = say(
            "Within {time}: {length} of road, {unconfirmed} of it unconfirmed.",
            time=minutes(60 * band.minutes),
            length=distance(band.length_m),
            unconfirmed=distance(band.unverified_m),
        )
        lines.append(Line(words, colour=colour))
        drawn.append((band.lines, looks.ROUTE._replace(colour=colour)))
    extent = shapely.box(*shapely.total_bounds([start.point, *drawn[-1][0]]))
    return Answer(say("Within reach"), lines, drawn[::-1], extent=extent)


def _ranking(road_map: RoadMap, target: Position, kind: str, vehicle: Vehicle) -> Answer:
    headline = say("Units, quickest first") if kind == "unit" else say("Water, nearest first")
    if not any(place.kind == kind for place in road_map.places):
        return Answer(
            headline, [Line(say("None is marked yet. Mark them under Places."), "caution")]
        )
    lines, drawn = [], []
    for place, route, trouble in road_map.rank(target, kind, vehicle=vehicle):
        if trouble or not route:
            lines += [Line(place.name, "heading"), Line(trouble or "", "danger")]
        else:
            lines.append(Line(f"{place.name}: {_figures(route)}", "heading", place=place))
            lines += [Line(warning, "caution") for warning in route.warnings]
            drawn.append((geometry_array([route.geometry]), looks.ROUTE))
    return Answer(headline, lines, drawn[:1], extent=drawn[0][0][0] if drawn else target.point)
