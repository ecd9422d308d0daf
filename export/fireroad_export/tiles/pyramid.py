"""An extract's imagery as Web Mercator tiles at every zoom, made on all cores in flat memory."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress, groupby, pairwise
from typing import TypeAlias

import numpy as np
import shapely
from PIL import Image

from fireroad.imagery.sites import Block
from fireroad.mercator import TILE_PX
from fireroad.parallel import Runner, on_every_core
from fireroad_export.extract import Extract
from fireroad_export.tiles.tiling import Tile, boxes_of, in_world, overview_zoom, tiles_touching

BLOCK_ZOOMS = 2  # one task makes a square of 4 by 4 tiles, and the two levels above them
MOST_ENLARGED_ZOOMS = 2  # a satellite scene beside a sheet is not blown up to the sheet's detail
SAMPLED_TILES = 10
HALVED_GROWTH = 1.3  # a tile that was halved is sharper, and so takes more bytes


Encoder: TypeAlias = Callable[[Tile, Image.Image], bytes]
Encoded: TypeAlias = list[tuple[Tile, bytes]]
Pictures: TypeAlias = dict[Tile, Image.Image]


class Pyramid:
    """Only the finest level is read from the imagery. Each other is half of the one below."""

    def __init__(self, extract: Extract) -> None:
        self._backdrop = backdrop = extract.backdrop
        grounds: dict[int, list[shapely.Geometry]] = {}
        imaged = []
        for source in backdrop.sources:
            mapped = [x.ground for x in extract.coverage if x.image == source.path]
            ground = shapely.union_all(mapped) & source.placement.outline()
            imaged.append(ground)
            ground = ground & extract.area if extract.area else ground
            if not ground.is_empty:
                zoom = min(backdrop.finest_zoom, backdrop.zoom_of(source) + MOST_ENLARGED_ZOOMS)
                grounds.setdefault(zoom, []).append(in_world(ground))
        self._imaged = in_world(shapely.union_all(imaged).buffer(1e-5))  # over any cracks
        shapely.prepare(self._imaged)
        everywhere = [ground for some in grounds.values() for ground in some]
        self.bounds: list[float] = shapely.total_bounds(everywhere).tolist() if grounds else []
        self.zooms = range(0)
        self._runs: list[tuple[list[Tile], int]] = []  # tiles to read, and the level to halve to
        if grounds:
            self.zooms = range(min(overview_zoom(self.bounds), *grounds), max(grounds) + 1)
            for zoom, after in pairwise([*sorted(grounds, reverse=True), self.zooms[0] - 1]):
                shown = [x for own, some in grounds.items() if own >= zoom for x in some]
                self._runs.append((tiles_touching(shown, zoom), after + 1))

    def tiles(self) -> set[Tile]:
        return {
            tile.above(zooms)
            for tiles, last in self._runs
            for tile in tiles
            for zooms in range(tile.zoom - last + 1)
        }

    def estimate_bytes(self, encode: Encoder) -> int:
        """From a few tiles. One that imagery does not fill may be stored in a costlier way."""
        total = 0.0
        for tiles, last in self._runs:
            is_full = self._imaged.covers(boxes_of(np.array(tiles)[:, 1:], tiles[0].zoom))
            shares = dict(zip(tiles, np.where(is_full, 1, 0.5).tolist(), strict=True))
            usual = list(compress(tiles, is_full)) or tiles
            sample = {x: self._read(x, 0) for x in usual[:: len(usual) // SAMPLED_TILES + 1]}
            full, rim = (
                np.mean([len(encode(x, picture.convert(mode))) for x, picture in sample.items()])
                for mode in ("RGB", "RGBA")
            )
            for zoom in range(tiles[0].zoom, last - 1, -1):
                busier = 1 if zoom == tiles[0].zoom else HALVED_GROWTH
                total += busier * sum(full if x == 1 else rim * x for x in shares.values())
                below, shares = shares, defaultdict(float)
                for tile, share in below.items():
                    shares[tile.above()] += share / 4
        return round(total)

    def write(
        self, encode: Encoder, store: Callable[[Encoded], object], progress: Callable[[float], None]
    ) -> None:
        """`encode` is called on any thread, and `store` on this one."""
        with on_every_core(sum(len(tiles) for tiles, _ in self._runs), progress) as runner:
            for tiles, last in self._runs:
                steps = min(BLOCK_ZOOMS, tiles[0].zoom - last)
                rows = self._rows(tiles, steps, encode, store, runner)
                for _ in range(tiles[0].zoom - steps - last):
                    rows = _halved_rows(rows, encode, store)
                for _row in rows:
                    pass

    def _rows(
        self,
        tiles: list[Tile],
        steps: int,
        encode: Encoder,
        store: Callable[[Encoded], object],
        runner: Runner,
    ) -> Iterator[Pictures]:
        """Row by row, which is also the order in which a file without tiles decodes."""
        tiles = sorted(tiles, key=lambda tile: tile.above(steps)[::-1])
        for _, some in groupby(tiles, lambda tile: tile.row >> steps):
            blocks = [list(block) for _, block in groupby(some, lambda tile: tile.above(steps))]
            tasks = [partial(self._block, block, steps, encode) for block in blocks]
            row: Pictures = {}
            for made, pictures in runner.run(tasks, sum(map(len, blocks)) / len(blocks)):
                store(made)
                row |= pictures
            yield row

    def _block(self, tiles: list[Tile], steps: int, encode: Encoder) -> tuple[Encoded, Pictures]:
        if len(tiles) == 4**steps:
            whole, side = self._read(tiles[0].above(steps), steps), 2**steps
            corners = {x: (x.column % side * TILE_PX, x.row % side * TILE_PX) for x in tiles}
            pictures = {
                tile: whole.crop((x, y, x + TILE_PX, y + TILE_PX))
                for tile, (x, y) in corners.items()
            }
        else:
            pictures = {tile: self._read(tile, 0) for tile in tiles}
        made: Encoded = []
        for step in range(steps + 1):
            pictures = _halved(pictures) if step else _tidied(pictures)
            made += [(tile, encode(tile, picture)) for tile, picture in pictures.items()]
        return made, pictures

    def _read(self, tile: Tile, finer_zooms: int) -> Image.Image:
        block = Block(tile.row, tile.column, 1, 1).scaled(TILE_PX << finer_zooms)
        return self._backdrop.picture(self._backdrop.grid(tile.zoom + finer_zooms), block)


def _halved_rows(
    rows: Iterator[Pictures], encode: Encoder, store: Callable[[Encoded], object]
) -> Iterator[Pictures]:
    for _, pair in groupby(filter(None, rows), lambda row: next(iter(row)).row // 2):
        pictures = _halved({tile: picture for row in pair for tile, picture in row.items()})
        store([(tile, encode(tile, picture)) for tile, picture in pictures.items()])
        yield pictures


def _halved(pictures: Pictures) -> Pictures:
    families: dict[Tile, list[Tile]] = {}
    for tile in pictures:
        families.setdefault(tile.above(), []).append(tile)
    halves, half = {}, TILE_PX // 2
    for parent, tiles in families.items():
        is_full = [pictures[tile].mode for tile in tiles] == ["RGB"] * 4
        halves[parent] = picture = Image.new("RGB" if is_full else "RGBA", (TILE_PX, TILE_PX))
        for tile in tiles:
            picture.paste(pictures[tile].reduce(2), (tile.column % 2 * half, tile.row % 2 * half))
    return halves


def _tidied(pictures: Pictures) -> Pictures:
    """Without those that are all clear, and without alpha where none of it is."""
    kept = {}
    for tile, picture in pictures.items():
        least, most = picture.getchannel("A").getextrema() if picture.mode == "RGBA" else (0, 255)
        if most:
            kept[tile] = picture.convert("RGB") if least else picture
    return kept
