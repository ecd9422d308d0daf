"""A planned route, and what a crew must know about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import shapely

from fireroad.geo import GEOD
from fireroad.routing.departure import Departure, Exit
from fireroad.routing.directions import directions
from fireroad.routing.drive import Drive
from fireroad.routing.hazards import CLEAR, INSIDE, Hazard
from fireroad.routing.positions import Position
from fireroad.words import compass, distance, metres, noted, say

WORTH_SAYING_M = 15.0
FIGURES = (
    "length_m",
    "time_s",
    "climb_m",
    "unverified_m",
    "inferred_m",
    "doubtful_m",
    "dead_end_m",
    "island_m",
    "second_way_unseen_m",
    "in_hazard_m",
    "start_off_road_m",
    "off_road_m",
)


class Stop(NamedTuple):
    position: Position
    along_m: float
    off_road_m: float


@dataclass(frozen=True)
class Route:
    """Details are worked out when first asked for."""

    departure: Departure
    target: Position
    drive: Drive
    off_road_m: float  # from the route's end to the target
    cut_off: bool = False  # a road closer to the target exists, but cannot be reached
    blocked_by: str | None = None
    other_start: tuple[Position, float] | None = None  # where to join it instead, and how far off
    stops: Sequence[Stop] = ()

    @property
    def start(self) -> Position:
        return self.departure.position

    @property
    def start_off_road_m(self) -> float:
        return self.departure.snap.off_road_m

    @property
    def exits(self) -> list[Exit]:
        return self.departure.exits if self.not_safe else []

    @property
    def geometry(self) -> shapely.LineString:
        """Longitude and latitude, from road point to road point."""
        return self.drive.line

    @property
    def end(self) -> Position:
        return Position.of(self.drive.points[-1])

    @property
    def vehicle(self) -> str:
        return self.drive.setting.costs.vehicle.name

    @property
    def length_m(self) -> float:
        return self.drive.length_m

    @property
    def time_s(self) -> float:
        return self.drive.time_s

    @property
    def climb_m(self) -> float | None:
        return self.drive.climb_m

    @property
    def unverified_m(self) -> float:
        """On roads that no person or imported map confirms."""
        return self.drive.metres_on(~self.drive.network.is_confirmed)

    @property
    def inferred_m(self) -> float:
        return self.drive.metres_on(self.drive.network.is_inferred)

    @property
    def doubtful_m(self) -> float:
        return self.drive.metres_on(self.drive.setting.costs.is_doubtful)

    @property
    def dead_end_m(self) -> float:
        return self.drive.metres_on(self.drive.setting.ways_out.dead_end)

    @property
    def island_m(self) -> float:
        return self.drive.metres_on(self.drive.setting.ways_out.island)

    @property
    def second_way_unseen_m(self) -> float:
        return self.drive.metres_on(self.drive.setting.ways_out.second_way_unseen)

    @property
    def in_hazard_m(self) -> float:
        """Inside a hazard or its margin, which only a crew that starts there ever is."""
        return self.drive.metres_on(self.drive.setting.zones.zone > CLEAR)

    @property
    def not_safe(self) -> bool:
        return self.departure.zone == INSIDE

    @property
    def off_road_bearing_deg(self) -> float:
        """From true north."""
        return GEOD.inv(*self.end[::-1], *self.target[::-1])[0] % 360

    @cached_property
    def closest_fire(self) -> tuple[Hazard, float] | None:
        return self.drive.setting.zones.closest(self.geometry)

    @cached_property
    def directions(self) -> list[str]:
        said = directions(self.drive, [stop.along_m for stop in self.stops])
        if self.off_road_m >= WORTH_SAYING_M:
            bearing = self.off_road_bearing_deg
            said.append(
                say(
                    "The target is {distance} {direction} on foot, bearing {bearing:03} true.",
                    distance=distance(self.off_road_m),
                    direction=compass(bearing),
                    bearing=round(bearing) % 360,
                )
            )
        return said

    @cached_property
    def warnings(self) -> list[str]:
        """Plain sentences, the gravest first."""
        said = [*self._about_hazards(), *self._about_the_ends()]
        doubts = self.drive.setting.costs.doubts
        stretches = {
            noted("{length} is on roads with no mapped way out."): self.island_m,
            noted("{length} is in a dead end, with a single way out."): self.dead_end_m,
            noted("{length} crosses gaps where no road could be seen."): self.inferred_m,
            **{words: self.drive.metres_on(flags) for words, flags in doubts.items()},
            noted(
                "{length} has two ways out only if unseen gaps can be driven."
            ): self.second_way_unseen_m,
            noted("{length} is on roads that nobody has confirmed."): self.unverified_m,
        }
        said += [
            say(words, length=metres(m), vehicle=self.drive.setting.costs.vehicle)
            for words, m in stretches.items()
            if m > 0.5
        ]
        counts = Counter(landmark.kind for landmark in self.drive.obstacles)
        return said + [
            say("On the way: {count} x {kind}.", count=count, kind=say(kind))
            for kind, count in counts.items()
        ]

    def _about_hazards(self) -> list[str]:
        zones, said = self.drive.setting.zones, self.departure.warnings
        if self.in_hazard_m > 0.5:
            said[0] += " " + say(
                "The route leaves it after {length}.", length=metres(self.in_hazard_m)
            )
        spots = {say("Stop {number}", number=i): x.position for i, x in enumerate(self.stops, 1)}
        said += [
            say(
                "{place} is within {hazard} or its margin. The route stays outside.",
                place=name,
                hazard=zones.hazard_at(spot.point),
            )
            for name, spot in (spots | {say("The target"): self.target}).items()
            if zones.zone_at(spot.point)
        ]
        if not zones.zone_at(self.target.point) and (
            zone := zones.zone_between(self.target, self.end)
        ):
            said.append(
                say("The straight way on foot to the target passes through A HAZARD.")
                if zone == INSIDE
                else say("The straight way on foot to the target passes through a hazard's margin.")
            )
        return said

    def _about_the_ends(self) -> list[str]:
        said, network = [], self.drive.network
        if self.cut_off and not self.drive.setting.zones.zone_at(self.target.point):
            why = say("No mapped road leads to the target.")
            if self.blocked_by:
                why = say("The way to the target is blocked by {cause}.", cause=self.blocked_by)
            said.append(f"{why} {say('This route gets as close as it can.')}")
        if self.off_road_m >= WORTH_SAYING_M:
            said.append(
                say("The route ends {length} from the target.", length=metres(self.off_road_m))
            )
        said += [
            say("It passes {length} from stop {number}.", length=metres(x.off_road_m), number=i)
            for i, x in enumerate(self.stops, 1)
            if x.off_road_m >= WORTH_SAYING_M
        ]
        if self.other_start:
            said.append(
                say(
                    "Roads that lead closer pass {length} from the start, at {position}.",
                    length=metres(self.other_start[1]),
                    position=self.other_start[0],
                )
            )
        grounds = [part.ground for part in network.coverage]
        if (
            grounds
            and not shapely.intersects(grounds, self.target.point).any()
            and self.off_road_m >= WORTH_SAYING_M
        ):
            said.append(say("The target is outside the mapped ground, where tracks are unknown."))
        if (gap_m := self.start_off_road_m) >= WORTH_SAYING_M:
            said.append(say("The route begins {length} from the start.", length=metres(gap_m)))
        return said

    def figures(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in FIGURES}
        rounded = {name: None if x is None else round(x, 1) for name, x in values.items()}
        return rounded | {
            "cut_off": self.cut_off,
            "not_safe": self.not_safe,
            "vehicle": self.vehicle,
        }

    def to_dict(self) -> dict[str, Any]:
        drive, fire = self.drive, self.closest_fire
        return self.figures() | {
            "off_road_bearing_deg": round(self.off_road_bearing_deg) % 360,
            "blocked_by": self.blocked_by,
            "stops": [_plain(stop) for stop in self.stops],
            "exits": [_plain(way_out) for way_out in self.exits],
            "dead_ends": [
                {"entrance": at.lonlat, "length_m": round(m, 1)} for at, m in drive.dead_ends
            ],
            "obstacles": [landmark.to_dict() for landmark in drive.obstacles],
            "closest_fire": fire and fire[0].to_dict() | {"distance_m": round(fire[1])},
            "last_turn": drive.last_turn and drive.last_turn.to_dict(),
            "warnings": self.warnings,
            "directions": self.directions,
            "geometry": {"type": "LineString", "coordinates": drive.points.tolist()},
        }


def _plain(item: Stop | Exit) -> dict[str, Any]:
    fields = {name: x for name, x in item._asdict().items() if name != "way_out"}
    rounded = {name: round(x, 1) if isinstance(x, float) else x for name, x in fields.items()}
    return rounded | {"position": item.position.lonlat}
