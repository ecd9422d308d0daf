"""The main job: imagery, known roads and elevations in, a map file out."""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from fireroad.errors import FireroadError
from fireroad.roadmap import RoadMap
from fireroad.roads import ROAD_FILE_ENDINGS
from fireroad.store import mapfile
from fireroad.store.unfinished import work_beside
from fireroad.store.update import Additions, add_to_map, elevation_files, note_images
from fireroad.words import say

if TYPE_CHECKING:
    from fireroad.surveying import Preview

Paths: TypeAlias = str | Path | Iterable[str | Path]

SURVEY_SHARE = 0.9375  # of the time; saving takes the rest

log = logging.getLogger(__name__)


def map_imagery(
    images: Paths,
    out: str | Path,
    *,
    roads: Paths = (),
    driven: bool = False,
    dem: Paths = (),
    model: str | Path | None = None,
    device: str = "auto",
    centerlines: str = "evidence",
    crs: str | None = None,
    bands: str | None = None,
    block_px: int | None = None,
    cluster: str | None = None,
    progress: Callable[[float], None] = lambda done: None,
    preview: "Preview | None" = None,
) -> RoadMap:
    """Add the roads in images, and in files of known `roads`, to the map `out`.

    docs/commands.md explains the settings. `progress` gets the share that is done; an exception
    from it cancels the run. `preview` gets each block's ground and rough roads. The map changes
    only if the run succeeds. Otherwise the next run goes on from the finished blocks.
    """
    out, image_paths, road_paths, dem_paths = Path(out), _paths(images), _paths(roads), _paths(dem)
    mapfile.check_destination(out)
    for path in (x for x in image_paths if x.suffix.lower() in ROAD_FILE_ENDINGS):
        raise FireroadError(
            say("{path} is not an image. Put --roads before a file of known roads.", path=path)
        )
    if not (image_paths or road_paths or (dem_paths and mapfile.holds_something(out))):
        raise FireroadError(
            say("There is nothing to map. Name an image or a folder, or give --roads.")
        )
    share = SURVEY_SHARE if image_paths else 0
    with work_beside(out) as work:
        # Each kind of input has its own slow imports. The quick inputs are checked first.
        additions = _elevations(dem_paths, out)
        if road_paths:
            from fireroad.store.road_files import read_known

            additions = replace(additions, known=[read_known(path, driven) for path in road_paths])
        if image_paths:
            from fireroad.surveying import Mapper
            from fireroad.surveying.sheets import survey_what_is_new

            mapper = Mapper(model, device, centerlines, block_px, preview, cluster)
            surveys, outcome = survey_what_is_new(
                mapper, image_paths, crs, bands, out, work, lambda done: progress(share * done)
            )
            additions = replace(additions, surveys=surveys, images=outcome)
        if additions.surveys or road_paths or dem_paths:
            add_to_map(out, additions, lambda done: progress(share + (1 - share) * done))
        else:
            progress(1)
            note_images(out, additions.images)
        with suppress(sqlite3.Error):  # the map is saved, even if that filled the disk
            work.forget([*additions.images.recipes, *(x.image for x in additions.images.unmapped)])
    is_whole = any(x.coverage for x in additions.surveys) and not additions.images.unmapped
    if is_whole and not any(survey.roads for survey in additions.surveys):
        log.warning(say("No roads were found in this imagery."))
    if not driven and any(path.suffix.lower() == ".gpx" for path in road_paths):
        log.warning(
            say("GPX tracks count as inferred, since they may be walks. --driven confirms them.")
        )
    return RoadMap(out)


def _paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | Path) else [Path(path) for path in paths]


def _elevations(given: list[Path], out: Path) -> Additions:
    """The given files, and those of earlier runs that are still there."""
    earlier = elevation_files(out)
    for file in (file for file in earlier if not file.is_file()):
        log.warning(say("{path} is gone, so new roads get no grade from it.", path=file))
    if not (paths := given + [file for file in earlier if file.is_file()]):
        return Additions()
    from fireroad.imagery.elevation import Elevation

    terrain = Elevation(paths)
    files = {file.resolve(): file for file in [*terrain.files, *earlier]}
    return Additions(terrain=terrain, elevation_files=list(files.values()))
