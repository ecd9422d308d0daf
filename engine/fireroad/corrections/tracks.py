"""A recorded track confirms the roads that were driven, and adds those that the map lacks."""

from collections.abc import Sequence

import numpy as np
import shapely

from fireroad.corrections.following import Following, confirm_along
from fireroad.corrections.intake import Intake
from fireroad.geo import GEOD, Array, distances_along_m, geometry_array, lengths_m
from fireroad.lines import merged
from fireroad.network.edits import Edit
from fireroad.network.ground import mapped_ground
from fireroad.network.joining import lines_of
from fireroad.network.noding import roads_of_tracks
from fireroad.roads import Road
from fireroad.routing.places import Place
from fireroad.words import distance, noted, say

WALKING_KMH, FLYING_KMH = 7.0, 160.0
PACE_OVER_S = 10.0  # each way; from fix to fix, a receiver's error passes for speed
LONGEST_HALT_M = 40.0  # across the ground on which a vehicle stood or crept, as at a gate
LONGEST_STEP_M = 150.0  # between fixes; what lies between two that are farther apart is unknown
NOTICEABLE_M = 100.0
CLOSED = noted("Left alone: the track follows a closed road at {position}. It is still closed.")


def timed_part(fixes: Array) -> Array:
    """From the first time to the last. A line on which no time passes is a plan, and has none."""
    timed = np.flatnonzero(np.isfinite(fixes[:, 2]))
    return fixes[timed[0] : timed[-1] + 1] if len(np.unique(fixes[timed, 2])) > 1 else fixes[:0]


def take_track(intake: Intake, segments: Sequence[Array], places: Sequence[Place]) -> None:
    whole = geometry_array(shapely.linestrings(x[:, :2]) for x in segments)
    spots = shapely.points(shapely.get_coordinates(whole))
    intake.require_nearby([*spots, *(place.position.point for place in places)])
    driven = geometry_array(line for segment in segments for line in _driven(segment))
    on_the_map = _on_the_map(intake, driven)
    for line in on_the_map:
        for part in confirm_along(intake, line):
            intake.leave(CLOSED, part)
        before = intake.batch.network
        for stray in Following(intake.batch.network, line).new_lines():
            for new in Following(intake.batch.network, stray).new_lines():  # unless driven before
                for part in merged(lines_of(roads_of_tracks([Road(new, "edited")]))):
                    intake.take(Edit("add", part))
        if intake.batch.network is not before:  # new junctions cut off short, driven pieces
            confirm_along(intake, line)
    whole_m, driven_m, used_m = (lengths_m(x).sum() for x in (whole, driven, on_the_map))
    if whole_m - driven_m > NOTICEABLE_M:
        words = noted("Left alone: {length} of the track, which was walked or not well recorded.")
        intake.left_alone.append(say(words, length=distance(whole_m - driven_m)))
    if driven_m - used_m > NOTICEABLE_M:
        words = noted("Left alone: {length} of the track, which lies beyond this map.")
        intake.left_alone.append(say(words, length=distance(driven_m - used_m)))


def _driven(fixes: Array) -> list[shapely.LineString]:
    """A crew that parks and walks on must not leave a road behind it."""
    points, seconds = fixes[:, :2], fixes[:, 2]
    steps_m = np.diff(distances_along_m(points))
    is_driven, is_kept = steps_m <= LONGEST_STEP_M, np.ones(len(points), bool)
    timed = np.isfinite(seconds)
    seconds = np.interp(np.arange(len(points)), np.flatnonzero(timed), seconds[timed])
    seconds = np.maximum.accumulate(seconds)
    first = np.searchsorted(seconds, seconds[:-1] - PACE_OVER_S)
    last = np.searchsorted(seconds, seconds[1:] + PACE_OVER_S, "right") - 1
    across_m = GEOD.inv(*points[first].T, *points[last].T)[2]
    pace_kmh = 3.6 * across_m / (seconds[last] - seconds[first]).clip(min=1)
    is_driven &= (pace_kmh < FLYING_KMH) & (
        3.6 * steps_m < 2 * FLYING_KMH * np.diff(seconds).clip(min=1)
    )
    for start, stop in _runs(pace_kmh < WALKING_KMH):
        slow = points[start : stop + 1]
        if GEOD.inv(*slow.min(axis=0), *slow.max(axis=0))[2] > LONGEST_HALT_M:
            is_driven[start:stop] = False
        elif seconds[stop] - seconds[start] > 2 * PACE_OVER_S:  # standing, it only jitters
            is_kept[start + 1 : stop] = False
    runs = (points[a : b + 1][is_kept[a : b + 1]] for a, b in _runs(is_driven))
    return [line for run in runs if len(run) > 1 and (line := shapely.linestrings(run)).length]


def _runs(flags: Array) -> list[list[int]]:
    return np.flatnonzero(np.diff(np.r_[False, flags, False])).reshape(-1, 2).tolist()


def _on_the_map(intake: Intake, lines: Array) -> Array:
    """Beyond it, the track's start would turn a road that leaves the map into a dead end."""
    network = intake.batch.network
    known = shapely.multilinestrings(network.lines[network.has("source", "imported")])
    ground = mapped_ground(network.coverage) | (known or shapely.Polygon()).convex_hull.buffer(1e-4)
    if not ground:
        return lines
    shapely.prepare(ground)
    inside = []
    for line in lines:  # an overlay would cut a track wherever it crosses itself
        points = shapely.get_coordinates(line.segmentize(2e-5))
        runs = _runs(shapely.contains_xy(ground, *points.T))
        inside += [shapely.linestrings(points[a:b]) for a, b in runs if b - a > 1]
    return geometry_array(inside)
