"""What is drawn over what, on a picture or on paper."""

from collections.abc import Sequence
from typing import Protocol

import shapely

from fireroad.geo import Array, geometry_array
from fireroad.routing.hazards import Hazard
from fireroad.routing.setting import Setting
from fireroad_export.looks import CASING, CASING_PX, HALOS, HAZARD, MARGIN, ROADS, Look, road_looks

OPACITIES = {MARGIN: 0.15, HAZARD: 0.35}


class Pen(Protocol):
    """Geometry is in longitude and latitude. A pen lists the looks that it used in its legend."""

    def stroke(self, lines: Array, look: Look) -> None: ...

    def shade(self, area: shapely.Geometry, look: Look) -> None: ...


def casing(look: Look) -> Look:
    """It has no label, which keeps it out of the legend."""
    return Look("", CASING, look.width_px + CASING_PX)


def opacity_hex(look: Look) -> str:
    """Of a shaded area, as the two digits of a colour."""
    return f"{round(255 * OPACITIES.get(look, 0)):02x}"


def draw_hazards(pen: Pen, hazards: Sequence[Hazard]) -> None:
    for look in (MARGIN, HAZARD) if hazards else ():
        area = shapely.union_all([x.grown(x.margin_m if look is MARGIN else 0) for x in hazards])
        pen.shade(area, look)
        pen.stroke(shapely.get_rings(shapely.get_parts(area)), look)


def draw_roads(
    pen: Pen, setting: Setting, roads: Array, routes: Sequence[tuple[shapely.LineString, Look]] = ()
) -> None:
    """Routes lie under halos, and halos under roads, so that all three show."""
    lines = {key: setting.network.lines[roads[x[roads]]] for key, x in road_looks(setting).items()}
    for line, look in routes:
        pen.stroke(geometry_array([line]), look)
    for key, look in HALOS.items():
        pen.stroke(lines[key], look)
    for key, look in ROADS.items():
        pen.stroke(lines[key], casing(look))
    for key, look in ROADS.items():
        pen.stroke(lines[key], look)
