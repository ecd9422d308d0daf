"""The imagery as the usual Web Mercator tiles."""

import threading
import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from PIL import Image

from fireroad.imagery.backdrop import Backdrop
from fireroad.roads import Coverage
from fireroad_export.tiles.tiling import encoded

LEVELS = 7  # a tile of the coarsest already spans a whole sheet
TILES_KEPT = 2000


class Tiles:
    def __init__(self, coverage: Sequence[Coverage]) -> None:
        self.coverage = coverage
        self._readers = threading.Semaphore(2)  # the laptop has other work
        self.tile = lru_cache(TILES_KEPT)(self._tile)

    @cached_property
    def _backdrop(self) -> Backdrop:
        return Backdrop.of(self.coverage)

    @cached_property
    def zooms(self) -> range:
        finest = self._backdrop.finest_zoom
        return range(max(finest + 1 - LEVELS, 0), finest + 1 if self._backdrop.sources else 0)

    def to_dict(self) -> dict[str, Any] | None:
        if not self.zooms:
            return None
        return {
            "min_zoom": self.zooms[0],
            "max_zoom": self.zooms[-1],
            "version": zlib.crc32(repr(self.coverage).encode()),
            "dates": sorted({x.image_date for x in self.coverage if x.image_date}),
        }

    def _tile(self, zoom: int, column: int, row: int) -> tuple[bytes, str] | None:
        """The picture and its media type, or None where there is no imagery."""
        if zoom not in self.zooms or max(column, row) >= 2**zoom:
            return None
        with self._readers:
            pixels = self._backdrop.tile(zoom, column, row)
        if not pixels[..., 3].any():
            return None
        if pixels[..., 3].all():
            return encoded(Image.fromarray(pixels[..., :3])), "image/jpeg"
        return encoded(Image.fromarray(pixels)), "image/png"
