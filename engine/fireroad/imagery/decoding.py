"""Decoding a window of one file, reduced to a given size, with as little work as it allows."""

import numpy as np
from rasterio.enums import Resampling
from rasterio.io import DatasetReader
from rasterio.windows import Window

from fireroad.geo import Array
from fireroad.imagery.bands import FULL_RANGES
from fireroad.imagery.files import open_raster
from fireroad.imagery.jpeg_tiles import jpeg_shrinkage, read_jpeg_tiles
from fireroad.imagery.sites import Layer

# GDAL resamples band by band. What it decodes for the first must still be cached for the third.
MOST_CACHED_PIXELS = 4_000_000
INFRARED_HEADROOM = 2.5  # leaves reflect far more of it than any ground does of visible light


def resampling_for(reduction: float) -> Resampling:
    return Resampling.average if reduction > 1.1 else Resampling.cubic


def read_window(layer: Layer, window: Window, shape: tuple[int, int]) -> tuple[Array, Array]:
    """8-bit pixels (bands, *shape), and where the file says that it has data."""
    path, bands = layer.source.path, layer.source.bands
    with open_raster(path) as dataset:
        if (shrinkage := jpeg_shrinkage(dataset, window.width / shape[1])) > 1:
            pixels = read_jpeg_tiles(dataset, window, shape, shrinkage)[np.subtract(layer.bands, 1)]
        else:
            pixels = _read_in_strips(dataset, layer.bands, window, shape)
        valid = np.ones(shape, bool)
        if bands.masked:
            # A pixel counts if any band has data: deep shade is often 0, the nodata value, in one.
            numbers = bands.rgb if dataset.nodata is not None else bands.rgb[:1]
            masks = dataset.read_masks(numbers, window=window, out_shape=(len(numbers), *shape))
            valid = masks.max(axis=0) > 127
    if pixels.dtype != np.uint8:
        valid &= np.isfinite(pixels).all(axis=0)
        white = np.full((len(pixels), 1, 1), layer.white, np.float32)
        white[3:] *= 1 if layer.white in FULL_RANGES else INFRARED_HEADROOM
        scaled = np.nan_to_num(pixels, copy=False).clip(0, white).astype(np.float32)
        pixels = np.rint(scaled * (255 / white)).astype(np.uint8)
    return pixels, valid


def _read_in_strips(
    dataset: DatasetReader, bands: tuple[int, ...], window: Window, shape: tuple[int, int]
) -> Array:
    height, width = shape
    reduction = window.height / height
    decoded_width = max(window.width, dataset.block_shapes[0][1])
    step = max(1, int(MOST_CACHED_PIXELS / decoded_width / reduction))
    strips = []
    for top in range(0, height, step):
        rows = min(step, height - top)
        strip = Window(
            window.col_off, window.row_off + top * reduction, window.width, rows * reduction
        )
        strips.append(
            dataset.read(
                bands,
                window=strip,
                out_shape=(len(bands), rows, width),
                resampling=resampling_for(reduction),
            )
        )
    return np.concatenate(strips, axis=1)
