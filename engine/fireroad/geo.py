"""Moving geometry between coordinate systems, and measuring it on the ground."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from pyproj import Geod, Transformer
from pyproj.network import set_network_enabled

Array: TypeAlias = NDArray[Any]
LonLat: TypeAlias = tuple[float, float]

WGS84 = "EPSG:4326"
GEOD = Geod(ellps="WGS84")
SHORT_STEP_DEG = 0.005  # within it, the plane is right to a hundredth of a millimetre
GDAL_OFFLINE = {
    "CPL_VSIL_CURL_ALLOWED_FILENAME": "none",
    # No proxy speaks this scheme, so any other request fails before a socket is opened.
    "GDAL_HTTP_PROXY": "offline://localhost",
    "GDAL_HTTPS_PROXY": "offline://localhost",
}

set_network_enabled(False)  # a program may have loaded pyproj before Fireroad


@lru_cache(maxsize=64)
def transformer(source: str, target: str) -> Transformer:
    return Transformer.from_crs(source, target, always_xy=True)


def reproject(geometry: Any, source: str, target: str) -> Any:
    """Move one shapely geometry, or an array of them, to another coordinate system."""
    return shapely.transform(geometry, transformer(source, target).transform, interleaved=False)


def moved(transform: Any, x: Array, y: Array) -> tuple[Array, Array]:
    """Apply an `Affine` to arrays, which it supports but its annotations do not."""
    return transform @ (x, y)


def local_crs(lon: float, lat: float) -> str:
    """A plane in true ground metres around a place."""
    return f"+proj=tmerc +lon_0={lon:.6f} +lat_0={lat:.6f} +datum=WGS84 +type=crs"


def geometry_array(geometries: Any) -> Array:
    return np.fromiter(geometries, dtype=object)


def steps_m(starts: Array, ends: Array) -> Array:
    """A short step is measured on the ellipsoid's tangent plane, ten times faster."""
    (east, north), lat = np.radians(ends - starts).T, np.radians(starts[:, 1] + ends[:, 1]) / 2
    flattened = 1 - GEOD.es * np.sin(lat) ** 2
    steps = np.hypot(east * np.cos(lat), north * (1 - GEOD.es) / flattened)
    steps *= GEOD.a / np.sqrt(flattened)
    is_long = np.maximum(abs(east), abs(north)) > np.radians(SHORT_STEP_DEG)
    steps[is_long] = GEOD.inv(*starts[is_long].T, *ends[is_long].T)[2]
    return steps


def lengths_m(lines: Array) -> Array:
    """The ground length of each line, given in longitude and latitude."""
    points, owner = shapely.get_coordinates(lines, return_index=True)
    within = np.flatnonzero(owner[1:] == owner[:-1])
    steps = steps_m(points[within], points[within + 1])
    return np.bincount(owner[within], steps, len(lines)).astype(float)


def area_km2(ground: shapely.Geometry) -> float:
    return abs(GEOD.geometry_area_perimeter(shapely.orient_polygons(ground))[0]) / 1e6


def metres_per_degree(lat: float) -> Array:
    """Of longitude and of latitude."""
    step = 1e-4
    return (
        np.array(GEOD.inv([0, 0], [lat, lat], [step, 0], [lat, lat - np.copysign(step, lat)])[2])
        / step
    )


class Plane:
    """Longitude and latitude, stretched to metres, or to a model's pixels, around one place."""

    def __init__(self, lat: float, pixel_m: float = 1.0) -> None:
        self.scale = metres_per_degree(lat) / pixel_m

    def flat(self, shapes: Any) -> Any:
        return shapely.transform(shapes, lambda lonlat: lonlat * self.scale)

    def on_earth(self, shapes: Any) -> Any:
        return shapely.transform(shapes, lambda xy: xy / self.scale)


def distances_along_m(points: Array) -> Array:
    return np.r_[0, np.cumsum(steps_m(points[:-1], points[1:]))]


def stretch_of(points: Array, from_m: float, to_m: float) -> Array:
    """The points of a line between two distances along it, in that direction."""
    along, (near, far) = distances_along_m(points), sorted((from_m, to_m))
    stops = np.r_[near, along[(along > near) & (along < far)], far]
    part = np.column_stack([np.interp(stops, along, axis) for axis in points.T])
    return part if from_m <= to_m else part[::-1]


def degrees_around(lat: float, distance_m: float) -> float:
    """Enough degrees to reach `distance_m` in every direction at this latitude."""
    return distance_m / (110_500 * max(np.cos(np.radians(lat)), 0.01))
