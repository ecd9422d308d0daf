"""A fixed set of square samples, gone through in epochs."""

from collections.abc import Callable

import numpy as np

from fireroad.geo import Array
from fireroad_training.examples import DISTANCE_STEPS, Example
from fireroad_training.method import Batch, Material


class Samples:
    def __init__(
        self, material: Material, corners: Callable[[Example, int], Array], views: int
    ) -> None:
        """`views` is 1, or 8 for each quarter turn and its mirror image."""
        self._side, self._views = material.crop_px, views
        self._places = [
            (example, row, column)
            for folder in material.folders
            for example in folder
            for row, column in corners(example, self._side).tolist()
        ]
        self.samples = len(self._places) * views

    def batch(self, step: int, size: int) -> Batch:
        epoch, first = divmod(step * size, self.samples)
        order = np.random.default_rng(epoch).permutation(self.samples)
        chosen = order.take(range(first, first + size), mode="wrap").tolist()
        images, labels = map(np.stack, zip(*map(self._sample, chosen), strict=True))
        return images[..., :-1], labels[..., 0] / DISTANCE_STEPS, labels[..., 1] > 0

    def _sample(self, number: int) -> tuple[Array, Array]:
        place, view = divmod(number, self._views)
        example, row, column = self._places[place]

        def cut(array: Array) -> Array:
            part = array[max(row, 0) : row + self._side, max(column, 0) : column + self._side]
            top, left = max(-row, 0), max(-column, 0)
            square = np.zeros((self._side, self._side, array.shape[2]), np.uint8)
            square[top : top + part.shape[0], left : left + part.shape[1]] = part
            return np.rot90(square[:, ::-1] if view >= 4 else square, view)

        return cut(example.image), cut(example.labels)


def first_road_pixels(example: Example, step: int) -> Array:
    """In each cell of a grid that holds any road, the first road pixel in reading order."""
    road = example.road_pixels()
    return road[np.unique(road // step, axis=0, return_index=True)[1]]
