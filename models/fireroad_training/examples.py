"""Labelled scenes as arrays, split into training and held-out ground."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
import shapely
from rasterio.features import rasterize

from fireroad.detection.blocks import CONTEXT_PX
from fireroad.errors import TrainingError
from fireroad.evaluation.scenes import Scene
from fireroad.geo import Array, geometry_array
from fireroad.imagery.reading import read_block
from fireroad.imagery.sites import Block, Site, plan_sites

DISTANCE_STEPS = 16  # to a unit, so that a distance fits in a byte
DOUBT_UNITS = 4  # how far from a footpath the truth is unknown
PART_PX = 6144  # a site is loaded in parts, so that ground without labels costs no memory
MOST_PIXELS = 1_500_000_000  # 9 GB


@dataclass(frozen=True)
class Scale:
    """Distances to a road are in *units*: the model's pixels, but never less than a metre."""

    model_pixel_m: float
    oversampling: float  # turning a crop blurs it, so examples can be finer than the model

    @property
    def pixel_m(self) -> float:
        return self.model_pixel_m / self.oversampling

    @property
    def unit_px(self) -> float:
        return max(self.model_pixel_m, 1) / self.pixel_m


@dataclass(frozen=True)
class Example:
    image: Array  # (height, width, bands + 1): the bands, and 255 where there is imagery
    labels: Array  # (height, width, 2): distance to a centerline, and 255 where that is known
    scale: Scale

    def road_pixels(self) -> Array:
        return np.argwhere((self.labels[..., 0] == 0) & (self.labels[..., 1] > 0))

    def split(self, held_out: float) -> tuple["Example", "Example"]:
        """Cut across the longer side, so that the far strip holds that share of the roads."""
        axis = int(np.argmax(self.image.shape[:2]))
        along = self.road_pixels()[:, axis]
        side = self.image.shape[axis]
        cut = int(np.quantile(along, 1 - held_out) if len(along) else side * (1 - held_out))
        cut = min(max(cut, 1), side - 1)
        # The far strip keeps some of the near side to look at, but none of its labels.
        context = min(cut, round(CONTEXT_PX * self.scale.oversampling))
        near, far = (
            replace(self, image=self.image.take(part, axis), labels=self.labels.take(part, axis))
            for part in (range(cut), range(cut - context, side))
        )
        far.labels.swapaxes(0, axis)[:context, :, 1] = 0
        return near, far


def load_examples(scenes: list[Scene], scale: Scale, infrared: bool = False) -> Iterator[Example]:
    parts = [part for scene in scenes for part in _labelled_parts(scene, scale, infrared)]
    if sum(block.height * block.width for *_, block in parts) > MOST_PIXELS:
        raise TrainingError(
            f"At {scale.model_pixel_m:g} m a pixel, training holds at most "
            f"{MOST_PIXELS * scale.pixel_m**2 / 1e6:,.0f} km² of imagery. Use a part of it."
        )
    return (_example(*part, scale) for part in parts)


def _labelled_parts(
    scene: Scene, scale: Scale, infrared: bool
) -> Iterator[tuple[Scene, Site, Block]]:
    for site in plan_sites(scene.sources, scale.pixel_m, infrared):
        ground = site.grid.to_pixels(scene.labels.ground)
        for block in site.blocks(PART_PX):
            if min(block.height, block.width) > 1 and ground.intersects(block.box()):
                yield scene, site, block


def _example(scene: Scene, site: Site, block: Block, scale: Scale) -> Example:
    pixels, valid = read_block(site, block)
    distance = distance_px(_burn(scene.labels.roads, site, block)) / scale.unit_px
    known = valid & _burn(geometry_array([scene.labels.ground]), site, block)
    if len(scene.labels.doubtful):
        to_path = distance_px(_burn(scene.labels.doubtful, site, block)) / scale.unit_px
        known &= (to_path >= DOUBT_UNITS) | (distance <= DOUBT_UNITS - 1)
    steps = (distance.clip(0, 255 / DISTANCE_STEPS) * DISTANCE_STEPS).astype(np.uint8)
    full = np.uint8(255)
    image = np.ascontiguousarray(np.dstack([*pixels, valid * full]))  # or each crop copies it
    return Example(image, np.dstack([steps, known * full]), scale)


def _burn(geometries: Array, site: Site, block: Block) -> Array:
    shapes = site.grid.to_pixels(geometries)
    shapes = shapes[shapely.intersects(shapes, block.box())]
    shapes = shapely.transform(shapes, lambda xy: xy - (block.column, block.row))
    return rasterize(shapes, (block.height, block.width), dtype="uint8") > 0


def distance_px(marked: Array) -> Array:
    return cv2.distanceTransform((~marked).astype(np.uint8), cv2.DIST_L2, 5)
