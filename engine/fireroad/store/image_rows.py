"""How each image was mapped, and which could not be. A map may lack both tables."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

import shapely

from fireroad.geo import geometry_array
from fireroad.network.ground import mapped_ground
from fireroad.roads import Coverage
from fireroad.store import mapfile
from fireroad.store.geopackage import read_rows, write_rows

RECIPES, UNMAPPED = "fireroad_images", "unmapped"
CREATE_RECIPES = (
    f"CREATE TABLE {RECIPES} (fid INTEGER PRIMARY KEY, image TEXT UNIQUE, recipe TEXT)",
    "INSERT INTO gpkg_contents (table_name, data_type, identifier)"
    f" VALUES ('{RECIPES}', 'attributes', '{RECIPES}')",
)
CREATE_UNMAPPED = (
    f"CREATE TABLE {UNMAPPED} (fid INTEGER PRIMARY KEY, geom GEOMETRY, image TEXT, reason TEXT)",
    "INSERT INTO gpkg_contents (table_name, data_type, identifier, srs_id)"
    f" VALUES ('{UNMAPPED}', 'features', '{UNMAPPED}', 4326)",
    f"INSERT INTO gpkg_geometry_columns VALUES ('{UNMAPPED}', 'geom', 'GEOMETRY', 4326, 0, 0)",
)
TRIFLE = 0.01  # of an image's ground


class Unmapped(NamedTuple):
    image: Path
    reason: str
    ground: shapely.Geometry | None  # unknown for a file that does not open


@dataclass
class ImageLog:
    """What became of the images of one run."""

    recipes: dict[Path, str] = field(default_factory=dict)  # of those that are now mapped
    unmapped: list[Unmapped] = field(default_factory=list)
    vacated: dict[Path, shapely.Geometry] = field(default_factory=dict)  # by those that moved


def read_mapped(path: Path) -> tuple[dict[Path, str], list[Coverage]]:
    """The recipe of each image that was mapped, and the map's coverage."""
    if not mapfile.holds_something(path):
        return {}, []
    with mapfile.opened(path, write=False) as database:
        return _recipes(database, path), mapfile.read_coverage(database, path)


def read_unmapped(path: Path) -> list[Unmapped]:
    with mapfile.opened(path, write=False) as database:
        return _unmapped(database, path)


def full_name(image: Path) -> Path:
    """An image's path as a map gives it back."""
    return Path(os.path.normpath(image.absolute()))


def grounds(coverage: Sequence[Coverage]) -> dict[Path, shapely.Geometry]:
    parts = defaultdict(list)
    for part in coverage:
        parts[full_name(part.image)].append(part.ground)
    return {image: shapely.union_all(some) for image, some in parts.items()}


def write_images(
    database: Connection, log: ImageLog, coverage: Sequence[Coverage], path: Path
) -> None:
    now = grounds(coverage)
    stale = {failed.image for failed in log.unmapped}
    recipes = {x: recipe for x, recipe in _recipes(database, path).items() if x not in stale}
    rows = [(mapfile.relative(x, path), recipe) for x, recipe in (recipes | log.recipes).items()]
    if _emptied(database, RECIPES, CREATE_RECIPES if rows else ()):
        database.executemany(f"INSERT INTO {RECIPES} (image, recipe) VALUES (?, ?)", rows)

    earlier = [x for x in _unmapped(database, path) if x.image not in log.recipes]
    if log.recipes:  # the imagery is at hand, so a bad image that is gone was given up
        earlier = [x for x in earlier if x.image.exists()]
    failed = {x.image: x for x in [*earlier, *log.unmapped]}.values()
    left = [rest for x in failed if (rest := _still_unmapped(x, now, coverage))]
    if _emptied(database, UNMAPPED, CREATE_UNMAPPED if left else ()):
        for image, reason, ground in left:
            fields = {"image": [mapfile.relative(image, path)], "reason": [reason]}
            if ground:
                write_rows(database, UNMAPPED, geometry_array([ground]), fields)
            else:
                database.execute(
                    f"INSERT INTO {UNMAPPED} (image, reason) VALUES (?, ?)",
                    [*fields["image"], reason],
                )


def _still_unmapped(
    failed: Unmapped, mapped: Mapping[Path, shapely.Geometry], coverage: Sequence[Coverage]
) -> Unmapped | None:
    if not failed.ground:
        return failed if failed.image.exists() and failed.image not in mapped else None
    rest = failed.ground - mapped_ground(
        [x for x in coverage if x.ground.intersects(failed.ground)]
    )
    return failed._replace(ground=rest) if rest.area > TRIFLE * failed.ground.area else None


def _recipes(database: Connection, path: Path) -> dict[Path, str]:
    if not _has(database, RECIPES):
        return {}
    rows = database.execute(f"SELECT image, recipe FROM {RECIPES}")
    return {mapfile.beside(path, image): recipe for image, recipe in rows}


def _unmapped(database: Connection, path: Path) -> list[Unmapped]:
    if not _has(database, UNMAPPED):
        return []
    rows = read_rows(database, UNMAPPED, ["image", "reason"])
    rows += database.execute(f"SELECT geom, image, reason FROM {UNMAPPED} WHERE geom IS NULL")
    # What a user drew in the layer names no image.
    return [Unmapped(mapfile.beside(path, x), why, ground) for ground, x, why in rows if x]


def _has(database: Connection, table: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone())


def _emptied(database: Connection, table: str, creation: Sequence[str]) -> bool:
    """Whether the table is there to be filled."""
    statements = [f"DELETE FROM {table} WHERE image != ''"] if _has(database, table) else creation
    for statement in statements:
        database.execute(statement)
    return bool(statements)
