"""The vehicle's own position, from an NMEA receiver or from a log of one."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from threading import Event
from time import monotonic
from typing import NamedTuple

import serial
from pynmeagps import NMEAMessageError, NMEAParseError, NMEAReader, NMEATypeError
from serial.tools.list_ports import comports

from fireroad.errors import FireroadError
from fireroad.routing.positions import Position
from fireroad.words import say

BAUD_RATES = (9600, 4800, 38400, 115200)
SILENCE_S = 2.5  # receivers speak every second, so this much without a sentence is the wrong rate
LONGEST_LINE = 400
SLOWEST_KNOTS = 1.5  # a slower receiver's heading is noise
LONGEST_REPLAY_PAUSE_S = 10
GUESSED_MODES = ("N", "E", "M")  # no fix, dead reckoning, typed in
GUESSED_QUALITIES = (0, 6, 7)

log = logging.getLogger(__name__)


class Fix(NamedTuple):
    position: Position | None  # None while the receiver sees too few satellites
    heading_deg: float | None
    second: float | None  # of the day


def ports() -> dict[str, str]:
    """Each serial or USB port, with its description."""
    return {port.device: port.description for port in comports()}


def read_fix(line: bytes) -> Fix | None:
    """None for a garbled sentence, or one that says nothing of the position."""
    with suppress(NMEAParseError, NMEAMessageError, NMEATypeError, ValueError, AttributeError):
        said = NMEAReader.parse(line[line.index(b"$") :].strip() + b"\r\n")
        if said.msgID == "RMC":
            is_valid = said.status == "A" and getattr(said, "posMode", "") not in GUESSED_MODES
        elif said.msgID == "GGA":
            is_valid = said.quality not in ("", *GUESSED_QUALITIES)
        else:
            return None
        position = Position(float(said.lat), float(said.lon)) if is_valid else None
        if position and not (abs(position.lat) <= 90 and abs(position.lon) <= 180):
            return None
        is_moving = (getattr(said, "spd", 0) or 0) >= SLOWEST_KNOTS and said.cog != ""
        at = said.time
        second = at.hour * 3600 + at.minute * 60 + at.second + at.microsecond / 1e6 if at else None
        return Fix(position, float(said.cog) if is_moving else None, second)
    return None


def listen(port: str, stop: Event) -> Iterator[Fix]:
    """Finds the receiver's speed, and waits for one that was unplugged to come back."""
    has_warned = False
    for baud_rate in cycle(BAUD_RATES):
        try:
            with serial.Serial(port, baud_rate, timeout=0.25) as receiver:
                heard_s = monotonic()
                while monotonic() - heard_s < SILENCE_S and not stop.is_set():
                    if fix := read_fix(receiver.readline(LONGEST_LINE)):
                        heard_s = monotonic()
                        yield fix
        except OSError as error:
            if not has_warned:
                cause = os.strerror(error.errno) if error.errno else error
                log.warning(
                    say(
                        "The GPS at {port} cannot be read: {cause}. Check its cable, and close "
                        "any other program that uses it.",
                        port=port,
                        cause=cause,
                    )
                )
            has_warned = True
            yield Fix(None, None, None)
            stop.wait(1)
        if stop.is_set():
            return


def replay(path: Path, stop: Event) -> Iterator[Fix]:
    """At the pace of its own clock."""
    last = None
    with path.open("rb") as file:
        for fix in filter(None, map(read_fix, iter(lambda: file.readline(LONGEST_LINE), b""))):
            pause_s = fix.second - last.second if last and last.second and fix.second else 0
            if stop.wait(min(max(pause_s, 0), LONGEST_REPLAY_PAUSE_S)):
                return
            yield (last := fix)
    if last is None:
        raise FireroadError(say("{path} holds no GPS positions. Use an NMEA log.", path=path))
