"""GPX with only the routes, hazards and places, for receivers that hold few tracks."""

from collections.abc import Callable
from pathlib import Path

from fireroad_export import gpx
from fireroad_export.extract import Extract
from fireroad_export.features import marks


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    progress(0)
    with draft.open("w", encoding="utf-8") as file:
        file.writelines(_text(extract))


def estimate_bytes(extract: Extract) -> int:
    return sum(map(len, _text(extract)))


def _text(extract: Extract) -> list[str]:
    return list(gpx.document(extract, [x for x in marks(extract) if x.layer != "gaps"]))
