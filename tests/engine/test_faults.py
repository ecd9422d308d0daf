"""Kills, full disks, second writers, damaged maps, and the doctor."""

import errno
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import rasterio.shutil

from fireroad import FireroadError, doctor, map_imagery, open_map
from fireroad.detection import model
from fireroad.store import geopackage
from fireroad.store.atomic import DRAFTS, LOCK, replacing
from support import at, fireroad, write_image

KILLS = Path(__file__).parents[2] / "benchmarks" / "kills.py"
PAGE_BYTES = 4096


def test_kills_lose_no_saved_change():
    run = subprocess.run([sys.executable, KILLS, "--kills", "6"], capture_output=True, text=True)
    assert run.stdout.startswith("6 kills"), run.stderr


def test_an_abandoned_draft_is_removed_and_a_living_one_is_not(tmp_path):
    for folder, names in {"abcd1234": ["a.txt", LOCK], "settings": ["mine.txt"]}.items():
        (tmp_path / (DRAFTS + folder)).mkdir()
        for name in names:
            (tmp_path / (DRAFTS + folder) / name).touch()
    with replacing(tmp_path / "a.txt") as first:
        first.write_text("a")
        with replacing(tmp_path / "b.txt") as second:
            second.write_text("b")
    assert {x.name for x in tmp_path.iterdir()} == {"a.txt", "b.txt", DRAFTS + "settings"}


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", disk]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a small disk cannot be mounted here")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk, leaving_bytes):
    (filler := disk / "filler").unlink(missing_ok=True)
    filler.write_bytes(bytes(max(0, shutil.disk_usage(disk).free - leaving_bytes)))
    return filler


@pytest.mark.parametrize("free_kb", [0, 40, 200, 330])
def test_mapping_onto_a_full_disk_says_so_and_works_once_there_is_room(
    free_kb, small_disk, image, clean_map
):
    filler, out = fill(small_disk, free_kb * 1024), small_disk / "map.gpkg"
    with pytest.raises(FireroadError, match="disk is full"):
        map_imagery(image, out)
    assert not out.exists()
    filler.unlink()
    assert map_imagery(image, out).info()["length_m"] == clean_map.info()["length_m"]
    assert list(small_disk.iterdir()) == [out]


def test_an_edit_or_an_export_on_a_full_disk_loses_nothing(small_disk, clean_map):
    road_map = open_map(shutil.copy(clean_map.path, small_disk))
    (earlier := small_disk / "roads.gpx").write_text("earlier")
    filler = fill(small_disk, 0)
    with pytest.raises(FireroadError, match="disk is full"):
        road_map.edit.close(at(130, 150))
    with pytest.raises(FireroadError, match="disk is full"), replacing(earlier) as draft:
        draft.write_text("later")
    assert (road_map.info()["closed_m"], earlier.read_text()) == (0, "earlier")
    assert road_map.path.read_bytes() == clean_map.path.read_bytes()
    filler.unlink()
    road_map.edit.close(at(130, 150))
    assert open_map(road_map.path).info()["closed_m"] > 0


def test_a_quota_counts_as_a_full_disk(tmp_path):
    with pytest.raises(FireroadError, match="disk is full"), replacing(tmp_path / "a.txt"):
        raise OSError(errno.EDQUOT, "over quota")
    assert not list(tmp_path.iterdir())


def test_during_a_run_a_second_is_refused_and_an_edit_is_kept(image, map_file):
    def meanwhile(*_):
        with pytest.raises(FireroadError, match="Another run is mapping"):
            map_imagery(image, map_file)
        open_map(map_file).edit.close(at(130, 150))

    assert map_imagery(image, map_file, preview=meanwhile).info()["closed_m"] > 0


def test_a_map_that_another_program_is_writing_is_left_alone(image, map_file, monkeypatch):
    monkeypatch.setattr(geopackage, "WAIT_FOR_LOCK_S", 0.05)
    with closing(sqlite3.connect(map_file)) as other, other:
        other.execute("BEGIN IMMEDIATE")
        other.execute("UPDATE gpkg_contents SET description = 'theirs'")
        with pytest.raises(FireroadError, match="being changed by another program"):
            map_imagery(image, map_file)
    assert map_imagery(image, map_file).info()["roads"] == 3


