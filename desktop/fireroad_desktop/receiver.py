"""The vehicle's own position on the map, and whether it can be trusted."""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from fireroad import gps
from fireroad.routing.positions import Position
from fireroad.words import noted, say
from fireroad_desktop.trouble import plainly

STALE_MS = 5000
STATES = {  # the words, and how grave it is
    "off": (noted("GPS is off"), "bare"),
    "searching": (noted("GPS: no fix yet"), "caution"),
    "live": (noted("GPS: good fix"), "bare"),
    "stale": (noted("GPS IS SILENT: the position is old"), "danger"),
    "lost": (noted("GPS FIX LOST: the position is old"), "danger"),
}


class Receiver(QObject):
    changed = Signal()
    failed = Signal(str)
    _heard = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.state, self.is_replay = "off", False
        self.fix: gps.Fix | None = None  # the last that had a position
        self._stop = threading.Event()
        self._silence = QTimer(self, singleShot=True, interval=STALE_MS)
        self._silence.timeout.connect(partial(self._become, "stale"))
        self._heard.connect(self._take)

    @property
    def position(self) -> Position | None:
        """Never an old one."""
        return self.fix.position if self.fix and self.state == "live" else None

    @property
    def words(self) -> str:
        said = say(STATES[self.state][0])
        return say("REPLAY. {state}", state=said) if self.is_replay else said

    def listen(self, port: str) -> None:
        self._start(partial(gps.listen, port), is_replay=False)

    def replay(self, log: Path) -> None:
        self._start(partial(gps.replay, log), is_replay=True)

    def stop(self) -> None:
        self._stop.set()
        self._silence.stop()
        self.fix, self.is_replay = None, False
        self._become("off")

    def _start(
        self, fixes: Callable[[threading.Event], Iterator[gps.Fix]], is_replay: bool
    ) -> None:
        self.stop()
        stop = self._stop = threading.Event()

        def pass_on() -> None:
            try:
                for fix in fixes(stop):
                    self._heard.emit(stop, fix)
            except Exception as error:
                if not stop.is_set():
                    self.failed.emit(plainly(error))

        self.is_replay = is_replay
        self._become("searching")
        threading.Thread(target=pass_on, daemon=True).start()

    def _take(self, stop: threading.Event, fix: gps.Fix) -> None:
        if stop.is_set():
            return
        if fix.position:
            last = self.fix
            if last and fix.heading_deg is None:  # some sentences have none, nor has a standstill
                fix = fix._replace(heading_deg=last.heading_deg)
            self.fix = fix
            self._silence.start()
            self._become("live")
        elif self.fix:
            self._silence.stop()
            self._become("lost")

    def _become(self, state: str) -> None:
        self.state = state
        self.changed.emit()
