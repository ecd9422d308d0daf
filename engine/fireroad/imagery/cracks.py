"""Cracks: thin gaps between adjoining files, or specks of nodata inside one."""

import numpy as np
from scipy import ndimage

from fireroad.geo import Array

WIDEST_CRACK_PX = 8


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
