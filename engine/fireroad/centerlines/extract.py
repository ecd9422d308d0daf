"""From a site's probability to its roads."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import shapely

from fireroad.centerlines import sighting, tidy
from fireroad.centerlines.batches import Spread, by_neighbourhood, one_by_one
from fireroad.centerlines.gaps import Links, find_links
from fireroad.centerlines.paper import THINNINGS, PaperCleanUp
from fireroad.centerlines.thinning import trace_block
from fireroad.centerlines.width import widths_px
from fireroad.detection.evidence import TILE_PX, Evidence
from fireroad.geo import Array
from fireroad.imagery.sites import Block, Grid
from fireroad.lines import Topology, merged, split_at
from fireroad.roads import EDGE_REACH_PX, Gap, Road

METHODS = ("evidence", *THINNINGS)  # ours, and the paper's two
TOLERANCE_PX = 0.25
SPREAD_STAGES = 4  # how often `roads` calls `spread`, at most


@dataclass(frozen=True)
class Extraction:
    method: str
    grid: Grid
    threshold: float
    probability: Evidence
    colour: Evidence | None  # without it, widths stay unknown

    def around(self, block: Block) -> "Extraction":
        """All that tracing the block needs, small enough to send to another computer."""
        return replace(self, probability=self.probability.around(block.grown(TILE_PX)), colour=None)

    def trace(self, block: Block) -> Array:
        """One block's chains of pixels."""
        return self._paper.trace(block) if self._paper else trace_block(block, self.probability)

    def roads(
        self, chains: Array, ground: shapely.Geometry, spread: Spread = one_by_one
    ) -> tuple[list[Road], list[Gap]]:
        """The roads and suspected gaps, from every block's chains. `ground` is in pixels."""
        if self._paper:
            return self._described(self._judged(self._paper.clean(stitch(chains)))), []
        border = ground.boundary
        shapely.prepare([ground, border])
        lines = self.seen_lines(chains, spread)
        del chains  # the largest thing in memory
        links = find_links(lines, ground, partial(is_inside, border), self.probability_at, spread)
        lines = split_at(lines, links.cut_lines, links.cut_points)[0]
        tasks = [partial(self._judged, lines[group]) for group in _neighbours(lines)]
        tasks += [
            partial(sighting.as_links, links.paths[group], self.probability)
            for group in _neighbours(links.paths)
        ]
        parts = sighting.Stretches.of_all(spread(tasks))
        parts = parts.only(sighting.substantial(parts, border, EDGE_REACH_PX))
        roads = spread([partial(self._described, parts.only(x)) for x in _neighbours(parts.lines)])
        return [road for some in roads for road in some], self._suspected(links, parts.lines)

    def seen_lines(self, chains: Array, spread: Spread = one_by_one) -> Array:
        """Clean lines, with their gaps still open. Pieces that do not touch are cleaned apart."""
        if not len(chains):
            return chains
        topology = Topology.of(chains)
        piece = topology.pieces()
        anchors = topology.points[np.unique(piece, return_index=True)[1]]
        groups = by_neighbourhood(anchors[piece[topology.ends[:, 0]]])
        return np.concatenate(spread([partial(self._cleaned, chains[group]) for group in groups]))

    def _cleaned(self, chains: Array) -> Array:
        lines = stitch(chains)
        lines = tidy.prune_spurs(lines)
        lines = tidy.merge_junctions(lines)
        lines = tidy.smooth(lines, self.probability)
        lines = sighting.without_long_guesses(self._judged(lines), self.threshold)
        lines = sighting.without_loose_guesses(self._judged(lines), self.grid.pixel_m)
        lines = tidy.prune_spurs(lines)
        return tidy.merge_junctions(lines)

    def probability_at(self, points: Array) -> Array:
        return self.probability.sample(points)[..., 0] / np.float32(255)

    def _suspected(self, links: Links, lines: Array) -> list[Gap]:
        """The doubtful links, less those to a scrap that was dropped."""
        tips = shapely.points(Topology.tips(links.suspected).reshape(-1, 2))
        on_road = shapely.STRtree(lines).query(tips, "dwithin", distance=1)[0]
        kept = np.isin(np.arange(len(tips)), on_road).reshape(-1, 2).all(axis=1)
        paths = self._on_earth(links.suspected[kept])
        return list(map(Gap, paths, links.likelihoods[kept].round(2).tolist()))

    def _on_earth(self, lines: Array) -> Array:
        return self.grid.to_lonlat(shapely.simplify(lines, TOLERANCE_PX))

    @property
    def _paper(self) -> PaperCleanUp | None:
        if self.method not in THINNINGS:
            return None
        return PaperCleanUp(self.method, self.probability, self.grid.pixel_m)

    def _judged(self, lines: Array) -> sighting.Stretches:
        return sighting.stretches(lines, self.probability, self.threshold)

    def _described(self, parts: sighting.Stretches) -> list[Road]:
        width_m = np.full(len(parts.lines), np.nan)
        if self.colour:
            width_m[parts.seen] = (
                widths_px(parts.lines[parts.seen], self.colour) * self.grid.pixel_m
            )
        return [
            Road(
                line,
                "detected" if parts.seen[i] else "inferred",
                round(float(parts.confidence[i]), 2),
                None if np.isnan(width_m[i]) else round(float(width_m[i]), 1),
            )
            for i, line in enumerate(self._on_earth(parts.lines))
        ]


def _neighbours(lines: Array) -> list[Array]:
    return by_neighbourhood(shapely.bounds(lines).reshape(-1, 4)[:, :2])


def is_inside(border: shapely.Geometry, ends: Array) -> Array:
    """An end at the imagery's edge is a road that leaves it, not a broken one."""
    return ~shapely.dwithin(border, shapely.points(ends), EDGE_REACH_PX)


def stitch(chains: Array) -> Array:
    """Join the blocks' chains, in an order and direction that do not depend on the blocks."""
    lines = shapely.normalize(merged(chains))
    return lines[np.lexsort(shapely.bounds(lines).reshape(-1, 4).T)]
