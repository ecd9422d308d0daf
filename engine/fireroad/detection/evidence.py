"""What detection saw, kept compressed on disk so that memory does not grow with the site."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fireroad.geo import Array
from fireroad.imagery.sites import Block

TILE_PX = 256
CHANNELS = {"probability": 1, "colour": 3}


@dataclass(frozen=True)
class Evidence:
    """One 8-bit raster over a site's grid, in tiles. What was never written reads as 0."""

    folder: Path
    kind: str
    extent: Block

    def write(self, block: Block, values: Array) -> None:
        """Store (channels, height, width) values. Blocks must start on tile borders."""
        for tile, part in self._tiles(block):
            rows, columns = part.within(block)
            if values[:, rows, columns].any():
                stored = np.zeros((len(values), TILE_PX, TILE_PX), np.uint8)
                stored[:, *part.within(tile)] = values[:, rows, columns]
                packer = zlib.compressobj(strategy=zlib.Z_RLE)  # tiles are mostly zeros
                self._file(tile).write_bytes(packer.compress(stored.data) + packer.flush())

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

    def _file(self, tile: Block) -> Path:
        return self.folder / f"{self.kind}_{tile.row}_{tile.column}"

    def _load(self, tile: Block) -> Array:
        shape, file = (CHANNELS[self.kind], TILE_PX, TILE_PX), self._file(tile)
        if not file.exists():
            return np.zeros(shape, np.uint8)
        return np.frombuffer(zlib.decompress(file.read_bytes()), np.uint8).reshape(shape)
