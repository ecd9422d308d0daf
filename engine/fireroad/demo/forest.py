"""Drawing an orthophoto of a forest with tracks. Positions are metres east and south."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter
from scipy.interpolate import CubicSpline

from fireroad.geo import Array

PIXEL_M = 0.5
TREES_PER_M2 = 0.022
MEADOW = np.array([96, 118, 66], np.float32)
DRY_GRASS = np.array([138, 136, 88], np.float32)
FOREST_FLOOR = np.array([52, 66, 44], np.float32)
SOIL = np.array([186, 174, 150], np.float32)
SHADE = np.array([0.34, 0.40, 0.50], np.float32)


@dataclass(frozen=True)
class Track:
    line: shapely.LineString
    width_m: float

    @classmethod
    def through(cls, points: Sequence[tuple[float, float]], width_m: float) -> "Track":
        along = np.r_[0, np.cumsum(np.hypot(*np.diff(points, axis=0).T))]
        spline = CubicSpline(along, points, bc_type="natural")
        return cls(
            shapely.LineString(spline(np.linspace(0, along[-1], int(along[-1] / 3)))), width_m
        )


def draw_forest(width_m: int, height_m: int, tracks: Sequence[Track], seed: int = 0) -> Array:
    """8-bit pixels of shape (3, height, width)."""
    rng = np.random.default_rng(seed)
    size = (round(width_m / PIXEL_M), round(height_m / PIXEL_M))

    def noise(grain_m: float) -> Array:
        cells = (int(height_m / grain_m) + 2, int(width_m / grain_m) + 2)
        coarse = Image.fromarray(rng.standard_normal(cells, dtype=np.float32))
        return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC))

    woods = (1.2 + 1.6 * (noise(170) + 0.35 * noise(45))).clip(0, 1)
    ground = _mix(MEADOW, DRY_GRASS, (0.4 + 0.25 * noise(70) + 0.08 * noise(9)).clip(0, 1))
    ground = _mix(ground, FOREST_FLOOR, 0.8 * woods)
    worn = (0.92 + 0.08 * noise(12)).clip(0, 1)
    ground = _mix(ground, SOIL, _surface(size, tracks) * worn)
    ground *= (1 + 0.03 * noise(2.5))[..., None]

    shadows, crowns = _trees(rng, size, woods, tracks)
    ground = _mix(ground, ground * SHADE, shadows)
    foliage = crowns[..., :3] * (1 + 0.13 * noise(1.1))[..., None]
    scene = _mix(ground, foliage, crowns[..., 3] / np.float32(255))
    scene *= (1 + 0.05 * noise(200) + 0.025 * noise(PIXEL_M))[..., None]
    return scene.clip(1, 250).astype(np.uint8).transpose(2, 0, 1)


def _mix(under: Array, over: Array, cover: Array) -> Array:
    return under + (over - under) * cover[..., None]


def _surface(size: tuple[int, int], tracks: Sequence[Track]) -> Array:
    fine = 2  # drawn larger and reduced, for soft edges and true widths
    canvas = Image.new("L", (size[0] * fine, size[1] * fine))
    for track in tracks:
        points = shapely.get_coordinates(track.line) * fine / PIXEL_M - 0.5
        width = round(track.width_m * fine / PIXEL_M)
        ImageDraw.Draw(canvas).line(points.ravel().tolist(), 255, width, joint="curve")
    return np.asarray(canvas.reduce(fine).filter(ImageFilter.GaussianBlur(0.6)), np.float32) / 255


def _trees(
    rng: np.random.Generator, size: tuple[int, int], woods: Array, tracks: Sequence[Track]
) -> tuple[Array, Array]:
    """Where shadows fall, and the crowns as RGBA. The sun stands in the south-east."""
    spots = rng.random((int(size[0] * size[1] * PIXEL_M**2 * TREES_PER_M2), 2)) * size
    density = woods[spots[:, 1].astype(int), spots[:, 0].astype(int)] ** 2 + 0.012
    spots = spots[rng.random(len(spots)) < density]
    cleared = shapely.union_all([track.line.buffer(track.width_m / 2 + 2.6) for track in tracks])
    spots = spots[~shapely.contains_xy(cleared, *(spots * PIXEL_M).T)]
    radii = np.sort(rng.uniform(1.8, 4.2, len(spots))) / PIXEL_M
    greens = rng.uniform(0.75, 1.25, (len(spots), 1)) * rng.normal((60, 86, 50), 4, (len(spots), 3))

    shadows, crowns = Image.new("L", size), Image.new("RGBA", size, (30, 44, 32, 0))
    shade, paint = ImageDraw.Draw(shadows), ImageDraw.Draw(crowns)
    for (x, y), radius, green in zip(spots.tolist(), radii.tolist(), greens.tolist(), strict=True):
        shade.circle((x - 0.6 * radius, y - 0.8 * radius), radius, 255)
        for shift, share, light in ((0, 1, 0.55), (0.15, 0.78, 0.9), (0.28, 0.45, 1.2)):
            colour = (*(int(value * light) for value in green), 255)
            paint.circle((x + shift * radius, y + shift * radius), share * radius, colour)
    soft = ImageFilter.GaussianBlur(0.8)
    return np.asarray(shadows.filter(soft), np.float32) / 255, np.asarray(crowns.filter(soft))
