"""Time the window: its start, its frames, and the longest that each action blocks it.

    xvfb-run -s "-screen 0 1366x768x24" python benchmarks/window.py SHARED [--roads 200000]

SHARED holds `tools/` and `data/`. Needs an idle machine.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from answers import write_lattice
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from fireroad_desktop.app import run
from fireroad_desktop.window import Window

FIRST_FRAME = """
import os, sys
from fireroad_desktop.start_screen import StartScreen
StartScreen.paintEvent = lambda *_: os._exit(0)
from fireroad_cli.main import main
main()
"""
MOTION_S = 4.0


def start_s() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", FIRST_FRAME], check=True)
    return time.perf_counter() - started


def ticks(step: Callable[[float], object]) -> list[float]:
    """Run the event loop, calling `step` with the seconds so far, until it returns True."""
    loop, times = QEventLoop(), [time.perf_counter()]

    def tick() -> None:
        times.append(time.perf_counter())
        if step(times[-1] - times[0]):
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    return times


class Bench:
    def __init__(self, window: Window) -> None:
        self.window, self.view = window, window.space.view

    def time(self, name: str, *actions: Callable[[], object]) -> None:
        todo, calm, answered = list(actions), [0], [0.0]

        def step(seconds: float) -> bool:
            if todo:
                todo.pop(0)()
                return False
            if not self.window.space.session.worker.is_idle or self.window.is_busy:
                answered[0] = seconds
            calm[0] = calm[0] + 1 if self.window.is_idle else 0
            return calm[0] > 3

        times = ticks(step)
        blocked_ms = 1000 * max(b - a for a, b in pairwise(times))
        print(
            f"  {name:22} blocked {blocked_ms:4.0f} ms, answered in {answered[0] * 1000:5.0f} ms, "
            f"drawn in {(times[-1] - times[0]) * 1000:5.0f} ms"
        )

    def frames(self, name: str, zoom_in: float, is_zooming: bool) -> None:
        self.window.map.show_whole()
        first = self.view.view.zoomed(self.view.view.zoom + zoom_in, 300, 350)

        def step(seconds: float) -> bool:
            wave = math.sin(seconds * 2)
            zoomed = first.zoomed(first.zoom + 2 * abs(wave), 300, 350)
            self.view.jump(zoomed if is_zooming else first.moved(400 * wave, 200 * wave))
            self.view.repaint()
            return seconds > MOTION_S

        gaps = [b - a for a, b in pairwise(ticks(step))]
        slow_ms = 1000 * statistics.quantiles(gaps, n=20)[-1]
        print(f"  {name:22} {len(gaps) / sum(gaps):4.0f} frames/s, 95% within {slow_ms:3.0f} ms")

    def press(self, name: str) -> Callable[[], None]:
        def press() -> None:
            buttons = self.window.findChildren(QAbstractButton)
            button = next(x for x in buttons if x.isVisible() and x.accessibleName() == name)
            QTest.mouseClick(button, Qt.MouseButton.LeftButton)

        return press

    def click(self, x: int, y: int) -> Callable[[], None]:
        return partial(QTest.mouseClick, self.view, Qt.MouseButton.LeftButton, pos=QPoint(x, y))

    def work(self) -> None:
        press, click, space = self.press, self.click, self.window.space

        def click_route(share: float) -> None:
            spot = space.planner.answer.route.geometry.interpolate(share, normalized=True)
            self.view.clicked.emit(space.planner.plan.start.of(spot.coords[0]))

        self.time("route", click(450, 280), click(200, 420))
        self.frames("pan, whole map", 0, False)
        self.frames("pan, close in", 3, False)
        self.frames("zoom", 0, True)
        self.time("show the whole map", press("Show the whole map"))
        self.time("move the fire", lambda: space.planner.aim_at(self.view.view.position(430, 300)))
        self.time("road's facts", partial(click_route, 0.5))
        self.time("close a road", press("Close road"))
        self.time("undo", press("Undo"))
        self.time("vehicle", lambda: QTest.keyClick(self.window.map.route.vehicle, Qt.Key.Key_Down))
        self.time("dead ends", press("Fire"))
        corners = [click(*corner) for corner in ((300, 330), (330, 330), (320, 360))]
        self.time("draw a fire", press("Draw the fire"), *corners, press("Done"))
        self.time("mark a safe place", press("Places"), press("Safe place"), click(400, 400))
        self.time("review list", press("Correct"))
        self.time("escape", press("Route"), press("Escape"))
        self.time("reach", press("Reach"))
        self.time("night", lambda: self.window.settings.choose("theme", "night"))
        self.time("day", lambda: self.window.settings.choose("theme", "day"))
        self.time("share", press("Share"), press("Start sharing"))
        self.time("stop sharing", press("Start sharing"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--roads", type=int, default=200_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HOME=folder, XDG_CONFIG_HOME=folder, XDG_STATE_HOME=folder)
        sheet, lattice = Path(folder, "sheet.tif"), Path(folder, "lattice.gpkg")
        scene = options.shared / "data/aerial/test/landquart_east/image.tif"
        subprocess.check_output(
            [sys.executable, options.shared / "tools/make_sheet.py", scene, sheet]
        )
        write_lattice(lattice, options.roads)
        print(f"start {statistics.median(start_s() for _ in range(5)):.2f} s")

        def measure(window: Window) -> None:
            bench = Bench(window)
            window.showNormal()
            window.resize(1366, 740)
            ticks(lambda seconds: seconds > 1)
            print("a sheet")
            bench.time("drop it", partial(window.open_files, [sheet]))
            bench.time("map it", bench.press("Find the roads"))
            bench.work()
            print(f"{options.roads:,} roads")
            bench.time("open", partial(window.open_map, lattice))
            bench.work()
            QTimer.singleShot(0, window.close)

        run(measure)


if __name__ == "__main__":
    main()
