"""What surrounds the map on a page: its grid, legend, scale bars and north arrow."""

import numpy as np
import shapely

from fireroad.routing.positions import Position
from fireroad.words import FEET_PER_M, M_PER_MILE, say
from fireroad_export.drawing import OPACITIES, casing
from fireroad_export.looks import (
    CASING,
    GAP,
    HALOS,
    HAZARD,
    MARGIN,
    PLACES,
    ROADS,
    ROUTE,
    UNMAPPED,
    UNSAFE_ROUTE,
    Look,
)
from fireroad_export.paper.frame import BOLD, BOTTOM, FRAME, HEIGHT, LEFT, WIDTH, Paper

BLANK = UNMAPPED._replace(colour="#e4e4e4")  # a dark sheet would drink the ink
LEGEND_ORDER = (
    *ROADS.values(),
    *HALOS.values(),
    GAP,
    ROUTE,
    UNSAFE_ROUTE,
    HAZARD,
    MARGIN,
    BLANK,
    *PLACES.values(),
)
LEGEND_ROWS, LEGEND_COLUMN_PT, ROW_PT = 6, 140, 11.5
WIDEST_SQUARE_PT, LONGEST_BAR_PT = 150, 90
HALF_LABEL_PT = 18  # a grid line nearer a corner has none, since it would meet another
TOP, RIGHT = BOTTOM + HEIGHT, LEFT + WIDTH


def draw_grid(paper: Paper) -> None:
    canvas, to_metres, step_m = paper.canvas, paper.grid.transform, grid_step_m(paper)
    (west, south), (east, north) = to_metres @ (LEFT, BOTTOM), to_metres @ (RIGHT, TOP)
    canvas.setLineWidth(0.35)
    canvas.setStrokeColor(CASING, 0.6)
    for easting in np.arange(np.ceil(west / step_m) * step_m, east, step_m):
        x = LEFT + (easting - west) / paper.grid.pixel_m
        canvas.line(x, BOTTOM, x, TOP)
        if LEFT + HALF_LABEL_PT < x < RIGHT - HALF_LABEL_PT:
            paper.text(x, BOTTOM - 9, f"{easting:.0f} E", 7, align=0.5)
    for northing in np.arange(np.ceil(south / step_m) * step_m, north, step_m):
        y = BOTTOM + (northing - south) / paper.grid.pixel_m
        canvas.line(LEFT, y, RIGHT, y)
        if BOTTOM + HALF_LABEL_PT < y < TOP - HALF_LABEL_PT:
            canvas.rotate(90)
            paper.text(y, 4 - LEFT, f"{northing:.0f} N", 7, align=0.5)
            canvas.rotate(-90)
    canvas.setStrokeAlpha(1)


def grid_step_m(paper: Paper) -> float:
    return _round_below(WIDEST_SQUARE_PT * paper.grid.pixel_m)


def draw_margin(paper: Paper) -> None:
    paper.canvas.setStrokeColor(CASING)
    paper.canvas.setLineWidth(0.8)
    paper.canvas.rect(LEFT, BOTTOM, WIDTH, HEIGHT)
    for x, align in ((LEFT, 0), (RIGHT, 1)):
        corner = Position.of(paper.grid.to_lonlat(shapely.Point(x, TOP)).coords[0])
        paper.text(x, TOP + 4, corner.written("ddm"), 7, align=align)
    for number, look in enumerate(x for x in LEGEND_ORDER if x in paper.legend):
        column, row = divmod(number, LEGEND_ROWS)
        _legend_entry(paper, LEFT + column * LEGEND_COLUMN_PT, BOTTOM - 26 - row * ROW_PT, look)
    _scale_bars(paper, RIGHT - 148, BOTTOM - 56)
    _north_arrow(paper, RIGHT - 10, BOTTOM - 56)


def _legend_entry(paper: Paper, x: float, y: float, look: Look) -> None:
    if look is GAP or look in PLACES.values():
        paper.symbol(x + 11, y, look)
    elif look in (HAZARD, MARGIN, BLANK):
        paper.fill(shapely.box(x, y - 4, x + 22, y + 4), look.colour, OPACITIES.get(look, 1))
        paper.line(f"{x} {y - 4} 22 8 re ", look, 0.5)
    else:
        for layer in (casing(look), look) if look in ROADS.values() else (look,):
            paper.line(f"{x + 2} {y} m {x + 20} {y} l ", layer, 0.55)
    paper.text(x + 28, y - 2.5, say(look.label), 7)


def _scale_bars(paper: Paper, x: float, y: float) -> None:
    """Metric above and US below, since the sheet may pass to another service."""
    most_m = LONGEST_BAR_PT * paper.grid.pixel_m
    metric = (1000, "km") if most_m >= 1000 else (1, "m")
    us = (M_PER_MILE, "mi") if most_m >= M_PER_MILE else (1 / FEET_PER_M, "ft")
    for (unit_m, unit), bottom in ((metric, y + 4), (us, y - 7)):
        count = _round_below(most_m / unit_m)
        length, parts = count * unit_m / paper.grid.pixel_m, 5 if f"{count:g}"[0] == "5" else 4
        paper.line(f"{x} {bottom} {length:.2f} 4 re ", Look("", CASING, 0.5), 1)
        for part in range(0, parts, 2):
            left = x + length * part / parts
            paper.fill(shapely.box(left, bottom, left + length / parts, bottom + 4), CASING)
        paper.text(x - 3, bottom - 0.5, "0", 7, align=1)
        paper.text(x + length + 3, bottom - 0.5, f"{count:g} {unit}", 7)
    paper.text(x, y + 17, f"1:{paper.scale:,} (A4)".replace(",", " "), 8, BOLD)


def _north_arrow(paper: Paper, x: float, y: float) -> None:
    """To true north, from which the grid's differs."""
    here = paper.grid.to_lonlat(FRAME.centroid)
    ahead = paper.grid.to_pixels(shapely.Point(here.x, here.y + 0.01))
    turn = np.arctan2(FRAME.centroid.x - ahead.x, ahead.y - FRAME.centroid.y)
    arrow = shapely.Polygon([(x, y + 14), (x - 6, y - 10), (x, y - 5), (x + 6, y - 10)])
    paper.fill(shapely.affinity.rotate(arrow, turn, (x, y), use_radians=True), CASING)
    paper.text(x, y + 17, "N", 9, BOLD, align=0.5)


def _round_below(most: float) -> float:
    power = 10 ** np.floor(np.log10(most))
    return float(max(x * power for x in (1, 2, 5) if x * power <= most * (1 + 1e-9)))
