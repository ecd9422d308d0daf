"""The operator's edits. Each is anchored by geometry, so it can be applied to any later network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import shapely

from fireroad.geo import geometry_array
from fireroad.network.graph import Network
from fireroad.network.joining import lines_of
from fireroad.network.known import merge
from fireroad.network.matching import Matcher, stricter, strictest
from fireroad.roads import LIMITS, Gap, Road

SNAP_TO_ROAD_M = 10.0
MARK = "mark"  # the action of an edit to hazards, places or saved routes, which changes no road


@dataclass(frozen=True)
class Edit:
    action: str
    anchor: shapely.Geometry  # the road as it was then, the new line, or the point of a split
    values: dict[str, Any] = field(default_factory=dict)
    was: dict[str, Any] = field(default_factory=dict)  # about the road, when the edit was made


@dataclass(frozen=True)
class Effect:
    """What an edit did to one network, which is what undoing it needs."""

    removed: Sequence[Road] = ()
    added: Sequence[Road] = ()
    gaps: Sequence[Gap] = ()  # those that it settled
    is_lost: bool = False  # a closure or limit did not find its road


def apply(network: Network, edit: Edit) -> tuple[Network, Effect]:
    shapes = [edit.anchor, shapely.from_wkb(edit.was.get("line"))]
    site = _Site(network, shapely.geometrycollections(shapes))
    after = _ACTIONS[edit.action](site, edit)
    stays, was_there = ({id(road) for road in some} for some in (after, site.roads))
    removed = [i for i in site.numbers if id(network.roads[i]) not in stays]
    added = [road for road in after if id(road) not in was_there]
    # A restriction that has lost its road must still keep vehicles out.
    is_lost = site.is_lost and edit.action in ("close", "limit") and any(edit.values.values())
    changed = network.changed(removed, added, site.gaps)
    still_open = set(map(id, changed.gaps))
    settled = [gap for gap in network.gaps if id(gap) not in still_open]
    return changed, Effect([network.roads[i] for i in removed], added, settled, is_lost)


def revert(network: Network, effect: Effect) -> Network:
    """Take an effect back. A road that another program has changed since then stays."""
    removed = [
        i
        for road in effect.added
        for i in twins_of(network, road.line)
        if _alike(network.roads[i], road)
    ]
    back = [x.changed() for x in effect.removed if set(twins_of(network, x.line)) <= set(removed)]
    return network.changed(removed, back, [*network.gaps, *effect.gaps])


def twins_of(network: Network, line: shapely.LineString) -> list[int]:
    near = network.near(line)
    return near[shapely.equals_exact(network.lines[near], line)].tolist()


def _alike(a: Road, b: Road) -> bool:
    unsaid: dict[str, Any] = {"grade_pct": None, "elevations": None, "extra": None}
    return a.changed(**unsaid) == b.changed(**unsaid) and all(
        value == (b.extra or {}).get(name) for name, value in (a.extra or {}).items()
    )


class _Site(Matcher):
    """The roads around an edit."""

    def __init__(self, network: Network, shape: shapely.Geometry) -> None:
        sizes_m = [x.model_pixel_m for x in network.coverage if x.ground.intersects(shape)]
        self.pixel_m, self.gaps, self.is_lost = max(sizes_m, default=1), network.gaps, False
        super().__init__(shape.centroid.y, self.pixel_m)
        self.numbers = network.near(shape, 3 * self.reach_m).tolist()
        self.roads = [network.roads[i] for i in self.numbers]

    def along(self, edit: Edit, line: shapely.LineString) -> tuple[list[Road], list[Road]]:
        """The roads that now stand for the line, and the others."""
        # What a person said against a detected line was not said against a known road.
        spared = [
            x
            for x in self.roads
            if edit.action == "delete" and x.is_confirmed > edit.was["is_confirmed"]
        ]
        found = self.match([road for road in self.roads if road not in spared], line)
        self.is_lost = found.is_lost
        return found.along, found.others + spared

    def with_drawn(self, roads: Sequence[Road], drawn: Road) -> list[Road]:
        """Its ends snap to the roads. It gives way to confirmed ones, and the others to it."""
        points = shapely.get_coordinates(drawn.line)
        level = [road for road in roads if road.is_joinable]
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
    chosen, others = site.along(edit, edit.anchor)
    return others + [x if x.is_confirmed else x.changed(source="edited") for x in chosen]


def _reshape(site: _Site, edit: Edit) -> list[Road]:
    chosen, others = site.along(edit, shapely.from_wkb(edit.was["line"]))
    drawn = reduce(stricter, chosen, Road(edit.anchor, "edited").changed(**edit.values))
    return site.with_drawn(others, drawn)


def _set(site: _Site, edit: Edit) -> list[Road]:
    def changed(road: Road) -> Road:
        values = dict(edit.values)
        for name in values.keys() & LIMITS:
            if getattr(road, name) != edit.was.get(name):  # a newer file has spoken since
                values[name] = strictest(name, values[name], getattr(road, name))
        new = road.changed(**values)
        return road if _alike(road, new) else new

    chosen, others = site.along(edit, edit.anchor)
    return others + [changed(road) for road in chosen]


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
    "delete": lambda site, edit: site.along(edit, edit.anchor)[1],
    "close": _set,
    "open": _set,
    "limit": _set,
    "reject": _reject,
}
