"""Vehicle profiles: the built-in ones, and a user's own in a TOML file."""

import os
import re
import tomllib
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from fireroad.errors import VehicleError
from fireroad.words import noted, say

LARGEST_FILE_BYTES = 100_000
DEFAULT_VEHICLE = noted("light-4x4")
# `track` is one of unknown quality, and so is any road of no stated class.
ROAD_SPEEDS_KMH = {
    "motorway": 90.0,
    "trunk": 80.0,
    "primary": 65.0,
    "secondary": 55.0,
    "tertiary": 45.0,
    "unclassified": 35.0,
    "residential": 30.0,
    "living_street": 10.0,
    "service": 20.0,
    "track": 20.0,
    "grade1": 25.0,
    "grade2": 20.0,
    "grade3": 15.0,
    "grade4": 10.0,
    "grade5": 5.0,
}


@dataclass(frozen=True)
class Vehicle:
    name: str
    width_m: float  # of the narrowest road that it can use
    height_m: float
    mass_t: float
    grade_pct: float  # the steepest that it can climb
    speed_kmh: tuple[tuple[str, float], ...]
    slope_factor: tuple[tuple[float, float], ...]  # a grade in percent, and the share of the speed

    def __str__(self) -> str:
        return say(self.name) if self.name in VEHICLES else self.name

    def to_dict(self) -> dict[str, Any]:
        plain = {field.name: getattr(self, field.name) for field in fields(self)}
        return plain | {"speed_kmh": dict(self.speed_kmh), "slope_factor": dict(self.slope_factor)}


def _built_in(
    name: str, size: tuple[float, float, float], grade_pct: float, pace: float, track_kmh: float
) -> Vehicle:
    tracks = track_kmh / ROAD_SPEEDS_KMH["track"]
    speeds = tuple(
        (kind, round(kmh * (tracks if kind.startswith(("track", "grade")) else pace), 1))
        for kind, kmh in ROAD_SPEEDS_KMH.items()
    )
    return Vehicle(name, *size, grade_pct, speeds, ((grade_pct / 4, 1.0), (grade_pct, 0.4)))


VEHICLES = {
    vehicle.name: vehicle
    for vehicle in (
        _built_in(DEFAULT_VEHICLE, (2.5, 2.3, 3.5), 30, pace=1.0, track_kmh=20),
        _built_in(noted("brush-engine"), (3.0, 2.8, 8.8), 25, pace=0.9, track_kmh=15),
        _built_in(noted("wildland-engine"), (3.0, 3.5, 16.0), 20, pace=0.85, track_kmh=15),
        _built_in(noted("water-tender"), (4.0, 4.0, 26.0), 16, pace=0.75, track_kmh=10),
    )
}
SIZES = {"width_m": 10, "height_m": 10, "mass_t": 200, "grade_pct": 100}  # and the most of each


def find_vehicle(vehicle: Vehicle | str | Path) -> Vehicle:
    """A built-in profile by name, or the one in a TOML file."""
    if isinstance(vehicle, Vehicle):
        return vehicle
    if found := VEHICLES.get("-".join(str(vehicle).lower().replace("_", " ").split())):
        return found
    path = Path(vehicle)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a very long name)
        raise VehicleError(
            say(
                "There is no vehicle {vehicle}. Give a TOML file or one of: {choices}.",
                vehicle=str(vehicle)[:200],
                choices=", ".join(VEHICLES),
            )
        )
    try:
        if path.stat().st_size > LARGEST_FILE_BYTES:
            raise ValueError(say("it is larger than {most:,} bytes", most=LARGEST_FILE_BYTES))
        return _from_table(tomllib.loads(path.read_text("utf-8-sig")), path.stem)
    except (ValueError, RecursionError) as error:
        raise VehicleError(
            say(
                "{path} is not a vehicle profile: {error}. `fireroad vehicles` shows an example.",
                path=path,
                error=error,
            )
        ) from error


def _from_table(table: dict[str, Any], name: str) -> Vehicle:
    table = {key.lower(): value for key, value in table.items()}
    _check_keys(table, ["name", "based_on", *SIZES, "speed_kmh", "slope_factor"])
    missing = [key for key in SIZES if key not in table]
    if missing and "based_on" not in table:
        raise ValueError(say("it needs {choices}, or based_on", choices=", ".join(missing)))
    _check_keys({str(table.get("based_on", DEFAULT_VEHICLE)).lower(): 0}, list(VEHICLES))
    base = VEHICLES[str(table.get("based_on", DEFAULT_VEHICLE)).lower()]
    speeds, slopes = table.get("speed_kmh", {}), table.get("slope_factor", {})
    if not isinstance(speeds, dict) or not isinstance(slopes, dict):
        raise ValueError(say("speed_kmh and slope_factor must be tables"))
    speeds = {key.lower(): _number(key, value, 200) for key, value in speeds.items()}
    _check_keys(speeds, list(ROAD_SPEEDS_KMH))
    sizes: dict[str, Any] = {x: _number(x, table[x], SIZES[x]) for x in SIZES if x in table}
    factors = sorted((_grade(grade), _number(grade, x, 1)) for grade, x in slopes.items())
    return replace(
        base,
        name=str(table.get("name", name)),
        speed_kmh=tuple((dict(base.speed_kmh) | speeds).items()),
        slope_factor=tuple(factors) or base.slope_factor,
        **sizes,
    )


def _grade(key: str) -> float:
    if not re.fullmatch(r"\d{1,3}(\.\d+)?", key):
        raise ValueError(say("{key} is not a grade in percent, such as 10", key=key[:40]))
    return float(key)


def _check_keys(table: dict[str, Any], known: list[str]) -> None:
    for key in table.keys() - set(known):
        raise ValueError(say("{key} is not one of {choices}", key=key, choices=", ".join(known)))


def _number(key: str, value: object, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= most:
        raise ValueError(
            say(
                "{key} must be a number above 0 and up to {most}, without quotes",
                key=key,
                most=most,
            )
        )
    return float(value)
