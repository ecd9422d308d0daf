"""The formats that a map can be exported in. Nothing heavy is imported until one is written."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fireroad.errors import FireroadError
from fireroad.words import distance, noted, say

if TYPE_CHECKING:
    import shapely

    from fireroad.roadmap import RoadMap
    from fireroad_export.extract import Extract

CORRIDOR_M, WIDEST_CORRIDOR_M = 1000.0, 100_000.0


class Format(NamedTuple):
    """Its module has `write(extract, draft, progress)` and `estimate_bytes(extract)`."""

    ending: str
    label: str  # through `say`
    module: str


FORMATS = {
    ending: Format(ending, label, f"fireroad_export.{module}")
    for ending, label, module in (
        (".gpkg", noted("Field GeoPackage, with imagery"), "field.field_geopackage"),
        (".pdf", noted("Incident map (georeferenced PDF)"), "paper.incident_map"),
        (".gpx", noted("GPX routes, tracks and waypoints"), "gpx"),
        (".routes.gpx", noted("GPX routes, hazards and places, without roads"), "gpx_routes"),
        (".kmz", noted("Styled KMZ"), "kmz"),
        (".zip", noted("ATAK data package"), "atak"),
        (".mbtiles", noted("MBTiles: roads drawn over imagery"), "tiles.mbtiles"),
        (".geojson", noted("GeoJSON"), "geojson"),
        (".osm", noted("OpenStreetMap XML, for routers"), "osm.osm_xml"),
        (".osm.pbf", noted("OpenStreetMap PBF, for routers"), "osm.osm_pbf"),
        (".tif", noted("Road mask (GeoTIFF)"), "mask"),
    )
}
APPS = {
    "QField": ".gpkg",
    "Mergin Maps": ".gpkg",
    "QGIS": ".gpkg",
    "ATAK": ".zip",
    "Avenza": ".pdf",
    "OsmAnd": ".gpx",
    "Garmin": ".routes.gpx",
    "Locus Map": ".mbtiles",
    "Google Earth": ".kmz",
    "OsmAndMapCreator": ".osm.pbf",
    "BRouter": ".osm.pbf",
    "mkgmap": ".osm.pbf",
}
OTHER_SPELLINGS = {".tiff": ".tif", ".pbf": ".osm.pbf"}
WITH_IMAGERY = (".gpkg", ".pdf", ".mbtiles", ".zip")


def export_map(
    road_map: RoadMap,
    out: Path,
    *,
    area: shapely.Geometry | None = None,
    credit: str = "",
    progress: Callable[[float], None] = lambda done: None,
) -> list[str]:
    """Write the format that `out`'s ending names. Returns what the user should be told."""
    from fireroad_export.destination import exporting

    out = Path(out)
    chosen = format_of(out.name)
    with exporting(road_map, out) as draft:
        extract = _extract(road_map, area, credit)
        import_module(chosen.module).write(extract, draft, progress)
    progress(1.0)
    notices = [
        say("The saved route {name} is no longer safe: {trouble}", name=route.name, trouble=trouble)
        for route in extract.routes
        for trouble in route.troubles
    ]
    for route in extract.routes:
        if route.is_unsafe and not route.troubles:
            notices.append(say("The saved route {name} is not safe.", name=route.name))
        if route.fields["cut_off"]:
            notices.append(
                say("The saved route {name} goes only part of the way.", name=route.name)
            )
    if chosen.ending in WITH_IMAGERY:
        notices += [say("Imagery is left out: {why}", why=x) for x in extract.backdrop.troubles]
    return notices


def estimate_bytes(road_map: RoadMap, ending: str, area: shapely.Geometry | None = None) -> int:
    return int(import_module(format_of(ending).module).estimate_bytes(_extract(road_map, area)))


def estimate_all(
    road_map: RoadMap, area: shapely.Geometry | None = None
) -> dict[str, int | FireroadError]:
    """For each ending, the bytes, or why that format refuses this map."""
    extract = _extract(road_map, area)
    sizes: dict[str, int | FireroadError] = {}
    for ending, chosen in FORMATS.items():
        try:
            sizes[ending] = int(import_module(chosen.module).estimate_bytes(extract))
        except FireroadError as refusal:
            sizes[ending] = refusal
    return sizes


def corridor(line: shapely.LineString, width_m: float = CORRIDOR_M) -> shapely.Geometry:
    """The ground along a line in longitude and latitude: half the width on each side."""
    from fireroad.geo import Plane

    if not 1 <= width_m <= WIDEST_CORRIDOR_M:
        raise FireroadError(
            say(
                "A corridor's width must be from {least} to {most}.",
                least=distance(1),
                most=distance(WIDEST_CORRIDOR_M),
            )
        )
    plane = Plane(line.centroid.y)
    return plane.on_earth(plane.flat(line).buffer(width_m / 2))


def format_of(name: str) -> Format:
    """By the ending of a file's name."""
    for ending in sorted((*FORMATS, *OTHER_SPELLINGS), key=len, reverse=True):
        if name.lower().endswith(ending):
            return FORMATS[OTHER_SPELLINGS.get(ending, ending)]
    raise FireroadError(
        say(
            "{name} does not name a format. End the name in one of: {choices}.",
            name=name,
            choices=", ".join(FORMATS),
        )
    )


def ending_for(app: str) -> str:
    """By the app's name or its first word, in any case."""
    for name, ending in APPS.items():
        if "".join(app.lower().split()) in (name.lower().replace(" ", ""), name.lower().split()[0]):
            return ending
    raise FireroadError(
        say("There is no app {app}. Use one of: {choices}.", app=app, choices=", ".join(APPS))
    )


def _extract(road_map: RoadMap, area: shapely.Geometry | None, credit: str = "") -> Extract:
    from fireroad_export.extract import Extract

    extract = Extract(road_map, area, credit)
    if extract.bounds.is_empty:
        raise FireroadError(say("There are no roads and no mapped ground to export there."))
    return extract
