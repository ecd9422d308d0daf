"""Corrections that come back as a GPX track."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crews import (
    LINK,
    ROADS,
    contents,
    edits_from,
    gpx,
    metres,
    nearest,
    told,
)
from fireroad import open_map
from fireroad.corrections import import_corrections
from fireroad.errors import FireroadError
from fireroad.routing.places import Place
from fireroad.store.update import add_surveys
from fireroad_export.formats import export_map
from support import REAL_DATA, at, fire, fireroad, map_of, needs_real_data, road


@pytest.fixture
def base(tmp_path):
    return map_of(tmp_path / "base.gpkg", ROADS)


def test_a_rounded_waypoint_neither_doubles_a_place_nor_brings_one_back(base, tmp_path):
    places = [Place(at(900, 500), "Quarry", "safe"), Place(at(9, 500), "Tank", "water")]
    base.change_places(places)
    base.change_places(remove="Quarry")
    spot = '<wpt lat="{:.5f}" lon="{:.5f}"><name>{}</name></wpt>'
    more = "".join(spot.format(*x.position, x.name.upper()) for x in places)
    said = told(base, gpx(tmp_path / "t.gpx", ([(0, 500), (300, 500)], 30), more=more))
    assert "Left alone: QUARRY" in said and [x.name for x in base.places] == ["Tank"]


@pytest.mark.parametrize("time", ["", "<time>1970-01-01T00:00:00Z</time>"])
def test_an_export_that_another_program_saved_again_confirms_nothing(base, tmp_path, time):
    base.change_hazards([fire(450, 450, 550, 550, 50)])
    export_map(base, plan := tmp_path / "plan.gpx")
    text, before = plan.read_text("utf-8").replace('"Fireroad"', '"Other"'), contents(base)
    plan.write_text(re.sub("(<trkpt[^>]*)/>", rf"\1>{time}</trkpt>", text), "utf-8")
    with pytest.raises(FireroadError, match="no track with times"):
        import_corrections(base, plan)
    assert contents(base) == before


@settings(max_examples=8)
@given(seed=st.integers(0, 999), noise_m=st.floats(0, 5), kmh=st.floats(12, 50))
def test_a_drive_confirms_what_it_followed_and_adds_the_rest_once(
    tmp_path_factory, seed, noise_m, kmh
):
    base = map_of(tmp_path_factory.mktemp("drive") / "base.gpkg", ROADS)
    way = [(-200, 500), (300, 500), *LINK.coords, (700, 350)]
    track = gpx(base.path.with_name("t.gpx"), (way + way[-2::-1], kmh), noise_m=noise_m, seed=seed)
    assert "beyond this map" in told(base, track)
    assert metres(base, "edited") == pytest.approx(300 + 300 + 412 + 150, abs=35)
    assert metres(base, "detected") == pytest.approx(400 + 300 + 150, abs=25)
    assert base.info()["dead_end_m"] == 0 and base.info()["map_edges"] == 2
    assert edits_from(base, track) == 0


def test_a_drive_closes_a_gap_but_a_walk_adds_nothing(tmp_path):
    roads = [road((0, 500), (490, 500)), road((512, 500), (1000, 500)), road((0, 522), (900, 522))]
    base = map_of(tmp_path / "base.gpkg", roads)
    spot = '<wpt lat="{}" lon="{}"><name>Poço</name><sym>Water Source</sym></wpt>'.format(*at(9, 9))
    legs = ([(0, 503), (800, 503)], 25), ([(800, 503), (800, 200)], 4)
    assert "walked" in told(base, gpx(tmp_path / "t.gpx", *legs, noise_m=1, more=spot))
    assert base.route(at(10, 500), at(780, 500)).unverified_m == 0
    assert metres(base, "edited") == pytest.approx(800, abs=25)
    assert not nearest(base, 400, 522).is_confirmed
    assert [(x.name, x.kind) for x in base.places] == [("Poço", "water")]


def test_a_drive_neither_opens_a_road_nor_brings_back_a_deleted_one(base, tmp_path):
    base.edit.close(at(500, 500))
    base.edit.delete(at(700, 300))
    track = gpx(tmp_path / "t.gpx", ([(0, 507), (707, 507), (707, 200)], 25))
    done = fireroad("import", base.path, track)
    assert "still closed" in done.stdout and "(a deleted road)" in done.stdout
    assert base.route(at(10, 500), at(990, 500)).cut_off
    assert base.info()["length_m"] == pytest.approx(1300, abs=1)


@needs_real_data
def test_a_real_drive_becomes_one_piece_of_road_and_a_real_hike_next_to_none(tmp_path):
    for name, least_m, most_m in (
        ("around-visnjan-with-car", 1000, 2800),
        ("korita-zbevnica", 0, 500),
    ):
        add_surveys(path := tmp_path / f"{name}.gpkg", [])
        track = REAL_DATA / "gps" / f"{name}.gpx"
        import_corrections(base := open_map(path), track)
        assert least_m <= metres(base, "edited") <= most_m
        assert edits_from(base, track) == 0
