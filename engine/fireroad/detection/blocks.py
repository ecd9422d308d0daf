"""Detection in one block. Blocks depend on nothing but the imagery, so any order will do."""

import numpy as np
import shapely
from affine import Affine
from rasterio.features import shapes
from scipy import ndimage
from shapely.geometry import shape

from fireroad.detection.evidence import Evidence
from fireroad.detection.model import Model
from fireroad.geo import Array
from fireroad.imagery.reading import read_block
from fireroad.imagery.sites import Block, Site

CONTEXT_PX = 64  # what the model sees around a block; a multiple of its coarsest stride
VERGE_CELL_PX = 8
EDGE_PX = 3


def detect_block(
    site: Site, block: Block, model: Model, probability: Evidence, colour: Evidence
) -> shapely.Geometry:
    """Store the block's evidence, and return the part of it that holds imagery, in pixels."""
    window = block.grown(CONTEXT_PX)
    core = block.within(window)
    pixels, valid = read_block(site, window)
    if not valid[core].any():
        return shapely.Polygon()
    road = model.probability(pixels) * _away_from_edges(valid)
    probability.write(block, road[core][None])
    beside_roads = _surroundings(road > 255 * model.facts.threshold)[core]
    colour.write(block, pixels[:, *core] * beside_roads)
    return _outline(valid[core], block)


def _away_from_edges(valid: Array) -> Array:
    """An image's rim can look like a road. A real road that touches it may leave, so it is cut."""
    return valid if valid.all() else ndimage.minimum_filter(valid, 2 * EDGE_PX + 1)


def _surroundings(road: Array) -> Array:
    """Roads and their verges: enough pixels to measure widths, and little enough to store."""
    cells = ndimage.maximum_filter(road[::2, ::2], VERGE_CELL_PX // 2)
    step = VERGE_CELL_PX // 2
    cells = ndimage.maximum_filter(cells[step // 2 :: step, step // 2 :: step], 3)
    return np.repeat(np.repeat(cells, VERGE_CELL_PX, axis=0), VERGE_CELL_PX, axis=1)


def _outline(valid: Array, block: Block) -> shapely.Geometry:
    if valid.all():
        return shapely.box(
            block.column, block.row, block.column + block.width, block.row + block.height
        )
    mask = np.ascontiguousarray(valid)
    found = shapes(mask.view(np.uint8), mask, transform=Affine.translation(block.column, block.row))
    return shapely.union_all([shape(polygon) for polygon, _ in found])
