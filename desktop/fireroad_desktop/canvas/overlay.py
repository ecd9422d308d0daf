"""A transparent picture over the imagery, drawn in the background.

While the next is drawn, the last one moves and stretches with the map. So a frame costs the same
however many roads there are.
"""

from collections.abc import Callable
from typing import TypeAlias

from PySide6.QtCore import QObject, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter

from fireroad_desktop.canvas.view import View
from fireroad_desktop.worker import Worker

Drawing: TypeAlias = Callable[[QPainter, View], None]

MARGIN_PX = 200  # drawn beyond the screen, for the first moments of a pan
REST_MS = 40


class Overlay(QObject):
    updated = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self._drawing: Drawing | None = None
        self._wanted = View(), 1.0
        self._asked: object = None
        self._picture: tuple[View, QImage] | None = None
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._ask)

    @property
    def is_idle(self) -> bool:
        return self.worker.is_idle and not self._rest.isActive()

    def show(self, drawing: Drawing | None) -> None:
        self._drawing = drawing
        self._ask()

    def paint(self, painter: QPainter, view: View, density: float) -> None:
        if (view, density) != self._wanted:
            self._wanted = view, density
            if not self._rest.isActive():
                self._rest.start()
        if self._picture:
            drawn, image = self._picture
            scale = view.world_px / drawn.world_px
            left, top = ((drawn.corner - view.corner) * view.world_px).round().tolist()
            painter.drawImage(QRectF(left, top, drawn.width * scale, drawn.height * scale), image)

    def _ask(self) -> None:
        drawing, (view, density) = asked = self._drawing, self._wanted
        if asked != self._asked:
            self._asked = asked
            self.worker.run(
                lambda: drawing and _drawn(drawing, view, density), self._keep, "picture"
            )

    def _keep(self, picture: tuple[View, QImage] | None) -> None:
        self._picture = picture
        self.updated.emit()


def _drawn(drawing: Drawing, view: View, density: float) -> tuple[View, QImage]:
    view = view._replace(width=view.width + 2 * MARGIN_PX, height=view.height + 2 * MARGIN_PX)
    size = round(view.width * density), round(view.height * density)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(density)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        drawing(painter, view)
    return view, image
