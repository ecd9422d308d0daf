"""The layers of the operator's work: `hazards`, `places`, `routes` and `edits`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any

import shapely

from fireroad.geo import geometry_array
from fireroad.network.edits import Edit, Effect
from fireroad.roads import Gap, Road
from fireroad.routing.hazards import DEFAULT_MARGIN_M, Hazard
from fireroad.routing.places import Place, kind_of
from fireroad.routing.positions import Position
from fireroad.routing.route import Route
from fireroad.routing.saved import SavedRoute
from fireroad.store.geopackage import column_names, delete_rows, read_rows, write_rows
from fireroad.store.schema import LAYERS

LOST_CLOSURE_MARGIN_M = 25.0


@dataclass(frozen=True)
class Logged:
    id: int
    edit: Edit
    effect: Effect
    made_at: str
    undone: bool


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def read_hazards(database: Connection) -> list[Hazard]:
    """One drawn in a GIS may have nothing but its shape."""
    fields = ["coalesce(name, 'Hazard ' || fid)", "coalesce(kind, 'area')", "observed_at"]
    fields += [f"coalesce(margin_m, {DEFAULT_MARGIN_M})", "fid"]
    return [Hazard(*row) for row in read_rows(database, "hazards", fields)]


def write_hazards(database: Connection, hazards: Sequence[Hazard], edit: int | None = None) -> None:
    names = ("name", "kind", "observed_at", "margin_m")
    fields = {name: [getattr(x, name) for x in hazards] for name in names} | {
        "edit": [edit] * len(hazards)
    }
    write_rows(database, "hazards", geometry_array(x.shape for x in hazards), fields)


def read_places(database: Connection) -> list[Place]:
    fields = ["coalesce(name, 'Place ' || fid)", "coalesce(kind, '')", "origin", "fid"]
    return [
        Place(Position.of(point.centroid.coords[0]), name, kind_of(kind) or "other", origin, fid)
        for point, name, kind, origin, fid in read_rows(database, "places", fields)
    ]


def write_places(database: Connection, places: Sequence[Place]) -> None:
    fields = {name: [getattr(x, name) for x in places] for name in ("name", "kind", "origin")}
    write_rows(database, "places", geometry_array(x.position.point for x in places), fields)


def read_routes(database: Connection) -> list[SavedRoute]:
    names, stored = list(LAYERS["routes"][1]), column_names(database, "routes")
    columns = [name if name in stored else "NULL" for name in names]  # `waypoints` is optional
    rows = read_rows(database, "routes", ["coalesce(name, 'Route ' || fid)", "fid", *columns])
    return [
        SavedRoute(line, name, dict(zip(names, values, strict=True)), fid)
        for line, name, fid, *values in rows
        if line.geom_type == "LineString"
    ]


def write_route(database: Connection, name: str, route: Route) -> None:
    fields = route.figures() | {"name": name, "planned_at": now()}
    fields |= {"warnings": "\n".join(route.warnings), "directions": "\n".join(route.directions)}
    spots = [route.start, *(stop.position for stop in route.stops), route.target]
    if "waypoints" in column_names(database, "routes"):
        fields["waypoints"] = " ".join(map(str, spots))
    row = {field: [value] for field, value in fields.items()}
    write_rows(database, "routes", geometry_array([route.geometry]), row)


def read_edits(database: Connection) -> list[Logged]:
    fields = ["fid", "action", "value", "effect", "made_at", "undone"]
    return [
        Logged(
            fid, Edit(action, anchor, *json.loads(value)), _effect(effect), made_at, bool(undone)
        )
        for anchor, fid, action, value, effect, made_at, undone in read_rows(
            database, "edits", fields
        )
        if effect  # a row that another program added is none of ours
    ]


def write_edit(database: Connection, edit: Edit) -> int:
    database.execute("DELETE FROM edits WHERE undone")  # they can no longer be redone
    fields = {
        "action": [edit.action],
        "value": [_json([edit.values, edit.was])],
        "made_at": [now()],
    }
    return write_rows(database, "edits", geometry_array([edit.anchor]), fields)


def write_effect(database: Connection, fid: int, effect: Effect | None) -> None:
    """Record what the edit does now, or with None that it is undone."""
    done = effect or Effect()
    text = _json([done.removed, done.added, [(gap.line, gap.likelihood) for gap in done.gaps]])
    database.execute(
        "UPDATE edits SET effect = ?, undone = ?, lost = ? WHERE fid = ?",
        [text, not effect, done.is_lost, fid],
    )


def write_closures(database: Connection) -> bool:
    """A hazard for each edit that lost its road and was not opened since. True on a change."""
    rows = read_rows(database, "edits", ["fid", "action", "made_at", "lost", "undone"])
    opened = [
        (line.buffer(1e-5), fid)
        for line, fid, action, *_, undone in rows
        if action == "open" and not undone
    ]
    wanted = {
        fid: Hazard(
            line,
            f"{'Closed' if action == 'close' else 'Limited'} road {fid}",
            "closure",
            made_at,
            LOST_CLOSURE_MARGIN_M,
        )
        for line, fid, action, made_at, lost, _ in rows
        if lost and not any(later > fid and area.covers(line) for area, later in opened)
    }
    stored = dict(database.execute("SELECT edit, fid FROM hazards WHERE edit NOT NULL"))
    if gone := [fid for edit, fid in stored.items() if edit not in wanted]:
        delete_rows(database, "hazards", gone)
    for edit in wanted.keys() - stored.keys():
        write_hazards(database, [wanted[edit]], edit)
    return wanted.keys() != stored.keys()


def _json(value: Any) -> str:
    def plain(item: Any) -> Any:
        if isinstance(item, Road):
            return {name: plain(x) for name, x in item._asdict().items() if x is not None}
        if isinstance(item, shapely.Geometry):
            return item.wkb_hex
        return [plain(x) for x in item] if isinstance(item, list | tuple) else item

    return json.dumps(plain(value), default=bytes.hex)


def _effect(text: str) -> Effect:
    removed, added, gaps = json.loads(text)
    roads = (
        [Road(**x | {"line": shapely.from_wkb(x["line"])}) for x in some]
        for some in (removed, added)
    )
    return Effect(next(roads), next(roads), [Gap(shapely.from_wkb(x), p) for x, p in gaps])
