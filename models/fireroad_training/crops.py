"""An endless supply of turned, scaled and repainted crops of the examples."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from fireroad.geo import Array
from fireroad_training import painting
from fireroad_training.examples import DISTANCE_STEPS, Example
from fireroad_training.method import Batch, Material

# Centring crops on a model's false roads does harm: many are true roads that the labels lack.
SPOT_SHARES = {"road": 0.72, "anywhere": 0.28}
GROUND_STEP_PX = 16
WOODS_BRIGHTNESS = 60
PAINTING_PIXEL_M = (0.7, 2.0)  # painted trees and ruts are of a size that suits these


class Collection:
    """The examples of one folder, with the spots that crops are centred on."""

    def __init__(self, examples: Sequence[Example], side: int) -> None:
        self.examples, self.side = examples, side
        coarse = np.s_[::GROUND_STEP_PX, ::GROUND_STEP_PX]
        known = [example.labels[coarse][..., 1] > 0 for example in examples]
        self.spots = {
            "road": _numbered([example.road_pixels()[::8] for example in examples]),
            "anywhere": _numbered([np.argwhere(mask) * GROUND_STEP_PX for mask in known]),
        }

    def crop(self, rng: Generator, around: str) -> tuple[Array, Array, Array, Array]:
        """Image from 0 to 1, where it is valid, distance to a road, and where that is known."""
        spots = self.spots[around if len(self.spots[around]) else "road"]
        number, row, column = spots[rng.integers(len(spots))]
        example = self.examples[number]
        zoom, angle = np.exp(rng.uniform(-0.25, 0.25)), rng.uniform(0, 2 * np.pi)
        cos, sin = np.cos(angle), np.sin(angle)
        turn = np.array([[cos, -sin], [sin, cos]]) * (1, rng.choice([-1, 1]))
        turn *= example.scale.oversampling / zoom
        spot_in_crop = rng.uniform(0.15, 0.85, 2) * self.side
        matrix = np.column_stack([turn, (column, row) - turn @ spot_in_crop])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        image, labels = (
            cv2.warpAffine(array, matrix, (self.side, self.side), flags=flags)
            for array in (example.image, example.labels)
        )
        known = labels[..., 1] == 255
        distance = np.where(known, labels[..., 0], 255) * np.float32(zoom / DISTANCE_STEPS)
        bands = cv2.merge(cv2.split(image)[:-1]) * np.float32(1 / 255)
        return bands, image[..., -1] == 255, distance, known


def _numbered(spots: Sequence[Array]) -> Array:
    return np.concatenate([np.insert(part, 0, number, axis=1) for number, part in enumerate(spots)])


class Crops:
    samples = None

    def __init__(self, material: Material) -> None:
        self.collections = [Collection(examples, material.crop_px) for examples in material.folders]
        self.shares = np.array(material.shares) / sum(material.shares)
        finest_m, coarsest_m = PAINTING_PIXEL_M
        self.paints = finest_m < material.folders[0][0].scale.model_pixel_m < coarsest_m

    def batch(self, step: int, size: int) -> Batch:
        rng = np.random.default_rng(step)
        pixels, distance, known = zip(*(self._one(rng) for _ in range(size)), strict=True)
        return np.stack(pixels), np.stack(distance), np.stack(known)

    def _one(self, rng: Generator) -> tuple[Array, Array, Array]:
        collection = self.collections[rng.choice(len(self.collections), p=self.shares)]
        around = rng.choice(list(SPOT_SHARES), p=list(SPOT_SHARES.values()))
        image, valid, distance, known = collection.crop(rng, around)
        if image.shape[2] > 3:  # paint has no infrared, and recolouring would falsify NDVI
            return (image * np.float32(255 * rng.lognormal(0, 0.2))).clip(0, 255), distance, known
        image[~valid] = cv2.mean(image, valid.view(np.uint8))[:3]  # black would skew the painting
        if self.paints:
            if rng.random() < (0.5 if around == "anywhere" else 0.03):
                image, track = painting.paint_track(rng, image)
                distance = np.minimum(distance, track)
            if rng.random() < 0.25:
                image = self._under_trees(rng, image)
            if rng.random() < 0.15:
                image = painting.paint_shadows(rng, image)
        if rng.random() < 0.08:
            image = painting.paint_smoke(rng, image)
        image = painting.change_camera(rng, image) * 255
        image[~valid] = 0
        return image, distance, known

    def _under_trees(self, rng: Generator, image: Array) -> Array:
        for _ in range(3):
            woods, valid, distance, _ = self.collections[0].crop(rng, "anywhere")
            if valid.all() and distance.min() > 1 and woods.mean() * 255 < WOODS_BRIGHTNESS:
                return painting.paint_canopy(rng, image, woods)
        return image
