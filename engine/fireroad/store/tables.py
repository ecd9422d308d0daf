"""CSV files, as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from fireroad.errors import FireroadError, VectorFileError
from fireroad.routing.places import plain
from fireroad.routing.positions import Position, parse_position
from fireroad.store.vectors import check_is_file
from fireroad.words import say

ENDINGS = (".csv", ".tsv", ".txt", ".xls", ".xlsx", ".ods")
LARGEST_FILE_BYTES = 100_000_000
HEADER_WITHIN_ROWS = 30
POSITION_COLUMNS = {
    "lat": ("latitude", "lat", "y", "latitud", "breite"),
    "lon": ("longitude", "lon", "long", "lng", "x", "longitud", "lange"),
    "position": ("position", "coordinates", "location", "mgrs", "utm", "usng", "posicao"),
}

Row = dict[str, str]


def read_table(path: Path, columns: Mapping[str, Sequence[str]]) -> list[tuple[int, Row]]:
    """Each row that holds anything, with its line number. `columns` gives each one's titles."""
    check_is_file(path)
    if path.stat().st_size > LARGEST_FILE_BYTES:
        raise VectorFileError(
            say("{path} is larger than 100 MB. Keep the rows for this district.", path=path)
        )
    readings = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"])
    # In a few lines, UTF-8 can score worse than its own misreading.
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None or path.suffix.lower() in (".xls", ".xlsx", ".ods"):
        raise VectorFileError(
            say("{path} is not a text file. In the spreadsheet, save it as CSV.", path=path)
        )
    titles = {title: key for key, some in {**POSITION_COLUMNS, **columns}.items() for title in some}
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(str(text), newline=None), delimiter=delimiter, skipinitialspace=True
        )
        try:
            for _, header in zip(range(HEADER_WITHIN_ROWS), reader, strict=False):
                keys = [
                    titles.get(plain(re.sub(r"\(.*\)|[\ufeff#*]", "", cell))) for cell in header
                ]
                if {"lat", "lon"} <= set(keys) or "position" in keys:
                    rows = [(reader.line_num, cells) for cells in reader if cells != header]
                    return _named(path, keys, rows)
        except csv.Error as error:
            raise VectorFileError(
                say(
                    "{path}, line {line_num}: {error}. Save it again.",
                    path=path,
                    line_num=reader.line_num,
                    error=error,
                )
            ) from error
    raise VectorFileError(
        say(
            "{path} has no column titles `latitude` and `longitude`, or `position`. Add them.",
            path=path,
        )
    )


def _named(
    path: Path, keys: list[str | None], rows: list[tuple[int, list[str]]]
) -> list[tuple[int, Row]]:
    for key in filter(None, keys):
        if keys.count(key) > 1:
            raise VectorFileError(
                say("{path} has two columns for `{key}`. Remove or rename one.", path=path, key=key)
            )
    named = []
    for line, cells in rows:
        if any(cell.strip() for cell in cells[len(keys) :]):
            raise VectorFileError(
                say(
                    "{path}, line {line}, has more values than there are columns. Put a value that "
                    "holds a comma in quotes.",
                    path=path,
                    line=line,
                )
            )
        if any(cell.strip() for cell in cells) and not cells[0].startswith("# "):
            pairs = zip(keys, cells, strict=False)
            named.append((line, {key: " ".join(cell.split()) for key, cell in pairs if key}))
    if not named:
        raise VectorFileError(
            say("{path} has column titles but no rows. Use another file.", path=path)
        )
    return named


def position_in(row: Row) -> Position:
    if row.get("lat") or row.get("lon") or not row.get("position"):
        return parse_position("; ".join(_angle(row.get(key, "")) for key in ("lat", "lon")))
    return parse_position(row["position"])


def _angle(cell: str) -> str:
    text = cell.lstrip("'").replace(",", ".")
    return f"{float(text):.9f}" if re.fullmatch(r"[-+]?\d\.\d+E[-+]\d\d", text, re.I) else text


@contextmanager
def blaming(where: str) -> Iterator[None]:
    try:
        yield
    except (FireroadError, ValueError) as error:
        raise VectorFileError(f"{where}: {error}") from error
