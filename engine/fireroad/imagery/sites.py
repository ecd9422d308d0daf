"""Images that touch form a site, which has one grid of square pixels, cut into blocks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely
from affine import Affine
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from fireroad.errors import ImageryError
from fireroad.geo import WGS84, Array, degrees_around, geometry_array, local_crs, moved, transformer
from fireroad.imagery.bands import white_level
from fireroad.imagery.source import Source
from fireroad.roads import Quality
from fireroad.words import say

NEIGHBOUR_M = 50.0
MOST_DISTORTION = 0.02


class Block(NamedTuple):
    """A rectangle of a site's pixels."""

    row: int
    column: int
    height: int
    width: int

    def grown(self, margin: int) -> "Block":
        return Block(
            self.row - margin,
            self.column - margin,
            self.height + 2 * margin,
            self.width + 2 * margin,
        )

    def box(self) -> shapely.Polygon:
        return shapely.box(self.column, self.row, self.column + self.width, self.row + self.height)

    def cut(self, size: int) -> list["Block"]:
        """Parts of at most this size, in reading order."""
        bottom, right = self.row + self.height, self.column + self.width
        return [
            Block(row, column, min(size, bottom - row), min(size, right - column))
            for row in range(self.row, bottom, size)
            for column in range(self.column, right, size)
        ]

    def scaled(self, factor: int) -> "Block":
        return Block(*(side * factor for side in self))

    def overlap(self, other: "Block") -> "Block | None":
        row, column = max(self.row, other.row), max(self.column, other.column)
        height = min(self.row + self.height, other.row + other.height) - row
        width = min(self.column + self.width, other.column + other.width) - column
        return Block(row, column, height, width) if height > 0 and width > 0 else None

    def within(self, outer: "Block") -> tuple[slice, slice]:
        """This block's rows and columns in an array that holds `outer`."""
        row, column = self.row - outer.row, self.column - outer.column
        return slice(row, row + self.height), slice(column, column + self.width)


@dataclass(frozen=True)
class Grid:
    crs: str
    transform: Affine
    pixel_m: float

    def lonlat(self, columns: Array, rows: Array) -> tuple[Array, Array]:
        return transformer(self.crs, WGS84).transform(*moved(self.transform, columns, rows))

    def pixels(self, lon: Array, lat: Array) -> tuple[Array, Array]:
        return moved(~self.transform, *transformer(WGS84, self.crs).transform(lon, lat))

    def to_lonlat(self, geometry: Any) -> Any:
        return shapely.transform(geometry, self.lonlat, interleaved=False)

    def to_pixels(self, geometry: Any) -> Any:
        return shapely.transform(geometry, self.pixels, interleaved=False)


@dataclass(frozen=True, eq=False)  # what is cached for a layer must not outlive its run
class Layer:
    """An image as part of a site."""

    source: Source
    extent: Block
    white: float
    bands: tuple[int, ...]  # those to read: red, green, blue, and infrared if a model needs it


