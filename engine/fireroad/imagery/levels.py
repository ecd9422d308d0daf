"""One image at its own size, a half, a quarter and so on, decoded in chunks that are kept."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import product
from math import ceil
from threading import Lock

import numpy as np
from affine import Affine
from PIL import Image
from rasterio.windows import Window

from fireroad.errors import ImageryError
from fireroad.geo import Array
from fireroad.imagery.collars import JPEG_NOISE, NARROWEST_PX, ROOF_PX
from fireroad.imagery.decoding import read_window
from fireroad.imagery.files import open_raster
from fireroad.imagery.jpeg_tiles import MOST_HALVINGS
from fireroad.imagery.reading import read_block
from fireroad.imagery.sites import Block, Grid, Layer, Site

CHUNK_PX = 512
STRIP_PIXELS = 12_000_000  # a file without tiles decodes whole rows, so its chunks are such rows
KEPT_PIXELS = 50_000_000  # 200 MB
CLEAR = "RGBa"  # colours are multiplied by alpha, so that resampling leaves no dark fringe


class Shelf:
    """The latest chunks. Threads that want the same one decode it once."""

    def __init__(self) -> None:
        self._chunks: OrderedDict[Hashable, tuple[Future[Image.Image], int]] = OrderedDict()
        self._lock, self._pixels = Lock(), 0

    def get(self, key: Hashable, pixels: int, make: Callable[[], Image.Image]) -> Image.Image:
        with self._lock:
            if is_new := key not in self._chunks:
                self._chunks[key] = Future(), pixels
                self._pixels += pixels
            self._chunks.move_to_end(key)
            chunk = self._chunks[key][0]
            while self._pixels > KEPT_PIXELS and len(self._chunks) > 4:
                self._pixels -= self._chunks.popitem(last=False)[1][1]
        if is_new:
            try:
                chunk.set_result(make())
            except BaseException as error:
                chunk.set_exception(error)
                with self._lock:
                    self._pixels -= self._chunks.pop(key, (None, 0))[1]
        return chunk.result()


class Levels:
    """Level n has pixels 2**n times as wide. A picture is RGB if it is all imagery, or `CLEAR`."""

    def __init__(self, layer: Layer, shelf: Shelf) -> None:
        self.placement, self._shelf = layer.source.placement, shelf
        self._layer = replace(layer, extent=self.extent(0))
        self.damage: str | None = None  # why a part could not be read

    def extent(self, level: int) -> Block:
        height, width = self.placement.height, self.placement.width
        return Block(0, 0, ceil(height / 2**level), ceil(width / 2**level))

    def read(self, level: int, block: Block) -> Image.Image:
        """The block must lie within the level. It fails only if the file does not open."""
        high, wide, _ = self._layout
        rows = range(block.row // high * high, block.row + block.height, high)
        columns = range(block.column // wide * wide, block.column + block.width, wide)
        parts = []
        for row, column in product(rows, columns):
            chunk = Block(row, column, high, wide).overlap(self.extent(level))
            assert chunk
            parts.append((self._chunk(level, chunk), (column - block.column, row - block.row)))
        mode = CLEAR if any(part.mode == CLEAR for part, _ in parts) else "RGB"
        picture = Image.new(mode, (block.width, block.height), None)
        for part, corner in parts:
            picture.paste(part if part.mode == mode else with_alpha(part), corner)
        return picture

    @cached_property
    def _layout(self) -> tuple[int, int, int]:
        """A chunk's height and width, and the last level that is quick to read from the file."""
        with open_raster(self._layer.source.path) as dataset:
            last = len(dataset.overviews(1)) + MOST_HALVINGS
            if dataset.block_shapes[0][1] < dataset.width:
                return CHUNK_PX, CHUNK_PX, last
            return max(64, STRIP_PIXELS // dataset.width), dataset.width, last

    def _chunk(self, level: int, chunk: Block) -> Image.Image:
        key = (self, level, chunk)
        return self._shelf.get(key, chunk.height * chunk.width, lambda: self._make(level, chunk))

    def _make(self, level: int, chunk: Block) -> Image.Image:
        if level <= self._layout[2]:
            with suppress(ImageryError):
                return self._decoded(level, chunk)
            with open_raster(self._layer.source.path):  # a pulled drive may come back
                return self._salvaged(level, chunk)
        finer = chunk.scaled(2).overlap(self.extent(level - 1))
        assert finer
        return self.read(level - 1, finer).reduce(2)

    def _salvaged(self, level: int, chunk: Block) -> Image.Image:
        """Whatever parts of a damaged chunk can still be read."""
        picture = Image.new(CLEAR, (chunk.width, chunk.height))
        step, bottom = ceil(chunk.height / 8), chunk.row + chunk.height
        parts = [
            chunk._replace(row=row, height=min(step, bottom - row))
            for row in range(chunk.row, bottom, step)
        ]
        is_tiled = self._layout[:2] == (CHUNK_PX, CHUNK_PX)
        for part in chunk.cut(CHUNK_PX >> min(level + 1, 3)) if is_tiled else parts:
            try:
                decoded = with_alpha(self._decoded(level, part))
                picture.paste(decoded, (part.column - chunk.column, part.row - chunk.row))
            except ImageryError as error:
                self.damage = str(error)
        return picture

    def _decoded(self, level: int, chunk: Block) -> Image.Image:
        row, column, height, width = chunk.scaled(2**level).overlap(self.extent(0)) or chunk
        pixels, valid = read_window(self._layer, Window(column, row, width, height), chunk[2:])
        if not self.damage and _has_blank_border(pixels, valid):
            transform = self.placement.transform @ Affine.scale(2**level)
            grid = Grid(self.placement.crs, transform, self._layer.source.pixel_m * 2**level)
            around = chunk.grown(ROOF_PX + NARROWEST_PX)  # a collar is known by what lies beyond
            try:
                valid &= read_block(Site(grid, (self._layer,)), around)[1][chunk.within(around)]
            except ImageryError as error:
                self.damage = str(error)
        if valid.all():
            return Image.merge("RGB", [Image.fromarray(band) for band in pixels])
        bands = [*(pixels * valid), valid * np.uint8(255)]
        return Image.merge(CLEAR, [Image.fromarray(band) for band in bands])


def with_alpha(picture: Image.Image) -> Image.Image:
    return picture if picture.mode == CLEAR else picture.convert("RGBA").convert(CLEAR)


def _has_blank_border(pixels: Array, valid: Array) -> bool:
    """Only then can a collar reach into them."""

    def border(array: Array) -> Array:
        return np.concatenate(
            [array[..., 0, :], array[..., -1, :], array[..., 0], array[..., -1]], -1
        )

    rim = border(pixels)
    is_blank = (rim.max(axis=0) <= JPEG_NOISE) | (rim.min(axis=0) >= 255 - JPEG_NOISE)
    runs = np.convolve(is_blank & border(valid), np.ones(NARROWEST_PX))
    return bool(runs.max() >= NARROWEST_PX)
