"""Reading other people's vector files."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import fiona
import numpy as np
import shapely
from fiona.errors import FionaError
from shapely.geometry import shape

from fireroad.errors import VectorFileError
from fireroad.geo import WGS84, Array, geometry_array, reproject

DRIVERS = ["GPKG", "ESRI Shapefile", "GeoJSON", "FlatGeobuf", "KML", "GPX"]


@dataclass(frozen=True)
class Features:
    """The single parts of a layer's geometries, in longitude and latitude."""

    shapes: Array
    fields: list[dict[str, object]]  # names in lower case

    def text(self, field: str) -> Array:
        return np.array([str(row.get(field) or "").strip().lower() for row in self.fields], object)


def layer_names(path: Path) -> list[str]:
    with _readable(path):
        return fiona.listlayers(_address(path))


def read_features(path: Path, layer: str) -> Features:
    with (
        _readable(path),
        fiona.open(
            _address(path), layer=layer, enabled_drivers=DRIVERS, allow_unsupported_drivers=True
        ) as source,
    ):
        features, crs = [feature for feature in source if feature.geometry], source.crs_wkt
    if features and not crs:
        raise VectorFileError(f"{path} names no coordinate system. Save it with one.")
    shapes = shapely.force_2d(geometry_array(shape(feature.geometry) for feature in features))
    parts, owner = shapely.get_parts(reproject(shapes, crs or WGS84, WGS84), return_index=True)
    if not (abs(shapely.get_coordinates(parts)) <= (360, 90)).all():
        raise VectorFileError(f"{path} names the wrong coordinate system. Save it with its own.")
    rows = [{name.lower(): value for name, value in x.properties.items()} for x in features]
    return Features(parts, [rows[i] for i in owner])


def _address(path: Path) -> str:
    return f"{'/vsizip/' if path.suffix.lower() == '.zip' else ''}{path.absolute()}"


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    if not path.is_file():
        raise VectorFileError(f"There is no file {path}. Check the name.")
    try:
        yield
    except (FionaError, shapely.errors.ShapelyError) as error:
        raise VectorFileError(
            f"{path} is damaged or of another type. Use OpenStreetMap, GeoPackage, "
            "a shapefile with all its files, GeoJSON, KML or GPX."
        ) from error
