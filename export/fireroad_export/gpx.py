"""GPX 1.1: waypoints, saved routes, and tracks of the routes, the hazards' edges and the roads."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

import shapely

from fireroad.words import say
from fireroad_export.extract import Extract
from fireroad_export.features import (
    Feature,
    mapped_ground,
    marks,
    outlines,
    roads,
    written,
)
from fireroad_export.looks import (
    CASING,
    GAP,
    HAZARD,
    MAPPED,
    MARGIN,
    PLACES,
    ROADS,
    ROUTE,
    UNSAFE_ROUTE,
)
from fireroad_export.text import escaped

HEAD = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<gpx version="1.1" creator="Fireroad" xmlns="http://www.topografix.com/GPX/1/1"'
    ' xmlns:gpxx="http://www.garmin.com/xmlschemas/GpxExtensions/v3"'
    ' xmlns:osmand="https://osmand.net">\n'
)
MOST_ROUTE_POINTS = 250  # what a Garmin handheld follows; the route's track has every point
GARMIN_COLOURS = {
    **dict.fromkeys((HAZARD, MARGIN, ROADS["closed"]), "Red"),
    ROUTE: "Blue",
    UNSAFE_ROUTE: "DarkRed",
    ROADS["confirmed"]: "Black",
    ROADS["detected"]: "DarkYellow",
    ROADS["inferred"]: "Magenta",
    MAPPED: "LightGray",
}
SYMBOLS = {
    HAZARD: "Danger Area",
    GAP: "Flag, Red",
    PLACES["unit"]: "Truck",
    PLACES["water"]: "Drinking Water",
    PLACES["safe"]: "Flag, Green",
}


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    lines = chain(mapped_ground(extract), roads(extract, progress))
    with draft.open("w", encoding="utf-8") as file:
        file.writelines(document(extract, list(marks(extract)), lines))


def document(
    extract: Extract, marked: list[Feature], lines: Iterable[Feature] = ()
) -> Iterator[str]:
    about = f"<name>{escaped(extract.title)}</name>{_description(extract.about)}"
    yield f"{HEAD}<metadata>{about}<time>{extract.made_at:%Y-%m-%dT%H:%M:%SZ}</time></metadata>\n"
    yield from (_waypoint(x) for x in marked if x.layer not in ("routes", "margins"))
    yield from (_route(x) for x in marked if x.layer == "routes")
    # A receiver with room for few tracks drops the last, so the roads come last.
    for feature in chain(marked, lines):
        yield from _tracks(feature)
    yield "</gpx>\n"


def estimate_bytes(extract: Extract) -> int:
    marked = len(extract.places) + len(extract.gaps) + 3 * len(extract.hazards)
    return (
        500
        + 42 * extract.point_count
        + 290 * (len(extract.roads) + marked)
        + 4000 * len(extract.routes)
    )


def _waypoint(feature: Feature) -> str:
    where = written(feature.shape.point_on_surface(), 'lat="%.7f" lon="%.7f"', lat_first=True)
    return (
        f"<wpt {where}>{_words(feature)}<sym>{SYMBOLS.get(feature.look, 'Flag, Blue')}</sym>"
        f"<type>{escaped(say(feature.look.label))}</type>"
        f"<extensions><osmand:color>{feature.look.colour}</osmand:color></extensions></wpt>\n"
    )


def _route(feature: Feature) -> str:
    line, tolerance_deg = feature.shape, 1e-5
    while shapely.get_num_points(line) > MOST_ROUTE_POINTS:
        line, tolerance_deg = feature.shape.simplify(tolerance_deg), tolerance_deg * 1.5
    points = written(line, '<rtept lat="%.7f" lon="%.7f"/>', lat_first=True)
    return f"<rte>{_words(feature)}{points}</rte>\n"


def _tracks(feature: Feature) -> Iterator[str]:
    """One for each line: some receivers join a track's segments, which would draw a false road."""
    look = feature.look
    colour = CASING if look is ROADS["confirmed"] else look.colour  # these apps' maps are pale
    for line in outlines(feature.shape):
        if not isinstance(line, shapely.Point):
            points = written(line, '<trkpt lat="%.7f" lon="%.7f"/>', lat_first=True)
            yield (
                f"<trk>{_words(feature)}<type>{escaped(say(look.label))}</type><extensions>"
                f"<gpxx:TrackExtension><gpxx:DisplayColor>{GARMIN_COLOURS[look]}"
                f"</gpxx:DisplayColor></gpxx:TrackExtension><osmand:color>{colour}</osmand:color>"
                f"</extensions><trkseg>{points}</trkseg></trk>\n"
            )


def _words(feature: Feature) -> str:
    return f"<name>{escaped(feature.name)}</name>{_description(list(feature.notes))}"


def _description(lines: list[str]) -> str:
    """OsmAnd shows it as HTML and others as plain text, so nothing in it may open a tag."""
    text = "\n".join(filter(None, lines)).replace(
        "<", "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}"
    )
    return text and f"<desc>{escaped(text)}</desc>"
