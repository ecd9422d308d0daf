"""Pictures of a map over its imagery: with dead ends and a route, or against a reference."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import shapely

from fireroad.geo import Array
from fireroad.roadmap import RoadMap
from fireroad.routing.route import Route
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
}
VERDICTS = {
    "found": ("Found", "#f0e442"),
    "missed": ("Missed", "#56b4e9"),
    "false": ("False", "#d55e00"),
    "unjudged": ("On a footpath, not counted", "#9a9a9a"),
}


def save_picture(road_map: RoadMap, path: Path, route: Route | None = None) -> None:
    """Write a north-up PNG."""
    network = road_map.network
    canvas = Canvas(network.coverage, path)
    if route:
        canvas.stroke(route.geometry, COLOURS["Route"], 13)
    for road in network.roads:
        canvas.stroke(
            road.line, *((COLOURS["Confirmed"], 8) if road.is_confirmed else ("black", 5))
        )
    for line, style in zip(network.lines, _styles(road_map), strict=True):
        canvas.stroke(line, COLOURS[style], 3)
    for gap in network.gaps:
        canvas.ring(gap.line.centroid, COLOURS["Suspected gap"], 9)
    if route:
        canvas.mark(shapely.Point(route.start[::-1]), COLOURS["Route"], "Start")
        canvas.mark(shapely.Point(route.target[::-1]), "red", "Target")
    canvas.save(COLOURS)


def save_comparison(road_map: RoadMap, path: Path, verdicts: Mapping[str, Array]) -> None:
    """Write a PNG of the roads that were found, missed and invented."""
    canvas = Canvas(road_map.network.coverage, path)
    for verdict, lines in verdicts.items():
        for line in lines:
            canvas.stroke(line, VERDICTS[verdict][1], 3)
    canvas.save(dict(VERDICTS.values()))


def _styles(road_map: RoadMap) -> Array:
    network = road_map.network
    styles = np.full(len(network.roads), "Road", object)
    styles[road_map.ways_out.dead_end] = "Dead end"
    styles[road_map.ways_out.island] = "Joined to nothing"
    styles[network.sources == "inferred"] = "Not seen, inferred"
    return styles
