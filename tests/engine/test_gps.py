from functools import reduce
from operator import xor
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireroad import FireroadError
from fireroad.gps import read_fix, replay
from support import REAL_DATA, needs_real_data

RMC = "GPRMC,120000.00,A,3933.366,N,00759.718,W,12.0,271.5,010827,,,A"
GGA = "GNGGA,120000.00,3933.366,N,00759.718,W,1,08,0.9,400.0,M,50.0,M,,"


def signed(body):
    return f"${body}*{reduce(xor, body.encode(), 0):02X}\r\n".encode()


def test_a_sentence_gives_position_and_heading():
    assert read_fix(signed(RMC)) == (pytest.approx((39.5561, -7.9953)), 271.5, 43200)
    assert read_fix(signed(GGA)).position == pytest.approx((39.5561, -7.9953))
    assert read_fix(signed(RMC.replace("12.0", "0.2"))).heading_deg is None


@pytest.mark.parametrize(
    "body",
    [
        RMC.replace(",A,", ",V,"),
        RMC[:-1] + "E",
        GGA.replace("W,1", "W,0"),
        GGA.replace("W,1", "W,6"),
    ],
)
def test_a_position_that_the_receiver_doubts_is_not_used(body):
    assert read_fix(signed(body)).position is None


def test_a_garbled_sentence_is_dropped():
    assert read_fix(signed(RMC).replace(b"3933", b"3833")) is None


@given(
    st.sampled_from([RMC, GGA]),
    st.integers(0, 14),
    st.text("0123456789.,-NSEWAVnaif*$", max_size=9),
)
def test_any_sentence_gives_a_place_on_earth_or_nothing(body, number, text):
    fields = body.split(",")
    fields[number : number + 1] = [text]
    if (fix := read_fix(signed(",".join(fields)))) and fix.position:
        assert abs(fix.position.lat) <= 90
        assert abs(fix.position.lon) <= 180


def test_a_file_that_is_no_log_is_refused(tmp_path):
    (tmp_path / "a.nmea").write_bytes(bytes(range(256)) * 99)
    with pytest.raises(FireroadError, match="no GPS positions"):
        list(replay(tmp_path / "a.nmea", Event()))


@needs_real_data
@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("haicom-305N", (-27.211, 153.052)),
        ("neo-m8n", (44.069, -121.314)),
        ("ublox-zed-f9p-nmea", (-45.878, 170.5)),
    ],
)
def test_real_receivers_are_understood(name, place):
    lines = (REAL_DATA / "gps" / f"{name}.nmea").read_bytes().splitlines()
    positions = [fix.position for fix in map(read_fix, lines) if fix and fix.position]
    assert len(positions) > 20
    assert all(position == pytest.approx(place, abs=0.01) for position in positions)
