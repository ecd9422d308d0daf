"""Running block tasks on every core, with progress."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
QUEUED_PER_CORE = 4
PATIENCE_S = 1

Result = TypeVar("Result")


class Progress:
    """Reports the share of `work` that is done. An exception from `report` cancels the job."""

    def __init__(self, work: float, report: Callable[[float], None]) -> None:
        self._work, self._report, self._done = work, report, 0.0

    def advance(self, work: float) -> None:
        self._done += work
        self._report(min(round(self._done / self._work, 6), 1.0))


class Runner:
    """Only a few tasks wait at a time, so memory does not grow with their number."""

    def __init__(self, executor: Executor, progress: Progress) -> None:
        self._executor, self.progress, self.cores = executor, progress, CORES

    def as_finished(self, tasks: Iterable[Callable[[], Result]]) -> Iterator[tuple[int, Result]]:
        """Each task's number and result."""
        numbered = enumerate(tasks)
        waiting: dict[Future[Result], int] = {}
        while True:
            for number, task in islice(
                numbered, max(0, QUEUED_PER_CORE * self.cores - len(waiting))
            ):
                waiting[self._executor.submit(task)] = number
            if not waiting:
                return
            finished = wait(waiting, PATIENCE_S, FIRST_COMPLETED).done
            if not finished:
                self.idle()
            for future in finished:
                yield waiting.pop(future), self.result(future)

    def run(self, tasks: Iterable[Callable[[], Result]], work_each: float) -> list[Result]:
        """The results, in the order of the tasks."""
        results = {}
        for number, result in self.as_finished(tasks):
            results[number] = result
            self.progress.advance(work_each)
        return [results[number] for number in sorted(results)]

    def result(self, future: Future[Result]) -> Result:
        return future.result()

    def idle(self) -> None:
        self.progress.advance(0)  # a chance to cancel


@contextmanager
def on_every_core(progress: Progress) -> Iterator[Runner]:
    """An exception drops the tasks not yet begun."""
    executor = ThreadPoolExecutor(CORES)
    try:
        yield Runner(executor, progress)
    finally:
        executor.shutdown(cancel_futures=True)
