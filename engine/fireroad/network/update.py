"""Adding a new survey to a map: it replaces what was detected on its ground, and nothing else."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import shapely

from fireroad.geo import Plane, degrees_around, geometry_array
from fireroad.network.confirmed import defer_to_confirmed
from fireroad.network.ground import mapped_ground
from fireroad.network.joining import close_seam, lines_of
from fireroad.network.matching import Matcher
from fireroad.network.overlap import FARTHEST_PX, spliced
from fireroad.roads import Coverage, Gap, Road
from fireroad.words import say

SLIVER_PX = 2

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Survey:
    roads: Sequence[Road] = ()
    coverage: Sequence[Coverage] = ()
    gaps: Sequence[Gap] = ()
    # A strip of mapped ground whose roads it replaces too. Any roads that lie on neither its
    # coverage nor this strip are only context.
    redone: shapely.Geometry | None = None


def combine(old: Survey, new: Survey) -> Survey:
    """Lay `new` over `old`, except where `old` was mapped from better imagery."""
    if not new.coverage:
        return old
    if not old.coverage and not old.roads:
        return new
    pixel_m, better = new.coverage[0].model_pixel_m, _better_mapped(old.coverage, new.coverage)
    new = replace(new, coverage=_uncovered(new.coverage, better))
    if not new.coverage:
        return old
    ground = covered = mapped_ground(new.coverage) - better
    plane, sliver = Plane(ground.centroid.y, pixel_m), _degrees(ground, SLIVER_PX * pixel_m)
    if new.redone:
        strip = replace(new.coverage[0], ground=new.redone)
        ground = border = mapped_ground([*new.coverage, strip]) - (better - new.redone)
    else:
        border = ground.buffer(sliver) - better  # outlines of the same ground differ a little
    old = replace(old, coverage=_uncovered(old.coverage, covered))
    old, new = _spliced(old, new, border, plane)

    reach = 4 * sliver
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


def vacate(survey: Survey, ground: shapely.Geometry) -> Survey:
    """The survey less what a machine found on this ground."""
    rest = replace(survey, coverage=_uncovered(survey.coverage, ground))
    pixel_m = max(
        (x.model_pixel_m for x in survey.coverage if ground.intersects(x.ground)), default=1
    )
    border = ground.buffer(_degrees(ground, SLIVER_PX * pixel_m))  # or crumbs of road would stay
    return _spliced(rest, Survey(), border, Plane(ground.centroid.y, pixel_m))[0]


def _spliced(
    old: Survey, new: Survey, ground: shapely.Geometry, plane: Plane
) -> tuple[Survey, Survey]:
    """Each survey on its own side of the ground's border."""
    surroundings = ground.buffer(FARTHEST_PX / plane.scale.min())
    shapely.prepare(surroundings)
    is_near = shapely.intersects(surroundings, lines_of(old.roads)).tolist()
    moves = [near and x.is_from_imagery for x, near in zip(old.roads, is_near, strict=True)]
    near = list(compress(old.roads, moves))
    shapely.prepare(ground)
    replaced = list(compress(near, shapely.intersects(ground, lines_of(near))))
    matcher = Matcher(ground.centroid.y, new.coverage[0].model_pixel_m if new.coverage else 1)
    heirs = matcher.pass_on(replaced, new.roads, with_labels=True)
    outside, inside = spliced(near, heirs, ground, plane if new.redone else None)
    outside += [road for road, moved in zip(old.roads, moves, strict=True) if not moved]
    return (
        Survey(outside, old.coverage, [x for x in old.gaps if not ground.intersects(x.line)]),
        Survey(inside, new.coverage, [x for x in new.gaps if ground.intersects(x.line)]),
    )


def _degrees(ground: shapely.Geometry, distance_m: float) -> float:
    return degrees_around(ground.centroid.y, distance_m)


def _better_mapped(old: Sequence[Coverage], new: Sequence[Coverage]) -> shapely.Geometry:
    """The ground that the old survey saw better than any image of the new one."""
    index = shapely.STRtree(geometry_array(part.ground for part in old))
    worse, as_good = [], []
    for part in new:
        under = [old[i] for i in index.query(part.ground, "intersects")]
        finer = mapped_ground([x for x in under if x.quality.withstands(part.quality)])
        as_good.append(part.ground.difference(finer))
        if (part.ground & finer).buffer(-_degrees(part.ground, part.model_pixel_m)).area:
            worse.append(finer)
            log.warning(
                say(
                    "Where finer or newer imagery is mapped, {path} is not used.",
                    path=part.image.name,
                )
            )
    return shapely.union_all(worse).difference(shapely.union_all(as_good if worse else []))


def _uncovered(coverage: Sequence[Coverage], ground: shapely.Geometry) -> list[Coverage]:
    """What is left of each part outside the ground, less slivers."""
    shapely.prepare(ground)
    left = []
    for part in coverage:
        if not ground.intersects(part.ground):
            left.append(part)
            continue
        half_sliver = _degrees(part.ground, SLIVER_PX * part.model_pixel_m / 2)
        areas = [x for x in shapely.get_parts(part.ground - ground) if x.buffer(-half_sliver).area]
        left += [replace(part, ground=shapely.MultiPolygon(areas))] if areas else []
    return left
