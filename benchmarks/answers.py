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
from typing import Any

import networkx
import numpy as np
import shapely

from fireroad import RoadMap, open_map
from fireroad.network.update import Survey
from fireroad.roads import Coverage, Road
from fireroad.routing.hazards import Hazard
from fireroad.routing.positions import Position
from fireroad.store.mark_rows import now
from fireroad.store.update import add_surveys

SPACING_DEGREES = 0.001
PAIRS = 21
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
    return partial(
        subprocess.run,
        [sys.executable, "-m", "fireroad_cli", *words],
        stdout=subprocess.DEVNULL,
        check=words[0] != "doctor",
    )  # a lattice has no imagery


def compare_with_networkx(road_map: RoadMap) -> None:
    """Between the same random nodes. Ours snaps both ends too, and gives the line."""
    network, graph = road_map.network, road_map.graph
    largest = network.pieces == np.bincount(network.pieces).argmax()
    pairs = np.random.default_rng(0).choice(network.topology.ends[largest, 0], (PAIRS, 2)).tolist()
    spots = [[Position.of(network.topology.points[node]) for node in pair] for pair in pairs]

    def each(job: Callable[..., object], arguments: list[Any]) -> Callable[[], object]:
        return partial(next, (job(*pair) for pair in arguments))

    report("route", each(lambda *x: road_map.route(*x).geometry, spots), PAIRS)
    report("route with all details", each(lambda *x: road_map.route(*x).to_dict(), spots), PAIRS)
    report(
        "networkx.shortest_path",
        each(lambda *x: networkx.shortest_path(graph, *x, "length_m"), pairs),
        PAIRS,
    )


def time_changes(road_map: RoadMap, start: str, target: str) -> None:
    """Each is saved, and followed by a route that takes it into account."""
    line = road_map.route(start, target).geometry
    spots = iter(line.interpolate(np.linspace(0.1, 0.9, 9), normalized=True))

    def edit() -> None:
        road_map.edit.close(Position.of(next(spots).coords[0]))
        road_map.route(start, target)

    def hazard() -> None:
        road_map.change_hazards([Hazard(next(spots).buffer(line.length / 100), "Fire")])
        road_map.route(start, target)

    report("edit, then route", edit, 3)
    report("hazard, then route", hazard, 3)
    report("edit among hazards, route", edit, 3)


def time_commands(path: Path, start: str, target: str) -> None:
    """Each as a whole process. The map is left as it was."""
    trip = ["--from", start, "--to", target]
    for words in (
        *([name] for name in ("info", "dead-ends", "gaps", "hazards", "places")),
        *([name, *trip] for name in ("route", "escape", "rank")),
        ["reach", *trip[:2]],
        ["edit", "close", "--at", start],
        ["edit", "undo"],
        ["doctor"],
    ):
        name = " ".join(word for word in words[:2] if word[0] != "-")
        report(f"fireroad {name}", command(words[0], path, *words[1:]))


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
            report("dead_ends", road_map.dead_ends)
            report("reach", partial(road_map.reach, start))
            report("escape", partial(road_map.escape, start, [road_map.route(start, target).end]))
            time_commands(path, start, str(road_map.route(start, target).end))
            road_map.route(start, target)  # takes in what the commands saved
            time_changes(road_map, start, target)
            road_map.change_hazards(remove="Fire")
            while not all(road_map.edit.undone()):
                road_map.edit.undo()
            compare_with_networkx(road_map)


if __name__ == "__main__":
    main()
