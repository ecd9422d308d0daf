"""How things look: the same in the window, on paper and on every tablet.

Colours are Okabe and Ito's, which colour-blind people can tell apart. Each look also differs from
the others in width, dashes or shape. A road is a line that says how far it can be trusted, on a
dark casing, inside a halo if it can trap a crew.
"""

from typing import NamedTuple

import numpy as np

from fireroad.geo import Array
from fireroad.routing.places import TITLES
from fireroad.routing.setting import Setting
from fireroad.words import noted


class Look(NamedTuple):
    label: str  # for a legend, through `say`
    colour: str
    width_px: float
    dashes_px: tuple[float, ...] = ()


CASING, CASING_PX = "#14161a", 2.0
ROADS = {
    "confirmed": Look(noted("Confirmed road"), "#ffffff", 4),
    "detected": Look(noted("Seen in imagery, unconfirmed"), "#f0e442", 2.5),
    "inferred": Look(noted("Not seen, only guessed"), "#ff8ad8", 2.5, (3, 4)),
    "closed": Look(noted("Closed or barred"), "#ff3b30", 4, (7, 7)),
}
HALOS = {
    "dead_end": Look(noted("Dead end"), "#d55e00", 10),
    "island": Look(noted("No mapped way out"), "#8f8f9c", 10),
}
ROUTE = Look(noted("Route"), "#2f9bff", 16)  # under the roads, whose trust still shows
UNSAFE_ROUTE = ROUTE._replace(
    label=noted("Route that is no longer safe"), colour="#8c1a4b", dashes_px=(12, 8)
)
MAPPED = Look(noted("Edge of the mapped ground"), "#b0b0b0", 1.5)
SECOND_ROUTE = Look(noted("Second escape route"), "#9ff0d8", 16)
GAP = Look(noted("Suspected gap"), "#2fe6b0", 2.5, (2, 3))  # with a ring around it
HAZARD = Look(noted("Fire or hazard"), "#ff2020", 2.5)  # hatched or shaded
MARGIN = Look(noted("Safety margin"), "#ff2020", 1.5, (6, 5))
UNMAPPED = Look(noted("Not mapped"), "#3c3c3c", 0)
_PLACE_COLOURS = {
    "unit": "#e69f00",
    "water": "#0072b2",
    "safe": "#009e73",
    "turning": "#7a5fb5",
    "other": "#5c6470",
}
PLACES = {kind: Look(TITLES[kind], colour, 0) for kind, colour in _PLACE_COLOURS.items()}
REACH = ("#b5f1ff", "#2f9bff", "#5b4fd6", "#8a3a8f")  # nearest first


def road_looks(setting: Setting) -> dict[str, Array]:
    """For each key of ROADS and HALOS, which of `setting.network`'s roads look so."""
    network, usable, ways_out = setting.network, setting.usable, setting.ways_out
    return {
        "confirmed": usable & network.is_confirmed,
        "detected": usable & ~network.is_confirmed & ~network.is_inferred,
        "inferred": usable & network.is_inferred,
        "closed": np.logical_not(usable),
        "dead_end": ways_out.dead_end,
        "island": ways_out.island,
    }
