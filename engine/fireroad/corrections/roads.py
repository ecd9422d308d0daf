"""The roads that a crew changed in its copy. It can add, confirm and restrict, but not open."""

from collections.abc import Sequence
from typing import Any

import shapely

from fireroad.corrections.following import confirm_along
from fireroad.corrections.intake import SAME_ROAD_M, Intake, carried
from fireroad.editing import LONGEST_DRAWN_M
from fireroad.geo import Array, Plane, lengths_m
from fireroad.lines import Topology
from fireroad.network.edits import Edit
from fireroad.network.joining import lines_of
from fireroad.network.matching import strictest
from fireroad.roads import LIMITS, Road
from fireroad.words import noted

UNMOVED_M = 0.5
DESCRIBING = ("name", "road_class", "surface", "track_grade", "oneway", "structure", "barrier")
NUMBERS = (*LIMITS, "width_m", "grade_pct", "confidence", "track_grade", "closed", "oneway")
REMOVED = noted("Left alone: the crew removed the road at {position}. Delete it if that is right.")
OPENED = noted("Left alone: the crew lifted a closure or limit at {position}. It still holds here.")
DESCRIBED = noted("Left alone: the crew set {fields} on the road at {position}.")
MISTYPED = noted(
    "Left alone: {field} = {value!r} on the road at {position}. It must be a number from 0 to "
    "1,000: ask the crew, and set it here."
)
UNCLEAR = noted("Left alone: the crew's line at {position}. Draw it here if it is right.")


def take_roads(intake: Intake, exported: Sequence[Road], now: Sequence[Road]) -> None:
    """Rows are told apart by their content, because an edit in Fireroad renumbers them."""
    gone, fresh = _differing(exported, now)
    if not gone and not fresh:
        return
    fresh = [part for road in fresh for part in _checked(intake, road)]
    plane = Plane((gone or fresh)[0].line.bounds[1])
    was = shapely.STRtree(plane.flat(lines_of(gone)))
    numbered = {road.id: road for road in gone}
    between = {_tips(road): road for road in gone}
    pairs: list[tuple[Road, Road | None]] = []
    moved = set()
    for new in fresh:
        flat = plane.flat(new.line)
        near = was.query(flat, "dwithin", SAME_ROAD_M)
        along = [i for i in near if _covers(was.geometries[[i]], flat, UNMOVED_M)]
        old = gone[along[0]] if along else numbered.get(new.id)
        if along and old:
            if new.is_confirmed > old.is_confirmed and intake.allows(Edit("confirm", new.line)):
                confirm_along(intake, new.line)
        elif old := old or (between.get(_tips(new)) if new.is_confirmed else None):
            moved.add(old.id)
            _take_move(intake, new, old, flat.buffer(UNMOVED_M).covers(plane.flat(old.line)))
        elif new.is_confirmed:
            intake.take(Edit("add", new.line, _described(new)))
        elif _covers(was.geometries[near], flat, SAME_ROAD_M):  # it gave way to a drawn road
            old = gone[was.nearest(flat.interpolate(0.5, normalized=True))]
        elif new.source != "inferred" or flat.length > SAME_ROAD_M:  # or it joins one
            intake.leave(UNCLEAR, new.line)
        pairs.append((new, old))
    for new, old in pairs:
        _take_fields(intake, new, old)
    stands = shapely.STRtree(plane.flat(lines_of(fresh)))
    for old, flat in zip(gone, was.geometries, strict=True):
        near = stands.geometries[stands.query(flat, "dwithin", SAME_ROAD_M)]
        if old.id not in moved and not _covers(near, flat, SAME_ROAD_M):
            intake.leave(REMOVED, old.line)


