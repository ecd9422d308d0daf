"""A road's width, from the colours across it. The model draws every road equally wide."""

import numpy as np

from fireroad.detection.evidence import Evidence
from fireroad.geo import Array
from fireroad.lines import cross_sections, stations

STEP_PX = 3
REACH_PX = 9
VERGE_PX = 3  # the outermost pixels of a cross-section stand for the ground beside the road
FEWEST_SECTIONS = 5
LEAST_CONTRAST = 15.0  # of 255; with less, the road's edge cannot be placed
LINES_AT_ONCE = 500


def widths_px(lines: Array, colour: Evidence) -> Array:
    """Each line's typical visible width, or NaN where an edge does not show."""
    widths = np.full(len(lines), np.nan)
    for start in range(0, len(lines), LINES_AT_ONCE):
        some = slice(start, start + LINES_AT_ONCE)
        profile, sections = _mean_cross_sections(lines[some], colour)
        both = _half_width(profile[:, REACH_PX:]) + _half_width(profile[:, REACH_PX::-1])
        widths[some] = np.where(sections >= FEWEST_SECTIONS, both, np.nan)
    return widths


def _mean_cross_sections(lines: Array, colour: Evidence) -> tuple[Array, Array]:
    points, owner = stations(lines, STEP_PX)
    inner, spots = cross_sections(points, owner, REACH_PX)
    colours = colour.sample(spots)
    sections = np.bincount(owner[inner])
    sums = np.add.reduceat(colours, np.cumsum(sections) - sections, dtype=np.float32)
    return sums / sections[:, None, None], sections


def _half_width(outwards: Array) -> Array:
    """Where the colour is half-way from the road's to the verge's, for (lines, offsets, 3)."""
    verge = outwards[:, -VERGE_PX:].mean(axis=1, keepdims=True)
    road = outwards[:, :2].mean(axis=1, keepdims=True) - verge
    contrast = np.linalg.norm(road, axis=2)
    likeness = ((outwards - verge) * road).sum(axis=2) / contrast.clip(min=1) ** 2
    likeness /= likeness[:, :2].max(axis=1, keepdims=True).clip(min=1)
    outside = (likeness[:, 1:] < 0.5).argmax(axis=1) + 1
    before, after = np.take_along_axis(likeness, np.column_stack([outside - 1, outside]), 1).T
    edge = outside - 1 + (before - 0.5) / (before - after).clip(min=1e-6)
    is_clear = (contrast[:, 0] >= LEAST_CONTRAST) & (before >= 0.5)
    return np.where(is_clear & (edge <= REACH_PX - VERGE_PX + 0.5), edge, np.nan)
