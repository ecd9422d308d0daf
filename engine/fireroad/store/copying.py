"""A copy of a map in another folder, which still finds the files that the map was made from."""

import json
from pathlib import Path

from fireroad.errors import VectorFileError
from fireroad.store import mapfile
from fireroad.store.atomic import replacing
from fireroad.store.geopackage import copy_database
from fireroad.store.image_rows import RECIPES, UNMAPPED
from fireroad.store.schema import ABOUT
from fireroad.words import say

PATH_COLUMNS = {"coverage": "image", RECIPES: "image", UNMAPPED: "image"}
PATH_COLUMNS |= {"roads": "origin", "places": "origin"}


def copy_map(path: Path, copy: Path) -> None:
    def moved(name: str) -> str:
        is_inside = name == mapfile.ITSELF
        return name if is_inside else mapfile.relative(mapfile.beside(path, name), copy)

    if mapfile.holds_something(copy):
        raise VectorFileError(say("{path} already exists. Pick another name.", path=copy))
    mapfile.check_destination(copy)
    with replacing(copy) as draft:
        copy_database(path, draft)
        with mapfile.opened(draft, write=True) as database:
            database.create_function("moved", 1, moved)
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            for table in tables & PATH_COLUMNS.keys():
                column = PATH_COLUMNS[table]
                database.execute(
                    f"UPDATE {table} SET {column} = moved({column}) WHERE {column} NOT NULL"
                )
            (files,) = database.execute(f"SELECT elevation_files FROM {ABOUT}").fetchone()
            files = json.dumps([moved(name) for name in json.loads(files or "[]")])
            database.execute(f"UPDATE {ABOUT} SET elevation_files = ?", [files])
