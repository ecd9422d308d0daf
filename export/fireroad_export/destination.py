"""Putting an export in its place: whole or not at all, and never over somebody's work."""

import errno
import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_state_path

from fireroad.errors import FireroadError
from fireroad.roadmap import RoadMap
from fireroad.store.atomic import replacing
from fireroad.store.mapfile import beside, holds_something
from fireroad.words import noted, say

PROBE_BYTES = 4 << 20
READ_ONLY = noted("{path} was not written because it or its drive is read-only. Choose another.")
TOO_LARGE = noted("{path} was not written because it is too large for this drive. Export less.")
IN_USE = noted("{path} was not written because another program has it open. Close it there.")
FAILED = noted("{path} was not written ({why}). Check that the drive is plugged in, and try again.")
NOT_ALLOWED = (errno.EROFS, errno.EACCES, errno.EPERM)


@contextmanager
def exporting(road_map: RoadMap, out: Path) -> Iterator[Path]:
    """Yield a draft's path, as `replacing` does."""
    try:
        _check(road_map, out)
        with replacing(out) as draft:
            try:
                yield draft
            except Exception as error:
                _blame_the_drive(out, draft, error)
                raise
            receipt = _receipt(draft)
            with suppress(OSError):  # without its receipt, the file is only never replaced
                receipt.parent.mkdir(parents=True, exist_ok=True)
                receipt.touch()
    except OSError as error:
        words = READ_ONLY if error.errno in NOT_ALLOWED else FAILED
        is_writable = all(os.access(x, os.W_OK) for x in (out, out.parent))
        if error.errno == errno.EACCES and is_writable:  # Windows says the same of an open file
            words = IN_USE
        raise FireroadError(say(words, path=out, why=error.strerror or error)) from error


def check_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise FireroadError(
            say("The folder {parent} does not exist. Create it first.", parent=folder)
        )


def _check(road_map: RoadMap, out: Path) -> None:
    check_folder(out.parent)
    if not holds_something(out):
        return
    network = road_map.network
    needed = {road_map.path, *(part.image for part in network.coverage)}
    needed |= {beside(road_map.path, x) for x in {road.origin for road in network.roads} if x}
    if any(file.exists() and file.samefile(out) for file in needed):
        raise FireroadError(
            say("{path} is this map, or a file that it is made from. Pick another name.", path=out)
        )
    if not _is_as_exported(out):
        raise FireroadError(
            say(
                "{path} was not exported from this computer, or has been changed since, so it may "
                "hold somebody's work. Pick another name.",
                path=out,
            )
        )
    if not os.access(out, os.W_OK):
        raise FireroadError(say(READ_ONLY, path=out))


def _is_as_exported(path: Path) -> bool:
    return (
        path.is_file()
        and not holds_something(Path(f"{path}-wal"))  # where a GIS keeps its latest edits
        and any(_receipts().glob(f"{path.stat().st_size}-*"))  # spares reading a large image
        and _receipt(path).exists()
    )


def _receipts() -> Path:
    return user_state_path("fireroad", appauthor=False) / "exported"


def _receipt(path: Path) -> Path:
    """An empty file, named for an export's content. A mark inside one would survive an edit."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return _receipts() / f"{path.stat().st_size}-{digest}"


def _blame_the_drive(out: Path, draft: Path, error: Exception) -> None:
    """Each library words a failed write in its own way. One more write gets the system's reason."""
    if getattr(error.__cause__ or error, "sqlite_errorname", "") == "SQLITE_FULL":
        raise OSError(errno.ENOSPC, "") from error  # rolling back has made room again
    try:
        with draft.open("ab") as file:
            file.write(bytes(PROBE_BYTES))
    except OSError as reason:
        if reason.errno == errno.EFBIG:  # FAT32 stops at 4 GB, however much room there is
            raise FireroadError(say(TOO_LARGE, path=out)) from error
        raise
