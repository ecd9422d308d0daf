"""The roads as a GeoTIFF mask, whose values tell how far each can be trusted."""

from collections.abc import Callable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from affine import Affine
from PIL import ImageColor
from rasterio.features import rasterize
from rasterio.io import MemoryFile
from rasterio.windows import Window

from fireroad.errors import FireroadError
from fireroad.geo import WGS84, Array, area_km2, geometry_array, reproject
from fireroad.imagery.sites import Block, Grid
from fireroad.words import say
from fireroad_export.extract import Extract
from fireroad_export.looks import ROADS
from fireroad_export.text import printable
from fireroad_export.utm import utm_zone

UNMAPPED, NO_ROAD, IN_HAZARD, IN_MARGIN = 255, 0, 5, 6
VALUES = {"detected": 1, "inferred": 2, "confirmed": 3, "closed": 4}  # the higher is drawn on top
GROUND_COLOURS = {NO_ROAD: (0, 0, 0), IN_HAZARD: (140, 0, 0), IN_MARGIN: (70, 0, 0)}
USUAL_WIDTH_M = 4.0  # of a road whose width is unknown
PIXEL_WITHOUT_IMAGERY_M = 2.0
TILE_PX, MOST_TILES = 512, 400_000


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    grid, frame = _frame(extract)
    shapes, half_widths_px, values = _shapes(extract, grid)
    tiles = frame.cut(TILE_PX)
    reach_px = half_widths_px.max(initial=0)
    boxes = [tile.grown(int(reach_px) + 1).box() for tile in tiles]
    tile_of, shape_of = shapely.STRtree(shapes).query(boxes, "intersects")
    filled, starts = np.unique(tile_of, return_index=True)
    layout = {"tiled": True, "blockxsize": TILE_PX, "blockysize": TILE_PX, "sparse_ok": True}
    # In memory, because GDAL does not report a write that fails as the file is closed.
    with MemoryFile() as memory:
        with memory.open(
            "GTiff", frame.width, frame.height, 1, grid.crs, grid.transform, "uint8", UNMAPPED,
            compress="deflate", **layout,
        ) as mask:  # fmt: skip
            colours = {x: ImageColor.getrgb(ROADS[key].colour) for key, x in VALUES.items()}
            mask.write_colormap(1, GROUND_COLOURS | colours)
            mask.update_tags(**_tags(extract))
            for done, (number, found) in enumerate(
                zip(filled, np.split(shape_of, starts[1:]), strict=False)
            ):
                tile, found = tiles[number], np.sort(found)
                inside = shapely.intersection(shapes[found], boxes[number])
                areas = shapely.buffer(inside, half_widths_px[found], quad_segs=2)
                pixels = np.full((tile.height, tile.width), UNMAPPED, np.uint8)
                if drawn := list(_polygons(areas, values[found])):
                    rasterize(
                        drawn, out=pixels, transform=Affine.translation(tile.column, tile.row)
                    )
                mask.write(pixels, 1, Window(tile.column, tile.row, tile.width, tile.height))
                progress(done / len(filled))
        draft.write_bytes(memory.getbuffer())


def estimate_bytes(extract: Extract) -> int:
    grid, frame = _frame(extract)
    road_px = extract.network.length_m[extract.roads].sum() / grid.pixel_m
    mapped_px = sum(area_km2(x.ground) for x in extract.coverage) * 1e6 / grid.pixel_m**2
    all_px = frame.width * frame.height
    return int(2500 + 1.5 * road_px + min(mapped_px, all_px) / 500 + 8 * all_px / TILE_PX**2)


def _frame(extract: Extract) -> tuple[Grid, Block]:
    pixel_m = round(min((x.detail_m for x in extract.coverage), default=PIXEL_WITHOUT_IMAGERY_M), 2)
    _, crs = utm_zone(extract.bounds)
    outline = extract.bounds.buffer(1e-4).envelope.segmentize(0.01)
    west, south, east, north = reproject(outline, WGS84, crs).bounds
    if not (east - west) * (north - south) <= MOST_TILES * (TILE_PX * pixel_m) ** 2:
        raise FireroadError(say("This map is too wide for one mask. Export a smaller area."))
    frame = Block(0, 0, int((north - south) / pixel_m) + 1, int((east - west) / pixel_m) + 1)
    return Grid(crs, Affine(pixel_m, 0, round(west), 0, -pixel_m, round(north)), pixel_m), frame


def _shapes(extract: Extract, grid: Grid) -> tuple[Array, Array, Array]:
    """In pixels, the lowest first: each shape, how far it is grown, and its value."""
    grounds = geometry_array(part.ground for part in extract.coverage)
    if extract.area is not None:  # beyond it, roads are left out, so none may seem to be absent
        grounds = shapely.intersection(grounds, extract.area)
    values = sum(value * extract.looks[key] for key, value in VALUES.items()) + np.zeros(1, int)
    roads = extract.roads[np.argsort(values[extract.roads], kind="stable")]
    widths_m = np.nan_to_num(extract.network.numbers("width_m")[roads], nan=USUAL_WIDTH_M)
    half_widths_px = (widths_m / grid.pixel_m / 2).clip(0.75, 50)  # a thinner line would break up
    areas = np.r_[grounds, extract.setting.zones.areas]
    lines, road = _untangled(extract.network.lines[roads])
    return (
        grid.to_pixels(np.r_[areas, lines]),
        np.r_[np.zeros(len(areas)), half_widths_px[road]],
        np.r_[np.full(len(grounds), NO_ROAD), IN_MARGIN, IN_HAZARD, values[roads][road]],
    )


def _polygons(areas: Array, values: Array) -> Iterator[tuple[dict[str, Any], int]]:
    """As GeoJSON, which Shapely is slow to make for one at a time."""
    parts, area = shapely.get_parts(areas[shapely.area(areas) > 0], return_index=True)
    if len(parts):
        _, points, offsets = shapely.to_ragged_array(parts)
        listed, ring_starts, part_starts = (x.tolist() for x in (points, *offsets))
        rings = [listed[a:b] for a, b in pairwise(ring_starts)]
        own = values[shapely.area(areas) > 0][area].tolist()
        for (a, b), value in zip(pairwise(part_starts), own, strict=True):
            yield {"type": "Polygon", "coordinates": rings[a:b]}, value


def _untangled(lines: Array) -> tuple[Array, Array]:
    """Pieces, and the line of each. Growing a line that crosses itself takes quadratic time."""
    pieces = [
        [line] if is_simple else shapely.linestrings(list(pairwise(shapely.get_coordinates(line))))
        for line, is_simple in zip(lines, shapely.is_simple(lines), strict=True)
    ]
    return geometry_array(chain(*pieces)), np.repeat(np.arange(len(lines)), list(map(len, pieces)))


def _tags(extract: Extract) -> dict[str, str]:
    meanings = {NO_ROAD: "no road"} | {x: key for key, x in VALUES.items()}
    meanings |= {IN_HAZARD: "hazard", IN_MARGIN: "margin", UNMAPPED: "unmapped"}
    tags = {
        "TIFFTAG_SOFTWARE": "Fireroad",
        "TIFFTAG_DOCUMENTNAME": extract.title,
        "TIFFTAG_DATETIME": f"{extract.made_at:%Y:%m:%d %H:%M:%S}",
        "TIFFTAG_COPYRIGHT": "; ".join(extract.credits),
        "VALUES": ", ".join(f"{value} {meaning}" for value, meaning in meanings.items()),
        "HAZARDS": "; ".join(dict.fromkeys(map(str, extract.hazards))),
    }
    return {name: printable(text) for name, text in tags.items() if text}
