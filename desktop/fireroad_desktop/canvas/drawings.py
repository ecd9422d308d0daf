"""What the overlays show: the ground, the fire, the roads and the routes."""

from collections.abc import Collection, Sequence

import numpy as np
import shapely
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter

from fireroad.geo import Array, geometry_array, lengths_m
from fireroad_desktop.canvas.pen import fill, paths_of, pen_for, stroke
from fireroad_desktop.canvas.view import View
from fireroad_desktop.session import Scene
from fireroad_export import looks
from fireroad_export.looks import CASING, CASING_PX, HALOS, ROADS, Look

MOST_WIDE_ROADS = 5000  # on the screen; more would run together, and are drawn as hairlines
FULL_WIDTH_PIXEL_M, THINNEST = 2.0, 0.55
THINNEST_ROUTE = 0.85
MOST_RINGS, RING_PX = 300, 11
SAVED = looks.ROUTE._replace(colour="#b8a6ff", width_px=15)
UNMAPPED_BRUSHES = (
    QBrush(QColor(30, 30, 30, 90)),
    QBrush(QColor(255, 255, 255, 60), Qt.BrushStyle.BDiagPattern),
)
HAZARD_BRUSHES = (
    QBrush(QColor(255, 32, 32, 70)),
    QBrush(QColor(looks.HAZARD.colour), Qt.BrushStyle.DiagCrossPattern),
)
MARGIN_BRUSH = QBrush(QColor(255, 32, 32, 40))


def draw_ground(
    scene: Scene | None,
    fresh: Sequence[shapely.Geometry],
    hidden: Collection[str],
    painter: QPainter,
    view: View,
) -> None:
    """All that lies under the routes. `fresh` is the ground that is being mapped."""
    if "unmapped" not in hidden:
        mapped = shapely.make_valid(geometry_array([*([scene.ground] if scene else []), *fresh]))
        mapped = shapely.union_all(mapped).buffer(view.box().length / 1e4, quad_segs=1)
        fill(painter, geometry_array([view.box(9) - mapped]), view, *UNMAPPED_BRUSHES)
    if scene and "hazards" not in hidden:
        margins, cores = scene.setting.zones.areas
        fill(painter, geometry_array([margins]), view, MARGIN_BRUSH)
        fill(painter, geometry_array([cores]), view, *HAZARD_BRUSHES)
        for area, look in ((margins, looks.MARGIN), (cores, looks.HAZARD)):
            rings = shapely.get_rings(shapely.get_parts(area))
            stroke(painter, list(paths_of(rings, view)), pen_for(look))
    for route in scene.routes if scene and "saved" not in hidden else ():
        draw_lines(
            [(geometry_array([route.line]), looks.UNSAFE_ROUTE if route.is_unsafe else SAVED)],
            painter,
            view,
        )


def draw_lines(lines: Sequence[tuple[Array, Look]], painter: QPainter, view: View) -> None:
    for some, look in lines:
        scale, paths = max(_scale(view), THINNEST_ROUTE), list(paths_of(some, view))
        if len(some) == 1:  # a route
            stroke(painter, paths, pen_for(_casing(look), scale))
        stroke(painter, paths, pen_for(look, scale))


def draw_roads(
    scene: Scene | None,
    fresh: Sequence[Array],
    hidden: Collection[str],
    painter: QPainter,
    view: View,
) -> None:
    """`fresh` are the rough roads of the blocks that are being mapped."""
    groups = {"detected": np.concatenate([geometry_array([]), *fresh])}
    if scene:
        network = scene.setting.network
        roads = network.near(view.box())
        found = {key: network.lines[roads[flags[roads]]] for key, flags in scene.looks.items()}
        groups = found | {"detected": np.concatenate([found["detected"], groups["detected"]])}
    groups = {key: lines for key, lines in groups.items() if key not in hidden}
    if sum(len(groups.get(key, ())) for key in ROADS) > MOST_WIDE_ROADS:
        _draw_hairlines(groups, painter, view)
    else:
        _draw_wide(groups, painter, view)
    if scene and "gaps" not in hidden:
        _draw_gaps(geometry_array(gap.line for gap in scene.setting.network.gaps), painter, view)


def _draw_wide(groups: dict[str, Array], painter: QPainter, view: View) -> None:
    paths, scale = {key: list(paths_of(x, view)) for key, x in groups.items()}, _scale(view)
    casings = {key: _casing(look) for key, look in ROADS.items()}
    for layer in (HALOS, casings, ROADS):
        for key, look in layer.items():
            stroke(painter, paths.get(key, []), pen_for(look, scale))


def _draw_hairlines(groups: dict[str, Array], painter: QPainter, view: View) -> None:
    for key in sorted(groups, key=lambda key: key == "closed"):
        pen = pen_for((ROADS | HALOS)[key]._replace(width_px=0, dashes_px=()))
        for path in paths_of(groups[key], view, is_hair=True):
            painter.strokePath(path, pen)


def _draw_gaps(lines: Array, painter: QPainter, view: View) -> None:
    lines = lines[shapely.intersects(lines, view.box())]
    if len(lines) <= MOST_RINGS:
        for look in (_casing(looks.GAP), looks.GAP):
            stroke(painter, list(paths_of(lines, view)), pen_for(look))
        middles = view.pixels(shapely.get_coordinates(shapely.centroid(lines))).tolist()
        for (x, y), length_m in zip(middles, lengths_m(lines).tolist(), strict=True):
            draw_ring(painter, QPointF(x, y), RING_PX * _scale(view) + length_m / view.pixel_m / 2)


def draw_ring(painter: QPainter, middle: QPointF, radius: float) -> None:
    for look in (_casing(looks.GAP), looks.GAP._replace(dashes_px=())):
        painter.setPen(pen_for(look))
        painter.drawEllipse(middle, radius, radius)


def _casing(look: Look) -> Look:
    return Look(look.label, CASING, look.width_px + CASING_PX)


def _scale(view: View) -> float:
    return float(np.clip((FULL_WIDTH_PIXEL_M / view.pixel_m) ** 0.4, THINNEST, 1))
