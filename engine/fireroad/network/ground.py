"""The ground that was mapped, and where roads leave it."""

from collections.abc import Sequence

import numpy as np
import shapely

from fireroad.geo import Array, Plane, area_km2, degrees_around
from fireroad.roads import EDGE_REACH_PX, Coverage

CRACK_M = 3.0  # adjoining images can leave a sliver between their outlines
RIM_SHARE = 0.015  # of the way round all the roads
LARGEST_BLEMISH_KM2 = 0.01  # a road that ends at a smaller hole has not left the imagery


def mapped_ground(coverage: Sequence[Coverage]) -> shapely.Geometry:
    ground = shapely.union_all([part.ground for part in coverage])
    if ground.is_empty:
        return ground
    crack = degrees_around(ground.centroid.y, CRACK_M)
    whole = ground.buffer(crack, join_style="mitre").buffer(-crack, join_style="mitre")
    return shapely.union_all([_without_blemishes(part) for part in shapely.get_parts(whole)])


def _without_blemishes(area: shapely.Polygon) -> shapely.Polygon:
    holes = [r for r in area.interiors if area_km2(shapely.Polygon(r)) > LARGEST_BLEMISH_KM2]
    return shapely.Polygon(area.exterior, holes)


def at_map_edge(points: Array, coverage: Sequence[Coverage]) -> tuple[Array, Array]:
    """Whether each (lon, lat) lies at the edge of the mapped ground, and whether beyond it."""
    ground, at_edge = mapped_ground(coverage), np.zeros(len(points), bool)
    if ground.is_empty or len(points) == 0:
        return at_edge, at_edge
    plane = Plane(ground.centroid.y)
    flat, (x, y) = plane.flat(ground), (points * plane.scale).T
    for pixel_m in sorted({part.model_pixel_m for part in coverage}):
        reach_m = EDGE_REACH_PX * pixel_m
        own = [part.ground for part in coverage if part.model_pixel_m == pixel_m]
        rim = flat.boundary & plane.flat(shapely.union_all(own)).buffer(CRACK_M)
        at_edge |= shapely.contains_xy(rim.buffer(reach_m), x, y)
    return at_edge, ~shapely.contains_xy(flat, x, y)


def on_the_rim(points: Array, wanted: Array) -> Array:
    """Whether each of the wanted points lies close to the outline of them all."""
    found = np.zeros(len(points), bool)
    if wanted.any():
        flat = points * Plane(points[0, 1]).scale
        hull = shapely.linestrings(np.r_[flat, flat[:1]]).convex_hull
        rim = hull.exterior if hull.area else hull
        found[wanted] = shapely.dwithin(
            rim, shapely.points(flat[wanted]), RIM_SHARE * rim.length + 1
        )
    return found
