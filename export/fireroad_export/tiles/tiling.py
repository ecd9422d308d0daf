"""Web Mercator tiles: which ones a shape touches, and how one is stored."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
import shapely
from PIL import Image

from fireroad.geo import Array, geometry_array
from fireroad.mercator import TILE_PX, to_world

JPEG_QUALITY = 75
SIX_BITS = [x & 0xFC | x >> 6 for x in range(256)]  # no eye sees it, and a PNG shrinks by a third
WORLD = shapely.box(0, 0, 1, 1)
QUARTERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])


class Tile(NamedTuple):
    """Rows count from the north."""

    zoom: int
    column: int
    row: int

    def above(self, zooms: int = 1) -> "Tile":
        return Tile(self.zoom - zooms, self.column >> zooms, self.row >> zooms)


def tiles_touching(
    shapes: Sequence[shapely.Geometry] | Array,
    zoom: int,
    rim_px: float = 0,
    within: shapely.Geometry = WORLD,
) -> list[Tile]:
    """The shapes are in world units. Only tiles that touch one are split further."""
    rim = rim_px / TILE_PX / 2**zoom
    # A district's roads are short, and nearly all lie among tiles that some road's point is on.
    known = np.unique(_numbers((shapely.get_coordinates(shapes) * 2**zoom).astype(int)))
    west, north, east, south = ((shapely.bounds(shapes) + (-rim, -rim, rim, rim)) * 2**zoom).T
    corners = np.stack([np.c_[x, y] for x in (west, east) for y in (north, south)])
    is_settled = np.isin(_numbers(np.nan_to_num(corners).astype(int)), known).all(axis=0)
    is_settled &= np.maximum(east - west, south - north) < 1
    sure = np.c_[known >> 32, known & 0xFFFFFFFF]
    sure = sure[shapely.intersects(within, boxes_of(sure, zoom))]
    index, found = shapely.STRtree(geometry_array(shapes)[~is_settled]), np.zeros((1, 2), int)
    for level in range(1, zoom + 1):
        found = (2 * found[:, None] + QUARTERS).reshape(-1, 2)
        found = found[np.unique(index.query(boxes_of(found, level, rim), "intersects")[0])]
        found = found[shapely.intersects(within, boxes_of(found, level))]
    return [
        Tile(zoom, column, row) for column, row in np.unique(np.r_[found, sure], axis=0).tolist()
    ]


def _numbers(tiles: Array) -> Array:
    return tiles[..., 0] << 32 | tiles[..., 1]


def boxes_of(tiles: Array, zoom: int, rim: float = 0) -> Array:
    return shapely.box(*(tiles / 2**zoom - rim).T, *((tiles + 1) / 2**zoom + rim).T)


def in_world(shapes: Any) -> Any:
    return shapely.transform(shapes, to_world)


def overview_zoom(bounds: Sequence[float]) -> int:
    """The level at which these world bounds are about as large as one tile."""
    return max(0, int(-np.log2(max(bounds[2] - bounds[0], bounds[3] - bounds[1], 1e-9))))


def encoded(picture: Image.Image, is_drawn_on: bool = False) -> bytes:
    """JPEG, or PNG where some of it is clear."""
    file = BytesIO()
    if picture.mode == "RGB":  # halved colour would smear thin lines
        picture.save(file, "JPEG", quality=JPEG_QUALITY, subsampling=0 if is_drawn_on else 2)
    else:
        picture.point(SIX_BITS * 4).save(file, "PNG", compress_level=1)
    return file.getvalue()
