"""Reading and changing a map file. Each change is one transaction."""

import json
import logging
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import shapely

from fireroad.errors import VectorFileError
from fireroad.geo import geometry_array, lengths_m
from fireroad.network.dead_ends import find_ways_out
from fireroad.network.graph import Network
from fireroad.network.joining import lines_of
from fireroad.network.update import Survey, combine
from fireroad.roads import Coverage, Gap, Road
from fireroad.routing.route import Route
from fireroad.store.atomic import replacing
from fireroad.store.geopackage import copy_database, read_fields, read_rows, transaction, write_rows
from fireroad.store.schema import ABOUT, FORMAT_VERSION, LAYERS, create_empty_map

ENDING = ".gpkg"
COVERAGE_FIELDS = tuple(LAYERS["coverage"][1])
TOLERATED_LOSS = 0.2  # two images of the same ground differ by less
TROUBLES = {
    "SQLITE_BUSY": "is being changed by another program. Close that program and try again.",
    "SQLITE_FULL": "could not be saved because the disk is full. Free some space and try again.",
    "SQLITE_READONLY": "cannot be changed because it is read-only. Copy it to another folder.",
    "SQLITE_CANTOPEN": "cannot be opened. Check that you may read it and write in its folder.",
    "SQLITE_IOERR": "could not be read or written. Check the disk and its free space.",
}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredMap:
    survey: Survey
    routes: list[str]
    hazards: int


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def read_map(path: Path) -> StoredMap:
    with _opened(path, write=False) as database:
        return StoredMap(
            _read_survey(database, path),
            [name for (name,) in database.execute("SELECT name FROM routes ORDER BY fid")],
            database.execute("SELECT count(*) FROM hazards").fetchone()[0],
        )


def check_destination(path: Path) -> None:
    """Fail before a long run, rather than after it, if its map could not be saved."""
    if path.suffix.lower() != ENDING:
        raise VectorFileError(f"{path} does not end in {ENDING}. Name the map like roads{ENDING}.")
    if not path.parent.is_dir():
        raise VectorFileError(f"The folder {path.parent} does not exist. Create it first.")
    if not all(os.access(place, os.W_OK) for place in (path.parent, path) if place.exists()):
        raise VectorFileError(f"{path} cannot be written: it is read-only. Choose another folder.")
    if _holds_something(path):
        with _opened(path, write=False):
            pass


def add_surveys(path: Path, surveys: Sequence[Survey]) -> None:
    """Lay the surveys over the map, creating it if need be."""
    if not _holds_something(path):
        with replacing(path) as draft:
            create_empty_map(draft)
            _add_surveys(draft, surveys, path)
    else:
        _add_surveys(path, surveys, path)


def save_route(path: Path, name: str, route: Route) -> None:
    if not name.strip():
        raise VectorFileError("A saved route needs a name. Give it one.")
    with _opened(path, write=True) as database:
        if database.execute("SELECT 1 FROM routes WHERE name = ?", [name]).fetchone():
            raise VectorFileError(f"{path} already has a route named {name!r}. Pick another name.")
        fields = route.figures() | {"name": name, "planned_at": now()}
        fields["warnings"] = "\n".join(route.warnings)
        row = {field: [value] for field, value in fields.items()}
        write_rows(database, "routes", geometry_array([route.geometry]), row)


def _holds_something(path: Path) -> bool:
    return path.exists() and (path.is_dir() or path.stat().st_size > 0)


@contextmanager
def _opened(path: Path, write: bool) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise VectorFileError(f"There is no map at {path}. Check the name, or run `fireroad map`.")
    try:
        with transaction(path, write) as database:
            _check_version(database, path)
            yield database
    except (sqlite3.Error, shapely.errors.ShapelyError) as error:
        kind = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        trouble = TROUBLES.get(kind, "is not a Fireroad map, or is damaged. Use another file.")
        raise VectorFileError(f"{path} {trouble}") from error


def _check_version(database: sqlite3.Connection, path: Path) -> None:
    version = database.execute(f"SELECT max(format_version) FROM {ABOUT}").fetchone()[0]
    if version != FORMAT_VERSION:
        raise VectorFileError(
            f"{path} is in map format {version}, and this Fireroad reads format {FORMAT_VERSION}. "
            "Install a newer Fireroad."
        )


