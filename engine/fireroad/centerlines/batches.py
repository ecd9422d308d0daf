"""Dividing a site's work by neighbourhood, so that each task unpacks little of the evidence."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from fireroad.geo import Array

CELL_PX = 2048

Spread: TypeAlias = Callable[[Sequence[Callable[[], Any]]], list[Any]]  # runs tasks, in any order


def one_by_one(tasks: Sequence[Callable[[], Any]]) -> list[Any]:
    return [task() for task in tasks]


def by_neighbourhood(spots: Array) -> list[Array]:
    """The numbers of the (x, y) spots, in groups. With no spots, there is one empty group."""
    cell = (spots[:, 1] // CELL_PX) + 1j * (spots[:, 0] // CELL_PX)
    order = np.argsort(cell, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(cell[order])) + 1)


def in_order(groups: Sequence[Array], results: Sequence[Array]) -> Array:
    """The groups' results, in the order of the spots."""
    return np.concatenate(results)[np.argsort(np.concatenate(groups))]
