"""Whatever is typed or saved, our own parsers give a sound value or one plain error."""

import math
import re
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fireroad import FireroadError
from fireroad.routing.positions import FORMATS, Position, parse_position
from fireroad.routing.vehicles import SIZES, find_vehicle
from fireroad.store.hazard_files import read_hazards
from fireroad.store.place_files import read_places
from fireroad.store.times import observed

ODD = [
    *("", " ", "\n", "\r", "\0", '"', "'", ",", ";", ".", "-", "/", ":", "=", "[", "{", "#", "°"),
    *("0", "9", "60", "90", "999999", "9" * 40, "9" * 5000, "1e999", "nan", "inf", "٣", "²", "ß"),
]
POSITIONS = [
    *("39.5561, -7.9953", "39,5561; -7,9953", "39°33.366'N 7°59.718'W", "N39 33 22 W7 59 43"),
    *("29S 586300 4378900", "29S ND 8630 7890", "geo:39.5561,-7.9953", "EPSG:3763 11000 -11000"),
]
TIMES = ["2026-08-31T14:00+01:00", "31/08/2026 9:05", "8/31/26", "31-Aug-26", "0001-01-01T00:00+01"]
PROFILE = """name = "Truck"
based_on = "brush-engine"
width_m = 2.8
[speed_kmh]
track = 12
[slope_factor]
10 = 0.5
"""
TABLES = [
    "latitude,longitude,scan,track,acq_date,acq_time\n39.55,-7.99,0.4,0.6,2026-08-31,1430\n",
    'Name;Kind;Position\r\n"Tank";water;29S 586300 4378900\r\nB;unit;39,5 -7,9\r\n',
]


@st.composite
def mangled(draw, samples):
    """A right value, with a few of its words and signs replaced."""
    parts = re.findall(r"\d+|\w+|.", draw(st.sampled_from(samples)), re.DOTALL)
    for _ in range(draw(st.integers(1, 3))):
        new = st.sampled_from(ODD) | st.sampled_from(parts) | st.integers(0, 40_000).map(str)
        parts[draw(st.integers(0, len(parts) - 1))] = draw(new | st.text(max_size=3))
    return "".join(parts)


def saved(samples):
    encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    text = st.builds(str.encode, mangled(samples), encodings, st.just("replace"))
    return st.one_of(text, text, text, st.binary(max_size=60))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@given(mangled(POSITIONS) | st.text(max_size=30))
def test_positions(text):
    with suppress(FireroadError):
        lat, lon = parse_position(text)
        assert abs(lat) <= 90 and abs(lon) <= 180


@given(st.floats(-79.9, 83.9), st.floats(-180, 180), st.sampled_from(FORMATS))
def test_a_written_position_is_read_back(lat, lon, spelling):
    position = Position(lat, lon)
    assert parse_position(position.written(spelling)).distance_m(position) < 3


@given(st.floats(-90, 90), st.floats(-180, 180), mangled(["EPSG:3763", "utm"]))
def test_position_formats(lat, lon, spelling):
    with suppress(FireroadError):
        assert not re.search("inf|nan", Position(lat, lon).written(spelling))


@given(saved([PROFILE]))
@example(PROFILE.replace("10 =", "nan =").encode())
@example(b"a = " + b"[" * 5000)
def test_vehicle_profiles(folder, content):
    (path := folder / "truck.toml").write_bytes(content)
    with suppress(FireroadError):
        vehicle = find_vehicle(path)
        numbers = [getattr(vehicle, name) for name in SIZES] + [x for _, x in vehicle.speed_kmh]
        assert all(0 < x < math.inf for x in numbers)
        assert all(0 <= grade < math.inf and 0 < x <= 1 for grade, x in vehicle.slope_factor)


@given(st.text(max_size=20) | st.sampled_from(ODD))
def test_vehicle_names(name):
    with pytest.raises(FireroadError):
        find_vehicle(name + "?")


@given(saved(TABLES))
def test_tables(folder, content):
    (path := folder / "table.csv").write_bytes(content)
    with suppress(FireroadError):
        assert all(abs(x.position.lat) <= 90 and x.name for x in read_places(path))
    with suppress(FireroadError):
        for hazard in read_hazards(path):
            assert hazard.shape.is_valid and hazard.shape.area < 1


def test_a_short_table_keeps_its_accents_and_may_have_exponents(tmp_path):
    text = "name,lat,lon\nDepósito Sul,3.95561E+01,\N{MINUS SIGN}7.9953\n"
    (path := tmp_path / "a.csv").write_bytes(text.encode())
    assert [(x.name, x.position) for x in read_places(path)] == [
        ("Depósito Sul", (39.5561, -7.9953))
    ]


@given(
    mangled(TIMES) | st.floats() | st.integers(),
    st.just("") | mangled(["1430", "2:30 PM"]),
    st.sampled_from([None, True, False]),
)
def test_times(date, clock, day_first):
    try:
        assert datetime.fromisoformat(observed(date, clock, day_first))
    except ValueError as error:
        assert "Write it as" in str(error)
