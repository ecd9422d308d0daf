"""A north-up picture of a map's imagery, to draw lines on."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
from affine import Affine
from PIL import Image, ImageDraw, ImageFont

from fireroad.errors import FireroadError
from fireroad.geo import WGS84, Array, geometry_array, local_crs, reproject
from fireroad.imagery.backdrop import Backdrop
from fireroad.imagery.sites import Block, Grid
from fireroad.roads import Coverage
from fireroad.store.atomic import replacing
from fireroad.words import say
from fireroad_export.brush import Brush
from fireroad_export.destination import check_folder
from fireroad_export.looks import GAP, UNMAPPED, Look
from fireroad_export.text import FONT

LONGEST_SIDE_PX = 1600
SHORTEST_WIDTH_PX = 400  # room for the legend's longest entry
LEGEND_ROW_PX, RING_PX = 28, 9
SUPERSAMPLING = 2  # Pillow draws jagged lines


def check_picture_name(path: Path) -> None:
    # The ending keeps a slip of the keyboard from overwriting a map or a GeoTIFF.
    if path.suffix.lower() != ".png":
        raise FireroadError(
            say("{path} does not end in .png. Name the picture like roads.png.", path=path)
        )
    check_folder(path.parent)


class Canvas:
    """Geometry is in longitude and latitude, and sizes in the finished picture's pixels."""

    def __init__(
        self, coverage: Sequence[Coverage], path: Path, view: shapely.Geometry | None = None
    ) -> None:
        """It shows `view`, or else all the imagery."""
        check_picture_name(path)
        if any(path.resolve() == part.image.resolve() for part in coverage):
            raise FireroadError(
                say("{path} is this map's imagery. Give the picture another name.", path=path)
            )
        view = view or shapely.union_all([part.ground for part in coverage])
        if not view.area:
            raise FireroadError(say("This map has no mapped ground to draw. Map some imagery."))
        self._path = path
        self._grid, frame = _frame(view)
        size = (frame.width * SUPERSAMPLING, frame.height * SUPERSAMPLING)
        self._picture = _imagery(coverage, self._grid, frame).resize(size)
        self._pen = ImageDraw.Draw(self._picture)
        self._brush = Brush(self._picture, SUPERSAMPLING)
        self._legend: dict[Look, None] = {}  # in the order of use

    def stroke(self, lines: Array, look: Look) -> None:
        self._legend |= {look: None} if len(lines) and look.label else {}
        self._brush.stroke(self._pixels(lines), look)

    def shade(self, area: shapely.Geometry, look: Look) -> None:
        self._brush.shade(self._pixels(shapely.get_parts(area)), look)

    def ring(self, point: shapely.Point, look: Look) -> None:
        self._legend[look] = None
        self._pen.circle(
            self._points(point), RING_PX * SUPERSAMPLING, None, look.colour, 2 * SUPERSAMPLING
        )

    def mark(self, point: shapely.Point, colour: str, text: str) -> None:
        x, y = self._points(point)
        self._pen.circle((x, y), 10 * SUPERSAMPLING, colour, "white", 2 * SUPERSAMPLING)
        font = ImageFont.truetype(FONT, 20 * SUPERSAMPLING)
        half = self._pen.textlength(text, font) / 2 + 6
        above = (
            np.clip(x, half, self._picture.width - half),
            max(y - 14 * SUPERSAMPLING, 24 * SUPERSAMPLING),
        )
        self._pen.text(above, text, "white", font, "mb", stroke_width=4, stroke_fill="black")

    def save(self) -> None:
        picture = self._picture.reduce(SUPERSAMPLING)
        legend = _legend(list(self._legend), max(picture.width, SHORTEST_WIDTH_PX))
        page = Image.new("RGB", (legend.width, picture.height + legend.height))
        page.paste(picture, ((page.width - picture.width) // 2, 0))
        page.paste(legend, (0, picture.height))
        with replacing(self._path) as draft:
            page.save(draft, "PNG", compress_level=1)

    def _pixels(self, shapes: Array) -> Array:
        return shapely.transform(self._grid.to_pixels(shapes), lambda xy: xy * SUPERSAMPLING)

    def _points(self, point: shapely.Point) -> list[float]:
        return shapely.get_coordinates(self._pixels(geometry_array([point]))).ravel().tolist()


def _legend(looks: Sequence[Look], width_px: int) -> Image.Image:
    """In as many rows as it takes."""
    spots: list[tuple[float, float]] = []
    font, x, y = ImageFont.truetype(FONT, 16), 14.0, LEGEND_ROW_PX * 0.7
    for look in looks:
        needs_px = 54 + font.getlength(say(look.label))
        if spots and x + needs_px > width_px:
            x, y = 14.0, y + LEGEND_ROW_PX
        spots.append((x, y))
        x += needs_px
    legend = Image.new("RGB", (width_px, round(y + LEGEND_ROW_PX * 0.7)))
    pen = ImageDraw.Draw(legend)
    for look, (x, y) in zip(looks, spots, strict=True):
        if look is GAP:
            pen.circle((x + 13, y), RING_PX, None, look.colour, 2)
        else:
            cap_px = 0 if look.dashes_px else look.width_px / 2
            swatch = shapely.linestrings([[(x + cap_px, y), (x + 26 - cap_px, y)]])
            Brush(legend).stroke(swatch, look)
        pen.text((x + 34, y), say(look.label), "white", font, "lm")
    return legend


def _frame(ground: shapely.Geometry) -> tuple[Grid, Block]:
    plane = local_crs(*ground.centroid.coords[0])
    west, south, east, north = reproject(ground, WGS84, plane).bounds
    pixel_m = max(east - west, north - south) / LONGEST_SIDE_PX
    frame = Block(0, 0, round((north - south) / pixel_m) or 1, round((east - west) / pixel_m) or 1)
    return Grid(plane, Affine(pixel_m, 0, west, 0, -pixel_m, north), pixel_m), frame


def _imagery(coverage: Sequence[Coverage], grid: Grid, frame: Block) -> Image.Image:
    pixels = Image.fromarray(Backdrop.of(coverage).read(grid, frame))
    return Image.composite(pixels, Image.new("RGB", pixels.size, UNMAPPED.colour), pixels)
