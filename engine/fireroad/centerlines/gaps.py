"""Closing gaps by evidence. A likely link is made, and a doubtful one is left for a person."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import shapely
from scipy.special import expit

from fireroad.centerlines.batches import Spread, by_neighbourhood, in_order, one_by_one
from fireroad.centerlines.candidates import Candidates, find_candidates
from fireroad.centerlines.likeliest import FLOOR, Probability, likeliest_paths
from fireroad.geo import Array, geometry_array
from fireroad.lines import Topology

LIKELY, WORTH_A_LOOK = 0.6, 0.15
# A logistic regression on the clues below. benchmarks/fit_gaps.py fits it.
WEIGHTS = {
    "constant": 3.6,
    "faintest_point": 3.1,
    "faintness": -1.05,
    "span": -0.87,
    "turn": -0.72,
    "meets_a_side": -0.4,
    "closes_a_loop": -1.55,
    "smaller_piece": 0.17,
}


@dataclass(frozen=True)
class Links:
    paths: Array
    cut_lines: Array  # the lines that links meet from the side,
    cut_points: Array  # and where
    suspected: Array
    likelihoods: Array  # of the suspected ones


def weigh(
    links: Candidates, lines: Array, probability: Probability, spread: Spread = one_by_one
) -> tuple[Array, dict[str, Array]]:
    """Each link's likeliest path, and the clues that speak for or against it."""
    groups = by_neighbourhood(links.points[:, 0])
    found = spread([partial(likeliest_paths, links[group], probability) for group in groups])
    paths, values = (in_order(groups, some) for some in zip(*found, strict=True))
    topology = Topology.of(lines)
    piece = topology.pieces()[topology.ends[:, 0]]
    piece_px = np.bincount(piece, shapely.length(lines))[piece][links.lines]
    return paths, {
        "constant": np.ones(len(paths)),
        "faintest_point": values.min(axis=1),
        "faintness": -np.log(values + FLOOR).mean(axis=1),
        "span": np.log(links.span + 4),
        "turn": links.turns.mean(axis=1),
        "meets_a_side": links.nodes[:, 1] < 0,
        "closes_a_loop": piece[links.lines[:, 0]] == piece[links.lines[:, 1]],
        "smaller_piece": np.log(piece_px.min(axis=1).clip(1, 500)),
    }


def find_links(
    lines: Array,
    ground: shapely.Geometry,
    may_link: Callable[[Array], Array],
    probability: Probability,
    spread: Spread = one_by_one,
) -> Links:
    """Links from the loose ends that `may_link` picks. None crosses a road or leaves `ground`."""
    links = find_candidates(lines, may_link)
    paths, evidence = weigh(links, lines, probability, spread)
    likelihood = expit(sum(weight * evidence[name] for name, weight in WEIGHTS.items()))
    order = np.argsort(-likelihood, kind="stable")[: (likelihood >= WORTH_A_LOOK).sum()]
    chosen = _one_for_each_end(order[are_clear(paths[order], lines, ground)], paths)
    made, doubtful = chosen[likelihood[chosen] >= LIKELY], chosen[likelihood[chosen] < LIKELY]
    cuts = links[made][links.nodes[made, 1] < 0]
    return Links(
        geometry_array(map(shapely.linestrings, paths[made])),
        cuts.lines[:, 1],
        cuts.points[:, 1],
        geometry_array(map(shapely.linestrings, paths[doubtful])),
        likelihood[doubtful],
    )


def _bodies(paths: Array) -> Array:
    """The paths less their very tips, which touch their roads."""
    trimmed = paths.copy()
    trimmed[:, [0, -1]] = (paths[:, [0, -1]] + paths[:, [1, -2]]) / 2
    return shapely.linestrings(trimmed)


def are_clear(paths: Array, lines: Array, ground: shapely.Geometry) -> Array:
    bodies = _bodies(paths)
    is_clear = shapely.covers(ground, bodies)
    is_clear[shapely.STRtree(lines).query(bodies, "intersects")[0]] = False
    return is_clear


def _one_for_each_end(order: Array, paths: Array) -> Array:
    """Take links in order, unless an earlier one touches them: at a shared end, or in between."""
    bodies = shapely.linestrings(paths[order])
    rivals: list[list[int]] = [[] for _ in order]
    for link, other in shapely.STRtree(bodies).query(bodies, "intersects").T.tolist():
        rivals[link].append(other)
    taken = np.zeros(len(order), bool)
    for link, others in enumerate(rivals):
        taken[link] = not taken[others].any()
    return order[taken]
