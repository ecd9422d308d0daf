"""Running block tasks on every core, with progress."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future, wait
from typing import TypeVar

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
QUEUED_PER_CORE = 4

Result = TypeVar("Result")


class Runner:
    """Reports the share of `work` that is done. An exception drops the tasks not yet begun."""

    def __init__(self, executor: Executor, work: float, progress: Callable[[float], None]) -> None:
        self._executor, self._work, self._progress = executor, work, progress
        self._done = 0.0

    def run(self, tasks: Iterable[Callable[[], Result]], work_each: float) -> list[Result]:
        results: list[Result] = []
        waiting: deque[Future[Result]] = deque()

        def collect() -> None:
            results.append(waiting.popleft().result())
            self._done += work_each
            self._progress(min(round(self._done / self._work, 6), 1.0))

        try:
            for task in tasks:
                waiting.append(self._executor.submit(task))
                if len(waiting) > QUEUED_PER_CORE * CORES:
                    collect()
            while waiting:
                collect()
        finally:
            wait([future for future in waiting if not future.cancel()])  # they still write files
        return results
