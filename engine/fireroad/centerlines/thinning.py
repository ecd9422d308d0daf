"""Thinning one block's probability into chains of pixels."""

import numpy as np
import shapely
from scipy import ndimage
from skimage.morphology import skeletonize

from fireroad.detection.evidence import Evidence
from fireroad.geo import Array
from fireroad.imagery.sites import Block
from fireroad.lines import merged

# Thinning is local. With this margin, neighbours agree on every pixel at their border.
MARGIN_PX = 32
FAINTEST = 0.2  # weak traces are followed too; later stages judge them
RIDGE_WINDOW_PX = 9
LARGEST_PINHOLE_PX = 30


def trace_block(block: Block, probability: Evidence) -> Array:
    """Chains through pixel centres. One that leaves the block ends where the next begins."""
    window = block.grown(MARGIN_PX)
    road = probability.read(window)[0]
    if road.max() <= 255 * FAINTEST:
        return np.empty(0, object)
    return chains_of(skeletonize(_without_pinholes(_ridges(road))), block, window)


def rough_lines(block: Block, probability: Evidence, threshold: float) -> Array:
    """A first look at one block, which needs none of its neighbours."""
    skeleton = skeletonize(np.pad(probability.read(block)[0] > 255 * threshold, 1))
    return shapely.simplify(chains_of(skeleton, block, block.grown(1)), 1)


def chains_of(skeleton: Array, block: Block, window: Block) -> Array:
    """The block's part of a skeleton that fills the larger `window`."""
    steps = _steps(skeleton, block.within(window))
    lines = shapely.linestrings(steps + (window.column + 0.5, window.row + 0.5))
    # A junction's third step may be the next block's, so nothing is merged through one here.
    padded, (x, y) = np.pad(skeleton, 1), steps.T
    crowd = sum(padded[y + down, x + across].astype(int) for down, across in np.ndindex(3, 3))
    at_junction = (np.asarray(crowd) > 3).any(axis=0)
    return np.concatenate([merged(lines[~at_junction]), lines[at_junction]])


def _ridges(road: Array) -> Array:
    """Pixels that stand above their surroundings, which keeps close parallel tracks apart."""
    around = ndimage.uniform_filter(road, RIDGE_WINDOW_PX)
    return (road > 255 * FAINTEST) & ((road >= around) | (road > 230))


def _without_pinholes(mask: Array) -> Array:
    holes = ndimage.label(~mask)[0]
    return mask | (np.bincount(holes.ravel()) <= LARGEST_PINHOLE_PX)[holes]


def _steps(skeleton: Array, core: tuple[slice, slice]) -> Array:
    """Each pair of neighbouring pixels that starts in the core, as ((x, y), (x, y))."""
    rows, columns = np.nonzero(skeleton[core])
    rows, columns = rows + core[0].start, columns + core[1].start
    steps = []
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        linked = skeleton[rows + down, columns + across]
        if down and across:  # a diagonal beside a corner would make a triangle
            linked &= ~skeleton[rows + down, columns] & ~skeleton[rows, columns + across]
        start = np.column_stack([columns[linked], rows[linked]])
        steps.append(np.stack([start, start + (across, down)], axis=1))
    return np.concatenate(steps)
