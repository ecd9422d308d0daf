"""Rows of a GeoPackage through sqlite3, which, unlike fiona, updates in transactions."""

import sqlite3
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from fireroad.geo import Array

HEADER = struct.Struct("<2sBBi4d")  # "GP", version, flags, CRS, then min x, max x, min y, max y
LITTLE_ENDIAN_WITH_ENVELOPE = 0b11
ENVELOPE_BYTES = (0, 32, 48, 48, 64)
ENVELOPE_FUNCTIONS = ("ST_MinX", "ST_MaxX", "ST_MinY", "ST_MaxY")
WAIT_FOR_LOCK_S = 10


@contextmanager
def transaction(path: Path, write: bool) -> Iterator[sqlite3.Connection]:
    """All of the block's changes are stored, or none. The file must exist."""
    # Not mode=ro: a reader must be able to roll back what a killed writer left.
    address = f"{path.resolve().as_uri()}?mode=rw"
    with closing(sqlite3.connect(address, WAIT_FOR_LOCK_S, uri=True)) as database, database:
        # The spatial index's triggers call these. They only ever see what `write_rows` encodes.
        database.create_function("ST_IsEmpty", 1, lambda blob: False)
        for field, name in enumerate(ENVELOPE_FUNCTIONS, start=4):
            database.create_function(name, 1, lambda blob, i=field: HEADER.unpack_from(blob)[i])
        database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield database


def read_rows(
    database: sqlite3.Connection, layer: str, fields: Sequence[str]
) -> list[tuple[Any, ...]]:
    """Each feature that has a geometry, as that geometry followed by the fields."""
    rows = database.execute(
        f"SELECT geom, {', '.join(fields)} FROM {layer} WHERE geom NOT NULL ORDER BY fid"
    ).fetchall()
    wkb = [row[0][8 + ENVELOPE_BYTES[row[0][3] >> 1 & 7] :] for row in rows]
    shapes = shapely.from_wkb(np.array(wkb, dtype=object))
    empty = shapely.is_empty(shapes)
    return [(shapes[i], *row[1:]) for i, row in enumerate(rows) if not empty[i]]


def read_fields(
    database: sqlite3.Connection, layer: str, fids: Sequence[int | None]
) -> dict[str, list[Any]]:
    """Every field of these features, those that a user added too. None gives NULLs."""
    names = [row[1] for row in database.execute(f"PRAGMA table_info({layer})")]
    names = [name for name in names if name not in ("fid", "geom")]
    query = f"SELECT {_quoted(names)} FROM {layer} WHERE fid = ?"
    rows = [None if fid is None else database.execute(query, [fid]).fetchone() for fid in fids]
    return {name: [row and row[i] for row in rows] for i, name in enumerate(names)}


def copy_database(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _quoted(names: Iterable[str]) -> str:
    return ", ".join('"{}"'.format(name.replace('"', '""')) for name in names)


def write_rows(
    database: sqlite3.Connection, layer: str, shapes: Array, fields: Mapping[str, Sequence[Any]]
) -> None:
    """Add features, and record the layer's new extent."""
    envelopes = shapely.bounds(shapes)[:, [0, 2, 1, 3]].tolist()
    blobs = [
        HEADER.pack(b"GP", 0, LITTLE_ENDIAN_WITH_ENVELOPE, 4326, *envelope) + wkb
        for envelope, wkb in zip(envelopes, shapely.to_wkb(shapes, flavor="iso"), strict=True)
    ]
    database.executemany(
        f"INSERT INTO {layer} (geom, {_quoted(fields)}) VALUES (?{', ?' * len(fields)})",
        zip(blobs, *fields.values(), strict=True),
    )
    database.execute(
        "UPDATE gpkg_contents SET last_change = strftime('%Y-%m-%dT%H:%M:%fZ', 'now'),"
        " (min_x, min_y, max_x, max_y) ="
        f" (SELECT min(minx), min(miny), max(maxx), max(maxy) FROM rtree_{layer}_geom)"
        " WHERE table_name = ?",
        [layer],
    )
