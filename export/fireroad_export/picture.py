"""Pictures of a map over its imagery: with dead ends and a route, or against a reference."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path

import shapely

from fireroad.geo import Array, geometry_array
from fireroad.roadmap import RoadMap
from fireroad.routing.dispatch import Reach
from fireroad.routing.route import Route
from fireroad.routing.setting import Setting
from fireroad.words import say
from fireroad_export.canvas import Canvas
from fireroad_export.drawing import draw_hazards, draw_roads
from fireroad_export.looks import GAP, HALOS, HAZARD, REACH, ROADS, ROUTE, SECOND_ROUTE, Look

VERDICTS = {
    "found": Look("Found", ROADS["detected"].colour, 3),
    "missed": Look("Missed", ROUTE.colour, 3),
    "false": Look("False", HALOS["dead_end"].colour, 3),
    "unjudged": Look("On a footpath, not counted", HALOS["island"].colour, 3),
}


def save_picture(road_map: RoadMap, path: Path, *routes: Route) -> None:
    """Write a north-up PNG. Dead ends are those of the routes' vehicle, among their hazards."""
    setting = routes[0].drive.setting if routes else road_map.setting()
    shown = [x for route in routes for x in (route.geometry, route.start.point, route.target.point)]
    canvas, roads = _with_hazards(setting, path, shown)
    lines = [(x.geometry, look) for x, look in zip(routes, cycle((ROUTE, SECOND_ROUTE)))]
    draw_roads(canvas, setting, roads, lines[::-1])  # the first route lies on top
    for gap in setting.network.gaps:
        canvas.ring(gap.line.centroid, GAP)
    for route in routes:
        canvas.mark(route.start.point, ROUTE.colour, say("Start"))
        canvas.mark(route.target.point, HAZARD.colour, say("Target"))
    canvas.save()


def save_reach(road_map: RoadMap, path: Path, bands: Sequence[Reach]) -> None:
    setting = bands[0].setting
    canvas, roads = _with_hazards(setting, path, [bands[-1].geometry])
    canvas.stroke(setting.network.lines[roads], Look("", HALOS["island"].colour, 1))
    for band, colour in reversed(list(zip(bands, cycle(REACH)))):
        label = say("Within {minutes:g} min", minutes=band.minutes)
        canvas.stroke(geometry_array(band.geometry.geoms), Look(label, colour, 3))
    canvas.save()


def _with_hazards(
    setting: Setting, path: Path, shown: Sequence[shapely.Geometry]
) -> tuple[Canvas, Array]:
    """A canvas of the imagery and of what is shown, or of the whole map; and the roads on it."""
    network = setting.network
    focus = shapely.union_all([x.envelope for x in shown]) or network.extent
    view = shapely.union_all([part.ground for part in network.coverage])
    if not view.covers(focus) and not focus.is_empty:
        view = focus.envelope.buffer(max(focus.envelope.length / 40, 0.002)).envelope
    canvas = Canvas(network.coverage, path, view)
    draw_hazards(canvas, setting.zones.hazards)
    return canvas, network.near(view, 500)


def save_comparison(road_map: RoadMap, path: Path, verdicts: Mapping[str, Array]) -> None:
    """Write a PNG of the roads that were found, missed and invented."""
    canvas = Canvas(road_map.network.coverage, path)
    for verdict, lines in verdicts.items():
        canvas.stroke(geometry_array(lines), VERDICTS[verdict])
    canvas.save()
