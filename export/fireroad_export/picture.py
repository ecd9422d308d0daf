"""Pictures of a map over its imagery: with dead ends and a route, or against a reference."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path

import numpy as np
import shapely

from fireroad.geo import Array
from fireroad.roadmap import RoadMap
from fireroad.routing.dispatch import Reach
from fireroad.routing.route import Route
from fireroad.routing.setting import Setting
from fireroad_export.canvas import Canvas

# Okabe and Ito's colours, which colour-blind people can tell apart.
COLOURS = {
    "Road": "#f0e442",
    "Dead end": "#d55e00",
    "Joined to nothing": "#9a9a9a",
    "Not seen, inferred": "#ff8ad8",
    "Suspected gap": "#2fe6b0",  # a ring
    "Confirmed": "#ffffff",  # a border around the road's own colour
    "Route": "#56b4e9",
    "Closed": "#5a1010",
    "Hazard": "#ff2020",
}
BANDS = ("#fde725", "#5ec962", "#21918c", "#7b8ce0")
VERDICTS = {
    "found": ("Found", "#f0e442"),
    "missed": ("Missed", "#56b4e9"),
    "false": ("False", "#d55e00"),
    "unjudged": ("On a footpath, not counted", "#9a9a9a"),
}


def save_picture(road_map: RoadMap, path: Path, *routes: Route) -> None:
    """Write a north-up PNG. Dead ends are those of the routes' vehicle, among their hazards."""
    setting = routes[0].drive.setting if routes else road_map.setting()
    network = setting.network
    shown = [x for route in routes for x in (route.geometry, route.start.point, route.target.point)]
    canvas, roads = _with_hazards(setting, path, shown)
    for route in routes:
        canvas.stroke(route.geometry, COLOURS["Route"], 13)
    for number in roads:
        border = (COLOURS["Confirmed"], 6) if network.is_confirmed[number] else ("black", 5)
        canvas.stroke(network.lines[number], *border)
    for line, style in zip(network.lines[roads], _styles(setting)[roads], strict=True):
        canvas.stroke(line, COLOURS[style], 3)
    for gap in network.gaps:
        canvas.ring(gap.line.centroid, COLOURS["Suspected gap"], 9)
    for route in routes:
        canvas.mark(route.start.point, COLOURS["Route"], "Start")
        canvas.mark(route.target.point, "red", "Target")
    canvas.save(COLOURS)


def save_reach(road_map: RoadMap, path: Path, bands: Sequence[Reach]) -> None:
    setting = bands[0].setting
    canvas, roads = _with_hazards(setting, path, [bands[-1].geometry])
    for line in setting.network.lines[roads]:
        canvas.stroke(line, COLOURS["Joined to nothing"], 1)
    legend = {f"Within {x.minutes:g} min": colour for x, colour in zip(bands, cycle(BANDS))}
    for band, colour in reversed(list(zip(bands, legend.values(), strict=True))):
        for line in band.geometry.geoms:
            canvas.stroke(line, colour, 3)
    canvas.save(legend)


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
    for hazard in setting.zones.hazards:
        canvas.shade(hazard.grown(hazard.margin_m), COLOURS["Hazard"] + "40")
        canvas.shade(hazard.grown(0), COLOURS["Hazard"] + "70")
    return canvas, network.near(view, 500)


def save_comparison(road_map: RoadMap, path: Path, verdicts: Mapping[str, Array]) -> None:
    """Write a PNG of the roads that were found, missed and invented."""
    canvas = Canvas(road_map.network.coverage, path)
    for verdict, lines in verdicts.items():
        for line in lines:
            canvas.stroke(line, VERDICTS[verdict][1], 3)
    canvas.save(dict(VERDICTS.values()))


def _styles(setting: Setting) -> Array:
    styles = np.full(len(setting.network.roads), "Road", object)
    styles[setting.ways_out.dead_end] = "Dead end"
    styles[setting.ways_out.island] = "Joined to nothing"
    styles[setting.network.is_inferred] = "Not seen, inferred"
    styles[~setting.usable] = "Closed"
    return styles
