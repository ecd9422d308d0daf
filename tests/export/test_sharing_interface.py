"""The server's JSON interface and its guards. It is only ever contacted on loopback."""

import io
import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import psutil
import pytest
import shapely
from PIL import Image

from fireroad import FireroadError, open_map
from fireroad.mercator import to_world
from fireroad_export.formats import FORMATS
from fireroad_export.server import Server, addresses, answers, downloads
from support import at, command, fire, in_metres, known, map_of, road

WEST, EAST = str(at(0, 500)), str(at(1000, 500))


def get(url, path="", method="GET", **parameters):
    assert urlsplit(url).hostname == "127.0.0.1"
    request = Request(f"{url}{path}?{urlencode(parameters, doseq=True)}", method=method)
    try:
        response = build_opener(ProxyHandler({})).open(request)
    except HTTPError as refusal:
        response = refusal
    with response:
        body = response.read()
    is_json = body and response.headers["Content-Type"] == "application/json"
    return response.status, json.loads(body) if is_json else body


def route(server, **parameters):
    return get(server.url, "api/route", **{"from": WEST, "to": EAST} | parameters)


@pytest.fixture
def road_map(tmp_path):
    """A weak bridge straight across, and a long way round."""
    roads = [
        known((0, 500), (1000, 500), weight_limit_t=10, name="Bridge"),
        known((0, 500), (0, 0), (1000, 0), (1000, 500), name="Round"),
        road((1000, 500), (1000, 900), source="inferred"),
    ]
    return map_of(tmp_path / "São João.gpkg", roads)


@pytest.fixture
def server(road_map):
    with Server(road_map.path) as running:
        yield running


def test_routes_equal_the_librarys_for_many_clients_at_once(server, road_map):
    targets = [str(at(x, 480)) for x in range(40, 1000, 48)]
    with ThreadPoolExecutor(20) as clients:
        replies = list(clients.map(lambda to: route(server, to=to)[1], targets))
    for target, reply in zip(targets, replies, strict=True):
        assert (
            json.loads(json.dumps(road_map.route(WEST, target).to_dict())).items() <= reply.items()
        )


@pytest.mark.parametrize(
    ("vehicle", "length_m", "names"),
    [
        ({}, 1000, {"Bridge", "Round", None}),
        ({"vehicle": "water-tender"}, 2000, {"Round", None}),
        ({"mass_t": "10,5"}, 2000, {"Round", None}),
        ({"vehicle": "water-tender", "mass_t": 9}, 1000, {"Bridge", "Round", None}),
    ],
)
def test_a_vehicle_gets_only_the_roads_that_it_can_use(server, vehicle, length_m, names):
    assert route(server, **vehicle)[1]["length_m"] == pytest.approx(length_m, abs=1)
    found = get(server.url, "api/roads", at=WEST, radius_km=2, **vehicle)[1]["features"]
    assert {x["properties"]["name"] for x in found} == names


def test_roads_around_a_swapped_position_are_refused_with_the_cause(server):
    swapped = "{1},{0}".format(*at(0, 500))
    status, reply = get(server.url, "api/roads", at=swapped, radius_km=2)
    assert status == route(server, to=swapped)[0] != 200 and "look swapped" in reply["error"]


def test_the_radius_is_on_the_ground_and_roads_say_how_sure_they_are(server):
    def within(radius_km):
        reply = get(server.url, "api/roads", at=str(at(1300, 1300)), radius_km=radius_km)
        return [x["properties"] for x in reply[1]["features"]]

    assert within(0.495) == []
    (spur,) = within(0.505)
    assert (spur["source"], spur["confirmed"], spur["dead_end"]) == ("inferred", False, True)


def test_a_new_hazard_shows_at_once_everywhere(server, road_map):
    route(server, mass_t=5)
    before = get(server.url, "api/map")[1]
    road_map.save_route("In", road_map.route(WEST, EAST))
    road_map.change_hazards([fire(450, 450, 550, 550)])
    now = get(server.url, "api/map")[1]
    assert before["version"] != now["version"] == get(server.url, "api/version")[1]["version"]
    assert [x["observed_at"] for x in now["hazards"]] == ["2026-08-01T14:00Z"]
    assert "within Fire" in now["routes"][0]["troubles"][0]
    for vehicle in ({}, {"mass_t": 5}):
        assert route(server, **vehicle)[1]["length_m"] == pytest.approx(2000, abs=1)
        found = get(server.url, "api/roads", at=WEST, radius_km=2, **vehicle)[1]["features"]
        lines = in_metres([shapely.geometry.shape(x["geometry"]) for x in found])
        assert shapely.distance(lines, shapely.box(450, 450, 550, 550)).min() >= 100


def test_every_offered_download_can_be_had(map_file):
    with Server(map_file) as server:
        offers = get(server.url, "api/downloads")[1]
        assert len(offers) == len(FORMATS)
        for offer in offers:
            status, body = get(server.url, offer["url"])
            assert status == 200 and len(body) > 100, offer


