"""A run's settings, and how it divides imagery into sites and blocks."""

import hashlib
import logging
import math
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import shapely

from fireroad.centerlines.extract import METHODS
from fireroad.detection.cluster import on_cluster
from fireroad.detection.devices import GpuError, check_device, on_device
from fireroad.detection.evidence import TILE_PX
from fireroad.detection.model import Model, bundled_models, model_for
from fireroad.errors import FireroadError, ImageryError
from fireroad.imagery.files import fingerprint
from fireroad.imagery.sites import Site, plan_sites
from fireroad.imagery.source import Source, check_fine_enough
from fireroad.network.update import Survey
from fireroad.parallel import on_every_core
from fireroad.store.unfinished import Unfinished, temporary_work
from fireroad.surveying.coverage import blocks_to_map
from fireroad.surveying.stages import Job, LeaveOut, Preview, Stages, refuse
from fireroad.words import say

BLOCK_PX = 1024
LARGEST_BLOCK_PX = 4096
LARGEST_RUN_PX = 12e9  # of the model; the roads of a run must fit in a laptop's memory
EDITION = 1  # raise it when a change finds other roads, so that no earlier work is reused

log = logging.getLogger(__name__)


class Mapper:
    """The settings of a run, checked, with its models loaded."""

    def __init__(
        self,
        model: str | Path | None = None,
        device: str = "auto",
        centerlines: str = METHODS[0],
        block_px: int | None = None,
        preview: Preview | None = None,
        cluster: str | None = None,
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
        if cluster and device == "gpu":
            raise FireroadError(say("A cluster maps on its CPUs. Leave out --device gpu."))
        self._preview, self._cluster, device = preview, cluster, "cpu" if cluster else device
        self._recipes: dict[Source, str] = {}
        self._device, self._centerlines, self._block_px = device, centerlines, block_px
        self._models = [Model(model)] if model else bundled_models()
        self.coarsest_pixel_m = self._models[-1].facts.coarsest_pixel_m

    def recipe(self, source: Source) -> str:
        """It changes with the image, and with any setting that would find other roads in it."""
        if source not in self._recipes:
            image = (fingerprint(source.path), source.placement, source.date)
            bands = (source.bands.rgb, source.bands.infrared, source.bands.masked)
            method = (model_for(source.pixel_m, self._models).checksum, self._centerlines, EDITION)
            self._recipes[source] = hashlib.sha256(
                repr((image, bands, method)).encode()
            ).hexdigest()
        return self._recipes[source]

    def survey(
        self,
        sources: Sequence[Source],
        progress: Callable[[float], None],
        work: Unfinished | None = None,
        mapped: Mapping[Path, shapely.Geometry] | None = None,
        leave_out: LeaveOut = refuse,
    ) -> list[Survey]:
        """`mapped` gives the ground of those sources that the map already holds."""
        for source in sources:
            check_fine_enough(source.path, source.pixel_m, self.coarsest_pixel_m)
        mapped = mapped or {}

        def survey_on(device: str) -> list[Survey]:
            jobs = self.jobs(sources, device, mapped)
            blocks = sum(len(job.blocks) for job in jobs)
            with ExitStack() as stack:
                store = work or stack.enter_context(temporary_work())
                here = stack.enter_context(on_every_core(blocks, progress))
                there = self._cluster and stack.enter_context(on_cluster(self._cluster, here))
                keys = {job.key(block) for job in jobs for block in job.blocks}
                store.forget([x.path for x in sources if x.path not in mapped], but=keys)
                if finished := sum(store.seen(key) is not None for key in keys):
                    log.info(
                        say(
                            "Resuming: {done} of {count} blocks were finished earlier.",
                            done=finished,
                            count=blocks,
                        )
                    )
                stages = Stages(
                    self._centerlines, store, here, there or here, mapped, leave_out, self._preview
                )
                return [stages.survey(job) for job in jobs]

        try:
            return survey_on(self._device)
        except GpuError:
            if self._device != "auto":
                raise
            log.warning(say("The GPU failed, so mapping starts again on the CPU."))
            return survey_on("cpu")

    def jobs(
        self, sources: Sequence[Source], device: str, mapped: Container[Path] = ()
    ) -> list[Job]:
        """One for each site that has a new image."""
        return [job for x in self._models for job in self._jobs(x, sources, device, mapped)]

    def _jobs(
        self, model: Model, sources: Sequence[Source], device: str, mapped: Container[Path]
    ) -> list[Job]:
        own = [source for source in sources if model_for(source.pixel_m, self._models) is model]
        if all(source.path in mapped for source in own):
            return []
        facts, zoom = model.facts, 1
        if self._centerlines == METHODS[0]:  # its rules are for pixels of about 1 m or more
            zoom = 2 ** max(0, round(-math.log2(facts.pixel_m)))
        block_px = max(self._block_px // zoom // TILE_PX, 1) * TILE_PX
        sites = plan_sites(own, facts.pixel_m * zoom, facts.infrared)
        _check_size(sites, mapped)
        jobs = [
            Job(site, site.extent, blocks, model, zoom, self.recipe)
            for site in sites
            if (blocks := list(blocks_to_map(site, block_px, mapped)))
        ]
        job_px = sum(x.height * x.width * zoom**2 for job in jobs for x in job.blocks)
        placed = on_device(model, device, job_px)
        return [replace(job, model=placed) for job in jobs]


def _check_size(sites: Sequence[Site], mapped: Container[Path]) -> None:
    new = ([x.extent.box() for x in site.layers if x.source.path not in mapped] for site in sites)
    if (area_px := sum(shapely.union_all(boxes).area for boxes in new)) > LARGEST_RUN_PX:
        pixel_km2 = sites[0].grid.pixel_m ** 2 / 1e6
        raise ImageryError(
            say(
                "This is {area:,.0f} km² of new imagery, and one run maps up to {most:,.0f} km². "
                "Map it in parts: they join up.",
                area=area_px * pixel_km2,
                most=round(LARGEST_RUN_PX * pixel_km2, -2),
            )
        )
