"""The likeliest path across each gap, through the probability map."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from fireroad.centerlines.candidates import Candidates
from fireroad.geo import Array
from fireroad.lines import unit

Probability: TypeAlias = Callable[[Array], Array]  # points (..., 2) -> values from 0 to 1

STATIONS = 13
OFFSETS = np.arange(-6, 7)  # lanes to each side of the curve that the two headings suggest
LANE_SHARE = 1 / 30  # of the gap's span
FLOOR = 0.02  # under a closed canopy the model sees nothing, yet a road can be there
SWERVE_COST = 0.15
SHORTEST_TANGENT_PX = 8


def likeliest_paths(links: Candidates, probability: Probability) -> tuple[Array, Array]:
    """Paths (links, STATIONS, 2) from end to end, and the probability at each station."""
    curve = _curves(links)
    across = unit(np.gradient(curve, axis=1))[..., ::-1] * (-1, 1)
    lanes = OFFSETS[:, None] * (links.span * LANE_SHARE)[:, None, None, None]
    spots = curve[:, :, None] + lanes * across[:, :, None]
    values = probability(spots)
    lane = _cheapest_lanes(-np.log(values + FLOOR))
    link, station = np.ogrid[: len(lane), :STATIONS]
    paths = spots[link, station, lane]
    paths[:, 1:-1] = (paths[:, :-2] + 2 * paths[:, 1:-1] + paths[:, 2:]) / 4
    paths[:, [0, -1]] = links.points
    return paths, values[link, station, lane]


def _curves(links: Candidates) -> Array:
    """Cubic Bézier curves that leave each end the way it was heading."""
    reach = np.where(links.span < SHORTEST_TANGENT_PX, 0.1, 1 / 3) * links.span
    handles = links.points + reach[:, None, None] * links.headings
    t = np.linspace(0, 1, STATIONS)[:, None]
    weights = np.hstack([(1 - t) ** 3, t**3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t)])
    return weights @ np.concatenate([links.points, handles], axis=1)


def _cheapest_lanes(cost: Array) -> Array:
    """Viterbi's algorithm on (links, stations, lanes), from the middle lane back to it."""
    swerve = SWERVE_COST * (OFFSETS[:, None] - OFFSETS) ** 2
    total = np.where(OFFSETS == 0, cost[:, 0], np.inf)
    came_from = []
    for station in range(1, STATIONS):
        options = total[:, None, :] + swerve
        came_from.append(options.argmin(axis=2))
        total = options.min(axis=2) + cost[:, station]
    lanes = [np.full(len(cost), len(OFFSETS) // 2)]
    for choices in reversed(came_from):
        lanes.append(choices[np.arange(len(cost)), lanes[-1]])
    return np.column_stack(lanes[::-1])
