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


def defer_to_confirmed(new: Sequence[Road], confirmed: Sequence[Road], plane: Plane) -> list[Road]:
    """Both sets of roads, less what `new` repeats."""
    if not new or not confirmed:
        return [*confirmed, *new]
    joinable = [road for road in confirmed if _is_joinable(road)]
    known = _Known(joinable, plane)
    beside = _Known([road for road in confirmed if _is_apart(road)], plane)
    rest = [part for road in new for part in beside.not_alongside(road)]
    was_loose = {tuple(tip) for _, _, tip in _loose_ends(new)}
    rest = [part for road in rest for part in known.unrepeated(road)]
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
    whole = [road for road in confirmed if not _is_joinable(road)]
    return [*whole, *split_roads(joinable, np.array(cut_roads), np.array(cut_points)), *rest]


def _is_joinable(road: Road) -> bool:
    return road.structure != "tunnel" and not _is_apart(road)


def _is_apart(road: Road) -> bool:
    """Whether it shows in imagery, but what crosses it passes above or below."""
    is_fenced = road.road_class == "motorway" and road.structure != "tunnel"
    return is_fenced or road.structure == "bridge"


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
        topology = Topology.of(self.flat)
        self.loose_ends = shapely.STRtree(shapely.points(topology.points[topology.degree == 1]))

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
        parts = shapely.get_parts(road.line - self.plane.on_earth(near.buffer(SAME_ROAD_PX)))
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
            foot = shapely.get_coordinates(shapely.shortest_line(self.flat[road], spot))[0]
            nodes = shapely.get_coordinates(self.lines[road])[[0, -1]]
            gaps = np.hypot(*(nodes * self.plane.scale - foot).T)
            return road, nodes[
                gaps.argmin()
            ] if gaps.min() <= SAME_ROAD_PX else foot / self.plane.scale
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
