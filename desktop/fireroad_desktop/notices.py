"""Messages above the map. A note fades by itself; anything graver waits to be dismissed."""

import logging

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFrame, QWidget

from fireroad.words import say
from fireroad_desktop.widgets import column, frame, label, row, tool

NOTE_MS = 5000
MOST_SHOWN = 3
LEVELS = ("note", "caution", "danger")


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
        close = tool(say("Dismiss"), lambda: self.dismiss(sentence), "", "bare")
        close.setText("✕")
        box = frame("card" if level == "note" else level, row(label(sentence), close, stretch=0), 0)
        box.setContentsMargins(12, 2, 2, 2)
        self.shown[sentence] = level, box
        self._column.addWidget(box)
        if level == "note":
            QTimer.singleShot(NOTE_MS, box, lambda: self.dismiss(sentence))
        self._show_the_gravest()

    def dismiss(self, sentence: str) -> None:
        if found := self.shown.pop(sentence, None):
            found[1].hide()
            found[1].deleteLater()
        self._show_the_gravest()

    def dismiss_notes(self) -> None:
        for sentence in [x for x, (level, _) in self.shown.items() if level == "note"]:
            self.dismiss(sentence)

    def clear(self) -> None:
        for sentence in self.shown.keys() - self.standing:
            self.dismiss(sentence)

    def _show_the_gravest(self) -> None:
        """The newest always shows. The others wait their turn."""
        newest_first = [*self.shown.values()][::-1]
        ranked = sorted(newest_first[1:], key=lambda x: -LEVELS.index(x[0]))
        for number, (_, box) in enumerate([*newest_first[:1], *ranked]):
            box.setVisible(number < MOST_SHOWN)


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
