"""Any file of roads: as lines with tags, and as known roads for a map."""

from pathlib import Path

import shapely

from fireroad.errors import VectorFileError
from fireroad.network.known import KnownFile
from fireroad.network.noding import roads_of_tracks, split_at_junctions
from fireroad.roads import Road
from fireroad.store import osm
from fireroad.store.own_exports import refuse_own_export
from fireroad.store.schema import ABOUT
from fireroad.store.tags import Tags, kind_of_way, road_of, tags_of
from fireroad.store.vectors import check_is_file, layer_names, read_features
from fireroad.words import say

LINE = shapely.GeometryType.LINESTRING


def read_lines(
    path: Path, area: shapely.Geometry | None = None
) -> list[tuple[shapely.LineString, Tags]]:
    """The file's roads and paths, or at least those that touch the area."""
    check_is_file(path)
    if osm.is_osm(path):
        lines = [(shapely.LineString(x.points), x.tags) for x in osm.read_highways(path, area).ways]
    else:
        lines = _from_layers(path, area)
    return [(line, tags) for line, tags in lines if kind_of_way(tags)]


def _from_layers(
    path: Path, area: shapely.Geometry | None
) -> list[tuple[shapely.LineString, dict[str, str]]]:
    names, ending = layer_names(path), path.suffix.lower()
    roads = [x for x in names if x.lower() == "roads"] or [x for x in names if "road" in x.lower()]
    paths = [name for name in names if name.lower() == "paths" and len(names) > 1]
    is_one_set = ending in (".kml", ".kmz", ".gpx")  # their layers are only folders
    wanted = ["tracks"] if ending == ".gpx" else names if is_one_set or not roads else roads + paths
    layers = {}
    for name in wanted:
        features = read_features(path, name, area)
        layers[name] = [
            (line, tags_of(fields) | ({"highway": "path"} if name in paths else {}))
            for line, fields in zip(features.shapes, features.fields, strict=True)
            if shapely.get_type_id(line) == LINE and line.length
        ]
    filled = [name for name, lines in layers.items() if lines and name not in paths]
    if not filled:
        raise VectorFileError(
            say(
                "{path} holds no road lines or tracks here. Areas and points are not roads.",
                path=path,
            )
        )
    if len(filled) > 1 and not is_one_set:
        raise VectorFileError(
            say(
                "{path} has several layers of lines ({choices}). Name one of them `roads`.",
                path=path,
                choices=", ".join(filled),
            )
        )
    return [line for lines in layers.values() for line in lines]


def read_known(path: Path, driven: bool = False) -> KnownFile:
    """A GPX track may be a walk. It confirms a road only if it was `driven`."""
    check_is_file(path)
    refuse_own_export(path)
    turning, named = [], []
    if osm.is_osm(path):
        highways = osm.read_highways(path)
        roads, turning = list(osm.drivable_roads(highways)), osm.turning_areas(highways)
        named = highways.named_places
    elif ABOUT in layer_names(path):
        raise VectorFileError(
            say(
                "{path} is a Fireroad map, not a file of known roads. Add to it with -o.", path=path
            )
        )
    elif path.suffix.lower() == ".gpx":
        source: Road = Road(shapely.LineString(), "imported" if driven else "inferred")
        roads = roads_of_tracks([source._replace(line=line) for line, _ in read_lines(path)])
    else:
        roads = [road_of(*way) for way in read_lines(path) if kind_of_way(way[1]) == "road"]
        roads = split_at_junctions(roads) if roads else []
    if not roads:
        raise VectorFileError(
            say("{path} holds no drivable roads. Use a file that does.", path=path)
        )
    return KnownFile(path, roads, turning, named)
