"""Reading the highways of an OpenStreetMap file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import osmium
import shapely

from fireroad.errors import VectorFileError
from fireroad.geo import LonLat, distances_along_m, stretch_of
from fireroad.roads import Road
from fireroad.store.tags import Tags, is_ford, kind_of_way, obstacle_of, road_of
from fireroad.words import say

ENDINGS = {".pbf": "pbf", ".osm": "osm", ".xml": "osm", ".gz": "osm.gz", ".bz2": "osm.bz2"}
NODE_KEYS = ("barrier", "ford", "maxheight", "maxwidth", "maxweight", "highway", "place")
PLACES = ("city", "town", "village", "hamlet", "locality", "isolated_dwelling")
OBSTACLE_M = 1.0  # a gate or a ford becomes a stretch of road this long
TURNING = ("turning_circle", "turning_loop")


@dataclass(frozen=True)
class Way:
    nodes: list[int]
    points: list[LonLat]
    tags: dict[str, str]


@dataclass(frozen=True)
class Highways:
    ways: list[Way]
    node_tags: dict[int, dict[str, str]]
    named_places: list[tuple[str, LonLat]]  # the shortest names first, as a search lists them


def is_osm(path: Path) -> bool:
    return path.suffix.lower() in ENDINGS


def read_highways(path: Path, area: shapely.Geometry | None = None) -> Highways:
    """The ways that are tagged `highway` and come near the area."""
    try:
        return _read(
            osmium.io.File(str(path), ENDINGS[path.suffix.lower()]),
            area,
            path.suffix.lower() != ".pbf",
        )
    except (RuntimeError, ValueError, osmium.InvalidLocationError) as error:
        raise VectorFileError(
            say("{path} is damaged or is not an OpenStreetMap file. Download it again.", path=path)
        ) from error


def _read(file: osmium.io.File, area: shapely.Geometry | None, is_xml: bool) -> Highways:
    found, node_tags, named = [], {}, []
    west, south, east, north = area.bounds if area else (-180, -90, 180, 90)
    for item in (
        osmium.FileProcessor(file).with_locations().with_filter(osmium.filter.KeyFilter(*NODE_KEYS))
    ):
        if isinstance(item, osmium.osm.Node):
            node_tags[item.id] = tags = dict(item.tags)
            if tags.get("place") in PLACES and tags.get("name") and item.location.valid():
                named.append((tags["name"], (item.lon, item.lat)))
        elif isinstance(item, osmium.osm.Way) and "highway" in item.tags:
            nodes = [
                (x.ref, (at.lon, at.lat) if (at := x.location).valid() else None)
                for x in item.nodes
            ]
            if any(
                not at or (west <= at[0] <= east and south <= at[1] <= north) for _, at in nodes
            ):
                found.append((nodes, dict(item.tags)))
    # Editors give new nodes negative numbers, and Overpass can put ways first.
    missing = {ref for nodes, _ in found for ref, at in nodes if not at}
    late = {
        node.id: (node.lon, node.lat)
        for node in (osmium.FileProcessor(file, osmium.osm.NODE) if missing and is_xml else ())
        if isinstance(node, osmium.osm.Node) and node.id in missing and node.location.valid()
    }
    ways = []
    for nodes, tags in found:  # where an extract lacks a node, the way is cut, not straightened
        for is_placed, run in groupby(
            ((ref, at or late.get(ref)) for ref, at in nodes), lambda x: bool(x[1])
        ):
            refs, points = zip(*run, strict=True)
            if is_placed and len(set(points)) > 1:
                ways.append(Way(list(refs), list(points), tags))
    return Highways(ways, node_tags, sorted(named, key=lambda x: len(x[0])))


def drivable_roads(highways: Highways) -> Iterator[Road]:
    """Cut at each node that two of them share, and only there."""
    ways = [way for way in highways.ways if kind_of_way(way.tags) == "road"]
    uses = Counter(node for way in ways for node in way.nodes)
    obstacles = {
        node: tags
        for node, tags in highways.node_tags.items()
        if obstacle_of(tags) or is_ford(tags)
    }
    for way in ways:
        whole, last = road_of(shapely.LineString(way.points), way.tags), len(way.nodes) - 1
        nodes, points = way.nodes, way.points
        if whole.line.coords[1] != points[1] or whole.line.coords[0] != points[0]:
            nodes, points = nodes[::-1], points[::-1]
        stops = [i for i, x in enumerate(nodes) if i in (0, last) or uses[x] > 1 or x in obstacles]
        for a, b in pairwise(stops):
            if len(set(points[a : b + 1])) > 1:
                road = whole._replace(line=shapely.linestrings(points[a : b + 1]))
                at_end = obstacles.get(nodes[b]) if b == last or uses[nodes[b]] > 1 else None
                yield from _with_obstacles(road, obstacles.get(nodes[a]), at_end)


def _with_obstacles(road: Road, at_start: Tags | None, at_end: Tags | None) -> Iterator[Road]:
    if not at_start and not at_end:
        yield road
        return
    points = shapely.get_coordinates(road.line)
    length_m = distances_along_m(points)[-1]
    short_m = min(OBSTACLE_M, length_m / 3)
    stops = [0, short_m if at_start else 0, length_m - short_m if at_end else length_m, length_m]
    for (from_m, to_m), tags in zip(pairwise(stops), (at_start, None, at_end), strict=True):
        if from_m < to_m:
            fields = obstacle_of(tags or {})
            for name, limit in fields.items():
                fields[name] = min(limit, getattr(road, name) or limit)
            fields |= {"structure": "ford"} if tags and is_ford(tags) else {}
            yield road._replace(
                line=shapely.linestrings(stretch_of(points, from_m, to_m)), **fields
            )


def turning_areas(highways: Highways) -> list[LonLat]:
    marked = {node for node, tags in highways.node_tags.items() if tags.get("highway") in TURNING}
    pairs = (pair for way in highways.ways for pair in zip(way.nodes, way.points, strict=True))
    return list({node: point for node, point in pairs if node in marked}.values())
