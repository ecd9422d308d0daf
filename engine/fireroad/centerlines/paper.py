"""The clean-up of Lourenço et al. 2023: dilate, thin, and drop small pieces, all at 0.25 m."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage
from skimage.morphology import skeletonize, thin

from fireroad.centerlines.thinning import chains_of
from fireroad.detection.evidence import Evidence
from fireroad.geo import Array
from fireroad.imagery.sites import Block
from fireroad.lines import Topology

THINNINGS: dict[str, Callable[[Array], Array]] = {"zhang-suen": skeletonize, "guo-hall": thin}
PIXEL_M = 0.25
THRESHOLD = 0.5
DILATIONS, KERNEL_PX = 5, 5
SMALLEST_PIECE_PX = 140
MARGIN_PX = 128
PART_PX = 1024


@dataclass(frozen=True)
class PaperCleanUp:
    thinning: str
    probability: Evidence
    pixel_m: float  # of the probability

    @property
    def _zoom(self) -> int:
        return max(1, round(self.pixel_m / PIXEL_M))

    def trace(self, block: Block) -> Array:
        return np.concatenate([self._trace(part) for part in block.cut(PART_PX // self._zoom)])

    def clean(self, chains: Array) -> Array:
        """The stitched chains, less small pieces, in the probability's pixels."""
        if not len(chains):
            return chains
        topology = Topology.of(chains)
        piece = topology.pieces()[topology.ends[:, 0]]
        pixels = np.bincount(piece, shapely.get_num_coordinates(chains) - 1) + 1
        lines = shapely.simplify(chains[pixels[piece] >= SMALLEST_PIECE_PX], 1)
        return shapely.transform(lines, lambda xy: xy / self._zoom)

    def _trace(self, part: Block) -> Array:
        window = part.grown(-(-MARGIN_PX // self._zoom))
        fine, road = window.scaled(self._zoom), self.probability.read(window)[0]
        if road.max() < 255 * THRESHOLD:
            return np.empty(0, object)
        enlarged = Image.fromarray(road).resize(
            (fine.width, fine.height), Image.Resampling.BILINEAR
        )
        mask = np.asarray(enlarged) >= 255 * THRESHOLD
        dilated = ndimage.maximum_filter(mask, DILATIONS * (KERNEL_PX - 1) + 1)  # all five at once
        return chains_of(THINNINGS[self.thinning](dilated), part.scaled(self._zoom), fine)
