"""Which images a run must map, given those that its map already holds."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import shapely

from fireroad.errors import ImageryError
from fireroad.geo import degrees_around
from fireroad.imagery.sites import NEIGHBOUR_M
from fireroad.imagery.source import Source, open_source, open_sources
from fireroad.network.update import Survey
from fireroad.roads import Coverage
from fireroad.store.image_rows import ImageLog, Unmapped, full_name, grounds, read_mapped
from fireroad.store.unfinished import Unfinished
from fireroad.surveying.mapper import Mapper
from fireroad.words import say

log = logging.getLogger(__name__)


def survey_what_is_new(
    mapper: Mapper,
    paths: Sequence[Path],
    crs: str | None,
    bands: str | None,
    out: Path,
    work: Unfinished,
    progress: Callable[[float], None],
) -> tuple[list[Survey], ImageLog]:
    """An image that is named alone is always mapped. Of several, one that fails is left out."""
    images = ImageLog()

    def leave_out(path: Path, reason: str, ground: shapely.Geometry | None = None) -> None:
        images.unmapped.append(Unmapped(full_name(path), reason, ground))
        images.recipes.pop(full_name(path), None)
        if not images.recipes and ground:
            raise ImageryError(reason)
        log.warning(say("Not mapped: {reason}", reason=reason))

    sources = open_sources(paths, mapper.coarsest_pixel_m, crs, bands, leave_out)
    images.recipes = {full_name(source.path): mapper.recipe(source) for source in sources}
    recipes, coverage = read_mapped(out)
    is_alone = len(paths) == 1 and paths[0].is_file()
    done = set() if is_alone else {x for x, y in images.recipes.items() if recipes.get(x) == y}
    new = [source for source in sources if full_name(source.path) not in done]
    if done:
        log.info(
            say(
                "{done} of {count} images are mapped already, and have not changed.",
                done=len(done),
                count=len(sources),
            )
        )
    if not new:
        return [], images
    others = [part for part in coverage if part.image not in images.recipes]
    context = [x for x in sources if full_name(x.path) in done]
    context += _unchanged_neighbours(mapper, new, others, recipes)
    ground = grounds(coverage)
    mapped = {x.path: ground.get(full_name(x.path), shapely.Polygon()) for x in context}
    return mapper.survey([*new, *context], progress, work, mapped, leave_out), images


def _unchanged_neighbours(
    mapper: Mapper, new: Sequence[Source], others: Sequence[Coverage], recipes: Mapping[Path, str]
) -> Iterator[Source]:
    """Images that this run does not name, but that show how its roads go on."""
    outline = shapely.union_all([source.placement.outline() for source in new])
    reach = degrees_around(outline.centroid.y, NEIGHBOUR_M)
    near = {part.image: part for part in others if part.ground.dwithin(outline, reach)}
    for image, part in near.items():
        with suppress(ImageryError):  # a map outlives its imagery
            source = open_source(image, mapper.coarsest_pixel_m, part.crs, part.bands)
            if recipes.get(image) == mapper.recipe(source):
                yield replace(source, is_behind=True)
