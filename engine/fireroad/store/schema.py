"""The layers of a map file. docs/map-file.md explains each field."""

from pathlib import Path

FORMAT_VERSION = 1
ABOUT = "fireroad"

# name: (geometry type, {field: type})
LAYERS: dict[str, tuple[str, dict[str, str]]] = {
    "roads": (
        "LineString",
        {
            "from_node": "int",
            "to_node": "int",
            "length_m": "float",
            "width_m": "float",
            "surface": "str",
            "grade_pct": "float",
            "confidence": "float",
            "source": "str",
            "dead_end": "bool",
            "island": "bool",
            "name": "str",
            "road_class": "str",
            "track_grade": "int",
            "oneway": "bool",
            "structure": "str",
            "barrier": "str",
            "access": "str",
            "closed": "bool",
            "width_limit_m": "float",
            "height_limit_m": "float",
            "weight_limit_t": "float",
            "grade_limit_pct": "float",
            "origin": "str",
            "elevations": "str",
        },
    ),
    "nodes": ("Point", {"kind": "str"}),
    "gaps": ("LineString", {"likelihood": "float"}),
    "coverage": (
        "MultiPolygon",
        {
            "image": "str",
            "crs": "str",
            "bands": "str",
            "image_date": "str",
            "pixel_m": "float",
            "model": "str",
            "model_pixel_m": "float",
            "mapped_at": "str",
            "device": "str",
        },
    ),
    "routes": (
        "LineString",
        {
            "name": "str",
            "length_m": "float",
            "vehicle": "str",
            "time_s": "float",
            "climb_m": "float",
            "doubtful_m": "float",
            "in_hazard_m": "float",
            "not_safe": "bool",
            "directions": "str",
            "unverified_m": "float",
            "inferred_m": "float",
            "dead_end_m": "float",
            "island_m": "float",
            "second_way_unseen_m": "float",
            "start_off_road_m": "float",
            "off_road_m": "float",
            "cut_off": "bool",
            "warnings": "str",
            "planned_at": "str",
            "waypoints": "str",
        },
    ),
    "hazards": (
        "Unknown",
        {"name": "str", "kind": "str", "observed_at": "str", "margin_m": "float", "edit": "int"},
    ),
    "places": ("Point", {"name": "str", "kind": "str", "origin": "str"}),
    "edits": (
        "Unknown",
        {
            "action": "str",
            "value": "str",
            "effect": "str",
            "made_at": "str",
            "undone": "bool",
            "lost": "bool",
        },
    ),
}


def create_empty_map(path: Path) -> None:
    import fiona  # slow to import, and only a new map needs it

    for name, (geometry, fields) in LAYERS.items():
        schema = {"geometry": geometry, "properties": fields}
        fiona.open(path, "w", "GPKG", schema, "EPSG:4326", layer=name).close()
    schema = {"geometry": "None", "properties": {"format_version": "int", "elevation_files": "str"}}
    with fiona.open(path, "w", "GPKG", schema, layer=ABOUT) as about:
        about.write(
            {
                "geometry": None,
                "properties": {"format_version": FORMAT_VERSION, "elevation_files": None},
            }
        )
