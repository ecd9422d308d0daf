"""Sentences and figures as they are said. English and metric, unless a program chooses others."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

FEET_PER_M, M_PER_MILE, POUNDS_PER_T = 1 / 0.3048, 1609.344, 2204.6226


@dataclass
class _Voice:
    translate: Callable[[str], str] = str
    us_units: bool = False
    local_times: bool = False
    marks: dict[int, str] = field(default_factory=dict)  # for thousands and decimals


_voice = _Voice()


def speak(
    translate: Callable[[str], str] = str, us_units: bool = False, local_times: bool = False
) -> None:
    """Choose how the whole process says things. Figures in JSON and in files stay metric."""
    _voice.translate, _voice.us_units, _voice.local_times = translate, us_units, local_times
    example = say("1,000.5")  # in Portuguese, 1,200 m is little more than a metre
    _voice.marks = {ord(","): example[1], ord("."): example[5]}


@dataclass(repr=False)
class _Number:
    value: float

    def __repr__(self) -> str:
        return format(self)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec).translate(_voice.marks)


def say(sentence: str, /, **values: object) -> str:
    """Translate a sentence, and fill in its `{names}`. Give it as a literal, so it is collected."""
    numbers = {name: _Number(x) for name, x in values.items() if isinstance(x, int | float)}
    return _voice.translate(sentence).format_map(values | numbers)


def noted(sentence: str) -> str:
    """Mark a constant for translation. `say` translates it where it is used."""
    return sentence


POINTS = (
    *(noted("north"), noted("north-east"), noted("east"), noted("south-east")),
    *(noted("south"), noted("south-west"), noted("west"), noted("north-west")),
)


def metres(length_m: float) -> str:
    """In the small unit, however long."""
    return _figure(length_m * FEET_PER_M, "ft") if _voice.us_units else _figure(length_m, "m")


def distance(length_m: float) -> str:
    if length_m < (M_PER_MILE - 1 if _voice.us_units else 999.5):
        return metres(length_m)
    if _voice.us_units:
        return _figure(length_m / M_PER_MILE, "mi", 1)
    return _figure(length_m / 1000, "km", 1)


def size(size_m: float) -> str:
    """Of a width or a height."""
    return _figure(size_m * FEET_PER_M, "ft", 1) if _voice.us_units else f"{_Number(size_m):g} m"


def weight(mass_t: float) -> str:
    return _figure(mass_t * POUNDS_PER_T, "lb") if _voice.us_units else f"{_Number(mass_t):g} t"


def minutes(seconds: float) -> str:
    return f"{max(1, round(seconds / 60))} min"


def compass(bearing_deg: float) -> str:
    return say(POINTS[round(bearing_deg / 45) % 8])


def _figure(value: float, unit: str, decimals: int = 0) -> str:
    return f"{_Number(value):,.{decimals}f} {unit}"


def moment(stamp: str) -> str:
    """An ISO 8601 time: as it is, or on this computer's clock."""
    with suppress(ValueError, OverflowError, OSError):  # a GIS can store any text
        if _voice.local_times and (time := datetime.fromisoformat(stamp)).tzinfo:
            return f"{time.astimezone():%Y-%m-%d %H:%M %Z}"
    return stamp
