"""From the start screen to a map."""

import os
import shutil

import numpy as np
import pytest

from fireroad import open_map
from support import CRS, at, known, write_image, write_lines


def test_dropped_files_become_a_map_with_one_button(user, image, tmp_path):
    heights = np.tile(np.arange(0, 84, 0.1, dtype="float32"), (1, 640, 1))
    terrain = write_image(tmp_path / "terrain.tif", heights)
    roads = write_lines(tmp_path / "tracks.geojson", [known((0, 20), (400, 20)).line])
    user.drop(image, terrain, roads)
    roles = {x.split("\n")[1] for x in user.listed("Files")}
    assert roles == {"Imagery", "Elevations", "Known roads"}
    blocks = []
    user.screen.adding.job.previewed.connect(lambda ground, lines: blocks.append(len(lines)))
    user.press("Find the roads")
    assert blocks[0] > 0
    info = user.stored.info()
    assert info["length_by_source_m"]["imported"] == pytest.approx(400, abs=1)
    assert info["length_by_source_m"]["detected"] > 600
    user.click((290, 72), (10, 238))
    assert "Climb: 5" in user.report
    assert user.find("Elevation profile")


def test_mapping_can_be_cancelled_while_the_map_still_moves(user, image):
    user.drop(image)
    user.press("Find the roads", settle=False)
    before = user.view.view
    user.press("Zoom in", settle=False)
    user.press("Cancel")
    assert user.view.view.zoom == before.zoom + 1
    assert "stopped" in user.notices
    assert user.space.session.scene is None
    assert user.screen.files.go.isEnabled()


def test_the_demo_ends_with_a_route(user):
    user.press("Try the demo")
    assert "1.0 km" in user.report


def test_a_recent_map_reopens_with_its_plan_and_settings(commander, new_operator):
    commander.click((700, 500), (100, 500))
    commander.choose("Vehicle", "Water tender")
    commander.keys("Ctrl+D")
    report = commander.report
    commander.window.close()
    again = new_operator()
    again.pick("Recent maps", 0)
    assert again.report == report
    assert again.find("Vehicle").currentText() == "Water tender"
    assert again.window.grab().toImage().pixelColor(85, 735).lightness() < 60


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.tif", "cannot be read as an image"),
        ("a.gpkg", "damaged"),
        ("a.kml", "damaged"),
        ("a.csv", "no column titles"),
        ("a.docx", "not a kind of file"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(commander, ring, tmp_path, name, cause):
    before = ring.read_bytes()
    (tmp_path / name).write_text("not what it claims to be\n" * 9)
    commander.drop(tmp_path / name)
    assert name in commander.notices
    assert cause in commander.notices
    assert commander.space.session.scene.path == ring
    assert ring.read_bytes() == before


def test_an_image_without_a_coordinate_system_can_be_given_one(user, pixels, tmp_path):
    user.drop(write_image(tmp_path / "bare.tif", pixels, crs=None))
    assert "coordinate system" in user.notices
    assert "--" not in user.notices
    assert not user.screen.files.go.isEnabled()
    user.type("Coordinate system", CRS)
    user.press("Try again")
    assert user.screen.files.go.isEnabled()
    assert user.view.view.box().contains(at(200, 200).point)


def test_a_map_without_its_imagery_says_so_and_routes(user, map_file):
    map_file.with_name("clean.tif").unlink()
    user.drop(map_file)
    assert "imagery cannot be shown" in user.notices
    assert "clean.tif" in user.notices
    user.click((290, 72), (10, 238))
    assert "Directions" in user.report


def test_a_folder_that_cannot_be_written_is_named_and_the_files_wait(user, image, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    user.drop(image)
    user.press("Change…")
    user.answer_file_dialog(folder / "map")
    folder.chmod(0o500)
    if os.access(folder, os.W_OK):  # an administrator may write anywhere
        shutil.rmtree(folder)
    user.press("Find the roads")
    assert str(folder) in user.notices
    assert len(user.listed("Files")) == 1


def test_what_another_program_saves_shows_by_itself(commander, ring):
    open_map(ring).edit.close(at(400, 300))
    commander.until(lambda: commander.space.session.scene.looks["closed"].any())


def test_the_check_before_leaving_finds_lost_imagery(commander):
    commander.keys("Ctrl+W")
    commander.press("Check before leaving")
    commander.until(lambda: "a.tif" in commander.find("Findings").toPlainText())
    assert "models are intact" in commander.find("Findings").toPlainText()
