"""Turn-by-turn directions, in sentences short enough to read over a radio."""

from collections.abc import Sequence

import numpy as np
import shapely

from fireroad.geo import Array, metres_per_degree
from fireroad.roads import Road
from fireroad.routing.drive import Drive
from fireroad.words import compass, distance, noted, say

LOOK_M = 15.0  # how far along a road its direction is judged
STRAIGHT, FORK, SHARP, ROUND = 35.0, 50.0, 125.0, 175.0  # degrees
CLEARLY_STRAIGHTER = 20.0


def directions(drive: Drive, stops_m: Sequence[float] = ()) -> list[str]:
    numbers, starts_m = drive.roads.tolist(), drive.starts_m.tolist()
    roads = [drive.network.roads[number] for number in numbers]
    scale = metres_per_degree(drive.points[0, 1])
    before, here, after = (
        drive.points_at(drive.starts_m + offset_m) * scale for offset_m in (-LOOK_M, 0, LOOK_M)
    )
    coming, going = _bearings(here - before).tolist(), _bearings(after - here).tolist()
    branches = _branches(drive, scale)
    events = [(landmark.along_m, say(landmark.kind)) for landmark in drive.obstacles]
    events += [
        (along_m, say("stop {number}", number=number)) for number, along_m in enumerate(stops_m, 1)
    ]
    exits, entered_m = 0, 0.0
    for leg in range(1, len(roads)):
        last, road, along_m = roads[leg - 1], roads[leg], starts_m[leg]
        way = say("{road}, heading {direction}", road=_label(road), direction=compass(going[leg]))
        others = [x for x in branches[leg - 1] if x[0] not in numbers[leg - 1 : leg + 1]]
        if last.structure == "roundabout":
            exits += road.structure != "roundabout" or any(can_leave for *_, can_leave in others)
            if road.structure != "roundabout":
                words = say("at the roundabout take exit {exit} onto {way}", exit=exits, way=way)
                events.append((entered_m, words))
        elif road.structure == "roundabout":
            exits, entered_m = 0, along_m
        elif numbers[leg] == numbers[leg - 1]:
            if (
                drive.legs.to_m[leg] == drive.legs.from_m[leg - 1]
                or abs(_turn(coming[leg], going[leg])) > ROUND
            ):
                events.append((along_m + 0.01, say("turn round")))
        else:
            rivals = [_turn(coming[leg], bearing) for _, bearing, _ in others]
            stays = road.name and road.name == last.name
            if (
                stays
                and not _is_minor(road)
                and all(_is_minor(drive.network.roads[x]) for x, *_ in others)
            ):
                continue  # nobody takes a farm track for the road
            if verb := _verb(_turn(coming[leg], going[leg]), rivals):
                words = noted("{turn} to stay on {way}") if stays else noted("{turn} onto {way}")
                events.append((along_m, say(words, turn=verb, way=way)))
            elif (road.is_confirmed, _is_minor(road)) != (last.is_confirmed, _is_minor(last)):
                events.append((along_m, say("continue on {road}", road=_label(road))))
    said = [say("Head {direction} on {road}.", direction=compass(going[0]), road=_label(roads[0]))]
    last_m = 0.0
    for along_m, words in [*sorted(events), (drive.length_m, say("the drive ends"))]:
        said.append(
            say("After {distance}: {step}.", distance=distance(along_m - last_m), step=words)
            if along_m - last_m >= 5
            else say("Then: {step}.", step=words)
        )
        last_m = along_m
    return said


def _label(road: Road) -> str:
    if not road.is_confirmed:
        return say("an unconfirmed track")
    return road.name or (say("a track") if road.road_class in (None, "track") else say("a road"))


def _is_minor(road: Road) -> bool:
    return road.road_class in (None, "track", "service")


def _bearings(steps: Array) -> Array:
    return np.degrees(np.arctan2(*steps.T))


def _turn(coming: float, going: float) -> float:
    """Positive to the right."""
    return (going - coming + 180) % 360 - 180


def _verb(turn: float, rivals: list[float]) -> str | None:
    """What to do at a node, or None if a driver would do it untold."""
    if not rivals:
        return None
    rival = min(rivals, key=abs)
    if abs(turn) < FORK and abs(rival) < min(FORK, abs(turn) + CLEARLY_STRAIGHTER):
        return say("at the fork keep right") if turn > rival else say("at the fork keep left")
    if abs(turn) < STRAIGHT:
        return None
    if abs(turn) > SHARP:
        return say("turn sharp right") if turn > 0 else say("turn sharp left")
    return say("turn right") if turn > 0 else say("turn left")


def _branches(drive: Drive, scale: Array) -> list[list[tuple[int, float, bool]]]:
    """At the end of each leg: every road there, its bearing, and whether it can be driven away."""
    network, topology = drive.network, drive.network.topology
    is_passed = np.zeros(len(topology.points) + 1, bool)
    is_passed[drive.end_nodes] = True
    road, side = np.nonzero(is_passed[topology.ends])
    share, node = (LOOK_M / network.length_m[road].clip(min=LOOK_M)), topology.ends[road, side]
    ahead = shapely.line_interpolate_point(network.lines[road], abs(side - share), normalized=True)
    bearing = _bearings((shapely.get_coordinates(ahead) - topology.points[node]) * scale)
    can_leave = (side == 0) | ~network.has("oneway", True)[road]
    at_node: dict[int, list[tuple[int, float, bool]]] = {}
    for number, *branch in zip(
        *(x.tolist() for x in (node, road, bearing, can_leave)), strict=True
    ):
        at_node.setdefault(number, []).append(tuple(branch))
    return [at_node.get(number, []) for number in drive.end_nodes.tolist()]
