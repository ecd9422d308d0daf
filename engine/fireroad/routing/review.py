"""The suspected gaps, in the order in which they are worth a person's time."""

import numpy as np
import shapely

from fireroad.geo import geometry_array
from fireroad.lines import Topology
from fireroad.network.dead_ends import WaysOut
from fireroad.roads import Gap

LEAST_GAIN_M = 50.0  # a gap that frees no road is still a short cut


def by_usefulness(ways_out: WaysOut) -> list[tuple[Gap, float]]:
    """Each with the road in the dead ends and islands that it would give another way out."""
    network = ways_out.network
    if not (gaps := network.gaps):
        return []
    tips = shapely.points(Topology.tips(geometry_array(gap.line for gap in gaps)).reshape(-1, 2))
    roads = shapely.STRtree(network.lines).nearest(tips).reshape(-1, 2)
    sides_m, is_within_one = np.zeros(roads.shape), np.zeros(len(gaps), bool)
    for areas in (ways_out.dead_ends, ways_out.islands):
        area = areas.of_road[roads]
        sides_m += np.append(areas.length_m, 0)[area]
        is_within_one |= (area[:, 0] == area[:, 1]) & (area[:, 0] >= 0)
    is_island = ways_out.island[roads]
    sides_m[~is_island & is_island[:, ::-1]] = 0  # an island gives a dead end no second way
    gains_m = np.where(is_within_one | is_island.all(axis=1), 0, sides_m.sum(axis=1))
    pairs = zip(gaps, gains_m.tolist(), strict=True)
    return sorted(pairs, key=lambda pair: -pair[0].likelihood * (pair[1] + LEAST_GAIN_M))
