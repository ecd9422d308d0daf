"""JPEG decodes straight to a half, quarter or eighth of its size, several times faster.

GDAL offers these sizes as overviews of a GeoTIFF, but 3.10 then keeps every tile that it has read
in memory, and slows down with each. So the tiles go to Pillow.
"""

from io import BytesIO
from itertools import product
from math import ceil
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image
from rasterio.enums import Compression, PhotometricInterp
from rasterio.errors import RasterioIOError
from rasterio.io import DatasetReader
from rasterio.windows import Window

from fireroad.geo import Array

MOST_HALVINGS = 3


def jpeg_shrinkage(dataset: DatasetReader, reduction: float) -> int:
    """By how much the file's tiles can be shrunk as they are decoded; 1 if not at all."""
    is_jpeg = dataset.driver == "GTiff" and dataset.compression == Compression.jpeg
    if not is_jpeg or dataset.photometric != PhotometricInterp.ycbcr or dataset.nodata is not None:
        return 1
    if dataset.overviews(1) or dataset.block_shapes[0][1] == dataset.width:  # strips are ragged
        return 1
    return 2 ** int(np.clip(np.log2(reduction + 1e-6), 0, MOST_HALVINGS))


def read_jpeg_tiles(
    dataset: DatasetReader, window: Window, shape: tuple[int, int], shrinkage: int
) -> Array:
    """All three bands, as (3, *shape)."""
    high, wide = (side // shrinkage for side in dataset.block_shapes[0])
    left, top, width, height = (side / shrinkage for side in window.flatten())
    columns = range(int(left // wide), ceil((left + width) / wide - 1e-9))
    rows = range(int(top // high), ceil((top + height) / high - 1e-9))
    mosaic = Image.new("RGB", (len(columns) * wide, len(rows) * high))
    tables = bytes.fromhex(dataset.get_tag_item("JPEGTABLES", "TIFF", bidx=1) or "FFD8FFD9")
    try:
        with Path(dataset.name).open("rb") as file:
            for row, column in product(rows, columns):
                if data := _tile_bytes(dataset, file, f"{column}_{row}"):
                    tile = Image.open(BytesIO(tables[:-2] + data[2:]), formats=["JPEG"])
                    tile.draft("RGB", (wide, high))
                    mosaic.paste(tile, ((column - columns[0]) * wide, (row - rows[0]) * high))
    except OSError as error:
        raise RasterioIOError(error) from error
    x, y = left - columns[0] * wide, top - rows[0] * high
    box = (x, y, min(x + width, mosaic.width), min(y + height, mosaic.height))
    method = Image.Resampling.BILINEAR if width < 1.5 * shape[1] else Image.Resampling.BOX
    return np.asarray(mosaic.resize(shape[::-1], method, box)).transpose(2, 0, 1)


def _tile_bytes(dataset: DatasetReader, file: BinaryIO, tile: str) -> bytes:
    """Empty where a sparse file has no tile."""
    offset, size = (
        int(dataset.get_tag_item(f"BLOCK_{item}_{tile}", "TIFF", bidx=1) or 0)
        for item in ("OFFSET", "SIZE")
    )
    file.seek(offset)
    if len(data := file.read(size)) < size:
        raise OSError("The file is cut short.")
    return data
