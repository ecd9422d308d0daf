"""Roads, hazards, routes and places, drawn on Web Mercator tiles."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont

from fireroad.geo import Array, geometry_array
from fireroad.lines import stations
from fireroad.mercator import TILE_PX
from fireroad.words import noted, say
from fireroad_export import looks
from fireroad_export.brush import Brush
from fireroad_export.drawing import draw_hazards, draw_roads
from fireroad_export.extract import Extract
from fireroad_export.features import route_look, route_name
from fireroad_export.looks import CASING, Look
from fireroad_export.text import BOLD_FONT, shortened
from fireroad_export.tiles.tiling import Tile, in_world

FINER = 2  # Pillow draws jagged lines, so they are drawn larger and reduced
RIM_PX = 12  # how far a line or mark reaches from where it is
LABEL_PX, LONGEST_LABEL, LABEL_SPACING_PX = 13, 40, 700
FULL_SIZE_ZOOM = 16  # farther out, lines thin so that they do not merge
EDGE = Look(noted("Edge of this export"), looks.MAPPED.colour, 3, (12, 6))
CORNERS = {"unit": (4, 0), "water": (16, 0), "safe": (6, 0), "turning": (4, 45), "other": (5, 0)}


class Drawn(NamedTuple):
    look: Look
    index: shapely.STRtree


class Label(NamedTuple):
    text: str
    along: shapely.Geometry  # a point, or a line on which it is repeated


class Overlay:
    """Geometry is kept in world units. Any number of threads may draw with one."""

    def __init__(self, extract: Extract, area: shapely.Geometry | None = None) -> None:
        """`area` is outlined, since roads that stop with the tiles would look like dead ends."""
        self._shades: list[Drawn] = []
        self._strokes: list[Drawn] = []
        unsafe = [x for x in extract.routes if x.is_unsafe]
        safe = [x for x in extract.routes if not x.is_unsafe]
        routes = [(x.line, route_look(x)) for x in unsafe + safe]
        edges = shapely.get_rings(shapely.get_parts(area))
        self.stroke(edges, EDGE)
        draw_hazards(self, extract.hazards)
        draw_roads(self, extract.setting, extract.roads, routes)
        self.stroke(gaps := geometry_array(x.line for x in extract.gaps), looks.GAP)
        self._gaps, self._places = _index(shapely.centroid(gaps)), extract.places
        self._spots = _index(geometry_array(x.position.point for x in extract.places))
        self._everything = shapely.STRtree(self.shapes)
        self._labels = [  # where they crowd, the earlier one shows
            *(Label(route_name(x), x.line) for x in unsafe),
            *(
                Label(f"{x.name}\n{x.seen}", x.shape.boundary if x.shape.area else x.shape)
                for x in sorted(extract.hazards, key=lambda x: x.observed_at or "", reverse=True)
            ),
            *(Label(x.name, x.position.point) for x in extract.places),
            *(Label(route_name(x), x.line) for x in safe),
            *(Label(say(EDGE.label), edge) for edge in edges),
        ]
        self._placed: dict[int, tuple[list[str], shapely.STRtree]] = {}

    def stroke(self, lines: Array, look: Look) -> None:
        self._strokes.append(Drawn(look, _index(lines)))

    def shade(self, area: shapely.Geometry, look: Look) -> None:
        self._shades.append(Drawn(look, _index(shapely.get_parts(area))))

    @cached_property
    def shapes(self) -> Array:
        drawn = [x.index.geometries for x in [*self._shades, *self._strokes] if x.look.label]
        return np.concatenate([*drawn, self._spots.geometries])

    def label_boxes(self, zoom: int) -> Array:
        return self._labels_at(zoom)[1].geometries

    def draw(self, tile: Tile, under: Image.Image) -> Image.Image:
        side_px, corner = TILE_PX * 2**tile.zoom, np.array(tile[1:]) * TILE_PX
        frame = shapely.box(*(corner - RIM_PX) / side_px, *(corner + TILE_PX + RIM_PX) / side_px)
        if len(self._everything.query(frame, "intersects")):
            sheet = self._sheet(tile, frame)
            under = Image.alpha_composite(under.convert("RGBA"), sheet).convert(under.mode)
        texts, boxes = self._labels_at(tile.zoom)
        for number in boxes.query(frame):
            under = under.copy()
            middle = np.array(boxes.geometries[number].centroid.coords[0])
            x, y = np.rint(middle * side_px - corner).tolist()
            ImageDraw.Draw(under).text(
                (x, y), texts[number], "white", _font(), "mm", 2, "center", stroke_width=2,
                stroke_fill=CASING,
            )  # fmt: skip
        return under

    def _sheet(self, tile: Tile, frame: shapely.Polygon) -> Image.Image:
        side_px, corner = TILE_PX * 2**tile.zoom, np.array(tile[1:]) * TILE_PX
        size = FINER * float(np.clip(1 - 0.2 * (FULL_SIZE_ZOOM - tile.zoom), 0.4, 1))

        def pixels(shapes: Any) -> Any:
            return shapely.transform(shapes, lambda world: (world * side_px - corner) * FINER)

        def within(index: shapely.STRtree) -> Array:
            return index.geometries[index.query(frame)]

        sheet = Image.new("RGBA", (TILE_PX * FINER,) * 2)
        pen, brush = ImageDraw.Draw(sheet), Brush(sheet, size)
        for look, index in self._shades:
            if len(areas := shapely.clip_by_rect(within(index), *frame.bounds)):
                brush.shade(pixels(shapely.get_parts(areas)), look)
        for look, index in self._strokes:
            brush.stroke(pixels(within(index)), look)
        for spot in within(self._gaps):
            pen.circle(pixels(spot).coords[0], 9 * size, None, looks.GAP.colour, FINER)
        for number in self._spots.query(frame):
            kind, spot = self._places[number].kind, pixels(self._spots.geometries[number])
            for radius_px, colour in ((11, "white"), (8, looks.PLACES[kind].colour)):
                pen.regular_polygon((spot.x, spot.y, radius_px * FINER), *CORNERS[kind], colour)
        return sheet.reduce(FINER)

    def _labels_at(self, zoom: int) -> tuple[list[str], shapely.STRtree]:
        """Laid out for a whole level at once, so that tiles agree along their borders."""
        if zoom not in self._placed:
            side_px, texts, boxes, font = TILE_PX * 2**zoom, [], [], _font()
            taken: set[tuple[int, int]] = set()
            for label in self._labels:
                rows = [
                    shortened(row, LONGEST_LABEL) for row in label.text.splitlines()[-3:] or [""]
                ]
                half = np.array([max(map(font.getlength, rows)) / 2 + 3, len(rows) * 8])
                for spot in _spots_along(label.along, side_px):
                    middle = spot - (0, half[1] + RIM_PX)
                    (left, top), (right, low) = (
                        np.array([middle - half, middle + half]) // 16
                    ).astype(int)
                    cells = {(x, y) for x in range(left, right + 1) for y in range(top, low + 1)}
                    if taken.isdisjoint(cells):
                        taken |= cells
                        texts.append("\n".join(rows))
                        boxes.append(
                            shapely.box(*(middle - half) / side_px, *(middle + half) / side_px)
                        )
            self._placed[zoom] = texts, shapely.STRtree(boxes)
        return self._placed[zoom]


def _index(shapes: Array) -> shapely.STRtree:
    return shapely.STRtree(in_world(shapes))


def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BOLD_FONT, LABEL_PX)  # threads cannot share one


def _spots_along(shape: shapely.Geometry, side_px: float) -> Iterator[Array]:
    for part in shapely.get_parts(in_world(shape)):
        if part.length * side_px < LABEL_SPACING_PX:
            yield shapely.get_coordinates(part.centroid)[0] * side_px
        else:
            yield from (
                stations(geometry_array([part]), LABEL_SPACING_PX / side_px)[0][1:-1] * side_px
            )
