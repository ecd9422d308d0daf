"""Labelled imagery, loaded from folders and split into training and held-out ground."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import shapely
from rasterio.features import rasterize
from skimage.morphology import skeletonize

from fireroad.errors import TrainingError
from fireroad.geo import Array
from fireroad.imagery.files import find_images, open_raster
from fireroad.imagery.reading import read_block
from fireroad.imagery.sites import Site, plan_sites
from fireroad.imagery.source import open_source
from fireroad.store.vectors import read_geometries

ROADS_FILE = "roads.gpkg"
TILE_PIXEL_M = 1.0  # tiles with masks carry no georeferencing
OVERSAMPLING = 1.5  # turning a crop blurs it, so examples are kept finer than the model's pixels
DISTANCE_STEPS = 16  # per model pixel, so that a distance fits in a byte
DOUBT_PX = 4  # how far from a footpath the truth is unknown
MOST_SITE_PIXELS = 1_000_000_000


@dataclass(frozen=True)
class Example:
    image: Array  # (height, width, 4): red, green, blue, and 255 where there is imagery
    labels: Array  # (height, width, 2): distance to a centerline, and 255 where that is known

    def road_pixels(self) -> Array:
        return np.argwhere((self.labels[..., 0] == 0) & (self.labels[..., 1] > 0))

    def split(self, held_out: float) -> tuple["Example", "Example"]:
        """Cut across the longer side, so that the far strip holds that share of the roads."""
        axis = int(np.argmax(self.image.shape[:2]))
        along = self.road_pixels()[:, axis]
        side = self.image.shape[axis]
        cut = int(np.quantile(along, 1 - held_out) if len(along) else side * (1 - held_out))
        cut = min(max(cut, 1), side - 1)
        images, labels = np.split(self.image, [cut], axis), np.split(self.labels, [cut], axis)
        near, far = (
            replace(self, image=np.ascontiguousarray(image), labels=np.ascontiguousarray(label))
            for image, label in zip(images, labels, strict=True)
        )
        return near, far


def load_examples(folder: Path, pixel_m: float) -> list[Example]:
    """Load every scene under a folder, or its `images` and `masks`."""
    if (folder / "masks").is_dir():
        examples = [_tile(image, folder, pixel_m) for image in find_images([folder / "images"])]
    else:
        scenes = sorted(folder.rglob(ROADS_FILE))
        examples = [example for roads in scenes for example in _scene(roads, pixel_m)]
    if not any(len(example.road_pixels()) for example in examples):
        raise TrainingError(
            f"{folder} holds no labelled roads. It needs scenes (images beside a {ROADS_FILE} "
            "whose layer `roads` overlaps them), or the folders `images` and `masks`."
        )
    return examples


def _scene(roads_file: Path, pixel_m: float) -> Iterator[Example]:
    roads, paths, footprint = (
        read_geometries(roads_file, layer) for layer in ("roads", "paths", "footprint")
    )
    if roads is None:
        raise TrainingError(f"{roads_file} has no layer named `roads`. Rename its road layer.")
    sources = [open_source(image, np.inf) for image in find_images([roads_file.parent])]
    for site in plan_sites(sources, pixel_m / OVERSAMPLING):
        if site.extent.height * site.extent.width > MOST_SITE_PIXELS:
            raise TrainingError(f"{roads_file.parent} is too large to train on. Use a part of it.")
        pixels, valid = read_block(site, site.extent)
        known = valid if footprint is None else valid & _burn(footprint, site)
        doubtful = None if paths is None else _burn(paths, site)
        yield _example(pixels.transpose(1, 2, 0), valid, _burn(roads, site), known, doubtful)


def _burn(geometries: Array, site: Site) -> Array:
    extent = site.extent
    shapes = shapely.transform(
        site.grid.to_pixels(geometries), lambda xy: xy - (extent.column, extent.row)
    )
    shapes = shapes[shapely.intersects(shapes, shapely.box(0, 0, extent.width, extent.height))]
    return rasterize(shapes, (extent.height, extent.width), dtype="uint8") > 0


def _tile(image: Path, folder: Path, pixel_m: float) -> Example:
    def read(path: Path, bands: list[int]) -> Array:
        with open_raster(path) as dataset:
            return dataset.read([min(band, dataset.count) for band in bands]).transpose(1, 2, 0)

    def companion(kind: str) -> Array | None:
        files = sorted(file for file in (folder / kind).glob("*") if file.stem == image.stem)
        band = read(files[0], [1]) if files else None
        return None if band is None else resize(np.uint8(255) * (band > band.max() / 2)) > 127

    def resize(array: Array) -> Array:
        scale = TILE_PIXEL_M * OVERSAMPLING / pixel_m
        method = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
        return cv2.resize(array, None, fx=scale, fy=scale, interpolation=method)

    pixels, mask, valid = resize(read(image, [1, 2, 3])), companion("masks"), companion("valid")
    if mask is None or mask.shape != pixels.shape[:2]:
        raise TrainingError(f"{image} needs a mask of the same name and size in `masks`.")
    valid = np.ones_like(mask) if valid is None else valid
    return _example(pixels, valid, skeletonize(mask), valid, None)


def _example(
    pixels: Array, valid: Array, centerlines: Array, known: Array, doubtful: Array | None
) -> Example:
    distance = distance_px(centerlines) / OVERSAMPLING
    if doubtful is not None:
        near_path = distance_px(doubtful) / OVERSAMPLING < DOUBT_PX
        known = known & ~(near_path & (distance > DOUBT_PX - 1))
    steps = (distance.clip(0, 255 / DISTANCE_STEPS) * DISTANCE_STEPS).astype(np.uint8)
    full = np.uint8(255)
    image = np.ascontiguousarray(np.dstack([pixels, valid * full]))  # or each crop copies it
    return Example(image, np.dstack([steps, known * full]))


def distance_px(marked: Array) -> Array:
    return cv2.distanceTransform((~marked).astype(np.uint8), cv2.DIST_L2, 5)
