"""The field GeoPackage: a whole Fireroad map in one file, with its imagery and styles."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import numpy as np
import pyproj
import shapely

from fireroad.geo import Array, geometry_array
from fireroad.mercator import EQUATOR_M, TILE_PX
from fireroad.network.dead_ends import WaysOut
from fireroad.network.graph import Network
from fireroad.routing.hazards import Hazard
from fireroad.routing.traps import list_dead_ends
from fireroad.store import field_copy, mapfile, mark_rows
from fireroad.store.field_copy import (
    ABOUT_COPY,
    FIELD_LAYERS,
    SITUATION,
    WAS_CLOSED,
    as_the_crew_saw,
)
from fireroad.store.geopackage import transaction, write_rows
from fireroad.store.road_rows import write_network
from fireroad_export.extract import Extract
from fireroad_export.field.qgis_styles import qgis_styles
from fireroad_export.field.ways_kept import ways_kept
from fireroad_export.tiles.pyramid import Pyramid
from fireroad_export.tiles.tiling import encoded

TILES, MERCATOR_ID = "imagery", 3857
EMPTY_BYTES, ROAD_BYTES, POINT_BYTES = 330_000, 400, 34  # each road is also remembered as it left


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    pyramid, credits = Pyramid(extract), "; ".join(extract.credits)
    made_at = f"{extract.made_at:%Y-%m-%dT%H:%M:%SZ}"
    source, kept = extract.road_map.path, ways_kept(extract)
    last_edit = field_copy.last_edit(source)
    field_copy.create_empty_copy(draft)
    # Not `mapfile.opened`: whoever chose the draft's place can best say why it cannot be written.
    with transaction(draft, write=True) as database:
        progress(0)
        _write_roads(database, extract, kept)
        written = _write_marks(database, extract)
        _write_coverage(database, extract, draft, pyramid)
        about = {"title": extract.title, "made_at": made_at, "credits": credits}
        _add(database, ABOUT_COPY, [_outline(extract)], [about | {"last_edit": last_edit}])
        ids = [road.id for road in extract.network.roads]
        written["roads"] = list(compress(ids, kept))
        left_out = {
            "roads": set(compress(ids, ~kept)),
            "places": {x.id for x in extract.road_map.places}.difference(written["places"]),
        }
        field_copy.remember(database, source, written, left_out)
        database.executemany(
            "INSERT INTO layer_styles (f_table_catalog, f_table_schema, f_table_name, styleQML,"
            " f_geometry_column, styleName, useAsDefault)"
            " VALUES ('', '', ?, ?, 'geom', 'Fireroad', 1)",
            qgis_styles(len(written["hazards"])).items(),
        )
        if pyramid.zooms:
            _write_imagery(database, pyramid, progress)
    progress(1)


def estimate_bytes(extract: Extract) -> int:
    lines = extract.network.lines[ways_kept(extract)]
    points = int(shapely.get_num_coordinates(lines).sum())
    vectors = EMPTY_BYTES + ROAD_BYTES * len(lines) + POINT_BYTES * points
    return vectors + Pyramid(extract).estimate_bytes(lambda _, picture: encoded(picture))


def _write_roads(database: Connection, extract: Extract, kept: Array) -> None:
    """`situation` is how a road looks among the present hazards, where its own fields differ."""
    whole, usual = extract.network, WaysOut(extract.network)
    situation = np.full(len(kept), None, object)
    own = {"dead_end": usual.dead_end, "island": usual.island, "closed": ~whole.is_open}
    for look, is_usual in own.items():
        situation[extract.looks[look] & ~is_usual] = WAS_CLOSED if look == "closed" else look
    roads = [
        as_the_crew_saw(road)._replace(id=None, extra={SITUATION: look})
        for road, look in zip(compress(whole.roads, kept), situation[kept], strict=True)
    ]
    part = Network(roads, whole.coverage, extract.gaps)
    nodes = whole.topology.nodes_at(part.topology.points)
    is_cut = (part.topology.degree == 1) & (whole.topology.degree[nodes] > 1)
    part.node_kinds = np.where(is_cut, "map_edge", whole.node_kinds[nodes])
    write_network(database, part)
    traps = [x for x in list_dead_ends(extract.setting) if kept[x.roads[0]]]
    _add(
        database,
        "dead_ends",
        [shapely.Point(x.entrance) for x in traps],
        [x.to_dict() for x in traps],
    )


def _write_marks(database: Connection, extract: Extract) -> dict[str, list[int | None]]:
    """Returns the map's ids of the hazards and places, in the order of their rows."""
    hazards = [area for x in extract.hazards for area in _as_areas(x)]
    mark_rows.write_hazards(database, hazards)
    shown = {place.id for place in extract.places}
    places = [x for x in extract.road_map.places if x.id in shown or x.kind == "safe"]
    mark_rows.write_places(database, places)
    rows = [x.fields | {"name": x.name, "troubles": "\n".join(x.troubles)} for x in extract.routes]
    _add(database, "routes", [x.line for x in extract.routes], rows)
    return {"hazards": [x.id for x in hazards], "places": [x.id for x in places]}


