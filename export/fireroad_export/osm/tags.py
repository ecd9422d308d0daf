"""OpenStreetMap tags that tell a router where a fire engine may drive."""

from typing import Any

from fireroad.words import say
from fireroad_export.features import Feature
from fireroad_export.looks import ROADS

# The narrowest key wins in every router, and most keep cars off a track unless told otherwise.
OPEN = dict.fromkeys(("motor_vehicle", "motorcar"), "yes")
BARRED = dict.fromkeys(("access", "motor_vehicle", "motorcar", "emergency"), "no")
STRUCTURES = {
    "bridge": {"bridge": "yes", "layer": "1"},
    "tunnel": {"tunnel": "yes", "layer": "-1"},
    "ford": {"ford": "yes"},
    "roundabout": {"junction": "roundabout"},
}
AMOUNTS = {
    "maxwidth": ("width_limit_m", "{:g}"),
    "maxheight": ("height_limit_m", "{:g}"),
    "maxweight": ("weight_limit_t", "{:g}"),
    "incline": ("grade_limit_pct", "{:g}%"),
    "est_width": ("width_m", "{:.1f}"),  # routers would take `width` for a limit
    "tracktype": ("track_grade", "grade{}"),
    "surface": ("surface", "{}"),
}
PLACE_TAGS = {
    "water": {"emergency": "suction_point"},
    "safe": {"emergency": "assembly_point"},
    "turning": {"highway": "turning_circle"},
}


def road_tags(road: Feature) -> dict[str, Any]:
    """An unconfirmed road says so in its name, which is all that a driver's screen shows."""
    fields, status = road.fields, road.fields["status"]
    tags = {"highway": fields["road_class"] or "track", "fireroad:source": fields["source"]}
    is_barred = status in ("closed", "inferred") or fields["access"] == "no"
    tags |= BARRED if is_barred else OPEN
    tags |= {key: words.format(fields[x]) for key, (x, words) in AMOUNTS.items() if fields[x]}
    tags |= STRUCTURES.get(fields["structure"], {})
    if fields["oneway"] or "junction" in tags or tags["highway"] == "motorway":
        tags["oneway"] = "yes" if fields["oneway"] else "no"
    tags["name"] = road.name if fields["name"] or road.look is not ROADS["confirmed"] else None
    return tags | {"description": "; ".join(road.notes)}


def barrier_tags(barrier: str) -> dict[str, Any]:
    return {"barrier": barrier} | (OPEN if barrier == "gate" else BARRED)


def mark_tags(mark: Feature) -> dict[str, Any]:
    """None of them makes a way that can be driven."""
    tags = {"name": mark.name, "description": " ".join(mark.notes), "fireroad:layer": mark.layer}
    if mark.layer in ("hazards", "margins"):
        tags["hazard"] = "yes" if mark.fields["kind"] == "closure" else "fire"
        tags["fireroad:observed_at"] = mark.fields["observed_at"]
    return tags | (PLACE_TAGS.get(mark.fields["kind"], {}) if mark.layer == "places" else {})


def about_tags(title: str, about: list[str]) -> dict[str, Any]:
    warning = say("Not for upload to OpenStreetMap.")
    return {"name": title, "note": warning, "upload": "never", "source": " ".join(about)}
