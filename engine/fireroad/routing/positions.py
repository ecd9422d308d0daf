"""Positions as people type them: latitude first."""

import re
from typing import NamedTuple

from fireroad.errors import PlaceError

_NUMBER = r"([-+]?\d+(?:{mark}\d+)?)\s*°?"
_POINT, _COMMA = _NUMBER.format(mark=r"\."), _NUMBER.format(mark=",")
_SPELLINGS = (
    re.compile(rf"{_POINT}\s*[,;\s]\s*{_POINT}"),
    re.compile(rf"{_COMMA}\s*(?:;|,?\s)\s*{_COMMA}"),
)
LONGEST_TEXT = 200


class Position(NamedTuple):
    lat: float
    lon: float

    def __str__(self) -> str:
        return f"{self.lat:.6f},{self.lon:.6f}"


def parse_position(place: str | tuple[float, float]) -> Position:
    """Read `39.5561,-7.9953`, `39,5561; -7,9953`, `geo:39.5561,-7.9953` or `(lat, lon)`."""
    lat, lon = _numbers(place) if isinstance(place, str) else place
    if not (abs(lat) <= 90 and abs(lon) <= 180):
        raise PlaceError(
            f"{lat}, {lon} is not on Earth. Give the latitude (up to 90) first, "
            "then the longitude (up to 180)."
        )
    return Position(float(lat), float(lon))


def _numbers(text: str) -> tuple[float, float]:
    bare = " ".join(text.lower().replace("\N{MINUS SIGN}", "-").split()).strip("() ")
    # "39,55" is more likely half a position, with a decimal comma, than two whole degrees.
    is_clear = len(text) <= LONGEST_TEXT and not re.fullmatch(r"[-+]?\d+,\d+", bare)
    for spelling in _SPELLINGS if is_clear else ():
        if found := spelling.fullmatch(bare.removeprefix("geo:")):
            return float(found[1].replace(",", ".")), float(found[2].replace(",", "."))
    raise PlaceError(
        f"{text[:60]!r} is not a position. Give latitude and longitude in decimal degrees, "
        "such as 39.5561,-7.9953."
    )
