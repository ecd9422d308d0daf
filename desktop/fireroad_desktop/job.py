"""A long job as the user sees it: progress, time left and Cancel."""

import multiprocessing
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from fireroad.words import minutes, say
from fireroad_desktop import tasks
from fireroad_desktop.settings import Settings
from fireroad_desktop.widgets import button, column, label, row

STEPS = 1000
ENDINGS = ("succeeded", "failed", "cancelled")
PATIENCE_S = 3.0


class Job(QWidget):
    """Hidden while nothing runs."""

    progressed = Signal(float)
    previewed = Signal(object, object)
    noticed = Signal(str)
    succeeded = Signal(object)
    failed = Signal(str)
    cancelled = Signal()
    running = Signal(bool)
    _heard = Signal(object)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, self.is_running = settings, False
        self.status, self.bar = label(), QProgressBar(maximum=STEPS, textVisible=False)
        self.bar.setAccessibleName(say("Progress"))
        self._cancel = button(say("Cancel"), self.cancel)
        self.setLayout(row(column(self.status, self.bar), self._cancel, stretch=0))
        self._heard.connect(self._pass_on)
        self.progressed.connect(self._show)
        self.hide()

    def start(self, title: str, task: Callable[[tasks.Tell], object]) -> None:
        if self.is_running:
            return
        self._title, self._first = title, (monotonic(), 0.0)
        self._pipe, theirs = multiprocessing.Pipe()
        voice = self._settings["language"], self._settings["units"]
        self._process = multiprocessing.get_context("spawn").Process(
            target=tasks.work, args=(theirs, voice, task), daemon=True
        )
        self._listener = threading.Thread(target=self._listen, args=[theirs.close], daemon=True)
        self._listener.start()
        self.status.setText(title)
        self.bar.setValue(0)
        self._set_running(True)

    def cancel(self) -> None:
        self._cancel.setEnabled(False)
        with suppress(OSError):  # it has just ended
            self._pipe.send(None)

    def stop(self) -> None:
        """Before the window closes. What a job writes is whole or absent, even if it is killed."""
        if self.is_running:
            self.cancel()
            self._listener.join(PATIENCE_S)
            self._process.kill()
            self._listener.join()

    def _listen(self, close_theirs: Callable[[], None]) -> None:
        message = ("failed", say("The job stopped early, perhaps for want of memory. Try again."))
        with suppress(EOFError, OSError), self._pipe:
            self._process.start()
            close_theirs()
            while (heard := self._pipe.recv())[0] not in ENDINGS:
                self._heard.emit(heard)
            message = heard
        self._heard.emit(message)

    def _pass_on(self, message: tuple[str, ...]) -> None:
        if message[0] in ENDINGS:
            self._set_running(False)
        getattr(self, message[0]).emit(*message[1:])

    def _set_running(self, is_running: bool) -> None:
        self.is_running = is_running
        self._cancel.setEnabled(True)
        self.setVisible(is_running)
        self.running.emit(is_running)

    def _show(self, done: float) -> None:
        self.bar.setValue(round(done * STEPS))
        since_s, done_then = self._first
        if not done_then:  # starting up says nothing about the pace
            self._first = monotonic(), done
        elif done > done_then:
            left_s = (monotonic() - since_s) / (done - done_then) * (1 - done)
            left = minutes(left_s) if left_s > 55 else f"{left_s // 5 * 5 + 5:.0f} s"
            self.status.setText(say("{job} About {time} left.", job=self._title, time=left))
