"""Saying why a way is shut."""

import numpy as np

from fireroad.routing.hazards import CLEAR
from fireroad.routing.positions import Position
from fireroad.routing.search import Arcs, Graph
from fireroad.routing.setting import Setting
from fireroad.routing.snapping import Snap
from fireroad.words import say

FORBIDDEN_M = 1e6  # so that the way with the fewest obstacles is named


def what_blocks(setting: Setting, first: Snap, goal: Snap) -> str | None:
    """The first obstacle on the least obstructed way, or None if no road joins the two."""
    network = setting.network
    if network.pieces[first.road] != network.pieces[goal.road]:
        return None
    roads, (head, tail) = np.arange(len(network.roads)), network.topology.ends.T
    length_m, nothing = network.length_m, np.zeros(len(roads))
    is_shut = np.r_[~setting.usable, ~setting.usable | network.has("oneway", True)]
    cost = np.tile(length_m, 2) + FORBIDDEN_M * is_shut
    arcs = Arcs(
        np.r_[head, tail],
        np.r_[tail, head],
        cost,
        np.tile(roads, 2),
        np.r_[nothing, length_m],
        np.r_[length_m, nothing],
    )
    leaving = setting.leaving(first, "length")
    tree = Graph(arcs, setting.nodes).search(leaving._replace(head=leaving.head % setting.nodes))
    ends = network.topology.ends[goal.road]
    path = tree.path_to(int(ends[tree.cost[ends].argmin()]))
    for road in [*path.road[path.cost >= FORBIDDEN_M].tolist(), goal.road]:
        where = Position.of(network.lines[road].interpolate(0.5, normalized=True).coords[0])
        if setting.zones.zone[road] > CLEAR:
            return str(setting.zones.hazard_at(network.lines[road]))
        if not setting.costs.allowed[road]:
            return say(
                "{cause} at {position}", cause=setting.costs.why_forbidden(road), position=where
            )
        if network.roads[road].oneway:
            return say("a one-way road at {position}", position=where)
    return None
