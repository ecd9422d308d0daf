"""The UTM zone that a sheet of paper or a raster is laid out in."""

import shapely

from fireroad.routing.positions import Position


def utm_zone(ground: shapely.Geometry) -> tuple[str, str]:
    """Its name, such as 29S, and its coordinate system."""
    name = Position.of(ground.centroid.coords[0]).written("utm").split()[0]
    return name, f"EPSG:{(32600 if name[-1] >= 'N' else 32700) + int(name[:-1])}"
