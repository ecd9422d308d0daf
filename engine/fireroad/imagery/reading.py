"""Reading a block of a site as 8-bit pixels, whatever files and projections lie under it."""

import numpy as np
from affine import Affine
from rasterio.warp import reproject
from rasterio.windows import Window

from fireroad.errors import ImageryError
from fireroad.geo import Array, moved, transformer
from fireroad.imagery.collars import NARROWEST_PX, find_collar
from fireroad.imagery.cracks import mend_cracks
from fireroad.imagery.decoding import read_window, resampling_for
from fireroad.imagery.sites import Block, Grid, Layer, Site

WARP_OVERSAMPLING = 2.0  # warping blurs, so it starts from finer pixels than it delivers


class UnreadableLayerError(ImageryError):
    def __init__(self, layer: Layer, reason: str) -> None:
        super().__init__(reason)
        self.layer = layer


def read_block(site: Site, block: Block) -> tuple[Array, Array]:
    """Pixels (bands, height, width), black where there is no imagery, and where there is."""
    pixels = np.zeros((3 + site.has_infrared, block.height, block.width), np.uint8)
    valid = np.zeros((block.height, block.width), bool)
    for layer in site.layers:
        part = layer.extent.overlap(block)
        if part is None or valid[part.within(block)].all():
            continue
        try:
            part, new_pixels, new_valid = _read_layer(layer, site.grid, part, block)
        except ImageryError as error:
            raise UnreadableLayerError(layer, str(error)) from error
        rows, columns = part.within(block)
        fresh = new_valid & ~valid[rows, columns]
        np.copyto(pixels[:, rows, columns], new_pixels, where=fresh)
        valid[rows, columns] |= fresh
    mend_cracks(pixels, valid)
    return pixels, valid


def _read_layer(layer: Layer, grid: Grid, part: Block, block: Block) -> tuple[Block, Array, Array]:
    # A rim of ground beyond the file shows which of the part's borders are the file's own.
    rimmed = layer.extent.grown(NARROWEST_PX).overlap(block) or part
    pixels = np.zeros((len(layer.bands), rimmed.height, rimmed.width), np.uint8)
    valid = np.zeros((rimmed.height, rimmed.width), bool)
    read = _read_aligned if _is_aligned(layer, grid) else _read_warped
    if found := read(layer, grid, part):
        rows, columns = found[0].within(rimmed)
        pixels[:, rows, columns], valid[rows, columns] = found[1:]
        valid &= ~find_collar(layer, grid, rimmed, pixels, valid)
    return rimmed, pixels, valid


def _is_aligned(layer: Layer, grid: Grid) -> bool:
    placement = layer.source.placement
    step = ~placement.transform @ grid.transform
    return placement.crs == grid.crs and step.is_rectilinear and step.a > 0 and step.e > 0


def _read_aligned(layer: Layer, grid: Grid, part: Block) -> tuple[Block, Array, Array] | None:
    """Let GDAL reduce the pixels as it decodes them: overviews and JPEG make that cheap."""
    placement = layer.source.placement
    to_file = ~placement.transform @ grid.transform
    left, top = np.ceil(np.round(~to_file @ (0, 0), 4)).astype(int).tolist()
    corner = np.round(~to_file @ (placement.width, placement.height), 4)
    right, bottom = np.floor(corner).astype(int).tolist()
    inside = part.overlap(Block(top, left, bottom - top, right - left))
    if inside is None:
        return None
    column, row = to_file @ (inside.column, inside.row)
    window = Window(column, row, inside.width * to_file.a, inside.height * to_file.e)
    whole = Window(0, 0, placement.width, placement.height)
    return inside, *read_window(layer, window.intersection(whole), (inside.height, inside.width))


def _read_warped(layer: Layer, grid: Grid, part: Block) -> tuple[Block, Array, Array] | None:
    placement = layer.source.placement
    area = part.grown(4)
    across, down = np.meshgrid(np.linspace(0, area.width, 9), np.linspace(0, area.height, 9))
    ground = moved(grid.transform, area.column + across, area.row + down)
    columns, rows = ~placement.transform @ transformer(grid.crs, placement.crs).transform(*ground)
    # A whole factor, and a window on its multiples, give every block the same reduced pixels.
    factor = max(1, int(grid.pixel_m / layer.source.pixel_m / WARP_OVERSAMPLING + 0.01))
    left, top = max(0, int(columns.min()) // factor), max(0, int(rows.min()) // factor)
    width = min(int(columns.max()) + factor, placement.width) // factor - left
    height = min(int(rows.max()) + factor, placement.height) // factor - top
    if width <= 0 or height <= 0:
        return None
    window = Window(left * factor, top * factor, width * factor, height * factor)
    pixels, valid = read_window(layer, window, (height, width))
    warped = np.zeros((len(pixels) + 1, part.height, part.width), np.uint8)
    reproject(
        np.concatenate([pixels, valid[None] * np.uint8(255)]),
        warped,
        src_transform=placement.transform @ Affine.scale(factor) @ Affine.translation(left, top),
        src_crs=placement.crs,
        dst_transform=grid.transform @ Affine.translation(part.column, part.row),
        dst_crs=grid.crs,
        resampling=resampling_for(grid.pixel_m / (layer.source.pixel_m * factor)),
    )
    return part, warped[:-1], warped[-1] >= 250
