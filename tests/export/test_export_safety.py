"""An export is whole or absent, replaces nobody's work, and is about the size that was told."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
import shapely

from fireroad import FireroadError, map_imagery, open_map
from fireroad.inputs import role_of
from fireroad.store.hazard_files import read_hazards
from fireroad.store.road_files import read_known
from fireroad_export.formats import APPS, FORMATS, estimate_bytes, export_map
from support import REAL_DATA, at, command, fireroad, map_of, needs_real_data, on_earth, road

EXPORT_EACH = """
import os, sys, fireroad
from fireroad_export.formats import FORMATS, export_map
for ending in FORMATS:
    try:
        export_map(fireroad.open_map(sys.argv[1]), f"{sys.argv[2]}/a{ending}")
    except fireroad.FireroadError as error:
        print(error, "left:", os.listdir(sys.argv[2]))
"""


@pytest.fixture
def drive(tmp_path):
    (tmp_path / "usb").mkdir()
    return tmp_path / "usb"


def test_a_full_drive_is_told_and_left_clean_in_every_format(tmp_path, drive):
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = 'mount -t tmpfs -o size=72k none "$0"'
    if not shutil.which("unshare") or subprocess.run([*private, mount, drive]).returncode:
        pytest.skip("a small drive cannot be mounted here")
    steps = np.random.default_rng(0).uniform(0, 20, (300, 120, 2)) * (1, 0.5)
    wiggles = steps.cumsum(axis=1) + np.arange(300)[:, None, None] * (0, 12)
    road_map = map_of(tmp_path / "a.gpkg", [road(*points) for points in wiggles])
    road_map.change_places([road_map.new_place(at(x, 9), name=f"{x}") for x in range(600)])
    words = [*private, f'{mount} && exec "$@"', drive, sys.executable, "-c", EXPORT_EACH]
    done = subprocess.run(
        [*words, road_map.path, drive], capture_output=True, text=True, timeout=120
    )
    assert done.stdout.count("because the disk is full") == len(FORMATS), done.stdout + done.stderr
    assert done.stdout.count("left: []") == len(FORMATS)


@pytest.mark.parametrize("ending", [".gpkg", ".tif"])
def test_a_file_too_large_for_the_drive_keeps_the_earlier_export(clean_map, drive, ending):
    resource, out = pytest.importorskip("resource"), drive / f"a{ending}"
    export_map(clean_map, out)
    before, usual = out.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)

    def small_drive():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) * 3 // 4, usual[1]))

    words = command("export", clean_map.path, "-o", out)
    done = subprocess.run(
        words, capture_output=True, text=True, preexec_fn=small_drive, check=False
    )
    assert done.stderr.splitlines()[-1].startswith(
        f"Error: {out} was not written because it is too large"
    )
    assert "Traceback" not in done.stderr
    assert list(drive.iterdir()) == [out]
    assert out.read_bytes() == before


@pytest.mark.parametrize("ending", FORMATS)
def test_a_pulled_drive_is_told_in_plain_words(clean_map, drive, ending):
    with pytest.raises(FireroadError, match="plugged in"):
        export_map(
            clean_map,
            drive / f"a{ending}",
            progress=lambda _: shutil.rmtree(drive, ignore_errors=True),
        )
    assert not drive.exists()


def test_only_an_untouched_export_is_replaced(map_file, drive):
    road_map = open_map(map_file)
    shutil.copy(map_file, drive / "other.gpkg")
    (drive / "walk.gpx").write_text("<gpx/>")
    for name in ("field.gpkg", "field.gpkg", "a.geojson", "a.geojson"):
        export_map(road_map, drive / name)
    with closing(sqlite3.connect(drive / "field.gpkg")) as database, database:
        database.execute("DELETE FROM roads")
    (drive / "a.geojson").write_bytes(
        (drive / "a.geojson").read_bytes().replace(b"clean", b"Clean")
    )
    for path in (map_file, map_file.with_name("clean.tif"), *drive.iterdir()):
        before = path.read_bytes()
        with pytest.raises(FireroadError, match="another name"):
            export_map(road_map, path)
        assert path.read_bytes() == before


def test_an_export_that_is_now_in_use_is_not_replaced(clean_map, drive):
    export_map(clean_map, drive / "field.gpkg")
    with pytest.raises(FireroadError, match="is this map"):
        export_map(open_map(drive / "field.gpkg"), drive / "field.gpkg")


def test_an_area_off_the_map_is_refused(incident, drive):
    with pytest.raises(FireroadError, match="no roads"):
        export_map(incident, drive / "a.gpx", area=on_earth(shapely.box(5000, 0, 6000, 900)))
    assert not any(drive.iterdir())


@needs_real_data
def test_sizes_are_told_within_a_half(tmp_path):
    road_map = map_imagery(REAL_DATA / "aerial/test/ftan_village", tmp_path / "map.gpkg")
    area = road_map.network.extent.centroid.buffer(0.004)
    for ending in set(FORMATS) - {".gpkg", ".mbtiles", ".zip"}:
        export_map(road_map, tmp_path / f"a{ending}", area=area)
        ratio = estimate_bytes(road_map, ending, area) / (tmp_path / f"a{ending}").stat().st_size
        assert 1 / 1.5 < ratio < 1.5, ending


def test_the_command_names_the_file_for_an_app_and_tells_sizes_first(incident, drive):
    assert set(APPS.values()) <= set(FORMATS)
    words = ("export", incident.path, "--app", "osmand", "-o", drive, "--json")
    assert list(json.loads(fireroad(*words, "--size").stdout)) == [".gpx"]
    assert not any(drive.iterdir())
    done = fireroad(*words, "--route", "direct", "--corridor-m", 100, "--credit", "© ICNF")
    assert "Direct is no longer safe" in done.stderr
    text = (drive / "Açor.gpx").read_text("utf-8")
    assert "© ICNF" in text
    assert "only guessed" not in text  # it is 200 m from the route
    fireroad(*words, "--point", at(400, 650), "--point", at(600, 750))
    assert (drive / "Açor.gpx").read_text("utf-8").count("<name>Not seen, only guessed") == 1


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["-o", "a.dwg"], ".gpkg, .pdf"),
        (["--app", "Waze", "-o", "."], "QField"),
        (["--app", "Avenza", "-o", "a.gpx"], "end the name in .pdf"),
        (["-o", "a.gpx", "--route", "Lost"], "no saved route"),
        (["-o", "a.gpx", "--point", at(0, 0)], "two opposite corners"),
    ],
)
def test_the_command_says_what_is_wrong(incident, drive, monkeypatch, words, said):
    monkeypatch.chdir(drive)
    done = fireroad("export", incident.path, *words)
    assert done.returncode == 1
    assert said in done.stderr
    assert not any(drive.iterdir())


@pytest.mark.parametrize("ending", [".osm", ".osm.pbf", ".geojson", ".kmz", ".gpx"])
def test_an_export_is_never_read_back_as_known_roads_or_as_a_fire(incident, tmp_path, ending):
    export_map(incident, out := tmp_path / f"out{ending}")
    for read in (read_known, read_hazards, role_of):
        with pytest.raises(FireroadError, match="exported by Fireroad"):
            read(out)


def test_a_map_without_the_optional_waypoints_saves_routes_and_exports(tmp_path):
    path = map_of(tmp_path / "a.gpkg", [road((0, 500), (300, 500))]).path
    with closing(sqlite3.connect(path)) as database:
        database.execute("ALTER TABLE routes DROP COLUMN waypoints")
    road_map = open_map(path)
    road_map.save_route("East", road_map.route(at(9, 500), at(290, 500)))
    export_map(road_map, tmp_path / "field.gpkg")
    (route,) = open_map(tmp_path / "field.gpkg").saved_routes()
    assert (route.name, route.waypoints) == ("East", [])
