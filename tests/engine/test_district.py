"""A folder of sheets: mapped bit by bit, resumed, with a damaged sheet, and on a cluster."""

import os
import shutil
import socket
import sys
import time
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
from fireroad.store.unfinished import work_file
from support import TRANSFORM, agreement, at, in_metres, plain_ground, write_image, write_part

SHEET_M, HEIGHT_M = 500, 250
TRACKS = (
    Track.through([(-9, 200), (400, 215), (900, 195), (1509, 210)], 5),
    Track.through([(400, 215), (480, 150), (505, 80), (560, 40), (800, 60), (900, 195)], 4),
    Track.through([(800, 60), (950, 70), (1015, 50)], 4),  # it ends just past a seam
)


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder, pixels = tmp_path_factory.mktemp("sheets"), draw_forest(3 * SHEET_M, HEIGHT_M, TRACKS)
    return [
        write_part(folder / f"{n}.tif", pixels, n * SHEET_M, (n + 1) * SHEET_M) for n in range(3)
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


def assert_like(road_map, whole):
    assert agreement(road_map.network.lines, whole.network.lines, 1) > 0.99
    found, right = road_map.info(), whole.info()
    for figure in ("dead_ends", "islands", "map_edges", "unmapped"):
        assert found[figure] == right[figure]
    assert found["length_by_source_m"] == pytest.approx(right["length_by_source_m"], abs=3)
    assert len(found["imagery"]) == 3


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


def test_a_cancelled_run_goes_on_from_its_finished_blocks(folder, out, whole, scans):
    with pytest.raises(KeyboardInterrupt):
        map_imagery(folder, out, block_px=256, progress=cancel_after(0.3))
    assert not out.exists()
    scans.clear()
    shares, shown = [], []
    road_map = map_imagery(
        folder, out, block_px=256, progress=shares.append, preview=lambda *x: shown.append(x)
    )
    assert (len(scans), len(shown)) == (3, 6)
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
    assert not list(out.parent.iterdir())
