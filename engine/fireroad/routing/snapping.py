"""Finding the points of the roads that are closest to a position."""

from dataclasses import dataclass

import numpy as np
import shapely

from fireroad.errors import PlaceError
from fireroad.geo import GEOD, Array, distances_along_m, metres_per_degree, stretch_of
from fireroad.network.graph import Network
from fireroad.routing.positions import Position
from fireroad.words import distance, say

FARTHEST_FROM_ROAD_M = 5000.0
IN_TUNNEL_M = 5.0
SEARCH_RADII_M = (200.0, 1000.0, FARTHEST_FROM_ROAD_M)


@dataclass(frozen=True)
class Snap:
    """A point on a road."""

    road: int
    along_m: float  # from the road's first point
    off_road_m: float  # from the position

    def position(self, network: Network) -> Position:
        points = shapely.get_coordinates(network.lines[self.road])
        return Position.of(stretch_of(points, self.along_m, self.along_m)[0])


def snaps_near(
    network: Network, position: Position, slack_m: float = 0.0, among: Array | None = None
) -> list[Snap]:
    """The closest point of the closest road, then those of roads up to `slack_m` farther.

    `among` limits the search to some roads. Empty if none is within reach.
    """
    for radius_m in SEARCH_RADII_M:
        roads = network.near(position.point, radius_m + slack_m)
        roads = roads if among is None else roads[among[roads]]
        along, off_road_m = _closest_points(network.lines[roads], position)
        # From above a tunnel there is no way into it.
        off_road_m[network.has("structure", "tunnel")[roads] & (off_road_m > IN_TUNNEL_M)] = np.inf
        if len(roads) and off_road_m.min() <= radius_m:
            return [
                Snap(
                    int(roads[i]),
                    _along_m(network, roads[i], along[i], position),
                    float(off_road_m[i]),
                )
                for i in np.argsort(off_road_m, kind="stable")
                if off_road_m[i] <= off_road_m.min() + slack_m
            ]
    return []


def _along_m(network: Network, road: int, share: float, position: Position) -> float:
    """The plane's scale drifts along a long road, so the share is measured again on the ground."""
    if not 0 < share < 1:
        return float(share * network.length_m[road])
    points = shapely.get_coordinates(network.lines[road])
    flat = np.r_[
        0, np.cumsum(np.hypot(*(np.diff(points, axis=0) * metres_per_degree(position.lat)).T))
    ]
    return float(np.interp(share * flat[-1], flat, distances_along_m(points)))


def too_far(network: Network, position: Position, role: str) -> PlaceError:
    distance_m = _closest_points(network.lines, position)[1].min()
    lat, lon = position
    slips = {
        say("Latitude and longitude look swapped"): Position(lon, lat),
        say("A minus sign looks wrong"): Position(lat, -lon),
        say("The latitude's sign looks wrong"): Position(-lat, lon),
        say("Both signs look wrong"): Position(-lat, -lon),
    }
    hints = [
        say("{slip}: did you mean {position}?", slip=slip, position=meant)
        for slip, meant in slips.items()
        if abs(meant.lat) <= 90 and snaps_near(network, meant)
    ]
    return PlaceError(
        say(
            "The {role}, {position}, is {distance} from the nearest mapped road. {remedy}",
            role=role,
            position=position,
            distance=distance(distance_m),
            remedy=hints[0] if hints else say("Check the position, or map imagery that covers it."),
        )
    )


def _closest_points(lines: Array, position: Position) -> tuple[Array, Array]:
    """How far along each line its closest point lies, from 0 to 1, and its distance."""
    lon, lat = position.lon, position.lat
    scale = metres_per_degree(lat)
    flat = shapely.transform(lines, lambda lonlat: (lonlat - (lon, lat)) * scale)
    along = np.nan_to_num(shapely.line_locate_point(flat, shapely.Point(0, 0), normalized=True))
    closest = shapely.line_interpolate_point(flat, along, normalized=True)
    feet = shapely.get_coordinates(closest) / scale + (lon, lat)
    return along, GEOD.inv(np.full(len(feet), lon), np.full(len(feet), lat), *feet.T)[2]
