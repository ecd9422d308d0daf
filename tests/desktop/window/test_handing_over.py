"""Exporting and sharing from the window, and taking corrections back."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from fireroad import open_map
from support import at


def export_to(user, folder, app):
    folder.mkdir(exist_ok=True)
    user.press("Export")
    user.choose("App", app)
    user.press("Drive or folder…")
    user.answer_file_dialog(folder)
    user.until(lambda: "about" in user.screen.export.estimate.text())


def test_an_export_can_be_limited_to_the_screen(commander, tmp_path):
    commander.type("Search", str(at(800, 500)))
    commander.keys("+", "+", "+")
    export_to(commander, tmp_path / "stick", "GeoJSON")
    commander.choose("Area", "What is on the screen")
    commander.press("Export now")
    (file,) = (tmp_path / "stick").iterdir()
    layers = [x["properties"]["layer"] for x in json.loads(file.read_text())["features"]]
    assert layers.count("roads") == 1


def test_a_pulled_drive_is_named(commander, tmp_path):
    export_to(commander, tmp_path / "stick", "Garmin")
    (tmp_path / "stick").rmdir()
    commander.press("Export now")
    assert "stick" in commander.notices
    assert not (tmp_path / "stick").exists()


def test_a_crews_closure_comes_back_in_the_field_copy(commander, tmp_path):
    export_to(commander, tmp_path / "stick", "QField")
    commander.press("Export now")
    (copy,) = (tmp_path / "stick").iterdir()
    open_map(copy).edit.close(at(400, 300))
    commander.drop(copy)
    assert commander.listed("Files")[0].endswith("A crew's corrections")
    commander.press("Find the roads")
    assert commander.stored.info()["closed_m"] == pytest.approx(800, abs=2)


def test_sharing_starts_and_stops(commander):
    commander.press("Share")
    commander.press("Start sharing")
    address = urlsplit(commander.screen.share.address.text())
    assert not commander.find("QR code").pixmap().isNull()

    def status():
        with closing(HTTPConnection("127.0.0.1", address.port)) as tablet:
            tablet.request("GET", address.path)
            return tablet.getresponse().status

    assert status() == 200
    commander.press("Start sharing")
    with pytest.raises(ConnectionError):
        status()
