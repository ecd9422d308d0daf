"""Finding image files and opening them with GDAL."""

import logging
import os
import warnings
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

import rasterio
from rasterio.errors import NotGeoreferencedWarning, RasterioError
from rasterio.io import DatasetReader
from rasterio.windows import Window

from fireroad.errors import ImageryError, OwnExportError
from fireroad.geo import GDAL_OFFLINE
from fireroad.imagery.references import LOCAL_DRIVERS, files_behind
from fireroad.parallel import CORES
from fireroad.words import noted, say

IMAGE_ENDINGS = {".tif", ".tiff", ".jp2", ".jpg", ".jpeg", ".png", ".vrt", ".mbtiles"}
SIDECAR_ENDINGS = {".jgw", ".pgw", ".tfw", ".j2w", ".wld", ".prj", ".xml", ".ovr", ".msk"}
UNREAD_ENDINGS = {".ecw", ".sid", ".img", ".zip", ".7z", ".rar"}  # these may hold imagery too
DRIVERS = ["GTiff", "JP2OpenJPEG", "JPEG", "PNG", "VRT", "MBTiles", "GPKG"]
SAMPLE_BYTES = 2**16
GDAL_SETTINGS = {
    "GDAL_CACHEMAX": 40 * 2**20 * CORES,  # GDAL would otherwise take 5% of all memory
    "GDAL_ERROR_ON_LIBJPEG_WARNING": True,  # a cut-off JPEG must fail, not turn grey
    "GDAL_NUM_THREADS": 1,  # its threads turn a failure in a JPEG 2000 into stray pixels
    **GDAL_OFFLINE,
}
os.environ.setdefault("OPJ_NUM_THREADS", str(CORES))  # the decoder's own threads report theirs

log = logging.getLogger(__name__)

# A missing position is reported as an error of our own.
warnings.filterwarnings("ignore", category=NotGeoreferencedWarning)


def find_images(paths: Iterable[Path]) -> list[Path]:
    """The named files, and the images anywhere under the named folders, each once."""
    images: list[Path] = []
    for path in paths:
        if not path.exists():
            raise ImageryError(say("{path} does not exist. Check the name.", path=path))
        found = _images_under(path) if path.is_dir() else [path]
        if not found:
            raise ImageryError(
                say(
                    "{path} holds no images. Fireroad reads {choices}.",
                    path=path,
                    choices=", ".join(sorted(IMAGE_ENDINGS)),
                )
            )
        images += found
    # A shell's `folder/*` names the world files too.
    images = [image for image in images if image.suffix.lower() not in SIDECAR_ENDINGS] or images
    return list({image.resolve(): image for image in images}.values())


def _images_under(folder: Path) -> list[Path]:
    def refused(error: OSError) -> None:
        log.warning(say("Not mapped: {reason}", reason=_forbidden(error.filename)))

    files: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refused):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    notice(
        sorted(file for file in files if file.suffix.lower() in UNREAD_ENDINGS),
        noted("{files}: skipped. If it holds imagery, unpack it or convert it to GeoTIFF."),
        most_named=10,
    )
    return sorted(x for x in files if x.suffix.lower() in IMAGE_ENDINGS and x.is_file())


def notice(paths: Sequence[Path], sentence: str, most_named: int = 1, **values: str) -> None:
    if paths:
        names, more = ", ".join(map(str, paths[:most_named])), len(paths) - most_named
        files = say("{names} and {more} more", names=names, more=more) if more > 0 else names
        log.warning(say(sentence, files=files, **values))


@contextmanager
def open_raster(path: Path, drivers: Sequence[str] = DRIVERS) -> Iterator[DatasetReader]:
    """Open an image, turning GDAL's failures, then or while reading, into plain errors."""
    with rasterio.Env(**GDAL_SETTINGS):
        try:
            _check_references(path.absolute(), path.stat().st_mtime_ns)
            dataset = DatasetReader(path.absolute(), driver=list(drivers))
        except (RasterioError, OSError) as error:
            raise ImageryError(_why_unreadable(path)) from error
        try:
            with dataset:
                yield dataset
        except RasterioError as error:
            raise ImageryError(
                say(
                    "{path} is damaged, cut short, or refers to a file that is missing. Copy it "
                    "again from its source.",
                    path=path,
                )
            ) from error


def refuse_own_export(dataset: DatasetReader, path: Path) -> None:
    tags = dataset.tags()
    is_tiles = dataset.driver == "MBTiles" and tags.get("description", "").startswith("Fireroad, ")
    if is_tiles or tags.get("TIFFTAG_SOFTWARE") == "Fireroad":
        raise OwnExportError(
            say("{path} was exported by Fireroad. Use the original file.", path=path)
        )


def check_whole(path: Path) -> None:
    """Read the last row of every level of every file behind an image: a cut takes that first."""
    with open_raster(path):
        for name in files_behind(path):
            with DatasetReader(name, driver=[*LOCAL_DRIVERS, "VRT"]) as file:
                for step in (1, *file.overviews(1)):
                    last = Window(0, max(0, file.height - step), file.width, min(step, file.height))
                    file.read(window=last, out_shape=(file.count, 1, max(1, file.width // step)))


@lru_cache(maxsize=4096)  # an image is opened again for every block
def _check_references(path: Path, changed_ns: int) -> None:
    files_behind(path)


def fingerprint(path: Path) -> list[tuple[object, int]]:
    """It changes when an image's pixels do, and takes no time however large they are."""
    with rasterio.Env(**GDAL_SETTINGS), suppress(RasterioError, OSError):
        files = [_outermost(Path(name)) for name in files_behind(path)]
        return [(sample_of(file), file.stat().st_mtime_ns) for file in files]
    return []  # reading it will say what is wrong


def sample_of(file: Path) -> object:
    """Its size, and a checksum of its middle."""
    with suppress(OSError), file.open("rb") as opened:
        size = opened.seek(0, os.SEEK_END)
        opened.seek(max(0, size - SAMPLE_BYTES) // 2)
        return size, zlib.crc32(opened.read(SAMPLE_BYTES))
    return None


def _outermost(file: Path) -> Path:
    """The file itself, or the archive that it is in."""
    name = Path(file.as_posix().removeprefix("/vsizip/"))
    return next((x for x in (name, *name.parents, *Path("/", name).parents) if x.is_file()), file)


def _forbidden(path: Path) -> str:
    return say("You have no permission to read {path}. Change its permissions.", path=path)


def _why_unreadable(path: Path) -> str:
    if not path.exists():
        return say("{path} does not exist. Check the name.", path=path)
    if not os.access(path, os.R_OK):
        return _forbidden(path)
    if path.is_file() and path.stat().st_size == 0:
        return say("{path} is empty. Copy it again from its source.", path=path)
    return say(
        "{path} cannot be read as an image: it is damaged or of another type. "
        "Use GeoTIFF, JPEG 2000, JPEG, PNG, VRT or MBTiles.",
        path=path,
    )
