"""Comparing what a model file finds with the labels: a quick score, and its false roads."""

from collections.abc import Sequence

import cv2
import numpy as np
from skimage.morphology import skeletonize

from fireroad.detection.model import Model
from fireroad.geo import Array
from fireroad_training.examples import DISTANCE_STEPS, OVERSAMPLING, Example, distance_px

BUFFER_PX = 4
PLAINLY_FALSE_PX = 8  # a label can be a few metres off, but not this far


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


def false_roads(model: Model, example: Example) -> Array:
    """The pixels where the model draws a road and the labels have none: railways, gullies."""
    far = example.labels[..., 0] > PLAINLY_FALSE_PX * DISTANCE_STEPS
    return np.argwhere(_centerlines(model, example) & far)


def _centerlines(model: Model, example: Example) -> Array:
    height, width = example.image.shape[:2]
    small = (max(1, round(width / OVERSAMPLING)), max(1, round(height / OVERSAMPLING)))
    pixels = cv2.resize(example.image, small, interpolation=cv2.INTER_AREA)[..., :3]
    road = cv2.resize(model.probability(pixels.transpose(2, 0, 1)), (width, height))
    return skeletonize(road >= 255 * model.facts.threshold) & (example.labels[..., 1] > 0)
