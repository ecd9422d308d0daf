"""Which roads a line follows, and where it runs on none."""

import numpy as np
import shapely
from shapely.ops import substring

from fireroad.corrections.intake import SAME_ROAD_M, Intake, carried
from fireroad.geo import Array, Plane, geometry_array
from fireroad.lines import stations, unit
from fireroad.network.edits import Edit
from fireroad.network.graph import Network

STEP_M, HEADING_OVER_M = 2.0, 8.0
LEAST_AGREEMENT = 0.7  # the cosine of 45°
LONGEST_LAPSE_M = 20.0  # a receiver strays for a moment, and a driver cuts a corner
SHORTEST_PART_M = 30.0  # of a longer road; less may be a turn in its mouth, or a fork passed by
NEW_GROUND_M = 16.0  # from every road, at some point; closer, it is the receiver's error


class Following:
    """For points along the line: the nearest road that runs the same way there, or -1."""

    def __init__(self, network: Network, line: shapely.LineString) -> None:
        self.network, self._plane = network, Plane(line.centroid.y)
        self._near = network.near(line, NEW_GROUND_M)
        self._lines = self._plane.flat(network.lines[self._near])
        self._index = shapely.STRtree(self._lines)
        self._points = points = stations(geometry_array([self._plane.flat(line)]), STEP_M)[0]
        spots, steps = shapely.points(points), round(HEADING_OVER_M / STEP_M)
        padded = np.pad(points, ((steps, steps), (0, 0)), "edge")
        heading = unit(padded[2 * steps :] - padded[: -2 * steps])
        spot, road = self._index.query(spots, "dwithin", SAME_ROAD_M)
        lines = self._lines[road]
        along_m = shapely.line_locate_point(lines, spots[spot])
        ahead, behind = (
            self._at(road, (along_m + x).clip(0)) for x in (HEADING_OVER_M, -HEADING_OVER_M)
        )
        way = unit(ahead - behind)
        offset = points[spot] - self._at(road, along_m)
        is_at_tip = (along_m == 0) | (along_m > shapely.length(lines) - 1e-6)
        is_past = is_at_tip & (abs((offset * way).sum(axis=1)) > STEP_M)
        fits = np.flatnonzero((abs((way * heading[spot]).sum(axis=1)) > LEAST_AGREEMENT) & ~is_past)
        fits = fits[np.argsort(np.hypot(*offset[fits].T), kind="stable")]
        best = fits[np.unique(spot[fits], return_index=True)[1]]
        self._road, self._along_m = np.full(len(points), -1), np.zeros(len(points))
        self._road[spot[best]], self._along_m[spot[best]] = road[best], along_m[best]

    def stretches(self) -> list[tuple[int, shapely.LineString]]:
        """Each with the number of the road that it is a part or the whole of."""
        found = []
        for road in np.unique(self._road[self._road >= 0]).tolist():
            along_m, line = np.sort(self._along_m[self._road == road]), self._lines[road]
            for run in np.split(along_m, np.flatnonzero(np.diff(along_m) > LONGEST_LAPSE_M) + 1):
                if run[-1] - run[0] + STEP_M >= min(SHORTEST_PART_M, 0.6 * line.length):
                    start_m = 0 if run[0] < SAME_ROAD_M else run[0]
                    end_m = line.length if run[-1] > line.length - SAME_ROAD_M else run[-1]
                    part = substring(line, start_m, end_m)
                    found.append((int(self._near[road]), self._plane.on_earth(part)))
        return found

    def new_lines(self) -> list[shapely.LineString]:
        """Those on new ground or across a gap. Each starts and ends on the road that it left."""
        found, last = [], len(self._road) - 1
        edges = np.flatnonzero(np.diff(np.r_[False, self._road < 0, False]))
        for first, stop in edges.reshape(-1, 2).tolist():
            points, sides = (
                self._points[first:stop],
                [first - 1] * (first > 0) + [stop] * (stop <= last),
            )
            near = self._index.query_nearest(
                shapely.points(points), NEW_GROUND_M, all_matches=False
            )
            if near.shape[1] < len(points) or self._is_gap(sides):
                feet = self._at(self._road[sides], self._along_m[sides])
                points = np.r_[feet[: int(first > 0)], points, feet[int(first > 0) :]]
                found += (
                    [shapely.linestrings(points / self._plane.scale)] if len(points) > 1 else []
                )
        return found

    def _is_gap(self, sides: list[int]) -> bool:
        """From a loose end, to a road that the first does not meet."""
        topology, roads = self.network.topology, self._road[sides]
        ends = topology.ends[self._near[roads]]
        if len(sides) < 2 or np.isin(*ends).any():
            return False
        along_m = self._along_m[sides]
        to_tips_m = np.c_[along_m, shapely.length(self._lines[roads]) - along_m]
        return bool(((to_tips_m < SAME_ROAD_M) & (topology.degree[ends] == 1)).any())

    def _at(self, roads: Array, along_m: Array) -> Array:
        return shapely.get_coordinates(shapely.line_interpolate_point(self._lines[roads], along_m))


def confirm_along(intake: Intake, line: shapely.LineString) -> list[shapely.LineString]:
    """Confirm the roads that the line follows, and no more of them. Returns the closed ones."""
    network, closed = intake.batch.network, []
    for number, part in Following(network, line).stretches():
        closed += [] if network.is_open[number] else [part]
        if network.is_confirmed[number] or not intake.allows(Edit("confirm", part)):
            continue
        tips = shapely.get_point(network.lines[number], [0, -1])
        for tip in shapely.get_point(part, [0, -1]):
            if not shapely.dwithin(tips, tip, 1e-9).any():
                intake.take(Edit("split", tip))
        now, band = intake.batch.network, part.buffer(1e-7)
        for road in [now.roads[i] for i in now.near(part) if band.covers(now.lines[i])]:
            intake.take(Edit("confirm", road.line, carried(road)))
    return closed
