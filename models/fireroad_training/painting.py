"""Changes painted onto training crops, to show the model what the labelled data lacks.

Images are float32 (height, width, 3) from 0 to 1.
"""

import cv2
import numpy as np
from numpy.random import Generator

from fireroad.geo import Array
from fireroad_training.examples import distance_px

LUMINANCE = np.array([0.3, 0.5, 0.2], np.float32)


def _noise(rng: Generator, size: int, grain_px: float) -> Array:
    cells = max(2, int(size / grain_px))
    coarse = rng.standard_normal((cells, cells), dtype=np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)


def _blobs(rng: Generator, size: int) -> Array:
    """Soft patches the size of a few trees, clumped as woods are."""
    field = _noise(rng, size, rng.uniform(4, 10)) + 0.7 * _noise(rng, size, 50)
    return ((field - rng.uniform(0.3, 1.1)) * 5).clip(0, 1)


def _mix(under: Array, over: Array, cover: Array) -> Array:
    return cv2.blendLinear(under, over, 1 - cover, cover)


def _winding_path(rng: Generator, size: int) -> Array:
    """Points 1 pixel apart that pass (0, 0) half-way. Some turn a hairpin there."""
    bends = np.convolve(rng.standard_normal(2 * size), np.hanning(size // 4), "same")
    bends *= rng.uniform(0, 0.004)
    if rng.random() < 0.4:
        turn_px = rng.integers(4, 28)
        bends[size : size + turn_px] += rng.choice([-1, 1]) * rng.uniform(2.2, 3.0) / turn_px
    heading = rng.uniform(0, 2 * np.pi) + np.cumsum(bends)
    path = np.cumsum(np.column_stack([np.cos(heading), np.sin(heading)]), axis=0)
    return path - path[size]


def paint_track(rng: Generator, image: Array) -> tuple[Array, Array]:
    """Draw a dirt track, at times with a dead-end branch. Also returns the distance from it."""
    size = len(image)
    paths = [_winding_path(rng, size) + rng.uniform(0.2, 0.8, 2) * size]
    if rng.random() < 0.4:
        branch = _winding_path(rng, size)[: rng.integers(30, 100)]
        paths.append(branch - branch[0] + paths[0][size + rng.integers(-40, 40)])
    canvas = np.zeros((2 * size, 2 * size), np.uint8)
    cv2.polylines(canvas, [np.rint(2 * path + 0.5).astype(np.int32) for path in paths], False, (1,))
    distance = cv2.resize(distance_px(canvas > 0), (size, size), interpolation=cv2.INTER_AREA) / 2

    half_width = rng.uniform(1.2, 3.0) + 0.2 * _noise(rng, size, 5)
    cover = (half_width + 0.5 - distance).clip(0, 1)
    if rng.random() < 0.3:  # two ruts with grass between
        cover *= (distance + 0.1).clip(0.3, 1)
    cover *= (rng.uniform(0.55, 1.0) + 0.2 * _noise(rng, size, 15)).clip(0.1, 1)
    ground = np.array(cv2.mean(image)[:3])
    warmth = rng.uniform(0, 0.16)
    soil = (ground.max() + rng.uniform(0.05, 0.3)) * np.array([1, 1 - warmth / 2, 1 - 1.5 * warmth])
    surface = (0.25 * image + (soil - 0.25 * ground)).astype(np.float32)
    return _mix(image, surface, cover.astype(np.float32)), distance


def paint_canopy(rng: Generator, image: Array, woods: Array) -> Array:
    return _mix(image, woods, _blobs(rng, len(image)))


def paint_shadows(rng: Generator, image: Array) -> Array:
    shade = (rng.uniform(0.2, 0.6) * np.array([0.9, 1.0, 1.2])).astype(np.float32)
    return _mix(image, cv2.transform(image, np.diag(shade)), _blobs(rng, len(image)))


def paint_smoke(rng: Generator, image: Array) -> Array:
    cover = (rng.uniform(0.1, 0.35) + 0.15 * _noise(rng, len(image), 90)).clip(0, 0.7)
    return _mix(image, np.full_like(image, rng.uniform(0.5, 0.9)), cover)


def change_camera(rng: Generator, image: Array) -> Array:
    """Another sensor, season and processing: colour, exposure, sharpness and noise."""
    saturation = 0.0 if rng.random() < 0.05 else rng.uniform(0.5, 1.4)
    colours = saturation * np.eye(3) + (1 - saturation) * LUMINANCE
    if rng.random() < 0.2:  # green turns to straw in summer
        colours[0] += rng.uniform(0.3, 1.2) * np.array([-1, 1, 0])
    colours *= np.exp(rng.normal(0, 0.05, (3, 1)))
    if rng.random() < 0.08:  # files do not always tell their band order
        colours = colours[::-1]
    mean = float(np.mean(cv2.mean(image)[:3]))
    contrast = np.exp(rng.normal(0, 0.25))
    level = np.clip(mean * np.exp(rng.normal(0.05, 0.25)), 0.08, 0.8)
    offset = np.full((3, 1), level - contrast * mean)
    image = cv2.transform(image, np.hstack([colours * contrast, offset]))
    image = cv2.pow(image.clip(1e-3, 1), np.exp(rng.normal(0, 0.15)))
    if rng.random() < 0.4:
        blurred = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.6, 1.3))
        softness = rng.uniform(-0.8, 1.0)
        image = cv2.addWeighted(image, 1 - softness, blurred, softness, 0)
    if rng.random() < 0.2:
        image = image + rng.uniform(0, 0.025) * rng.standard_normal(
            (*image.shape[:2], 1), np.float32
        )
    return image.clip(0, 1)
