"""Labelled imagery, in the forms that users have it. Training and scoring both read it here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import shapely

from fireroad.errors import FireroadError
from fireroad.evaluation.masks import masked_tiles, subfolder
from fireroad.imagery.source import Source, open_sources
from fireroad.store.labels import Labels, read_labels

ROADS_FILE = "roads.gpkg"


@dataclass(frozen=True)
class Scene:
    name: str
    sources: list[Source]
    labels: Labels


@dataclass(frozen=True)
class Reading:
    """What the files may not say for themselves."""

    roads: Path | None = None  # one road file for all the imagery
    crs: str | None = None
    bands: str | None = None
    tile_pixel_m: float | None = None

    def __post_init__(self) -> None:
        if self.tile_pixel_m is not None and not 0.01 <= self.tile_pixel_m <= 11:
            raise FireroadError("--tile-pixel-m must be from 0.01 to 11.")


def find_scenes(paths: Sequence[Path], reading: Reading, scratch: Path) -> Iterator[Scene]:
    """Tiles with masks are rewritten into `scratch`, on made-up ground."""
    for path in paths:
        if not path.exists():
            raise FireroadError(f"{path} does not exist. Check the name.")
        if reading.roads and subfolder(path, "masks"):
            raise FireroadError(
                f"{path} has masks, and --roads is given too. Use one or the other."
            )
    if reading.roads:
        yield _scene(paths, reading.roads, reading)
        return
    for path in paths:
        if subfolder(path, "masks"):
            for image, labels in masked_tiles(path, reading.tile_pixel_m, reading.bands, scratch):
                yield Scene(image.stem, _sources([image], Reading()), labels)
        elif files := sorted(x for x in path.rglob("*") if x.name.lower() == ROADS_FILE):
            yield from (_scene([file.parent], file, reading) for file in files)
        else:
            raise FireroadError(
                f"{path} holds no labelled roads. Name a road file with --roads, put a "
                f"{ROADS_FILE} beside the images, or use the folders `images` and `masks`."
            )


def _scene(imagery: Sequence[Path], roads: Path, reading: Reading) -> Scene:
    sources = _sources(imagery, reading)
    area = shapely.union_all([source.placement.outline() for source in sources])
    return Scene(imagery[0].resolve().name, sources, read_labels(roads, area))


def _sources(paths: Sequence[Path], reading: Reading) -> list[Source]:
    return open_sources(paths, float("inf"), reading.crs, reading.bands)
