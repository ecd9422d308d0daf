"""Folders of images and masks, turned into placed images and road lines."""

import logging
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import rasterio
import shapely
from affine import Affine
from rasterio.enums import ColorInterp
from skimage.morphology import skeletonize

from fireroad.centerlines.thinning import chains_of
from fireroad.centerlines.tidy import prune_spurs
from fireroad.detection.blocks import outline
from fireroad.errors import FireroadError, ImageryError
from fireroad.geo import Array, geometry_array, local_crs
from fireroad.imagery.bands import read_bands
from fireroad.imagery.files import find_images, open_raster
from fireroad.imagery.placement import place
from fireroad.imagery.sites import Block, Grid
from fireroad.lines import merged
from fireroad.store.labels import Labels

ASSUMED_PIXEL_M = 1.0
MOST_CLASSES = 8
MASK_SUFFIXES = ("", "_mask", "_label", "_gt")

log = logging.getLogger(__name__)


def masked_tiles(
    folder: Path, pixel_m: float | None, bands: str | None, scratch: Path
) -> Iterator[tuple[Path, Labels]]:
    images = find_images([subfolder(folder, "images") or folder / "images"])
    masks, valid = (_by_name(subfolder(folder, name)) for name in ("masks", "valid"))
    if not pixel_m and not _own_pixel_m(images[0]):
        log.warning("%s: pixels of 1 m are assumed. --tile-pixel-m sets another size.", folder)
    for image in images:
        side_m = pixel_m or _own_pixel_m(image) or ASSUMED_PIXEL_M
        grid = Grid(local_crs(0, 0), Affine(side_m, 0, 100, 0, -side_m, 100), side_m)
        road = _marked(image, masks)
        if road is None:
            raise FireroadError(f"{image} needs a mask of the same name in {folder / 'masks'}.")
        if road.mean() > 0.5:
            raise FireroadError(
                f"The mask of {image} is mostly road. Roads must be white on black."
            )
        shown = _marked(image, valid)
        shown = np.ones_like(road) if shown is None else shown
        placed = Path(tempfile.mkdtemp(dir=scratch), f"{image.stem}.tif")
        _write_placed(image, placed, grid, bands, shown)
        whole, skeleton = Block(0, 0, *road.shape), np.pad(skeletonize(road), 1)
        lines = prune_spurs(merged(chains_of(skeleton, whole, whole.grown(1))))
        yield (
            placed,
            Labels(
                grid.to_lonlat(shapely.simplify(lines, 1)),
                geometry_array([]),
                grid.to_lonlat(outline(shown, whole)),
                grid.to_lonlat(outline(road, whole)),
            ),
        )


def subfolder(folder: Path, name: str) -> Path | None:
    return next((x for x in folder.glob("*") if x.name.lower() == name and x.is_dir()), None)


def _by_name(folder: Path | None) -> dict[str, Path]:
    return {file.stem.lower(): file for file in find_images([folder] if folder else [])}


def _own_pixel_m(image: Path) -> float | None:
    with open_raster(image) as dataset:
        try:
            return place(dataset, image, None).pixel_m
        except ImageryError:
            return None


def _marked(image: Path, masks: dict[str, Path]) -> Array | None:
    """Where the image's mask is bright, in any colour, or 1 among zeros."""
    stem = image.stem.lower().removesuffix("_sat")
    names = [image.stem.lower(), *(stem + suffix for suffix in MASK_SUFFIXES)]
    file = next((masks[name] for name in names if name in masks), None)
    if file is None:
        return None
    with open_raster(file) as mask, open_raster(image) as photograph:
        if mask.shape != photograph.shape:
            raise FireroadError(f"{file} and {image} differ in size. A mask must fit its image.")
        bands = np.nan_to_num(mask.read())
        if mask.colorinterp[0] == ColorInterp.palette:
            bands = np.array(list(mask.colormap(1).values()))[bands[0]].transpose(2, 0, 1)
    has_alpha = len(bands) in (2, 4)
    level = bands[: len(bands) - has_alpha].max(axis=0) * (bands[-1] > 0 if has_alpha else 1)
    values = np.unique(level)
    if 2 < len(values) <= MOST_CLASSES:  # more are the soft edges of one class
        raise FireroadError(
            f"{file} has the classes {', '.join(f'{x:g}' for x in values)}. "
            "Save it with road in white and all else in black."
        )
    return level > level.max() / 2


def _write_placed(image: Path, target: Path, grid: Grid, order: str | None, shown: Array) -> None:
    with open_raster(image) as dataset:
        bands = read_bands(dataset, image, 0, order)
        pixels = dataset.read([*bands.rgb, bands.infrared] if bands.infrared else bands.rgb)
    count, height, width = pixels.shape
    with rasterio.open(
        target, "w", "GTiff", width, height, count, grid.crs, grid.transform, pixels.dtype
    ) as placed:
        placed.colorinterp = [
            ColorInterp[name] for name in ("red", "green", "blue", "undefined")[:count]
        ]
        placed.write(pixels)
        placed.write_mask(shown)
