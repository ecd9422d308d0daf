"""Detection in one block. Blocks depend on nothing but the imagery, so any order will do."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from affine import Affine
from rasterio.features import shapes
from scipy import ndimage
from shapely.geometry import shape
from skimage.measure import block_reduce

from fireroad.detection.evidence import packed
from fireroad.detection.model import Model
from fireroad.geo import Array
from fireroad.imagery.reading import UnreadableLayerError, read_block
from fireroad.imagery.sites import Block, Site

# What the model sees around a block, in multiples of its coarsest stride. With less, the block
# size shows in the result. A small block is mostly border, and needs more.
CONTEXT_PX, SMALL_BLOCK_CONTEXT_PX, SMALL_BLOCK_PX = 96, 128, 512
VERGE_CELL_PX = 8
EDGE_PX = 3


class Detected(NamedTuple):
    seen: shapely.Geometry  # the part of the block that holds imagery, in pixels
    tiles: dict[str, bytes]  # its evidence


class Unreadable(NamedTuple):
    path: Path
    reason: str


def window_of(block: Block, zoom: int) -> Block:
    is_small = max(block.height, block.width) * zoom <= SMALL_BLOCK_PX
    return block.grown((SMALL_BLOCK_CONTEXT_PX if is_small else CONTEXT_PX) // zoom)


def detect(site: Site, model: Model, zoom: int, block: Block) -> Detected | Unreadable:
    """`zoom` is the number of the model's pixels along one of the site's."""
    window = window_of(block, zoom)
    core = block.within(window)
    try:
        pixels, valid = read_block(site.finer(zoom) if zoom > 1 else site, window.scaled(zoom))
    except UnreadableLayerError as error:
        return Unreadable(error.layer.source.path, str(error))
    valid = valid[::zoom, ::zoom]
    if not valid[core].any():
        return Detected(shapely.Polygon(), {})
    road = _reduced(model.probability(pixels)[None], zoom)[0] * _away_from_edges(valid)
    beside_roads = _surroundings(road > 255 * model.facts.threshold)[core]
    colour = _reduced(pixels[:3], zoom)[:, *core] * beside_roads
    tiles = packed("probability", block, road[core][None]) | packed("colour", block, colour)
    return Detected(outline(valid[core], block), tiles)


def _reduced(values: Array, zoom: int) -> Array:
    if zoom == 1:
        return values
    return block_reduce(values, (1, zoom, zoom), np.mean).astype(np.uint8)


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
