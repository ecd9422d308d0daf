"""Comparing what a model file finds with the labels: a quick score, and its mistakes."""

from collections.abc import Sequence

import cv2
import numpy as np
from skimage.morphology import skeletonize

from fireroad.detection.model import Model
from fireroad.geo import Array
from fireroad_training.examples import DISTANCE_STEPS, OVERSAMPLING, Example, distance_px

BUFFER_PX = 4
PLAINLY_WRONG_PX = 8  # a label can be a few metres off, but not this far


def centerline_f1(model: Model, examples: Sequence[Example]) -> float:
    """F1 of the thinned prediction against the labels, each matched within BUFFER_PX."""
    right = found = covered = wanted = 0
    for example in examples:
        lines, truth = _centerlines(model, example), example.road_pixels()
        right += int((example.labels[lines][:, 0] <= BUFFER_PX * DISTANCE_STEPS).sum())
        covered += int((distance_px(lines)[*truth.T] <= BUFFER_PX * OVERSAMPLING).sum())
        found, wanted = found + int(lines.sum()), wanted + len(truth)
    correctness, completeness = right / max(found, 1), covered / max(wanted, 1)
    return 2 * correctness * completeness / max(correctness + completeness, 1e-9)


def mistakes(model: Model, example: Example) -> tuple[Array, Array]:
    """The pixels of false roads (railways, gullies), and of short breaks in true ones."""
    lines, roads = _centerlines(model, example), example.road_pixels()
    far = example.labels[..., 0] > PLAINLY_WRONG_PX * DISTANCE_STEPS
    missed_by_px = distance_px(lines)[*roads.T] / OVERSAMPLING
    # Far from anything found, a labelled road is most likely hidden, and teaches only guessing.
    breaks = roads[(missed_by_px > PLAINLY_WRONG_PX - 2) & (missed_by_px < 2 * PLAINLY_WRONG_PX)]
    return np.argwhere(lines & far), breaks


def _centerlines(model: Model, example: Example) -> Array:
    height, width = example.image.shape[:2]
    small = (max(1, round(width / OVERSAMPLING)), max(1, round(height / OVERSAMPLING)))
    pixels = cv2.resize(example.image, small, interpolation=cv2.INTER_AREA)[..., :3]
    road = cv2.resize(model.probability(pixels.transpose(2, 0, 1)), (width, height))
    return skeletonize(road >= 255 * model.facts.threshold) & (example.labels[..., 1] > 0)
