"""The `fireroad` command, run as a user runs it."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from affine import Affine

import support
from fireroad import open_map
from fireroad.demo.run import HEIGHT_M, TRACKS, WIDTH_M
from fireroad.store.unfinished import work_file
from support import at, command, fireroad, write_image


def report(*words):
    result = fireroad(*words, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_from_an_image_to_a_route(image, tmp_path):
    path = tmp_path / "estrada #1 é.gpkg"
    assert report("map", image, "-o", path) == report("info", path)
    (dead_end,) = report("dead-ends", path)
    assert dead_end["entrance"] == pytest.approx(at(120, 225)[::-1], abs=6e-5)
    route = report("route", path, "--from", at(5, 238), "--to", at(340, 70), "--save", "Fire")
    assert (
        route["length_m"]
        == route["unverified_m"]
        == pytest.approx(116 + support.TRACKS[1].line.length, abs=support.OVERSHOOT_M)
    )
    assert route["off_road_m"] == pytest.approx(40, abs=support.OVERSHOOT_M)
    assert route["geometry"]["type"] == "LineString"
    assert "Saved route: Fire" in fireroad("info", path).stdout


def test_southern_latitudes_are_not_taken_for_options(pixels, tmp_path):
    brazil = Affine(0.5, 0, 500_000, 0, -0.5, 8_000_000)
    image, path = write_image(tmp_path / "a.tif", pixels, "EPSG:31982", brazil), tmp_path / "a.gpkg"
    west, south, east, _ = report("map", image, "-o", path)["bounds"]
    route = report("route", path, "--from", f"{south},{west}", "--to", f"{south},", east)
    assert route["length_m"] > 390


def test_the_demo_finds_its_tracks_and_its_suggestion_works(tmp_path):
    for _ in range(2):
        result = fireroad("demo", "--out", tmp_path / "new", "--no-window")
        assert result.returncode == 0, result.stderr
    info = open_map(tmp_path / "new" / "demo.gpkg").info()
    drawn_m = sum(track.line.length for track in TRACKS)
    assert info["length_m"] == pytest.approx(drawn_m, rel=0.03)
    assert info["mapped_km2"] == pytest.approx(WIDTH_M * HEIGHT_M / 1e6, rel=0.01)
    assert (info["dead_ends"], info["routes"]) == (3, ["To the fire"])
    assert (tmp_path / "new" / "route.png").stat().st_size > 100_000
    places = result.stdout.split()[-4:]
    assert report("route", tmp_path / "new" / "demo.gpkg", *places)["off_road_m"] < 60


def test_the_python_in_the_manual_runs(image, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
    assert "nobody has confirmed" in result.stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["info", "{folder}/none.gpkg"], "There is no map"),
        (["dead-ends", "{image}"], "not a Fireroad map"),
        (["map", "{map}", "-o", "{map}"], "cannot be read as an image"),
        (["map", "{image}", "-o", "{image}"], "does not end in .gpkg"),
        (["map", "{image}", "-o", "{folder}/no/a.gpkg"], "does not exist"),
        (["route", "{map}", "--from", "here", "--to", "1.0,2.0"], "not a position"),
        (["demo", "--out", "{image}"], "clean.tif"),
    ],
)
def test_a_failure_is_one_plain_line(words, cause, image, map_file):
    names = {"folder": map_file.parent, "image": image, "map": map_file}
    result = fireroad(*(word.format(**names) for word in words))
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert cause in line


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_stops_cleanly_and_changes_nothing(pixels, map_file, tmp_path):
    large = write_image(tmp_path / "large.tif", np.tile(pixels, (1, 8, 8)))
    before, begun = map_file.read_bytes(), Path(f"{work_file(map_file)}-wal")
    with subprocess.Popen(
        command("map", large, "-o", map_file, "--block-size", 256),
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while run.poll() is None and not (begun.exists() and begun.stat().st_size > 100_000):
            time.sleep(0.01)
        run.send_signal(signal.SIGINT)
        (message,) = run.communicate()[1].splitlines()
    assert (run.returncode, "stopped" in message) == (130, True)
    assert map_file.read_bytes() == before
    assert work_file(map_file).exists()


@pytest.mark.parametrize(
    ("words", "unneeded"),
    [
        (["--help"], {"numpy", "rich"}),
        (["dead-ends", "{map}"], {"rasterio", "fiona", "onnxruntime"}),
        (["map", "{image}", "-o", "{map}"], {"torch", "cv2"}),
    ],
)
def test_commands_import_only_what_they_need(words, unneeded, image, map_file):
    line = command(*(word.format(image=image, map=map_file) for word in words))
    line.insert(1, "-Ximporttime")
    log = subprocess.run(line, capture_output=True, text=True, check=True).stderr
    imported = {row.split("|")[-1].strip() for row in log.splitlines()}
    assert "typer" in imported
    assert not imported & unneeded
