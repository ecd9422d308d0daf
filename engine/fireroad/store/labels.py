"""Any road file, read as the truth to train on or to score against."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely

from fireroad.errors import VectorFileError
from fireroad.geo import Array, degrees_around, geometry_array
from fireroad.store import osm
from fireroad.store.vectors import Features, layer_names, read_features

AREA_LAYERS = ("footprint", "coverage")  # a scene's, and a Fireroad map's
BEYOND_LAST_ROAD_M = 100
CLASS_FIELDS = ("highway", "fclass")  # as Overpass and Geofabrik export OpenStreetMap
PATHS = ("bridleway", "construction", "cycleway", "footway", "path", "pedestrian", "steps")


@dataclass(frozen=True)
class Labels:
    """All in longitude and latitude."""

    roads: Array
    doubtful: Array  # footpaths and unseen links: finding one is neither right nor wrong
    ground: shapely.Geometry  # where a road that is not listed is known to be absent
    surface: shapely.Geometry | None = None  # the roads as areas, where a mask gives them


def read_labels(path: Path, area: shapely.Geometry) -> Labels:
    """The file's roads that touch the area."""
    lines, is_road, ground = _from_osm(path, area) if osm.osm_format(path) else _from_layers(path)
    near = shapely.intersects(lines, area)
    if not (near & is_road).any():
        raise VectorFileError(
            f"{path} has no roads on this imagery. Use a file of road lines for the same place."
        )
    if ground is None:  # a file that covers part of the imagery says nothing about the rest
        hull = shapely.multilinestrings(lines).convex_hull
        ground = hull.buffer(degrees_around(hull.centroid.y, BEYOND_LAST_ROAD_M))
    return Labels(lines[near & is_road], lines[near & ~is_road], ground)


def _from_osm(path: Path, area: shapely.Geometry) -> tuple[Array, Array, None]:
    if not path.is_file():
        raise VectorFileError(f"There is no file {path}. Check the name.")
    ways = [
        (line, tags["highway"] in osm.DRIVABLE and tags.get("area") != "yes")
        for line, tags in osm.read_highways(path, area)
        if tags.get("tunnel", "no") == "no" and tags["highway"] != "proposed"
    ]
    return geometry_array(line for line, _ in ways), np.array([x for _, x in ways], bool), None


def _from_layers(path: Path) -> tuple[Array, Array, shapely.Geometry | None]:
    names = {name.lower(): name for name in layer_names(path)}
    layers = {
        key: read_features(path, name)
        for key, name in names.items()
        if "roads" not in names or key in ("roads", "paths", *AREA_LAYERS)
    }
    lines = {key: x for key, x in layers.items() if (shapely.get_type_id(x.shapes) == 1).any()}
    if len(lines.keys() - {"paths"}) > 1 and path.suffix.lower() not in (".kml", ".gpx"):
        raise VectorFileError(
            f"{path} has several layers of lines ({', '.join(lines)}). Name one of them `roads`."
        )
    shapes = np.concatenate([geometry_array([]), *(x.shapes for x in lines.values())])
    is_road = np.concatenate(
        [np.empty(0, bool), *(_is_road(x) & (key != "paths") for key, x in lines.items())]
    )
    is_line = (shapely.get_type_id(shapes) == 1) & (shapely.length(shapes) > 0)
    areas = [area for key in AREA_LAYERS if key in layers for area in layers[key].shapes]
    ground = shapely.union_all(shapely.make_valid(areas)) if areas else None
    return shapes[is_line], is_road[is_line], ground


def _is_road(features: Features) -> Array:
    is_path = np.any([np.isin(features.text(field), PATHS) for field in CLASS_FIELDS], axis=0)
    return ~is_path & (features.text("source") != "inferred")
