"""Knowing our own exports. Read as someone's map, they would confirm every guessed road."""

import re
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from fireroad.errors import VectorFileError
from fireroad.words import say

HEAD_BYTES = 4000
MARK = re.compile(rb'(creator=|generator=|"generator": |<Document id=)"Fireroad')


def refuse_own_export(path: Path) -> None:
    if MARK.search(_head(path)):
        raise VectorFileError(
            say(
                "{path} was exported by Fireroad, so it confirms nothing and is not read back. "
                "Use the map itself, or a field GeoPackage.",
                path=path,
            )
        )


def _head(path: Path) -> bytes:
    with suppress(OSError, RuntimeError, BadZipFile, IndexError):  # its reader names the cause
        if path.suffix.lower() == ".pbf":
            import osmium

            with osmium.io.Reader(osmium.io.File(str(path), "pbf"), osmium.osm.NOTHING) as reader:
                return f'generator="{reader.header().get("generator")}'.encode()
        if path.suffix.lower() == ".kmz":
            with ZipFile(path) as archive, archive.open(archive.namelist()[0]) as first:
                return first.read(HEAD_BYTES)
        with path.open("rb") as file:
            return file.read(HEAD_BYTES)
    return b""
