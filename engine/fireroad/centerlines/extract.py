"""From a site's probability to its roads."""

from dataclasses import dataclass

import numpy as np
import shapely

from fireroad.centerlines import sighting, tidy
from fireroad.centerlines.gaps import close_gaps
from fireroad.centerlines.paper import THINNINGS, PaperCleanUp
from fireroad.centerlines.thinning import trace_block
from fireroad.centerlines.width import widths_px
from fireroad.detection.evidence import Evidence
from fireroad.geo import Array
from fireroad.imagery.sites import Block, Grid
from fireroad.lines import merged
from fireroad.roads import EDGE_REACH_PX, Gap, Road

METHODS = ("evidence", *THINNINGS)  # ours, and the paper's two
TOLERANCE_PX = 0.25


@dataclass(frozen=True)
class Extraction:
    method: str
    grid: Grid
    threshold: float
    probability: Evidence
    colour: Evidence | None  # without it, widths stay unknown

    def trace(self, block: Block) -> Array:
        """One block's chains of pixels."""
        return self._paper.trace(block) if self._paper else trace_block(block, self.probability)

    def roads(self, chains: Array, ground: shapely.Geometry) -> tuple[list[Road], list[Gap]]:
        """The roads and suspected gaps, from every block's chains. `ground` is in pixels."""
        lines = _stitch(chains)
        if self._paper:
            return self._described(self._judged(self._paper.clean(lines))), []
        border = ground.boundary
        shapely.prepare([ground, border])
        lines = tidy.prune_spurs(lines)
        lines = tidy.merge_junctions(lines)
        lines = tidy.smooth(lines, self.probability)
        lines = sighting.without_long_guesses(self._judged(lines), self.threshold)
        lines = close_gaps(lines, ground)
        lines = sighting.without_loose_guesses(self._judged(lines))
        lines = tidy.prune_spurs(lines)
        lines = tidy.merge_junctions(lines)
        parts = self._judged(lines)
        parts = parts.only(sighting.substantial(parts, border, EDGE_REACH_PX))
        return self._described(parts), []

    @property
    def _paper(self) -> PaperCleanUp | None:
        if self.method not in THINNINGS:
            return None
        return PaperCleanUp(self.method, self.probability, self.threshold, self.grid.pixel_m)

    def _judged(self, lines: Array) -> sighting.Stretches:
        return sighting.stretches(lines, self.probability, self.threshold)

    def _described(self, parts: sighting.Stretches) -> list[Road]:
        width_m = np.full(len(parts.lines), np.nan)
        if self.colour:
            width_m[parts.seen] = (
                widths_px(parts.lines[parts.seen], self.colour) * self.grid.pixel_m
            )
        lines = self.grid.to_lonlat(shapely.simplify(parts.lines, TOLERANCE_PX))
        return [
            Road(
                line,
                "detected" if parts.seen[i] else "inferred",
                round(float(parts.confidence[i]), 2),
                None if np.isnan(width_m[i]) else round(float(width_m[i]), 1),
            )
            for i, line in enumerate(lines)
        ]


def _stitch(chains: Array) -> Array:
    """Join the blocks' chains, in an order and direction that do not depend on the blocks."""
    lines = shapely.normalize(merged(chains))
    return lines[np.lexsort(shapely.bounds(lines).reshape(-1, 4).T)]
