"""A thread that keeps the engine's work from blocking the window."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from fireroad_desktop.trouble import plainly

Result = TypeVar("Result")


class Worker(QObject):
    """Jobs run one at a time, in order. What follows each runs on the window's thread."""

    failed = Signal(str)
    _ended = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._latest: dict[str, Future[Any]] = {}
        self._waiting: dict[
            Future[Any], tuple[Callable[[Any], object], Callable[[str], object]]
        ] = {}
        self._is_closed = False
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def run(
        self,
        job: Callable[[], Result],
        then: Callable[[Result], object] = lambda result: None,
        key: str | None = None,
        otherwise: Callable[[str], object] | None = None,
    ) -> None:
        """A job replaces a waiting one of the same key. Changes to a map must have none."""
        if self._is_closed:
            return
        future = self._thread.submit(job)
        self._waiting[future] = then, otherwise or self.failed.emit
        future.add_done_callback(self._ended.emit)
        if key:
            if key in self._latest:
                self._latest[key].cancel()
            self._latest[key] = future

    def close(self) -> list[str]:
        """Wait until every change is saved, and say which could not be."""
        self._is_closed = True
        for future in self._latest.values():
            future.cancel()
        self._thread.shutdown()
        changes = [x for x in self._waiting if not x.cancelled() and x not in self._latest.values()]
        return [plainly(error) for x in changes if (error := x.exception())]

    def _deliver(self, future: Future[Any]) -> None:
        then, otherwise = self._waiting.pop(future)
        if self._is_closed or future.cancelled():
            return
        if error := future.exception():
            otherwise(plainly(error))
        else:
            then(future.result())
