"""Positions on a grid: UTM, MGRS (or USNG), and any national grid by its EPSG code."""

import math
import re
import warnings

import mgrs
from pyproj import CRS
from pyproj.exceptions import ProjError

from fireroad.errors import PlaceError
from fireroad.geo import WGS84, transformer
from fireroad.words import say

BANDS = "cdefghjklmnpqrstuvwx"  # of 8 degrees each, from 80 south
_METRES = r"(-?\d+(?:[.,]\d+)?)"
_UTM = re.compile(
    rf"(?:utm )?(\d\d?) ?([{BANDS}]),? (\d{{6,7}}(?:[.,]\d+)?) ?m?e?[,;]? {_METRES} ?m?n?"
)
_MGRS = re.compile(rf"(?:mgrs |usng )?(\d\d?) ?([{BANDS}]) ?([a-z]{{2}}) ?(\d+) ?(\d*)")
_NATIONAL = re.compile(r"epsg:? ?(\d+)[:;, ]+(.*)")
_PAIRS = (
    re.compile(r"(-?\d+(?:\.\d+)?) ?[,;/ ] ?(-?\d+(?:\.\d+)?)"),
    re.compile(rf"{_METRES}(?: ?[;/] ?|,? ){_METRES}"),
)
FEWEST_MGRS_DIGITS = 6  # a square of 100 m


def read_grid(text: str) -> tuple[float, float] | None:
    """Latitude and longitude, or None if the lower-case text is on no grid."""
    if found := _UTM.fullmatch(text):
        return _from_utm(int(found[1]), found[2], _number(found[3]), _number(found[4]))
    if found := _MGRS.fullmatch(text):
        return _from_mgrs(*found.groups())
    if found := _NATIONAL.fullmatch(text):
        pair = next(filter(None, (spelling.fullmatch(found[2]) for spelling in _PAIRS)), None)
        return pair and _from_national(f"EPSG:{found[1]}", _number(pair[1]), _number(pair[2]))
    return None


def write_grid(lat: float, lon: float, grid: str) -> str:
    """`grid` is `utm`, `mgrs` or `EPSG:CODE`."""
    if grid not in ("utm", "mgrs"):
        east, north = transformer(WGS84, _projected(grid).srs).transform(lon, lat)
        if not math.isfinite(east + north):
            raise PlaceError(
                say("{code} does not reach this place. Use another format.", code=grid.upper())
            )
        return f"{grid.upper()} {east:.0f} {north:.0f}"
    if not -80 <= lat <= 84:
        raise PlaceError(say("UTM and MGRS do not reach the poles. Use decimal degrees."))
    code = mgrs.MGRS().toMGRS(lat, lon)
    if grid == "mgrs":
        return f"{code[:3]} {code[3:5]} {code[5:10]} {code[10:]}"
    east, north = transformer(WGS84, _utm_crs(int(code[:2]), code[2] >= "N")).transform(lon, lat)
    return f"{code[:3]} {east:.0f} {north:.0f}"


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _utm_crs(zone: int, is_north: bool) -> str:
    return f"EPSG:{(32600 if is_north else 32700) + zone}"


def _is_in_band(lat: float, band: str) -> bool:
    south = -80 + 8 * BANDS.index(band)
    return south - 0.5 <= lat <= south + (12.5 if band == "x" else 8.5)


def _from_utm(zone: int, band: str, east: float, north: float) -> tuple[float, float]:
    if 1 <= zone <= 60 and 100_000 <= east <= 900_000 and 0 <= north <= 10_000_000:
        lon, lat = transformer(_utm_crs(zone, band >= "n"), WGS84).transform(east, north)
        if _is_in_band(lat, band):
            return lat, lon
        if band in "ns":  # it cannot be the band, so it is the hemisphere
            return transformer(_utm_crs(zone, band == "n"), WGS84).transform(east, north)[::-1]
    raise PlaceError(
        say(
            "{east:.0f} {north:.0f} is not in UTM zone {zone}{band}. Give the zone, the "
            "easting and then the northing.",
            east=east,
            north=north,
            zone=zone,
            band=band.upper(),
        )
    )


def _from_mgrs(zone: str, band: str, square: str, east: str, north: str) -> tuple[float, float]:
    digits = east + north
    code = f"{int(zone):02}{band}{square}{digits}".upper()
    if len(digits) not in range(FEWEST_MGRS_DIGITS, 11, 2) or len(north) not in (0, len(east)):
        raise PlaceError(
            say("{code} needs two groups of 3 to 5 digits, both of the same length.", code=code)
        )
    half = len(digits) // 2
    middle = "".join((part + "5000")[:5] for part in (digits[:half], digits[half:]))
    try:
        with warnings.catch_warnings(action="error"):
            return mgrs.MGRS().toLatLon(code[:5] + middle)
    except (mgrs.core.MGRSError, RuntimeWarning) as error:
        raise PlaceError(
            say("{code} is not an MGRS square. Check its letters.", code=code)
        ) from error


def _projected(code: str) -> CRS:
    try:
        crs = CRS.from_epsg(int(code.partition(":")[2]))
        transformer(crs.srs, WGS84)
    except (ProjError, ValueError) as error:
        raise PlaceError(
            say("{code} is not a known coordinate system. Check the code.", code=code[:40])
        ) from error
    if not crs.is_projected:
        raise PlaceError(
            say("{code} is not a grid. Give degrees as LAT,LON, with no code.", code=code.upper())
        )
    return crs


def _from_national(code: str, east: float, north: float) -> tuple[float, float]:
    return transformer(_projected(code).srs, WGS84).transform(east, north)[::-1]