def test_a_newer_map_is_left_alone(image, map_file):
    with closing(sqlite3.connect(map_file)) as database, database:
        database.execute("UPDATE fireroad SET format_version = 2")
    before = map_file.read_bytes()
    for use in (open_map, lambda path: map_imagery(image, path)):
        with pytest.raises(FireroadError, match="Install a newer Fireroad"):
            use(map_file)
    assert map_file.read_bytes() == before


def test_a_map_that_is_cut_short_is_not_written_to(image, map_file):
    os.truncate(map_file, map_file.stat().st_size // 2)
    before = map_file.read_bytes()
    with pytest.raises(FireroadError, match="damaged"):
        map_imagery(image, map_file)
    assert map_file.read_bytes() == before


@pytest.mark.parametrize("page", [0, 1])
def test_a_damaged_map_is_told_from_another_kind_of_file(page, map_file, image):
    with map_file.open("r+b") as file:
        file.seek(page * PAGE_BYTES)
        file.write(bytes(PAGE_BYTES))
    with pytest.raises(FireroadError, match=r"is damaged\. Use a copy"):
        map_imagery(image, map_file)
    with pytest.raises(FireroadError, match=r"is not a Fireroad map\. Use"):
        open_map(image)


def test_damage_anywhere_in_a_map_gives_a_plain_error_or_none(map_file):
    open_map(map_file).edit.close(at(130, 150))
    sound, chance, refused = map_file.read_bytes(), random.Random(0), 0
    with closing(sqlite3.connect(map_file)) as database:
        question = "SELECT rootpage FROM sqlite_master JOIN gpkg_contents ON name = table_name"
        starts = [(page - 1) * PAGE_BYTES for (page,) in database.execute(question)]
    spots = [i for start in starts for i in range(start, start + PAGE_BYTES) if sound[i]]
    for spot in chance.sample(spots, 100):
        map_file.write_bytes(sound[:spot] + chance.randbytes(4) + sound[spot + 4 :])
        try:
            road_map = open_map(map_file)
            road_map.info()
            road_map.edit.undo()
        except FireroadError:
            refused += 1
    assert refused > 10


def test_the_checksums_are_those_of_the_bundled_models():
    """After training, run `sha256sum *.onnx > SHA256SUMS` among the weights."""
    files = model.BUNDLED_FOLDER.glob("*.onnx")
    assert model.bundled_checksums() == {file: model.checksum_of(file) for file in files}


def test_the_doctor_names_lost_imagery_and_fails(map_file):
    map_file.with_suffix(".tif").unlink()
    run = fireroad("doctor", map_file, "--json")
    findings = [x for x in json.loads(run.stdout) if "are free" not in x["text"]]
    assert (run.returncode, [x["ok"] for x in findings]) == (1, [True] * 4 + [False])
    assert "CPU" in findings[2]["text"] or "GPU" in findings[2]["text"]
    assert "clean.tif" in findings[-1]["text"]


@pytest.mark.parametrize("kind", ["strips", "overviews", "vrt"])
def test_the_doctor_names_imagery_that_was_cut_short_after_mapping(kind, pixels, tmp_path):
    image = file = write_image(tmp_path / "a.tif", pixels)
    if kind == "overviews":
        with rasterio.open(file, "r+") as dataset:
            dataset.build_overviews([2])
    if kind == "vrt":
        rasterio.shutil.copy(file, image := tmp_path / "a.vrt", driver="VRT")
    path = map_imagery(image, tmp_path / "map.gpkg").path
    assert all(finding.ok for finding in doctor._map(path))
    os.truncate(file, int(file.stat().st_size * 0.9))
    (fault,) = (finding.text for finding in doctor._map(path) if not finding.ok)
    assert str(image) in fault


def test_the_doctor_finds_each_fault_and_goes_on(map_file, tmp_path, monkeypatch):
    weights = shutil.copytree(model.BUNDLED_FOLDER, tmp_path / "weights")
    monkeypatch.setattr(model, "BUNDLED_FOLDER", weights)
    monkeypatch.setattr(doctor, "LEAST_FREE_GB", 1e9)
    os.truncate(weights / "aerial.onnx", 1000)
    (damaged := tmp_path / "damaged.gpkg").write_bytes(map_file.read_bytes()[:50_000])
    findings = doctor.examine([damaged, map_file])
    problems = " ".join(text for ok, text in findings if not ok)
    for words in ("model aerial is damaged", "Free at least", "damaged.gpkg is damaged"):
        assert words in problems
    assert findings[-1].ok and "is intact" in findings[-1].text
