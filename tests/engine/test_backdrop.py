"""The imagery that the window, the page and the exports show."""

from dataclasses import replace

import numpy as np
import pytest
import rasterio
import shapely
from rasterio.warp import Resampling, reproject

from fireroad.imagery.backdrop import Backdrop
from fireroad.imagery.sites import Block
from fireroad.mercator import MERCATOR, to_world
from support import SIZE_M, at, coverage, on_earth, write_image, write_part

SHIFTS = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]


def backdrop_of(*images):
    return Backdrop.of([replace(coverage(0, 0, 1, 1), image=image) for image in images])


def block_over(zoom, *box):
    world = to_world(shapely.get_coordinates(on_earth(shapely.box(*box)))) * 256 * 2**zoom
    (left, top), (right, bottom) = world.min(axis=0).astype(int), world.max(axis=0).astype(int)
    return Block(*map(int, (top, left, bottom - top, right - left)))


def view(backdrop, zoom, *box):
    return backdrop.read(backdrop.grid(zoom), block_over(zoom, *box)).astype(int)


@pytest.mark.parametrize("zoom", [15, 17, 18, 20])
@pytest.mark.parametrize(
    "layout", [{}, {"tiled": True, "compress": "jpeg", "photometric": "ycbcr"}]
)
def test_tiles_agree_with_gdals_warp_and_with_each_other(pixels, tmp_path, zoom, layout):
    backdrop = backdrop_of(image := write_image(tmp_path / "a.tif", pixels, **layout))
    column, row = (to_world(at(200, 170)[::-1]) * 2 ** (zoom - 1)).astype(int).tolist()
    whole = backdrop.tile(zoom, column, row, 512).astype(int)
    parts = [[[backdrop.tile(zoom, 2 * column + x, 2 * row + y)] for x in (0, 1)] for y in (0, 1)]
    assert abs(np.block(parts) - whole).mean() < 0.05
    wanted, grid = np.zeros((3, 512, 512), np.uint8), backdrop.grid(zoom)
    transform = grid.transform @ grid.transform.translation(512 * column, 512 * row)
    with rasterio.open(image) as source:
        options = {"dst_transform": transform, "dst_crs": MERCATOR}
        reproject(
            rasterio.band(source, [1, 2, 3]), wanted, resampling=Resampling.bilinear, **options
        )
    shown, wanted = whole[..., 3] == 255, wanted.transpose(1, 2, 0)
    assert shown.mean() == pytest.approx(wanted.any(axis=2).mean(), rel=0.03)
    errors = {x: abs(whole[..., :3] - np.roll(wanted, x, (0, 1)))[shown].mean() for x in SHIFTS}
    assert min(errors, key=errors.get) == (0, 0) and errors[0, 0] < 5


@pytest.mark.parametrize("zoom", [13, 15, 17, 19])
def test_adjoining_files_show_no_seam(pixels, image, tmp_path, zoom):
    parts = [write_part(tmp_path / f"{a}.tif", pixels, a, b) for a, b in ((0, 203), (203, 420))]
    joined, whole = (view(backdrop_of(*x), zoom, 40, 40, 380, 280) for x in (parts, [image]))
    assert (joined[..., 3] == 255).all() and abs(joined - whole).mean(axis=(0, 2)).max() < 8


def test_a_collar_is_clear_and_the_world_beyond_too(pixels, tmp_path):
    framed = pixels.copy()
    framed[:, :, : pixels.shape[2] // 4] = 0
    backdrop = backdrop_of(write_image(tmp_path / "a.tif", framed, tiled=True))
    for zoom in (15, 18):
        assert not view(backdrop, zoom, -50, 0, 95, SIZE_M[1])[..., 3].any()
        assert view(backdrop, zoom, 130, 20, 400, 300)[..., 3].all()
    assert backdrop.tile(0, 0, 0)[..., 3].sum() <= 255 and not backdrop.tile(9, 0, 0).any()


@pytest.mark.parametrize("zoom", [16, 18])
@pytest.mark.parametrize(
    "layout", [{}, {"tiled": True, "compress": "jpeg", "photometric": "ycbcr"}]
)
def test_an_image_that_is_cut_short_shows_its_first_part(pixels, tmp_path, zoom, layout):
    image = write_image(tmp_path / "a.tif", pixels, **layout)
    image.write_bytes(image.read_bytes()[: image.stat().st_size * 6 // 10])
    backdrop = backdrop_of(image)
    assert view(backdrop, zoom, 10, 10, 400, 60)[..., 3].all()
    assert not view(backdrop, zoom, 10, 280, 400, 310)[..., 3].any()
    assert len(backdrop.troubles) == 1 and "damaged" in backdrop.troubles[0]


def test_imagery_returns_when_its_drive_does(pixels, tmp_path):
    backdrop = backdrop_of(image := write_image(tmp_path / "a.tif", pixels))
    image.rename(away := tmp_path / "away")
    assert not view(backdrop, 17, 10, 10, 90, 90).any() and backdrop.troubles
    away.rename(image)
    assert view(backdrop, 17, 10, 10, 90, 90)[..., 3].all() and not backdrop.troubles
