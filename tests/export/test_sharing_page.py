"""The tablets' page in headless Chromium, at a tablet's size and by touch."""

import base64
import io
import json
import os
import shutil

import numpy as np
import pytest
from PIL import Image, ImageColor
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.ui import Select, WebDriverWait

from fireroad import open_map
from fireroad.routing.hazards import Hazard
from fireroad.routing.places import Place
from fireroad_export import looks
from fireroad_export.server import Server
from support import at, fire, known, map_of, road

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs chromium and chromedriver")

FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
MARKUP = "<img src=x onerror=alert(1)> \"São\" & 'co' {{7*7}}"


class Tablet:
    def __init__(self, browser):
        self.browser = browser

    def open(self, url, width=1280, height=800):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.browser.get(url)
        self.sees("#status", "Up to date")

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def until(self, check):
        return WebDriverWait(self.browser, 40, 0.1).until(lambda _: check())

    def sees(self, selector, text):
        self.until(lambda: text in self.find(selector).text)

    def press(self, selector):
        self.find(selector).click()

    def touch(self, *strokes):
        """Each is one finger's first and last offset from the map's middle."""
        actions = ActionBuilder(self.browser, PointerInput("touch", "unused"))
        for number, (first, last) in enumerate(strokes):
            finger = actions.add_pointer_input("touch", f"finger {number}")
            finger.create_pointer_move(0, *first, origin=self.find("#map"))
            finger.create_pointer_down(button=0)
            finger.create_pointer_move(50, *last, origin=self.find("#map"))
            finger.create_pointer_up(0)
        actions.perform()

    def tap(self, x, y, button):
        self.touch(((x, y), (x + 3, y + 3)))
        self.press(button)

    def picture(self):
        data = self.browser.execute_script("return document.getElementById('map').toDataURL()")
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(data.split(",")[1]))))[..., :3]

    def shows(self, look):
        return (self.picture() == ImageColor.getrgb(look.colour)).all(axis=-1).sum() > 50

    def requests(self):
        events = [json.loads(x["message"])["message"] for x in self.browser.get_log("performance")]
        sent = [x for x in events if x["method"] == "Network.requestWillBeSent"]
        return [x["params"]["request"]["url"] for x in sent]


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*FLAGS, *["--no-sandbox"] * is_root):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(DRIVER))


@pytest.fixture(scope="module")
def browser():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("SE_OFFLINE", "SE_AVOID_STATS"):  # Selenium fetches and reports nothing
            patch.setenv(name, "true")
        with start_browser() as running:
            yield running


@pytest.fixture
def tablet(browser):
    browser.get("about:blank")
    for log in ("performance", "browser"):
        browser.get_log(log)
    return Tablet(browser)


@pytest.fixture
def ring(tmp_path):
    roads = [
        known((0, 500), (1000, 500), weight_limit_t=10),
        road((0, 500), (0, 0), (1000, 0), (1000, 500)),
        road((1000, 500), (1000, 900), source="inferred"),
    ]
    return map_of(tmp_path / "ring.gpkg", roads)


def test_taps_give_a_route_over_the_imagery_and_nothing_else_is_contacted(
    tablet, map_file, tmp_path
):
    with Server(map_file) as server:
        tablet.open(server.url)
        tablet.until(lambda: len(np.unique(tablet.picture()[250:300, 500:600, 1])) > 20)
        assert tablet.shows(looks.ROADS["detected"]) and not tablet.shows(looks.ROUTE)
        tablet.tap(-300, 120, "#start-here")
        tablet.tap(100, -140, "#go-here")
        tablet.sees("#planned", "nobody has confirmed")
        spots = [tablet.find(x).get_property("value") for x in ("#from", "#to")]
        assert open_map(map_file).locate(spots[1]).distance_m(at(272, 76)) < 25
        steps = tablet.find("#directions").text.splitlines()
        assert steps == open_map(map_file).route(*spots).directions
        tablet.until(lambda: tablet.shows(looks.ROUTE))

        tablet.press("[data-tab=legend]")
        assert all(x.label in tablet.find("#legend").text for x in looks.ROADS.values())
        saving = {"behavior": "allow", "downloadPath": str(tmp_path)}
        tablet.browser.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
        tablet.press("[data-tab=downloads]")
        tablet.sees("#downloads", "OsmAnd")
        tablet.press("[data-url$='.gpx']")
        tablet.until((tmp_path / "clean.gpx").exists)

        requests = [x for x in tablet.requests() if not x.startswith("data:")]
        assert any("/tiles/" in x for x in requests)
        assert [x for x in requests if not x.startswith(server.url)] == []
        assert tablet.browser.get_log("browser") == []