def test_a_download_is_never_older_than_the_map(server, road_map, monkeypatch):
    assert b"2026-08-01" not in get(server.url, "download/map.geojson")[1]
    road_map.change_hazards([fire(450, 450, 550, 550)])
    assert b"2026-08-01" in get(server.url, "download/map.geojson")[1]

    def overtaken(*arguments, real=downloads.export_map, **options):
        real(*arguments, **options)
        if road_map.hazards:
            road_map.change_hazards(remove="Fire")

    road_map.change_hazards([fire(0, 900, 50, 950)])
    monkeypatch.setattr(downloads, "export_map", overtaken)
    assert b"2026-08-01" not in get(server.url, "download/map.geojson")[1]


def test_tiles_hold_the_imagery_and_nothing_beyond_it(map_file, pixels):
    with Server(map_file) as server:
        zoom = get(server.url, "api/map")[1]["imagery"]["max_zoom"]
        column, row = (to_world(at(200, 160)[::-1]) * 2**zoom).astype(int)
        tile = Image.open(io.BytesIO(get(server.url, f"tiles/{zoom}/{column}/{row}")[1]))
        colour = np.median(np.asarray(tile)[..., :3], axis=(0, 1))
        assert colour == pytest.approx(np.median(pixels, axis=(1, 2)), abs=25)
        for outside in (f"{zoom}/0/0", "0/0/0", "999/1/1", f"{zoom}/{10**30}/0"):
            assert get(server.url, f"tiles/{outside}")[0] == 204


def test_nothing_is_served_without_the_token_or_changed_with_it(server, road_map):
    saved, bare = road_map.path.read_bytes(), f"http://127.0.0.1:{server.port}/"
    for path in ("", "api/map", "page/main.js", "download/map.gpx", "tiles/1/0/0"):
        for wrong in (bare, server.url[:-2] + "/", bare + "%C3%A9/"):
            assert get(wrong, path)[0] == 403
        for method in ("POST", "PUT", "DELETE"):
            assert get(server.url, path, method)[0] == 405
    for path in ("page/../app.py", "page/..%2Fapp.py", "download/map/../x.gpx", "download/map.py"):
        assert get(server.url, path)[0] == 404
    assert road_map.path.read_bytes() == saved
    assert Server(road_map.path).url.split("/")[3] != server.url.split("/")[3]


def test_a_bad_request_is_refused_with_its_cause(server, tmp_path, monkeypatch):
    profile = tmp_path / "own.toml"
    profile.write_text('based_on = "light-4x4"')
    for parameters, cause in [
        ({"vehicle": profile}, "or one of: light-4x4"),
        ({"mass": 26}, "mass is unknown"),
        ({"mass_t": [3, 26]}, "repeated"),
        *[({"mass_t": x}, "mass_t must be a number") for x in ("nan", -1, 1e9, "heavy")],
        ({"to": ""}, "to is missing"),
        ({"to": "x" * 500}, "too long"),
        ({"to": "10.0,10.0"}, "km"),
        ({"via": [WEST] * 26}, "at most 25 stops"),
    ]:
        status, reply = route(server, **parameters)
        assert status == 400 and cause in reply["error"]
    assert route(server, to="x" * 9000)[0] == 431
    monkeypatch.setattr(answers, "MOST_ROADS_LISTED", 2)
    assert "smaller radius" in get(server.url, "api/roads", at=WEST, radius_km=2)[1]["error"]
    monkeypatch.setattr(downloads, "LARGEST_BYTES", 10)
    assert "too large" in get(server.url, "download/map.geojson")[1]["error"]


def test_a_map_that_is_gone_is_not_called_up_to_date(server, road_map):
    road_map.path.unlink()
    status, reply = get(server.url, "api/version")
    assert status == 503 and road_map.path.parent.name not in reply["error"]


@pytest.mark.parametrize(("share", "host"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_on_loopback_unless_sharing_and_not_at_all_afterwards(road_map, share, host):
    def listening():
        sockets = psutil.Process().net_connections()
        return [x.laddr.ip for x in sockets if x.laddr.port == server.port]

    with Server(road_map.path, share=share) as server:
        assert listening() == [host]
        assert get(server.local_url)[0] == 200
        assert Image.open(io.BytesIO(server.qr_png(server.url))).width > 300
        with pytest.raises(FireroadError, match="in use"):
            Server(road_map.path, port=server.port).start()
    server.wait()
    assert listening() == []


def test_the_address_that_a_tablet_likeliest_reaches_comes_first(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.4", "down": "10.9.9.9"}
    cards |= {"Ethernet": "10.0.0.5", "Wi-Fi": "192.168.1.7", "Local Area* 2": "192.168.137.1"}
    found = {k: [SimpleNamespace(family=socket.AF_INET, address=x)] for k, x in cards.items()}
    states = {name: SimpleNamespace(isup=name != "down") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    order = ["Local Area* 2", "Wi-Fi", "Ethernet", "eth1", "docker0"]
    assert addresses.network_addresses() == [cards[name] for name in order]


def test_the_command_prints_an_address_that_works(map_file):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command("serve", map_file), **pipes) as process:
        try:
            reply = get(process.stdout.readline().strip(), "api/map")[1]
        finally:
            process.terminate()
        assert "█" in process.stderr.read()
    assert reply["title"] == open_map(map_file).path.stem
