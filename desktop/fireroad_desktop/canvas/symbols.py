"""What keeps its size on the screen: markers, the vehicle, the scale bar and north."""

from collections.abc import Callable
from functools import lru_cache
from math import floor, log10
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
)

from fireroad.routing.places import Place
from fireroad.routing.positions import Position
from fireroad.words import FEET_PER_M, M_PER_MILE, distance, say
from fireroad_desktop.icons import pixmap
from fireroad_export.looks import CASING, HAZARD, PLACES

LONGEST_SCALE_PX, LONGEST_NAME_PX = 150, 160
WHITE, DARK = QColor("white"), QColor(CASING)


class Marker(NamedTuple):
    position: Position
    symbol: str  # an icon's name, or nothing for a handle
    colour: str
    name: str = ""
    radius_px: int = 17
    on_move: Callable[[Position], object] | None = None  # if it can be dragged


def place_marker(place: Place, is_exposed: bool) -> Marker:
    colour = HAZARD.colour if is_exposed else PLACES[place.kind].colour
    if place.origin and place.kind == "turning":  # a road file has many, all of one name
        return Marker(place.position, place.kind, colour, radius_px=9)
    if place.origin:  # a village
        return Marker(place.position, "", colour, place.name, 4)
    if is_exposed:
        name = say("IN HAZARD: {name}", name=place.name)
        return Marker(
            place.position, "barred" if place.kind == "safe" else place.kind, colour, name, 13
        )
    return Marker(place.position, place.kind, colour, place.name, 13)


def draw_marker(painter: QPainter, at: QPointF, marker: Marker) -> None:
    density = painter.device().devicePixelRatioF()
    disc = badge(marker.symbol, marker.colour, marker.radius_px, density)
    reach = marker.radius_px + 2
    painter.drawPixmap(at - QPointF(reach, reach), disc)
    if marker.name:
        tag = _tag(marker.name, density)
        painter.drawPixmap(at + QPointF(-tag.width() / density / 2, reach), tag)


@lru_cache(64)
def badge(symbol: str, colour: str, radius: int, density: float = 2) -> QPixmap:
    picture = _blank(2 * radius + 4, 2 * radius + 4, density)
    with QPainter(picture) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        painter.translate(radius + 2, radius + 2)
        painter.setBrush(QColor(colour))
        for pen in (QPen(DARK, 4), QPen(WHITE, 2)):
            painter.setPen(pen)
            painter.drawEllipse(QPointF(), radius, radius)
        if symbol:
            icon, half = pixmap(symbol, "white"), radius * 0.64
            painter.drawPixmap(QRectF(-half, -half, 2 * half, 2 * half), icon, QRectF(icon.rect()))
    return picture


@lru_cache(512)
def _tag(text: str, density: float) -> QPixmap:
    font = QFont()
    font.setPixelSize(13)
    font.setBold(True)
    metrics = QFontMetrics(font)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, LONGEST_NAME_PX)
    picture = _blank(metrics.horizontalAdvance(text) + 10, 20, density)
    box = QRectF(QPointF(), picture.deviceIndependentSize())
    with QPainter(picture) as painter:
        _plate(painter, box)
        painter.setFont(font)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return picture


def draw_vehicle(painter: QPainter, at: QPointF, heading_deg: float | None, is_live: bool) -> None:
    painter.save()
    painter.translate(at)
    painter.setPen(QPen(WHITE, 3))
    painter.setBrush(QColor("#0a58c2" if is_live else "#7b8089"))
    if heading_deg is None or not is_live:
        painter.drawEllipse(QPointF(), 11, 11)
    else:
        painter.rotate(heading_deg)
        painter.drawPolygon(_arrow(20))
    painter.restore()
    if not is_live:
        tag = _tag(say("Last known position"), painter.device().devicePixelRatioF())
        painter.drawPixmap(at + QPointF(16, -10), tag)


def scale_length_m(pixel_m: float, us_units: bool) -> float:
    """A round length that fits the bar."""
    most_m = pixel_m * LONGEST_SCALE_PX
    unit_m = 1 if not us_units else M_PER_MILE if most_m >= M_PER_MILE else 1 / FEET_PER_M
    power = 10 ** floor(log10(most_m / unit_m))
    return max(x * power * unit_m for x in (1, 2, 5) if x * power * unit_m <= most_m * 1.001)


def draw_scale(painter: QPainter, corner: QPointF, pixel_m: float, us_units: bool) -> None:
    """With north, which is always up. `corner` is the bottom left."""
    length_m = scale_length_m(pixel_m, us_units)
    bar_px = length_m / pixel_m
    painter.save()
    painter.translate(corner)
    _plate(painter, QRectF(0, -36, max(bar_px, 50) + 62, 36))
    painter.drawText(QRectF(24, -36, 20, 36), Qt.AlignmentFlag.AlignVCenter, say("N"))
    painter.drawText(QPointF(54, -15), distance(length_m))
    painter.drawPolyline(
        [QPointF(50, -14), QPointF(50, -8), QPointF(50 + bar_px, -8), QPointF(50 + bar_px, -14)]
    )
    painter.setBrush(WHITE)
    painter.drawPolygon(_arrow(8).translated(13, -17))
    painter.restore()


def _arrow(size: float) -> QPolygonF:
    corners = ((0, -1), (0.75, 0.8), (0, 0.4), (-0.75, 0.8))
    return QPolygonF([QPointF(x * size, y * size) for x, y in corners])


def _plate(painter: QPainter, box: QRectF) -> None:
    plate = QPainterPath()
    plate.addRoundedRect(box, 6, 6)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(plate, QColor(20, 22, 26, 205))
    painter.setPen(QPen(WHITE, 2))


def _blank(width: int, height: int, density: float) -> QPixmap:
    picture = QPixmap(round(width * density), round(height * density))
    picture.setDevicePixelRatio(density)
    picture.fill(Qt.GlobalColor.transparent)
    return picture