def test_a_closure_that_changes_the_route_raises_the_banner(tablet, ring):
    ring.change_places([Place(at(0, 500), "Engine 4", "unit")])
    with Server(ring.path) as server:
        tablet.open(server.url)
        Select(tablet.find("#unit")).select_by_visible_text("Engine 4")
        tablet.find("#to").send_keys(at(1000, 500).written("mgrs"), "\n")
        tablet.sees("#planned", "1.0 km")
        assert not tablet.find("#changed").is_displayed()
        ring.edit.close(at(500, 500))
        tablet.sees("#changed", "YOUR ROUTE HAS CHANGED")
        tablet.browser.execute_script("sessionStorage.clear()")


def test_a_new_fire_changes_the_route_and_a_lost_connection_is_plain(tablet, ring):
    ring.change_places([Place(at(0, 500), "Engine 4", "unit")])
    ring.save_route("Direct", ring.route("Engine 4", at(1000, 500)))
    with Server(ring.path) as server:
        tablet.open(server.url)
        Select(tablet.find("#unit")).select_by_visible_text("Engine 4")
        tablet.find("#to").send_keys(at(1000, 500).written("mgrs"), "\n")
        tablet.sees("#planned", "1.0 km")
        assert not tablet.find("#changed").is_displayed()
        ring.change_hazards([fire(450, 450, 550, 550)])
        tablet.sees("#planned", "2.0 km")
        assert tablet.find("#changed").is_displayed()
        tablet.until(lambda: tablet.shows(looks.HAZARD) and tablet.shows(looks.ROADS["closed"]))
        tablet.press("[data-tab=hazards]")
        tablet.sees("#hazards", "observed Aug")
        tablet.press("[data-tab=saved]")
        tablet.sees("#saved", "within Fire")
    tablet.sees("#status", "NO CONNECTION. Hazards and routes are as of")
    assert tablet.shows(looks.HAZARD) and tablet.shows(looks.ROUTE)
    tablet.press("[data-tab=route]")
    tablet.tap(0, 260, "#go-here")  # where that button comes up
    tablet.sees("#planned", "does not answer")
    assert "2.0 km" in tablet.find("#planned").text and tablet.shows(looks.ROUTE)
    with Server(ring.path, port=server.port):
        tablet.sees("#status", "Scan the code on the laptop again")


def test_the_chosen_vehicle_outlasts_a_reload(tablet, ring):
    with Server(ring.path) as server:
        tablet.open(server.url)
        Select(tablet.find("#vehicle")).select_by_value("water-tender")
        tablet.find("#from").send_keys(str(at(0, 500)), "\n")
        tablet.find("#to").send_keys(str(at(1000, 500)), "\n")
        tablet.sees("#planned", "2.0 km")
        tablet.browser.refresh()
        tablet.sees("#planned", "2.0 km")
        tablet.until(lambda: tablet.shows(looks.ROADS["closed"]))


def test_upright_it_takes_gloves_and_names_stay_text(tablet, ring):
    ring.change_places([Place(at(0, 500), MARKUP, "unit")])
    ring.change_hazards([Hazard(at(500, 950).point, MARKUP)])
    ring.save_route(MARKUP, ring.route(at(0, 500), at(1000, 500)))
    with Server(ring.path) as server:
        tablet.open(server.url, 800, 1280)
        tablet.find("#from").send_keys(MARKUP, "\n")
        tablet.find("#to").send_keys("<b>nowhere", "\n")
        tablet.sees("#planned", "'<b>nowhere' is not a position")
        for tab in ("route", "hazards", "saved"):
            tablet.press(f"[data-tab={tab}]")
            tablet.sees(f"#{tab}", MARKUP)
            controls = tablet.browser.find_elements("css selector", "button, input, select")
            assert min(min(x.size.values()) for x in controls if x.is_displayed()) >= 60
        assert tablet.browser.find_elements("css selector", "img") == []

        def unmapped():
            return (tablet.picture() == ImageColor.getrgb(looks.UNMAPPED.colour)).all(-1).mean()

        assert unmapped() > 0.2
        tablet.touch(((-40, 0), (-160, 0)), ((40, 0), (160, 0)))
        tablet.until(lambda: unmapped() < 0.01)
        assert not tablet.find("#tapped").is_displayed()
