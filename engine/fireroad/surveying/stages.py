"""The stages that take one site from pixels to roads, in order."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

import shapely

from fireroad.centerlines.extract import SPREAD_STAGES, Extraction
from fireroad.centerlines.thinning import rough_lines
from fireroad.detection.blocks import Detected, Unreadable, detect, window_of
from fireroad.detection.cluster import Cluster, hidden_from_workers, remote_detection
from fireroad.detection.evidence import Evidence, Tiles
from fireroad.detection.model import Model
from fireroad.errors import ImageryError
from fireroad.geo import Array, geometry_array
from fireroad.imagery.sites import Block, Site
from fireroad.imagery.source import Source
from fireroad.network.update import Survey
from fireroad.parallel import CORES, Result, Runner
from fireroad.store.unfinished import Unfinished
from fireroad.surveying.coverage import coverage_of

PIXELS_FOR_WIDTH_M = (0.7, 1.5)  # a cross-section must span a road, and still resolve a track
DETECTING, TRACING, CLEANING = 0.75, 0.1, 0.15  # their shares of a block's time

Preview: TypeAlias = Callable[[shapely.Geometry, Array], None]  # in longitude and latitude
LeaveOut: TypeAlias = Callable[[Path, str, shapely.Geometry], None]  # an image, why, its outline


def refuse(path: Path, reason: str, ground: shapely.Geometry) -> None:
    raise ImageryError(reason)


@dataclass
class Job:
    site: Site
    extent: Block  # it stays when an image is left out, and so do the other images' blocks
    blocks: list[Block]
    model: Model
    zoom: int
    recipe: Callable[[Source], str]

    def site_for(self, block: Block) -> Site:
        return self.site.around(window_of(block, self.zoom))

    def key(self, block: Block) -> str:
        """All that the block's evidence depends on."""
        layers = [(self.recipe(x.source), x.extent, x.white) for x in self.site_for(block).layers]
        facts = (layers, self.site.grid, block, self.zoom, self.model.checksum, self.model.device)
        return hashlib.sha256(repr(facts).encode()).hexdigest()

    def evidence(self, tiles: Tiles, kind: str = "probability") -> Evidence:
        return Evidence(tiles, kind, self.extent)


@dataclass(frozen=True)
class Stages:
    method: str
    work: Unfinished
    here: Runner
    workers: Runner  # the same, unless there is a cluster
    # The ground of the images that are mapped already, and are only context.
    mapped: Mapping[Path, shapely.Geometry] = field(default_factory=dict)
    leave_out: LeaveOut = refuse
    preview: Preview | None = None

    def survey(self, job: Job) -> Survey:
        extraction, ground = self.detect(job)
        roads, gaps = extraction.roads(
            self.trace(job, extraction), ground, partial(self._spread, job)
        )
        coverage, redone = coverage_of(job.site, ground, job.model, job.zoom, self.mapped)
        return Survey(roads if coverage else [], coverage, gaps, redone)

    def detect(self, job: Job) -> tuple[Extraction, shapely.Geometry]:
        """What was seen, and on which of the site's pixels."""
        shown: set[Block] = set()
        layers = None
        while layers != job.site.layers:  # without a damaged image, its neighbours' blocks differ
            layers = job.site.layers
            for block, key in self._finished(job):
                self._show(job, block, key)
                self.here.advance(DETECTING * (block not in shown))
                shown.add(block)
        if len(job.blocks) > CORES:  # a small site is not worth loading the model again for
            job.model.rest()
        keys = [job.key(block) for block in job.blocks]
        ground = shapely.union_all([shapely.Polygon(), *map(self.work.seen, keys)]).simplify(1)
        grid, tiles, (finest_m, coarsest_m) = (
            job.site.grid,
            self.work.tiles(keys),
            PIXELS_FOR_WIDTH_M,
        )
        pixels_m = [grid.pixel_m, *(layer.source.pixel_m for layer in job.site.layers)]
        shows_width = grid.pixel_m > finest_m and max(pixels_m) <= coarsest_m
        colour = job.evidence(tiles, "colour") if shows_width else None
        threshold = job.model.facts.threshold
        return Extraction(self.method, grid, threshold, job.evidence(tiles), colour), ground

    def trace(self, job: Job, extraction: Extraction) -> Array:
        tasks = (partial(extraction.around(block).trace, block) for block in job.blocks)
        return geometry_array(x for some in self.workers.run(tasks, TRACING) for x in some)

    def _finished(self, job: Job) -> Iterator[tuple[Block, str]]:
        """Blocks and their keys, as they are found on disk or put there."""
        missing = []
        for block in job.blocks:
            key = job.key(block)
            if self.work.seen(key) is None and job.site_for(block).layers:
                missing.append(block)
            else:
                yield block, key
        sent: list[tuple[Block, Site]] = []

        def tasks() -> Iterator[Callable[[], Detected | Unreadable]]:
            for block in missing:
                if (site := job.site_for(block)).layers:
                    sent.append((block, site))
                    yield self._task(site, job.model, job.zoom, block)

        for number, found in self.workers.as_finished(tasks()):
            block, site = sent[number]
            if site.layers != job.site_for(block).layers:
                continue
            if isinstance(found, Unreadable):
                self._drop_image(job, block, found)
            else:
                paths = (layer.source.path for layer in site.layers)
                self.work.save(
                    key := job.key(block), min(paths, key=self.mapped.__contains__), *found
                )
                yield block, key

    def _task(
        self, site: Site, model: Model, zoom: int, block: Block
    ) -> Callable[[], Detected | Unreadable]:
        if isinstance(self.workers, Cluster):
            return remote_detection(site, model, zoom, block)
        return partial(detect, site, model, zoom, block)

    def _drop_image(self, job: Job, block: Block, found: Unreadable) -> None:
        """The whole image goes, so that the map does not depend on where the blocks lie."""
        if isinstance(self.workers, Cluster):
            again = detect(job.site_for(block), job.model, job.zoom, block)
            if not isinstance(again, Unreadable):
                raise hidden_from_workers(found.path)
            found = again
        (bad,) = (layer for layer in job.site.layers if layer.source.path == found.path)
        job.site = replace(job.site, layers=tuple(x for x in job.site.layers if x is not bad))
        self.leave_out(found.path, found.reason, bad.source.placement.outline())

    def _show(self, job: Job, block: Block, key: str) -> None:
        if self.preview and (seen := self.work.seen(key)) is not None:
            probability, grid = job.evidence(self.work.tiles([key])), job.site.grid
            lines = rough_lines(block, probability, job.model.facts.threshold)
            self.preview(grid.to_lonlat(seen.simplify(1)), grid.to_lonlat(lines))

    def _spread(self, job: Job, tasks: Sequence[Callable[[], Result]]) -> list[Result]:
        return self.here.run(tasks, CLEANING * len(job.blocks) / SPREAD_STAGES / max(len(tasks), 1))
