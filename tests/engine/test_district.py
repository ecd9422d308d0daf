"""A folder of sheets: mapped bit by bit, resumed, with a damaged sheet, and on a cluster."""

import os
import shutil
import socket
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import fiona
import numpy as np
import psutil
import pytest
import rasterio
import shapely
from affine import Affine

from fireroad import FireroadError, map_imagery, open_map
from fireroad.demo.forest import Track, draw_forest
from fireroad.detection import cluster
from fireroad.detection.model import Model
from fireroad.errors import ImageryError
from fireroad.store.geopackage import transaction
from fireroad.store.unfinished import work_file
from fireroad_export.formats import export_map
from support import TRANSFORM, agreement, at, in_metres, plain_ground, write_image, write_part

SHEET_M, HEIGHT_M = 500, 250
TRACKS = (
    Track.through([(-9, 200), (400, 215), (900, 195), (1509, 210)], 5),
    Track.through([(400, 215), (480, 150), (505, 80), (560, 40), (800, 60), (900, 195)], 4),
    Track.through([(800, 60), (950, 70), (1015, 50)], 4),  # it ends just past a seam
)


@pytest.fixture(scope="module")
def scene():
    return draw_forest(3 * SHEET_M, HEIGHT_M, TRACKS)


@pytest.fixture(scope="module")
def originals(scene, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")
    return [
        write_part(folder / f"{n}.tif", scene, n * SHEET_M, (n + 1) * SHEET_M) for n in range(3)
    ]


@pytest.fixture(scope="module")
def whole(originals):
    return map_imagery(originals, originals[0].with_name("whole.gpkg"), block_px=256)


@pytest.fixture
def folder(originals, tmp_path):
    return shutil.copytree(originals[0].parent, tmp_path / "sheets")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "map.gpkg"


@pytest.fixture
def scans(monkeypatch):
    """It grows by one for each block that a model looks at."""
    seen, probability = [], Model.probability
    monkeypatch.setattr(Model, "probability", lambda *x: seen.append(1) or probability(*x))
    return seen


def roads(road_map):
    return sorted((x.line.wkb, x.source, x.width_m or 0) for x in road_map.network.roads)


def assert_like(road_map, whole, images=3):
    assert agreement(road_map.network.lines, whole.network.lines, 1) > 0.99
    found, right = road_map.info(), whole.info()
    for figure in ("dead_ends", "islands", "map_edges", "unmapped"):
        assert found[figure] == right[figure]
    assert found["length_by_source_m"] == pytest.approx(right["length_by_source_m"], abs=3)
    assert len(found["imagery"]) == images


def cancel_after(share):
    def progress(done):
        if done > share:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize(("order", "alone"), [((0, 1, 2), False), ((2, 0, 1), True)])
def test_sheets_added_one_by_one_give_the_map_of_one_run(order, alone, originals, whole, out):
    (folder := out.with_name("sheets")).mkdir()
    for number in order:
        sheet = Path(shutil.copy(originals[number], folder))
        road_map = map_imagery(sheet if alone else folder, out)
    assert_like(road_map, whole)


def add_sheet(path, scene, west_m, east_m, kind=""):
    part, place = scene[..., 2 * west_m : 2 * east_m].copy(), Affine.translation(2 * west_m, 0)
    if kind == "collar":
        part[..., :320] = 0
    if kind == "coarse":
        part = part.reshape(3, HEIGHT_M // 2, 4, -1, 4).mean((2, 4)).astype(np.uint8)
        place @= Affine.scale(4)
    write_image(path, part, transform=TRANSFORM @ place, nodata=0)
    if kind == "cut":
        os.truncate(path, int(path.stat().st_size * 0.7))
    return path


LAYOUTS = {  # each run adds some sheets
    "overlap": [[(480, 1020)], [(0, 520)], [(1020, 1500)]],
    "collar": [[(0, 500)], [(500, 1200, "collar")]],
    "collar over a neighbour": [[(0, 700)], [(500, 1200, "collar")]],
    "damaged middle": [[(0, 500)], [(500, 1000, "cut"), (1000, 1500)]],
    "coarse over fine": [[(500, 1000)], [(0, 1500, "coarse")]],
}


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_added_bit_by_bit_gives_the_map_of_one_run(layout, alone, scene, out, scans):
    (folder := out.with_name("sheets")).mkdir()
    for run in LAYOUTS[layout]:
        added = [add_sheet(folder / f"{sheet[0]}.tif", scene, *sheet) for sheet in run]
        road_map = map_imagery(added if alone else folder, out)
    right = map_imagery(folder, out.with_stem("whole"))
    assert_like(road_map, right, len(right.info()["imagery"]))
    assert road_map.info()["mapped_km2"] == pytest.approx(right.info()["mapped_km2"], abs=0.001)
    scans.clear()
    assert roads(map_imagery(folder, out)) == roads(road_map)
    assert not scans or layout == "damaged middle"
    assert not list(out.parent.glob("*-before-*"))


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize(
    ("old_date", "new_date", "replaces"),
    [("", "", True), ("2024-07-01", "", True), ("2024-07-01", "2009-07-01", False)],
)
def test_new_imagery_replaces_the_old_unless_it_is_dated_older(
    old_date, new_date, replaces, alone, scene, out, caplog
):
    (folder := out.with_name("sheets")).mkdir()
    for name, ground, date in (("a", plain_ground(500, 1000), old_date), ("b", scene, new_date)):
        with rasterio.open(write_part(folder / f"{name}.tif", ground, 0, 500), "r+") as sheet:
            sheet.update_tags(ACQUISITION_DATE=date)
        road_map = map_imagery(folder / f"{name}.tif" if alone else folder, out)
    assert ("b.tif lies wholly under other imagery" in caplog.text) != replaces
    for info in (road_map.info(), map_imagery(folder, out).info()):
        assert [Path(x["path"]).stem for x in info["imagery"]] == ["b" if replaces else "a"]
        assert info["length_m"] == pytest.approx(660 * replaces, abs=30)


def test_an_image_that_another_of_its_run_hides_is_named(originals, out, caplog):
    map_imagery([originals[0], shutil.copy(originals[0], out.with_name("copy.tif"))], out)
    assert "0.tif lies wholly under other imagery" in caplog.text


@pytest.mark.parametrize("wrong_px", [(0, 300), (0, 9000), (1400, 0), (1000, 0)])
def test_a_corrected_position_leaves_no_ghost_and_no_hole(wrong_px, folder, scene, whole, out):
    map_imagery(folder, out)
    wrong = TRANSFORM @ Affine.translation(*wrong_px)
    ghostly = map_imagery(write_image(folder / "0.tif", scene[..., :1000], transform=wrong), out)
    before = roads(ghostly)
    assert_like(map_imagery(write_part(folder / "0.tif", scene, 0, 500), out), whole)
    assert open_map(out).info()["mapped_km2"] == pytest.approx(0.375, abs=0.002)
    assert roads(open_map(max(out.parent.glob("map-before-*")))) == before


def test_what_a_gis_wrote_on_detected_roads_outlasts_a_new_neighbour(folder, out):
    before = map_imagery(folder / "0.tif", out).info()["length_m"]
    with transaction(out, write=True) as database:
        database.execute("ALTER TABLE roads ADD keeper TEXT")
        database.execute("UPDATE roads SET name = 'Serra', surface = 'gravel', keeper = 'Ana'")
    network = map_imagery(folder / "1.tif", out).network
    is_named = network.has("name", "Serra")
    assert network.length_m[is_named].sum() == pytest.approx(before, abs=10)
    labels = [(x.surface, x.extra["keeper"]) for x in network.roads]
    assert labels == [("gravel", "Ana") if named else (None, None) for named in is_named]


@pytest.mark.parametrize("ending", ["mbtiles", "tif"])
def test_our_own_rasters_are_not_imagery(ending, folder, whole, out):
    export_map(whole, export := folder / f"0-tablet.{ending}")
    assert roads(map_imagery(folder, out, block_px=256)) == roads(whole)
    assert open_map(out).info()["unmapped"] == []
    with pytest.raises(ImageryError, match="exported by Fireroad"):
        map_imagery(export, out)


def test_a_cancelled_run_with_a_damaged_sheet_goes_on(scene, out):
    (folder := out.with_name("sheets")).mkdir()
    tall = np.tile(scene[..., :2000], (1, 5, 1))
    write_part(folder / "0.tif", tall, 0, 500)
    before = roads(map_imagery(folder, out, block_px=256))
    bad = write_part(folder / "1.tif", tall, 500, 1000)
    os.truncate(bad, int(bad.stat().st_size * 0.15))
    with pytest.raises(KeyboardInterrupt):
        map_imagery(folder, out, block_px=256, progress=cancel_after(0.8))
    road_map = map_imagery(folder, out, block_px=256)
    assert (roads(road_map), len(road_map.info()["unmapped"])) == (before, 1)


@pytest.mark.parametrize("damage", ["blocks SET seen", "tiles SET data"])
def test_damaged_work_is_not_blamed_on_the_map(damage, folder, out, whole):
    with pytest.raises(KeyboardInterrupt):
        map_imagery(folder, out, block_px=256, progress=cancel_after(0.3))
    with closing(sqlite3.connect(work_file(out))) as database, database:
        database.execute(f"UPDATE {damage} = x'0102'")
    with pytest.raises(FireroadError, match="unfinished work"):
        map_imagery(folder, out, block_px=256)
    assert roads(map_imagery(folder, out, block_px=256)) == roads(whole)


@pytest.mark.parametrize("where", ["surveying.stages.coverage_of", "store.update.combine"])
def test_a_failure_of_geometry_is_not_blamed_on_the_map(where, originals, out, monkeypatch):
    bow_tie = shapely.Polygon([(0, 0), (1, 1), (1, 0), (0, 1)])
    monkeypatch.setattr(f"fireroad.{where}", lambda *_: bow_tie & shapely.box(0, 0, 0.7, 0.7))
    with pytest.raises(FireroadError, match="could not combine some shapes"):
        map_imagery(originals[0], out)


def test_only_what_is_new_or_changed_is_mapped(folder, out, whole, scans):
    def blocks(images=folder, **options):
        scans.clear()
        map_imagery(images, out, block_px=256, **options)
        return len(scans)

    assert blocks() == 6
    open_map(out).edit.close(at(650, 205))
    before = roads(open_map(out))
    assert blocks() == blocks(sorted(folder.glob("*.tif"))) == blocks(crs="EPSG:3763") == 0
    assert roads(open_map(out)) == before
    os.utime(folder / "0.tif", (0, 0))
    assert blocks() == blocks(folder / "0.tif") == 3
    assert open_map(out).info()["closed_m"] > 100
    assert open_map(out).info()["length_m"] == pytest.approx(whole.info()["length_m"], abs=3)
    assert blocks(bands="bgr") == blocks(bands="bgr", model="aerial-float") == 6


def test_a_folder_is_mapped_again_after_other_imagery_took_its_ground(folder, out, whole):
    map_imagery(folder, out)
    smoke = write_image(out.with_name("smoke.tif"), plain_ground(2 * HEIGHT_M, 2 * SHEET_M))
    assert map_imagery(smoke, out).info()["length_m"] < whole.info()["length_m"] - 400
    assert_like(map_imagery(folder, out), whole)


def test_a_cancelled_run_goes_on_from_its_finished_blocks(folder, out, whole, scans, caplog):
    caplog.set_level("INFO", "fireroad")
    with pytest.raises(KeyboardInterrupt):
        map_imagery(folder, out, block_px=256, progress=cancel_after(0.3))
    assert not out.exists()
    scans.clear()
    shares, shown = [], []
    road_map = map_imagery(
        folder, out, block_px=256, progress=shares.append, preview=lambda *x: shown.append(x)
    )
    assert (len(scans), len(shown)) == (3, 6)
    assert [x for x in caplog.messages if "Resuming" in x] == [
        "Resuming: 3 of 6 blocks were finished earlier."
    ]
    assert shares == sorted(shares) and shares[-1] == 1 and np.diff(shares).max() < 0.15
    assert roads(road_map) == roads(whole)
    assert sorted(out.parent.iterdir()) == [out, folder]


@pytest.mark.parametrize(("change", "redone"), [("image", 3), ("model", 6), ("work file", 6)])
def test_stale_or_damaged_work_is_not_used(change, redone, folder, out, scans):
    with pytest.raises(KeyboardInterrupt):
        map_imagery(folder, out, block_px=256, progress=cancel_after(0.99))
    if change == "image":
        write_image(folder / "0.tif", plain_ground(2 * HEIGHT_M, 2 * SHEET_M))
    if change == "work file":
        os.truncate(work_file(out), work_file(out).stat().st_size // 2)
    scans.clear()
    map_imagery(folder, out, block_px=256, model="aerial-float" if change == "model" else None)
    assert len(scans) == redone
    assert not work_file(out).exists()


@pytest.mark.parametrize("kept", [0, 0.7])
def test_a_damaged_sheet_is_named_and_the_rest_is_mapped(
    kept, folder, originals, whole, out, caplog
):
    bad = folder / "1.tif"
    os.truncate(bad, int(bad.stat().st_size * kept))
    for _ in range(2):
        road_map = map_imagery(folder, out, block_px=256)
        (unmapped,) = road_map.info()["unmapped"]
        assert (unmapped["path"], unmapped["km2"]) == (
            str(bad),
            pytest.approx(0.125, abs=0.002) if kept else None,
        )
    assert f"Not mapped: {bad}" in caplog.text
    network = road_map.network
    x = shapely.get_coordinates(in_metres(shapely.points(network.topology.points)))[:, 0]
    assert not ((x > SHEET_M) & (x < 2 * SHEET_M)).any()
    at_border = (abs(x - SHEET_M) < 9) | (abs(x - 2 * SHEET_M) < 9)
    assert (
        list(network.node_kinds[at_border]) == ["map_edge"] * at_border.sum()
        and at_border.sum() >= 3
    )
    with fiona.open(out, layer="unmapped") as layer:
        assert [feature.properties["image"] for feature in layer] == ["sheets/1.tif"]
    shutil.copy(originals[1], bad)
    assert_like(map_imagery(folder, out), whole)


def test_a_folder_with_no_good_sheet_is_refused(folder, out):
    for sheet in folder.glob("*.tif"):
        os.truncate(sheet, sheet.stat().st_size // 2)
    with pytest.raises(ImageryError, match="damaged"):
        map_imagery(folder, out)
    assert list(out.parent.iterdir()) == [folder]


def test_too_much_imagery_for_one_run_is_refused(out, scans):
    vast = out.with_name("vast.tif")
    profile = ("GTiff", 120_000, 120_000, 3, "EPSG:3763", TRANSFORM @ Affine.scale(2), "uint8")
    rasterio.open(vast, "w", *profile, tiled=True, sparse_ok=True).close()
    with pytest.raises(ImageryError, match=r"one run maps up to 12,000 km²"):
        map_imagery(vast, out)
    assert not scans


@pytest.fixture
def workers():
    distributed = pytest.importorskip("distributed", reason="the extra `cluster` is not installed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 60}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as started:
        yield started


def test_a_cluster_gives_the_same_roads_also_when_a_worker_is_killed(
    workers, folder, out, whole, scans
):
    address = workers.scheduler_address
    assert roads(map_imagery(folder, out, block_px=256, cluster=address)) == roads(whole)
    victims = [psutil.Process(workers.workers[0].pid)]

    def kill_one(done):
        if done and victims:
            victims.pop().kill()

    again = map_imagery(
        folder, out.with_stem("b"), block_px=256, cluster=address, progress=kill_one
    )
    assert (roads(again), victims, scans) == (roads(whole), [], [])

    os.truncate(folder / "1.tif", 1_000_000)
    info = map_imagery(folder, out.with_stem("c"), cluster=address).info()
    assert (len(info["unmapped"]), len(info["imagery"])) == (1, 2)


def test_workers_that_see_other_files_or_are_absent_are_named(workers, image, out, monkeypatch):
    monkeypatch.setattr(cluster, "sample_of", lambda file: "as only this computer sees it")
    with pytest.raises(FireroadError, match=r"A worker cannot read .*clean\.tif"):
        map_imagery(image, out, cluster=workers.scheduler_address)
    monkeypatch.setattr(cluster, "WAIT_FOR_WORKERS_S", 0.5)
    workers.scale(0)
    while workers.workers:
        time.sleep(0.05)
    with pytest.raises(FireroadError, match="has no workers"):
        map_imagery(image, out, cluster=workers.scheduler_address)


def test_a_missing_scheduler_or_extra_is_named(image, out, monkeypatch):
    pytest.importorskip("distributed", reason="the extra `cluster` is not installed")
    monkeypatch.setattr(cluster, "ANSWER_WITHIN_S", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(FireroadError, match="No Dask scheduler answers"):
            map_imagery(image, out, cluster=f"127.0.0.1:{reserved.getsockname()[1]}")
        monkeypatch.setitem(sys.modules, "distributed", None)
        with pytest.raises(FireroadError, match=r"fireroad\[cluster\]"):
            map_imagery(image, out, cluster=f"127.0.0.1:{reserved.getsockname()[1]}")
        monkeypatch.setattr(sys, "frozen", True, raising=False)
        with pytest.raises(FireroadError, match="not in the installer"):
            map_imagery(image, out, cluster=f"127.0.0.1:{reserved.getsockname()[1]}")
    assert not list(out.parent.iterdir())
