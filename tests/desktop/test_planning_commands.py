"""A commander's afternoon, on the command line."""

import csv
import json

import pytest
import shapely
from PIL import Image

from support import at, fireroad, on_earth, write_lines


def report(*words):
    result = fireroad(*words, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_from_known_roads_to_an_escape(tmp_path):
    lines = [
        [(0, 500), (1000, 500)],
        [(200, 500), (200, 100), (800, 100), (800, 500)],
        [(500, 100), (500, 0)],
    ]
    fields = [{"highway": "secondary", "name": "N2"}, {}, {"name": "=Beco"}]
    roads = write_lines(
        tmp_path / "roads.geojson", [on_earth(shapely.LineString(x)) for x in lines], fields=fields
    )
    path, crew = tmp_path / "a.gpkg", at(500, 10).written("mgrs").split()
    assert report("map", "-o", path, "--roads", roads)["length_m"] == pytest.approx(2500, abs=1)
    report("places", path, "--at", *crew, "--name", "VFCI 01", "--kind", "unit")
    assert report("escape", path, "--from", "vfci 01")["shared_m"] == pytest.approx(90, abs=2)
    assert report("reach", path, "--from", "vfci 01", "--minutes", 1)[0]["length_m"] > 550

    corners = [word for xy in [(190, 290), (210, 290), (200, 310)] for word in ("--point", at(*xy))]
    assert (
        "Flank: area, observed 20" in fireroad("hazards", path, *corners, "--name", "Flank").stdout
    )
    picture = ["--picture", tmp_path / "a.png"]
    assert "only ONE way out" in fireroad("escape", path, "--from", *crew, *picture).stdout
    assert Image.open(tmp_path / "a.png").width > 1000
    (unit,) = report("rank", path, "--to", at(100, 500))
    assert unit["length_m"] == pytest.approx(90 + 700 + 700, abs=2)

    report("edit", path, "close", "--at", at(800, 300))
    text = fireroad("route", path, "--from", "N2", "--to", *crew, "--format", "utm").stdout
    assert "PART OF THE WAY ONLY" in text
    assert " to 29S " in text
    assert report("edit", path, "undo")["action"] == "close"
    report("hazards", path, "--remove", "flank")
    fireroad("dead-ends", path, "--csv", tmp_path / "a.csv")
    (row,) = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert (row["length_m"], row["name"], row["has_turning_area"]) == ("100", "'=Beco", "no")


def test_a_southern_position_is_written_in_every_format():
    written = report("position", "-15.7939,", "-47.8828")
    assert (written["ddm"], written["utm"][:3]) == ("15°47.634'S 47°52.968'W", "23L")


def test_the_example_vehicle_can_be_used(map_file, tmp_path):
    (tmp_path / "a.toml").write_text(fireroad("vehicles").stdout.split("like this:")[1])
    places = ["--from", at(5, 238), "--to", at(415, 233)]
    assert (
        report("route", map_file, *places, "--vehicle", tmp_path / "a.toml")["vehicle"]
        == "Tanker 2"
    )
