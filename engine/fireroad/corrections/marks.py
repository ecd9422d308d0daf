"""The hazards and places in a crew's file. None is ever removed from the map."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import shapely

from fireroad.corrections.intake import Intake
from fireroad.network.edits import MARK, Edit
from fireroad.routing.hazards import Hazard
from fireroad.routing.places import Place, plain
from fireroad.routing.positions import Position
from fireroad.store.field_copy import FieldCopy
from fireroad.words import metres, noted, say

SAME_PLACE_M = 10.0  # a GPX file and a receiver each round a position
FARTHEST_MOVE_M = 1000.0  # of a new place; farther off, a namesake is taken for another crew's
MISTYPED = noted("Check {name} at {position}: its margin was {value!r}, and is taken as {margin}.")
MARKED = noted("Marked {name} at {position}.")
MOVED = noted("Moved {name} from {start} to {position}.")
TOO_FAR = noted("Left alone: {name} at {position}, which is far from this map.")
REMOVED = noted("Left alone: the crew removed or shrank {name} at {position}. It is still marked.")
CHANGED_SINCE = noted("Left alone: {name} at {position}. It was changed here in the meantime.")


def take_hazards(intake: Intake, copy: FieldCopy) -> None:
    """One with a new time or name is added beside the old, like one that has grown."""
    exported, now, mistyped_margins = copy.exported.hazards, copy.now.hazards, copy.mistyped_margins
    was, stands = ({x.id: x for x in some} for some in (exported, now))
    present = {*intake.batch.hazards, *exported}
    names = {x.name for x in intake.batch.hazards}
    lifted = {(x["geom"], x["margin_m"]) for x in _rows(intake.later, "hazards", "was")}
    for old in exported:
        if old.name in names and not (old.id in stands and _covers(stands[old.id], old)):
            intake.leave(REMOVED, old.shape, name=old.name)
    timeless = {replace(x, observed_at=None) for x in present}
    added = []
    for new in now:
        if new.id in mistyped_margins:
            value, margin = mistyped_margins[new.id], metres(new.margin_m)
            intake.leave(MISTYPED, new.shape, name=new.name, value=value, margin=margin)
        if new in present or (new.id in was and _says_no_more(new, was[new.id])):
            continue
        if _lacks_its_time(new, was.get(new.id)):
            if replace(new, observed_at=None) in timeless:  # from an earlier import
                continue
            new = replace(new, observed_at=copy.hazards_changed_at)
        if (new.shape.wkb_hex, new.margin_m) in lifted:
            intake.leave(CHANGED_SINCE, new.shape, name=new.name)
        elif not intake.is_nearby(new.shape.representative_point()):
            intake.leave(TOO_FAR, new.shape, name=new.name)
        else:
            present.add(new)
            added.append(new)
            intake.done.append(say("Added the hazard {hazard}.", hazard=new))
    intake.batch.add_hazards(added)


def take_places(intake: Intake, exported: Sequence[Place], now: Sequence[Place]) -> None:
    """A place that the crew moved or renamed is changed, unless it was changed here too."""
    was, present = {x.id: x for x in exported}, {x: x for x in intake.batch.places}
    units = {plain(x.name): x for x in present if x.kind == "unit"}
    by_hand = intake.later_from.get(None, [])
    moved = [*_rows(by_hand, "places", "was"), *_rows(by_hand, "places", "values")]
    moved_units = {plain(x["name"] or "") for x in moved if x["kind"] == "unit"}
    gone = _rows(intake.later, "places", "was")
    marked, lifted = _by_name(intake.batch.places), _by_name([_place(row) for row in gone])
    outdated = _outdated(intake, now)
    added, replaced, unchanged = [], [], set(exported)
    for new in dict.fromkeys(x for x in now if x not in present and x not in unchanged):
        point, old = new.position.point, was.get(new.id)
        if not old and any(new.kind in (x.kind, "other") for x in _twins(new, marked)):
            continue
        if new.kind == "unit" and plain(new.name) in units and old not in present:
            old = None  # an import moved it, or `moved_units` has it
        elif old not in present:
            old = _take_namesake(outdated, new, math.inf if old else FARTHEST_MOVE_M) or old
        is_moved_unit = new.kind == "unit" and plain(new.name) in moved_units
        if is_moved_unit or _twins(new, lifted) or (old and old not in present):
            intake.leave(CHANGED_SINCE, point, name=new.name)
        elif not intake.is_nearby(point):
            intake.leave(TOO_FAR, point, name=new.name)
        else:
            added.append(new)
            replaced += [present[old]] if old else []
            replaced += [x for x in [units.get(plain(new.name))] if x and new.kind == "unit"]
            start = old.position if old else new.position
            words = MARKED if start == new.position else MOVED
            intake.done.append(say(words, name=new.name, position=new.position, start=start))
    ids, names = {x.id for x in now}, {x.name for x in now if x.kind == "unit"}
    for old in exported:
        if old.id not in ids and old.name not in names and old in present:
            intake.leave(REMOVED, old.position.point, name=old.name)
    intake.batch.change_places(added, replaced)


def _outdated(intake: Intake, now: Sequence[Place]) -> dict[str, list[Place]]:
    """The places that this field copy brought before, and no longer has there."""
    is_copy = any(x.id for x in now)  # every receiver has the same names for files and waypoints
    earlier = intake.later_from.get(intake.path.name, []) if is_copy else []
    ids, stay = {row["fid"] for row in _rows(earlier, "places", "values")}, set(now)
    return _by_name([x for x in intake.batch.places if x.id in ids and x not in stay])


def _take_namesake(named: dict[str, list[Place]], place: Place, reach_m: float) -> Place | None:
    alike = named.get(plain(place.name), [])
    for other in sorted(alike, key=lambda x: x.position.distance_m(place.position)):
        if other.kind == place.kind and other.position.distance_m(place.position) <= reach_m:
            alike.remove(other)
            return other
    return None


def _place(row: dict[str, Any]) -> Place:
    return Place(Position.of(shapely.from_wkb(row["geom"]).centroid.coords[0]), row["name"] or "")


def _by_name(places: Sequence[Place]) -> dict[str, list[Place]]:
    named: dict[str, list[Place]] = {}
    for place in places:
        named.setdefault(plain(place.name), []).append(place)
    return named


def _twins(place: Place, named: dict[str, list[Place]]) -> list[Place]:
    alike = named.get(plain(place.name), [])
    return [x for x in alike if x.position.distance_m(place.position) <= SAME_PLACE_M]


def _lacks_its_time(new: Hazard, old: Hazard | None) -> bool:
    """Whether a crew drew or enlarged it, and left the time as it was."""
    if old is None:
        return not new.observed_at and new.kind == "area"  # the other kinds come from files
    is_larger = not _covers(old, replace(new, margin_m=old.margin_m))
    return is_larger and new.observed_at == old.observed_at


def _says_no_more(new: Hazard, old: Hazard) -> bool:
    return (new.name, new.observed_at) == (old.name, old.observed_at) and _covers(old, new)


def _covers(a: Hazard, b: Hazard) -> bool:
    if a.margin_m < b.margin_m or a.shape == b.shape:
        return a.margin_m >= b.margin_m
    return bool(shapely.covers(*shapely.make_valid([a.shape, b.shape])))


def _rows(edits: Sequence[Edit], layer: str, side: str) -> list[dict[str, Any]]:
    """The rows that the edits removed (`was`) or added (`values`)."""
    marks = (edit for edit in edits if edit.action == MARK)
    return [row for edit in marks for row in getattr(edit, side).get(layer, [])]
