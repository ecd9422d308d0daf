"""The engine's answer to a plan, laid out for the panel and the map. Made on the worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import NamedTuple

import shapely

from fireroad.geo import Array, geometry_array
from fireroad.roadmap import RoadMap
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


class Line(NamedTuple):
    text: str
    role: str = ""  # heading, caution, danger or step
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


def answer(plan: Plan, vehicle: Vehicle, road_map: RoadMap) -> Answer:
    if plan.question == "escape" and plan.start:
        return _escape(road_map, plan.start, vehicle)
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
        return Answer(_figures(route), _described(route), drawn, route, route.drive.profile, extent)
    return Answer()


def refusal(sentence: str) -> Answer:
    return Answer(say("No answer"), [Line(sentence, "danger")])


def _figures(route: Route) -> str:
    return f"{minutes(route.time_s)} · {distance(route.length_m)}"


def _described(route: Route) -> list[Line]:
    lines = [Line(say("PART OF THE WAY ONLY"), "danger")] * route.cut_off
    for number, warning in enumerate(route.warnings):
        lines.append(Line(warning, "danger" if route.departure.zone and not number else "caution"))
    if fire := route.closest_fire:
        lines.append(Line(say("Closest to the fire: {length}.", length=distance(fire[1]))))
    if turn := route.drive.last_turn:
        left = distance(abs(route.length_m - turn.along_m))
        words = say(
            "Last place to turn round: the {kind} {length} before the end.",
            kind=say(turn.kind),
            length=left,
        )
        lines.append(Line(words))
    else:
        lines.append(Line(say("No place to turn round is mapped on this route.")))
    if route.climb_m is not None:
        lines.append(Line(say("Climb: {height}.", height=metres(route.climb_m))))
    lines.append(Line(say("Directions"), "heading"))
    return lines + [Line(f"{i}. {step}", "step") for i, step in enumerate(route.directions, 1)]


def _escape(road_map: RoadMap, start: Position, vehicle: Vehicle) -> Answer:
    plan = road_map.escape(start, vehicle=vehicle)
    lines, drawn = [Line(warning, "danger") for warning in plan.warnings], []
    ways = list(
        zip(plan.routes, plan.destinations, (looks.ROUTE, looks.SECOND_ROUTE), strict=False)
    )
    titles = [
        Line(
            say("{figures}, to {place}", figures=_figures(route), place=name),
            "heading",
            look.colour,
        )
        for route, name, look in ways
    ]
    lines += titles[1:] and [titles[0], titles[1], Line("")]  # both, before the detail of each
    for title, (route, _, look) in zip(titles, ways, strict=True):
        lines += [title, *_described(route)]
        drawn.append((geometry_array([route.geometry]), look))
    extent = shapely.geometrycollections([start.point, *(x.geometry for x in plan.routes)])
    return Answer(say("Escape routes"), lines, drawn[::-1], extent=extent)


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
        lines.append(Line(words, "step", colour))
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
