"""What the page needs before it can show anything: its words, looks and vehicles."""

from typing import Any

from fireroad.routing.vehicles import VEHICLES
from fireroad.words import distance, say
from fireroad_export import looks
from fireroad_export.drawing import opacity_hex

SCALE_BARS_M = [step * 10**power for power in range(6) for step in (1, 2, 5)]


def page_settings() -> dict[str, Any]:
    others = {"route": looks.ROUTE, "gap": looks.GAP, "hazard": looks.HAZARD}
    others |= {"margin": looks.MARGIN, "unmapped": looks.UNMAPPED}
    groups = {"roads": looks.ROADS, "halos": looks.HALOS, "others": others, "places": looks.PLACES}
    return {
        # A list, since JSON from a template comes sorted by key.
        "looks": [
            look._asdict()
            | {"group": group, "key": key, "label": say(look.label)}
            | {"shade": look.colour + opacity_hex(look)}
            for group, members in groups.items()
            for key, look in members.items()
        ],
        "casing": {"colour": looks.CASING, "width_px": looks.CASING_PX},
        "vehicles": [(name, str(vehicle)) for name, vehicle in VEHICLES.items()],
        "scale_bars": [(length_m, distance(length_m)) for length_m in SCALE_BARS_M],
        "words": _words(),
    }


def _words() -> dict[str, str]:
    return {
        "route": say("Route"),
        "hazards": say("Hazards"),
        "saved": say("Saved routes"),
        "legend": say("Legend"),
        "downloads": say("Downloads"),
        "start": say("Start"),
        "target": say("Target"),
        "vehicle": say("Vehicle"),
        "unit": say("Unit"),
        "start_here": say("Start here"),
        "go_here": say("Go here"),
        "cancel": say("Cancel"),
        "zoom_in": say("Zoom in"),
        "zoom_out": say("Zoom out"),
        "whole_map": say("Whole map"),
        "typed": say("Position or name"),
        "need_start": say("Where are you? Tap the map, pick your unit or type a position."),
        "need_target": say("Tap the map where you must go."),
        "wait": say("Please wait…"),
        "nothing": say("None is marked."),
        "zoom_for_roads": say("Zoom in to see all the roads."),
        "live": say("Up to date at {time}", time="{time}"),
        "lost": say("NO CONNECTION. Hazards and routes are as of {time}.", time="{time}"),
        "no_answer": say("The laptop does not answer. Move closer to its Wi-Fi."),
        "new_hazards": say("THE HAZARDS HAVE CHANGED. Check your route."),
        "new_route": say("YOUR ROUTE HAS CHANGED. Check it."),
        "planned": say("Planned at {time}", time="{time}"),
        "imagery": say("Imagery of {date}", date="{date}"),
        "frozen": say("A downloaded file does not show later hazards."),
    }
