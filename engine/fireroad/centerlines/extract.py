"""From a site's pixel chains to its roads."""

import numpy as np
import shapely

from fireroad.centerlines import sighting, tidy
from fireroad.centerlines.gaps import close_gaps
from fireroad.centerlines.width import widths_px
from fireroad.detection.evidence import Evidence
from fireroad.geo import Array
from fireroad.imagery.sites import Grid
from fireroad.lines import merged
from fireroad.roads import EDGE_REACH_PX, Road

TOLERANCE_PX = 0.25


def extract_roads(
    chains: Array,
    ground: shapely.Geometry,
    grid: Grid,
    threshold: float,
    probability: Evidence,
    colour: Evidence | None,
) -> list[Road]:
    """`chains` and `ground` are in the grid's pixels. Without `colour`, widths stay unknown."""

    def judged(lines: Array) -> sighting.Stretches:
        return sighting.stretches(lines, probability, threshold)

    border = ground.boundary
    shapely.prepare([ground, border])
    lines = _stitch(chains)
    lines = tidy.prune_spurs(lines)
    lines = tidy.merge_junctions(lines)
    lines = tidy.smooth(lines, probability)
    lines = sighting.without_long_guesses(judged(lines), threshold)
    lines = close_gaps(lines, ground)
    lines = sighting.without_loose_guesses(judged(lines))
    lines = tidy.prune_spurs(lines)
    lines = tidy.merge_junctions(lines)
    parts = judged(lines)
    kept = sighting.substantial(parts, border, EDGE_REACH_PX)

    lines, seen, confidence = parts.lines[kept], parts.seen[kept], parts.confidence[kept]
    width_m = np.full(len(lines), np.nan)
    if colour:
        width_m[seen] = widths_px(lines[seen], colour) * grid.pixel_m
    return [
        Road(
            line,
            "detected" if seen[i] else "inferred",
            round(float(confidence[i]), 2),
            None if np.isnan(width_m[i]) else round(float(width_m[i]), 1),
        )
        for i, line in enumerate(grid.to_lonlat(shapely.simplify(lines, TOLERANCE_PX)))
    ]


def _stitch(chains: Array) -> Array:
    """Join the blocks' chains, in an order and direction that do not depend on the blocks."""
    lines = shapely.normalize(merged(chains))
    return lines[np.lexsort(shapely.bounds(lines).reshape(-1, 4).T)]
