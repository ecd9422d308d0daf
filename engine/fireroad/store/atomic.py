"""Writing a file so that it is there whole, or not changed at all."""

import errno
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from fireroad.errors import VectorFileError
from fireroad.words import noted, say

DRAFTS, LOCK = ".fireroad-", ".lock"
FULL_DISK = noted(
    "{path} could not be saved because the disk is full. Free some space and try again."
)
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
NEARLY_FULL_BYTES = 64 * 1024
TIME_TO_LOCK_S = 60


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft's path. The draft takes the file's place only if the block finishes."""
    path = path.resolve()
    _remove_abandoned_drafts(path.parent)
    with _noticing_a_full_disk(path), tempfile.TemporaryDirectory("", DRAFTS, path.parent) as name:
        draft = Path(name, path.name)
        with _locked(Path(name)), _noticing_a_full_disk(path):
            yield draft
            if _is_full(path.parent):  # GDAL can cut a file short without a word
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    with suppress(OSError):  # so that the new name outlasts a flat battery; Windows needs no help
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def _noticing_a_full_disk(path: Path) -> Iterator[None]:
    """Each library reports it in its own way, so the disk itself is asked too."""
    try:
        yield
    except Exception as error:
        if getattr(error, "errno", None) in NO_ROOM or _is_full(path.parent):
            raise VectorFileError(say(FULL_DISK, path=path)) from error
        raise


def _is_full(folder: Path) -> bool:
    with suppress(OSError):
        usage = shutil.disk_usage(folder)
        return usage.total > 0 and usage.free < NEARLY_FULL_BYTES
    return False


@contextmanager
def _locked(folder: Path) -> Iterator[bool]:
    """Whether the lock was got. SQLite's locks work on every system, and end with their process."""
    with closing(sqlite3.connect(folder / LOCK, timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            is_ours = False
        else:
            is_ours = True
        yield is_ours


def _remove_abandoned_drafts(parent: Path) -> None:
    """Those of writers that were killed. A living writer locks its folder before it writes."""
    for folder in parent.glob(DRAFTS + "?" * 8):
        with suppress(OSError, sqlite3.Error):
            names = {file.name for file in folder.iterdir()}
            is_old = time.time() - folder.stat().st_mtime > TIME_TO_LOCK_S
            if is_old and not names:
                folder.rmdir()
            elif LOCK in names and (is_old or len(names) > 1):
                with _locked(folder) as is_abandoned:
                    pass
                if is_abandoned:
                    shutil.rmtree(folder)
