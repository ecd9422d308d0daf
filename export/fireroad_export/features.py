"""An extract as named and described shapes, which every plain vector format writes in its way."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import shapely

from fireroad.roads import LIMITS
from fireroad.routing.costs import LIMIT_WORDS
from fireroad.routing.hazards import Hazard
from fireroad.routing.saved import SavedRoute
from fireroad.words import distance, metres, minutes, noted, say
from fireroad_export.extract import Extract
from fireroad_export.looks import (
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

NOT_EXPORTED = ("line", "origin", "elevations", "id", "extra")
NO_ACCESS = noted("Signed as closed to all")
CAUTIONS = {  # by a road's field and its value
    ("access", "no"): NO_ACCESS,
    ("barrier", "gate"): noted("Gate, which may be locked"),
    ("structure", "ford"): noted("Ford"),
    ("oneway", True): noted("One-way, from this line's start to its end"),
}
ROADS_A_STEP = 2000  # between reports of progress


class Feature(NamedTuple):
    shape: shapely.Geometry  # longitude and latitude
    layer: str
    look: Look
    name: str
    notes: Sequence[str]  # for a person to read
    fields: dict[str, Any]  # for a program


def marks(extract: Extract) -> Iterator[Feature]:
    """Everything but the roads, the most urgent first."""
    for route in extract.routes:
        fields = route.fields | {"troubles": "\n".join(route.troubles) or None}
        fields["not_safe"] = route.is_unsafe
        notes = [*route.troubles, route_figures(route), *route.warnings, *route.directions]
        yield Feature(route.line, "routes", route_look(route), route_name(route), notes, fields)
    for hazard in extract.hazards:
        notes, fields = [margin_words(hazard)], hazard.to_dict()
        yield Feature(hazard.shape, "hazards", HAZARD, str(hazard), notes, fields)
        name = f"{say(MARGIN.label)}: {hazard}"
        yield Feature(hazard.grown(hazard.margin_m), "margins", MARGIN, name, notes, fields)
    for place in extract.places:
        look, fields = PLACES[place.kind], {"name": place.name, "kind": place.kind}
        yield Feature(place.position.point, "places", look, place.name, [say(look.label)], fields)
    for gap in extract.gaps:  # a point, since a line would be taken for a road
        fields = {"likelihood": gap.likelihood}
        yield Feature(gap.line.centroid, "gaps", GAP, say(GAP.label), [], fields)


def mapped_ground(extract: Extract) -> Iterator[Feature]:
    """So that ground with no roads is not taken for ground where none was looked for."""
    ground = shapely.union_all([part.ground for part in extract.coverage])
    if extract.area is not None:
        ground = ground.intersection(extract.area)
    if ground.area:
        yield Feature(ground.boundary, "coverage", MAPPED, say(MAPPED.label), [], {})


def roads(extract: Extract, progress: Callable[[float], None]) -> Iterator[Feature]:
    network, zones, costs = extract.network, extract.setting.zones, extract.setting.costs
    done, dead_end, island = 0, extract.looks["dead_end"], extract.looks["island"]
    for status, look in ROADS.items():
        for number in extract.roads[extract.looks[status][extract.roads]].tolist():
            if done % ROADS_A_STEP == 0:
                progress(done / len(extract.roads))
            done, road = done + 1, network.roads[number]
            fields = {k: x for k, x in road._asdict().items() if k not in NOT_EXPORTED}
            fields |= {"status": status, "length_m": round(float(network.length_m[number]), 1)}
            fields |= {"dead_end": bool(dead_end[number]), "island": bool(island[number])}
            notes = [say(halo.label) for key, halo in HALOS.items() if fields[key]]
            notes += [say(words) for (key, x), words in CAUTIONS.items() if fields[key] == x]
            notes += [
                say(words, limit=unit(fields[limit]))
                for limit, (words, unit) in zip(LIMITS, LIMIT_WORDS, strict=True)
                if fields[limit]
            ]
            if status == "closed":
                cause = (
                    zones.hazard_at(road.line)
                    if zones.zone[number]
                    else costs.why_forbidden(number)
                )
                fields["blocked_by"] = str(cause)
                notes.append(say("Blocked by {cause}.", cause=cause))
            name = say(look.label)
            if road.name:
                name = road.name if status == "confirmed" else f"{road.name} ({name})"
            if road.access == "no":
                name = f"{say(NO_ACCESS)}: {name}"
            yield Feature(road.line, "roads", look, name, notes, fields)


def route_look(route: SavedRoute) -> Look:
    return UNSAFE_ROUTE if route.is_unsafe else ROUTE


def route_name(route: SavedRoute) -> str:
    """The warning comes first, because a small screen cuts a name short."""
    name = f"{say('PART OF THE WAY ONLY')}: {route.name}" if route.fields["cut_off"] else route.name
    return say("NOT SAFE: {name}", name=name) if route.is_unsafe else name


def route_figures(route: SavedRoute) -> str:
    """One drawn in a GIS has none."""
    length_m, time_s, vehicle = (route.fields[x] for x in ("length_m", "time_s", "vehicle"))
    figures = (length_m and distance(length_m), time_s and minutes(time_s), vehicle)
    return ", ".join(filter(None, figures))


def margin_words(hazard: Hazard) -> str:
    return say("Keep {distance} away.", distance=metres(hazard.margin_m))


def simple_parts(shape: shapely.Geometry) -> list[shapely.Geometry]:
    """Its points, lines and polygons."""
    if not hasattr(shape, "geoms"):
        return [] if shape.is_empty else [shape]
    return [part for member in shape.geoms for part in simple_parts(member)]


def outlines(shape: shapely.Geometry) -> list[shapely.Geometry]:
    """Its points and lines, and each ring of its polygons."""
    if isinstance(shape, shapely.LineString):  # every road is, and the rest is slow
        return [shape]
    parts = simple_parts(shape)
    return [x for part in parts for x in shapely.get_rings(part).tolist() or [part]]


def written(shape: shapely.Geometry, pattern: str, lat_first: bool = False) -> str:
    """The pattern, which takes two numbers, filled in once for each point."""
    points = shapely.get_coordinates(shape)
    return (
        pattern * len(points) % tuple((points[:, ::-1] if lat_first else points).ravel().tolist())
    )