def _read_survey(database: sqlite3.Connection, path: Path) -> Survey:
    # A road drawn in a GIS has no source. A person drew it.
    fields = ("coalesce(nullif(lower(trim(source)), ''), 'edited')", "confidence", "width_m", "fid")
    roads = [Road(*row) for row in read_rows(database, "roads", fields)]
    if (shapely.get_type_id([road.line for road in roads]) != 1).any():
        raise VectorFileError(f"{path} has a road that is not a single line. Split it in a GIS.")
    coverage = [
        Coverage(ground, Path(os.path.normpath(path.absolute().parent / image)), *rest)
        for ground, image, *rest in read_rows(database, "coverage", COVERAGE_FIELDS)
    ]
    gaps = [Gap(*row) for row in read_rows(database, "gaps", ["likelihood"])]
    return Survey(roads, coverage, gaps)


def _add_surveys(file: Path, surveys: Sequence[Survey], final_path: Path) -> None:
    with _opened(file, write=True) as database:
        whole = before = _read_survey(database, final_path)
        for survey in surveys:
            whole = combine(whole, survey)
        _guard_against_loss(file, before, whole, surveys)
        network = Network(whole.roads, whole.coverage, whole.gaps)
        _write_roads(database, network)
        database.execute("DELETE FROM nodes")
        nodes = {"fid": range(1, len(network.node_kinds) + 1), "kind": network.node_kinds.tolist()}
        write_rows(database, "nodes", shapely.points(network.topology.points), nodes)
        database.execute("DELETE FROM gaps")
        likelihoods = {"likelihood": [gap.likelihood for gap in network.gaps]}
        write_rows(database, "gaps", geometry_array(gap.line for gap in network.gaps), likelihoods)
        _write_coverage(database, whole.coverage, final_path)


def _guard_against_loss(file: Path, before: Survey, after: Survey, new: Sequence[Survey]) -> None:
    """Smoke or cloud hides roads. If new imagery loses many, keep a copy of the map as it was."""

    def length_m(roads: Iterable[Road]) -> float:
        return float(lengths_m(lines_of(list(roads))).sum())

    lost_m = length_m(before.roads) - length_m(after.roads)
    if lost_m <= TOLERATED_LOSS * length_m(road for survey in new for road in survey.roads) + 1:
        return
    copy = file.with_stem(f"{file.stem}-before-{datetime.now():%Y%m%d-%H%M%S-%f}")
    with replacing(copy) as draft:
        copy_database(file, draft)
    log.warning(
        "The new imagery shows %s m less road than was mapped there. The map as it was is in %s.",
        f"{lost_m:,.0f}",
        copy,
    )


def _write_roads(database: sqlite3.Connection, network: Network) -> None:
    """Roads that stay keep their rows, and so whatever a person stored in them."""
    ids, ways_out = [road.id for road in network.roads], find_ways_out(network)
    new = [road for road in network.roads if road.id is None]
    fields = read_fields(database, "roads", [road.part_of for road in new])
    database.execute(
        "DELETE FROM roads WHERE fid NOT IN (SELECT value FROM json_each(?))",
        [json.dumps([fid for fid in ids if fid is not None])],
    )
    derived = {
        "from_node": network.topology.ends[:, 0] + 1,
        "to_node": network.topology.ends[:, 1] + 1,
        "length_m": network.length_m.round(2),
        "dead_end": ways_out.dead_end,
        "island": ways_out.island,
    }
    is_new = np.array([fid is None for fid in ids], bool)
    database.executemany(
        f"UPDATE roads SET {', '.join(f'{field} = ?' for field in derived)} WHERE fid = ?",
        zip(
            *(values[~is_new].tolist() for values in derived.values()),
            (fid for fid in ids if fid is not None),
            strict=True,
        ),
    )
    fields |= {field: values[is_new].tolist() for field, values in derived.items()}
    for field in ("source", "confidence", "width_m"):
        fields[field] = [getattr(road, field) for road in new]
    write_rows(database, "roads", network.lines[is_new], fields)


def _write_coverage(database: sqlite3.Connection, coverage: Sequence[Coverage], path: Path) -> None:
    database.execute("DELETE FROM coverage")
    fields = {field: [getattr(part, field) for part in coverage] for field in COVERAGE_FIELDS}
    fields["image"] = [_relative(image, path.absolute().parent) for image in fields["image"]]
    write_rows(database, "coverage", geometry_array(part.ground for part in coverage), fields)


def _relative(image: Path, folder: Path) -> str:
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        return Path(os.path.relpath(image, folder)).as_posix()
    return image.absolute().as_posix()
