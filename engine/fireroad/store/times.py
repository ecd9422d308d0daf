"""When a hazard was observed, from the spellings that files use."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from fireroad.words import noted, say

YEARS = range(1900, 3000)
_A_DATE = noted("a date. Write it as 2026-08-31")
_NUMBERED = re.compile(r"(\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d)\b(.*)")
_NAMED = ("%d-%b-%y", "%d-%b-%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
_CLOCKS = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p")


def day_comes_first(dates: Sequence[str]) -> bool | None:
    """What a column of dates such as 29/08/2022 gives away, if anything."""
    for found in filter(None, map(_NUMBERED.match, dates)):
        if int(found[1]) > 12 or found[2] == ".":
            return True
        if int(found[3]) > 12:
            return False
    return None


def observed(date: object, clock: str = "", day_first: bool | None = None) -> str:
    """ISO 8601. `clock` is a separate time of day in UTC, as FIRMS gives it."""
    text = str(date).strip()
    if isinstance(date, int | float) and 1e11 < date < 1e13:  # ArcGIS counts milliseconds
        return _utc(datetime.fromtimestamp(date / 1000, UTC))
    moment = _moment(text, day_first)
    if moment.year not in YEARS:
        raise _not_a(text, say(_A_DATE))
    if clock:
        return _utc(datetime.combine(moment, _clock(clock).time(), UTC))
    if moment.tzinfo:
        return _utc(moment)
    return moment.isoformat(timespec="minutes") if ":" in text else moment.date().isoformat()


def _utc(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%MZ")


def _moment(text: str, day_first: bool | None) -> datetime:
    if found := _NUMBERED.fullmatch(text):
        day_first = day_comes_first([text]) if day_first is None else day_first
        if day_first is None and int(found[1]) != int(found[3]):
            raise ValueError(
                say(
                    "in {text}, day and month could be either way. Write it as 2026-08-31.",
                    text=text,
                )
            )
        day, month = (found[1], found[3]) if day_first else (found[3], found[1])
        text = f"{('20' + found[4])[-4:]}-{month:0>2}-{day:0>2}{found[5]}"
    text = re.sub(r" (\d:)", r" 0\1", text.replace("/", "-"))
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return _parsed(text, _NAMED, say(_A_DATE))


def _clock(text: str) -> datetime:
    meant = say("a time of day. Write it as 1430")
    if text.isdigit():  # a spreadsheet drops the zeros of 0030
        return _parsed(text.zfill(4), ["%H%M"], meant)
    return _parsed(text.upper(), _CLOCKS, meant)


def _parsed(text: str, spellings: Sequence[str], meant: str) -> datetime:
    for spelling in spellings:
        try:
            return datetime.strptime(text, spelling)
        except ValueError:
            continue
    raise _not_a(text, meant)


def _not_a(text: str, meant: str) -> ValueError:
    return ValueError(say("{text!r} is not {meant}.", text=text[:40], meant=meant))