def _as_areas(hazard: Hazard) -> list[Hazard]:
    is_area = hazard.shape.geom_type == "Polygon"
    parts = shapely.get_parts(hazard.shape if is_area else hazard.grown(0))
    return [replace(hazard, shape=shapely.force_2d(part)) for part in parts]


def _write_coverage(database: Connection, extract: Extract, draft: Path, pyramid: Pyramid) -> None:
    """All of it: a road that ends beyond the mapped ground would count as an exit."""
    coverage = [
        replace(x, image=draft.absolute(), crs=None, bands=None)
        if pyramid.zooms
        else replace(x, image=draft.absolute().with_name(x.image.name))
        for x in extract.network.coverage
    ]
    mapfile.write_coverage(database, coverage, draft)


def _outline(extract: Extract) -> shapely.MultiPolygon:
    grounds = [extract.network.extent, *(x.ground for x in extract.coverage)]
    area = extract.area or shapely.geometrycollections(grounds).envelope
    area = (area or shapely.Point(0, 0)).buffer(1e-6, quad_segs=1)
    return shapely.multipolygons(shapely.get_parts(area))


def _add(
    database: Connection, layer: str, shapes: Sequence[Any], rows: Sequence[dict[str, Any]]
) -> None:
    fields = {name: [row[name] for row in rows] for name in FIELD_LAYERS[layer][1]}
    write_rows(database, layer, geometry_array(shapes), fields)


def _write_imagery(
    database: Connection, pyramid: Pyramid, progress: Callable[[float], None]
) -> None:
    def insert(table: str, *values: object) -> None:
        database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)

    wkt = pyproj.CRS(MERCATOR_ID).to_wkt("WKT1_GDAL")
    insert("gpkg_spatial_ref_sys", "Pseudo-Mercator", MERCATOR_ID, "EPSG", MERCATOR_ID, wkt, None)
    # On whole pixels, or readers would shift the imagery by the fraction.
    side_px, half_m = TILE_PX * 2 ** pyramid.zooms[-1], EQUATOR_M / 2
    corners = np.multiply(pyramid.bounds, side_px)
    left, top, right, bottom = np.r_[np.floor(corners[:2]), np.ceil(corners[2:])] / side_px - 0.5
    insert(
        "gpkg_contents (table_name, data_type, identifier, min_x, min_y, max_x, max_y, srs_id)",
        *(TILES, "tiles", TILES),
        *(EQUATOR_M * side for side in (left, -bottom, right, -top)),
        MERCATOR_ID,
    )
    insert("gpkg_tile_matrix_set", TILES, MERCATOR_ID, -half_m, -half_m, half_m, half_m)
    for zoom in pyramid.zooms:
        count, unit_m = 2**zoom, EQUATOR_M / TILE_PX / 2**zoom
        insert("gpkg_tile_matrix", TILES, zoom, count, count, TILE_PX, TILE_PX, unit_m, unit_m)
    database.execute(
        f"CREATE TABLE {TILES} (id INTEGER PRIMARY KEY AUTOINCREMENT, zoom_level INTEGER NOT NULL,"
        " tile_column INTEGER NOT NULL, tile_row INTEGER NOT NULL, tile_data BLOB NOT NULL,"
        " UNIQUE (zoom_level, tile_column, tile_row))"
    )
    # It gets no metadata: for that, GDAL would leave .aux.xml files beside it at each opening.
    pyramid.write(
        lambda _, picture: encoded(picture),
        lambda made: database.executemany(
            f"INSERT INTO {TILES} VALUES (NULL, ?, ?, ?, ?)", [(*x, data) for x, data in made]
        ),
        progress,
    )
