"""Adding roads from other people's maps and tracks. A road that is in several appears once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np
import shapely

from fireroad.geo import LonLat, Plane, degrees_around
from fireroad.network.confirmed import WANDER_PX, defer_to_confirmed
from fireroad.network.joining import lines_of
from fireroad.network.matching import Matcher, is_restricted, stricter
from fireroad.network.update import Survey
from fireroad.roads import Road

GPS_PIXEL_M = 2.0  # a receiver under trees strays twice as far as the aerial model


@dataclass(frozen=True)
class KnownFile:
    path: Path
    roads: Sequence[Road]
    turning_areas: Sequence[LonLat] = ()
    named_places: Sequence[tuple[str, LonLat]] = ()


def add_known(survey: Survey, origin: str, known: Sequence[Road]) -> Survey:
    """The file's roads replace those that it gave before."""
    others = [road for road in survey.roads if road.origin != origin]
    new = [road._replace(origin=origin) for road in known]
    trust = max(map(_trust, new))
    better = [road for road in others if _trust(road) >= trust]
    roads = merge(new, better, GPS_PIXEL_M if _is_track(new[0]) else 1)
    worse = [road for road in others if _trust(road) < trust]
    middles = shapely.centroid(lines_of(worse))
    pixel_m = np.array([GPS_PIXEL_M if _is_track(new[0]) or _is_track(x) else 1.0 for x in worse])
    for part in survey.coverage:
        np.maximum(pixel_m, part.model_pixel_m * part.ground.intersects(middles), out=pixel_m)
    for size_m in np.unique(pixel_m).tolist():
        roads = merge(list(compress(worse, pixel_m == size_m)), roads, size_m)
    return replace(survey, roads=roads)


def without_repeated_tracks(survey: Survey) -> Survey:
    """A track that nobody vouches for gives way to a road that was seen."""
    is_rumour = [_trust(road) == 0 for road in survey.roads]
    others = [road for road, rumour in zip(survey.roads, is_rumour, strict=True) if not rumour]
    return replace(
        survey, roads=merge(list(compress(survey.roads, is_rumour)), others, GPS_PIXEL_M)
    )


def merge(worse: Sequence[Road], better: Sequence[Road], pixel_m: float) -> list[Road]:
    """Both sets, less what the worse repeats, whose restrictions pass to the better."""
    if not worse or not better:
        return [*better, *worse]
    better, lat = list(better), worse[0].line.coords[0][1]
    twin_of = {
        line: i for i, line in enumerate(shapely.to_wkb(shapely.normalize(lines_of(better))))
    }
    twins = [twin_of.get(line) for line in shapely.to_wkb(shapely.normalize(lines_of(worse)))]
    for road, twin in zip(worse, twins, strict=True):
        if twin is not None and is_restricted(road):
            better[twin] = stricter(better[twin], road)
    worse = [road for road, twin in zip(worse, twins, strict=True) if twin is None]
    reach = degrees_around(lat, 2 * WANDER_PX * pixel_m)
    pairs = shapely.STRtree(lines_of(better)).query(lines_of(worse), "dwithin", distance=reach)
    close_worse, close_better = (
        np.bincount(found, minlength=len(roads)) > 0
        for found, roads in zip(pairs, (worse, better), strict=True)
    )
    joined = defer_to_confirmed(
        list(compress(worse, close_worse)),
        list(compress(better, close_better)),
        Plane(lat, pixel_m),
    )
    whole = set(map(id, joined))
    cut = [road for road in compress(worse, close_worse) if id(road) not in whole]
    joined = Matcher(lat, pixel_m).pass_on(cut, joined)
    return [*compress(better, ~close_better), *joined, *compress(worse, ~close_worse)]


def _is_track(road: Road) -> bool:
    return (road.origin or "").lower().endswith(".gpx")


def _trust(road: Road) -> int:
    """Which of two copies of a road stays. One that may carry limits must not give way."""
    if not road.is_confirmed:
        return 1 if road.is_from_imagery else 0
    if _is_track(road):
        return 2
    return 4 if road.road_class or road.source == "edited" else 3
