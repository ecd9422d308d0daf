"""The main job: imagery in, a map file out."""

import logging
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import shapely

from fireroad.centerlines.extract import extract_roads
from fireroad.centerlines.thinning import trace_block
from fireroad.detection.blocks import detect_block
from fireroad.detection.evidence import TILE_PX, Evidence
from fireroad.detection.model import DEFAULT_MODELS, Model
from fireroad.errors import FireroadError, ImageryError
from fireroad.geo import geometry_array
from fireroad.imagery.sites import Block, Site, plan_sites
from fireroad.imagery.source import Source, open_sources
from fireroad.network.update import Survey
from fireroad.parallel import CORES, Runner
from fireroad.roadmap import RoadMap
from fireroad.roads import Coverage
from fireroad.store import mapfile

BLOCK_PX = 1024
LARGEST_BLOCK_PX = 4096
COARSEST_FOR_WIDTH_M = 1.5  # larger pixels are wider than half a track
DETECTION_SHARE = 0.85  # of a block's time; tracing takes the rest

log = logging.getLogger(__name__)


def map_imagery(
    images: str | Path | Iterable[str | Path],
    out: str | Path,
    *,
    model: str | Path | None = None,
    crs: str | None = None,
    bands: str | None = None,
    block_px: int = BLOCK_PX,
    progress: Callable[[float], None] = lambda done: None,
) -> RoadMap:
    """Find the roads in image files or folders, and add them to the map `out`.

    `crs` serves images that name none, and `bands` (such as "bgrn") overrides their band order.
    `progress` gets the share that is done; an exception from it cancels the run. The map changes
    only when the whole run succeeds.
    """
    out = Path(out)
    paths = [Path(images)] if isinstance(images, str | Path) else [Path(x) for x in images]
    if not paths:
        raise ImageryError("There is no imagery to map. Name an image file or a folder.")
    if block_px % TILE_PX or not 0 < block_px <= LARGEST_BLOCK_PX:
        raise FireroadError(
            f"The block size must be a multiple of {TILE_PX}, up to {LARGEST_BLOCK_PX}."
        )
    mapfile.check_destination(out)
    models = [Model(name) for name in ([model] if model else DEFAULT_MODELS)]
    coarsest_m = models[-1].facts.coarsest_pixel_m
    sources = open_sources(paths, coarsest_m, crs, bands)
    jobs = [(site, chosen, site.blocks(block_px)) for site, chosen in _plan(sources, models)]
    with ThreadPoolExecutor(CORES) as executor:
        runner = Runner(executor, sum(len(blocks) for *_, blocks in jobs), progress)
        surveys = [_survey(*job, runner) for job in jobs]
    mapfile.add_surveys(out, surveys)
    if not any(survey.roads for survey in surveys):
        log.warning("No roads were found in this imagery.")
    return RoadMap(out)


def _plan(sources: Sequence[Source], models: Sequence[Model]) -> Iterator[tuple[Site, Model]]:
    """Give each image to the finest model that accepts it."""
    finest_m = 0.0
    for model in models:
        own = [s for s in sources if finest_m < s.pixel_m <= model.facts.coarsest_pixel_m]
        finest_m = model.facts.coarsest_pixel_m
        for site in plan_sites(own, model.facts.pixel_m) if own else ():
            yield site, model


def _survey(site: Site, model: Model, blocks: list[Block], runner: Runner) -> Survey:
    with tempfile.TemporaryDirectory(prefix="fireroad-") as folder:
        probability = Evidence(Path(folder), "probability", site.extent)
        colour = Evidence(Path(folder), "colour", site.extent)
        detect = (partial(detect_block, site, b, model, probability, colour) for b in blocks)
        ground = shapely.union_all(runner.run(detect, DETECTION_SHARE)).simplify(1)
        trace = (partial(trace_block, block, probability) for block in blocks)
        chains = geometry_array(x for some in runner.run(trace, 1 - DETECTION_SHARE) for x in some)
        is_sharp = all(layer.source.pixel_m <= COARSEST_FOR_WIDTH_M for layer in site.layers)
        roads = extract_roads(
            chains,
            ground,
            site.grid,
            model.facts.threshold,
            probability,
            colour if is_sharp else None,
        )
    return Survey(roads, list(_coverage(site, ground, model)))


def _coverage(site: Site, ground_px: shapely.Geometry, model: Model) -> Iterator[Coverage]:
    ground = site.grid.to_lonlat(ground_px.segmentize(TILE_PX)).buffer(0)
    for source in (layer.source for layer in site.layers):
        parts = shapely.get_parts(ground.intersection(source.placement.outline()))
        areas = [part for part in parts if part.area]
        if not areas:
            log.warning("%s holds only blank pixels, so its ground is not mapped.", source.path)
            continue
        yield Coverage(
            shapely.MultiPolygon(areas),
            source.path.absolute(),
            source.given_crs,
            source.given_bands,
            source.date,
            round(source.pixel_m, 3),
            model.name,
            model.facts.pixel_m,
            mapfile.now(),
        )
