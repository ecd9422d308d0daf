"""Fit the weights in `fireroad.centerlines.gaps` to a model's gaps on labelled scenes.

python benchmarks/fit_gaps.py SHARED/data/aerial/train [MODEL]
"""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import shapely
from scipy.optimize import minimize

from fireroad.centerlines import gaps
from fireroad.centerlines.candidates import find_candidates
from fireroad.centerlines.extract import Extraction, is_inside, stitch
from fireroad.detection.blocks import Detector
from fireroad.detection.evidence import Evidence
from fireroad.detection.model import Model
from fireroad.evaluation.scenes import Reading, Scene, find_scenes
from fireroad.evaluation.trips import Trips, judge_links
from fireroad.geo import Array
from fireroad.imagery.sites import plan_sites

BUFFER_PX = 6
OFF_ROAD_WEIGHT = 0.15  # a link between two false roads says little about links


def judged_links(scene: Scene, model: Model, scratch: Path) -> Iterator[tuple[Array, ...]]:
    """For each site: the clues of its candidate links, which are right, and which are on roads."""
    for site in plan_sites(scene.sources, model.facts.pixel_m):
        folder, blocks = Path(tempfile.mkdtemp(dir=scratch)), site.blocks(1024)
        probability, colour = (Evidence(folder, x, site.extent) for x in ("probability", "colour"))
        detector = Detector(site, model, 1, probability, colour)
        ground = shapely.union_all([detector.detect(block) for block in blocks])
        extraction = Extraction("evidence", site.grid, model.facts.threshold, probability, None)
        lines = extraction.seen_lines(stitch(np.concatenate([*map(extraction.trace, blocks)])))
        links = find_candidates(lines, partial(is_inside, ground.boundary))
        paths, clues = gaps.weigh(links, lines, extraction.probability_at)
        clear = gaps.are_clear(paths, lines, ground)
        true = Trips(site.grid.to_pixels(scene.labels.roads))
        on_roads, right = judge_links(shapely.linestrings(paths[clear]), true, BUFFER_PX)
        right &= true.snap(paths[clear], BUFFER_PX)[1].mean(axis=1) > 0.75
        yield np.column_stack([clues[name][clear] for name in gaps.WEIGHTS]), right, on_roads


def main() -> None:
    model = Model(sys.argv[2] if sys.argv[2:] else "aerial")
    with tempfile.TemporaryDirectory() as folder:
        scenes = find_scenes([Path(sys.argv[1])], Reading(), Path(folder))
        sites = [site for scene in scenes for site in judged_links(scene, model, Path(folder))]
    clues, right, on_roads = map(np.concatenate, zip(*sites, strict=True))

    def loss(weights: Array) -> float:
        odds = clues @ weights
        return np.where(on_roads, 1, OFF_ROAD_WEIGHT) @ (np.logaddexp(0, odds) - right * odds)

    weights = minimize(loss, np.zeros(clues.shape[1])).x.round(2).tolist()
    print(f"{len(right)} links, {right.sum()} right")
    print(dict(zip(gaps.WEIGHTS, weights, strict=True)))


if __name__ == "__main__":
    main()
