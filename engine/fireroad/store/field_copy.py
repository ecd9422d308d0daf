"""A field copy: a map for the crews. It remembers how it left, which shows their changes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection

from fireroad.errors import VectorFileError
from fireroad.geo import WGS84
from fireroad.roads import Road
from fireroad.routing.hazards import Hazard
from fireroad.routing.places import Place
from fireroad.store import mapfile, mark_rows
from fireroad.store.road_rows import read_roads
from fireroad.store.schema import LAYERS, create_empty_map

ABOUT_COPY = "field_copy"
SITUATION = "situation"
REMEMBERED = ("roads", "hazards", "places")
FIELD_LAYERS = {
    "roads": ("LineString", LAYERS["roads"][1] | {SITUATION: "str"}),
    "routes": ("LineString", LAYERS["routes"][1] | {"troubles": "str"}),
    "hazards": ("Polygon", LAYERS["hazards"][1]),  # a GIS draws only in a layer of one type
    "dead_ends": (
        "Point",
        {"length_m": "float", "name": "str", "ways_out": "int"}
        | {"has_turning_area": "bool", "by_hazard": "bool"},
    ),
    ABOUT_COPY: (
        "MultiPolygon",
        {"title": "str", "made_at": "str", "credits": "str", "last_edit": "int"},
    ),
}
STYLE_FIELDS = dict.fromkeys(
    (
        *("f_table_catalog", "f_table_schema", "f_table_name", "f_geometry_column", "styleName"),
        *("styleQML", "styleSLD", "description", "owner", "ui"),
    ),
    "str",
) | {"useAsDefault": "bool", "update_time": "datetime"}


@dataclass(frozen=True)
class Contents:
    roads: Sequence[Road]
    hazards: Sequence[Hazard]
    places: Sequence[Place]


@dataclass(frozen=True)
class FieldCopy:
    exported: Contents
    now: Contents
    since: tuple[str, int]  # when it was made, and the map's last edit then


def create_empty_copy(path: Path) -> None:
    import fiona  # slow to import, and only a new file needs it

    with fiona.Env(OGR_SQLITE_SYNCHRONOUS="OFF"):  # a draft is flushed once, when it is whole
        create_empty_map(path)
        for name, (geometry, fields) in FIELD_LAYERS.items():
            schema = {"geometry": geometry, "properties": fields}
            fiona.open(path, "w", "GPKG", schema, WGS84, layer=name).close()
        schema = {"geometry": "None", "properties": STYLE_FIELDS}
        fiona.open(path, "w", "GPKG", schema, layer="layer_styles").close()


def last_edit(path: Path) -> int:
    """Of the map that is being copied. If its drive is gone, the time alone must serve."""
    with suppress(VectorFileError), mapfile.opened(path, write=False) as database:
        return database.execute("SELECT max(fid) FROM edits WHERE NOT undone").fetchone()[0] or 0
    return 0


def remember(database: Connection) -> None:
    """These tables are not layers, so no GIS offers them for editing."""
    for layer in REMEMBERED:
        database.execute(f"CREATE TABLE fireroad_exported_{layer} AS SELECT * FROM {layer}")


def is_field_copy(path: str | Path) -> bool:
    with suppress(VectorFileError), mapfile.opened(Path(path), write=False) as database:
        return ABOUT_COPY in mapfile.revisions(database)
    return False


def credits_of(path: Path) -> list[str]:
    """Those that a field copy came with, and none for any other file."""
    with suppress(VectorFileError), mapfile.opened(path, write=False) as database:
        (credits,) = database.execute(f"SELECT max(credits) FROM {ABOUT_COPY}").fetchone()
        return credits.split("; ") if credits else []
    return []


def read_field_copy(path: Path) -> FieldCopy:
    with mapfile.opened(path, write=False) as database:
        now = _contents(database)
        for layer in REMEMBERED:  # a temporary view hides the table of its name
            database.execute(f"CREATE TEMP VIEW {layer} AS SELECT * FROM fireroad_exported_{layer}")
        made_at, edit = database.execute(
            f"SELECT min(made_at), min(last_edit) FROM {ABOUT_COPY}"
        ).fetchone()
        return FieldCopy(_contents(database), now, (str(made_at or ""), edit or 0))


def _contents(database: Connection) -> Contents:
    roads = [road._replace(extra=None) for road in read_roads(database)]
    return Contents(roads, mark_rows.read_hazards(database), mark_rows.read_places(database))
