"""A map's imagery, for people to look at: on any grid, and as Web Mercator tiles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np
from affine import Affine
from PIL import Image

from fireroad.errors import ImageryError
from fireroad.geo import Array, moved, transformer
from fireroad.imagery.levels import CLEAR, Levels, Shelf, with_alpha
from fireroad.imagery.sites import Block, Grid, Layer, site_on
from fireroad.imagery.source import Source, open_source
from fireroad.mercator import EQUATOR_M, MERCATOR, TILE_PX, ground_pixel_m, zoom_for
from fireroad.roads import Coverage

CELL_PX = 256  # within it, a change of projection is as good as linear
MOST_REDUCTION = 1.6  # in one bilinear step; with more, fine patterns shimmer
SOLID = [0] * 64 + [255] * 192  # two images that each half cover a pixel leave no crack


class Backdrop:
    """Any number of threads may read from one. It keeps the pixels that it decoded last."""

    def __init__(
        self, sources: Sequence[Source], troubles: Sequence[str] = (), model_pixel_m: float = 0
    ) -> None:
        self.sources, self._unopened = sources, troubles
        self._shelf, self._levels = Shelf(), dict[Source, Levels]()
        self._missing: dict[Source, str] = {}  # since it was opened, as on a pulled drive
        self._site_on = lru_cache(32)(lambda grid: site_on(grid, sources, False, model_pixel_m))

    @classmethod
    def of(cls, coverage: Sequence[Coverage]) -> "Backdrop":
        """Where images overlap, it shows the one that the roads were mapped from."""
        sources, troubles = [], []
        times = {(x.image, x.crs, x.bands): x.mapped_at for x in coverage}
        for (image, crs, bands), mapped_at in times.items():
            try:
                sources.append(replace(open_source(image, np.inf, crs, bands), mapped_at=mapped_at))
            except ImageryError as error:  # a map outlives its imagery
                troubles.append(str(error))
        return cls(sources, troubles, min((x.model_pixel_m for x in coverage), default=0))

    @property
    def troubles(self) -> list[str]:
        """Why an image is left out. One that is damaged partway is listed once that is read."""
        damage = [x.damage for x in list(self._levels.values()) if x.damage]
        return [*self._unopened, *self._missing.values(), *damage]

    @cached_property
    def finest_zoom(self) -> int:
        """The level that shows about all the detail there is."""
        return max(map(self.zoom_of, self.sources), default=0)

    def zoom_of(self, source: Source) -> int:
        return round(zoom_for(source.pixel_m, self._lat) + 0.2)

    def grid(self, zoom: int) -> Grid:
        unit_m = EQUATOR_M / (TILE_PX * 2**zoom)
        transform = Affine(unit_m, 0, -EQUATOR_M / 2, 0, -unit_m, EQUATOR_M / 2)
        return Grid(MERCATOR, transform, ground_pixel_m(zoom, self._lat))

    def tile(self, zoom: int, column: int, row: int, size_px: int = TILE_PX) -> Array:
        """Rows count from the north. A larger tile is several of the usual ones, side by side."""
        return self.read(self.grid(zoom), Block(row * size_px, column * size_px, size_px, size_px))

    def read(self, grid: Grid, block: Block) -> Array:
        """RGBA of shape (height, width, 4), clear where there is no imagery."""
        return np.array(self.picture(grid, block).convert("RGBA"))

    def picture(self, grid: Grid, block: Block) -> Image.Image:
        """RGB if imagery fills it, or else RGBA."""
        whole = None
        for layer in self._site_on(grid).layers:
            if not (part := layer.extent.overlap(block)):
                continue
            if not (picture := self._warped(layer, grid, part)):
                continue
            if picture.mode == "RGB" and part == block and not whole:
                return picture
            under = Image.new("RGBA", (block.width, block.height))
            under.paste(picture.convert("RGBA"), (part.column - block.column, part.row - block.row))
            whole = Image.alpha_composite(under, whole) if whole else under
            if whole.getchannel("A").getextrema()[0] == 255:
                return whole.convert("RGB")
        whole = whole or Image.new("RGBA", (block.width, block.height))
        whole.putalpha(whole.getchannel("A").point(SOLID))
        return whole

    def _warped(self, layer: Layer, grid: Grid, part: Block) -> Image.Image | None:
        source = layer.source
        levels = self._levels.get(source) or self._levels.setdefault(
            source, Levels(layer, self._shelf)
        )
        level = max(0, int(np.log2(2 * grid.pixel_m / source.pixel_m / MOST_REDUCTION)))
        cells = np.array(part.cut(CELL_PX))
        rows = cells[:, [0]] + cells[:, [2]] * (0, 1, 1, 0)  # the order of Pillow's corners
        columns = cells[:, [1]] + cells[:, [3]] * (0, 0, 1, 1)
        ground = moved(grid.transform, columns, rows)
        placed = transformer(grid.crs, source.placement.crs).transform(*ground)
        quads = np.stack(moved(~source.placement.transform, *placed), -1) / 2**level
        if not np.isfinite(quads).all():
            return None
        (left, top), (right, bottom) = (
            f(quads, (0, 1)).astype(int).tolist() for f in (np.min, np.max)
        )
        wanted = Block(top, left, bottom - top, right - left).grown(2)
        if not (found := wanted.overlap(levels.extent(level))):
            return None
        try:
            picture = levels.read(level, found)
        except ImageryError as error:
            self._missing[source] = str(error)
            return None
        self._missing.pop(source, None)
        boxes = np.c_[columns[:, 0], rows[:, 0], columns[:, 2], rows[:, 2]]
        boxes -= (part.column, part.row) * 2
        quads = (quads - (found.column, found.row)).reshape(-1, 8)
        mesh = list(zip(boxes.tolist(), quads.tolist(), strict=True))
        if found != wanted and picture.mode != CLEAR:
            picture = with_alpha(picture)
        size = (part.width, part.height)
        return picture.transform(size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)

    @cached_property
    def _lat(self) -> float:
        return float(np.mean([x.placement.outline().centroid.y for x in self.sources] or [0]))
