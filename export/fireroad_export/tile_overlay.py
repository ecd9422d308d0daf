"""Roads, hazards, routes and places, drawn on Web Mercator tiles."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import reportlab
import shapely
from PIL import Image, ImageDraw, ImageFont

from fireroad.geo import Array, geometry_array
from fireroad.lines import stations
from fireroad.mercator import TILE_PX
from fireroad.words import say
from fireroad_export import looks
from fireroad_export.extract import Extract
from fireroad_export.looks import CASING, Look
from fireroad_export.pyramid import Tile, in_world

FINER = 2  # Pillow draws jagged lines, so they are drawn larger and reduced
RIM_PX = 12  # how far a line or mark reaches from where it is
LABEL_PX, LONGEST_LABEL, LABEL_SPACING_PX = 12, 40, 700
FULL_SIZE_ZOOM = 16  # farther out, lines thin so that they do not merge
FONT = Path(reportlab.__file__).with_name("fonts") / "VeraBd.ttf"  # Pillow's has no accents
CORNERS = {"unit": (4, 0), "water": (16, 0), "safe": (6, 0), "turning": (4, 45), "other": (5, 0)}


class Stroke(NamedTuple):
    look: Look
    index: shapely.STRtree


class Label(NamedTuple):
    text: str
    along: shapely.Geometry  # a point, or a line on which it is repeated


class Overlay:
    """Geometry is kept in world units. Any number of threads may draw with one."""

    def __init__(self, extract: Extract) -> None:
        def index(shapes: object) -> shapely.STRtree:
            return shapely.STRtree(in_world(shapely.get_parts(geometry_array(shapes))))

        def roads(key: str) -> Array:
            return extract.network.lines[extract.roads[extract.looks[key][extract.roads]]]

        margins, cores = (
            index([shapely.union_all([x.grown(x.margin_m * share) for x in extract.hazards])])
            for share in (1, 0)
        )
        self._shades = [(margins, looks.MARGIN.colour + "20"), (cores, looks.HAZARD.colour + "60")]
        safe, unsafe = (
            [x for x in extract.routes if bool(x.troubles or x.fields["not_safe"]) == is_unsafe]
            for is_unsafe in (False, True)
        )
        trust = {key: index(roads(key)) for key in looks.ROADS}
        gaps = index(x.line for x in extract.gaps)
        self._strokes = [
            Stroke(looks.ROUTE, index(x.line for x in safe)),
            Stroke(looks.ROUTE._replace(dashes_px=(4, 8)), index(x.line for x in unsafe)),
            *(Stroke(look, index(roads(key))) for key, look in looks.HALOS.items()),
            *(
                Stroke(Look("", CASING, look.width_px + looks.CASING_PX), trust[key])
                for key, look in looks.ROADS.items()
            ),
            *(Stroke(look, trust[key]) for key, look in looks.ROADS.items()),
            Stroke(looks.GAP, gaps),
            Stroke(looks.MARGIN, shapely.STRtree(shapely.get_rings(margins.geometries))),
            Stroke(looks.HAZARD, shapely.STRtree(shapely.get_rings(cores.geometries))),
        ]
        self._gaps = shapely.STRtree(shapely.centroid(gaps.geometries))
        self._places, self._spots = extract.places, index(x.position.point for x in extract.places)
        self._labels = [  # where they crowd, the earlier one shows
            *(Label(f"{say('NOT SAFE')}: {x.name}", x.line) for x in unsafe),
            *(
                Label(f"{x.name}\n{x.seen}", x.shape.boundary if x.shape.area else x.shape)
                for x in sorted(extract.hazards, key=lambda x: x.observed_at or "", reverse=True)
            ),
            *(Label(x.name, x.position.point) for x in extract.places),
            *(Label(x.name, x.line) for x in safe),
        ]
        self._placed: dict[int, tuple[list[str], shapely.STRtree]] = {}

    @cached_property
    def shapes(self) -> Array:
        indexes = [x.index for x in self._strokes] + [self._shades[0][0], self._spots]
        return np.concatenate([x.geometries for x in dict.fromkeys(indexes)])

    def label_boxes(self, zoom: int) -> Array:
        return self._labels_at(zoom)[1].geometries

    def draw(self, tile: Tile, under: Image.Image) -> Image.Image:
        side_px, corner = TILE_PX * 2**tile.zoom, np.array(tile[1:]) * TILE_PX
        frame = shapely.box(*(corner - RIM_PX) / side_px, *(corner + TILE_PX + RIM_PX) / side_px)
        size = FINER * float(np.clip(1 - 0.2 * (FULL_SIZE_ZOOM - tile.zoom), 0.4, 1))

        def pixels(shape: shapely.Geometry) -> Array:
            return (shapely.get_coordinates(shape) * side_px - corner) * FINER

        def within(index: shapely.STRtree) -> Array:
            return index.geometries[index.query(frame, "intersects")]

        sheet = Image.new("RGBA", (TILE_PX * FINER,) * 2)
        pen = ImageDraw.Draw(sheet)
        for index, colour in self._shades:
            mask = Image.new("1", sheet.size)
            for area in shapely.get_parts(shapely.clip_by_rect(within(index), *frame.bounds)):
                for number, ring in enumerate(shapely.get_rings(area)):
                    ImageDraw.Draw(mask).polygon(pixels(ring).ravel().tolist(), number == 0)
                pen.bitmap((0, 0), mask, colour)
        for look, index in self._strokes:
            for line in within(index):
                _stroke(pen, pixels(line), look, size)
        for spot in within(self._gaps):
            pen.circle(pixels(spot)[0].tolist(), 9 * size, None, looks.GAP.colour, FINER)
        for number in self._spots.query(frame):
            kind, spot = self._places[number].kind, pixels(self._spots.geometries[number])[0]
            for radius_px, colour in ((11, "white"), (8, looks.PLACES[kind].colour)):
                pen.regular_polygon((*spot.tolist(), radius_px * FINER), *CORNERS[kind], colour)
        if sheet.getbbox():
            sheet = sheet.reduce(FINER)
            under = Image.alpha_composite(under.convert("RGBA"), sheet).convert(under.mode)
        texts, boxes = self._labels_at(tile.zoom)
        for number in boxes.query(frame):
            under = under.copy()
            x, y = np.rint(pixels(boxes.geometries[number].centroid)[0] / FINER).tolist()
            ImageDraw.Draw(under).text(
                (x, y), texts[number], "white", _font(), "mm", 2, "center", stroke_width=2,
                stroke_fill=CASING,
            )  # fmt: skip
        return under

    def _labels_at(self, zoom: int) -> tuple[list[str], shapely.STRtree]:
        """Laid out for a whole level at once, so that tiles agree along their borders."""
        if zoom not in self._placed:
            side_px, texts, boxes, font = TILE_PX * 2**zoom, [], [], _font()
            taken: set[tuple[int, int]] = set()
            for label in self._labels:
                rows = [row[:LONGEST_LABEL] for row in label.text.splitlines()[-3:] or [""]]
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


def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, LABEL_PX)  # threads cannot share one


def _spots_along(shape: shapely.Geometry, side_px: float) -> Iterator[Array]:
    for part in shapely.get_parts(in_world(shape)):
        if part.length * side_px < LABEL_SPACING_PX:
            yield shapely.get_coordinates(part.centroid)[0] * side_px
        else:
            yield from (
                stations(geometry_array([part]), LABEL_SPACING_PX / side_px)[0][1:-1] * side_px
            )


def _stroke(pen: ImageDraw.ImageDraw, points: Array, look: Look, size: float) -> None:
    width = max(1, round(look.width_px * size))
    if not look.dashes_px:
        pen.line(points.ravel().tolist(), look.colour, width, "curve")
        for tip in points[[0, -1]].tolist():
            pen.circle(tip, (width - 1) / 2, look.colour)
        return
    # Dashes are counted from the line's start, so that they carry on in the next tile.
    along = np.r_[0, np.cumsum(np.hypot(*np.diff(points, axis=0).T))]
    starts = np.arange(0, along[-1], sum(look.dashes_px) * size)
    stops = starts[:, None] + (0, look.dashes_px[0] * size)
    dashes = np.stack([np.interp(stops, along, axis) for axis in points.T], -1).reshape(-1, 4)
    is_near = (abs(dashes[:, :2] / FINER - TILE_PX / 2) < TILE_PX / 2 + 2 * RIM_PX).all(axis=1)
    for dash in dashes[is_near].tolist():
        pen.line(dash, look.colour, width)
