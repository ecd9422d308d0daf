"""How much of the road was found, and how much of what was found is road. All in metres."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from fireroad.geo import Array
from fireroad.lines import stations

STEP_M = 0.5


@dataclass(frozen=True)
class Steps:
    """Lines cut into steps of about STEP_M."""

    ends: Array  # (steps, 2, 2)
    line: Array

    @classmethod
    def along(cls, lines: Array) -> "Steps":
        points, owner = stations(lines, STEP_M)
        first = np.flatnonzero(owner[1:] == owner[:-1])
        return cls(np.stack([points[first], points[first + 1]], axis=1), owner[first])

    @property
    def length_m(self) -> Array:
        return np.hypot(*(self.ends[:, 1] - self.ends[:, 0]).T)

    def distances_to(self, other: "Steps") -> Array:
        """From the middle of each step to the nearest of the other's."""
        if not len(other.ends):
            return np.full(len(self.ends), np.inf)
        points = self.ends.mean(axis=1)
        nearest = other.ends[KDTree(other.ends.mean(axis=1)).query(points)[1]]
        offset, step = points - nearest[:, 0], nearest[:, 1] - nearest[:, 0]
        along = ((offset * step).sum(axis=1) / (step**2).sum(axis=1).clip(min=1e-12)).clip(0, 1)
        return np.hypot(*(offset - along[:, None] * step).T)


def ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0


def harmonic_mean(a: float, b: float) -> float:
    return ratio(2 * a * b, a + b)


def wiedemann(right: float, false: float, found: float, missed: float) -> dict[str, float]:
    """The first two amounts divide what was mapped, and the last two the reference."""
    completeness, correctness = ratio(found, found + missed), ratio(right, right + false)
    return {
        "completeness": completeness,
        "correctness": correctness,
        "quality": ratio(right, right + false + missed),
        "f1": harmonic_mean(completeness, correctness),
    }


def area_measures(both: float, false: float, missed: float, neither: float) -> dict[str, float]:
    """Pixel measures, from exact areas. `mean_iou` is of road and background."""
    measures = wiedemann(both, false, both, missed)
    measures["iou"] = measures["quality"]
    measures["mean_iou"] = (measures["iou"] + ratio(neither, neither + false + missed)) / 2
    measures["accuracy"] = ratio(both + neither, both + false + missed + neither)
    return {f"pixel_{name}": value for name, value in measures.items()}
