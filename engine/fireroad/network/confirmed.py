"""A road that a person confirmed appears once: detection gives way to it, and joins it."""

from collections.abc import Sequence

import numpy as np
import shapely

from fireroad.geo import Array, Plane
from fireroad.lines import Topology
from fireroad.network.joining import lines_of, reshaped, split_roads
from fireroad.roads import Road

SAME_ROAD_PX = 4  # a detected line this close to a confirmed road is that road
WANDER_PX = 2 * SAME_ROAD_PX  # and so is one that strays no farther than this
LONGEST_APPROACH_PX = 30


def defer_to_confirmed(new: Sequence[Road], confirmed: Sequence[Road], plane: Plane) -> list[Road]:
    """Both sets of roads, less what `new` repeats."""
    if not new or not confirmed:
        return [*confirmed, *new]
    joinable = [road for road in confirmed if road.is_joinable]
    known = _Known(joinable, plane)
    apart = [road for road in confirmed if not road.is_joinable]
    above, below = (
        _Known([x for x in apart if (x.structure == "tunnel") == y], plane) for y in (False, True)
    )

    def unrepeated(road: Road) -> list[Road]:
        if road.structure == "tunnel":
            return below.not_alongside(road)
        rule = known.unrepeated if road.is_joinable else known.not_alongside
        return [part for some in above.not_alongside(road) for part in rule(some)]

    rest = [part for road in new for part in unrepeated(road)]
    was_loose = {tuple(tip) for _, _, tip in _loose_ends(new)}
    unseen = shapely.STRtree(plane.flat(lines_of([x for x in new if x.source == "inferred"])))
    cut_roads, cut_points = [], []
    for number, side, tip in _loose_ends(rest):
        found = None if tuple(tip) in was_loose else known.joint_for(tip)
        if found is None:
            continue
        cut_roads.append(found[0])
        cut_points.append(found[1])
        link = shapely.linestrings([tip, found[1]])
        if link.length == 0:
            continue
        if len(unseen.query_nearest(plane.flat(link.centroid), 1)):
            rest.append(Road(link, "inferred"))
        else:
            points = shapely.get_coordinates(rest[number].line)
            points = np.insert(points, side * len(points), found[1], axis=0)
            rest[number] = reshaped(rest[number], shapely.linestrings(points))
    return [*apart, *split_roads(joinable, np.array(cut_roads), np.array(cut_points)), *rest]


def joint_on(line: shapely.LineString, point: Array, plane: Plane, node_reach: float) -> Array:
    """The point of a line that is closest to another, or its end if that is within reach."""
    link = shapely.shortest_line(plane.flat(line), shapely.Point(point * plane.scale))
    foot, nodes = shapely.get_coordinates(link)[0], shapely.get_coordinates(line)[[0, -1]]
    gaps = np.hypot(*(nodes * plane.scale - foot).T)
    return nodes[gaps.argmin()] if gaps.min() <= node_reach else foot / plane.scale


def _loose_ends(roads: Sequence[Road]) -> list[tuple[int, int, Array]]:
    """Each as its road, 0 or 1 for the start or the end, and its position."""
    topology = Topology.of(lines_of(roads))
    loose = np.argwhere(topology.degree[topology.ends] == 1).tolist()
    return [(road, side, topology.points[topology.ends[road, side]]) for road, side in loose]


class _Known:
    """The confirmed roads, indexed in the plane."""

    def __init__(self, roads: Sequence[Road], plane: Plane) -> None:
        self.plane, self.lines = plane, lines_of(roads)
        self.flat = plane.flat(self.lines)
        self.index = shapely.STRtree(self.flat)
        self.topology = Topology.of(self.lines)
        loose = self.topology.points[self.topology.degree == 1]
        self.loose_ends = shapely.STRtree(shapely.points(loose * plane.scale))

    def unrepeated(self, road: Road) -> list[Road]:
        flat = self.plane.flat(road.line)
        near = self._near(flat)
        if near.is_empty:
            return [road]
        margin = self.plane.on_earth(near.buffer(WANDER_PX))
        if margin.covers(road.line):
            # A scrap between two known roads is a misreading, unless it carries one of them on.
            is_meant = road.is_confirmed or len(self.loose_ends.query(flat, "dwithin", WANDER_PX))
            return [road] if is_meant and _bridges(flat, near) else []
        if near.distance(flat) > SAME_ROAD_PX:
            return [road]
        same = near.buffer(SAME_ROAD_PX)
        if road.is_confirmed:  # one that ends on a node was meant to, at however sharp an angle
            tips = Topology.tips(lines_of([road]))[0]
            on_nodes = shapely.multipoints(
                tips[self.topology.nodes_at(tips) >= 0] * self.plane.scale
            )
            approaches = shapely.get_parts(flat & same)
            is_short = shapely.length(approaches) < LONGEST_APPROACH_PX
            same -= shapely.union_all(
                approaches[is_short & shapely.dwithin(approaches, on_nodes, 0.01)]
            ).buffer(0.1)
        parts = shapely.get_parts(road.line - self.plane.on_earth(same))
        return [reshaped(road, part) for part in parts if not margin.covers(part)]

    def not_alongside(self, road: Road) -> list[Road]:
        """The road, less its stretches that follow these roads. One that crosses them is whole."""
        flat = self.plane.flat(road.line)
        near = self._near(flat)
        if near.is_empty:
            return [road]
        close = shapely.get_parts(flat & near.buffer(WANDER_PX, cap_style="flat"))
        along = [part for part in close if part.length and _follows(part, near)]
        if not along:
            return [road]
        cut = self.plane.on_earth(shapely.multilinestrings(along).buffer(0.01))
        return [reshaped(road, x) for x in shapely.get_parts(road.line - cut) if x.length]

    def _near(self, flat: shapely.LineString) -> shapely.Geometry:
        lines = self.flat[self.index.query(flat, "dwithin", distance=WANDER_PX)]
        around = np.add(flat.bounds, np.array([-1, -1, 1, 1]) * 3 * WANDER_PX)
        return shapely.union_all(shapely.clip_by_rect(lines, *around))

    def joint_for(self, tip: Array) -> tuple[int, Array] | None:
        """The road that an end should join, and where: at a node if one is close."""
        spot = self.plane.flat(shapely.Point(tip))
        for road in self.index.query_nearest(spot, WANDER_PX + 1)[:1].tolist():
            return road, joint_on(self.lines[road], tip, self.plane, SAME_ROAD_PX)
        return None


def _follows(line: shapely.LineString, near: shapely.Geometry) -> bool:
    """Whether a line runs along some road for longer than any crossing could."""
    return line.length > 6 * WANDER_PX or any(
        np.ptp(other.project(shapely.get_point(line, [0, -1]))) > 0.9 * line.length
        for other in shapely.get_parts(near)
    )


def _bridges(line: shapely.LineString, near: shapely.Geometry) -> bool:
    """Whether a short line runs from one road to another, rather than along one."""
    pieces = shapely.get_parts(near.intersection(line.buffer(2 * WANDER_PX)).buffer(0.1))
    head, tail = shapely.STRtree(pieces).nearest(shapely.get_point(line, [0, -1]))
    return bool(head != tail)
