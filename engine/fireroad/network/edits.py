"""The operator's edits. Each is anchored by geometry, so it can be applied to any later network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shapely

from fireroad.geo import Array, Plane, geometry_array
from fireroad.network.confirmed import WANDER_PX
from fireroad.network.graph import Network
from fireroad.network.joining import lines_of, split_roads
from fireroad.network.known import merge
from fireroad.roads import Gap, Road

SNAP_TO_NODE_M, SNAP_TO_ROAD_M = 6.0, 10.0
LEAST_FOUND_SHARE = 0.7  # of an anchor's length; with less, its road counts as lost


@dataclass(frozen=True)
class Edit:
    action: str
    anchor: shapely.Geometry  # the road as it was then, the new line, or the point of a split
    values: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Effect:
    """What an edit did to one network, which is what undoing it needs."""

    removed: Sequence[Road] = ()
    added: Sequence[Road] = ()
    gaps: Sequence[Gap] = ()  # those that it settled
    is_lost: bool = False  # its road was not found


def apply(network: Network, edit: Edit) -> tuple[Network, Effect]:
    shapes = [edit.anchor, shapely.from_wkb(edit.values.get("was"))]
    site = _Site(network, shapely.geometrycollections(shapes))
    after = _ACTIONS[edit.action](site, edit)
    stays, was_there = ({id(road) for road in some} for some in (after, site.roads))
    removed = [i for i in site.numbers if id(network.roads[i]) not in stays]
    added = [road for road in after if id(road) not in was_there]
    changed = network.changed(removed, added, site.gaps)
    still_open = set(map(id, changed.gaps))
    settled = [gap for gap in network.gaps if id(gap) not in still_open]
    return changed, Effect([network.roads[i] for i in removed], added, settled, site.is_lost)


def revert(network: Network, effect: Effect) -> Network:
    """Take an effect back. A road that another program has changed since then stays."""
    removed = [
        i for road in effect.added for i in _twins(network, road) if _alike(network.roads[i], road)
    ]
    back = [x.changed() for x in effect.removed if set(_twins(network, x)) <= set(removed)]
    return network.changed(removed, back, [*network.gaps, *effect.gaps])


def _twins(network: Network, road: Road) -> list[int]:
    near = network.near(road.line)
    return near[shapely.equals_exact(network.lines[near], road.line)].tolist()


def _alike(a: Road, b: Road) -> bool:
    unsaid: dict[str, Any] = {"grade_pct": None, "elevations": None, "extra": None}
    return a.changed(**unsaid) == b.changed(**unsaid) and all(
        value == (b.extra or {}).get(name) for name, value in (a.extra or {}).items()
    )


class _Site:
    """The roads around an edit."""

    def __init__(self, network: Network, shape: shapely.Geometry) -> None:
        self.plane, self.gaps, self.is_lost = Plane(shape.centroid.y), network.gaps, False
        sizes_m = [x.model_pixel_m for x in network.coverage if x.ground.intersects(shape)]
        self.pixel_m = max(sizes_m, default=1)
        self.reach_m = WANDER_PX * self.pixel_m
        self.numbers = network.near(shape, 3 * self.reach_m).tolist()
        self.roads = [network.roads[i] for i in self.numbers]

    def nearest(
        self, roads: Sequence[Road], point: Array, reach_m: float
    ) -> tuple[int, Array] | None:
        """The closest of the roads and the point on it, which is a node if one is close."""
        flat, spot = self.plane.flat(lines_of(roads)), shapely.Point(point * self.plane.scale)
        gaps_m = shapely.distance(flat, spot)
        if not len(roads) or gaps_m.min() > reach_m:
            return None
        number = int(gaps_m.argmin())
        foot = shapely.get_coordinates(shapely.shortest_line(flat[number], spot))[0]
        nodes = shapely.get_coordinates(roads[number].line)[[0, -1]]
        to_nodes_m = np.hypot(*(nodes * self.plane.scale - foot).T)
        is_at_node = to_nodes_m.min() <= SNAP_TO_NODE_M
        return number, nodes[to_nodes_m.argmin()] if is_at_node else foot / self.plane.scale

    def cut_at(self, roads: Sequence[Road], point: Array) -> list[Road]:
        found = self.nearest(roads, point, self.reach_m)
        return (
            split_roads(roads, np.array(found[:1]), np.array(found[1:])) if found else list(roads)
        )

    def along(self, anchor: shapely.LineString) -> tuple[list[Road], list[Road]]:
        """The roads that now stand for the anchor, cut to its ends, and the others."""
        roads = self.roads
        is_along = shapely.equals_exact(lines_of(roads), anchor)
        if not is_along.any():
            flat = self.plane.flat(anchor)
            on_it = flat.buffer(0.2)  # where the road was only split, its neighbours are not meant
            is_split = on_it.covers(self.plane.flat(lines_of(roads)))
            is_whole = (
                shapely.length(self.plane.flat(lines_of(roads)))[is_split].sum() > flat.length - 1
            )
            for tip in () if is_whole else shapely.get_coordinates(anchor)[[0, -1]]:
                roads = self.cut_at(roads, tip)
            parts = self.plane.flat(lines_of(roads))
            is_along = is_split if is_whole else self._follow(parts, flat)
            self.is_lost = shapely.length(parts[is_along]).sum() < LEAST_FOUND_SHARE * flat.length
        chosen = [road for road, flag in zip(roads, is_along, strict=True) if flag]
        return chosen, [road for road, flag in zip(roads, is_along, strict=True) if not flag]

    def _follow(self, parts: Array, anchor: shapely.LineString) -> Array:
        inside_m = shapely.length(shapely.intersection(parts, anchor.buffer(self.reach_m)))
        tips = shapely.get_point(parts[:, None], [0, -1])
        spread_m = np.ptp(shapely.line_locate_point(anchor, tips), axis=1)
        length_m = shapely.length(parts)
        runs_along = (spread_m > length_m / 2) | (inside_m > 3 * self.reach_m)
        return (inside_m > LEAST_FOUND_SHARE * length_m) & runs_along

    def with_drawn(self, roads: Sequence[Road], drawn: Road) -> list[Road]:
        """Its ends snap to the roads. It gives way to confirmed ones, and the others to it."""
        points = shapely.get_coordinates(drawn.line)
        level = [road for road in roads if road.structure not in ("bridge", "tunnel")]
        for tip in (0, -1):
            if found := self.nearest(level, points[tip], SNAP_TO_ROAD_M):
                points[tip] = found[1]
        line = shapely.linestrings(points)
        if not line.length:
            return list(roads)
        known = merge([drawn.changed(line=line)], [x for x in roads if x.is_confirmed], 1)
        own = set(map(id, roads))
        old, new = [x for x in known if id(x) in own], [x for x in known if id(x) not in own]
        return old + merge([x for x in roads if not x.is_confirmed], new, self.pixel_m)


def _add(site: _Site, edit: Edit) -> list[Road]:
    return site.with_drawn(site.roads, Road(edit.anchor, "edited").changed(**edit.values))


def _confirm(site: _Site, edit: Edit) -> list[Road]:
    if not shapely.equals_exact(lines_of(site.roads), edit.anchor).any():
        return _add(site, edit)  # detection has moved or lost it, and the person's line stands
    chosen, others = site.along(edit.anchor)
    return others + [x if x.is_confirmed else x.changed(source="edited") for x in chosen]


def _reshape(site: _Site, edit: Edit) -> list[Road]:
    values = dict(edit.values)
    others = site.along(shapely.from_wkb(values.pop("was")))[1]
    site.is_lost = False
    return site.with_drawn(others, Road(edit.anchor, "edited").changed(**values))


def _set(site: _Site, edit: Edit) -> list[Road]:
    chosen, others = site.along(edit.anchor)
    changed = [road.changed(**edit.values) for road in chosen]
    return others + [
        old if _alike(old, new) else new for old, new in zip(chosen, changed, strict=True)
    ]


def _reject(site: _Site, edit: Edit) -> list[Road]:
    lines = site.plane.flat(geometry_array(gap.line for gap in site.gaps))
    gaps_m = shapely.hausdorff_distance(lines, site.plane.flat(edit.anchor))
    site.gaps = [x for x, m in zip(site.gaps, gaps_m, strict=True) if m > site.reach_m]
    return site.roads


_ACTIONS: dict[str, Callable[[_Site, Edit], list[Road]]] = {
    "add": _add,
    "accept": _add,
    "confirm": _confirm,
    "reshape": _reshape,
    "split": lambda site, edit: site.cut_at(site.roads, shapely.get_coordinates(edit.anchor)[0]),
    "delete": lambda site, edit: site.along(edit.anchor)[1],
    "close": _set,
    "open": _set,
    "limit": _set,
    "reject": _reject,
}
