"""Any road file, read as the truth to train on or to score against."""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely

from fireroad.errors import VectorFileError
from fireroad.geo import Array, degrees_around, geometry_array
from fireroad.store.osm import is_osm
from fireroad.store.road_files import read_lines
from fireroad.store.tags import is_tunnel, kind_of_way
from fireroad.store.vectors import layer_names, read_features
from fireroad.words import say

AREA_LAYERS = ("footprint", "coverage")  # a scene's, and a Fireroad map's
BEYOND_LAST_ROAD_M = 100
SURROUNDINGS_M = 2000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Labels:
    """All in longitude and latitude."""

    roads: Array
    doubtful: Array  # footpaths: finding one is neither right nor wrong
    ground: shapely.Geometry  # where a road that is not listed is known to be absent
    surface: shapely.Geometry | None = None  # the roads as areas, where a mask gives them


def read_labels(path: Path, area: shapely.Geometry) -> Labels:
    """The file's roads that touch the area, less tunnels and repeats."""
    around = area.envelope.buffer(degrees_around(area.centroid.y, SURROUNDINGS_M))
    ways = {
        x.normalize().wkb: (x, tags) for x, tags in read_lines(path, around) if not is_tunnel(tags)
    }
    lines = geometry_array(line for line, _ in ways.values())
    is_road = np.array([kind_of_way(tags) == "road" for _, tags in ways.values()], bool)
    near = shapely.intersects(lines, area)
    if not (near & is_road).any():
        raise VectorFileError(
            say(
                "{path} has no roads on this imagery. Use a file of road lines for the same place.",
                path=path,
            )
        )
    if all(tags.get("source") in ("detected", "inferred") for _, tags in ways.values()):
        log.warning("%s holds only roads that a model found. They are taken as the truth.", path)
    ground = _stated_ground(path)
    if ground.is_empty:  # a file that covers part of the imagery says nothing about the rest
        hull = shapely.multilinestrings(lines).convex_hull
        ground = hull.buffer(degrees_around(hull.centroid.y, BEYOND_LAST_ROAD_M))
        if (share := ground.intersection(area).area / area.area) < 0.9:
            log.warning("%s covers %.0f%% of the imagery. The rest is left out.", path, 100 * share)
    return Labels(lines[near & is_road], lines[near & ~is_road], ground)


def _stated_ground(path: Path) -> shapely.Geometry:
    layers = [] if is_osm(path) else [x for x in layer_names(path) if x.lower() in AREA_LAYERS]
    areas = geometry_array(x for layer in layers for x in read_features(path, layer).shapes)
    return shapely.union_all(shapely.make_valid(areas))
