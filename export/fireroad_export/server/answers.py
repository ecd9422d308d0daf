"""What the server says about a map, ready for JSON. Geometry is GeoJSON."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from shapely.geometry import mapping

from fireroad.errors import FireroadError
from fireroad.geo import WGS84, Array, geometry_array, local_crs, reproject
from fireroad.roadmap import RoadMap
from fireroad.roads import LIMITS
from fireroad.routing.departure import nearest_road
from fireroad.routing.hazards import Hazard
from fireroad.routing.positions import Position
from fireroad.routing.route import Route
from fireroad.routing.saved import SavedRoute
from fireroad.routing.setting import Setting
from fireroad.routing.vehicles import VEHICLES
from fireroad.words import distance, minutes, noted, say
from fireroad_export.looks import road_looks

MOST_ROADS_LISTED, MOST_ROADS_DRAWN = 20_000, 8000
DECIMALS = 6  # of a degree: a tenth of a metre
ROAD_FIELDS = (
    *("source", "confidence", "name", "road_class", "surface", "oneway", "barrier", "access"),
    *("width_m", "grade_pct", *LIMITS),
)


def overview(road_map: RoadMap) -> dict[str, Any]:
    """All but the roads."""
    routes, setting = road_map.saved_routes(), road_map.setting()
    mapped = shapely.union_all([part.ground for part in setting.network.coverage])
    whole = shapely.GeometryCollection([mapped, setting.network.extent])
    return {
        "title": road_map.path.stem,
        "bounds": None if whole.is_empty else whole.bounds,
        "mapped": mapping(mapped),
        "hazards": [_hazard(x) for x in setting.zones.hazards],
        "places": [x.to_dict() for x in road_map.places],
        "routes": [_saved_route(x) for x in routes],
    }


def _hazard(hazard: Hazard) -> dict[str, Any]:
    return hazard.to_dict() | {
        "seen": hazard.seen,
        "geometry": mapping(_rounded(hazard.shape)),
        "margin": mapping(_rounded(hazard.grown(hazard.margin_m))),
    }


def _saved_route(saved: SavedRoute) -> dict[str, Any]:
    figures = saved.fields | {"not_safe": saved.is_unsafe}
    return figures | {
        "name": saved.name,
        "summary": _summary(figures),
        "troubles": saved.troubles,
        "warnings": saved.warnings,
        "directions": saved.directions,
        "geometry": mapping(saved.line),
    }


def route(planned: Route) -> dict[str, Any]:
    answer = planned.to_dict() | {"start": planned.start.lonlat, "target": planned.target.lonlat}
    return answer | {"summary": _summary(answer)}


def _summary(figures: dict[str, Any]) -> str:
    """A route drawn in a GIS has no figures."""
    said = (
        figures["not_safe"] and say("NOT SAFE"),
        figures["cut_off"] and say("PART OF THE WAY ONLY"),
        figures["length_m"] is not None and distance(figures["length_m"]),
        figures["time_s"] and minutes(figures["time_s"]),
        VEHICLES.get(figures["vehicle"], figures["vehicle"]),
    )
    return " · ".join(map(str, filter(None, said)))


def usable_roads(setting: Setting, centre: Position, radius_m: float) -> dict[str, Any]:
    """Each road that comes within the radius, whole."""
    network = setting.network
    circle = shapely.Point(0, 0).buffer(radius_m, quad_segs=64)
    circle = reproject(circle, local_crs(centre.lon, centre.lat), WGS84)
    shapely.prepare(circle)
    near = network.near(circle)
    if not shapely.intersects(circle, network.lines[near]).any():
        nearest_road(setting, centre, noted("centre"))  # refuses a position far from the map
    roads = near[setting.usable[near] & shapely.intersects(circle, network.lines[near])]
    if len(roads) > MOST_ROADS_LISTED:
        raise FireroadError(
            say("That is more than {most} roads. Give a smaller radius.", most=MOST_ROADS_LISTED)
        )
    columns = {x: [getattr(network.roads[i], x) for i in roads] for x in ROAD_FIELDS} | {
        "length_m": network.length_m[roads].round(1).tolist(),
        "confirmed": network.is_confirmed[roads].tolist(),
        "doubtful": setting.costs.is_doubtful[roads].tolist(),
        "dead_end": setting.ways_out.dead_end[roads].tolist(),
        "island": setting.ways_out.island[roads].tolist(),
    }
    features = [
        {
            "type": "Feature",
            "geometry": {"type": "LineString", "coordinates": points},
            "properties": dict(zip(columns, values, strict=True)),
        }
        for points, *values in zip(_points(network.lines[roads]), *columns.values(), strict=True)
    ]
    return {"type": "FeatureCollection", "features": features}


def drawing(setting: Setting, bounds: Sequence[float]) -> dict[str, Any]:
    """Lines for the page, by look. A small map goes whole, so that it outlasts the connection."""
    network, view = setting.network, shapely.box(*bounds)
    if len(network.roads) <= MOST_ROADS_DRAWN:
        view = shapely.box(-180, -90, 180, 90)
    roads = network.near(view)
    if is_partial := len(roads) > MOST_ROADS_DRAWN:
        order = np.lexsort((network.length_m[roads], network.is_main[roads]))
        roads = roads[order[-MOST_ROADS_DRAWN:]]
    lines = _points(shapely.simplify(network.lines[roads], 5 / 10**DECIMALS))
    looks = {key: np.flatnonzero(x[roads]).tolist() for key, x in road_looks(setting).items()}
    gaps = geometry_array([] if is_partial else (gap.line for gap in network.gaps))
    return {
        "bounds": view.bounds,
        "partial": is_partial,
        "lines": lines,
        "looks": looks,
        "gaps": _points(gaps[shapely.intersects(view, gaps)]),
    }


def _rounded(shape: shapely.Geometry) -> shapely.Geometry:
    return shapely.transform(shape, lambda lonlat: lonlat.round(DECIMALS))


def _points(lines: Array) -> list[list[list[float]]]:
    points = shapely.get_coordinates(lines).round(DECIMALS).tolist()
    ends = np.cumsum(shapely.get_num_coordinates(lines)).tolist()
    return [points[start:end] for start, end in zip([0, *ends], ends, strict=False)]
