"""The OpenStreetMap export, checked by osmium, built by mkgmap and driven by Routino."""

from xml.etree import ElementTree

import numpy as np
import osmium
import pytest
import shapely

from fireroad import map_imagery
from fireroad.geo import lengths_m
from fireroad.routing.hazards import Hazard
from fireroad.routing.positions import Position
from fireroad_export.extract import OSM_CREDIT
from fireroad_export.formats import export_map
from incident import NAME, OBSERVED, run
from support import REAL_DATA, at, known, map_of, needs_real_data, on_earth, road

CLASSES = "motorway trunk primary secondary tertiary unclassified residential service track".split()  # noqa: SIM905
# Routino's own tagging rules, and its car with the light 4x4's size and no taste in roads.
PROFILE = [
    *(f"--{key}-{x}={value}" for x in CLASSES for key, value in (("highway", 100), ("speed", 50))),
    *(f"--property-{x}=50" for x in ("paved", "multilane", "bridge", "tunnel")),
    *("--profile=motorcar", "--width=2.5", "--height=2.3", "--weight=3.5"),
]


def prepare(road_map, out):
    export_map(road_map, out)
    run("planetsplitter", f"--dir={out.parent}", "--prune-none", out)


def routino(folder, start, target):
    ends = [
        f"--{k}{n}={x}" for n, p in enumerate((start, target), 1) for k, x in p._asdict().items()
    ]
    words = ["--shortest", "--quiet", "--output-text-all", "--output-stdout", *PROFILE, *ends]
    rows = run("routino-router", f"--dir={folder}", *words).splitlines()
    return shapely.LineString([[*map(float, x.split()[1::-1])] for x in rows if x and x[0] != "#"])


def length_m(line):
    return lengths_m(np.array([line]))[0]


def ways(path):
    return [dict(x.tags) for x in osmium.FileProcessor(path, osmium.osm.WAY)]


@pytest.mark.parametrize("name", ["a.osm", "a.osm.pbf"])
def test_routers_take_the_export_and_go_round_the_fire(incident, tmp_path, name):
    prepare(incident, tmp_path / name)
    run("osmium", "check-refs", tmp_path / name)
    assert "not for upload" in run("osmium", "fileinfo", tmp_path / name)
    # Both the road through the fire and the one across a guessed link are shorter.
    found = routino(tmp_path, at(0, 500), at(1000, 500))
    assert length_m(found) == pytest.approx(
        incident.saved_routes()[1].fields["length_m"], rel=0.002
    )
    roads = [tags for tags in ways(tmp_path / name) if "highway" in tags]
    barred = sorted(tags["name"] for tags in roads if tags.get("access") == "no")
    assert barred == ["Closed or barred"] * 4 + ["Not seen, only guessed"]
    assert NAME in {tags.get("name") for tags in roads}
    assert "7.5" in {tags.get("maxweight") for tags in roads}
    assert OBSERVED in {tags.get("fireroad:observed_at") for tags in ways(tmp_path / name)}


def test_roads_join_only_at_their_ends_and_keep_their_rules(tmp_path):
    roads = [
        known((0, 0), (100, 0), (200, 0), oneway=True),
        known((100, 50), (100, 0), (100, -50), structure="bridge"),
        known((200, 0), (201, 0), barrier="gate"),
        road((201, 0), (300, 0), width_m=2.0),
    ]
    export_map(map_of(tmp_path / "a.gpkg", roads, (-99, -99, 400, 99)), tmp_path / "a.osm")
    root = ElementTree.parse(tmp_path / "a.osm").getroot()
    assert root.get("upload") == "never"
    refs = [x.get("ref") for x in root.iter("nd")]
    assert len(refs) - len(set(refs)) == 2
    assert root.find("node/tag[@v='gate']/..").get("id") in refs
    tags = ways(tmp_path / "a.osm")
    assert [x.get("oneway") for x in tags].count("yes") == 1
    assert (tags[-1]["est_width"], tags[-1]["fireroad:source"]) == ("2.0", "detected")
    assert not any("width" in x or "maxwidth" in x for x in tags)


def test_mkgmap_builds_a_routable_map(incident, tmp_path):
    area = on_earth(shapely.box(150, 0, 900, 600))
    export_map(incident, tmp_path / "a.osm.pbf", area=area)
    run("mkgmap", "--route", "--gmapsupp", "a.osm.pbf", folder=tmp_path)
    assert b"GARMIN NOD" in (tmp_path / "gmapsupp.img").read_bytes()  # the routing graph


@needs_real_data
@pytest.mark.parametrize("kind", ["known", "detected"])
def test_routino_finds_our_shortest_routes_on_real_roads(tmp_path, kind):
    if kind == "known":
        road_map = map_imagery(
            [], tmp_path / "a.gpkg", roads=REAL_DATA / "osm/liechtenstein.osm.pbf"
        )
        burning = shapely.Point(9.525, 47.135).buffer(0.004)
    else:
        road_map = map_imagery(REAL_DATA / "aerial/test/ftan_village", tmp_path / "a.gpkg")
        burning = shapely.Point(10.2475, 46.7945).buffer(0.0004)
    road_map.change_hazards([Hazard(burning, "Fire", margin_m=30)])
    setting, rng = road_map.setting(), np.random.default_rng(0)
    network, zone = setting.network, road_map.hazards[0].grown(29)
    assert shapely.intersects(network.lines, burning).any()
    prepare(road_map, tmp_path / "a.osm.pbf")
    run("osmium", "check-refs", tmp_path / "a.osm.pbf")
    assert (OSM_CREDIT in run("osmium", "cat", "-f", "osm", tmp_path / "a.osm.pbf")) == (
        kind == "known"
    )

    barred = ~setting.usable | network.is_inferred | network.has("access", "no")
    pieces = network.topology.pieces(~barred)
    spots, compared = network.topology.points[pieces == np.bincount(pieces).argmax()], 0
    for ends in rng.choice(spots, (40, 2)):
        ours = road_map.route(*map(Position.of, ends), shortest=True)
        # Fireroad may use a guessed link or a signed road, with a warning. The export bars them.
        if ours.length_m > 200 and not ours.cut_off and not ours.drive.metres_on(barred):
            theirs = routino(tmp_path, *map(Position.of, ends))
            assert length_m(theirs) == pytest.approx(ours.length_m, rel=0.02)
            assert not theirs.intersects(zone)
            compared += 1
    assert compared >= 15
