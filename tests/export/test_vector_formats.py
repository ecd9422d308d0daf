"""GPX, KMZ, GeoJSON and the ATAK package, read by other people's programs."""

import csv
import io
import json
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from fireroad import open_map
from fireroad.geo import lengths_m
from fireroad.routing.hazards import Hazard
from fireroad_export.formats import corridor, ending_for, export_map
from fireroad_export.looks import ROADS
from fireroad_export.text import escaped, printable
from incident import NAME, OBSERVED, run
from support import at, in_metres, map_of, on_earth, road

KML = {"": "http://www.opengis.net/kml/2.2"}
GPX = {"": "http://www.topografix.com/GPX/1/1"}


def babel(path, kind):
    words = (kind, "-i", "gpx", "-f", path, "-o", "geojson", "-F", "-")
    return json.loads(run("gpsbabel", *words))["features"]


def test_gpsbabel_reads_waypoints_routes_and_tracks(incident, tmp_path):
    (notice, *_) = export_map(incident, tmp_path / "a.gpx")
    assert "Direct is no longer safe" in notice
    table = run("gpsbabel", "-i", "gpx", "-f", tmp_path / "a.gpx", "-o", "unicsv", "-F", "-")
    points = {row["Name"]: row for row in csv.DictReader(io.StringIO(table))}
    water = points[NAME]
    assert at(200, 100) == pytest.approx((float(water["Latitude"]), float(water["Longitude"])))
    assert f"Fire (perimeter, observed {OBSERVED})" in points

    again = run(
        "gpsbabel", "-r", "-i", "gpx", "-f", tmp_path / "a.gpx", "-o", "gpx,gpxver=1.1", "-F", "-"
    )
    routes = ElementTree.fromstring(again).findall("rte", GPX)
    assert [x.findtext("name", None, GPX) for x in routes] == ["NOT SAFE: Direct", "Round"]
    assert "turn left" in routes[1].findtext("desc", None, GPX)

    lines = [x for x in babel(tmp_path / "a.gpx", "-t") if x["geometry"]["type"] == "LineString"]
    tracks = {x["properties"]["name"]: shapely.geometry.shape(x["geometry"]) for x in lines}
    planned = incident.saved_routes()[1].fields["length_m"]
    assert lengths_m(np.array([tracks["Round"]]))[0] == pytest.approx(planned, abs=0.5)
    assert {NAME, *(look.label for look in ROADS.values())} <= set(tracks)


def test_a_garmin_gets_routes_hazards_and_places_but_no_roads(incident, tmp_path):
    export_map(incident, path := tmp_path / f"a{ending_for('garmin')}")
    file = ElementTree.parse(path)
    kinds = [x.findtext("type", None, GPX) for x in file.findall("trk", GPX)]
    assert kinds == ["Route that is no longer safe", "Route", "Fire or hazard", "Safety margin"]
    assert [len(file.findall(x, GPX)) for x in ("rte", "wpt")] == [2, 3]


def test_a_long_route_fits_a_garmin_and_keeps_its_shape(tmp_path):
    bends = [(x, 500 + 30 * np.sin(x / 9)) for x in range(1000)]
    road_map = map_of(tmp_path / "a.gpkg", [road(*bends)])
    road_map.save_route("Bends", road_map.route(at(*bends[0]), at(*bends[-1])))
    export_map(road_map, tmp_path / "a.gpx")
    points = ElementTree.parse(tmp_path / "a.gpx").findall("rte/rtept", GPX)
    line = in_metres(
        shapely.LineString([(float(x.get("lon")), float(x.get("lat"))) for x in points])
    )
    assert len(points) <= 250
    assert line.hausdorff_distance(shapely.LineString(bends)) < 3


def test_ogrinfo_reads_the_kmz_with_its_styles(incident, tmp_path):
    export_map(incident, tmp_path / "a.kmz", credit="© IGN")
    layers = run("ogrinfo", "-ro", "-al", tmp_path / "a.kmz").split("Layer name: ")[1:]
    layers = {text.splitlines()[0]: text for text in layers}
    assert f"Name (String) = {NAME}" in layers["Water point"]
    assert OBSERVED in layers["Fire or hazard"]
    assert "POLYGON" in layers["Safety margin"]
    assert "NOT SAFE: Direct" in layers["Route that is no longer safe"]
    assert "7.5 t weight limit" in layers["Confirmed road"]

    with ZipFile(tmp_path / "a.kmz") as archive:
        document = ElementTree.fromstring(archive.read("doc.kml"))[0]
        assert {x.text for x in document.findall(".//href", KML)} <= set(archive.namelist())
    assert "© IGN" in document.findtext("description", None, KML)
    assert not any("<b>" in x.text for x in document.findall(".//description", KML))
    colours = {
        f"#{x.get('id')}": x.findtext("LineStyle/color", None, KML)
        for x in document.findall("Style", KML)
    }
    used = {
        x.findtext("name", None, KML): colours[x.findtext("Placemark/styleUrl", None, KML)]
        for x in document.findall("Folder", KML)
    }
    assert used[ROADS["detected"].label] == "ff42e4f0"
    assert len({used[look.label] for look in ROADS.values()}) == 4


