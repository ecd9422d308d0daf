"""The map: imagery, overlays and markers, from the bottom up."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import shapely
from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent

from fireroad.geo import Array, geometry_array
from fireroad.gps import Fix
from fireroad.imagery.backdrop import Backdrop
from fireroad.routing.places import Place
from fireroad.words import say
from fireroad_desktop.canvas import drawings, symbols
from fireroad_desktop.canvas.imagery import Imagery
from fireroad_desktop.canvas.overlay import Overlay
from fireroad_desktop.canvas.panning import Panning
from fireroad_desktop.canvas.pen import paths_of, pen_for, stroke
from fireroad_desktop.canvas.symbols import Marker, place_marker
from fireroad_desktop.session import Scene
from fireroad_desktop.settings import Settings
from fireroad_export.looks import CASING, UNMAPPED, Look

GRAB_PX = 22
MOST_PLACES, MOST_NAMED = 150, 40  # on the screen; the operator's own come first
PREVIEW_MS = 150
SKETCH = Look("", "#00e5ff", 4)


class MapView(Panning):
    needed = Signal(str)  # a layer that has news, and must be on

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName(say("Map"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._settings = settings
        self._scene: Scene | None = None
        self.hidden: frozenset[str] = frozenset()
        self.imagery = Imagery(self)
        self._ground, self._plan, self._roads = self.overlays = [Overlay(self) for _ in range(3)]
        self.imagery.updated.connect(self.update)
        for overlay in self.overlays:
            overlay.updated.connect(self.update)
        self.markers: dict[str, Sequence[Marker]] = {}  # by whoever shows them
        self.sketches: dict[str, shapely.Geometry | None] = {}
        self.vehicle: tuple[Fix, bool] | None = None  # and whether the fix is live
        self._places: Sequence[tuple[Place, bool]] = []
        self._spots = np.empty((0, 2))
        self._grabbed: Marker | None = None
        self._fresh: list[tuple[shapely.Geometry, Array]] = []
        self._soon = QTimer(self, singleShot=True, interval=PREVIEW_MS)
        self._soon.timeout.connect(self._redraw)
        self._redraw()

    def show_scene(self, scene: Scene | None) -> None:
        coverage = scene.setting.network.coverage if scene else ()
        if coverage != (self._scene.setting.network.coverage if self._scene else ()):
            self.imagery.load(partial(Backdrop.of, coverage))
        self._places = scene.places if scene else []
        self._spots = np.array([x.position[::-1] for x, _ in self._places]).reshape(-1, 2)
        if scene and self._scene and scene.hazards is not self._scene.hazards:
            self.needed.emit("hazards")
        self._scene = scene
        self._redraw()

    def show_plan(self, lines: Sequence[tuple[Array, Look]]) -> None:
        self.needed.emit("route")
        self._plan.show(partial(drawings.draw_lines, lines) if lines else None)

    def show_block(self, ground: shapely.Geometry, lines: Array) -> None:
        self._fresh.append((ground, lines))
        if not self._soon.isActive():
            self._soon.start()

    def forget_blocks(self) -> None:
        self._fresh = []
        self._redraw()

    def show_markers(
        self, owner: str, markers: Sequence[Marker], sketch: shapely.Geometry | None = None
    ) -> None:
        self.markers[owner], self.sketches[owner] = markers, sketch
        self.update()

    def switch(self, layer: str, is_on: bool) -> None:
        self.hidden = self.hidden - {layer} if is_on else self.hidden | {layer}
        self._redraw()

    def _redraw(self) -> None:
        grounds, lines = ([block[i] for block in self._fresh] for i in (0, 1))
        self._ground.show(partial(drawings.draw_ground, self._scene, grounds, self.hidden))
        self._roads.show(partial(drawings.draw_roads, self._scene, lines, self.hidden))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, density = self.view, self.devicePixelRatioF()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(UNMAPPED.colour))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if "imagery" not in self.hidden:
                self.imagery.paint(painter, view, density)
            if dimming := self._settings.theme.dimming:
                painter.fillRect(self.rect(), QColor(0, 0, 0, dimming))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            for overlay in self.overlays:
                if overlay is not self._plan or "route" not in self.hidden:
                    overlay.paint(painter, view, density)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if sketches := [x for x in self.sketches.values() if x]:
                paths = list(paths_of(geometry_array(sketches), view))
                for look in (SKETCH._replace(colour=CASING, width_px=7), SKETCH):
                    stroke(painter, paths, pen_for(look))
            for marker in [*self._places_in_view(), *self._own_markers()]:
                symbols.draw_marker(painter, QPointF(*view.pixel(marker.position)), marker)
            if self.vehicle and (position := self.vehicle[0].position):
                at = QPointF(*view.pixel(position))
                symbols.draw_vehicle(painter, at, self.vehicle[0].heading_deg, self.vehicle[1])
            is_us = self._settings["units"] == "us"
            symbols.draw_scale(painter, QPointF(10, self.height() - 10), view.pixel_m, is_us)

    def _places_in_view(self) -> list[Marker]:
        if "places" in self.hidden:
            return []
        points = self.view.pixels(self._spots)
        seen = np.flatnonzero(((points > 0) & (points < (self.width(), self.height()))).all(axis=1))
        shown = [place_marker(*self._places[i]) for i in seen[:MOST_PLACES]]
        return [*(x._replace(name="") for x in shown[MOST_NAMED:]), *shown[:MOST_NAMED]]

    def _own_markers(self) -> Iterator[Marker]:
        return (marker for some in self.markers.values() for marker in some)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        def gap_px(marker: Marker) -> float:
            return (QPointF(*self.view.pixel(marker.position)) - event.position()).manhattanLength()

        near = [x for x in self._own_markers() if x.on_move and gap_px(x) <= GRAB_PX]
        self._grabbed = min(near, key=gap_px, default=None)
        super().mousePressEvent(event)

    @property
    def drag_under_way(self) -> Marker | None:
        """The marker as it was when it was picked up."""
        return self._grabbed if self._held is not None else None

    def drag(self, back: QPointF, to: QPointF) -> None:
        if self._grabbed and self._grabbed.on_move:
            self._grabbed.on_move(self.position_at(to))
        else:
            super().drag(back, to)
