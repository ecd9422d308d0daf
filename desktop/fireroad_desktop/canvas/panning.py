"""Moving about a map by mouse, touch and keys."""

from math import log2

import shapely
from PySide6.QtCore import QEasingCurve, QEvent, QPointF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGestureEvent, QPinchGesture, QWidget

from fireroad.routing.positions import Position
from fireroad_desktop.canvas.view import CLOSEST_FIT_ZOOM, View

GLIDE_MS = 180
LEVELS_PER_NOTCH, NOTCH = 0.6, 120
KEY_STEP_PX = 140
COVERED_TOP_PX = 70  # by the search box and a notice
SHAKE_PX = 6  # a click in a moving vehicle still counts as one
ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class Panning(QWidget):
    moved = Signal()
    panned = Signal()  # by the user
    clicked = Signal(object)  # each of these has a Position
    double_clicked = Signal(object)
    inspected = Signal(object)
    hovered = Signal(object)

    def __init__(self) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.view = self._goal = View()
        self._held: QPointF | None = None
        self._is_dragging = False
        self.covered_px = 0  # at the right, by the legend
        self._glide = QVariantAnimation(self, duration=GLIDE_MS, startValue=0.0, endValue=1.0)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._step)
        self.grabGesture(Qt.GestureType.PinchGesture)

    @property
    def is_still(self) -> bool:
        return self.view == self._goal

    def jump(self, view: View) -> None:
        self._glide.stop()
        self._goal = view._replace(width=self.width(), height=self.height())
        self._set(self._goal)

    def glide(self, view: View) -> None:
        self._glide.stop()
        self._from, self._goal = self.view, view
        self._glide.start()

    def fit(self, shape: shapely.Geometry, most_zoom: float = CLOSEST_FIT_ZOOM) -> None:
        if not shape.is_empty:
            self.jump(
                self._uncovered()
                .fitted(shape, most_zoom)
                .moved(self.covered_px / 2, -COVERED_TOP_PX / 2)
            )

    def reveal(self, shape: shapely.Geometry) -> None:
        """Move only if some of it is out of sight, and never closer in."""
        if not self._uncovered().box(-20).covers(shape):
            self.fit(shape, self.view.zoom)

    def _uncovered(self) -> View:
        width, height = self.width() - self.covered_px, self.height() - COVERED_TOP_PX
        return self.view.moved(-self.covered_px / 2, COVERED_TOP_PX / 2)._replace(
            width=width, height=height
        )

    def zoom_by(self, levels: float, at: QPointF | None = None) -> None:
        at = QPointF(self.rect().center()) if at is None else at
        self.glide(self.view.zoomed(self._goal.zoom + levels, at.x(), at.y()))

    def position_at(self, point: QPointF) -> Position:
        return self.view.position(point.x(), point.y())

    def _step(self, share: float) -> None:
        # Mixing scales, not levels, keeps the ground under the pointer still.
        old, new = self._from, self._goal
        x, y, scale = (
            a + (b - a) * share
            for a, b in ((old.x, new.x), (old.y, new.y), (2**-old.zoom, 2**-new.zoom))
        )
        self._set(new if share == 1 else new._replace(x=x, y=y, zoom=-log2(scale)))

    def _set(self, view: View) -> None:
        self.view = view
        self.update()
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.jump(self._goal)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(event.angleDelta().y() / NOTCH * LEVELS_PER_NOTCH, event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.inspected.emit(self.position_at(event.position()))
        else:
            self._held, self._is_dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            step = self._held - event.position()
            self._is_dragging |= step.manhattanLength() > SHAKE_PX
            if self._is_dragging:
                self._held = event.position()
                self.drag(step, event.position())
        self.hovered.emit(self.position_at(event.position()))

    def drag(self, back: QPointF, to: QPointF) -> None:
        self.jump(self.view.moved(back.x(), back.y()))
        self.panned.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click, self._held = self._held is not None and not self._is_dragging, None
        if is_click and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.position_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit(self.position_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS:
            self.glide(self._goal.moved(*(KEY_STEP_PX * x for x in ARROWS[key])))
            self.panned.emit()
        elif key in ZOOM_KEYS:
            self.zoom_by(ZOOM_KEYS[key])
        elif key == Qt.Key.Key_Space:
            self.clicked.emit(self.position_at(QPointF(self.rect().center())))
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QGestureEvent):
            pinch = event.gesture(Qt.GestureType.PinchGesture)
            assert isinstance(pinch, QPinchGesture)
            self._pinch(pinch.scaleFactor(), self.mapFromGlobal(pinch.centerPoint()))
            return True
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._pinch(1 + event.value(), event.position())
            return True
        return super().event(event)

    def _pinch(self, factor: float, at: QPointF) -> None:
        self._is_dragging = True
        self.jump(self.view.zoomed(self.view.zoom + log2(max(factor, 0.1)), at.x(), at.y()))
