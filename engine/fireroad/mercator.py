"""Web Mercator, as tiled maps use it. The world is the unit square, with y running south."""

import numpy as np

from fireroad.geo import Array

MERCATOR = "EPSG:3857"
EQUATOR_M = 40_075_016.685578488
TILE_PX = 256
FARTHEST_LAT = 85.0511


def to_world(lonlat: Array) -> Array:
    lon, lat = np.moveaxis(np.asarray(lonlat, float), -1, 0)
    north = np.arcsinh(np.tan(np.radians(np.clip(lat, -FARTHEST_LAT, FARTHEST_LAT))))
    return np.stack([0.5 + lon / 360, 0.5 - north / (2 * np.pi)], axis=-1)


def to_lonlat(world: Array) -> Array:
    x, y = np.moveaxis(np.asarray(world, float), -1, 0)
    return np.stack([360 * x - 180, np.degrees(np.arctan(np.sinh(np.pi * (1 - 2 * y))))], axis=-1)


def ground_pixel_m(zoom: float, lat: float) -> float:
    return float(EQUATOR_M * np.cos(np.radians(lat)) / (TILE_PX * 2**zoom))


def zoom_for(pixel_m: float, lat: float) -> float:
    return float(np.log2(ground_pixel_m(0, lat) / pixel_m))
