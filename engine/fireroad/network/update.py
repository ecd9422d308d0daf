"""Adding a new survey to a map: it replaces what was detected on its ground, and nothing else."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import shapely

from fireroad.geo import Plane, degrees_around, geometry_array
from fireroad.network.confirmed import defer_to_confirmed
from fireroad.network.ground import mapped_ground
from fireroad.network.joining import close_seam, lines_of, reshaped
from fireroad.network.matching import Matcher, is_restricted
from fireroad.network.overlap import FARTHEST_PX, spliced
from fireroad.roads import Coverage, Gap, Road
from fireroad.words import say

MUCH_COARSER = 1.9  # twice, less the rounding of pixel sizes
SLIVER_PX = 2

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Survey:
    roads: Sequence[Road] = ()
    coverage: Sequence[Coverage] = ()
    gaps: Sequence[Gap] = ()
    # A strip of mapped ground whose roads it replaces too. Its roads beyond that are only context.
    redone: shapely.Geometry | None = None


def combine(old: Survey, new: Survey) -> Survey:
    """Lay `new` over `old`, except where `old` was mapped in much finer detail."""
    if not new.coverage:
        return old
    if not old.coverage and not old.roads:
        return new
    pixel_m, redone = new.coverage[0].model_pixel_m, new.redone
    new = _without(new, _better_mapped(old.coverage, new.coverage), pixel_m)
    if not new.coverage:
        return old
    ground = covered = mapped_ground(new.coverage)
    if redone:
        ground = mapped_ground([*new.coverage, replace(new.coverage[0], ground=redone)])
    plane, reach = Plane(ground.centroid.y, pixel_m), _degrees(ground, 4 * SLIVER_PX * pixel_m)
    shapely.prepare(ground)
    touched = compress(old.roads, shapely.intersects(ground, lines_of(old.roads)))
    marked = [road for road in touched if is_restricted(road) and road.is_from_imagery]
    new = replace(new, roads=Matcher(ground.centroid.y, pixel_m).pass_on(marked, new.roads))
    if redone:
        old, new = _spliced(old, new, ground, plane)
        old = replace(old, coverage=_without(Survey((), old.coverage), covered, pixel_m).coverage)
    else:
        old = _without(old, ground, pixel_m)

    is_near = shapely.intersects(lines_of(old.roads), ground.envelope.buffer(reach))
    rivals = [
        bool(near) and road.is_confirmed for road, near in zip(old.roads, is_near, strict=True)
    ]
    confirmed = [road for road, rival in zip(old.roads, rivals, strict=True) if rival]
    others = [road for road, rival in zip(old.roads, rivals, strict=True) if not rival]
    roads = others + defer_to_confirmed(new.roads, confirmed, plane)

    beside = [part for part in old.coverage if part.ground.dwithin(ground, reach)]
    seam = ground.boundary.intersection(mapped_ground(beside).buffer(reach))
    roads = close_seam(roads, seam, mapped_ground([*beside, *new.coverage]), plane)
    return Survey(roads, [*old.coverage, *new.coverage], [*old.gaps, *new.gaps])


def _spliced(
    old: Survey, new: Survey, ground: shapely.Geometry, plane: Plane
) -> tuple[Survey, Survey]:
    """Each survey on its own side of the ground's border."""
    surroundings = ground.buffer(FARTHEST_PX / plane.scale.min())
    shapely.prepare(surroundings)
    is_near = shapely.intersects(surroundings, lines_of(old.roads)).tolist()
    moves = [near and x.is_from_imagery for x, near in zip(old.roads, is_near, strict=True)]
    outside, inside = spliced(list(compress(old.roads, moves)), new.roads, ground, plane)
    outside += [road for road, moved in zip(old.roads, moves, strict=True) if not moved]
    return (
        Survey(outside, old.coverage, [x for x in old.gaps if not ground.intersects(x.line)]),
        Survey(inside, new.coverage, [x for x in new.gaps if ground.intersects(x.line)]),
    )


def _degrees(ground: shapely.Geometry, distance_m: float) -> float:
    return degrees_around(ground.centroid.y, distance_m)


def _better_mapped(old: Sequence[Coverage], new: Sequence[Coverage]) -> shapely.Geometry:
    """The ground that the old survey saw in much finer detail than any image of the new one."""
    index = shapely.STRtree(geometry_array(part.ground for part in old))
    worse, as_good = [], []
    for part in new:
        under = [old[i] for i in index.query(part.ground, "intersects")]
        finer = mapped_ground([x for x in under if x.detail_m * MUCH_COARSER <= part.detail_m])
        as_good.append(part.ground.difference(finer))
        if part.ground.intersection(finer).area > 0:
            worse.append(finer)
            log.warning(
                say("Where finer imagery is mapped, {path} is not used.", path=part.image.name)
            )
    return shapely.union_all(worse).difference(shapely.union_all(as_good if worse else []))


def _without(survey: Survey, ground: shapely.Geometry, pixel_m: float) -> Survey:
    """The survey less what a machine found on this ground."""
    if ground.is_empty:
        return survey
    surroundings = ground.buffer(_degrees(ground, SLIVER_PX * pixel_m))
    shapely.prepare([ground, surroundings])

    def outside(shape: shapely.Geometry) -> list[shapely.Geometry]:
        parts = [] if surroundings.covers(shape) else shapely.get_parts(shape.difference(ground))
        return [part for part in parts if not surroundings.covers(part)]

    roads = []
    touched = np.asarray(shapely.intersects(ground, lines_of(survey.roads)))
    for road, is_touched in zip(survey.roads, touched, strict=True):
        if is_touched and road.is_from_imagery:
            roads += [reshaped(road, part) for part in outside(road.line)]
        else:
            roads.append(road)
    coverage = []
    for part in survey.coverage:
        if not ground.intersects(part.ground):
            coverage.append(part)
        elif areas := outside(part.ground):
            coverage.append(replace(part, ground=shapely.MultiPolygon(areas)))
    return Survey(roads, coverage, [x for x in survey.gaps if not ground.intersects(x.line)])
