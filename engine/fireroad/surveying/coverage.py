"""The ground that a survey answers for: its new images, and a strip of their mapped neighbours.

An image's rim hides where roads go. So the strip is mapped again with both sides in view, and old
and new roads meet at its far side, where both surveys saw the same.
"""

import logging
from collections.abc import Container, Iterator, Mapping
from pathlib import Path

import shapely

from fireroad.detection.evidence import TILE_PX
from fireroad.detection.model import Model
from fireroad.imagery.sites import Block, Site
from fireroad.roads import Coverage
from fireroad.store.mark_rows import now
from fireroad.words import say

STRIP_PX = 128  # more than the model sees around a pixel, and than the longest link
CONTEXT_PX = 2 * STRIP_PX
SLIVER = 1e-3  # of an image

log = logging.getLogger(__name__)


def blocks_to_map(site: Site, size: int, mapped: Container[Path]) -> Iterator[Block]:
    """Those of the new images, trimmed to whole tiles where they reach into mapped ones."""
    whole = site.extent
    wanted = [x.extent.grown(CONTEXT_PX).box() for x in site.layers if x.source.path not in mapped]
    area = shapely.union_all(wanted)
    for block in site.blocks(size):
        if (part := area & block.box()).area:
            left, top, right, bottom = map(int, part.bounds)
            row, column = top - (top - whole.row) % TILE_PX, left - (left - whole.column) % TILE_PX
            yield Block(row, column, bottom - row, right - column)


def coverage_of(
    site: Site,
    ground_px: shapely.Geometry,
    model: Model,
    zoom: int,
    mapped: Mapping[Path, shapely.Geometry],
) -> tuple[list[Coverage], shapely.Geometry | None]:
    """Each new image's ground, and the strip, if any."""
    ground = site.grid.to_lonlat(ground_px.segmentize(TILE_PX)).buffer(0)
    coverage, mapped_at = [], now()
    in_front: list[shapely.Geometry] = []  # of the mapped images
    new_in_front: list[shapely.Geometry] = []
    for source in (layer.source for layer in site.layers):
        if source.path in mapped:
            in_front.append(mapped[source.path])
            continue
        seen = ground & source.placement.outline()
        if not seen.area:
            log.warning(
                say(
                    "{path} holds only blank pixels, so its ground is not mapped.", path=source.path
                )
            )
        areas = [part for part in shapely.get_parts(seen) if part.area]
        if hidden := [other for other in in_front if other.intersects(seen)]:
            shown = shapely.get_parts(seen - shapely.union_all(hidden))
            areas = [part for part in shown if part.area > SLIVER * seen.area]
        rivals = [x for x in (*in_front, *new_in_front) if x.intersects(seen)]
        if (seen - shapely.union_all(rivals)).area < SLIVER * seen.area:
            log.warning(
                say("{path} lies wholly under other imagery, which is used.", path=source.path)
            )
        new_in_front.append(seen)
        if areas:
            coverage.append(
                Coverage(
                    shapely.MultiPolygon(areas),
                    source.path.absolute(),
                    source.given_crs,
                    source.given_bands,
                    source.date,
                    round(source.pixel_m, 3),
                    model.path.stem,
                    max(model.facts.pixel_m * zoom, 1),
                    mapped_at,
                    model.device,
                )
            )
    if not (coverage and in_front):
        return coverage, None
    new_px = site.grid.to_pixels(shapely.union_all([part.ground for part in coverage]))
    reach = site.grid.to_lonlat(new_px.buffer(STRIP_PX, quad_segs=2))
    strip = (reach & ground).buffer(0) & shapely.union_all(in_front)
    return coverage, strip.buffer(0) if strip.area else None
