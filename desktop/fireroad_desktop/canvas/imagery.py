"""The imagery under the map, as tiles that are read in the background."""

from collections import OrderedDict
from collections.abc import Callable
from itertools import product

import numpy as np
from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QImage, QPainter

from fireroad.imagery.backdrop import Backdrop
from fireroad.mercator import TILE_PX
from fireroad_desktop.canvas.view import View
from fireroad_desktop.worker import Worker

SIDE_PX = 512
MOST_KEPT = 200  # tiles of 1 MB
COARSER_LEVELS = 8  # that may stand in for a tile that is not read yet

Key = tuple[int, int, int]  # zoom, column, row


class Imagery(QObject):
    updated = Signal()
    troubled = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.worker.failed.connect(self.troubled)
        self._backdrop: Backdrop | None = None
        self._tiles: OrderedDict[Key, QImage | None] = OrderedDict()

    def load(self, opener: Callable[[], Backdrop]) -> None:
        def job() -> tuple[Backdrop, int]:
            backdrop = opener()
            return backdrop, backdrop.finest_zoom

        self.worker.run(job, self._take, "backdrop")

    def _take(self, opened: tuple[Backdrop, int]) -> None:
        backdrop, self._finest_zoom = opened
        if not self._backdrop or set(backdrop.sources) != set(self._backdrop.sources):
            self._tiles.clear()
        self._backdrop = backdrop
        for trouble in backdrop.troubles[:1]:
            self.troubled.emit(trouble)
        self.updated.emit()

    def paint(self, painter: QPainter, view: View, density: float) -> None:
        if not (self._backdrop and self._backdrop.sources):
            return
        zoom = min(round(view.zoom + np.log2(density) + 0.15), self._finest_zoom)
        side_px = SIDE_PX * view.world_px / (TILE_PX * 2**zoom)
        left, top = (view.corner * view.world_px).tolist()
        columns = range(int(left // side_px), int((left + view.width) // side_px) + 1)
        rows = range(int(top // side_px), int((top + view.height) // side_px) + 1)
        missing = []
        for column, row in product(columns, rows):
            # Whole pixels, or hairlines show between the tiles.
            x, right = (round(i * side_px - left) for i in (column, column + 1))
            y, bottom = (round(i * side_px - top) for i in (row, row + 1))
            place, key = QRectF(x, y, right - x, bottom - y), (zoom, column, row)
            self._draw(painter, place, key)
            if key not in self._tiles:
                off_px = place.center() - QRectF(0, 0, view.width, view.height).center()
                missing.append((off_px.manhattanLength(), key))
        if missing and self.worker.is_idle:
            self._read(self._backdrop, min(missing)[1])

    def _draw(self, painter: QPainter, place: QRectF, key: Key) -> None:
        zoom, column, row = key
        for up in range(COARSER_LEVELS):
            if (coarser := (zoom - up, column >> up, row >> up)) in self._tiles:
                self._tiles.move_to_end(coarser)
                if tile := self._tiles[coarser]:
                    side = SIDE_PX >> up
                    part = QRectF(column % 2**up * side, row % 2**up * side, side, side)
                    painter.drawImage(place, tile, part)
                return
        half = place.size() / 2
        for across, down in product((0, 1), (0, 1)):
            if tile := self._tiles.get((zoom + 1, 2 * column + across, 2 * row + down)):
                quarter = QRectF(place.topLeft(), half)
                painter.drawImage(
                    quarter.translated(across * half.width(), down * half.height()), tile
                )

    def _read(self, backdrop: Backdrop, key: Key) -> None:
        def keep(tile: QImage | None) -> None:
            if backdrop is self._backdrop:
                self._tiles[key] = tile
            if len(self._tiles) > MOST_KEPT:
                self._tiles.popitem(last=False)
            self.updated.emit()

        def skip(trouble: str) -> None:
            keep(None)
            self.troubled.emit(trouble)

        self.worker.run(lambda: _image(backdrop, key), keep, "tile", skip)


def _image(backdrop: Backdrop, key: Key) -> QImage | None:
    pixels = np.ascontiguousarray(backdrop.tile(*key, SIDE_PX))
    if not pixels[..., 3].any():
        return None
    kinds = QImage.Format
    quickest = kinds.Format_RGB32 if pixels[..., 3].all() else kinds.Format_ARGB32_Premultiplied
    return QImage(pixels.data, SIDE_PX, SIDE_PX, kinds.Format_RGBA8888).convertToFormat(quickest)
