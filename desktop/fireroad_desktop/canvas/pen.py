"""Drawing shapely geometry with Qt, fast.

Qt's calls keep Python's lock, so lines go in batches small enough never to stall the window.
"""

from collections.abc import Iterator

import numpy as np
import shapely
from PySide6.QtCore import QByteArray, QDataStream, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen

from fireroad.geo import Array
from fireroad_desktop.canvas.view import View
from fireroad_export.looks import Look

LINES_AT_ONCE = 2000
WIDE_POINTS_AT_ONCE, HAIR_POINTS_AT_ONCE = 120, 4000
CLIP_MARGIN_PX = 30
ELEMENT = np.dtype([("is_line", ">i4"), ("xy", ">f8", 2)])  # how QDataStream writes a path's


def pen_for(look: Look, scale: float = 1) -> QPen:
    width = look.width_px * scale
    pen = QPen(QColor(look.colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    if look.dashes_px:
        pen.setDashPattern([length / width for length in look.dashes_px])
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    return pen


def paths_of(lines: Array, view: View, is_hair: bool = False) -> Iterator[QPainterPath]:
    most = HAIR_POINTS_AT_ONCE if is_hair else WIDE_POINTS_AT_ONCE
    bounds = view.box(CLIP_MARGIN_PX).bounds
    for first in range(0, len(lines), LINES_AT_ONCE):
        some = lines[first : first + LINES_AT_ONCE]
        if not is_hair:  # dashes are worked out off the screen too
            some = shapely.get_parts(shapely.clip_by_rect(some, *bounds))
        elements = _elements(some, view)
        for start in range(0, len(elements) - 1, most):
            yield _path(elements[start : start + most + 1].copy())


def stroke(painter: QPainter, paths: list[QPainterPath], pen: QPen) -> None:
    for path in paths:
        painter.strokePath(path, pen)


def fill(painter: QPainter, areas: Array, view: View, *brushes: QBrush) -> None:
    for area in shapely.get_parts(shapely.intersection(areas, view.box(CLIP_MARGIN_PX))):
        if area.area:
            path = _path(_elements(shapely.get_rings(area), view))
            for brush in brushes:
                painter.fillPath(path, brush)


def _elements(lines: Array, view: View) -> Array:
    """The points, less those that would fall on the pixel before."""
    lonlat, owner = shapely.get_coordinates(lines, return_index=True)
    elements = np.empty(len(owner), ELEMENT)
    points = elements["xy"] = view.pixels(lonlat)
    goes_on = elements["is_line"] = np.diff(owner, prepend=-1) == 0
    moves = np.diff(np.floor(points / 1.5) @ (1, 2**20), prepend=np.inf) != 0
    return elements[moves | ~goes_on | ~np.append(goes_on[1:], False)[: len(owner)]]


def _path(elements: Array) -> QPainterPath:
    elements["is_line"][:1] = 0
    data = QByteArray(len(elements).to_bytes(4) + elements.tobytes() + bytes(8))
    path = QPainterPath()
    QDataStream(data) >> path
    return path
