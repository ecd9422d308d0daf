"""Detection in one block. Blocks depend on nothing but the imagery, so any order will do."""

from dataclasses import dataclass

import numpy as np
import shapely
from affine import Affine
from rasterio.features import shapes
from scipy import ndimage
from shapely.geometry import shape
from skimage.measure import block_reduce

from fireroad.detection.evidence import Evidence
from fireroad.detection.model import Model
from fireroad.geo import Array
from fireroad.imagery.reading import read_block
from fireroad.imagery.sites import Block, Site

# What the model sees around a block, in multiples of its coarsest stride. With less, the block
# size shows in the result. A small block is mostly border, and needs more.
CONTEXT_PX, SMALL_BLOCK_CONTEXT_PX, SMALL_BLOCK_PX = 96, 128, 512
VERGE_CELL_PX = 8
EDGE_PX = 3


@dataclass(frozen=True)
class Detector:
    site: Site
    model: Model
    zoom: int  # the model's pixels along one of the site's
    probability: Evidence
    colour: Evidence

    def detect(self, block: Block) -> shapely.Geometry:
        """Store the block's evidence, and return the part of it that holds imagery, in pixels."""
        is_small = max(block.height, block.width) * self.zoom <= SMALL_BLOCK_PX
        window = block.grown((SMALL_BLOCK_CONTEXT_PX if is_small else CONTEXT_PX) // self.zoom)
        core = block.within(window)
        site = self.site.finer(self.zoom) if self.zoom > 1 else self.site
        pixels, valid = read_block(site, window.scaled(self.zoom))
        valid = valid[:: self.zoom, :: self.zoom]
        if not valid[core].any():
            return shapely.Polygon()
        road = self._reduced(self.model.probability(pixels)[None])[0] * _away_from_edges(valid)
        self.probability.write(block, road[core][None])
        beside_roads = _surroundings(road > 255 * self.model.facts.threshold)[core]
        self.colour.write(block, self._reduced(pixels[:3])[:, *core] * beside_roads)
        return outline(valid[core], block)

    def _reduced(self, values: Array) -> Array:
        if self.zoom == 1:
            return values
        return block_reduce(values, (1, self.zoom, self.zoom), np.mean).astype(np.uint8)


def _away_from_edges(valid: Array) -> Array:
    """An image's rim can look like a road. A real road that touches it may leave, so it is cut."""
    return valid if valid.all() else ndimage.minimum_filter(valid, 2 * EDGE_PX + 1)


def _surroundings(road: Array) -> Array:
    """Roads and their verges: enough pixels to measure widths, and little enough to store."""
    cells = ndimage.maximum_filter(road[::2, ::2], VERGE_CELL_PX // 2)
    step = VERGE_CELL_PX // 2
    cells = ndimage.maximum_filter(cells[step // 2 :: step, step // 2 :: step], 3)
    return np.repeat(np.repeat(cells, VERGE_CELL_PX, axis=0), VERGE_CELL_PX, axis=1)


def outline(marked: Array, block: Block) -> shapely.Geometry:
    if marked.all():
        return block.box()
    mask = np.ascontiguousarray(marked)
    found = shapes(mask.view(np.uint8), mask, transform=Affine.translation(block.column, block.row))
    return shapely.union_all([shape(polygon) for polygon, _ in found])
