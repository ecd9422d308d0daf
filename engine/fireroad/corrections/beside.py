"""A line beside a closed or limited road may be that very road, badly drawn or recorded."""

import numpy as np
import shapely

from fireroad.corrections.intake import CLEAR_OVERLAP_M, SAME_ROAD_M, Intake
from fireroad.geo import Plane, geometry_array
from fireroad.lines import stations
from fireroad.network.edits import Edit
from fireroad.network.graph import Network
from fireroad.network.matching import strictest
from fireroad.roads import LIMITS
from fireroad.words import noted

BESIDE_M, STEP_M = 30.0, 2.0
LEAST_AGREEMENT = 0.8  # the cosine of 37°; a road that crosses gets round nothing
CLOSED = noted("Check the new road at {position}: it runs beside a closed one, and is closed too.")
LIMITED = noted("Check the new road at {position}: it runs beside one with a limit, and takes it.")


def restrict_new_roads(intake: Intake) -> None:
    before = intake.batch.before
    old = set(map(id, before.roads))
    for road in [x for x in intake.batch.network.roads if id(x) not in old]:
        beside = _restricted_beside(before, road.line)
        if not (before.is_open[beside].all() or road.closed):
            intake.batch.edit(intake.signed(Edit("close", road.line, {"closed": True})))
            intake.leave(CLOSED, road.line)
        roads = [road, *(before.roads[i] for i in beside)]
        limits = {name: strictest(name, *(getattr(x, name) for x in roads)) for name in LIMITS}
        if limits := {name: x for name, x in limits.items() if x and x != getattr(road, name)}:
            intake.batch.edit(intake.signed(Edit("limit", road.line, limits)))
            intake.leave(LIMITED, road.line)


def _restricted_beside(network: Network, line: shapely.LineString) -> list[int]:
    """The numbers of the closed or limited roads that the line runs along."""
    near = network.near(line, BESIDE_M)
    is_limited = [any(getattr(network.roads[i], name) for name in LIMITS) for i in near]
    restricted = np.flatnonzero(~network.is_open[near] | np.array(is_limited, bool))
    if not len(restricted):
        return []
    plane = Plane(line.centroid.y)
    others, flat = plane.flat(network.lines[near]), plane.flat(line)
    spots = shapely.points(stations(geometry_array([flat]), STEP_M)[0])
    step_m = flat.length / (len(spots) - 1)
    nearest_m = shapely.STRtree(others).query_nearest(spots, None, True, all_matches=False)[1]
    found = []
    for i in restricted:
        off_m = shapely.distance(others[i], spots)
        is_on_another = nearest_m < np.minimum(off_m - 0.1, SAME_ROAD_M)
        is_close = (off_m <= BESIDE_M) & ~is_on_another
        gained_m = abs(np.diff(shapely.line_locate_point(others[i], spots)))
        is_along = gained_m > LEAST_AGREEMENT * min(step_m, others[i].length / 2)
        along_m = gained_m[is_along & (is_close[1:] | is_close[:-1])].sum()
        if along_m > min(CLEAR_OVERLAP_M, others[i].length / 2, flat.length / 2):
            found.append(int(near[i]))
    return found
