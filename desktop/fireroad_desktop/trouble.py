"""Failures as plain sentences, with their detail in a log file."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from platformdirs import user_log_path

from fireroad.errors import FireroadError, explained
from fireroad.words import say

log = logging.getLogger(__name__)


def log_file() -> Path:
    return user_log_path("fireroad", appauthor=False) / "window.log"


def start_log() -> None:
    log_file().parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(log_file(), maxBytes=2_000_000, backupCount=1, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=[handler], force=True)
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