def test_geojson_tells_each_roads_standing(incident, tmp_path):
    export_map(incident, tmp_path / "a.geojson")
    found = json.loads((tmp_path / "a.geojson").read_text("utf-8"))["features"]
    assert f"Feature Count: {len(found)}" in run("ogrinfo", "-so", "-al", tmp_path / "a.geojson")
    fields = [x["properties"] for x in found]
    lengths = {key: sum(x["length_m"] for x in fields if x.get("status") == key) for key in ROADS}
    assert lengths["inferred"] == pytest.approx(580, abs=1)
    assert lengths["closed"] == pytest.approx(400 + 200, abs=3)  # by hand, and by the fire
    assert lengths["confirmed"] == pytest.approx(900, abs=1)
    assert [x["not_safe"] for x in fields if x["layer"] == "routes"] == [True, False]
    (hazard,) = (x for x in found if x["properties"]["layer"] == "hazards")
    assert hazard["properties"]["observed_at"] == OBSERVED
    assert shapely.geometry.shape(hazard["geometry"]).exterior.is_ccw


def test_a_corridor_keeps_what_touches_it_and_every_hazard(incident, tmp_path):
    area = corridor(on_earth(shapely.LineString([(300, 80), (700, 80)])), 100)
    assert in_metres(area).bounds == pytest.approx((250, 30, 750, 130), abs=0.5)
    export_map(incident, tmp_path / "a.geojson", area=area)
    found = json.loads((tmp_path / "a.geojson").read_text("utf-8"))["features"]
    layers = sorted(x["properties"]["layer"] for x in found)
    assert layers == ["coverage", "hazards", "margins", "roads", "roads", "routes"]


@pytest.mark.parametrize("ending", [".gpx", ".kmz", ".geojson", ".osm", ".pdf", ".tif"])
def test_hazards_of_any_shape_are_written(tmp_path, ending):
    shapes = [
        shapely.Point(100, 100),
        shapely.LineString([(0, 900), (300, 950)]),
        shapely.box(600, 600, 900, 900).difference(shapely.box(700, 700, 800, 800)),
        shapely.Polygon([(0, 0), (50, 50), (50, 0), (0, 50)]),  # crosses itself
    ]
    shapes.append(shapely.GeometryCollection([shapely.MultiPoint([(5, 5), (9, 9)]), shapes[1]]))
    road_map = map_of(tmp_path / "a.gpkg", [road((0, 500), (1000, 500))])
    road_map.change_hazards(
        [Hazard(on_earth(x), f"H{i}", margin_m=0) for i, x in enumerate(shapes)]
    )
    out = tmp_path / f"a{ending}"
    export_map(road_map, out)
    if ending == ".pdf":
        text = run("pdftotext", out, "-")
    else:
        text = (ZipFile(out).read("doc.kml") if ending == ".kmz" else out.read_bytes()).decode(
            "latin1"
        )
    assert all(f"H{i} (area, time unknown)" in text for i in range(len(shapes)))


def test_the_atak_package_lists_what_it_holds(map_file, tmp_path):
    uids = []
    for name in ("a.zip", "b.zip"):
        export_map(open_map(map_file), tmp_path / name)
        with ZipFile(tmp_path / name) as archive:
            manifest = ElementTree.fromstring(archive.read("MANIFEST/manifest.xml"))
            entries = [x.get("zipEntry") for x in manifest.findall("Contents/Content")]
            assert ["MANIFEST/manifest.xml", *entries] == archive.namelist()
            archive.extractall(tmp_path)
        settings = {x.get("name"): x.get("value") for x in manifest.find("Configuration")}
        uids.append(settings["uid"])
    assert (manifest.tag, manifest.get("version")) == ("MissionPackageManifest", "2")
    assert settings["name"] == "clean"
    assert uids[0] == uids[1]
    assert ROADS["detected"].label in run("ogrinfo", "-ro", tmp_path / entries[0])
    assert "Driver: MBTiles" in run("gdalinfo", tmp_path / entries[1])


@given(st.text(st.characters() | st.sampled_from("<>&\"']\x00\x1b\ud800\uffff")))
def test_any_text_stays_text_in_xml(text):
    element = ElementTree.fromstring(f'<a b="{escaped(text)}">{escaped(text)}</a>'.encode())
    assert len(element) == 0
    assert (element.text or "").split() == element.get("b").split() == printable(text).split()
