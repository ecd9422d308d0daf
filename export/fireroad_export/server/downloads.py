"""Exports for tablets. Each is made when first asked for, and again once the map has changed."""

import re
import shutil
import tempfile
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from fireroad.errors import FireroadError
from fireroad.roadmap import open_map
from fireroad.words import say
from fireroad_export.formats import APPS, FORMATS, estimate_all, estimate_bytes, export_map
from fireroad_export.server.live_map import version_of

LARGEST_BYTES = 2 * 10**9
TRIES = 3


class Downloads:
    """Each job reads the map for itself, so that routes do not wait for it."""

    def __init__(self, map_path: Path, credit: str = "") -> None:
        self._map_path, self._credit = map_path, credit
        self._folder = Path(tempfile.mkdtemp(prefix="fireroad-downloads-"))
        self._stem = re.sub(r"[^\w -]", "_", map_path.stem)[:50]
        self._locks = {job: threading.Lock() for job in (*FORMATS, "sizes")}
        self._writers = threading.Semaphore(2)
        self._sizes = lru_cache(1)(self._estimate)
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed = True
        shutil.rmtree(self._folder, ignore_errors=True)

    def offers(self) -> list[dict[str, Any]]:
        return [
            {
                "url": f"download/map{ending}",
                "label": say(FORMATS[ending].label),
                "apps": [app for app, wanted in APPS.items() if wanted == ending],
                "bytes": size,
            }
            for ending, size in self._present_sizes().items()
        ]

    def file(self, ending: str) -> Path:
        """It holds the map as it is now, even if that changed while the file was being made."""
        with self._locks[ending]:
            for _ in range(TRIES):
                version = version_of(self._map_path)
                file = self._folder / ending[1:] / version / f"{self._stem}{ending}"
                if not file.exists():
                    self._write(file, ending)
                if version == version_of(self._map_path):
                    return file
        raise FireroadError(say("The map is being changed. Try again in a minute."))

    def _write(self, file: Path, ending: str) -> None:
        with self._writers:
            self._check_open()
            road_map = open_map(self._map_path)
            if estimate_bytes(road_map, ending) > LARGEST_BYTES:
                raise FireroadError(
                    say("This file is too large for Wi-Fi. Export a smaller area on the laptop.")
                )
            shutil.rmtree(file.parents[1], ignore_errors=True)  # Windows keeps one that is open
            file.parent.mkdir(parents=True, exist_ok=True)
            export_map(road_map, file, credit=self._credit, progress=self._check_open)

    def _check_open(self, done: float = 0) -> None:
        if self._is_closed:
            raise FireroadError(say("Sharing has stopped."))

    def _present_sizes(self) -> dict[str, int]:
        with self._locks["sizes"]:
            return self._sizes(version_of(self._map_path, "roads", "coverage"))  # marks are small

    def _estimate(self, version: str) -> dict[str, int]:
        sizes = estimate_all(open_map(self._map_path))
        return {ending: size for ending, size in sizes.items() if isinstance(size, int)}
