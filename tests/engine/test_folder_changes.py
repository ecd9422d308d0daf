"""A folder whose sheets are replaced, deleted, cut short or unreadable."""

import os
from concurrent.futures import CancelledError
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from affine import Affine

from fireroad import FireroadError, doctor, map_imagery
from fireroad.detection import cluster
from fireroad.imagery.backdrop import Backdrop
from fireroad.imagery.sites import Block, Grid
from fireroad.imagery.source import open_sources
from support import CRS, TRANSFORM, coverage, plain_ground, write_image, write_part


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sheets").mkdir()
    return tmp_path / "sheets"


def mapped(folder):
    return map_imagery(folder, folder.with_name("map.gpkg")).info()


@pytest.mark.parametrize("in_one_run", [False, True])
def test_the_later_year_is_used_and_the_earlier_once_that_is_gone(in_one_run, folder, pixels):
    write_image(folder / "s_2021.tif", plain_ground(*pixels.shape[1:]))
    assert in_one_run or mapped(folder)["roads"] == 0
    write_image(folder / "s_2026.tif", pixels)
    assert mapped(folder)["roads"] == mapped(folder)["roads"] == 3
    (folder / "s_2026.tif").unlink()
    assert mapped(folder)["roads"] == 0


def test_the_backdrop_shows_the_image_that_was_mapped_last(folder):
    parts = []
    for year, scale in ((2021, 0.5), (2026, 1)):  # both are finer than the model
        shade = np.full((3, 64, 64), year - 1900, np.uint8)
        image = write_image(folder / f"{year}.tif", shade, CRS, TRANSFORM @ Affine.scale(scale))
        parts.append(replace(coverage(0, 0, 9, 9), image=image, mapped_at=f"{year}-01-01"))
    grid = Grid(CRS, TRANSFORM @ Affine.scale(0.5), 0.25)
    assert Backdrop.of(parts).read(grid, Block(9, 9, 1, 1)).ravel().tolist() == [126] * 3 + [255]


def test_a_jpeg_2000_that_is_cut_short_is_left_out_until_it_is_deleted(folder, pixels, capfd):
    write_part(folder / "a.tif", pixels, 0, 200)
    beside = TRANSFORM @ Affine.translation(400, 0)
    tiles = {"blockxsize": 128, "blockysize": 128}
    bad = write_image(folder / "b.jp2", pixels, CRS, beside, "JP2OpenJPEG", **tiles)
    os.truncate(bad, int(bad.stat().st_size * 0.6))
    assert [x["path"] for x in mapped(folder)["unmapped"]] == [str(bad)]
    with pytest.raises(FireroadError, match="cut short"):
        map_imagery(bad, folder.with_name("alone.gpkg"))
    assert "ERROR" not in capfd.readouterr().err
    bad.unlink()
    assert mapped(folder)["unmapped"] == []
    assert all(x.ok for x in doctor._map(folder.with_name("map.gpkg")))


def test_what_cannot_be_read_in_a_folder_is_named(folder, pixels, caplog, monkeypatch):
    good, locked = write_image(folder / "a.tif", pixels), folder / "locked"
    locked.mkdir()
    for name in ("b.tif", "c.zip", "d.ecw"):
        (folder / name).write_text("x")
    scandir, reasons = os.scandir, []

    def guarded(path):  # permissions stop neither root nor Windows
        if Path(path) == locked:
            raise PermissionError(13, "denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
    monkeypatch.setattr(os, "access", lambda path, mode: path != folder / "b.tif")
    sources = open_sources([folder], 11, None, None, lambda _, why: reasons.append(why))
    assert [x.path for x in sources] == [good]
    assert f"no permission to read {folder / 'b.tif'}" in reasons[0]
    assert f"no permission to read {locked}" in caplog.text
    assert f"c.zip, {folder / 'd.ecw'}: skipped" in caplog.text


def test_a_lost_scheduler_is_named():
    with pytest.raises(FireroadError, match="was lost"), cluster._blaming_the_cluster("tcp://a"):
        raise CancelledError
