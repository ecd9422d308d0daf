"""Changes to hazards, places and saved routes, as edits that can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Any, TypeAlias

import shapely

from fireroad.geo import geometry_array
from fireroad.network.edits import MARK, Edit, Effect
from fireroad.store import mark_rows
from fireroad.store.geopackage import column_names, delete_rows, quoted, read_rows, write_rows

Rows: TypeAlias = dict[str, list[dict[str, Any]]]  # by layer; each with its `fid` and `geom`


@contextmanager
def logged(database: Connection, layer: str) -> Iterator[None]:
    """Log the rows that the block adds to the layer, and those that it deletes."""
    before = _rows(database, layer)
    yield
    after = _rows(database, layer)
    added, gone = (
        [row | {"geom": row["geom"].wkb_hex} for fid, row in some.items() if fid not in other]
        for some, other in ((after, before), (before, after))
    )
    if added or gone:
        anchor = shapely.from_wkb((added or gone)[0]["geom"]).centroid
        fid = mark_rows.write_edit(database, Edit(MARK, anchor, {layer: added}, {layer: gone}))
        mark_rows.write_effect(database, fid, Effect())


def swap(database: Connection, take: Rows, put: Rows) -> None:
    """A row keeps its fid, which the file never gives to another."""
    for layer, rows in put.items():
        delete_rows(database, layer, [row["fid"] for row in [*take[layer], *rows]])
        names = ["fid", *column_names(database, layer)]
        shapes = geometry_array(shapely.from_wkb(row["geom"]) for row in rows)
        write_rows(database, layer, shapes, {x: [row.get(x) for row in rows] for x in names})


def _rows(database: Connection, layer: str) -> dict[int, dict[str, Any]]:
    names = ["fid", *column_names(database, layer)]
    rows = read_rows(database, layer, [*map(quoted, names)])
    return {row[1]: dict(zip(["geom", *names], row, strict=True)) for row in rows}
