"""Weighing each of a crew's changes against the commander's, and keeping account."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from fireroad.editing import NOT_CARRIED, whereabouts
from fireroad.errors import VectorFileError
from fireroad.geo import Plane, degrees_around, geometry_array, lengths_m
from fireroad.network.edits import Edit
from fireroad.roads import Road
from fireroad.routing.hazards import NEARBY_M
from fireroad.routing.positions import Position
from fireroad.store.batch import Batch
from fireroad.words import distance, noted, say

FROM_FILE = "imported_from"  # in an edit's `was`
SAME_ROAD_M, CLEAR_OVERLAP_M = 12.0, 30.0
SAME_GROUND_M, MOST_COMPARED = 100.0, 200
MOST_LISTED = 40  # of each kind of sentence
AGAINST_A_ROAD = ("delete", "reject", "reshape")
OVERRULED_BY = {
    "add": AGAINST_A_ROAD,
    "confirm": AGAINST_A_ROAD,
    "reshape": AGAINST_A_ROAD,
    "close": ("open", "delete"),
    "limit": ("limit", "delete"),
}
OVERRULING = {
    "delete": noted("a deleted road"),
    "reject": noted("a rejected gap"),
    "reshape": noted("a reshaped road"),
    "open": noted("an opened road"),
    "limit": noted("a road's limits"),
}
DONE = {
    "add": noted("Added {length} of road at {position}."),
    "reshape": noted("Moved {length} of road at {position}."),
    "close": noted("Closed {length} of road at {position}."),
    "limit": noted("Set a limit on {length} of road at {position}."),
}
LOST = noted(
    "The crew's closure or limit at {position} matches no road here, so {length} is marked as a "
    "hazard."
)
OVERRULED = {
    "add": noted("Left alone: a new road at {position}. You changed the road there ({edit})."),
    "confirm": noted("Left alone: a road confirmed at {position}. You changed it ({edit})."),
    "reshape": noted("Left alone: a road moved at {position}. You changed it ({edit})."),
    "close": noted("Left alone: the crew's closure at {position}. You changed it since ({edit})."),
    "limit": noted("Left alone: the crew's limit at {position}. You changed it since ({edit})."),
}


class Intake:
    def __init__(self, batch: Batch, path: Path, since: int) -> None:
        """`since` is the last edit that the crew knew of. Unlike a clock, ids never go back."""
        self.batch, self.path = batch, path
        self.done: list[str] = []
        self.left_alone: list[str] = []
        self.later = [x.edit for x in batch.history if x.id > since]
        # The same, by the file that each came from. None stands for the commander.
        self.later_from: dict[str | None, list[Edit]] = {}
        names = {fid: name for ids, name in batch.imports.items() for fid in ids}
        for logged in (x for x in batch.history if x.id > since):
            self.later_from.setdefault(names.get(logged.id), []).append(logged.edit)
        self._taken = {_key(edit) for edit in self.later if FROM_FILE in edit.was}
        self._confirmed_m = 0.0
        network = batch.network
        mapped = [network.extent, *(x.ground for x in network.coverage)]
        self._mapped = shapely.geometrycollections(mapped).envelope

    def is_nearby(self, shapes: Any) -> Any:
        """All of each: a slip of the finger can put one point on another continent."""
        if not self._mapped:
            return np.ones(np.shape(shapes), bool)
        reach = degrees_around(self._mapped.centroid.y, NEARBY_M)
        return shapely.covers(self._mapped.buffer(reach), shapely.envelope(shapes))

    def require_nearby(self, shapes: Sequence[shapely.Geometry]) -> None:
        if len(shapes) and not self.is_nearby(geometry_array(shapes)).any():
            raise VectorFileError(
                say(
                    "Nothing in {path} is within {distance} of this map. Check that it is the "
                    "right file, and the right map.",
                    path=self.path,
                    distance=distance(NEARBY_M),
                )
            )

    def require_same_ground(self, exported: Sequence[Road]) -> None:
        network, some = self.batch.network, exported[:: len(exported) // MOST_COMPARED + 1]
        grounds = geometry_array(x.ground for x in network.coverage)
        are_here = [
            shapely.intersects(grounds, x.line).any()
            or len(network.near(x.line, SAME_GROUND_M)) > 0
            for x in some
        ]
        if self._mapped and some and np.mean(are_here) <= 0.5:
            raise VectorFileError(
                say(
                    "{path} was exported from a map of other ground. Check that it is the right "
                    "file, and the right map.",
                    path=self.path,
                )
            )

    def allows(self, edit: Edit) -> bool:
        """False, and noted, if the commander has since said otherwise."""
        for other in self.later:
            if (
                other.action in OVERRULED_BY.get(edit.action, ())
                and FROM_FILE not in other.was
                and (other.action != "limit" or other.values.keys() & edit.values.keys())
                and _overlap(_old_line(edit), _old_line(other))
            ):
                self.leave(OVERRULED[edit.action], edit.anchor, edit=say(OVERRULING[other.action]))
                return False
        return True

    def take(self, edit: Edit) -> bool:
        """Whether it was applied now."""
        if not self.allows(edit) or self.has_taken(edit):
            return False
        effect = self.batch.edit(self.signed(edit))
        length_m = float(lengths_m(geometry_array([edit.anchor]))[0])
        if effect and edit.action == "confirm":
            self._confirmed_m += length_m
        elif effect and edit.action in DONE:
            words, where = LOST if effect.is_lost else DONE[edit.action], _where(edit.anchor)
            self.done.append(say(words, length=distance(length_m), position=where))
        return bool(effect)

    def signed(self, edit: Edit) -> Edit:
        return replace(edit, was=edit.was | {FROM_FILE: self.path.name})

    def has_taken(self, edit: Edit) -> bool:
        return _key(edit) in self._taken

    def leave(self, sentence: str, shape: shapely.Geometry, **values: object) -> None:
        self.left_alone.append(say(sentence, position=_where(shape), **values))

    def sentences(self) -> list[str]:
        done = _listed(self.done)
        if self._confirmed_m:
            done.append(say("Confirmed {length} of road.", length=distance(self._confirmed_m)))
        nothing = say("Nothing was added from {name}.", name=self.path.name)
        return (done or [nothing]) + _listed(list(dict.fromkeys(self.left_alone)))


def carried(road: Road) -> dict[str, Any]:
    """The fields that an edit gives its road, when detection has moved or lost it."""
    return {key: x for key, x in road._asdict().items() if key not in NOT_CARRIED and x is not None}


def _listed(sentences: list[str]) -> list[str]:
    more = len(sentences) - MOST_LISTED
    return sentences[:MOST_LISTED] + [say("And {count} more.", count=more)] * (more > 0)


def _where(shape: shapely.Geometry) -> Position:
    spot = shape if shape.geom_type == "LineString" else shape.centroid
    return Position.of(whereabouts(spot)["position"])


def _key(edit: Edit) -> tuple[str, bytes, str]:
    return edit.action, edit.anchor.wkb, repr(edit.values) if edit.action == "limit" else ""


def _old_line(edit: Edit) -> shapely.LineString:
    return shapely.from_wkb(edit.was.get("line")) or edit.anchor


def _overlap(a: shapely.LineString, b: shapely.LineString) -> bool:
    """Whether they run along each other. Roads that meet or cross do not."""
    plane = Plane(a.bounds[1])
    if not a.dwithin(b, SAME_ROAD_M / plane.scale.min()):
        return False
    a, b = plane.flat(a), plane.flat(b)
    shared = shapely.get_coordinates((a & b.buffer(SAME_ROAD_M, cap_style="flat")).segmentize(2))
    steps_m = np.diff(np.sort(b.project(shapely.points(shared))))
    return bool(steps_m[steps_m < 4].sum() > min(a.length / 2, b.length / 2, CLEAR_OVERLAP_M))
