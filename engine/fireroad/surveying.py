"""Finding the roads in imagery: the stages, in order."""

import logging
import math
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

import shapely

from fireroad.centerlines.extract import METHODS, Extraction
from fireroad.centerlines.thinning import rough_lines
from fireroad.detection.blocks import Detector
from fireroad.detection.devices import GpuError, check_device, on_device
from fireroad.detection.evidence import TILE_PX, Evidence
from fireroad.detection.model import Model, bundled_models, model_for
from fireroad.errors import FireroadError
from fireroad.geo import Array, geometry_array
from fireroad.imagery.sites import Block, Site, plan_sites
from fireroad.imagery.source import Source, check_fine_enough
from fireroad.network.update import Survey
from fireroad.parallel import CORES, Runner
from fireroad.roads import Coverage
from fireroad.store.mark_rows import now
from fireroad.words import say

BLOCK_PX = 1024
LARGEST_BLOCK_PX = 4096
PIXELS_FOR_WIDTH_M = (0.7, 1.5)  # a cross-section must span a road, and still resolve a track
DETECTION_SHARE = 0.85  # of a block's time; tracing takes the rest

Preview: TypeAlias = Callable[[shapely.Geometry, Array], None]  # in longitude and latitude

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Job:
    site: Site
    model: Model
    zoom: int
    blocks: list[Block]


class Mapper:
    """The settings of a run, checked, with its models loaded."""

    def __init__(
        self,
        model: str | Path | None = None,
        device: str = "auto",
        centerlines: str = METHODS[0],
        block_px: int | None = None,
        preview: Preview | None = None,
    ) -> None:
        block_px = BLOCK_PX if block_px is None else block_px
        if block_px % TILE_PX or not 0 < block_px <= LARGEST_BLOCK_PX:
            raise FireroadError(
                say(
                    "The block size must be a multiple of {tile_px}, up to {most}.",
                    tile_px=TILE_PX,
                    most=LARGEST_BLOCK_PX,
                )
            )
        if centerlines not in METHODS:
            raise FireroadError(
                say("--centerlines must be one of: {choices}.", choices=", ".join(METHODS))
            )
        check_device(device)
        self._preview = preview
        self._device, self._centerlines, self._block_px = device, centerlines, block_px
        self._models = [Model(model)] if model else bundled_models()
        self.coarsest_pixel_m = self._models[-1].facts.coarsest_pixel_m

    def survey(self, sources: Sequence[Source], progress: Callable[[float], None]) -> list[Survey]:
        for source in sources:
            check_fine_enough(source.path, source.pixel_m, self.coarsest_pixel_m)
        try:
            return self._survey_on(self._device, sources, progress)
        except GpuError:
            if self._device != "auto":
                raise
            log.warning(say("The GPU failed, so mapping starts again on the CPU."))
            return self._survey_on("cpu", sources, progress)

    def _survey_on(
        self, device: str, sources: Sequence[Source], progress: Callable[[float], None]
    ) -> list[Survey]:
        jobs = [job for model in self._models for job in self._jobs(model, device, sources)]
        with ThreadPoolExecutor(CORES) as executor:
            runner = Runner(executor, sum(len(job.blocks) for job in jobs), progress)
            return [self._survey_site(job, runner) for job in jobs]

    def _jobs(self, model: Model, device: str, sources: Sequence[Source]) -> list[_Job]:
        own = [source for source in sources if model_for(source.pixel_m, self._models) is model]
        if not own:
            return []
        facts, zoom = model.facts, 1
        if self._centerlines == METHODS[0]:  # its rules are for pixels of about 1 m or more
            zoom = 2 ** max(0, round(-math.log2(facts.pixel_m)))
        block_px = max(self._block_px // zoom // TILE_PX, 1) * TILE_PX
        sites = plan_sites(own, facts.pixel_m * zoom, facts.infrared)
        jobs = [_Job(site, model, zoom, site.blocks(block_px)) for site in sites]
        job_px = sum(x.height * x.width * zoom**2 for job in jobs for x in job.blocks)
        placed = on_device(model, device, job_px)
        return [replace(job, model=placed) for job in jobs]

    def _survey_site(self, job: _Job, runner: Runner) -> Survey:
        site = job.site
        with tempfile.TemporaryDirectory(prefix="fireroad-") as folder:
            probability = Evidence(Path(folder), "probability", site.extent)
            colour = Evidence(Path(folder), "colour", site.extent)
            detector = Detector(site, job.model, job.zoom, probability, colour)
            seen = runner.run(
                (partial(self._detect, detector, x) for x in job.blocks), DETECTION_SHARE
            )
            if len(job.blocks) > CORES:  # a small site is not worth loading the model again for
                job.model.rest()
            ground = shapely.union_all(seen).simplify(1)
            finest_m, coarsest_m = PIXELS_FOR_WIDTH_M
            pixels_m = [site.grid.pixel_m, *(layer.source.pixel_m for layer in site.layers)]
            shows_width = site.grid.pixel_m > finest_m and max(pixels_m) <= coarsest_m
            extraction = Extraction(
                self._centerlines,
                site.grid,
                job.model.facts.threshold,
                probability,
                colour if shows_width else None,
            )
            traced = runner.run(
                (partial(extraction.trace, x) for x in job.blocks), 1 - DETECTION_SHARE
            )
            roads, gaps = extraction.roads(
                geometry_array(x for some in traced for x in some), ground
            )
        return Survey(roads, list(_coverage(site, ground, job)), gaps)

    def _detect(self, detector: Detector, block: Block) -> shapely.Geometry:
        seen = detector.detect(block)
        if self._preview:
            lines = rough_lines(block, detector.probability, detector.model.facts.threshold)
            grid = detector.site.grid
            self._preview(grid.to_lonlat(seen.simplify(1)), grid.to_lonlat(lines))
        return seen


def _coverage(site: Site, ground_px: shapely.Geometry, job: _Job) -> Iterator[Coverage]:
    ground = site.grid.to_lonlat(ground_px.segmentize(TILE_PX)).buffer(0)
    for source in (layer.source for layer in site.layers):
        parts = shapely.get_parts(ground.intersection(source.placement.outline()))
        areas = [part for part in parts if part.area]
        if not areas:
            log.warning(
                say(
                    "{path} holds only blank pixels, so its ground is not mapped.", path=source.path
                )
            )
            continue
        yield Coverage(
            shapely.MultiPolygon(areas),
            source.path.absolute(),
            source.given_crs,
            source.given_bands,
            source.date,
            round(source.pixel_m, 3),
            job.model.path.stem,
            max(job.model.facts.pixel_m * job.zoom, 1),
            now(),
            job.model.device,
        )
