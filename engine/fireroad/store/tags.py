"""What OpenStreetMap's tags, and the columns of files made from them, say about a road."""

import re
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import shapely

from fireroad.roads import Road

Tags: TypeAlias = Mapping[str, str]

_THROUGH = ("motorway", "trunk", "primary", "secondary", "tertiary")
CLASSES = {  # the tag, and Fireroad's class
    **{kind + ending: kind for kind in _THROUGH for ending in ("", "_link")},
    **{kind: kind for kind in ("unclassified", "residential", "living_street", "service", "track")},
    **{f"track_grade{grade}": "track" for grade in range(1, 6)},
    **dict.fromkeys(("road", "unknown", "busway"), "unclassified"),
}
PATHS = {"bridleway", "construction", "cycleway", "footpath", "footway", "path", "pedestrian"}
PATHS |= {"hiking", "raceway", "trail", "steps", "via_ferrata"}
OTHER_THINGS = (
    "aerialway",
    "barrier",
    "boundary",
    "man_made",
    "natural",
    "power",
    "railway",
    "waterway",
)
BLOCKS = {"block", "bollard", "cycle_barrier", "debris", "fence", "jersey_barrier", "kissing_gate"}
BLOCKS |= {"log", "motorcycle_barrier", "stile", "turnstile", "wall"}
OPEN_BARRIERS = {
    "",
    "no",
    "border_control",
    "cattle_grid",
    "entrance",
    "height_restrictor",
    "kerb",
    "toll_booth",
}
NO = {"", "no", "f", "false", "0", "n", "none"}
UNITS = {"cm": 0.01, "ft": 0.3048, "feet": 0.3048, "in": 0.0254, "°": 1.8}
UNITS |= {"kg": 0.001, "lb": 0.00045359, "lbs": 0.00045359, "st": 0.90718}
FORWARDS, BACKWARDS = {"yes", "true", "t", "y", "1", "1.0", "ft"}, {"-1", "-1.0", "reverse", "tf"}
NOT_ROADS = {"canal", "fence", "powerline", "rail", "railway", "river", "stream"}


def tags_of(fields: Mapping[str, Any]) -> dict[str, str]:
    """A row's values as tags. GDAL packs the rarer ones into `other_tags`."""
    tags = {key: str(value).strip() for key, value in fields.items() if value is not None}
    tags |= dict(re.findall(r'"([^"]+)"=>"([^"]*)"', tags.get("other_tags", "")))
    if "fclass" in tags and tags.get("oneway") in ("F", "T"):  # Geofabrik's forward and back
        tags["oneway"] = "yes" if tags["oneway"] == "F" else "-1"
    return tags


def _value(tags: Tags, *keys: str) -> str:
    return next((tags[key].lower() for key in keys if tags.get(key)), "")


def _highway(tags: Tags) -> str:
    return _value(tags, "highway", "fclass", "road_class", "class", "type")


def kind_of_way(tags: Tags) -> Literal["road", "path"] | None:
    """A line that says nothing about itself is a road: its file was given as one of roads."""
    highway = _highway(tags)
    if (
        highway in PATHS
        or _value(tags, "area") == "yes"
        or _value(tags, "smoothness") == "impassable"
    ):
        return "path" if highway else None
    if highway in CLASSES:
        return "road"
    return (
        None if highway in NOT_ROADS or _value(tags, "highway", "fclass", *OTHER_THINGS) else "road"
    )


def is_tunnel(tags: Tags) -> bool:
    return _value(tags, "tunnel") not in NO or _value(tags, "structure") == "tunnel"


def road_of(line: shapely.LineString, tags: Tags) -> Road:
    oneway, highway = _value(tags, "oneway"), _highway(tags)
    is_round = _value(tags, "junction") in ("roundabout", "circular")
    is_oneway = oneway in FORWARDS | BACKWARDS
    grade = re.search("grade([1-5])", _value(tags, "tracktype") + highway)
    return Road(
        line.reverse() if oneway in BACKWARDS else line,
        "imported",
        width_m=_least(tags, "width"),
        name=tags.get("name") or tags.get("ref") or None,
        road_class=CLASSES.get(highway),
        surface=_value(tags, "surface") or None,
        track_grade=int(grade[1]) if grade else None,
        oneway=is_oneway or (not oneway and (is_round or highway == "motorway")),
        structure=_structure(tags) or ("roundabout" if is_round else None),
        access=_access(tags),
        grade_limit_pct=_least(tags, "incline"),
        **obstacle_of(tags),
    )


def obstacle_of(tags: Tags) -> dict[str, Any]:
    """The fields that a way, or one node of it, sets."""
    fields = {
        "barrier": _barrier(tags),
        "width_limit_m": _least(tags, "maxwidth", "maxwidth:physical", "width"),
        "height_limit_m": _least(tags, "maxheight", "maxheight:physical"),
        "weight_limit_t": _least(tags, "maxweight", "maxweightrating"),
    }
    return {name: value for name, value in fields.items() if value}


def is_ford(tags: Tags) -> bool:
    return _value(tags, "ford") not in NO or _value(tags, "highway") == "ford"


def _structure(tags: Tags) -> str | None:
    layer = _value(tags, "layer")
    has_own = "bridge" in tags or "tunnel" in tags or "highway" in tags
    if is_tunnel(tags) or (not has_own and re.fullmatch(r"-[1-9](\.0)?", layer)):
        return "tunnel"
    if _value(tags, "bridge") not in NO or (not has_own and re.fullmatch(r"[1-9](\.0)?", layer)):
        return "bridge"
    return "ford" if is_ford(tags) else None


def _barrier(tags: Tags) -> str | None:
    """One of unknown kind counts as a gate, and so does a bollard that can be let down."""
    barrier = _value(tags, "barrier") or ("" if _value(tags, "gate") in NO else "gate")
    gives_way = _value(tags, "bollard") in ("foldable", "removable", "rising") or _value(
        tags, "emergency"
    ) in ("yes", "designated")
    if barrier in OPEN_BARRIERS:
        return None
    return "block" if barrier in BLOCKS and not gives_way else "gate"


def _access(tags: Tags) -> str | None:
    """Signs that bar the public do not bar a fire engine. Only a plain `no` raises a doubt."""
    return _value(tags, "emergency", "access") or None


def _least(tags: Tags, *keys: str) -> float | None:
    amounts = [_amount(tags[key].lower()) for key in keys if key in tags]
    return min(filter(None, amounts), default=None)


def _amount(text: str) -> float | None:
    """In metres, tonnes or percent. A unit that is not known counts as metric."""
    if found := re.fullmatch(r"""(\d+) ?(?:'|ft|feet) ?(?:(\d+) ?(?:"|''|in)?)?""", text):
        return round(int(found[1]) * 0.3048 + int(found[2] or 0) * 0.0254, 2)
    found = re.match(
        r"[-+]?(\d+(?:[.,]\d+)?) ?([a-z%°]*)", re.sub(r"(?<=\d)[,. ](?=\d{3} ?(kg|lb))", "", text)
    )
    return found and round(float(found[1].replace(",", ".")) * UNITS.get(found[2], 1), 2)
