"""A north-up picture of a map's imagery, to draw lines on."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import shapely
from affine import Affine
from PIL import Image, ImageDraw, ImageFont

from fireroad.errors import FireroadError
from fireroad.geo import WGS84, local_crs, reproject
from fireroad.imagery.backdrop import Backdrop
from fireroad.imagery.sites import Block, Grid
from fireroad.roads import Coverage
from fireroad.store.atomic import replacing
from fireroad_export.looks import UNMAPPED

LONGEST_SIDE_PX = 1600
SHORTEST_WIDTH_PX = 1200  # room for the legend
LEGEND_PX = 40
SUPERSAMPLING = 2  # Pillow draws jagged lines


def check_picture_name(path: Path) -> None:
    # The ending keeps a slip of the keyboard from overwriting a map or a GeoTIFF.
    if path.suffix.lower() != ".png":
        raise FireroadError(f"{path} does not end in .png. Name the picture like roads.png.")
    if not path.parent.is_dir():
        raise FireroadError(f"The folder {path.parent} does not exist. Create it first.")


class Canvas:
    """Geometry is in longitude and latitude, and sizes in the finished picture's pixels."""

    def __init__(
        self, coverage: Sequence[Coverage], path: Path, view: shapely.Geometry | None = None
    ) -> None:
        """It shows `view`, or else all the imagery."""
        check_picture_name(path)
        if any(path.resolve() == part.image.resolve() for part in coverage):
            raise FireroadError(f"{path} is this map's imagery. Give the picture another name.")
        view = view or shapely.union_all([part.ground for part in coverage])
        if not view.area:
            raise FireroadError("This map has no mapped ground to draw. Map some imagery.")
        self._path = path
        self._grid, frame = _frame(view)
        size = (frame.width * SUPERSAMPLING, frame.height * SUPERSAMPLING)
        self._picture = _imagery(coverage, self._grid, frame).resize(size)
        self._pen = ImageDraw.Draw(self._picture)

    def stroke(self, line: shapely.LineString, colour: str, width: int) -> None:
        self._pen.line(self._points(line), colour, width * SUPERSAMPLING, joint="curve")

    def shade(self, area: shapely.Geometry, colour: str) -> None:
        pen = ImageDraw.Draw(self._picture, "RGBA")
        for part in shapely.get_parts(area):
            pen.polygon(self._points(part.exterior), colour)

    def ring(self, point: shapely.Point, colour: str, radius: int) -> None:
        self._pen.circle(
            self._points(point), radius * SUPERSAMPLING, None, colour, 2 * SUPERSAMPLING
        )

    def mark(self, point: shapely.Point, colour: str, text: str) -> None:
        x, y = self._points(point)
        self._pen.circle((x, y), 10 * SUPERSAMPLING, colour, "white", 2 * SUPERSAMPLING)
        font = ImageFont.load_default(20 * SUPERSAMPLING)
        half = self._pen.textlength(text, font) / 2 + 6
        above = (
            np.clip(x, half, self._picture.width - half),
            max(y - 14 * SUPERSAMPLING, 24 * SUPERSAMPLING),
        )
        self._pen.text(above, text, "white", font, "mb", stroke_width=4, stroke_fill="black")

    def save(self, legend: Mapping[str, str]) -> None:
        picture = self._picture.reduce(SUPERSAMPLING)
        page = Image.new("RGB", (max(picture.width, SHORTEST_WIDTH_PX), picture.height + LEGEND_PX))
        page.paste(picture)
        pen, font = ImageDraw.Draw(page), ImageFont.load_default(16)
        x, y = 14.0, picture.height + LEGEND_PX / 2
        for name, colour in legend.items():
            pen.line([(x, y), (x + 26, y)], colour, 5)
            pen.text((x + 34, y), name, "white", font, "lm")
            x += 54 + pen.textlength(name, font)
        with replacing(self._path) as draft:
            page.save(draft, "PNG", compress_level=1)

    def _points(self, shape: shapely.Geometry) -> list[float]:
        return (
            (shapely.get_coordinates(self._grid.to_pixels(shape)) * SUPERSAMPLING).ravel().tolist()
        )


def _frame(ground: shapely.Geometry) -> tuple[Grid, Block]:
    plane = local_crs(*ground.centroid.coords[0])
    west, south, east, north = reproject(ground, WGS84, plane).bounds
    pixel_m = max(east - west, north - south) / LONGEST_SIDE_PX
    frame = Block(0, 0, round((north - south) / pixel_m) or 1, round((east - west) / pixel_m) or 1)
    return Grid(plane, Affine(pixel_m, 0, west, 0, -pixel_m, north), pixel_m), frame


def _imagery(coverage: Sequence[Coverage], grid: Grid, frame: Block) -> Image.Image:
    pixels = Image.fromarray(Backdrop.of(coverage).read(grid, frame))
    return Image.composite(pixels, Image.new("RGB", pixels.size, UNMAPPED.colour), pixels)
