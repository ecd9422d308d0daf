"""Telling imagery from what only looks like it: collars, and cracks between files."""

import numpy as np
from scipy import ndimage

from fireroad.geo import Array

JPEG_NOISE = 3  # how far compression moves a collar from pure black or white
NARROWEST_COLLAR_PX = 9  # wider than an overexposed track
COLLAR_FRINGE_PX = 2  # where resampling blends the collar with the photograph
WIDEST_CRACK_PX = 6


def without_collar(pixels: Array, valid: Array) -> Array:
    """Remove broad black or white areas that reach the edge. Enclosed ones are snow or shade."""
    plain = (pixels.max(axis=0) <= JPEG_NOISE) | (pixels.min(axis=0) >= 255 - JPEG_NOISE)
    plain &= valid
    if not (_has_run_at_border(plain) or (plain.any() and not valid.all())):
        return valid
    pad = NARROWEST_COLLAR_PX
    blank = np.pad(plain | ~valid, pad, constant_values=True)
    areas = ndimage.label(ndimage.grey_opening(blank, size=NARROWEST_COLLAR_PX))[0]
    collar = (areas == areas[0, 0])[pad:-pad, pad:-pad] & plain
    return valid & ~ndimage.maximum_filter(collar, size=2 * COLLAR_FRINGE_PX + 1)


def _has_run_at_border(mask: Array) -> bool:
    border = np.concatenate([mask[0], mask[:, -1], mask[-1, ::-1], mask[::-1, 0]])
    return bool(ndimage.minimum_filter1d(border, NARROWEST_COLLAR_PX).any())


def mend_cracks(pixels: Array, valid: Array) -> None:
    """Fill thin gaps, in place, from the pixels around them, so that roads cross file borders."""
    spans = [np.flatnonzero(valid.any(axis=axis)) for axis in (1, 0)]
    if not valid.any() or valid[*(slice(span[0], span[-1] + 1) for span in spans)].all():
        return
    size = WIDEST_CRACK_PX + 1
    rows, columns = np.nonzero(ndimage.grey_closing(valid, size=size) & ~valid)
    total, count = np.zeros((len(pixels), len(rows))), np.zeros(len(rows))
    for down, across in np.ndindex(size, size) if len(rows) else ():
        row = (rows + down - size // 2).clip(0, valid.shape[0] - 1)
        column = (columns + across - size // 2).clip(0, valid.shape[1] - 1)
        total += pixels[:, row, column] * valid[row, column]
        count += valid[row, column]
    pixels[:, rows, columns] = total / count.clip(min=1)
    valid[rows, columns] = True
