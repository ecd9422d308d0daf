"""Rows of a GeoPackage through sqlite3, which, unlike fiona, updates in transactions."""

import sqlite3
import struct
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import compress
from pathlib import Path, PurePath
from typing import Any

import numpy as np
import shapely

from fireroad.geo import Array, geometry_array

HEADER = struct.Struct("<2sBBi4d")  # "GP", version, flags, CRS, then min x, max x, min y, max y
LITTLE_ENDIAN_WITH_ENVELOPE = 0b11
ENVELOPE_BYTES = (0, 32, 48, 48, 64)
ENVELOPE_FUNCTIONS = ("ST_MinX", "ST_MaxX", "ST_MinY", "ST_MaxY")
SLACK_DEG = 1e-4  # a writer may round an envelope
ROWS_AT_ONCE = 10_000  # decoding keeps Python's lock, which a window needs for its next frame
WAIT_FOR_LOCK_S = 10


@contextmanager
def transaction(path: Path, write: bool) -> Iterator[sqlite3.Connection]:
    """All of the block's changes are stored, or none. The file must exist."""
    # Not mode=ro: a reader must be able to roll back what a killed writer left.
    address = f"{sqlite_uri(path.resolve())}?mode=rw"
    with closing(sqlite3.connect(address, WAIT_FOR_LOCK_S, uri=True)) as database, database:
        # The spatial index's triggers call these. They only ever see what `write_rows` encodes.
        database.create_function("ST_IsEmpty", 1, lambda blob: False)
        for field, name in enumerate(ENVELOPE_FUNCTIONS, start=4):
            database.create_function(name, 1, lambda blob, i=field: HEADER.unpack_from(blob)[i])
        database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield database


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI. A Windows share must be part of the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def read_rows(
    database: sqlite3.Connection, layer: str, fields: Sequence[str]
) -> list[tuple[Any, ...]]:
    """Each feature that has a geometry, as that geometry followed by the fields."""
    rows = database.execute(
        f"SELECT geom, {', '.join(fields)} FROM {layer} WHERE geom NOT NULL ORDER BY fid"
    ).fetchall()
    blobs, firsts = [row[0] for row in rows], range(0, len(rows) + 1, ROWS_AT_ONCE)
    shapes = np.concatenate([_shapes(blobs[i : i + ROWS_AT_ONCE]) for i in firsts])
    found = zip(shapes.tolist(), rows, shapely.is_empty(shapes).tolist(), strict=True)
    return [(shape, *row[1:]) for shape, row, is_empty in found if not is_empty]


def _shapes(blobs: Sequence[bytes]) -> Array:
    """A damaged number would move a road. So each shape must lie within its stated envelope."""
    try:
        flags = np.array([blob[3] for blob in blobs], np.uint8)
        wkb = [blob[8 + ENVELOPE_BYTES[blob[3] >> 1 & 7] :] for blob in blobs]
        shapes = shapely.from_wkb(np.array(wkb, dtype=object))
    except (LookupError, TypeError) as error:
        raise sqlite3.DatabaseError from error
    is_stated = (flags & 0b1111 == LITTLE_ENDIAN_WITH_ENVELOPE).tolist()
    stated = np.frombuffer(b"".join(x[8:40] for x in compress(blobs, is_stated)), "<f8")
    west, east, south, north = stated.reshape(-1, 4).T
    low, high = np.hsplit(shapely.bounds(shapes[np.array(is_stated, bool)]).reshape(-1, 4), 2)
    if (low < np.c_[west, south] - SLACK_DEG).any() or (
        high > np.c_[east, north] + SLACK_DEG
    ).any():
        raise sqlite3.DatabaseError
    return shapes


def column_names(database: sqlite3.Connection, layer: str) -> list[str]:
    """Those that a user added too."""
    names = [row[1] for row in database.execute(f"PRAGMA table_info({layer})")]
    return [name for name in names if name not in ("fid", "geom")]


def quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def fid_of(database: sqlite3.Connection, layer: str, shape: shapely.Geometry) -> int | None:
    """Of a feature that `write_rows` gave exactly this geometry."""
    x, y = shapely.get_coordinates(shape)[0].tolist()
    found = database.execute(
        f"SELECT fid FROM rtree_{layer}_geom CROSS JOIN {layer} ON fid = id"
        " WHERE minx <= :x AND :x <= maxx AND miny <= :y AND :y <= maxy AND geom = :blob",
        {"x": x, "y": y, "blob": _blobs(geometry_array([shape]))[0]},
    ).fetchone()
    return found and found[0]


def copy_database(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def write_rows(
    database: sqlite3.Connection, layer: str, shapes: Array, fields: Mapping[str, Sequence[Any]]
) -> int:
    """Add features, and return the first one's fid. The others follow it."""
    database.executemany(
        f"INSERT INTO {layer} (geom, {', '.join(map(quoted, fields))})"
        f" VALUES (?{', ?' * len(fields)})",
        zip(_blobs(shapes), *fields.values(), strict=True),
    )
    (last,) = database.execute("SELECT last_insert_rowid()").fetchone()
    touch(database, layer)
    if len(shapes):
        database.execute(
            "UPDATE gpkg_contents SET min_x = min(coalesce(min_x, :w), :w),"
            " min_y = min(coalesce(min_y, :s), :s), max_x = max(coalesce(max_x, :e), :e),"
            " max_y = max(coalesce(max_y, :n), :n) WHERE table_name = :layer",
            dict(zip("wsen", shapely.total_bounds(shapes).tolist(), strict=True), layer=layer),
        )
    return last - len(shapes) + 1


def delete_rows(database: sqlite3.Connection, layer: str, fids: Sequence[int | None]) -> None:
    database.executemany(f"DELETE FROM {layer} WHERE fid = ?", [(fid,) for fid in fids])
    touch(database, layer)


def touch(database: sqlite3.Connection, layer: str) -> None:
    """Open maps tell by this time that a layer has changed, so it never stays the same."""
    stamp = "strftime('%Y-%m-%dT%H:%M:%fZ', {})"
    database.execute(
        f"UPDATE gpkg_contents SET last_change = max({stamp.format('?')},"
        f" {stamp.format('last_change, ?')}) WHERE table_name = ?",
        ["now", "+0.002 seconds", layer],
    )


def _blobs(shapes: Array) -> list[bytes]:
    envelopes = shapely.bounds(shapes)[:, [0, 2, 1, 3]].tolist()
    return [
        HEADER.pack(b"GP", 0, LITTLE_ENDIAN_WITH_ENVELOPE, 4326, *envelope) + wkb
        for envelope, wkb in zip(envelopes, shapely.to_wkb(shapes, flavor="iso"), strict=True)
    ]
