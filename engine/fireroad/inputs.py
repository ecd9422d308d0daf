"""Telling what each of a user's files is for."""

import re
from pathlib import Path
from typing import Literal, TypeAlias

import shapely

from fireroad.errors import FireroadError, ImageryError, VectorFileError
from fireroad.imagery import elevation
from fireroad.imagery.files import IMAGE_ENDINGS, open_raster
from fireroad.roads import ROAD_FILE_ENDINGS
from fireroad.store import osm, tables
from fireroad.store.field_copy import ABOUT_COPY
from fireroad.store.hazard_files import FIRMS_COLUMNS, filled
from fireroad.store.own_exports import refuse_own_export
from fireroad.store.schema import ABOUT
from fireroad.store.vectors import check_is_file, layer_names, read_features
from fireroad.words import say

Role: TypeAlias = Literal[
    "imagery",
    "elevation",
    "roads",
    "track",
    "hazards",
    "places",
    "map",
    "corrections",
    "gps",
    "lines",  # they may be roads, or a fire's front: a person must say
]

ROAD_WORDS = re.compile("highway|fclass|surface|road|track|estrada|caminho|camino|pista|viaria")
MOST_FRONT_LINES = 30
VECTOR_ENDINGS = (*ROAD_FILE_ENDINGS, ".gpkg", ".json", ".fgb")
SURELY_ROADS_BYTES = 50_000_000  # no perimeter is this large, and reading it would take long


def role_of(path: Path) -> Role:
    """By its ending, and where that is not enough, by what it holds."""
    name, ending = path.name.lower(), path.suffix.lower()
    if path.is_dir():
        rasters = (x for x in path.rglob("*") if x.name.lower().endswith(elevation.ENDINGS))
        first = next(rasters, None)
        return "elevation" if first and _holds_heights(first) else "imagery"
    check_is_file(path)
    refuse_own_export(path)
    if name.endswith(elevation.ENDINGS) and _holds_heights(path):
        return "elevation"
    if ending in IMAGE_ENDINGS:
        return "imagery"
    if osm.is_osm(path):
        return "roads"
    if ending == ".nmea":
        return "gps"
    if ending in tables.ENDINGS:
        is_firms = "acq_date" in tables.read_table(path, FIRMS_COLUMNS)[0][1]
        return "hazards" if is_firms else "places"
    if ending in VECTOR_ENDINGS:
        return _role_of_layers(path)
    raise FireroadError(
        say(
            "{path} is not a kind of file that Fireroad reads. Use imagery, roads, elevations, "
            "a fire perimeter or a list of places.",
            path=path,
        )
    )


def _holds_heights(path: Path) -> bool:
    if ".hgt" in path.name.lower():
        return True
    try:
        with open_raster(path) as dataset:
            return dataset.count == 1 and dataset.dtypes[0] != "uint8"
    except ImageryError:
        return False  # opening it as imagery gives the reason


def _role_of_layers(path: Path) -> Role:
    names = layer_names(path)
    if ABOUT in names:
        return "corrections" if ABOUT_COPY in names else "map"
    if path.stat().st_size > SURELY_ROADS_BYTES or "roads" in map(str.lower, names):
        return "roads"
    if path.suffix.lower() == ".gpx":
        return "track" if len(read_features(path, "tracks").shapes) else "places"
    layers = [read_features(path, name) for name in names]
    shapes = [shape for layer in layers for shape in layer.shapes]
    if not shapes:
        raise VectorFileError(say("{path} is empty. Copy it again from its source.", path=path))
    lines = [x for x in shapes if shapely.get_dimensions(x) == 1]
    # A perimeter taken for a road would send a crew along the fire's edge, so areas decide.
    if any(x.area for x in shapes) or (lines and all(filled(x).area for x in lines)):
        return "hazards"
    if lines:
        titles = {path.stem, *names, *(key for x in layers for row in x.fields for key in row)}
        is_plain = len(lines) > MOST_FRONT_LINES or ROAD_WORDS.search(" ".join(titles).lower())
        return "roads" if is_plain else "lines"
    return "hazards" if any("acq_date" in x for y in layers for x in y.fields) else "places"
