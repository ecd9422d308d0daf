"""Hazards, and the zones that they divide the roads into."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shapely

from fireroad.errors import FireroadError
from fireroad.geo import Array, Plane, degrees_around, geometry_array
from fireroad.network.graph import Network
from fireroad.network.joining import lines_of, split_roads
from fireroad.routing.positions import Position
from fireroad.words import moment, noted, say

DEFAULT_MARGIN_M, WIDEST_MARGIN_M = 100.0, 20_000.0
CLEAR, MARGIN, INSIDE = range(3)
NEARBY_M = 50_000.0
KINDS = (noted("area"), noted("perimeter"), noted("hotspot"), noted("closure"))


@dataclass(frozen=True)
class Hazard:
    shape: shapely.Geometry  # longitude and latitude
    name: str
    kind: str = "area"
    observed_at: str | None = None
    margin_m: float = DEFAULT_MARGIN_M
    id: int | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if not 0 <= self.margin_m <= WIDEST_MARGIN_M:
            raise FireroadError(
                say("A hazard's margin must be from 0 to {most:,.0f} m.", most=WIDEST_MARGIN_M)
            )

    def __str__(self) -> str:
        kind = say(self.kind) if self.kind in KINDS else self.kind
        return f"{self.name} ({kind}, {self.seen})"

    @property
    def seen(self) -> str:
        if self.observed_at:
            return say("observed {time}", time=moment(self.observed_at))
        return say("time unknown")

    def to_dict(self) -> dict[str, Any]:
        return {x: getattr(self, x) for x in ("name", "kind", "observed_at", "margin_m")}

    def grown(self, distance_m: float) -> shapely.Geometry:
        """A little more than asked, to cover the plane's and the polygon's approximations."""
        plane = Plane(max(self.shape.bounds[1::2], key=abs))
        flat = shapely.make_valid(plane.flat(self.shape), method="structure")
        return plane.on_earth(flat.buffer(1.005 * distance_m + 0.3, quad_segs=12))


class Zones:
    """A network whose roads are cut where they enter a margin or a hazard itself."""

    def __init__(self, network: Network, hazards: Sequence[Hazard]) -> None:
        self.network, self.hazards = network, nearby(network, hazards)
        self.zone = np.zeros(len(network.roads), np.int8)
        self._margins = geometry_array(hazard.grown(hazard.margin_m) for hazard in self.hazards)
        cores = geometry_array(hazard.grown(0) for hazard in self.hazards)
        # All that is within a margin, and all that is inside a hazard.
        self.areas = geometry_array(map(shapely.union_all, (self._margins, cores)))
        shapely.prepare(self.areas)
        if self.hazards:
            self._cut()

    def _cut(self) -> None:
        network = self.network
        near = network.near(self.areas[0])
        touched = near[shapely.intersects(self.areas[0], network.lines[near])]
        borders = shapely.get_parts(shapely.boundary(self.areas))
        border, crossing = shapely.STRtree(network.lines[touched]).query(borders, "intersects")
        cut, crossing = np.unique(touched[crossing], return_inverse=True)
        meetings = shapely.intersection(network.lines[cut[crossing]], borders[border])
        points, meeting = shapely.get_coordinates(meetings, return_index=True)
        parts = split_roads([network.roads[i] for i in cut], crossing[meeting], points)
        whole = np.setdiff1d(touched, cut)
        self.zone[whole] = self._zones_of(network.lines[whole])
        self.zone = np.r_[np.delete(self.zone, cut), self._zones_of(lines_of(parts))]
        self.network = network.changed(cut.tolist(), parts)

    def _zones_of(self, lines: Array) -> Array:
        return self.zone_at(shapely.line_interpolate_point(lines, 0.5, normalized=True))

    def zone_at(self, points: Any) -> Any:
        return sum(shapely.intersects(area, points).astype(np.int8) for area in self.areas)

    def exposed_part(self, line: shapely.Geometry) -> shapely.Geometry:
        """What lies within a hazard or its margin."""
        return line.intersection(self.areas[0])

    def zone_between(self, here: Position, there: Position) -> int:
        """The worst on the straight way, but for its very end, which may be a margin's edge."""
        length_m = here.distance_m(there)
        if length_m < 1:
            return CLEAR
        end = np.add(here, np.subtract(there, here) * (1 - 0.5 / length_m))
        return int(self.zone_at(shapely.LineString([here[::-1], end[::-1]])))

    def hazard_at(self, shape: shapely.Geometry) -> Hazard:
        """The one whose margin is closest."""
        return self.hazards[int(shapely.distance(self._margins, shape).argmin())]

    def closest(self, line: shapely.Geometry) -> tuple[Hazard, float] | None:
        """The fire that the line passes closest, and its distance in metres."""
        fires = [hazard for hazard in self.hazards if hazard.kind != "closure"]
        if not fires:
            return None
        line = line if line.length else shapely.get_point(line, 0)  # or GEOS crashes
        plane = Plane(line.centroid.y)
        shapes, flat = plane.flat(geometry_array(x.shape for x in fires)), plane.flat(line)
        shapely.prepare(flat)
        gaps_m = shapely.length(shapely.shortest_line(flat, shapes))
        return fires[int(gaps_m.argmin())], float(gaps_m.min())


def nearby(network: Network, hazards: Sequence[Hazard]) -> list[Hazard]:
    """A file of hotspots can cover a continent."""
    if not network.roads:
        return []
    reach = degrees_around(network.extent.centroid.y, NEARBY_M)
    is_near = shapely.dwithin(network.extent, geometry_array(x.shape for x in hazards), reach)
    return [hazard for hazard, near in zip(hazards, is_near, strict=True) if near]
