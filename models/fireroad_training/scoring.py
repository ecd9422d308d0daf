"""A quick score of a model file on held-out examples."""

from collections.abc import Sequence

import cv2
import numpy as np
from skimage.morphology import skeletonize

from fireroad.detection.model import Model
from fireroad_training.examples import DISTANCE_STEPS, OVERSAMPLING, Example, distance_px

BUFFER_PX = 4


def centerline_f1(model: Model, examples: Sequence[Example]) -> float:
    """F1 of the thinned prediction against the labels, each matched within BUFFER_PX."""
    right = found = covered = wanted = 0
    for example in examples:
        height, width = example.image.shape[:2]
        small = (max(1, round(width / OVERSAMPLING)), max(1, round(height / OVERSAMPLING)))
        pixels = cv2.resize(example.image, small, interpolation=cv2.INTER_AREA)[..., :3]
        road = cv2.resize(model.probability(pixels.transpose(2, 0, 1)), (width, height))
        distance, known = example.labels[..., 0], example.labels[..., 1] > 0
        lines = skeletonize(road >= 255 * model.facts.threshold) & known
        truth = (distance == 0) & known
        right += int((distance[lines] <= BUFFER_PX * DISTANCE_STEPS).sum())
        covered += int((distance_px(lines)[truth] <= BUFFER_PX * OVERSAMPLING).sum())
        found, wanted = found + int(lines.sum()), wanted + int(truth.sum())
    correctness, completeness = right / max(found, 1), covered / max(wanted, 1)
    return float(2 * correctness * completeness / np.maximum(correctness + completeness, 1e-9))
