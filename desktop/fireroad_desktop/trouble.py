"""Failures as plain sentences, with their detail in a log file."""

import logging
from contextlib import suppress
from pathlib import Path

from platformdirs import user_log_path

from fireroad.errors import FireroadError, explained
from fireroad.words import say

LONGEST_LOG_BYTES = 2_000_000

log = logging.getLogger(__name__)


def log_file() -> Path:
    return user_log_path("fireroad", appauthor=False) / "window.log"


def start_log() -> None:
    """The window and its jobs all append to it, so it is cut only here. A full disk stops none."""
    file = log_file()
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.exists() and file.stat().st_size > LONGEST_LOG_BYTES:
            file.replace(file.with_suffix(".old"))
        style = "%(asctime)s %(levelname)s %(name)s: %(message)s"
        logging.basicConfig(filename=file, encoding="utf-8", format=style, force=True)
    logging.captureWarnings(True)


def plainly(error: BaseException) -> str:
    log.error("%s", error, exc_info=error)
    if isinstance(error, FireroadError | OSError):
        return explained(error)
    return say(
        "That failed, through a fault in Fireroad. What was saved is safe. The detail is in "
        "{path}.",
        path=log_file(),
    )
