"""A planned route, and what a crew must know about it."""

from dataclasses import dataclass
from typing import Any

import shapely
from shapely.geometry import mapping

from fireroad.routing.positions import Position

TRACK_SPEED_KMH = 20.0  # a light 4x4 on a track of unknown quality
WORTH_SAYING_M = 15.0
FIGURES = (
    "length_m",
    "time_s",
    "unverified_m",
    "inferred_m",
    "dead_end_m",
    "island_m",
    "second_way_unseen_m",
    "start_off_road_m",
    "off_road_m",
)


@dataclass(frozen=True)
class Route:
    start: Position
    target: Position
    geometry: shapely.LineString  # longitude and latitude, from road point to road point
    length_m: float
    unverified_m: float  # on roads that no person or imported map confirms
    inferred_m: float  # the part of that where no road was seen
    dead_end_m: float
    island_m: float
    second_way_unseen_m: float
    start_off_road_m: float
    off_road_m: float  # from the route's end to the target
    cut_off: bool  # a road closer to the target exists, but none leads there from the start
    other_start: tuple[Position, float] | None  # then: where to join it instead, and how far off
    target_is_mapped: bool

    @property
    def time_s(self) -> float:
        return self.length_m / (TRACK_SPEED_KMH / 3.6)

    @property
    def warnings(self) -> list[str]:
        """Plain sentences, the gravest first."""
        said = []
        if self.cut_off:
            said.append("No mapped road leads to the target. This route gets as close as it can.")
        if self.off_road_m >= WORTH_SAYING_M:
            said.append(f"The route ends {self.off_road_m:,.0f} m from the target.")
        if self.other_start:
            said.append(
                "Roads that lead closer pass {1:,.0f} m from the start, at {0}.".format(
                    *self.other_start
                )
            )
        if not self.target_is_mapped:
            said.append("The target is outside the mapped ground, where roads are unknown.")
        if self.start_off_road_m >= WORTH_SAYING_M:
            said.append(f"The route begins {self.start_off_road_m:,.0f} m from the start.")
        stretches = {
            "is on roads with no mapped way out": self.island_m,
            "is in a dead end, with a single way out": self.dead_end_m,
            "crosses gaps where no road could be seen": self.inferred_m,
            "has two ways out only if unseen gaps can be driven": self.second_way_unseen_m,
            "is on roads that nobody has confirmed": self.unverified_m,
        }
        return said + [f"{m:,.0f} m {words}." for words, m in stretches.items() if m > 0.5]

    def figures(self) -> dict[str, float]:
        return {name: round(getattr(self, name), 1) for name in FIGURES} | {"cut_off": self.cut_off}

    def to_dict(self) -> dict[str, Any]:
        return self.figures() | {"warnings": self.warnings, "geometry": mapping(self.geometry)}
