"""The files that an image refers to. GDAL would follow a reference anywhere, so look first."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from xml.etree import ElementTree

from rasterio.errors import RasterioError
from rasterio.io import DatasetReader

from fireroad.errors import ImageryError
from fireroad.words import say

# These keep their pixels in the file. Others, such as WMS, describe where to fetch them.
LOCAL_DRIVERS = [
    *("GTiff", "JP2OpenJPEG", "JPEG", "PNG", "WEBP", "MBTiles", "GPKG"),
    *("SRTMHGT", "DTED", "AAIGrid", "XYZ", "HFA", "EHdr", "ENVI"),
]
NAMES_A_FILE = re.compile("sourcefilename|sourcedataset|dempath|overview_file|[xy]_dataset", re.I)
IS_REMOTE = re.compile(r"://|/vsi(?!zip/)|^[\\/]{2}")
COMPANIONS = (".ovr", ".OVR", ".msk", ".MSK")
DEEPEST_NESTING, MOST_FILES, LARGEST_VRT_MB = 8, 100_000, 100


def files_behind(image: Path) -> list[str]:
    """The image, and every file that its pixels come from. One that is not local is refused."""
    reads: dict[str, float] = {}  # for each file, how many files one band of it reads
    own_places = (image.absolute(), image.resolve())  # a drive letter may stand for a share

    def visit(name: str, depth: int) -> float:
        if depth and is_remote(name, own_places):
            raise _refusal(image, name)
        if name not in reads and depth <= DEEPEST_NESTING:
            try:
                named, bands = _named_in(name)
            except (RasterioError, ElementTree.ParseError, LookupError, ValueError) as error:
                if depth:
                    raise _refusal(image, name) from error
                raise RasterioError(error) from error
            named += [name + x for x in COMPANIONS if _holds_something(name + x)]
            reads[name] = max(1, sum(visit(x, depth + 1) for x in named) / bands)
        if depth > DEEPEST_NESTING or reads[name] > MOST_FILES:
            raise ImageryError(
                say(
                    "{path} is nested over {deep} deep, or joins over {most:,} files. Map the "
                    "folder of its images instead.",
                    path=image,
                    deep=DEEPEST_NESTING,
                    most=MOST_FILES,
                )
            )
        return reads[name]

    visit(str(image.absolute()), 0)
    return list(reads)


def is_remote(name: str, own_places: Sequence[PurePath]) -> bool:
    """The Windows share that the image itself is on counts as local."""
    for share in (x.drive for x in own_places if x.drive.startswith("\\\\")):
        if name.replace("/", "\\").lower().startswith(f"{share.lower()}\\"):
            return bool(IS_REMOTE.search(name[len(share) :]))
    return bool(IS_REMOTE.search(name))


def _refusal(image: Path, name: str) -> ImageryError:
    return ImageryError(
        say(
            "{path} refers to {name}, which is missing, damaged or on a network. Fireroad works "
            "offline: put a good copy on this computer.",
            path=image,
            name=name[:200],
        )
    )


def _holds_something(name: str) -> bool:
    return Path(name).is_file() and Path(name).stat().st_size > 0


def _named_in(name: str) -> tuple[list[str], int]:
    """The files that one file names, and the number of bands among which they are shared."""
    path = Path(name)
    with suppress(OSError), path.open("rb") as file:
        if b"<VRTDataset" in file.read(1024):
            if path.stat().st_size > LARGEST_VRT_MB * 1e6:
                raise ImageryError(
                    say("{path} is larger than 100 MB. Map the folder of its images.", path=path)
                )
            root = ElementTree.parse(path).getroot()
            return list(_named_in_vrt(root, path.resolve().parent)), _band_count(root)
    with DatasetReader(name, driver=LOCAL_DRIVERS) as dataset:
        overview = dataset.get_tag_item("OVERVIEW_FILE", "OVERVIEWS") or ""
    overview = overview.replace(":::BASE:::", f"{path.parent}{os.sep}")
    return [overview] if IS_REMOTE.search(overview) or _holds_something(overview) else [], 1


def _band_count(root: ElementTree.Element) -> int:
    return max(1, len(root.findall("VRTRasterBand")))


def _named_in_vrt(root: ElementTree.Element, folder: Path) -> Iterator[str]:
    for element in root.iter():
        attributes = {key.lower(): value for key, value in element.attrib.items()}
        yield from (value for key, value in attributes.items() if NAMES_A_FILE.fullmatch(key))
        titles = (element.tag.rpartition("}")[2], attributes.get("key", ""))
        if any(map(NAMES_A_FILE.fullmatch, titles)) and (name := (element.text or "").strip()):
            is_beside = attributes.get("relativetovrt", "0") != "0" and not IS_REMOTE.search(name)
            yield str(folder / name) if is_beside else name
