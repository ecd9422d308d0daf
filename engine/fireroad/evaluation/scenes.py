"""Labelled imagery, in the forms that users have it. Training and scoring both read it here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import shapely

from fireroad.errors import FireroadError
from fireroad.evaluation.masks import masked_tiles
from fireroad.imagery.files import find_images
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


def find_scenes(path: Path, reading: Reading, scratch: Path) -> Iterator[Scene]:
    """The scenes at a path. Tiles with masks are rewritten into `scratch`, on made-up ground."""
    if not path.exists():
        raise FireroadError(f"{path} does not exist. Check the name.")
    if (path / "masks").is_dir():
        for image, labels in masked_tiles(path, reading.tile_pixel_m, reading.bands, scratch):
            yield Scene(image.stem, _sources([image], Reading()), labels)
    elif reading.roads:
        yield _scene(path, reading.roads, reading)
    elif files := sorted(path.rglob(ROADS_FILE)):
        yield from (_scene(file.parent, file, reading) for file in files)
    else:
        raise FireroadError(
            f"{path} holds no labelled roads. Name a road file with --roads, put a {ROADS_FILE} "
            "beside the images, or use the folders `images` and `masks`."
        )


def _scene(imagery: Path, roads: Path, reading: Reading) -> Scene:
    sources = _sources(find_images([imagery]) if imagery.is_file() else [imagery], reading)
    area = shapely.union_all([source.placement.outline() for source in sources])
    return Scene(imagery.resolve().name, sources, read_labels(roads, area))


def _sources(paths: Sequence[Path], reading: Reading) -> list[Source]:
    return open_sources(paths, float("inf"), reading.crs, reading.bands)
