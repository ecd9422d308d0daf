"""What detection saw, kept compressed on disk so that memory does not grow with the site."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Protocol

import numpy as np

from fireroad.geo import Array
from fireroad.imagery.sites import Block

TILE_PX = 256
CHANNELS = {"probability": 1, "colour": 3}


class Tiles(Protocol):
    def get(self, name: str, /) -> bytes | None: ...


def packed(kind: str, block: Block, values: Array) -> dict[str, bytes]:
    """The tiles of (channels, height, width) values. The block must start on a tile's corner."""
    tiles = {}
    for part in block.cut(TILE_PX):
        if (own := values[:, *part.within(block)]).any():
            whole = np.zeros((len(values), TILE_PX, TILE_PX), np.uint8)
            whole[:, : part.height, : part.width] = own
            packer = zlib.compressobj(strategy=zlib.Z_RLE)  # tiles are mostly zeros
            tiles[_name(kind, part)] = packer.compress(whole.data) + packer.flush()
    return tiles


@dataclass(frozen=True)
class Evidence:
    """One 8-bit raster over a site's grid, in tiles. What was never written reads as 0."""

    tiles: Tiles
    kind: str
    extent: Block

    def around(self, block: Block) -> "Evidence":
        """A copy in memory of the tiles that the block touches."""
        names = (_name(self.kind, tile) for tile, _ in self._tiles(block))
        return replace(self, tiles={name: x for name in names if (x := self.tiles.get(name))})

    def read(self, block: Block) -> Array:
        values = np.zeros((CHANNELS[self.kind], block.height, block.width), np.uint8)
        for tile, part in self._tiles(block):
            values[:, *part.within(block)] = self._load(tile)[:, *part.within(tile)]
        return values

    def sample(self, points: Array) -> Array:
        """The values under points of shape (..., 2), as (..., channels)."""
        origin = np.array([self.extent.column, self.extent.row], np.int32)
        x, y = (np.floor(points.reshape(-1, 2)).astype(np.int32) - origin).T
        key = (y // TILE_PX).astype(np.int64) * 2**32 + x // TILE_PX
        order = np.argsort(key, kind="stable")
        values = np.zeros((len(x), CHANNELS[self.kind]), np.uint8)
        for group in np.split(order, np.flatnonzero(np.diff(key[order])) + 1) if len(x) else ():
            tile = self._load(self._tile(y[group[0]] // TILE_PX, x[group[0]] // TILE_PX))
            values[group] = tile[:, y[group] % TILE_PX, x[group] % TILE_PX].T
        return values.reshape(*points.shape[:-1], CHANNELS[self.kind])

    def _tiles(self, block: Block) -> Iterator[tuple[Block, Block]]:
        rows, columns = block.within(self.extent)
        for down in range(rows.start // TILE_PX, -(-rows.stop // TILE_PX)):
            for across in range(columns.start // TILE_PX, -(-columns.stop // TILE_PX)):
                tile = self._tile(down, across)
                if part := tile.overlap(block):
                    yield tile, part

    def _tile(self, down: int, across: int) -> Block:
        row, column = self.extent.row + down * TILE_PX, self.extent.column + across * TILE_PX
        return Block(row, column, TILE_PX, TILE_PX)

    def _load(self, tile: Block) -> Array:
        shape, data = (
            (CHANNELS[self.kind], TILE_PX, TILE_PX),
            self.tiles.get(_name(self.kind, tile)),
        )
        return _unpacked(data).reshape(shape) if data else np.zeros(shape, np.uint8)


def _name(kind: str, tile: Block) -> str:
    return f"{kind}_{tile.row}_{tile.column}"


@lru_cache(maxsize=256)  # one stage after another looks along the same lines
def _unpacked(data: bytes) -> Array:
    return np.frombuffer(zlib.decompress(data), np.uint8)
