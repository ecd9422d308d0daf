"""Running block tasks on every core, with progress."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from itertools import islice
from typing import TypeVar

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
QUEUED_PER_CORE = 4
PATIENCE_S = 1

Result = TypeVar("Result")


class Runner:
    """Reports the share of `work` that is done. An exception drops the tasks not yet begun."""

    def __init__(self, executor: Executor, work: float, progress: Callable[[float], None]) -> None:
        self._executor, self._work, self._progress = executor, work, progress
        self._done, self.cores = 0.0, CORES

    def advance(self, work: float) -> None:
        self._done += work
        self._progress(min(round(self._done / self._work, 6), 1.0))

    def as_finished(
        self, tasks: Iterable[Callable[[], Result]]
    ) -> Generator[tuple[int, Result], None, None]:
        """Each task's number and result. Few wait at a time, so memory stays flat."""
        numbered = enumerate(tasks)
        waiting: dict[Future[Result], int] = {}
        try:
            while True:
                room = max(0, QUEUED_PER_CORE * self.cores - len(waiting))
                for number, task in islice(numbered, room):
                    waiting[self.submit(task)] = number
                if not waiting:
                    return
                finished = wait(waiting, PATIENCE_S, FIRST_COMPLETED).done
                if not finished:
                    self.idle()
                for future in finished:
                    yield waiting.pop(future), self.result(future)
        finally:
            for future in waiting:
                future.cancel()

    def run(self, tasks: Iterable[Callable[[], Result]], work_each: float) -> list[Result]:
        """The results, in the order of the tasks."""
        results = {}
        with closing(self.as_finished(tasks)) as finished:
            for number, result in finished:
                results[number] = result
                self.advance(work_each)
        return [results[number] for number in sorted(results)]

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        return self._executor.submit(task)

    def result(self, future: Future[Result]) -> Result:
        return future.result()

    def idle(self) -> None:
        self.advance(0)  # a chance to cancel


@contextmanager
def on_every_core(work: float, progress: Callable[[float], None]) -> Iterator[Runner]:
    executor = ThreadPoolExecutor(CORES)
    try:
        yield Runner(executor, work, progress)
    finally:
        executor.shutdown(cancel_futures=True)
