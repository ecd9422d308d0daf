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
from fireroad.centerlines.extract import METHODS, is_inside
from fireroad.evaluation.scenes import Reading, Scene, find_scenes
from fireroad.evaluation.trips import Trips, judge_links
from fireroad.geo import Array
from fireroad.parallel import on_every_core
from fireroad.store.unfinished import temporary_work
from fireroad.surveying import Mapper
from fireroad.surveying.stages import Stages

BUFFER_PX = 6
OFF_ROAD_WEIGHT = 0.15  # a link between two false roads says little about links


def judged_links(scene: Scene, mapper: Mapper, stages: Stages) -> Iterator[tuple[Array, ...]]:
    """For each site: the clues of its candidate links, which are right, and which are on roads."""
    for job in mapper.jobs(scene.sources, "cpu"):
        extraction, ground = stages.detect(job)
        lines = extraction.seen_lines(stages.trace(job, extraction))
        links = find_candidates(lines, partial(is_inside, ground.boundary))
        paths, clues = gaps.weigh(links, lines, extraction.probability_at)
        clear = gaps.are_clear(paths, lines, ground)
        true = Trips(job.site.grid.to_pixels(scene.labels.roads))
        on_roads, right = judge_links(shapely.linestrings(paths[clear]), true, BUFFER_PX)
        right &= true.snap(paths[clear], BUFFER_PX)[1].mean(axis=1) > 0.75
        yield np.column_stack([clues[name][clear] for name in gaps.WEIGHTS]), right, on_roads


def main() -> None:
    mapper = Mapper(sys.argv[2] if sys.argv[2:] else "aerial")
    with (
        tempfile.TemporaryDirectory() as folder,
        temporary_work() as work,
        on_every_core(1, lambda done: None) as runner,
    ):
        stages = Stages(METHODS[0], work, runner, runner)
        scenes = find_scenes([Path(sys.argv[1])], Reading(), Path(folder))
        sites = [site for scene in scenes for site in judged_links(scene, mapper, stages)]
    clues, right, on_roads = map(np.concatenate, zip(*sites, strict=True))

    def loss(weights: Array) -> float:
        odds = clues @ weights
        return np.where(on_roads, 1, OFF_ROAD_WEIGHT) @ (np.logaddexp(0, odds) - right * odds)

    weights = minimize(loss, np.zeros(clues.shape[1])).x.round(2).tolist()
    print(f"{len(right)} links, {right.sum()} right")
    print(dict(zip(gaps.WEIGHTS, weights, strict=True)))


if __name__ == "__main__":
    main()
