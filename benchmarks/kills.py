"""Kill mapping, editing and exporting at random moments, and check what is left.

    python benchmarks/kills.py [--kills 200] [--seed 0]

It draws its own imagery. It stops with an error at the first lost change or damaged file.
"""

import argparse
import contextlib
import io
import json
import logging
import multiprocessing
import os
import random
import shutil
import sqlite3
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import rasterio
import shapely
from affine import Affine

from fireroad import map_imagery, open_map
from fireroad.demo import run as demo
from fireroad.demo.forest import PIXEL_M, draw_forest
from fireroad.store.atomic import DRAFTS
from fireroad.store.unfinished import work_file
from fireroad_cli.main import app

ENDINGS = (".gpkg", ".gpx", ".kmz", ".geojson", ".zip", ".mbtiles", ".osm", ".pdf", ".tif")
EDITS = 8
# Imported before the clock starts, so that kills fall in the work.
LOADED = [
    *("fireroad.demo.run", "fireroad.surveying.sheets", "fireroad_cli.main", "fiona"),
    *("fireroad_export.formats", "fireroad_export.field_geopackage", "rich.progress"),
]
Command = Sequence[object]


def obey(commands: Sequence[Command], pipe: Connection) -> None:
    """In the process that is killed. It tells how many commands have ended."""
    logging.disable(logging.WARNING)
    pipe.send(0)
    for done, words in enumerate(commands, 1):
        with contextlib.redirect_stdout(io.StringIO()):
            app(list(map(str, words)), standalone_mode=False)
        pipe.send(done)


def run(commands: Sequence[Command], kill_after_s: float | None = None) -> tuple[int, float]:
    """How many commands ended, and the seconds that they took."""
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    context.set_forkserver_preload(LOADED)
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=obey, args=(commands, theirs))
    process.start()
    theirs.close()
    done, started = ours.recv(), time.perf_counter()
    process.join(kill_after_s)
    assert not process.exitcode, f"{commands} failed by itself"
    process.kill()
    process.join()
    with contextlib.suppress(EOFError):
        while True:
            done = ours.recv()
    return done, time.perf_counter() - started


def roads_of(path: Path) -> set[bytes]:
    """Of a map that must be sound."""
    lines = open_map(path).network.lines
    with contextlib.closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for question in (
            "SELECT fid FROM roads EXCEPT SELECT id FROM rtree_roads_geom",
            "SELECT from_node FROM roads UNION SELECT to_node FROM roads"
            " EXCEPT SELECT fid FROM nodes",
        ):
            assert not database.execute(question).fetchall()
    return set(shapely.to_wkb(lines))


def check_whole(path: Path) -> None:
    if path.suffix in (".gpkg", ".mbtiles"):
        with contextlib.closing(sqlite3.connect(path)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    elif path.suffix in (".kmz", ".zip"):
        with zipfile.ZipFile(path) as archive:
            assert archive.testzip() is None
    elif path.suffix in (".gpx", ".osm"):
        ElementTree.parse(path)
    elif path.suffix == ".tif":
        with rasterio.open(path) as mask:
            assert mask.read().any()
    elif path.suffix == ".pdf":
        assert path.read_bytes().rstrip().endswith(b"%%EOF")
    else:
        assert json.loads(path.read_bytes())["features"]


class Trials:
    """Each kind of trial is first run to its end, to learn its time and its right result."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.sheets, self.random = folder, folder / "sheets", random.Random(seed)
        self.map, self.half = folder / "map.gpkg", folder / "half.gpkg"
        self.seconds: dict[object, float] = {}
        self.results: dict[object, set[bytes]] = {}
        self.sheets.mkdir()
        pixels = draw_forest(demo.WIDTH_M, demo.HEIGHT_M, demo.TRACKS)
        for number, part in enumerate(np.split(pixels, 2, axis=2)):
            west_m = demo.WEST_M + number * demo.WIDTH_M / 2
            transform = Affine(PIXEL_M, 0, west_m, 0, -PIXEL_M, demo.NORTH_M)
            profile = ("GTiff", *part.shape[::-1], demo.CRS, transform, "uint8")
            with rasterio.open(self.sheets / f"{number}.tif", "w", *profile) as sheet:
                sheet.write(part)
            if number == 0:
                map_imagery(self.sheets, self.half).edit.close(demo.position(140, 400))

    def killed(self, kind: object, commands: Sequence[Command]) -> int:
        """How many commands ended. The first run of a kind is spared."""
        if kind not in self.seconds:
            done, self.seconds[kind] = run(commands)
            return done
        return run(commands, self.random.uniform(0, self.seconds[kind]))[0]

    def mapping(self, is_new: bool) -> bool:
        """Like the others, returns whether the kill came before the end."""
        self.map.unlink(missing_ok=True)
        before = None if is_new else roads_of(shutil.copyfile(self.half, self.map))
        done = self.killed(is_new, [["map", self.sheets, "-o", self.map, "--block-size", 256]])
        left = roads_of(self.map) if self.map.exists() else None
        right = self.results.setdefault(is_new, left or set())
        assert left == right or (left == before and not done)
        road_map = map_imagery(self.sheets, self.map, block_px=256)
        assert roads_of(self.map) == right
        assert is_new or road_map.info()["closed_m"] > 0
        assert not work_file(self.map).exists()
        return not done

    def editing(self) -> bool:
        shutil.copyfile(self.half, self.map)
        commands: list[Command] = []
        for n in range(EDITS):
            ends = [demo.position(20 + 30 * n, south_m) for south_m in (600, 630)]
            start, end = (f"{lat},{lon}" for lat, lon in ends)
            road = ["edit", self.map, "add", "--point", start, "--point", end]
            place = ["places", self.map, "--at", start, "--kind", "water"]
            commands.append([*(place if n % 2 else road), "--name", n])
        done = self.killed("edit", commands)
        roads_of(self.map)
        road_map = open_map(self.map)
        saved = {int(x.name) for x in [*road_map.network.roads, *road_map.places] if x.name}
        assert saved in (set(range(done)), set(range(done + 1)))
        assert len(road_map.edit.history()) == len(saved) + 1  # and the closure
        return done < EDITS

    def exporting(self, ending: str) -> bool:
        out, before = self.folder / f"export{ending}", self.half.read_bytes()
        size = out.stat().st_size if out.exists() else 0
        done = self.killed(ending, [["export", self.half, "-o", out]])
        check_whole(out)
        assert out.stat().st_size > 0.95 * size  # an export holds the time that it was made
        assert self.half.read_bytes() == before
        return not done


def try_kills(folder: Path, count: int, seed: int) -> Counter[str]:
    """Goes on until `count` kills have fallen before the end of their job."""
    trials, kills = Trials(folder, seed), Counter[str]()
    jobs = {
        "mapping": lambda: trials.mapping(is_new=kills["mapping"] % 2 == 0),
        "editing": trials.editing,
        "exporting": lambda: trials.exporting(ENDINGS[kills["exporting"] % len(ENDINGS)]),
    }
    while kills.total() < count:
        name = min(jobs, key=kills.__getitem__)
        kills[name] += jobs[name]()
        drafts = [x for x in folder.glob(DRAFTS + "*") if len(list(x.iterdir())) > 1]
        assert len(drafts) <= 1, f"drafts pile up: {drafts}"
    return kills


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder  # where exports are noted
        kills = try_kills(Path(folder), options.kills, options.seed)
    print(f"{kills.total()} kills ({dict(kills)}): no saved change lost, no file damaged.")


if __name__ == "__main__":
    main()
