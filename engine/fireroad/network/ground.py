"""The ground that was mapped, and where roads leave it."""

from collections.abc import Sequence

import numpy as np
import shapely

from fireroad.geo import Array, area_km2, degrees_around, metres_per_degree
from fireroad.roads import EDGE_REACH_PX, Coverage

CRACK_M = 3.0  # adjoining images can leave a sliver between their outlines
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


def at_map_edge(points: Array, coverage: Sequence[Coverage]) -> Array:
    """Whether each (lon, lat) lies at or beyond the edge of the mapped ground."""
    ground = mapped_ground(coverage)
    if ground.is_empty or len(points) == 0:
        return np.zeros(len(points), bool)
    spots = shapely.points(points)
    nearest = shapely.STRtree([part.ground for part in coverage]).nearest(spots)
    reach_m = EDGE_REACH_PX * np.array([part.model_pixel_m for part in coverage])[nearest]
    scale = metres_per_degree(ground.centroid.y)
    ground = shapely.transform(ground, lambda lonlat: lonlat * scale)
    border, spots = ground.boundary, shapely.points(points * scale)
    shapely.prepare([ground, border])
    near = shapely.dwithin(border, spots, reach_m)
    return near | ~shapely.contains(ground, spots)
