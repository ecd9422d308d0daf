"""Sentences and figures as they are said. English and metric, unless a program chooses others."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

FEET_PER_M, M_PER_MILE, POUNDS_PER_T = 1 / 0.3048, 1609.344, 2204.6226


@dataclass
class _Voice:
    translate: Callable[[str], str] = str
    us_units: bool = False


_voice = _Voice()


def speak(translate: Callable[[str], str] = str, us_units: bool = False) -> None:
    """Choose how the whole process says things. Figures in JSON and in files stay metric."""
    _voice.translate, _voice.us_units = translate, us_units


def say(sentence: str, /, **values: object) -> str:
    """Translate a sentence, and fill in its `{names}`. Give it as a literal, so it is collected."""
    return _voice.translate(sentence).format(**values)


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
    return _figure(size_m * FEET_PER_M, "ft", 1) if _voice.us_units else f"{size_m:g} m"


def weight(mass_t: float) -> str:
    return _figure(mass_t * POUNDS_PER_T, "lb") if _voice.us_units else f"{mass_t:g} t"


def minutes(seconds: float) -> str:
    return f"{max(1, round(seconds / 60))} min"


def compass(bearing_deg: float) -> str:
    return say(POINTS[round(bearing_deg / 45) % 8])


def _figure(value: float, unit: str, decimals: int = 0) -> str:
    """In Portuguese, 1,200 m is little more than a metre, so the marks are translated too."""
    return f"{value:,.{decimals}f} {unit}".translate(_marks(say("1,000.5")))


@cache
def _marks(example: str) -> dict[int, str]:
    return {ord(","): example[1], ord("."): example[5]}
