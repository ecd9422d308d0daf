"""An endless supply of turned, scaled and repainted crops of the examples."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from fireroad.detection.model import Model
from fireroad.geo import Array
from fireroad_training import painting
from fireroad_training.examples import DISTANCE_STEPS, OVERSAMPLING, Example
from fireroad_training.scoring import mistakes

CROP_PX = 224
SPOT_SHARES = {"road": 0.5, "break": 0.13, "false road": 0.22, "anywhere": 0.15}
GROUND_STEP_PX = 16
WOODS_BRIGHTNESS = 60
PAINTING_PIXEL_M = 2.0  # trees and ruts cannot be painted on coarser pixels


class Collection:
    """The examples of one folder, with the spots that crops are centred on."""

    def __init__(self, examples: Sequence[Example], start: Model | None = None) -> None:
        self.examples = examples
        coarse = np.s_[::GROUND_STEP_PX, ::GROUND_STEP_PX]
        known = [example.labels[coarse][..., 1] > 0 for example in examples]
        self.spots = {
            "road": _numbered([example.road_pixels()[::8] for example in examples]),
            "anywhere": _numbered([np.argwhere(mask) * GROUND_STEP_PX for mask in known]),
        }
        if start:
            false, breaks = zip(*(mistakes(start, example) for example in examples), strict=True)
            self.spots |= {"false road": _numbered(false), "break": _numbered(breaks)}

    def crop(self, rng: Generator, around: str) -> tuple[Array, Array, Array, Array]:
        """Image from 0 to 1, where it is valid, distance to a road, and where that is known."""
        spots = self.spots[
            next(x for x in (around, "road", "anywhere") if len(self.spots.get(x, ())))
        ]
        number, row, column = spots[rng.integers(len(spots))]
        zoom, angle = np.exp(rng.uniform(-0.25, 0.25)), rng.uniform(0, 2 * np.pi)
        cos, sin = np.cos(angle), np.sin(angle)
        turn = np.array([[cos, -sin], [sin, cos]]) * (1, rng.choice([-1, 1])) * OVERSAMPLING / zoom
        spot_in_crop = rng.uniform(0.15, 0.85, 2) * CROP_PX
        matrix = np.column_stack([turn, (column, row) - turn @ spot_in_crop])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        example = self.examples[number]
        image, labels = (
            cv2.warpAffine(array, matrix, (CROP_PX, CROP_PX), flags=flags)
            for array in (example.image, example.labels)
        )
        known = labels[..., 1] == 255
        distance = np.where(known, labels[..., 0], 255) * np.float32(zoom / DISTANCE_STEPS)
        rgb = cv2.cvtColor(image, cv2.COLOR_RGBA2RGB) * np.float32(1 / 255)
        return rgb, image[..., 3] == 255, distance, known


def _numbered(spots: Sequence[Array]) -> Array:
    return np.concatenate([np.insert(part, 0, number, axis=1) for number, part in enumerate(spots)])


class Crops:
    def __init__(
        self, collections: Sequence[Collection], shares: Sequence[float], pixel_m: float
    ) -> None:
        self.collections = collections
        self.shares = np.array(shares) / sum(shares)
        self.paints = pixel_m < PAINTING_PIXEL_M

    def batch(self, rng: Generator, size: int) -> tuple[Array, Array, Array]:
        """Pixels (size, height, width, 3) from 0 to 255, road distance, and where it is known."""
        pixels, distance, known = zip(*(self._one(rng) for _ in range(size)), strict=True)
        return np.stack(pixels), np.stack(distance), np.stack(known)

    def _one(self, rng: Generator) -> tuple[Array, Array, Array]:
        collection = self.collections[rng.choice(len(self.collections), p=self.shares)]
        around = rng.choice(list(SPOT_SHARES), p=list(SPOT_SHARES.values()))
        image, valid, distance, known = collection.crop(rng, around)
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
