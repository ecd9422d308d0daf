"""OpenStreetMap XML, from which OsmAnd, BRouter and Garmin maps are built."""

import shutil
import tempfile
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

import shapely

from fireroad_export.extract import Extract
from fireroad_export.features import Feature, marks, outlines, roads
from fireroad_export.osm.tags import about_tags, barrier_tags, mark_tags, road_tags
from fireroad_export.text import escaped, shortened

GENERATOR = "Fireroad (not for upload)"
LONGEST_VALUE = 255
HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<osm version="0.6" generator="{}" upload="never" download="never">
<bounds minlon="{:.7f}" minlat="{:.7f}" maxlon="{:.7f}" maxlat="{:.7f}"/>
"""


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    # mkgmap cuts whatever reaches beyond the bounds.
    lines = [extract.bounds, *extract.network.lines[extract.roads]]
    bounds = shapely.total_bounds(lines) + (-1e-3, -1e-3, 1e-3, 1e-3)
    with (
        draft.open("w", encoding="utf-8") as file,
        tempfile.TemporaryFile("w+", encoding="utf-8", dir=draft.parent) as ways,
    ):
        file.write(HEAD.format(GENERATOR, *bounds))
        writer = _Writer(file, ways)
        writer.mark(extract.bounds.centroid, about_tags(extract.title, extract.about))
        for road in roads(extract, progress):
            writer.road(road)
        for mark in marks(extract):
            for part in outlines(mark.shape):
                writer.mark(part, mark_tags(mark))
        ways.seek(0)  # readers expect every node before the first way
        shutil.copyfileobj(ways, file)
        file.write("</osm>\n")


def estimate_bytes(extract: Extract) -> int:
    return 1000 + 76 * extract.point_count + 220 * (len(extract.roads) + len(extract.places))


class _Writer:
    def __init__(self, nodes: IO[str], ways: IO[str]) -> None:
        self._nodes, self._ways = nodes, ways
        self._last_node = self._last_way = 0
        self._ends: dict[tuple[float, float], int] = {}

    def node(self, lon: float, lat: float, tags: dict[str, Any] | None = None) -> int:
        self._last_node += 1
        rest = f">{_tags(tags)}</node>" if tags else "/>"
        self._nodes.write(
            f'<node id="{self._last_node}" version="1" lat="{lat:.7f}" lon="{lon:.7f}"{rest}\n'
        )
        return self._last_node

    def road(self, road: Feature) -> None:
        """Roads share nodes only at their ends, so one that crosses another does not join it."""
        first, *between, last = shapely.get_coordinates(road.shape).tolist()
        nodes = [self._end(*first)]
        if barrier := road.fields["barrier"]:  # routers look for it on a node
            second = between[0] if between else last
            lon, lat = (first[0] + second[0]) / 2, (first[1] + second[1]) / 2
            nodes.append(self.node(lon, lat, barrier_tags(barrier)))
        nodes += [self.node(lon, lat) for lon, lat in between]
        self._way([*nodes, self._end(*last)], road_tags(road))

    def mark(self, part: shapely.Geometry, tags: dict[str, Any]) -> None:
        points = shapely.get_coordinates(part).tolist()
        if isinstance(part, shapely.Point):
            self.node(part.x, part.y, tags)
        elif part.is_closed:
            nodes = [self.node(*point) for point in points[:-1]]
            self._way([*nodes, nodes[0]], tags)
        else:
            self._way([self.node(*point) for point in points], tags)

    def _end(self, lon: float, lat: float) -> int:
        if (lon, lat) not in self._ends:
            self._ends[lon, lat] = self.node(lon, lat)
        return self._ends[lon, lat]

    def _way(self, nodes: list[int], tags: dict[str, Any]) -> None:
        self._last_way += 1
        refs = '<nd ref="%d"/>' * len(nodes) % tuple(nodes)
        self._ways.write(f'<way id="{self._last_way}" version="1">{refs}{_tags(tags)}</way>\n')


def _tags(tags: dict[str, Any]) -> str:
    return "".join([_tag(key, value) for key, value in tags.items() if value])


@lru_cache(maxsize=1000)
def _tag(key: str, value: str) -> str:
    return f'<tag k="{key}" v="{escaped(shortened(value, LONGEST_VALUE))}"/>'
