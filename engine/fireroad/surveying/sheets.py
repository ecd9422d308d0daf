"""Which images a run must map, given those that its map already holds."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import shapely

from fireroad.errors import ImageryError
from fireroad.geo import degrees_around
from fireroad.imagery.sites import NEIGHBOUR_M
from fireroad.imagery.source import Source, open_source, open_sources
from fireroad.network.ground import CRACK_M
from fireroad.network.update import Survey
from fireroad.roads import Coverage, Quality
from fireroad.store.image_rows import TRIFLE, ImageLog, Unmapped, full_name, grounds, read_mapped
from fireroad.store.unfinished import Unfinished
from fireroad.surveying.mapper import Mapper
from fireroad.words import say

Reading: TypeAlias = tuple[Path, str | None, str | None]  # an image, its --crs and its --bands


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
        images.vacated.pop(full_name(path), None)
        if not images.recipes and ground:
            raise ImageryError(reason)
        log.warning(say("Not mapped: {reason}", reason=reason))

    sources = open_sources(paths, mapper.coarsest_pixel_m, crs, bands, leave_out)
    images.recipes = {full_name(source.path): mapper.recipe(source) for source in sources}
    recipes, coverage = read_mapped(out)
    is_alone = len(paths) == 1 and paths[0].is_file()
    done = set() if is_alone else {x for x, y in images.recipes.items() if recipes.get(x) == y}
    others = [part for part in coverage if part.image not in images.recipes]
    done -= set(_displaced(sources, coverage, others))
    ground = grounds(coverage)
    images.vacated = dict(_vacated([x for x in sources if full_name(x.path) not in done], ground))
    vacated = shapely.union_all([*images.vacated.values()])
    done -= {full_name(x.path) for x in sources if _overlaps(x, vacated)}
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
    context = [x for x in sources if full_name(x.path) in done]
    for neighbour in _unchanged(mapper, _neighbours(new, vacated, others), recipes):
        (new if _overlaps(neighbour, vacated) else context).append(neighbour)
    if images.vacated:  # it may have covered all of another image
        hidden = [(x, None, None) for x in recipes if x not in ground and x not in images.recipes]
        new += [x for x in _unchanged(mapper, hidden, recipes) if _overlaps(x, vacated)]
    times = {part.image: part.mapped_at for part in coverage}
    context = [replace(x, mapped_at=times.get(full_name(x.path), "")) for x in context]
    mapped = {x.path: ground.get(full_name(x.path), shapely.Polygon()) for x in context}
    return mapper.survey([*new, *context], progress, work, mapped, leave_out), images


def _overlaps(source: Source, ground: shapely.Geometry) -> bool:
    if ground.is_empty:
        return False
    outline = source.placement.outline()
    return bool((outline & ground).area > TRIFLE * min(outline.area, ground.area))


def _displaced(
    sources: Sequence[Source], coverage: Sequence[Coverage], others: Sequence[Coverage]
) -> Iterator[Path]:
    """Images that can take ground back from imagery that this run does not name."""
    turn = {part.image: number for number, part in enumerate(coverage)}
    times = {part.image: part.mapped_at for part in coverage}
    index = shapely.STRtree([part.ground for part in others])
    for source in sources if others else ():
        image = full_name(source.path)
        for part in (others[i] for i in index.query(source.placement.outline())):
            own = Quality(max(source.pixel_m, part.model_pixel_m), source.date)
            is_later = turn[part.image] > turn.get(image, -1)
            # Images of one run keep all their ground, also where one hid another.
            has_left = part.mapped_at == times.get(image) and not part.image.exists()
            may_take = (is_later or has_left) and not part.quality.withstands(own)
            if may_take and _overlaps(source, part.ground):
                yield image


def _vacated(
    sources: Sequence[Source], grounds: Mapping[Path, shapely.Geometry]
) -> Iterator[tuple[Path, shapely.Geometry]]:
    """The ground that each image was mapped on, and has left since."""
    for source in sources:
        if was := grounds.get(full_name(source.path)):
            outline = source.placement.outline()
            if not outline.buffer(degrees_around(outline.centroid.y, CRACK_M)).covers(was):
                yield full_name(source.path), was - outline


def _neighbours(
    new: Sequence[Source], vacated: shapely.Geometry, others: Sequence[Coverage]
) -> Iterable[Reading]:
    """Images that this run does not name, but that show how its roads go on."""
    outline = shapely.union_all([vacated, *(source.placement.outline() for source in new)])
    reach = degrees_around(outline.centroid.y, NEIGHBOUR_M)
    near = (part for part in others if part.ground.dwithin(outline, reach))
    return {part.image: (part.image, part.crs, part.bands) for part in near}.values()


def _unchanged(
    mapper: Mapper, images: Iterable[Reading], recipes: Mapping[Path, str]
) -> Iterator[Source]:
    for image, crs, bands in images:
        with suppress(ImageryError):  # a map outlives its imagery
            source = open_source(image, mapper.coarsest_pixel_m, crs, bands)
            if recipes.get(image) == mapper.recipe(source):
                yield source
