"""A planned route, and what a crew must know about it."""

from dataclasses import dataclass
from typing import Any

import shapely
from shapely.geometry import mapping

from fireroad.routing.positions import Position

TRACK_SPEED_KMH = 20.0  # a light 4x4 on a track of unknown quality
WORTH_SAYING_M = 15.0


@dataclass(frozen=True)
class Route:
    start: Position
    target: Position
    geometry: shapely.LineString  # longitude and latitude, from road point to road point
    length_m: float
    unverified_m: float  # on roads that no person or imported map confirms
    inferred_m: float  # the part of that where no road was seen
    dead_end_m: float  # inside dead ends
    start_off_road_m: float
    off_road_m: float  # from the route's end to the target
    unreachable_road_m: float | None  # set if a closer road to the target is cut off

    @property
    def time_s(self) -> float:
        return self.length_m / (TRACK_SPEED_KMH / 3.6)

    @property
    def warnings(self) -> list[str]:
        """Plain sentences, the gravest first."""
        said = []
        if self.unreachable_road_m is not None:
            said.append(
                f"No mapped road joins the start to the road {self.unreachable_road_m:,.0f} m "
                "from the target. This route ends at the closest point that can be reached."
            )
        if self.off_road_m >= WORTH_SAYING_M:
            said.append(f"The route ends {self.off_road_m:,.0f} m from the target.")
        if self.start_off_road_m >= WORTH_SAYING_M:
            said.append(f"The route begins {self.start_off_road_m:,.0f} m from the start.")
        if self.dead_end_m >= WORTH_SAYING_M:
            said.append(f"{self.dead_end_m:,.0f} m is in a dead end, with a single way out.")
        if self.inferred_m >= 0.5:
            said.append(f"{self.inferred_m:,.0f} m crosses gaps where no road could be seen.")
        if self.unverified_m >= 0.5:
            said.append(f"{self.unverified_m:,.0f} m is on roads that nobody has confirmed.")
        return said

    def figures(self) -> dict[str, float]:
        names: tuple[str, ...] = ("length_m", "time_s", "unverified_m", "inferred_m", "dead_end_m")
        names += ("start_off_road_m", "off_road_m")
        return {name: round(getattr(self, name), 1) for name in names}

    def to_dict(self) -> dict[str, Any]:
        return self.figures() | {"warnings": self.warnings, "geometry": mapping(self.geometry)}
