"""The dead ends as a CSV table, for work before the season."""

import csv
from collections.abc import Sequence
from pathlib import Path

from fireroad.errors import FireroadError
from fireroad.routing.traps import DeadEnd
from fireroad.store.atomic import replacing
from fireroad_export.destination import check_folder

COLUMNS = ("length_m", "latitude", "longitude", "name", "has_turning_area", "ways_out", "by_hazard")


def save_dead_ends(dead_ends: Sequence[DeadEnd], path: Path) -> None:
    if path.suffix.lower() != ".csv":
        raise FireroadError(f"{path} does not end in .csv. Name the table like dead-ends.csv.")
    check_folder(path.parent)
    if path.is_file() and b"has_turning_area" not in path.read_bytes()[:400]:
        raise FireroadError(f"{path} holds another table. Give this one a new name.")
    # Excel takes a file for UTF-8 only if it starts with the mark.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(COLUMNS)
        for x in sorted(dead_ends, key=lambda area: -area.length_m):
            lon, lat = (f"{degrees:.6f}" for degrees in x.entrance)
            turns, changed = ("yes" if flag else "no" for flag in (x.has_turning_area, x.by_hazard))
            table.writerow(
                [round(x.length_m), lat, lon, _as_text(x.name or ""), turns, x.ways_out, changed]
            )


def _as_text(name: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
