"""Long jobs. Each runs in a process of its own, where it cannot stall or crash the window."""

import logging
import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeAlias

import shapely

from fireroad.roadmap import open_map
from fireroad_desktop import language
from fireroad_desktop.settings import maps_folder
from fireroad_desktop.trouble import plainly, start_log

Tell: TypeAlias = Callable[..., None]  # takes the name of one of `Job`'s signals, and its values


class _Cancelled(BaseException):
    pass


def work(pipe: Connection, voice: tuple[str, str], task: Callable[[Tell], object]) -> None:
    turn = threading.Lock()

    def tell(*message: object) -> None:
        with turn:
            if message[0] == "progressed" and pipe.poll():  # asked to stop, or the window is gone
                raise _Cancelled
            pipe.send(message)

    class Notices(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            tell("noticed", record.getMessage())

    if hasattr(os, "nice"):
        os.nice(10)
    language.speak(*voice, local_times=False)  # an export may be read in another time zone
    start_log()
    logging.getLogger("fireroad").addHandler(Notices(logging.WARNING))
    with suppress(BrokenPipeError):
        try:
            tell("succeeded", task(tell))
        except _Cancelled:
            tell("cancelled")
        except Exception as error:
            tell("failed", plainly(error))


def map_files(images: Sequence[Path], out: Path, options: dict[str, Any], tell: Tell) -> Path:
    from fireroad.mapping import map_imagery

    _make_room(out)
    progress, preview = partial(tell, "progressed"), partial(tell, "previewed")
    return map_imagery(images, out, progress=progress, preview=preview, **options).path


def demo(folder: Path, tell: Tell) -> tuple[Path, Any, Any]:
    from fireroad.demo.run import run_demo

    road_map, route = run_demo(folder, partial(tell, "progressed"))
    return road_map.path, route.start, route.target


def export(
    path: Path, out: Path, area: shapely.Geometry | None, credit: str, tell: Tell
) -> list[str]:
    from fireroad_export.formats import export_map

    _make_room(out)
    progress = partial(tell, "progressed")
    return export_map(open_map(path), out, area=area, credit=credit, progress=progress)


def examine(maps: Sequence[Path], tell: Tell) -> list[tuple[bool, str]]:
    from fireroad import doctor

    return [(x.ok, x.text) for x in doctor.examine(maps, progress=partial(tell, "progressed"))]


def _make_room(out: Path) -> None:
    """Any other folder that is missing may be a drive that was pulled."""
    if out.parent == maps_folder():
        out.parent.mkdir(parents=True, exist_ok=True)
