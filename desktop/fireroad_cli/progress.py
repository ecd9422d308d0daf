"""A progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the share done, from 0 to 1."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task(title, total=1)
            yield lambda done: bar.update(task, completed=done)
    except KeyboardInterrupt:
        print(f"{title} was stopped. Nothing that was saved before is lost.", file=sys.stderr)
        sys.exit(130)
