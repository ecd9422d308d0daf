"""An answer as text, with its elevation profile."""

from collections.abc import Sequence
from html import escape

import numpy as np
from PySide6.QtCore import QPointF, Qt, QUrl, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QTextBrowser, QWidget

from fireroad.geo import Array
from fireroad.words import metres, say
from fireroad_desktop.answers import Line
from fireroad_desktop.settings import Settings

MOST_AT_FIRST = 60  # lines; laying out hundreds would make a dragged marker lag
PROFILE_PX, LEAST_RANGE_M, MOST_POINTS = 58, 20.0, 300


class Report(QTextBrowser):
    picked = Signal(object)

    def __init__(self, settings: Settings, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(0)
        self._settings, self._lines = settings, list[Line]()
        self.anchorClicked.connect(self._follow)
        settings.changed.connect(self._restyle)

    def show_lines(self, lines: Sequence[Line], most: int | None = MOST_AT_FIRST) -> None:
        self._lines = list(lines)
        rows = [self._row(number, line) for number, line in enumerate(lines[:most])]
        if len(rows) < len(lines):
            rows.append(f'<tr><td><a href="all">{escape(say("Show all"))}</a></td></tr>')
        self.setHtml(f'<table width="100%" cellpadding="4" cellspacing="2">{"".join(rows)}</table>')

    def _row(self, number: int, line: Line) -> str:
        theme, text = self._settings.theme, escape(line.text)
        style = {
            "heading": "font-weight:600",
            "caution": f"background:{theme.caution};color:{theme.on_caution}",
            "danger": f"background:{theme.danger};color:{theme.on_danger};font-weight:600",
        }.get(line.role, "")
        if line.place:
            text = f'<a href="{number}" style="color:{theme.accent}">{text}</a>'
        if line.colour:
            text = f'<span style="background:{line.colour}">{"&nbsp;" * 6}</span> {text}'
        return f'<tr><td style="{style}">{text}</td></tr>'

    def _restyle(self, key: str) -> None:
        if key == "theme":
            self.show_lines(self._lines)

    def _follow(self, link: QUrl) -> None:
        if link.path() == "all":
            place = self.verticalScrollBar().value()
            self.show_lines(self._lines, None)
            self.verticalScrollBar().setValue(place)
        else:
            self.picked.emit(self._lines[int(link.path())].place)


class Profile(QWidget):
    """Hidden for a route without elevations."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, self._points = settings, np.empty((0, 2))
        self.setAccessibleName(say("Elevation profile"))
        self.setFixedHeight(PROFILE_PX)
        self.hide()

    def show_parts(self, parts: Sequence[Array], length_m: float) -> None:
        """Stretches without elevations stay blank."""
        self._length_m = max(length_m, 1)
        if parts:
            along_m, spots = np.linspace(0, length_m, MOST_POINTS), np.concatenate(parts)
            firsts, lasts = (np.array([part[i, 0] for part in parts]) for i in (0, -1))
            is_known = (
                along_m <= np.append(lasts, -9)[np.searchsorted(firsts, along_m, "right") - 1] + 1
            )
            self._points = np.c_[along_m, np.interp(along_m, *spots.T)][is_known]
        self.setVisible(bool(parts) and len(self._points) > 1)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (along_m, high_m) = self._settings.theme, self._points.T
        words = f"{metres(high_m.max())}\n\n{metres(high_m.min())}"
        with QPainter(self) as painter:
            font = painter.font()
            font.setPixelSize(13)
            painter.setFont(font)
            painter.setPen(QColor(theme.faint))
            left = painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, words).width() + 8
            x = left + along_m / self._length_m * (self.width() - left - 1)
            y = (
                PROFILE_PX
                - 8
                - (high_m - high_m.min()) / max(np.ptp(high_m), LEAST_RANGE_M) * (PROFILE_PX - 14)
            )
            shade = QColor(theme.accent)
            shade.setAlpha(60)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            breaks = np.flatnonzero(np.diff(along_m) > 1.5 * self._length_m / (MOST_POINTS - 1)) + 1
            for run in np.split(np.c_[x, y], breaks):
                line = [QPointF(*point) for point in run.tolist()]
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(shade)
                painter.drawPolygon([*line, *(QPointF(run[i, 0], PROFILE_PX) for i in (-1, 0))])
                painter.setPen(QPen(QColor(theme.accent), 2))
                painter.drawPolyline(line)
