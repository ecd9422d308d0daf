"""Line icons on a grid of 24, drawn sharp at any size."""

from functools import cache
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

APP_ICON = Path(__file__).with_name("icon.svg")
SIDE_PX = 96
PATHS = {
    "route": "M6 21a2 2 0 1 0 0-4a2 2 0 0 0 0 4M8 19h8a3.5 3.5 0 0 0 0-7H8a3.5 3.5 0 0 1 0-7h11"
    "M16 2l3 3-3 3",
    "fire": "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 1-4 3-6 0 2 1 3 2 3-1-4 0-7 2-10z",
    "draw": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "other": "M12 22c-4-5-7-8-7-12a7 7 0 0 1 14 0c0 4-3 7-7 12zM12 9v2",
    "unit": "M2 16V7h12v9M14 10h5l3 4v2H2M7 17v2M17 17v2",
    "water": "M12 3c3 4 6 7 6 11a6 6 0 0 1-12 0c0-4 3-7 6-11z",
    "safe": "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6zM9 12l2 2 4-4",
    "turning": "M17 21V9a5 5 0 0 0-10 0v7M3 13l4 4 4-4",
    "saved": "M6 3h12v18l-6-5-6 5z",
    "files": "M3 5h6l2 3h10v12H3zM12 11v6M9 14h6",
    "export": "M12 15V3M8 7l4-4 4 4M4 13v8h16v-8",
    "share": "M2 9a15 15 0 0 1 20 0M5 13a10 10 0 0 1 14 0M9 16.5a5 5 0 0 1 6 0M12 20v.1",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "whole": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "gps": "M12 19a7 7 0 1 0 0-14a7 7 0 0 0 0 14M12 2v3M12 19v3M2 12h3M19 12h3M12 11.5v1",
    "start": "M12 3l7 18-7-4-7 4z",
    "layers": "M12 3l10 6-10 6L2 9zM2 14l10 6 10-6",
    "undo": "M9 4L4 9l5 5M4 9h10a6 6 0 0 1 0 12h-3",
    "redo": "M15 4l5 5-5 5M20 9H10a6 6 0 0 0 0 12h3",
    "close": "M6 6l12 12M18 6L6 18",
    "check": "M4 13l5 5L20 6",
    "barred": "M12 21a9 9 0 1 0 0-18a9 9 0 0 0 0 18M7 12h10",
    "escape": "M11 4H4v16h7M10 12h11M17 8l4 4-4 4",
    "reach": "M12 21a9 9 0 1 0 0-18a9 9 0 0 0 0 18M12 7v5l3 3",
    "stop": "M6 22V3M6 4h13l-3 4 3 4H6",
    "theme": "M20 14A8 8 0 0 1 10 4a8.5 8.5 0 1 0 10 10z",
    "search": "M10 17a7 7 0 1 0 0-14a7 7 0 0 0 0 14M15 15l6 6",
}


@cache
def pixmap(name: str, colour: str) -> QPixmap:
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{PATHS[name]}" fill="none" stroke="{colour}" '
        'stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    picture = QPixmap(SIDE_PX, SIDE_PX)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(svg.encode()).render(painter)
    return picture


def icon(name: str, colour: str, checked_colour: str) -> QIcon:
    made = QIcon(pixmap(name, colour))
    made.addPixmap(pixmap(name, checked_colour), QIcon.Mode.Normal, QIcon.State.On)
    return made
