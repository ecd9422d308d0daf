"""A quick score of a model file on held-out examples."""

from collections.abc import Sequence

import cv2
import numpy as np
from skimage.morphology import skeletonize

from fireroad.detection.blocks import CONTEXT_PX
from fireroad.detection.model import Model
from fireroad.evaluation.measures import harmonic_mean
from fireroad.geo import Array
from fireroad.imagery.sites import Block
from fireroad_training.examples import DISTANCE_STEPS, Example, distance_px

BUFFER_UNITS = 4
PART_PX = 1024


def centerline_f1(model: Model, examples: Sequence[Example]) -> float:
    """F1 of the thinned prediction against the labels, each matched within BUFFER_UNITS."""
    right = found = covered = wanted = 0
    for example in examples:
        lines, truth = _centerlines(model, example), example.road_pixels()
        right += int((example.labels[lines][:, 0] <= BUFFER_UNITS * DISTANCE_STEPS).sum())
        covered += int((distance_px(lines)[*truth.T] <= BUFFER_UNITS * example.scale.unit_px).sum())
        found, wanted = found + int(lines.sum()), wanted + len(truth)
    return harmonic_mean(right / max(found, 1), covered / max(wanted, 1))


def _centerlines(model: Model, example: Example) -> Array:
    size = example.image.shape[1::-1]
    zoom = example.scale.pixel_m / model.facts.pixel_m
    small = [max(1, round(side * zoom)) for side in size]
    bands = cv2.split(example.image)[: len(model.facts.bands)]
    pixels = np.stack([cv2.resize(band, small, interpolation=cv2.INTER_AREA) for band in bands])
    whole, road = Block(0, 0, *pixels.shape[1:]), np.empty(pixels.shape[1:], np.uint8)
    for part in whole.cut(PART_PX):
        window = part.grown(CONTEXT_PX).overlap(whole) or part
        seen = model.probability(pixels[:, *window.within(whole)])
        road[part.within(whole)] = seen[part.within(window)]
    is_road = cv2.resize(road, size) >= 255 * model.facts.threshold
    return skeletonize(is_road) & (example.labels[..., 1] > 0)
