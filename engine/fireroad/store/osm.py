"""Reading the ways of an OpenStreetMap file."""

from collections.abc import Iterator
from pathlib import Path

import osmium
import shapely

from fireroad.errors import VectorFileError

ENDINGS = {".pbf": "pbf", ".osm": "osm", ".osm.gz": "osm.gz", ".osm.bz2": "osm.bz2"}
_THROUGH_ROADS = ("motorway", "trunk", "primary", "secondary", "tertiary")
DRIVABLE = {*_THROUGH_ROADS, *(f"{kind}_link" for kind in _THROUGH_ROADS)} | {
    "living_street",
    "residential",
    "road",
    "service",
    "track",
    "unclassified",
}


def osm_format(path: Path) -> str | None:
    return next((kind for end, kind in ENDINGS.items() if path.name.lower().endswith(end)), None)


def read_highways(
    path: Path, area: shapely.Geometry
) -> Iterator[tuple[shapely.LineString, dict[str, str]]]:
    """Each way that is tagged `highway` and touches the area, with its tags."""
    shapely.prepare(area)
    ways = (
        osmium.FileProcessor(osmium.io.File(str(path), osm_format(path) or ""))
        .with_locations()
        .with_filter(osmium.filter.KeyFilter("highway"))
    )
    try:
        for way in ways:
            if isinstance(way, osmium.osm.Way):
                points = [(node.lon, node.lat) for node in way.nodes if node.location.valid()]
                if len(points) > 1 and area.intersects(line := shapely.LineString(points)):
                    yield line, dict(way.tags)
    except RuntimeError as error:
        raise VectorFileError(
            f"{path} is damaged or is not an OpenStreetMap file. Download it again."
        ) from error
