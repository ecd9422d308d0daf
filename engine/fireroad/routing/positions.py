"""Positions as people type them: latitude first, unless letters say otherwise."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import shapely

from fireroad.errors import PlaceError
from fireroad.geo import GEOD
from fireroad.routing.grids import read_grid, write_grid
from fireroad.words import say

Spot: TypeAlias = str | tuple[float, float]  # a position as typed, a name, or (lat, lon)

LONGEST_TEXT = 200
FORMATS = ("decimal", "ddm", "dms", "utm", "mgrs", "geo")
_DECIMAL_PAIRS = (
    re.compile(r"([-+]?\d+(?:\.\d+)?)°? ?[,; ] ?([-+]?\d+(?:\.\d+)?)°?"),
    re.compile(r"([-+]?\d+(?:,\d+)?)°? ?(?:; ?|,? )([-+]?\d+(?:,\d+)?)°?"),
)
# Portuguese, Spanish and French speakers write O for west.
_SIGNS = {"n": 1, "s": -1, "e": 1, "w": -1, "o": -1}
_ANGLE = r"(\d[\d.,°º'′’\"″” ]*?)"  # noqa: RUF001
_LETTER, _BETWEEN = "([nsewo])", "[,; ]*"
_LETTER_AFTER = re.compile(_BETWEEN.join([_ANGLE + _LETTER] * 2))
_LETTER_BEFORE = re.compile(_BETWEEN.join([f"{_LETTER} ?{_ANGLE}"] * 2))


class Position(NamedTuple):
    lat: float
    lon: float

    def __str__(self) -> str:
        return f"{self.lat:.6f},{self.lon:.6f}"

    @classmethod
    def of(cls, lonlat: Iterable[float]) -> "Position":
        lon, lat = map(float, lonlat)
        return cls(lat, lon)

    @property
    def lonlat(self) -> list[float]:
        return [round(self.lon, 7), round(self.lat, 7)]

    @property
    def point(self) -> shapely.Point:
        return shapely.Point(self.lon, self.lat)

    def distance_m(self, other: "Position") -> float:
        return GEOD.inv(self.lon, self.lat, other.lon, other.lat)[2]

    def written(self, spelling: str = "decimal") -> str:
        """In one of FORMATS, or on the grid of an `EPSG:CODE`."""
        spelling = spelling.lower()
        if spelling in ("decimal", "geo"):
            return f"geo:{self}" if spelling == "geo" else str(self)
        if spelling in ("ddm", "dms"):
            return f"{_angle(self.lat, 'NS', spelling)} {_angle(self.lon, 'EW', spelling)}"
        if spelling in ("utm", "mgrs") or spelling.startswith("epsg:"):
            return write_grid(self.lat, self.lon, spelling)
        raise PlaceError(
            say(
                "{spelling} is not a position format. Use {choices} or EPSG:CODE.",
                spelling=spelling,
                choices=", ".join(FORMATS),
            )
        )


def _angle(degrees: float, letters: str, spelling: str) -> str:
    if spelling == "ddm":
        whole, thousandths = divmod(round(abs(degrees) * 60_000), 60_000)
        return f"{whole}°{thousandths / 1000:06.3f}'{letters[degrees < 0]}"
    minutes, tenths = divmod(round(abs(degrees) * 36_000), 600)
    return f"{letters[degrees < 0]}{minutes // 60} {minutes % 60:02} {tenths / 10:04.1f}"


class NotAPositionError(PlaceError):
    """The text has the shape of no position, so it may be a name."""


def parse_position(place: Spot) -> Position:
    """Read `39.5561,-7.9953`, `39°33.366'N 7°59.718'W`, their like, a grid, or `(lat, lon)`."""
    found = _read(place) if isinstance(place, str) else place
    if found is None:
        raise NotAPositionError(
            say(
                "{place!r} is not a position. Give latitude and longitude, such as "
                '39.5561,-7.9953 or "N39 33 22 W7 59 43".',
                place=str(place)[:60],
            )
        )
    lat, lon = map(float, found)
    if not (abs(lat) <= 90 and abs(lon) <= 180):
        raise PlaceError(
            say(
                "{lat}, {lon} is not on Earth. Give the latitude (up to 90) first, then the "
                "longitude (up to 180).",
                lat=lat,
                lon=lon,
            )
        )
    return Position(lat, lon)


def _read(text: str) -> tuple[float, float] | None:
    bare = " ".join(text.lower().replace("\N{MINUS SIGN}", "-").split()).strip("() ")
    if bare.startswith("geo:"):
        bare = re.split("[?;]", bare.removeprefix("geo:"))[0]
    # "39,55" is more likely half a position, with a decimal comma, than two whole degrees.
    if len(bare) > LONGEST_TEXT or re.fullmatch(r"[-+]?\d+,\d+", bare):
        return None
    for spelling in _DECIMAL_PAIRS:
        if found := spelling.fullmatch(bare):
            return float(found[1].replace(",", ".")), float(found[2].replace(",", "."))
    if found := _LETTER_AFTER.fullmatch(bare):
        return _lettered({found[2]: found[1], found[4]: found[3]})
    if found := _LETTER_BEFORE.fullmatch(bare):
        return _lettered({found[1]: found[2], found[3]: found[4]})
    return read_grid(bare)


def _lettered(angles: dict[str, str]) -> tuple[float, float] | None:
    by_axis = {}
    for letter, angle in angles.items():
        parts = [float(x.replace(",", ".")) for x in re.findall(r"\d+(?:[.,]\d+)?", angle)]
        if len(parts) > 3 or any(x >= 60 for x in parts[1:]) or any(x % 1 for x in parts[:-1]):
            return None
        degrees = sum(part / 60**place for place, part in enumerate(parts))
        by_axis["lat" if letter in "ns" else "lon"] = _SIGNS[letter] * degrees
    return (by_axis["lat"], by_axis["lon"]) if len(by_axis) == 2 else None
