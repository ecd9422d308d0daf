"""A field copy: a map for the crews. It remembers how it left, which shows their changes."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from sqlite3 import Connection

from fireroad.errors import VectorFileError
from fireroad.geo import WGS84
from fireroad.roads import Road
from fireroad.routing.hazards import WIDEST_MARGIN_M, Hazard
from fireroad.routing.places import Place
from fireroad.store import mapfile, mark_rows
from fireroad.store.geopackage import quoted
from fireroad.store.road_rows import read_roads
from fireroad.store.schema import LAYERS, create_empty_map
from fireroad.store.times import observed

ABOUT_COPY = "field_copy"
SITUATION = "situation"
WAS_CLOSED = "closed_at_export"  # as a `situation`. Plain "closed" is a crew's word
CLOCK_ERROR = timedelta(minutes=10)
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
    since: int  # the map's last edit when the first copy was made
    mistyped_margins: Mapping[int | None, object]  # by hazard; each has the usual margin instead
    hazards_changed_at: str | None  # None if they were not, or the crew's clock is wrong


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
    """Of the map being copied, or of the one that it is a copy of. 0 if its drive is gone."""
    with suppress(VectorFileError), mapfile.opened(path, write=False) as database:
        if ABOUT_COPY in mapfile.revisions(database):
            return _since(database)
        return database.execute("SELECT max(fid) FROM edits WHERE NOT undone").fetchone()[0] or 0
    return 0


def remember(
    database: Connection,
    source: Path,
    written: Mapping[str, Sequence[int | None]],
    left_out: Mapping[str, Collection[int | None]],
) -> None:
    """A copy of a copy remembers what the first did, or the crew's work would not show.

    By layer, `written` is the source's fid of each row in order, and `left_out` those of the rest.
    These tables are not layers, so no GIS offers them for editing.
    """
    is_first = not is_field_copy(source)
    for layer in REMEMBERED:
        table = f"fireroad_exported_{layer}"
        database.execute(f"CREATE TABLE {table} AS SELECT * FROM {layer} WHERE ?", [is_first])
        if is_first:
            continue
        with mapfile.opened(source, write=False) as earlier:
            found = earlier.execute(f"SELECT * FROM {table}")
            names, rows = [quoted(x[0]) for x in found.description], found.fetchall()
        fids = {old: new for new, old in enumerate(written[layer], 1)}
        kept = (row for row in rows if row[0] not in left_out.get(layer, ()))
        database.executemany(  # a row that the crew removed gets a fid that no other can have
            f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})",
            [(fids.get(fid, -number), *rest) for number, (fid, *rest) in enumerate(kept, 1)],
        )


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
        is_sound = f"margin_m BETWEEN 0 AND {WIDEST_MARGIN_M}"  # text is greater than any number
        mistyped = dict(database.execute(f"SELECT fid, margin_m FROM hazards WHERE NOT {is_sound}"))
        database.execute(  # a temporary view hides the table of its name
            "CREATE TEMP VIEW hazards AS SELECT fid, geom, name, kind, observed_at,"
            f" CASE WHEN {is_sound} THEN margin_m END AS margin_m FROM main.hazards"
        )
        rows = database.execute(
            f"SELECT fid FROM fireroad_exported_roads WHERE {SITUATION} = 'closed'"
        )
        now = _contents(database, {fid for (fid,) in rows})
        for layer in REMEMBERED:
            database.execute(f"DROP VIEW IF EXISTS temp.{layer}")
            database.execute(f"CREATE TEMP VIEW {layer} AS SELECT * FROM fireroad_exported_{layer}")
        exported = _contents(database, None)
        return FieldCopy(exported, now, _since(database), mistyped, _hazards_changed_at(database))


def as_the_crew_saw(road: Road) -> Road:
    """The styles draw a road as closed once its `situation` says so."""
    is_closed = str((road.extra or {}).get(SITUATION)).strip().lower() == "closed"
    return road._replace(closed=True) if is_closed and not road.closed else road


def _hazards_changed_at(database: Connection) -> str | None:
    revisions = mapfile.revisions(database)
    with suppress(ValueError, TypeError, KeyError):
        made, changed = (datetime.fromisoformat(revisions[x]) for x in (ABOUT_COPY, "hazards"))
        if made < changed < datetime.now(UTC) + CLOCK_ERROR:
            return observed(changed.isoformat())
    return None


def _since(database: Connection) -> int:
    return database.execute(f"SELECT min(last_edit) FROM {ABOUT_COPY}").fetchone()[0] or 0


def _contents(database: Connection, left_closed: Collection[int] | None) -> Contents:
    """A `situation` that a road had when it left is not the crew's. With None, all had theirs."""
    roads = [
        (x if left_closed is None or x.id in left_closed else as_the_crew_saw(x))._replace(
            extra=None
        )
        for x in read_roads(database)
    ]
    return Contents(roads, mark_rows.read_hazards(database), mark_rows.read_places(database))
