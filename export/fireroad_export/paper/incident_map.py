"""The incident map: a georeferenced PDF with an overview, and a sheet for each saved route."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import shapely
from reportlab.pdfgen.canvas import Canvas

from fireroad.geo import Plane, area_km2
from fireroad.routing.saved import SavedRoute
from fireroad.routing.setting import Setting
from fireroad.routing.vehicles import VEHICLES
from fireroad.words import distance, say
from fireroad_export.drawing import draw_hazards, draw_roads
from fireroad_export.extract import Extract
from fireroad_export.features import route_look, route_name
from fireroad_export.looks import CASING, GAP, PLACES, Look
from fireroad_export.paper import paper_text
from fireroad_export.paper.frame import BOTTOM, HEIGHT, LEFT, PAGE, PLAIN, WIDTH, Paper, composed
from fireroad_export.paper.labels import SHORTEST_NAMED_PT, Labels
from fireroad_export.paper.margin import BLANK, draw_grid, draw_margin, grid_step_m

AROUND_A_ROUTE_M = 150.0
MOST_NAMES = 200  # of each kind; no more fit on a page


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    canvas = Canvas(str(draft), PAGE, pdfVersion=(1, 7), initialFontName=PLAIN)
    canvas.setTitle(composed(extract.title))
    canvas.setAuthor("Fireroad")
    canvas.setCreator("Fireroad")
    canvas.setSubject(composed(" ".join(extract.about)))
    views = _views(extract)
    for page, view in enumerate(views):
        _sheet(Paper(canvas, view), extract, page, partial(_share, progress, page, len(views)))
    canvas.save()


def estimate_bytes(extract: Extract) -> int:
    total = 30_000.0  # the fonts
    for view in _views(extract):
        paper = Paper(Canvas(""), view)
        lines = extract.network.lines[extract.network.near(paper.ground)]
        total += 3000 + 7 * shapely.get_num_coordinates(lines).sum()
        if extract.backdrop.sources:
            ground = shapely.union_all([part.ground for part in extract.network.coverage])
            share = area_km2(ground.intersection(paper.ground)) / area_km2(paper.ground)
            total += np.prod(paper.image_px(extract.backdrop)) * (0.016 + 0.2 * share)
    return int(total)


def _sheet(paper: Paper, extract: Extract, page: int, progress: Callable[[float], None]) -> None:
    """Page 0 is the overview, and each other is that route's."""
    # The whole frame is drawn: a road left out would look like ground that has none.
    shown = extract.within(paper.ground)
    routes, setting = list(enumerate(extract.routes, 1)), shown.setting
    title, text = extract.title, list(paper_text.overview(extract))
    if page:
        route = extract.routes[page - 1]
        routes, title = [(page, route)], route_name(route)
        text = list(paper_text.route_sheet(extract, route, page))
        if vehicle := VEHICLES.get(route.fields["vehicle"]):
            setting = extract.road_map.setting(vehicle)
    _draw_ground(paper, shown, progress)
    _draw_map(paper, shown, setting, routes)
    draw_margin(paper)
    step = distance(grid_step_m(paper))
    notes = [
        say(
            "Barred roads and dead ends are those of the {vehicle}.", vehicle=setting.costs.vehicle
        ),
        say("UTM zone {zone}, WGS 84. Grid squares of {step}.", zone=paper.zone, step=step),
    ]
    paper_text.set_column(paper.canvas, text, [*notes, *shown.about])
    paper.finish_page()
    paper_text.set_further_pages(paper.canvas, text, title)


def _share(progress: Callable[[float], None], page: int, pages: int, done: float) -> None:
    progress((page + done) / pages)


def _views(extract: Extract) -> list[shapely.Geometry]:
    plane = Plane(extract.bounds.centroid.y)
    routes = [plane.flat(x.line).convex_hull.buffer(AROUND_A_ROUTE_M) for x in extract.routes]
    return [extract.bounds, *map(plane.on_earth, routes)]


def _draw_ground(paper: Paper, shown: Extract, progress: Callable[[float], None]) -> None:
    progress(0)
    if shown.backdrop.sources:
        paper.imagery(shown.backdrop, "#ffffff", progress)
    if shown.network.coverage:
        mapped = shapely.union_all([part.ground for part in shown.coverage])
        paper.shade(paper.ground.difference(mapped), BLANK)
    draw_grid(paper)


def _draw_map(
    paper: Paper, shown: Extract, setting: Setting, routes: Sequence[tuple[int, SavedRoute]]
) -> None:
    def spot(shape: shapely.Geometry) -> tuple[float, float]:
        return paper.grid.to_pixels(shape.point_on_surface()).coords[0]

    canvas, frame = paper.canvas, paper.canvas.beginPath()
    canvas.saveState()
    frame.rect(LEFT, BOTTOM, WIDTH, HEIGHT)
    canvas.clipPath(frame, stroke=0)
    draw_hazards(paper, shown.hazards)
    draw_roads(
        paper,
        setting,
        setting.network.near(paper.ground),
        [(x.line, route_look(x)) for _, x in routes],
    )
    minor_pt = max(2, 7 * paper.pt_per_px)  # there can be hundreds of these
    for gap in shown.gaps:
        paper.symbol(*spot(gap.line.centroid), GAP, minor_pt)
    for place in sorted(shown.places, key=lambda x: not x.origin):
        radius = 0.7 * minor_pt if place.origin else 3.5
        paper.symbol(*spot(place.position.point), PLACES[place.kind], radius)
    names = []  # the most urgent first
    for alike in paper_text.hazards_by_name(shown.hazards).values():
        for hazard in [x for x in alike if x.shape.intersects(paper.ground)][-1:]:
            area = hazard.grown(hazard.margin_m).intersection(paper.ground)
            names.append((area, f"{hazard.name}, {hazard.seen}", paper_text.RED))
    for number, route in routes:
        for index, words, colour in ((0, say("Start"), "#ffffff"), (-1, say("End"), CASING)):
            end = shapely.get_point(route.line, index)
            paper.symbol(*spot(end), Look("", colour, 0))
            names.append((end, f"{words} {number}", CASING))
    names += [(x.position.point, x.name, CASING) for x in shown.places if not x.origin]
    villages = [x for x in shown.places if x.origin and x.kind == "other"]
    names += [(x.position.point, x.name, CASING) for x in villages]
    labels = Labels(paper)
    for shape, words, colour in names[:MOST_NAMES]:
        labels.beside(shape, words, colour)
    _name_roads(labels, shown, paper.grid.pixel_m)
    canvas.restoreState()


def _name_roads(labels: Labels, shown: Extract, pt_m: float) -> None:
    """Each name once, on its longest stretch. Directions speak of them."""
    network, length_m = shown.network, shown.network.length_m
    roads = shown.roads[length_m[shown.roads] >= SHORTEST_NAMED_PT * pt_m]
    longest: dict[str, shapely.LineString] = {}
    for number in roads[np.argsort(-length_m[roads])].tolist():
        if name := network.roads[number].name:
            longest.setdefault(name, network.lines[number])
    for name, line in list(longest.items())[:MOST_NAMES]:
        labels.along(line, name)
