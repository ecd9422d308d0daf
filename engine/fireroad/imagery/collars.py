"""Untagged collars: black or white fill that reaches the edge of an image.

Snow, cloud and deep shade look the same, but are enclosed by the photograph.
"""

from functools import lru_cache

import numpy as np
from rasterio.windows import Window
from scipy import ndimage

from fireroad.geo import Array, moved, transformer
from fireroad.imagery.decoding import read_window
from fireroad.imagery.sites import Block, Grid, Layer

JPEG_NOISE = 4  # how far compression moves a collar from pure black or white
NARROWEST_PX = 9  # wider than an overexposed track
FRINGE_PX = 3  # where resampling and compression blend the collar with the photograph
ROOF_PX = 40  # a blank patch smaller than this is not worth a look at the whole image
THUMBNAIL_PX = 1024


def find_collar(layer: Layer, grid: Grid, part: Block, pixels: Array, valid: Array) -> Array:
    """Where the collar is in a part of a layer. Beyond the file's edge, `valid` is False."""
    plain = _is_plain(pixels) & valid
    collar = np.zeros_like(valid)
    beyond = ndimage.minimum_filter1d(_border(plain | ~valid), NARROWEST_PX)
    if np.count_nonzero(plain) < NARROWEST_PX**2 or not beyond.any():
        return collar
    areas = ndimage.label(ndimage.grey_opening(plain | ~valid, size=NARROWEST_PX))[0]
    boxes, border = ndimage.find_objects(areas), _border(areas)
    for number in np.unique(border[border > 0]):
        box = boxes[number - 1]
        area = (areas[box] == number) & plain[box]
        if not area.any():
            continue
        leaves_the_file = not _border(valid)[border == number].all()
        if leaves_the_file or (
            min(area.shape) > ROOF_PX
            and _is_collar_in_the_whole(layer, grid, np.argwhere(area) + _corner(part, box))
        ):
            collar[box] |= area
    return ndimage.maximum_filter(collar, size=2 * FRINGE_PX + 1) if collar.any() else collar


def _is_plain(pixels: Array) -> Array:
    rgb = pixels[:3]
    return (rgb.max(axis=0) <= JPEG_NOISE) | (rgb.min(axis=0) >= 255 - JPEG_NOISE)


def _border(array: Array) -> Array:
    return np.concatenate([array[0], array[-1], array[:, 0], array[:, -1]])


def _corner(part: Block, box: tuple[slice, ...]) -> tuple[int, int]:
    return part.row + box[0].start, part.column + box[1].start


def _is_collar_in_the_whole(layer: Layer, grid: Grid, spots: Array) -> bool:
    """One block cannot tell whether a blank area goes on to the file's edge. A thumbnail can."""
    placement, mask = layer.source.placement, _whole_collar(layer)
    rows, columns = spots[:: max(1, len(spots) // 200)].T + 0.5
    ground = transformer(grid.crs, placement.crs).transform(*moved(grid.transform, columns, rows))
    across, down = moved(~placement.transform, *ground)
    row = (down / placement.height * mask.shape[0]).astype(int).clip(0, mask.shape[0] - 1)
    column = (across / placement.width * mask.shape[1]).astype(int).clip(0, mask.shape[1] - 1)
    return bool(mask[row, column].mean() > 0.5)


@lru_cache(maxsize=16)
def _whole_collar(layer: Layer) -> Array:
    width, height = layer.source.placement.width, layer.source.placement.height
    scale = min(1, THUMBNAIL_PX / np.sqrt(width * height))
    shape = (max(1, round(height * scale)), max(1, round(width * scale)))
    pixels, valid = read_window(layer, Window(0, 0, width, height), shape)
    areas = ndimage.label(np.pad(_is_plain(pixels) | ~valid, 1, constant_values=True))[0]
    return ndimage.maximum_filter(areas == areas[0, 0], 3)[1:-1, 1:-1]
