"""What crews bring back: edited field copies and GPX tracks."""

from datetime import UTC, datetime, timedelta

import fiona
import numpy as np
import shapely
from shapely.geometry import mapping

from fireroad import open_map
from fireroad.corrections import import_corrections
from fireroad.store import geopackage
from fireroad_export.extract import Extract
from fireroad_export.field import field_geopackage
from support import at, on_earth, road

ROADS = [
    road((0, 500), (300, 500)),
    road((300, 500), (700, 500)),
    road((700, 500), (1000, 500)),
    road((300, 500), (300, 200)),
    road((700, 500), (700, 200)),
]
LINK = shapely.LineString([(300, 200), (500, 150), (700, 200)])


def copy_of(road_map, name="crew.gpkg"):
    path = road_map.path.with_name(name)
    field_geopackage.write(Extract(road_map), path, lambda done: None)
    return path


def draw(path, layer, shape, **fields):
    """Through GDAL, as QField and QGIS do."""
    with fiona.open(path, "a", layer=layer) as sink:
        blank = dict.fromkeys(sink.schema["properties"])
        sink.write({"geometry": mapping(on_earth(shape)), "properties": blank | fields})


def change(path, statement, *values):
    with geopackage.transaction(path, write=True) as database:
        assert database.execute(statement, values).rowcount


def fid_at(path, *spot):
    return nearest(open_map(path), *spot).id


def nearest(road_map, *spot):
    network = road_map.network
    return network.roads[shapely.distance(network.lines, at(*spot).point).argmin()]


def metres(road_map, source):
    return road_map.info()["length_by_source_m"].get(source, 0)


def contents(road_map):
    fresh = open_map(road_map.path)
    roads = sorted((x.line.wkb, *map(str, x[1:-2])) for x in fresh.network.roads)
    return roads, set(fresh.hazards), set(fresh.places)


def told(road_map, path):
    return "\n".join(import_corrections(road_map, path).sentences)


def edits_from(road_map, path):
    before = len(road_map.edit.history())
    import_corrections(road_map, path)
    return len(road_map.edit.history()) - before


def gpx(path, *legs, noise_m=0.0, seed=0, more=""):
    """Each leg is points and km/h, and follows the last without a pause."""
    rng, time, fixes = np.random.default_rng(seed), datetime(2026, 8, 1, tzinfo=UTC), []
    for points, kmh in legs:
        line = shapely.LineString(points)
        fixes += [line.interpolate(m).coords[0] for m in np.arange(0, line.length, kmh / 3.6)]
    drift = noise_m * np.sin(np.arange(len(fixes))[:, None] / (9, 13) + rng.uniform(0, 6, 2))
    fixes = fixes + drift + rng.normal(0, noise_m / 8, drift.shape)
    rows = "".join(
        f'<trkpt lat="{lat:.7f}" lon="{lon:.7f}">'
        f"<time>{time + timedelta(seconds=i):%FT%TZ}</time></trkpt>"
        for i, (lon, lat) in enumerate(on_earth(shapely.LineString(fixes)).coords)
    )
    path.write_text(
        f'<gpx version="1.1" creator="x">{more}<trk><trkseg>{rows}</trkseg></trk></gpx>'
    )
    return path
