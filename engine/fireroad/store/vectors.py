"""Reading other people's vector files."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import fiona
import shapely
from fiona.errors import FionaError
from pyproj import Transformer
from shapely.geometry import shape

from fireroad.errors import VectorFileError
from fireroad.geo import GDAL_OFFLINE, WGS84, Array, geometry_array, reproject
from fireroad.words import say

DRIVERS = ["GPKG", "ESRI Shapefile", "GeoJSON", "ESRIJSON", "FlatGeobuf", "KML", "GPX"]
OPTIONS = {"enabled_drivers": DRIVERS, "allow_unsupported_drivers": True}
ZIPPED_ENDINGS = (".shp", ".kml", ".gpkg", ".geojson", ".gpx")
TEXT_ENDINGS = (".kml", ".geojson", ".json", ".gpx")
LARGEST_FILE_BYTES, LARGEST_TEXT_BYTES = 4 * 10**9, 10**9


@dataclass(frozen=True)
class Features:
    """The single parts of a layer's geometries, in longitude and latitude."""

    shapes: Array
    fields: list[dict[str, Any]]  # names in lower case


def check_is_file(path: Path) -> None:
    if path.is_dir():
        raise VectorFileError(say("{path} is a folder. Name the file in it.", path=path))
    if not path.is_file():
        raise VectorFileError(say("There is no file {path}. Check the name.", path=path))
    if path.suffix.lower() in TEXT_ENDINGS and path.stat().st_size > LARGEST_TEXT_BYTES:
        raise VectorFileError(
            say("{path} is larger than 1 GB. Cut out the district first.", path=path)
        )


def layer_names(path: Path) -> list[str]:
    with _readable(path):
        # Listing tries every driver, and some describe a server. So the type is checked first.
        fiona.open(_address(path), **OPTIONS).close()
        return fiona.listlayers(_address(path))


def read_features(path: Path, layer: str, area: shapely.Geometry | None = None) -> Features:
    """All of them, or at least those that touch the area."""
    with _readable(path), fiona.open(_address(path), layer=layer, **OPTIONS) as source:
        crs, box = source.crs_wkt, None
        if area and crs and len(source) > 10_000:
            box = Transformer.from_crs(WGS84, crs, always_xy=True).transform_bounds(*area.bounds)
        features = [feature for feature in source.filter(bbox=box) if feature.geometry]
        shapes = shapely.force_2d(geometry_array(shape(feature.geometry) for feature in features))
    if features and not crs:
        raise VectorFileError(
            say("{path} names no coordinate system. Save it with one.", path=path)
        )
    groups, owner = shapely.get_parts(reproject(shapes, crs or WGS84, WGS84), return_index=True)
    parts, group = shapely.get_parts(groups, return_index=True)
    if not (abs(shapely.get_coordinates(parts)) <= (180, 90)).all():
        raise VectorFileError(
            say("{path} names the wrong coordinate system. Save it with its own.", path=path)
        )
    rows = [{name.lower(): value for name, value in x.properties.items()} for x in features]
    is_shape = ~shapely.is_empty(parts)
    return Features(parts[is_shape], [rows[i] for i in owner[group][is_shape]])


def read_bytes(path: Path) -> bytes:
    """Of the file, or of the one in its archive."""
    if not _is_archive(path):
        return path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        return archive.read(str(_members(path)[0]))


def _is_archive(path: Path) -> bool:
    return path.suffix.lower() in (".zip", ".kmz")


def _members(path: Path) -> list[PurePosixPath]:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE_BYTES:
            raise VectorFileError(
                say("{path} unpacks to over 4 GB. Cut out the district first.", path=path)
            )
        names = map(PurePosixPath, archive.namelist())
    return [x for x in names if x.suffix.lower() in ZIPPED_ENDINGS and not x.name.startswith(".")]


def _address(path: Path) -> str:
    if not _is_archive(path):
        return str(path.absolute())
    members = _members(path)
    inside = {x.parent if x.suffix.lower() == ".shp" else x for x in members}
    if len(inside) != 1:
        raise VectorFileError(
            say(
                "{path} holds {count} vector files, in {count2} places. Unpack it and name the "
                "right one.",
                path=path,
                count=len(members),
                count2=len(inside),
            )
        )
    return str(PurePosixPath(f"/vsizip/{{{path.absolute().as_posix()}}}", *inside))


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    check_is_file(path)
    # GeoJSON may link to its coordinate system. A host that is let past the proxy would be asked.
    exempt = {name: os.environ.pop(name, "") for name in ("no_proxy", "NO_PROXY")}
    try:
        with fiona.Env(**GDAL_OFFLINE):
            yield
    except (FionaError, shapely.errors.ShapelyError, zipfile.BadZipFile, ValueError) as error:
        raise VectorFileError(
            say(
                "{path} is damaged or of another type. Use GeoPackage, a shapefile with all its "
                "files, GeoJSON, KML, GPX or, for roads, OpenStreetMap.",
                path=path,
            )
        ) from error
    finally:
        os.environ.update({name: hosts for name, hosts in exempt.items() if hosts})
