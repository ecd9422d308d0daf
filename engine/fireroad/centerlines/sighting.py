"""Judging lines by what the model saw along them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
import shapely

from fireroad.detection.evidence import Evidence
from fireroad.geo import Array
from fireroad.lines import Topology, merged, stations

STEP_PX = 2
LONGEST_FLICKER_PX = 5  # a dip this short, under one tree, still counts as seen
MOST_DOUBT_PX = 40
SHORTEST_BRANCH_PX, SHORTEST_BRANCH_M = 12, 30  # less beyond a guess is likely a misreading
SHORTEST_PIECE_PX = 160
SHORTEST_EXIT_PX = 20


@dataclass(frozen=True)
class Stretches:
    """Lines cut wherever the road passes from seen to unseen."""

    lines: Array
    seen: Array
    confidence: Array
    length: Array

    @classmethod
    def of_all(cls, some: Sequence["Stretches"]) -> "Stretches":
        return cls(
            *(np.concatenate([getattr(x, field.name) for x in some]) for field in fields(cls))
        )

    def only(self, kept: Array) -> "Stretches":
        return Stretches(
            self.lines[kept], self.seen[kept], self.confidence[kept], self.length[kept]
        )


def stretches(lines: Array, probability: Evidence, threshold: float) -> Stretches:
    if not len(lines):
        return Stretches(lines, np.empty(0, bool), np.empty(0), np.empty(0))
    points, owner = stations(lines, STEP_PX)
    steps = np.flatnonzero(owner[1:] == owner[:-1])
    owner = owner[steps]
    length = np.hypot(*(points[steps + 1] - points[steps]).T)
    value = probability.sample((points[steps] + points[steps + 1]) / 2)[:, 0] / 255

    seen = _without_flicker(value, threshold, length, owner)
    run = _runs(seen, owner)
    last = np.cumsum(np.bincount(run)) - 1
    corners = np.insert(steps, last + 1, steps[last] + 1)
    parts = shapely.linestrings(points[corners], indices=np.insert(run, last + 1, run[last]))
    confidence = np.bincount(run, value) / np.bincount(run)
    return Stretches(parts, seen[last], confidence, np.bincount(run, length))


def as_links(links: Array, probability: Evidence) -> Stretches:
    """A link is never seen, however bright the ground that it crosses."""
    return replace(stretches(links, probability, threshold=0), seen=np.zeros(len(links), bool))


def _runs(flags: Array, owner: Array) -> Array:
    """Number the steps alike for as long as their flag and their line stay the same."""
    changes = (flags[1:] != flags[:-1]) | (owner[1:] != owner[:-1])
    return np.r_[0, np.cumsum(changes)]


def _without_flicker(value: Array, threshold: float, length: Array, owner: Array) -> Array:
    """Whether each step is seen. A brief dip does not break a road, nor a brief glint a gap."""
    seen = value >= threshold
    run = _runs(seen, owner)
    is_shallow = np.bincount(run, value < threshold / 4) == 0
    seen |= (is_shallow & (np.bincount(run, length) <= LONGEST_FLICKER_PX))[run]
    run = _runs(seen, owner)
    is_whole_line = np.bincount(run)[run] == np.bincount(owner)[owner]
    return seen & (is_whole_line | (np.bincount(run, length) > LONGEST_FLICKER_PX)[run])


def without_long_guesses(parts: Stretches, threshold: float) -> Array:
    """Cut unseen stretches that are too long for how faint they are."""
    doubt = parts.length * (1 - parts.confidence / threshold)
    return merged(parts.lines[parts.seen | (doubt <= MOST_DOUBT_PX)])


def without_loose_guesses(parts: Stretches, pixel_m: float) -> Array:
    """An unseen stretch is kept only to join roads: alone, or leading to a speck, it goes."""
    topology = Topology.of(parts.lines)
    ends, kept = topology.ends, np.ones(len(parts.lines), bool)
    touches_guess = np.isin(ends, ends[~parts.seen]).any(axis=1)
    is_short = parts.length < max(SHORTEST_BRANCH_PX, SHORTEST_BRANCH_M / pixel_m)
    weak = ~parts.seen | (touches_guess & is_short)
    while True:
        degree = np.bincount(ends[kept].ravel(), minlength=len(topology.points))
        loose = kept & weak & (degree[ends].min(axis=1) == 1)
        if not loose.any():
            return merged(parts.lines[kept])
        kept &= ~loose


def substantial(parts: Stretches, border: shapely.Geometry, edge_px: float) -> Array:
    """Whether each stretch is in a piece with enough seen road. Scraps are mostly false."""
    topology = Topology.of(parts.lines)
    piece_of_node = topology.pieces()
    piece = piece_of_node[topology.ends[:, 0]]
    loose = np.flatnonzero(topology.degree == 1)
    exits = loose[shapely.dwithin(border, shapely.points(topology.points[loose]), edge_px)]
    needed = np.where(np.isin(piece, piece_of_node[exits]), SHORTEST_EXIT_PX, SHORTEST_PIECE_PX)
    return np.bincount(piece, parts.length * parts.confidence * parts.seen)[piece] >= needed
