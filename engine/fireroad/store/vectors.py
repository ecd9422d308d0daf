"""Reading other people's vector files."""

from pathlib import Path

import fiona
from fiona.errors import FionaError
from shapely.geometry import shape

from fireroad.errors import VectorFileError
from fireroad.geo import WGS84, Array, geometry_array, reproject


def read_geometries(path: Path, layer: str) -> Array | None:
    """A layer's geometries in longitude and latitude, or None if the file has no such layer."""
    try:
        if layer not in fiona.listlayers(path):
            return None
        with fiona.open(path, layer=layer) as features:
            if not features.crs_wkt:
                raise VectorFileError(f"{path} names no coordinate system. Save it with one.")
            shapes = geometry_array(shape(f.geometry) for f in features if f.geometry)
            return reproject(shapes, features.crs_wkt, WGS84)
    except FionaError as error:
        raise VectorFileError(f"{path} cannot be read as a GeoPackage. Copy it again.") from error
