"""Opening a map file, and reading what was surveyed."""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import shapely

from fireroad.errors import VectorFileError
from fireroad.geo import geometry_array
from fireroad.network.update import Survey
from fireroad.roads import Coverage, Gap
from fireroad.store.atomic import FULL_DISK
from fireroad.store.geopackage import read_rows, transaction, write_rows
from fireroad.store.road_rows import read_roads
from fireroad.store.schema import ABOUT, FORMAT_VERSION, LAYERS
from fireroad.words import noted, say

ENDING = ".gpkg"
ITSELF = "."  # how a map refers to the imagery that it embeds, so that it can be renamed
COVERAGE_FIELDS = tuple(LAYERS["coverage"][1])
FOREIGN = noted("{path} is not a Fireroad map. Use another file.")
DAMAGED = noted("{path} is damaged. Use a copy of the map, or map its imagery into a new file.")
TROUBLES = {
    "SQLITE_BUSY": noted(
        "{path} is being changed by another program. Close that program and try again."
    ),
    "SQLITE_FULL": FULL_DISK,
    "SQLITE_READONLY": noted(
        "{path} cannot be changed because it is read-only. Copy it to another folder."
    ),
    "SQLITE_CANTOPEN": noted(
        "{path} cannot be opened. Check that you may read it and write in its folder."
    ),
    "SQLITE_IOERR": noted(
        "{path} could not be read or written. Check the disk and its free space."
    ),
}


def check_destination(path: Path) -> None:
    """Fail before a long run, rather than after it, if its map could not be saved."""
    if path.suffix.lower() != ENDING:
        raise VectorFileError(
            say(
                "{path} does not end in {ending}. Name the map like roads{ending}.",
                path=path,
                ending=ENDING,
            )
        )
    if not path.parent.is_dir():
        raise VectorFileError(
            say("The folder {parent} does not exist. Create it first.", parent=path.parent)
        )
    if not all(os.access(place, os.W_OK) for place in (path.parent, path) if place.exists()):
        raise VectorFileError(
            say("{path} cannot be written: it is read-only. Choose another folder.", path=path)
        )
    if holds_something(path):
        check_intact(path)


def check_intact(path: Path) -> None:
    """Read every page. Opening a map notices damage only in what it needs."""
    with opened(path, write=False) as database:
        check_pages(database)


def check_pages(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise sqlite3.DatabaseError


def holds_something(path: Path) -> bool:
    return path.exists() and (path.is_dir() or path.stat().st_size > 0)


@contextmanager
def opened(path: Path, write: bool) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise VectorFileError(
            say("There is no map at {path}. Check the name, or run `fireroad map`.", path=path)
        )
    with explaining(path), transaction(path, write) as database:
        _check_version(database, path)
        yield database


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn the failures of reading and writing a map into plain errors."""
    try:
        yield
    except (
        sqlite3.Error,
        shapely.errors.ShapelyError,
        json.JSONDecodeError,
        UnicodeDecodeError,
    ) as error:
        if str(error).startswith("TopologyException"):
            raise tangled(path, error) from error
        sentence = FOREIGN if _is_foreign(path, error) else TROUBLES.get(trouble_of(error), DAMAGED)
        raise VectorFileError(say(sentence, path=path)) from error


def _is_foreign(path: Path, error: Exception) -> bool:
    if trouble_of(error) == "SQLITE_NOTADB":  # a map whose header is lost still names its tables
        with path.open("rb") as file:
            return b"gpkg_contents" not in file.read(2**20)
    return str(error) == f"no such table: {ABOUT}"


def tangled(path: Path, error: Exception) -> VectorFileError:
    """A computation on shapes failed, which is no sign of damage."""
    return VectorFileError(
        say(
            "Fireroad could not combine some shapes ({error}). {path} is unchanged. Try with "
            "fewer files, and report this fault.",
            error=error,
            path=path,
        )
    )


def trouble_of(error: Exception) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _check_version(database: sqlite3.Connection, path: Path) -> None:
    version = database.execute(f"SELECT max(format_version) FROM {ABOUT}").fetchone()[0]
    if version != FORMAT_VERSION:
        raise VectorFileError(
            say(
                "{path} is in map format {version}, and this Fireroad reads format "
                "{format_version}. Install a newer Fireroad.",
                path=path,
                version=version,
                format_version=FORMAT_VERSION,
            )
        )


def revisions(database: sqlite3.Connection) -> dict[str, str]:
    """When each layer last changed. GDAL keeps this up to date too."""
    return dict(database.execute("SELECT table_name, last_change FROM gpkg_contents"))


def read_survey(database: sqlite3.Connection, path: Path) -> Survey:
    roads = read_roads(database)
    if (shapely.get_type_id(geometry_array(road.line for road in roads)) != 1).any():
        raise VectorFileError(
            say("{path} has a road that is not a single line. Split it in a GIS.", path=path)
        )
    gaps = [Gap(*row) for row in read_rows(database, "gaps", ["likelihood"])]
    return Survey(roads, read_coverage(database, path), gaps)


def read_coverage(database: sqlite3.Connection, path: Path) -> list[Coverage]:
    return [
        Coverage(ground, beside(path, image), *rest)
        for ground, image, *rest in read_rows(database, "coverage", COVERAGE_FIELDS)
        if image  # what a user drew in the layer names none
    ]


def write_coverage(database: sqlite3.Connection, coverage: Sequence[Coverage], path: Path) -> None:
    database.execute("DELETE FROM coverage WHERE image != ''")
    fields = {field: [getattr(part, field) for part in coverage] for field in COVERAGE_FIELDS}
    fields["image"] = [relative(image, path) for image in fields["image"]]
    write_rows(database, "coverage", geometry_array(part.ground for part in coverage), fields)


def relative(file: Path, map_path: Path) -> str:
    """How a map refers to a file."""
    if os.path.normpath(file.absolute()) == os.path.normpath(map_path.absolute()):
        return ITSELF
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        return Path(os.path.relpath(file, map_path.absolute().parent)).as_posix()
    return file.absolute().as_posix()


def beside(map_path: Path, name: str) -> Path:
    name = map_path.name if name == ITSELF else name
    return Path(os.path.normpath(map_path.absolute().parent / name))
