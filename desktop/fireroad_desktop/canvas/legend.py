"""The legend, whose lines are also the layers' switches."""

from functools import partial

from PySide6.QtCore import QLineF, QPointF, QSize
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QCheckBox, QFrame

from fireroad.words import noted, say
from fireroad_desktop.canvas import drawings
from fireroad_desktop.canvas.map_view import MapView
from fireroad_desktop.canvas.pen import pen_for
from fireroad_desktop.canvas.symbols import badge
from fireroad_desktop.widgets import column, frame
from fireroad_export import looks

SWATCH = QSize(36, 20)
LINES = (
    looks.ROADS
    | looks.HALOS
    | {"route": looks.ROUTE, "saved": drawings.SAVED._replace(label=noted("Saved route"))}
)
LAYERS = {key: look.label for key, look in LINES.items()} | {
    "gaps": looks.GAP.label,
    "hazards": looks.HAZARD.label,
    "places": noted("Places"),
    "unmapped": looks.UNMAPPED.label,
    "imagery": noted("Imagery"),
}


def legend(view: MapView) -> QFrame:
    """Every layer is on at each start: a fire must not stay hidden from the next shift."""
    switches = {}
    for key, title in LAYERS.items():
        switch = QCheckBox(say(title))
        switch.setChecked(True)
        switch.setIcon(QIcon(_swatch(key)))
        switch.setIconSize(SWATCH)
        switch.toggled.connect(partial(view.switch, key))
        switches[key] = switch
    view.needed.connect(lambda key: switches[key].setChecked(True))
    return frame("card", column(*switches.values(), spacing=0), 8)


def _swatch(key: str) -> QPixmap:
    picture = QPixmap(SWATCH * 2)
    picture.setDevicePixelRatio(2)
    picture.fill(QColor("#4a6b42" if key == "imagery" else looks.UNMAPPED.colour))
    brushes = {"hazards": drawings.HAZARD_BRUSHES, "unmapped": drawings.UNMAPPED_BRUSHES}
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for brush in brushes.get(key, ()):
            painter.fillRect(picture.rect(), brush)
        if key in LINES:
            painter.setPen(pen_for(LINES[key]))
            painter.drawLine(QLineF(0, 10, SWATCH.width(), 10))
        if key == "gaps":
            drawings.draw_ring(painter, QPointF(18, 10), 6)
        if key == "places":
            painter.drawPixmap(8, 0, badge("water", looks.PLACES["water"].colour, 8))
    return picture
