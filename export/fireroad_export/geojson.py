"""GeoJSON (RFC 7946), coloured by the `simplestyle` properties that many viewers read."""

import json
from collections.abc import Callable
from itertools import chain
from pathlib import Path

import shapely

from fireroad_export.drawing import OPACITIES
from fireroad_export.extract import Extract
from fireroad_export.features import Feature, mapped_ground, marks, roads, written
from fireroad_export.text import printable


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    head = {"type": "FeatureCollection", "generator": "Fireroad", "name": printable(extract.title)}
    head |= {"description": printable("\n".join(extract.about))}
    features = chain(marks(extract), mapped_ground(extract), roads(extract, progress))
    with draft.open("w", encoding="utf-8") as file:
        file.write(json.dumps(head, ensure_ascii=False)[:-1] + ', "features": [')
        file.writelines(f"{',' if i else ''}\n{_feature(x)}" for i, x in enumerate(features))
        file.write("\n]}\n")


def estimate_bytes(extract: Extract) -> int:
    marked = len(extract.places) + len(extract.gaps) + 2 * len(extract.hazards)
    return (
        500
        + 24 * extract.point_count
        + 330 * (len(extract.roads) + marked)
        + 1000 * len(extract.routes)
    )


def _feature(feature: Feature) -> str:
    shape, look = feature.shape, feature.look
    fields = {"layer": feature.layer, "title": feature.name} | feature.fields
    if shape.geom_type == "Point":
        fields["marker-color"] = look.colour
    else:
        fields |= {"stroke": look.colour, "stroke-width": look.width_px}
    if feature.layer in ("hazards", "margins"):
        fields |= {"fill": look.colour, "fill-opacity": OPACITIES[look]}
    known = json.dumps({k: x for k, x in fields.items() if x is not None}, ensure_ascii=False)
    return f'{{"type":"Feature","properties":{known},"geometry":{_geometry(shape)}}}'


def _geometry(shape: shapely.Geometry) -> str:
    """Seven decimals are a centimetre."""
    if isinstance(shape, shapely.LineString):  # nearly all of them, and this is much faster
        return f'{{"type":"LineString","coordinates":[{written(shape, "[%.7f,%.7f],")[:-1]}]}}'
    rounded = shapely.transform(shapely.orient_polygons(shape), lambda points: points.round(7))
    return json.dumps(rounded.__geo_interface__, separators=(",", ":"))
