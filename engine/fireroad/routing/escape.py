"""Two routes to safety that share as little road as possible."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fireroad.errors import NoRouteError
from fireroad.geo import Array
from fireroad.routing.blocking import what_blocks
from fireroad.routing.departure import Departure, departures
from fireroad.routing.drive import Drive
from fireroad.routing.places import Place
from fireroad.routing.positions import Position
from fireroad.routing.route import Route
from fireroad.routing.search import Arcs, Graph
from fireroad.routing.setting import NO_DISTANCE_M, Setting, WayOut
from fireroad.routing.snapping import Snap, snaps_near
from fireroad.words import distance, metres, noted, say

SHARED_COST_PER_M = 1e4  # in seconds: any detour beats sharing a metre
FARTHEST_SAFE_PLACE_M = 500.0
ALREADY_THERE_M = 50.0
MOST_EXITS_TRIED = 12

Haven: TypeAlias = tuple[Place, Snap]


class Shared(NamedTuple):
    start: Position
    end: Position
    length_m: float
    roads: str


@dataclass(frozen=True)
class Escape:
    routes: list[Route]  # the faster first; only one if there is no other
    destinations: list[str]
    shared: list[Shared]
    warnings: list[str]

    @property
    def shared_m(self) -> float:
        return sum(stretch.length_m for stretch in self.shared)

    def to_dict(self) -> dict[str, Any]:
        pairs = zip(self.routes, self.destinations, strict=True)
        return {
            "warnings": self.warnings,
            "shared_m": round(self.shared_m, 1),
            "shared": [
                {
                    "from": x.start.lonlat,
                    "to": x.end.lonlat,
                    "length_m": round(x.length_m, 1),
                    "roads": x.roads,
                }
                for x in self.shared
            ],
            "routes": [route.to_dict() | {"destination": name} for route, name in pairs],
        }


def plan_escape(setting: Setting, start: Position, safe: Sequence[Place]) -> Escape:
    firsts = departures(setting, start)
    if not safe and not setting.network.is_main.any():
        raise NoRouteError(
            say(
                "This map has no safe place and no main road. Say where it is safe with --to, "
                "or mark a place with `fireroad places --kind safe`."
            )
        )
    havens = [
        (place, snap)
        for place in safe
        if not setting.zones.zone_at(place.position.point)
        for snap in snaps_near(setting.network, place.position, among=setting.usable)[:1]
        if snap.off_road_m <= FARTHEST_SAFE_PLACE_M
        and not setting.zones.zone_between(place.position, snap.position(setting.network))
    ]
    goals = [(havens, np.empty(0, int)), ([], setting.ways_out.main_nodes)]
    for first, way_out, guessing in _choices(firsts):
        using = setting.usable.copy()
        using[list(way_out.roads)] = True
        using &= guessing | ~setting.network.is_inferred
        for places, nodes in (goal for goal in goals if goal[0] or len(goal[1])):
            flow = _Flow(setting, using, way_out, first.snap, [snap for _, snap in places], nodes)
            if paths := flow.two_paths():
                notes = [say("The nearer exits lead to no safety.")] * (way_out != first.way_out)
                notes += _about_places(safe, havens, bool(places))
                ends = [places[flow.haven_of(path)] if places else None for path in paths]
                return _described(first, paths, ends, notes)
    raise _no_escape(firsts[0], safe)


def _choices(firsts: Sequence[Departure]) -> Iterator[tuple[Departure, WayOut, bool]]:
    """Best first: the nearest exits before a farther one, and seen roads before a guess."""
    nearest = [(first, first.way_out) for first in firsts]
    farther = ([(firsts[0], x.way_out)] for x in firsts[0].exits[1:] if x.leads_out)
    for some in [nearest, *islice(farther, MOST_EXITS_TRIED)]:
        yield from ((*choice, guessing) for guessing in (False, True) for choice in some)


def _no_escape(first: Departure, safe: Sequence[Place]) -> NoRouteError:
    setting, network = first.setting, first.setting.network
    goals = [x for place in safe for x in snaps_near(network, place.position)[:1]]
    goals += snaps_near(network, first.position, among=network.is_main)[:1]
    blocked_by = goals and what_blocks(setting, first.snap, goals[0])
    ways = [
        say(
            "{position} after {distance}",
            position=x.position,
            distance=distance(x.inside_m + x.margin_m),
        )
        for x in first.exits
    ]
    said = [
        say("NOT SAFE. No open road leads from here to a safe place or a main road."),
        *(warning.removeprefix(say("NOT SAFE. ")) for warning in first.warnings),
        say("Roads leave the hazard at {exits}.", exits="; ".join(ways)) if ways else "",
        say("The way is blocked by {cause}.", cause=blocked_by) if blocked_by else "",
        *(
            say("{place} is within a hazard or its margin.", place=x.name)
            for x in safe
            if setting.zones.zone_at(x.position.point)
        ),
        say("Name another safe place with --to, or look for a way out on foot."),
    ]
    return NoRouteError(" ".join(filter(None, said)))


def _about_places(safe: Sequence[Place], havens: Sequence[Haven], is_reached: bool) -> list[str]:
    if safe and not is_reached:
        return [say("No safe place can be reached, so these routes lead to a main road.")]
    usable = [place for place, _ in havens]
    return [
        say("{place} is not used: no clear road comes close to it.", place=x.name)
        for x in safe
        if x not in usable
    ]


class _Flow:
    """Two units of flow at least cost (Suurballe's method), where a road's second use is dear.

    After the setting's nodes come one for the start, one for each haven, and the sink.
    """

    def __init__(
        self,
        setting: Setting,
        using: Array,
        way_out: WayOut,
        first: Snap,
        havens: Sequence[Snap],
        safe_nodes: Array,
    ) -> None:
        self.start, self.sink = 2 * setting.nodes, 2 * setting.nodes + len(havens) + 1
        stops = defaultdict(list)
        for node, snap in enumerate([first, *havens], self.start):
            stops[snap.road].append((node, snap.along_m))
        whole = using.copy()
        whole[list(stops)] = False
        parts = [setting.arcs(np.flatnonzero(whole), "cost"), setting.steps_out(way_out)]
        for road, own in stops.items():
            head, tail = setting.tips(road)
            for a, b in pairwise([head, *sorted(own, key=lambda stop: stop[1]), tail]):
                if using[road] or abs(a[1] - b[1]) < NO_DISTANCE_M:
                    parts.append(setting.part(road, [a, b, b, a], "cost"))
        ends = np.r_[safe_nodes, np.arange(self.start + 1, self.sink)]
        if (
            np.isin(setting.ends(np.array([first.road])), safe_nodes).all()
            and setting.network.is_main[first.road]
        ):
            ends = np.append(ends, self.start)
        self._first = setting.part(first.road, [(self.start, first.along_m)] * 2, "cost")
        self.arcs = Arcs.join([*parts, Arcs.steps(ends, np.full(len(ends), self.sink))])

    def haven_of(self, path: Arcs) -> int:
        return int(path.tail[-1]) - self.start - 1

    def two_paths(self) -> list[Arcs]:
        arcs = self.arcs
        tree = Graph(arcs, self.sink + 1).search(self._first)
        if np.isinf(tree.cost[self.sink]):
            return []
        used = tree.numbers_to(self.sink)[1]
        # The second unit may undo a step of the first, or repeat it at a price.
        cost, path = arcs.cost.copy(), arcs.take(used)
        cost[used] += SHARED_COST_PER_M * path.length_m
        undo = path._replace(tail=path.head, head=path.tail, cost=-path.cost)
        second = Arcs.join([arcs._replace(cost=cost), undo])
        height = np.minimum(tree.cost, tree.cost[self.sink])
        second = second._replace(
            cost=(second.cost + height[second.tail] - height[second.head]).clip(min=0)
        )
        more = Graph(second, self.sink + 1).search(self._first).numbers_to(self.sink)[1]
        is_undo = more >= len(cost)
        leaving = defaultdict(list)
        for arc in np.r_[np.delete(used, more[is_undo] - len(cost)), more[~is_undo]].tolist():
            leaving[arcs.tail[arc]].append(arc)
        paths = []
        for _ in range(2):  # the cheapest way through both units' arcs, and then what is left
            left = np.array([arc for some in leaving.values() for arc in some])
            taken = left[
                Graph(arcs.take(left), self.sink + 1).search(self._first).numbers_to(self.sink)[1]
            ]
            for arc in taken.tolist():
                leaving[arcs.tail[arc]].remove(arc)
            paths.append(Arcs.join([self._first, arcs.take(taken)]))
        return paths


def _described(
    first: Departure, paths: list[Arcs], havens: Sequence[Haven | None], notes: list[str]
) -> Escape:
    routes, names = [], []
    for path, haven in zip(paths, havens, strict=True):
        drive = Drive(first.setting, path)
        if haven:
            routes.append(Route(first, haven[0].position, drive, haven[1].off_road_m))
        else:
            routes.append(Route(first, Position.of(drive.points[-1]), drive, 0.0))
        names.append(haven[0].name if haven else _main_road(drive))
    said = []
    if inferred_m := max(route.inferred_m for route in routes):
        said.append(
            say(
                "There is no way out on roads that were seen. These routes cross {length} "
                "of gaps, where there may be no road.",
                length=metres(inferred_m),
            )
        )
    if first.zone:
        said.append(max(routes, key=lambda route: route.in_hazard_m).warnings[0])
    if first.barred_by or first.snap.off_road_m > ALREADY_THERE_M:
        said.append(
            say(
                "The nearest usable road is {length} from the start.",
                length=distance(first.snap.off_road_m),
            )
        )
    if not havens[0] and any(_is_parted(route.drive) for route in routes):
        said.append(
            say("This main road is cut off from the rest. It leads only to where the map ends.")
        )
    said += notes
    shared = _shared(routes[0].drive, routes[1].drive)
    shared_m = sum(stretch.length_m for stretch in shared)
    if routes[0].length_m < 1:
        is_far = first.snap.off_road_m > ALREADY_THERE_M
        words = (
            noted("That road is already at {place}.")
            if is_far
            else noted("The start is already at {place}.")
        )
        return Escape(routes[:1], names[:1], [], [*said, say(words, place=names[0])])
    if shared_m > max(route.length_m for route in routes) - 1:
        return Escape(routes[:1], names[:1], shared, [*said, say("There is only ONE way out.")])
    if shared:
        said.append(
            say(
                "The two routes share {length}. There they count as one.", length=distance(shared_m)
            )
        )
    return Escape(routes, names, shared, said)


def _is_parted(drive: Drive) -> bool:
    """Whether hazards or closures part the drive's end from most of the main roads that it had."""
    network, usable = drive.network, drive.setting.usable
    was_joined = network.is_main & usable & (network.pieces == network.pieces[drive.roads[-1]])
    piece = network.topology.pieces(usable)[network.topology.ends[:, 0]]
    main_m = network.length_m[was_joined]
    return bool(main_m[piece[was_joined] == piece[drive.roads[-1]]].sum() < main_m.sum() / 2)


def _main_road(drive: Drive) -> str:
    network = drive.network
    meets = (network.topology.ends == drive.end_nodes[-1]).any(axis=1) & network.is_main
    names = [network.roads[road].name for road in np.flatnonzero(meets)]
    return next(
        (say("the main road {name}", name=name) for name in names if name), say("a main road")
    )


def _shared(drive: Drive, other: Drive) -> list[Shared]:
    def stretches(own: Drive) -> list[tuple[int, float, float]]:
        legs = own.legs
        return list(
            zip(
                legs.road,
                np.minimum(legs.from_m, legs.to_m),
                np.maximum(legs.from_m, legs.to_m),
                strict=True,
            )
        )

    theirs = set(stretches(other))
    legs = np.flatnonzero([stretch in theirs for stretch in stretches(drive)])
    shared = []
    for run in np.split(legs, np.flatnonzero(np.diff(legs) > 1) + 1) if len(legs) else ():
        length_m, from_m = float(drive.lengths_m[run].sum()), drive.starts_m[run[0]]
        ends = map(Position.of, drive.points_at(np.array([from_m, from_m + length_m])))
        names = dict.fromkeys(
            drive.network.roads[x].name or say("unnamed road") for x in drive.roads[run]
        )
        shared.append(Shared(next(ends), next(ends), length_m, ", ".join(names)))
    return shared
