"""A map's imagery, for people to look at: on any grid, and as Web Mercator tiles."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from affine import Affine

from fireroad.errors import ImageryError
from fireroad.geo import Array
from fireroad.imagery.collars import NARROWEST_PX
from fireroad.imagery.reading import read_block
from fireroad.imagery.sites import Block, Grid, Site, site_on
from fireroad.imagery.source import Source, open_source
from fireroad.mercator import EQUATOR_M, MERCATOR, TILE_PX, ground_pixel_m, zoom_for
from fireroad.roads import Coverage


class Backdrop:
    """Any number of threads may read from one."""

    def __init__(self, sources: Sequence[Source], troubles: Sequence[str] = ()) -> None:
        self.sources = sources
        self.troubles = troubles  # why each image that is left out could not be opened
        self._sites: dict[Grid, Site] = {}

    @classmethod
    def of(cls, coverage: Sequence[Coverage]) -> "Backdrop":
        sources, troubles = [], []
        for image, crs, bands in dict.fromkeys((x.image, x.crs, x.bands) for x in coverage):
            try:
                sources.append(open_source(image, np.inf, crs, bands))
            except ImageryError as error:  # a map outlives its imagery
                troubles.append(str(error))
        return cls(sources, troubles)

    @cached_property
    def finest_zoom(self) -> int:
        """The level that shows about all the detail there is."""
        return max((round(zoom_for(x.pixel_m, self._lat) + 0.2) for x in self.sources), default=0)

    def tile(self, zoom: int, column: int, row: int, size_px: int = TILE_PX) -> Array:
        """Rows count from the north. A larger tile is several of the usual ones, side by side."""
        unit_m = EQUATOR_M / (TILE_PX * 2**zoom)
        transform = Affine(unit_m, 0, -EQUATOR_M / 2, 0, -unit_m, EQUATOR_M / 2)
        grid = Grid(MERCATOR, transform, ground_pixel_m(zoom, self._lat))
        return self.read(grid, Block(row * size_px, column * size_px, size_px, size_px))

    def read(self, grid: Grid, block: Block) -> Array:
        """RGBA of shape (height, width, 4), clear where there is no imagery."""
        if grid not in self._sites:
            self._sites[grid] = site_on(grid, self.sources)
        window = block.grown(NARROWEST_PX)  # a collar is known by the blank ground beyond it
        pixels, valid = read_block(self._sites[grid], window)
        return np.dstack([*pixels, valid * np.uint8(255)])[block.within(window)].copy()

    @cached_property
    def _lat(self) -> float:
        return float(np.mean([x.placement.outline().centroid.y for x in self.sources] or [0]))
