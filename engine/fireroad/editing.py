"""Correcting a map. Every edit is saved at once, can be undone, and outlasts mapping again."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
import shapely

from fireroad.errors import EditError
from fireroad.geo import Plane, geometry_array, lengths_m
from fireroad.network.edits import MARK, Edit, twins_of
from fireroad.roads import LIMITS, Gap, Road
from fireroad.routing.positions import Position, Spot
from fireroad.routing.snapping import snaps_near, too_far
from fireroad.store.state import MapState
from fireroad.words import metres, say

Target: TypeAlias = Spot | shapely.LineString

PICKING_REACH_M = 30.0
LONGEST_DRAWN_M, MOST_DRAWN_POINTS = 50_000, 10_000
NOT_CARRIED = ("line", "source", "confidence", "grade_pct", "elevations", "origin", "id")

log = logging.getLogger(__name__)


class Editor:
    """`at` picks the nearest stretch of road, from one junction or end to the next.

    It may also be that stretch's very line, and then no other road can be hit by mistake.
    """

    def __init__(self, state: MapState, locate: Callable[[Spot], Position]) -> None:
        self._state, self._locate = state, locate

    def add(self, points: Sequence[Spot], name: str | None = None) -> Edit:
        """Its ends snap to roads within 10 m."""
        return self._draw(Edit("add", self._drawn(points), {"name": name}))

    def reshape(self, at: Target, points: Sequence[Spot], confirm: bool = True) -> Edit:
        """Without `confirm`, a road that was only seen or guessed stays so."""
        road, line = self._road(at), self._drawn(points)
        tips = shapely.get_point(road.line, [0, -1])
        forwards, back = (
            shapely.distance(tips, shapely.get_point(line, x)).sum() for x in ([0, -1], [-1, 0])
        )
        line = line.reverse() if back < forwards else line  # a one-way keeps its direction
        values = _carried(road)
        if not (confirm or road.is_confirmed):
            values |= {"source": road.source, "confidence": road.confidence}
        return self._draw(Edit("reshape", line, values, {"line": road.line.wkb_hex}))

    def split(self, at: Spot) -> Edit:
        self._road(at)
        return self._state.edit(Edit("split", self._locate(at).point))

    def delete(self, at: Target) -> Edit:
        road = self._road(at)
        return self._state.edit(Edit("delete", road.line, was={"is_confirmed": road.is_confirmed}))

    def confirm(self, at: Target) -> Edit:
        road = self._road(at)
        return self._state.edit(Edit("confirm", road.line, _carried(road)))

    def close(self, at: Target) -> Edit:
        return self._state.edit(Edit("close", self._road(at).line, {"closed": True}))

    def open(self, at: Target) -> Edit:
        """Also lifts a closure or limit that lost its road and became a hazard."""
        self._state.refresh()
        spot = at if isinstance(at, shapely.LineString) else self._locate(at).point
        lost = [
            x.shape
            for x in self._state.hazards
            if x.kind == "closure" and x.grown(PICKING_REACH_M).covers(spot)
        ]
        return self._state.edit(
            Edit("open", lost[0] if lost else self._road(at).line, {"closed": None})
        )

    def limit(self, at: Target, **limits: float) -> Edit:
        """By the names of the road's fields, such as `weight_limit_t=7.5`. 0 lifts a limit."""
        if not limits or not all(name in LIMITS and 0 <= x <= 1000 for name, x in limits.items()):
            raise EditError(
                say("Give a width, height, weight or grade limit from 0, which lifts it, to 1,000.")
            )
        values = {name: float(limit) or None for name, limit in limits.items()}
        road = self._road(at)
        was = {name: getattr(road, name) for name in values}
        return self._state.edit(Edit("limit", road.line, values, was))

    def accept(self, at: Spot) -> Edit:
        """Make the suspected gap there a confirmed road."""
        return self._state.edit(Edit("accept", self._gap(at).line))

    def reject(self, at: Spot) -> Edit:
        return self._state.edit(Edit("reject", self._gap(at).line))

    def undo(self) -> Edit:
        return self._state.undo()

    def redo(self) -> Edit:
        return self._state.redo()

    def undone(self) -> list[bool]:
        """For each edit in the history, whether it is undone."""
        return self._state.undone

    def history(self) -> list[dict[str, Any]]:
        return [
            describe(x.edit) | {"made_at": x.made_at, "undone": x.undone}
            for x in self._state.history()
        ]

    def _draw(self, edit: Edit) -> Edit:
        self._state.edit(edit)
        topology = self._state.network.topology
        tips = shapely.get_coordinates(edit.anchor)[[0, -1]]
        for tip, node in zip(tips, topology.nodes_at(tips), strict=True):
            if node >= 0 and topology.degree[node] == 1:
                log.warning(say("The end at {position} joins no road.", position=Position.of(tip)))
        return edit

    def _road(self, at: Target) -> Road:
        self._state.refresh()
        if isinstance(at, shapely.LineString):
            for number in twins_of(self._state.network, at)[:1]:
                return self._state.network.roads[number]
            raise EditError(say("That road has just changed. Look at it again."))
        position, network = self._locate(at), self._state.network
        for snap in snaps_near(network, position)[:1]:
            if snap.off_road_m <= PICKING_REACH_M:
                return network.roads[snap.road]
        raise EditError(
            say(
                "No road is within {length} of {position}. Give a spot on it.",
                length=metres(PICKING_REACH_M),
                position=position,
            )
        )

    def _gap(self, at: Spot) -> Gap:
        self._state.refresh()
        position, gaps = self._locate(at), self._state.network.gaps
        plane = Plane(position.lat)
        gaps_m = shapely.distance(
            plane.flat(geometry_array(x.line for x in gaps)), plane.flat(position.point)
        )
        if gaps_m.min(initial=np.inf) > PICKING_REACH_M:
            raise EditError(
                say(
                    "No suspected gap is within {picking_reach_m:g} m of {position}. `fireroad "
                    "gaps` lists them.",
                    picking_reach_m=PICKING_REACH_M,
                    position=position,
                )
            )
        return gaps[int(gaps_m.argmin())]

    def _drawn(self, points: Sequence[Spot]) -> shapely.LineString:
        positions = [self._locate(point) for point in points[: MOST_DRAWN_POINTS + 1]]
        if not 2 <= len(positions) <= MOST_DRAWN_POINTS:
            raise EditError(say("A road needs from 2 to {most:,} points.", most=MOST_DRAWN_POINTS))
        line = shapely.LineString([position[::-1] for position in positions])
        length_m = lengths_m(geometry_array([line]))[0]
        if not 1 <= length_m <= LONGEST_DRAWN_M:
            raise EditError(
                say("That road would be {length} long. Check its points.", length=metres(length_m))
            )
        network = self._state.network
        if network.roads and not snaps_near(network, positions[0]):
            raise too_far(network, positions[0], say("first point"))
        return line


def describe(edit: Edit) -> dict[str, Any]:
    limits = edit.values if edit.action == "limit" else {}
    marks = {"added": edit.values, "removed": edit.was} if edit.action == MARK else {}
    names = {
        key: list(dict.fromkeys(row["name"] for rows in layers.values() for row in rows))
        for key, layers in marks.items()
    }
    return {"action": edit.action, "limits": limits} | names | whereabouts(edit.anchor)


def whereabouts(shape: shapely.Geometry) -> dict[str, Any]:
    middle = shape.interpolate(0.5, normalized=True) if shape.length else shape
    return {
        "position": Position.of(middle.coords[0]).lonlat,
        "length_m": round(float(lengths_m(geometry_array([shape]))[0]), 1),
    }


def _carried(road: Road) -> dict[str, Any]:
    return {key: x for key, x in road._asdict().items() if key not in NOT_CARRIED and x is not None}
