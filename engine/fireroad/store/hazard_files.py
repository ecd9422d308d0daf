"""Hazards from fire perimeters and from NASA FIRMS hotspots."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import shapely

from fireroad.errors import VectorFileError
from fireroad.geo import metres_per_degree
from fireroad.routing.hazards import DEFAULT_MARGIN_M, Hazard
from fireroad.routing.positions import Position
from fireroad.store import tables, times
from fireroad.store.own_exports import refuse_own_export
from fireroad.store.vectors import layer_names, read_bytes, read_features
from fireroad.words import say

FIRMS_COLUMNS = {key: (key.replace("_", " "),) for key in ("scan", "track", "acq_date", "acq_time")}
USUAL_FOOTPRINT_KM, WIDEST_FOOTPRINT_KM = 1.0, 30.0  # MODIS, the coarser of FIRMS's sensors
NAME_FIELDS = ("poly_incidentname", "incidentname", "attr_incidentname", "name", "nome")
TIME_FIELDS = (  # the best first
    *("observed_at", "poly_polygondatetime", "polygondatetime", "poly_datecurrent", "datecurrent"),
    *("poly_createdate", "lastupdate", "timestamp", "datetime", "time", "date"),
)
NEARLY_CLOSED = 0.1  # of its length: a perimeter that was walked or drawn as a line


def read_hazards(
    path: Path, margin_m: float = DEFAULT_MARGIN_M, observed_at: str | None = None
) -> list[Hazard]:
    """`observed_at` serves those that state no time."""
    refuse_own_export(path)
    read = _from_table if path.suffix.lower() in tables.ENDINGS else _from_layers
    hazards = [
        Hazard(shape, name, kind, when or observed_at, margin_m)
        for shape, name, kind, when in read(path)
    ]
    if not hazards:
        raise VectorFileError(
            say("{path} holds no perimeters or hotspots. Use a file that does.", path=path)
        )
    return hazards


_Found = tuple[shapely.Geometry, str, str, str | None]


def _from_table(path: Path) -> Iterator[_Found]:
    rows = tables.read_table(path, FIRMS_COLUMNS)
    day_first = times.day_comes_first([row.get("acq_date", "") for _, row in rows])
    for line, row in rows:
        with tables.blaming(f"{path}, line {line}"):
            yield _hotspot(tables.position_in(row), row, path, day_first)


def _hotspot(at: Position, row: Mapping[str, Any], path: Path, day_first: bool | None) -> _Found:
    """The satellite's pixel: `scan` km from west to east, and `track` km from south to north."""
    half = [_kilometres(row, key) * 500 for key in ("scan", "track")] / metres_per_degree(at.lat)
    shape = shapely.box(at.lon - half[0], at.lat - half[1], at.lon + half[0], at.lat + half[1])
    date, clock = row.get("acq_date"), str(row.get("acq_time", "") or "")
    return shape, path.stem, "hotspot", times.observed(date, clock, day_first) if date else None


def _kilometres(row: Mapping[str, Any], key: str) -> float:
    text = str(row.get(key) or USUAL_FOOTPRINT_KM).replace(",", ".")
    if re.fullmatch(r"\d*\.?\d+", text) and 0 < float(text) <= WIDEST_FOOTPRINT_KM:
        return float(text)
    raise ValueError(
        say(
            "{key} is {text!r}. It must be the pixel's size in km, such as 0.39.",
            key=key,
            text=text[:20],
        )
    )


def _from_layers(path: Path) -> Iterator[_Found]:
    is_gpx = path.suffix.lower() == ".gpx"
    layers, stamp = (
        ["waypoints", "routes", "tracks"] if is_gpx else layer_names(path),
        _kml_time(path),
    )
    for layer in layers:
        features = read_features(path, layer)
        for shape, row in zip(features.shapes, features.fields, strict=True):
            if shape.geom_type == "Point" and "acq_date" in row:
                with tables.blaming(str(path)):
                    yield _hotspot(Position.of(shape.coords[0]), row, path, None)
                continue
            name = next((str(row[key]) for key in NAME_FIELDS if row.get(key)), path.stem)
            area = filled(shape)
            yield area, name, "perimeter" if area.area else "area", _time(row) or stamp


def filled(shape: shapely.Geometry) -> shapely.Geometry:
    if shape.geom_type == "LineString" and len(shape.coords) > 3:
        gap = shapely.distance(*shapely.get_point(shape, [0, -1]))
        return shapely.Polygon(shape.coords) if gap <= NEARLY_CLOSED * shape.length else shape
    return shape


def _time(row: Mapping[str, Any]) -> str | None:
    for key in TIME_FIELDS:
        with suppress(ValueError, OverflowError):  # a perimeter is not refused over its date
            if row.get(key):
                return times.observed(row[key])
    return None


def _kml_time(path: Path) -> str | None:
    """GDAL's KML reader drops time stamps. The earliest stands for the file."""
    if path.suffix.lower() not in (".kml", ".kmz"):
        return None
    stamps = re.findall(rb"<when>([-\d:.TZ+ ]{4,40})</when>", read_bytes(path))
    return _time({"time": min(stamps).decode()}) if stamps else None
