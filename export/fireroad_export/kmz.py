"""KMZ: KML 2.2 with a folder and a style for each look. It needs nothing from the internet."""

import io
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import shapely
from PIL import Image, ImageDraw

from fireroad.words import noted, say
from fireroad_export import features
from fireroad_export.drawing import casing, opacity_hex
from fireroad_export.extract import Extract
from fireroad_export.features import Feature, simple_parts, written
from fireroad_export.looks import (
    CASING,
    GAP,
    HALOS,
    HAZARD,
    MAPPED,
    MARGIN,
    PLACES,
    ROADS,
    ROUTE,
    UNSAFE_ROUTE,
    Look,
)
from fireroad_export.text import escaped

ICON = "files/dot.png"
BORDER = casing(ROADS["confirmed"])._replace(label=noted("Border of roads"))
LOOKS = (  # the lowest first
    *(MAPPED, MARGIN, HAZARD, ROUTE, UNSAFE_ROUTE, *HALOS.values(), BORDER, *ROADS.values()),
    *(GAP, *PLACES.values()),
)
STYLE_IDS = {look: f"style{number}" for number, look in enumerate(LOOKS)}


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=4) as archive:
        with io.TextIOWrapper(archive.open("doc.kml", "w"), "utf-8") as file:
            file.writelines(_document(extract, progress))
        archive.writestr(ICON, _icon())


def estimate_bytes(extract: Extract) -> int:
    return 1800 + 12 * extract.point_count + 35 * len(extract.roads) + 400 * len(extract.routes)


def _document(extract: Extract, progress: Callable[[float], None]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2">'
    yield f'<Document id="Fireroad"><name>{escaped(extract.title)}</name>'
    yield _description(extract.about)
    yield from map(_style, LOOKS)
    others = [*features.marks(extract), *features.mapped_ground(extract), *_underlays(extract)]
    others.sort(key=lambda feature: LOOKS.index(feature.look))
    below = sum(LOOKS.index(x.look) <= LOOKS.index(BORDER) for x in others)
    in_order = chain(others[:below], features.roads(extract, progress), others[below:])
    for look, alike in groupby(in_order, lambda feature: feature.look):
        yield f"<Folder><name>{escaped(say(look.label))}</name>\n"
        yield from map(_placemark, alike)
        yield "</Folder>\n"
    yield "</Document></kml>\n"


def _underlays(extract: Extract) -> Iterator[Feature]:
    """A KML line has one colour, so halos and borders are lines of their own."""
    chosen = {x: extract.roads[extract.looks[key][extract.roads]] for key, x in HALOS.items()}
    for look, roads in (chosen | {BORDER: extract.roads}).items():
        if len(roads):
            lines = shapely.multilinestrings(extract.network.lines[roads])
            yield Feature(lines, "underlays", look, say(look.label), [], {})


def _style(look: Look) -> str:
    colour = "".join(look.colour[i : i + 2] for i in (5, 3, 1))  # KML's order is blue, green, red
    label = "<LabelStyle><scale>0</scale></LabelStyle>" if look is GAP else ""
    return (
        f'<Style id="{STYLE_IDS[look]}"><IconStyle><color>ff{colour}</color><scale>0.8</scale>'
        f"<Icon><href>{ICON}</href></Icon></IconStyle>{label}"
        f"<LineStyle><color>ff{colour}</color><width>{look.width_px:g}</width></LineStyle>"
        f"<PolyStyle><color>{opacity_hex(look)}{colour}</color></PolyStyle>"
        "<BalloonStyle><text>$[description]</text></BalloonStyle></Style>\n"
    )


def _placemark(feature: Feature) -> str:
    parts = [_geometry(part) for part in simple_parts(feature.shape)]
    shape = parts[0] if len(parts) == 1 else f"<MultiGeometry>{''.join(parts)}</MultiGeometry>"
    return (
        f"<Placemark><name>{escaped(feature.name)}</name>"
        f"{_description([feature.name, *feature.notes])}"
        f"<styleUrl>#{STYLE_IDS[feature.look]}</styleUrl>{shape}</Placemark>\n"
    )


def _geometry(part: shapely.Geometry) -> str:
    if isinstance(part, shapely.Point):
        return f"<Point>{_coordinates(part)}</Point>"
    if isinstance(part, shapely.LineString):
        return f"<LineString><tessellate>1</tessellate>{_coordinates(part)}</LineString>"
    outer, *holes = (
        f"<LinearRing>{_coordinates(ring)}</LinearRing>"
        for ring in shapely.get_rings(shapely.orient_polygons(part))
    )
    inner = "".join(f"<innerBoundaryIs>{hole}</innerBoundaryIs>" for hole in holes)
    return f"<Polygon><outerBoundaryIs>{outer}</outerBoundaryIs>{inner}</Polygon>"


def _coordinates(part: shapely.Geometry) -> str:
    return f"<coordinates>{written(part, '%.7f,%.7f ')[:-1]}</coordinates>"


def _description(lines: Iterable[str]) -> str:
    """It is HTML inside XML, and so is escaped twice."""
    return f"<description>{escaped('<br/>'.join(escaped(x) for x in lines if x))}</description>"


def _icon() -> bytes:
    """White, for each style to tint."""
    picture, file = Image.new("RGBA", (128, 128)), io.BytesIO()
    ImageDraw.Draw(picture).circle((64, 64), 56, "white", CASING, 12)
    picture.reduce(4).save(file, "PNG")
    return file.getvalue()
