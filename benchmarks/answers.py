"""Time everything but mapping, through the library and the command, on small and large maps.

python benchmarks/answers.py [ROADS]...
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import shapely

from fireroad import open_map
from fireroad.network.update import Survey
from fireroad.roads import Coverage, Road
from fireroad.store.mapfile import add_surveys, now

SPACING_DEGREES = 0.001
KEPT_SHARE = 0.7  # of a full lattice, which leaves dead ends and islands


def write_lattice(path: Path, roads: int) -> tuple[str, str]:
    """A map of about this many bent roads, and two places near opposite corners."""
    rng, side = np.random.default_rng(0), round((roads / KEPT_SHARE / 2) ** 0.5) + 1
    nodes = np.stack(np.meshgrid(*[np.arange(side)] * 2), axis=-1) * SPACING_DEGREES + (-8, 39)
    starts = np.concatenate([nodes[:-1].reshape(-1, 2), nodes[:, :-1].reshape(-1, 2)])
    ends = np.concatenate([nodes[1:].reshape(-1, 2), nodes[:, 1:].reshape(-1, 2)])
    points = np.linspace(starts, ends, 8, axis=1)[rng.random(len(starts)) < KEPT_SHARE]
    points[:, 1:-1] += rng.normal(0, SPACING_DEGREES / 40, points[:, 1:-1].shape)
    ground = shapely.MultiPolygon([shapely.box(*nodes[0, 0], *nodes[-1, -1])])
    coverage = Coverage(ground, Path("none.tif"), None, None, None, 1.0, "none", 1.0, now())
    add_surveys(
        path, [Survey([Road(x, "detected") for x in shapely.linestrings(points)], [coverage])]
    )
    return "{1},{0}".format(*nodes[2, 2]), "{1},{0}".format(*nodes[-3, -3])


def report(name: str, job: Callable[[], object], runs: int = 1) -> None:
    seconds = []
    for _ in range(runs):
        started = time.perf_counter()
        job()
        seconds.append(time.perf_counter() - started)
    print(f"  {name:26}{statistics.median(seconds) * 1000:8.0f} ms")


def command(*words: str | Path) -> Callable[[], object]:
    return partial(subprocess.check_output, [sys.executable, "-m", "fireroad_cli", *words])


def main() -> None:
    report("fireroad --help", command("--help"), 5)
    for roads in map(int, sys.argv[1:] or ["1000", "200000"]):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "map.gpkg")
            start, target = write_lattice(path, roads)
            road_map = open_map(path)
            print(f"{len(road_map.network.roads):,} roads")
            report("open_map", partial(open_map, path))
            report("first route", partial(road_map.route, start, target))
            report("later routes", partial(road_map.route, start, target), 5)
            report("dead_ends", open_map(path).dead_ends)
            report("fireroad info", command("info", path), 3)
            report("fireroad dead-ends", command("dead-ends", path), 3)
            report("fireroad route", command("route", path, "--from", start, "--to", target), 3)


if __name__ == "__main__":
    main()
