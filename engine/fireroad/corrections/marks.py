"""The hazards and places in a crew's file. None is ever removed from the map."""

from collections.abc import Sequence
from typing import Any

import shapely

from fireroad.corrections.intake import Intake
from fireroad.network.edits import MARK
from fireroad.routing.hazards import Hazard
from fireroad.routing.places import Place, plain
from fireroad.words import noted, say

TOO_FAR = noted("Left alone: {name} at {position}, which is far from this map.")
REMOVED = noted("Left alone: the crew removed or shrank {name} at {position}. It is still marked.")
CHANGED_SINCE = noted("Left alone: {name} at {position}. It was changed here in the meantime.")


def take_hazards(intake: Intake, exported: Sequence[Hazard], now: Sequence[Hazard]) -> None:
    was, stands = ({x.id: x for x in some} for some in (exported, now))
    present = {(x.shape, x.margin_m) for x in intake.batch.hazards}
    names = {x.name for x in intake.batch.hazards}
    lifted = {(x["geom"], x["margin_m"]) for x in _removed_since(intake, "hazards")}
    for old in exported:
        if old.name in names and not (old.id in stands and _covers(stands[old.id], old)):
            intake.leave(REMOVED, old.shape, name=old.name)
    added = []
    for new in now:
        key = (new.shape, new.margin_m)
        if key in present or (new.id in was and _covers(was[new.id], new)):
            continue
        if (new.shape.wkb_hex, new.margin_m) in lifted:
            intake.leave(CHANGED_SINCE, new.shape, name=new.name)
        elif not intake.is_nearby(new.shape.representative_point()):
            intake.leave(TOO_FAR, new.shape, name=new.name)
        else:
            present.add(key)
            added.append(new)
            intake.done.append(say("Added the hazard {hazard}.", hazard=new))
    intake.batch.add_hazards(added)


def take_places(intake: Intake, exported: Sequence[Place], now: Sequence[Place]) -> None:
    """A place that the crew moved or renamed is changed, unless it was changed here too."""
    was, present = {x.id: x for x in exported}, {x: x for x in intake.batch.places}
    units = {plain(x.name): x for x in present if x.kind == "unit"}
    gone = _removed_since(intake, "places")
    lifted = {(x["geom"], x["name"]) for x in gone}
    moved_units = {plain(x["name"] or "") for x in gone if x["kind"] == "unit"}
    added, replaced, unchanged = [], [], set(exported)
    for new in dict.fromkeys(x for x in now if x not in present and x not in unchanged):
        point, old = new.position.point, was.get(new.id)
        is_moved_unit = new.kind == "unit" and plain(new.name) in moved_units
        if is_moved_unit or (point.wkb_hex, new.name) in lifted or (old and old not in present):
            intake.leave(CHANGED_SINCE, point, name=new.name)
        elif not intake.is_nearby(point):
            intake.leave(TOO_FAR, point, name=new.name)
        else:
            added.append(new)
            replaced += [present[old]] if old else []
            replaced += [x for x in [units.get(plain(new.name))] if x and new.kind == "unit"]
            intake.done.append(
                say("Marked {name} at {position}.", name=new.name, position=new.position)
            )
    ids, names = {x.id for x in now}, {x.name for x in now if x.kind == "unit"}
    for old in exported:
        if old.id not in ids and old.name not in names and old in present:
            intake.leave(REMOVED, old.position.point, name=old.name)
    intake.batch.change_places(added, replaced)


def _covers(a: Hazard, b: Hazard) -> bool:
    if a.margin_m < b.margin_m or a.shape == b.shape:
        return a.margin_m >= b.margin_m
    return bool(shapely.covers(*shapely.make_valid([a.shape, b.shape])))


def _removed_since(intake: Intake, layer: str) -> list[dict[str, Any]]:
    return [row for edit in intake.later if edit.action == MARK for row in edit.was.get(layer, [])]
