"""The GPS, on a serial port and from a log."""

import os
from functools import reduce
from operator import xor

import pytest
from PySide6.QtCore import QPointF

from fireroad.routing.positions import Position
from support import at


def sentence(spot, status="A", second=0.0):
    lat, lon = at(*spot)
    body = (
        f"GPRMC,1200{second:05.2f},{status},{int(lat):02}{lat % 1 * 60:08.5f},N,"
        f"{int(-lon):03}{-lon % 1 * 60:08.5f},W,12.0,90.0,010827,,,A"
    )
    return f"${body}*{reduce(xor, body.encode()):02X}\r\n".encode()


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="the serial port is a pseudo-terminal")
def test_a_receiver_is_followed_warns_of_a_dead_end_and_is_missed(commander):
    ours, port = os.openpty()
    receiver, sign = commander.space.receiver, commander.screen.gps.sign
    receiver.listen(os.ttyname(port))

    def drive_to(spot):
        def has_arrived():
            os.write(ours, b"\x00noise\r\n" + sentence(spot))
            return receiver.position and receiver.position.distance_m(at(*spot)) < 1

        commander.until(has_arrived)
        commander.settle()

    commander.click((800, 500))
    commander.press("Start at my position")
    assert "no GPS fix" in commander.notices
    drive_to((100, 500))
    assert (sign.text(), receiver.fix.heading_deg) == ("GPS: good fix", 90)
    commander.press("Start at my position")
    commander.press("Follow my position")
    drive_to((603, 500))
    assert commander.space.planner.answer.route.length_m == pytest.approx(197, abs=4)
    middle = commander.view.position_at(QPointF(commander.view.rect().center()))
    assert Position.distance_m(middle, at(603, 500)) < 5
    assert "Dead end" not in commander.notices
    drive_to((640, 500))
    assert "Your position: Dead end: 200 m" in commander.notices
    os.write(ours, sentence((0, 0), "V"))
    commander.until(lambda: "FIX LOST" in sign.text())
    commander.settle()
    assert "where the vehicle WAS" in commander.report
    drive_to((600, 400))
    assert "Dead end" not in commander.notices
    assert "where the vehicle WAS" not in commander.report
    os.close(ours)  # unplugged
    commander.until(lambda: "FIX LOST" in sign.text())
    os.close(port)


def test_a_replayed_log_says_that_it_is_one_and_goes_stale_at_its_end(commander, tmp_path):
    log = tmp_path / "drive.nmea"
    log.write_bytes(b"".join(sentence((100 + 10 * i, 500), second=i / 20) for i in range(5)))
    commander.drop(log)
    sign = commander.screen.gps.sign
    commander.until(lambda: "SILENT" in sign.text())
    assert sign.text().startswith("REPLAY")
    assert commander.space.receiver.fix.position.distance_m(at(140, 500)) < 1
