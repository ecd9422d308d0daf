"""Messages above the map. Notes and hints fade; anything graver waits to be dismissed."""

import logging

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFrame, QWidget

from fireroad.words import say
from fireroad_desktop.widgets import column, frame, label, row, tool

MOST_SHOWN = 2  # beside the dangers that still hold
LEVELS = {  # the look, and the milliseconds until it fades
    "note": ("card", 5000),
    "hint": ("caution", 15_000),
    "caution": ("caution", None),
    "danger": ("danger", None),
}


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._column = column(spacing=4)
        self.setLayout(self._column)
        self.standing: set[str] = set()  # dangers that still hold
        self.shown: dict[str, tuple[str, QFrame]] = {}

    def tell(self, sentence: str, level: str = "note") -> None:
        self.dismiss_notes()
        self.dismiss(sentence)
        look, fade_ms = LEVELS[level]
        close = tool(say("Dismiss"), lambda: self.dismiss(sentence), "", "bare")
        close.setText("✕")
        box = frame(look, row(label(sentence), close, stretch=0), 0)
        box.setContentsMargins(12, 2, 2, 2)
        self.shown[sentence] = level, box
        self._column.addWidget(box)
        if fade_ms:
            QTimer.singleShot(fade_ms, box, lambda: self.dismiss(sentence))
        self._show_the_gravest()

    def dismiss(self, sentence: str) -> None:
        if found := self.shown.pop(sentence, None):
            found[1].hide()
            found[1].deleteLater()
        self._show_the_gravest()

    def dismiss_notes(self) -> None:
        for sentence in [x for x, (level, _) in self.shown.items() if LEVELS[level][1]]:
            self.dismiss(sentence)

    def clear(self) -> None:
        for sentence in self.shown.keys() - self.standing:
            self.dismiss(sentence)

    def _show_the_gravest(self) -> None:
        """Standing dangers and the newest always show. The others wait their turn."""
        passing = [x for x in reversed(self.shown) if x not in self.standing]
        passing[1:] = sorted(passing[1:], key=lambda x: self.shown[x][0] != "danger")
        for sentence, (_, box) in self.shown.items():
            box.setVisible(sentence not in passing[MOST_SHOWN:])


class EngineNotices(QObject):
    """The engine's warnings, from any thread."""

    noticed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._handler = logging.Handler(logging.WARNING)
        self._handler.emit = lambda record: self.noticed.emit(record.getMessage())  # type: ignore[method-assign]
        logging.getLogger("fireroad").addHandler(self._handler)

    def close(self) -> None:
        logging.getLogger("fireroad").removeHandler(self._handler)