@dataclass(frozen=True)
class Site:
    grid: Grid
    layers: tuple[Layer, ...]  # where they overlap, the earlier one shows

    @cached_property
    def _extents(self) -> Array:
        return np.array([layer.extent for layer in self.layers]).reshape(-1, 4).T

    def around(self, block: Block) -> "Site":
        """The site, with only the layers that reach into the block."""
        rows, columns, heights, widths = self._extents
        is_level = (rows < block.row + block.height) & (rows + heights > block.row)
        is_in_line = (columns < block.column + block.width) & (columns + widths > block.column)
        return Site(self.grid, tuple(self.layers[i] for i in np.flatnonzero(is_level & is_in_line)))

    @property
    def extent(self) -> Block:
        rows, columns, heights, widths = self._extents
        top, left = int(rows.min()), int(columns.min())
        return Block(
            top, left, int((rows + heights).max()) - top, int((columns + widths).max()) - left
        )

    @property
    def has_infrared(self) -> bool:
        return any(len(layer.bands) > 3 for layer in self.layers)

    def finer(self, factor: int) -> "Site":
        grid = self.grid
        fine = Grid(grid.crs, grid.transform @ Affine.scale(1 / factor), grid.pixel_m / factor)
        return Site(fine, tuple(replace(x, extent=x.extent.scaled(factor)) for x in self.layers))

    def blocks(self, size: int) -> list[Block]:
        """The blocks that hold imagery, in reading order, trimmed to the site's extent."""
        whole, corners = self.extent, set()
        for layer in self.layers:
            rows, columns = layer.extent.within(whole)
            corners |= {
                (whole.row + row, whole.column + column)
                for row in range(rows.start // size * size, rows.stop, size)
                for column in range(columns.start // size * size, columns.stop, size)
            }
        trimmed = (Block(*corner, size, size).overlap(whole) for corner in sorted(corners))
        return [block for block in trimmed if block]


def plan_sites(sources: Sequence[Source], pixel_m: float, infrared: bool = False) -> list[Site]:
    """Group images into sites whose pixels measure `pixel_m` on the ground."""
    outlines = geometry_array(source.placement.outline() for source in sources)
    reach = [degrees_around(outline.centroid.y, NEIGHBOUR_M) for outline in outlines]
    pairs = shapely.STRtree(outlines).query(outlines, "dwithin", distance=reach)
    count, site_of = connected_components(coo_array((np.ones(pairs.shape[1]), pairs)))
    groups = ([sources[i] for i in np.flatnonzero(site_of == n).tolist()] for n in range(count))
    return [site_on(_grid(min(x, key=_best_first), pixel_m), x, infrared) for x in groups]


def site_on(
    grid: Grid, sources: Sequence[Source], infrared: bool = False, model_pixel_m: float = 0
) -> Site:
    """Give `model_pixel_m` where the grid is not the one that the images were mapped on."""
    by_name = sorted(sources, key=lambda x: x.path.name, reverse=True)  # names often hold a year
    ordered = sorted(by_name, key=lambda x: _best_first(x)[:2])
    levels = np.array([source.bands.brightest or 0 for source in ordered])
    layers = (Layer(s, _extent(s, grid), _white(s, levels), _bands(s, infrared)) for s in ordered)
    return Site(grid, _stacked(list(layers), model_pixel_m or grid.pixel_m))


def _stacked(layers: Sequence[Layer], model_pixel_m: float) -> tuple[Layer, ...]:
    """What is mapped later lies in front, except of an image that withstands it."""
    quality = {x: Quality(max(x.source.pixel_m, model_pixel_m), x.source.date) for x in layers}
    stack = [x for x in layers if x.source.mapped_at is None]
    mapped = [x for x in layers if x.source.mapped_at is not None]
    for old in sorted(mapped, key=lambda x: x.source.mapped_at or "", reverse=True):
        beaten = (
            place
            for place, x in enumerate(stack)
            if old.source.mapped_at not in ("", x.source.mapped_at)
            and quality[old].withstands(quality[x])
            and old.extent.overlap(x.extent)
        )
        stack.insert(next(beaten, len(stack)), old)
    return tuple(stack)


def _bands(source: Source, infrared: bool) -> tuple[int, ...]:
    if not infrared:
        return source.bands.rgb
    if source.bands.infrared is None:
        raise ImageryError(
            say(
                "{path} has no infrared band, and this model needs one. Name it with --bands, "
                "such as rgbn, or use a model without infrared.",
                path=source.path,
            )
        )
    return (*source.bands.rgb, source.bands.infrared)


def _best_first(source: Source) -> tuple[int, int, str]:
    """Finest, then newest. The order in which files were named must not matter."""
    day = int((source.date or "0").replace("-", ""))
    return round(np.log(source.pixel_m) * 10), -day, source.path.name


def _grid(source: Source, pixel_m: float) -> Grid:
    """Use the image's own axes where they are square on the ground: reading is then fastest."""
    placement = source.placement
    across, down, diagonal = placement.pixel_sides_m()
    is_square = abs(diagonal / np.hypot(across, down) - 1) < MOST_DISTORTION
    if is_square and placement.transform.determinant < 0:
        wide, high = _reduction(pixel_m / across), _reduction(pixel_m / down)
        actual_m = float(np.sqrt(wide * across * high * down))
        return Grid(placement.crs, placement.transform @ Affine.scale(wide, high), actual_m)
    west, _, _, north = placement.outline().bounds
    return Grid(local_crs(west, north), Affine.scale(pixel_m, -pixel_m), pixel_m)


def _reduction(exact: float) -> float:
    """A whole number where that is close enough: it reads faster and blurs less."""
    whole = round(exact)
    return whole if abs(whole / exact - 1) < MOST_DISTORTION else round(exact, 3)


def _extent(source: Source, grid: Grid) -> Block:
    left, top, right, bottom = np.round(grid.to_pixels(source.placement.outline()).bounds, 2)
    row, column = int(np.floor(top)), int(np.floor(left))
    return Block(row, column, int(np.ceil(bottom)) - row, int(np.ceil(right)) - column)


def _white(source: Source, levels: Array) -> float:
    """Images of one product share a white level, so that no seam shows between them."""
    own = source.bands.brightest
    return white_level(float(levels[levels <= 3 * own].max())) if own else 255.0
