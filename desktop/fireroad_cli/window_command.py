"""The commands that open the window."""

import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from fireroad.errors import FireroadError
from fireroad_cli import reports
from fireroad_cli.progress import progress_bar

if TYPE_CHECKING:
    from fireroad_desktop.window import Window


def window(
    files: Annotated[
        list[Path] | None, Argument(metavar="[MAP|FILE]...", help="A map, or files to map.")
    ] = None,
) -> None:
    """Open the window. `fireroad` alone, or with a map, does the same."""
    _run(lambda window: window.open_files(files or []))


def demo(
    out: Annotated[Path, Option(metavar="DIR", help="Where to write.")] = Path("fireroad-demo"),
    no_window: Annotated[bool, Option("--no-window", help="Do not open the window.")] = False,
) -> None:
    """Draw a forest, find its tracks, and plan a route to a fire."""
    with progress_bar("Mapping") as progress:
        from fireroad.demo.run import run_demo
        from fireroad_export.picture import save_picture

        road_map, planned = run_demo(out, progress)
        picture = out / "route.png"
        save_picture(road_map, picture, planned)
    print(reports.demo(road_map.path, road_map.info(), planned, picture), flush=True)
    if not no_window and _has_screen():
        _run(lambda window: window.show_route(road_map.path, planned.start, planned.target))


def _has_screen() -> bool:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, screens))


def _run(begin: Callable[["Window"], object]) -> None:
    if not _has_screen():
        raise FireroadError(
            "There is no screen for the window. `fireroad --help` lists the commands."
        )
    try:
        from fireroad_desktop.app import run
    except ImportError as error:
        raise FireroadError(f"The window cannot start: {error}. Install that library.") from error
    logging.getLogger("fireroad").propagate = True  # to the window's log file
    run(begin)
