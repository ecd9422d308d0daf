"""Places from CSV, GPX and other files of points."""

from pathlib import Path

from fireroad.errors import VectorFileError
from fireroad.routing.places import Place, checked_kind, kind_of
from fireroad.routing.positions import Position
from fireroad.store import tables
from fireroad.store.vectors import layer_names, read_features
from fireroad.words import say

COLUMNS = {
    "name": ("name", "nome", "nombre", "nom", "callsign", "call sign", "label"),
    "kind": ("kind", "type", "tipo", "category"),
}


def read_places(path: Path, kind: str | None = None) -> list[Place]:
    """`kind` is for all of them; without it, each row's own is used."""
    kind = kind and checked_kind(kind)
    found = []
    if path.suffix.lower() in tables.ENDINGS:
        for line, row in tables.read_table(path, COLUMNS):
            with tables.blaming(f"{path}, line {line}"):
                own = kind or checked_kind(row.get("kind") or "other")
                found.append((tables.position_in(row), row.get("name"), own))
    else:
        for layer in ["waypoints"] if path.suffix.lower() == ".gpx" else layer_names(path):
            features = read_features(path, layer)
            for point, fields in zip(features.shapes, features.fields, strict=True):
                words = (kind_of(str(fields.get(key))) for key in ("kind", "type", "sym"))
                if point.geom_type == "Point":
                    own = kind or next(filter(None, words), "other")
                    found.append((Position.of(point.coords[0]), fields.get("name"), own))
    if not found:
        raise VectorFileError(
            say("{path} holds no points or waypoints. Use a file that does.", path=path)
        )
    return [
        Place(position, str(name or f"{path.stem} {number}"), own)
        for number, (position, name, own) in enumerate(found, 1)
    ]
