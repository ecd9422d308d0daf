"""The finished blocks of an unfinished run, in a hidden file beside its map.

Whoever has the file open is the only one who is mapping into that map.
"""

import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import shapely

from fireroad.errors import VectorFileError
from fireroad.store.mapfile import TROUBLES, check_pages, explaining, tangled, trouble_of
from fireroad.words import say

KEPT_FOR_S = 30 * 24 * 3600
DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
# A flat battery loses the last few blocks at most, and never leaves half of one.
SET_UP = """
    PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
    PRAGMA foreign_keys = ON; PRAGMA secure_delete = OFF;
    CREATE TABLE IF NOT EXISTS blocks (key TEXT PRIMARY KEY, image TEXT, seen BLOB, made_at REAL);
    CREATE TABLE IF NOT EXISTS tiles (key REFERENCES blocks ON DELETE CASCADE, name, data);
    CREATE INDEX IF NOT EXISTS tiles_of_blocks ON tiles (key, name);
"""


class Unfinished:
    """A block's key sums up all that its result depends on, so stale work is never found."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._turn = database, threading.Lock()

    def save(
        self, key: str, image: Path, seen: shapely.Geometry, tiles: Mapping[str, bytes]
    ) -> None:
        with self._turn, self._database as database:
            row = (key, _name(image), seen.wkb, time.time())
            database.execute("DELETE FROM blocks WHERE key = ?", [key])
            database.execute("INSERT INTO blocks VALUES (?, ?, ?, ?)", row)
            rows = [(key, *tile) for tile in tiles.items()]
            database.executemany("INSERT INTO tiles VALUES (?, ?, ?)", rows)

    def seen(self, key: str) -> shapely.Geometry | None:
        """The part of a finished block that holds imagery."""
        rows = self._ask("SELECT seen FROM blocks WHERE key = ?", key)
        try:
            return shapely.from_wkb(rows[0][0]) if rows else None
        except (shapely.errors.ShapelyError, TypeError) as error:
            raise sqlite3.DatabaseError from error

    def tiles(self, keys: Collection[str]) -> "StoredTiles":
        question = "SELECT name, rowid FROM tiles WHERE key = ?"
        return StoredTiles(self, dict(row for key in keys for row in self._ask(question, key)))

    def tile(self, row: int) -> bytes:
        return self._ask("SELECT data FROM tiles WHERE rowid = ?", row)[0][0]

    def forget(self, images: Collection[Path], but: Collection[str] = ()) -> None:
        """Drop the blocks of these images, and any that nobody came back for."""
        names, long_ago = set(map(_name, images)), time.time() - KEPT_FOR_S
        rows = self._ask("SELECT key, image, made_at FROM blocks")
        gone = [(k,) for k, image, at in rows if k not in but and (image in names or at < long_ago)]
        with self._turn, self._database as database:
            database.executemany("DELETE FROM blocks WHERE key = ?", gone)

    def _ask(self, question: str, *values: object) -> list[Any]:
        with self._turn:
            return self._database.execute(question, values).fetchall()


class StoredTiles:
    """The evidence of some blocks. It stays on disk until it is asked for."""

    def __init__(self, work: Unfinished, rows: dict[str, int]) -> None:
        self._work, self._rows = work, rows

    def get(self, name: str, /) -> bytes | None:
        return self._work.tile(self._rows[name]) if name in self._rows else None


def work_file(map_path: Path) -> Path:
    return map_path.resolve().with_name(f".{map_path.resolve().name}.unfinished")


@contextmanager
def temporary_work() -> Iterator[Unfinished]:
    with closing(_connect("")) as database:
        yield Unfinished(database)


@contextmanager
def work_beside(map_path: Path) -> Iterator[Unfinished]:
    """The file is removed once it holds nothing."""
    file, is_useful = work_file(map_path), True
    with explaining(map_path):
        database = _take(file, map_path)
    try:
        yield Unfinished(database)
    except (zlib.error, sqlite3.Error) as error:  # the map's own errors are explained by now
        if trouble := TROUBLES.get(trouble_of(error)):
            raise VectorFileError(say(trouble, path=map_path)) from error
        is_useful = False
        raise VectorFileError(
            say("The unfinished work on {path} was damaged. Run this again.", path=map_path)
        ) from error
    except shapely.errors.GEOSException as error:
        raise tangled(map_path, error) from error
    finally:
        with suppress(sqlite3.Error):
            is_useful &= bool(database.execute("SELECT 1 FROM blocks LIMIT 1").fetchall())
        database.close()
        if not is_useful:
            _remove(file)


def _take(file: Path, map_path: Path) -> sqlite3.Connection:
    try:
        return _connect(file)
    except sqlite3.DatabaseError as error:
        if trouble_of(error) == "SQLITE_BUSY":
            raise VectorFileError(
                say("Another run is mapping into {path}. Wait until it ends.", path=map_path)
            ) from error
        if trouble_of(error) not in (*DAMAGED, ""):
            raise
    _remove(file)
    return _connect(file)


def _connect(file: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(file, timeout=0.2, check_same_thread=False)
    try:
        check_pages(database.executescript(SET_UP).connection)
    except sqlite3.Error:
        database.close()
        raise
    return database


def _remove(file: Path) -> None:
    for part in (Path(f"{file}-wal"), file):
        with suppress(OSError):  # on Windows, the next run may have it open already
            part.unlink()


def _name(image: Path) -> bytes:
    return os.fsencode(image.resolve())
