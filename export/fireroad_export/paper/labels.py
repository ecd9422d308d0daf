"""Names on the paper map, set where they hide the least."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import shapely
from reportlab.pdfbase.pdfmetrics import stringWidth
from shapely.affinity import rotate

from fireroad_export.looks import CASING
from fireroad_export.paper.frame import BOLD, FRAME, PLAIN, Paper, lettered
from fireroad_export.text import shortened

SHORTEST_NAMED_PT, LONGEST_NAME = 25.0, 70
CLEARANCE_PT = 7.0


class Labels:
    """Make it once all else is drawn. A name that finds no room is left out."""

    def __init__(self, paper: Paper) -> None:
        self._paper, self._drawn = paper, shapely.STRtree(paper.drawn)
        self._taken: list[shapely.Geometry] = []

    def beside(self, shape: shapely.Geometry, text: str, colour: str) -> None:
        text, size = shortened(lettered(text), LONGEST_NAME), 7.5
        west, south, east, north = self._paper.grid.to_pixels(shape).bounds
        width = stringWidth(text, BOLD, size)
        across = (east + CLEARANCE_PT, west - CLEARANCE_PT - width, (west + east - width) / 2)
        up = ((south + north) / 2 - size / 3, north + CLEARANCE_PT, south - CLEARANCE_PT - size)
        spots = list(product(across, up))
        on_it = spots.pop(6)
        self._set(text, BOLD, size, colour, spots + [on_it] * (east > west), 0, (0, 0))

    def along(self, line: shapely.LineString, text: str) -> None:
        text, size, drawn = (
            shortened(lettered(text), LONGEST_NAME),
            6,
            self._paper.grid.to_pixels(line),
        )
        stops = (drawn.length + np.array([-1, 0, 1]) * SHORTEST_NAMED_PT) / 2
        before, middle, after = shapely.line_interpolate_point(drawn, stops.clip(min=0))
        turn_deg = (np.degrees(np.arctan2(after.y - before.y, after.x - before.x)) + 90) % 180 - 90
        left = middle.x - stringWidth(text, PLAIN, size) / 2
        spots = [(left, middle.y + 4.5), (left, middle.y - 9)]
        self._set(text, PLAIN, size, CASING, spots, turn_deg, (middle.x, middle.y))

    def _set(
        self, text: str, font: str, size: float, colour: str, spots: Sequence[tuple[float, float]],
        turn_deg: float, pivot: tuple[float, float],
    ) -> None:  # fmt: skip
        width, canvas = stringWidth(text, font, size), self._paper.canvas
        boxes = {
            (x, y): rotate(shapely.box(x - 1, y - 2, x + width + 1, y + size), turn_deg, pivot)
            for x, y in spots
        }
        free = [
            spot
            for spot, box in boxes.items()
            if FRAME.contains(box) and not shapely.intersects(box, self._taken).any()
        ]
        if not free:
            return
        x, y = min(free, key=lambda spot: len(self._drawn.query(boxes[spot], "intersects")))
        self._taken.append(boxes[x, y])
        canvas.saveState()
        canvas.translate(*pivot)
        canvas.rotate(turn_deg)
        canvas.setFont(font, size)
        canvas.setLineWidth(size / 4)
        canvas.setStrokeColor("#ffffff")
        canvas.setFillColor(colour)
        for mode in (1, 0):  # a white outline, and then the letters
            canvas.saveState()
            canvas.drawString(x - pivot[0], y - pivot[1], text, mode)
            canvas.restoreState()
        canvas.restoreState()
