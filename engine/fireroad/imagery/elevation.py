"""Elevation models: GeoTIFF and SRTM files, sampled at points."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from rasterio.io import DatasetReader
from rasterio.windows import Window
from scipy import ndimage

from fireroad.errors import ImageryError
from fireroad.geo import WGS84, Array, moved, transformer
from fireroad.imagery.files import open_raster
from fireroad.imagery.placement import Placement, place
from fireroad.words import say

DRIVERS = ("GTiff", "VRT", "SRTMHGT")
ENDINGS = (".tif", ".tiff", ".vrt", ".hgt", ".hgt.zip")
LOWEST_M, HIGHEST_M = -450, 9000  # anything else is a void, whether or not the file says so
COARSEST_PIXEL_M = 150
WINDOW_PX = 1024
METRES_IN = {"ft": 0.3048, "foot": 0.3048, "feet": 0.3048, "us survey foot": 1200 / 3937}


class Elevation:
    """Where files overlap, the finest that has a value gives it."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.files = [file for path in paths for file in _files(path)]
        self._placed = sorted(((x, _placed(x)) for x in self.files), key=lambda x: x[1].pixel_m)

    def __call__(self, lonlat: Array) -> tuple[Array, Array]:
        """Metres, NaN in voids; and the pixel size, NaN beyond every file."""
        z, pixel_m = np.full((2, len(lonlat)), np.nan)
        for file, placement in self._placed:
            todo = np.flatnonzero(np.isnan(z))
            ground = transformer(WGS84, placement.crs).transform(*lonlat[todo].T)
            spots = np.column_stack(moved(~placement.transform, *ground)[::-1])
            inside = ((spots >= 0) & (spots <= (placement.height, placement.width))).all(axis=1)
            with open_raster(file, DRIVERS) as dataset:
                z[todo[inside]] = _sample(dataset, spots[inside] - 0.5)
            pixel_m[todo[inside]] = placement.pixel_m
        return z, pixel_m


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise ImageryError(say("{path} does not exist. Check the name.", path=path))
    found = [x for x in sorted(path.rglob("*")) if x.name.lower().endswith(ENDINGS)]
    if path.is_dir() and not found:
        raise ImageryError(
            say(
                "{path} holds no elevation files. Use {choices}.",
                path=path,
                choices=", ".join(ENDINGS),
            )
        )
    return found or [path]


def _placed(file: Path) -> Placement:
    with open_raster(file, DRIVERS) as dataset:
        if dataset.count != 1 or dataset.dtypes[0] == "uint8":
            raise ImageryError(
                say(
                    "{file} is a picture, not an elevation model. Use a file of heights in one "
                    "band.",
                    file=file,
                )
            )
        placement = place(dataset, file, None)
    if placement.pixel_m > COARSEST_PIXEL_M:
        raise ImageryError(
            say(
                "{file} is too coarse for a road's grade: its pixels are {pixel_m:,.0f} m wide. "
                "Use an elevation model of {most} m or finer.",
                file=file,
                pixel_m=placement.pixel_m,
                most=COARSEST_PIXEL_M,
            )
        )
    return placement


def _sample(dataset: DatasetReader, spots: Array) -> Array:
    """Bilinear, at (row, column). A point beside a void has no value either."""
    z, cells = np.empty(len(spots)), (spots.clip(min=0) // WINDOW_PX).astype(int)
    unit_m = METRES_IN.get((dataset.units[0] or "").lower(), 1)
    for cell in np.unique(cells, axis=0):
        (top, left), here = cell * WINDOW_PX, (cells == cell).all(axis=1)
        window = Window(left, top, WINDOW_PX + 1, WINDOW_PX + 1).crop(*dataset.shape)
        raw = dataset.read(1, window=window, masked=True).astype(float).filled(np.nan)
        heights = (raw * dataset.scales[0] + dataset.offsets[0]) * unit_m
        heights[(heights < LOWEST_M) | (heights > HIGHEST_M)] = np.nan
        at = (spots[here] - (top, left)).T
        z[here] = ndimage.map_coordinates(heights, at, order=1, mode="nearest")
    return z