def _take_move(intake: Intake, new: Road, old: Road, is_longer: bool) -> None:
    """Only an unconfirmed road that still lies here as it did is moved. That confirms nothing."""
    network = intake.batch.network
    twins = [network.roads[i] for i in network.near(old.line) if network.lines[i] == old.line]
    edit = Edit("reshape", new.line, {}, {"line": old.line.wkb_hex})
    if intake.has_taken(edit):
        if new.is_confirmed:  # perhaps only since the last import
            confirm_along(intake, new.line)
        return
    if not intake.allows(edit):
        return
    if twins and not twins[0].is_confirmed:
        trust = {"source": twins[0].source, "confidence": twins[0].confidence}
        values = carried(twins[0]) | ({} if new.is_confirmed else trust)
        intake.take(Edit("reshape", new.line, values, edit.was))
    elif is_longer and old.is_confirmed and new.is_confirmed:
        intake.take(Edit("add", new.line, _described(new)))
    else:
        intake.leave(UNCLEAR, new.line)


def _take_fields(intake: Intake, new: Road, old: Road | None) -> None:
    before = old or Road(new.line, new.source)
    if _is_shut(new) and not _is_shut(before):
        intake.take(Edit("close", new.line, {"closed": True}))
    changed = {x: getattr(new, x) for x in LIMITS if getattr(new, x) != getattr(before, x)}
    tighter = {x: y for x, y in changed.items() if y and y == strictest(x, y, getattr(before, x))}
    if tighter:  # with nothing in `was`, a stricter limit on the map's road stands
        intake.take(Edit("limit", new.line, tighter))
    if _is_shut(before) > _is_shut(new) or any(
        getattr(before, x) for x in changed.keys() - tighter
    ):
        intake.leave(OPENED, new.line)
    others = [
        f"{name} = {getattr(new, name)}"
        for name in (*DESCRIBING, "access", "width_m")
        if (getattr(new, name) or None) != (getattr(before, name) or None)
        and (name, getattr(new, name)) != ("barrier", "block")
    ]
    if old and others:
        intake.leave(DESCRIBED, new.line, fields=", ".join(others))


def _differing(a: Sequence[Road], b: Sequence[Road]) -> tuple[list[Road], list[Road]]:
    ours, theirs = (
        {(wkb, *x[1:-2]): x for wkb, x in zip(shapely.to_wkb(lines_of(some)), some, strict=True)}
        for some in (a, b)
    )
    return (
        [road for key, road in ours.items() if key not in theirs],
        [road for key, road in theirs.items() if key not in ours],
    )


def _checked(intake: Intake, road: Road) -> list[Road]:
    """As single lines without heights, whatever the crew's program saved."""
    for name in NUMBERS:
        value = getattr(road, name)
        if not (value is None or (isinstance(value, int | float) and 0 <= value <= 1000)):
            intake.leave(MISTYPED, road.line.centroid, field=name, value=value)
            # A road whose limit is unknown must not be added or confirmed without it.
            cleared: dict[str, Any] = {name: None, "source": "detected"}
            road = road._replace(**cleared)
    lines = shapely.get_parts(shapely.force_2d(road.line))
    length_m = lengths_m(lines)
    fits = (
        (shapely.get_type_id(lines) == 1) & intake.is_nearby(lines) & (length_m < LONGEST_DRAWN_M)
    )
    for line in lines[~fits]:
        intake.leave(UNCLEAR, line)
    road = road._replace(confidence=None) if road.is_confirmed else road
    return [road._replace(line=line) for line in lines[fits & (length_m > UNMOVED_M)]]


def _described(road: Road) -> dict[str, Any]:
    """Its closure and limits follow as edits of their own, which can be weighed and lifted."""
    kept = {name: getattr(road, name) for name in (*DESCRIBING, "access", "width_m")}
    return {name: x for name, x in kept.items() if x and (name, x) != ("barrier", "block")}


def _is_shut(road: Road) -> bool:
    return bool(road.closed) or road.barrier == "block"


def _tips(road: Road) -> frozenset[tuple[float, ...]]:
    return frozenset(map(tuple, Topology.tips(lines_of([road]))[0]))


def _covers(lines: Array, line: shapely.LineString, reach_m: float) -> bool:
    return bool(shapely.union_all(shapely.buffer(lines, reach_m)).covers(line))
