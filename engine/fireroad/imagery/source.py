"""One image file, inspected and accepted for mapping."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from rasterio.io import DatasetReader

from fireroad.errors import ImageryError, OwnExportError, UnplacedImageError
from fireroad.imagery.bands import Bands, read_bands
from fireroad.imagery.files import find_images, notice, open_raster, refuse_own_export
from fireroad.imagery.placement import Placement, own_crs, place, require_rectified
from fireroad.words import noted, say

MOST_IMAGE_KM2 = 200_000  # twice Portugal; beyond it the coordinates are surely wrong
# TIFFTAG_DATETIME is left out: it tells when the file was saved, not when the ground was seen.
DATE_TAGS = ("ACQUISITIONDATETIME", "ACQUISITION_DATE", "EXIF_DATETIMEORIGINAL")
SNAPSHOT_ENDINGS = {".png", ".jpg", ".jpeg"}  # previews and pictures often lie beside imagery


@dataclass(frozen=True)
class Source:
    path: Path
    placement: Placement
    pixel_m: float
    bands: Bands
    date: str | None
    given_crs: str | None
    given_bands: str | None
    mapped_at: str | None = None  # if a map holds it already; "" if none of its ground is left


def open_sources(
    paths: Sequence[Path],
    coarsest_pixel_m: float,
    crs: str | None,
    bands: str | None,
    leave_out: Callable[[Path, str], None] | None = None,
) -> list[Source]:
    """Inspect the images in files and folders.

    One that is refused stops them all, unless it is in a folder and `leave_out` is told why.
    """
    sources, named = [], set(paths)
    snapshots: list[tuple[Path, ImageryError]] = []
    exports: list[tuple[Path, ImageryError]] = []
    refused: list[tuple[Path, ImageryError]] = []
    for path in find_images(paths):
        try:
            sources.append(open_source(path, coarsest_pixel_m, crs, bands))
        except OwnExportError as error:
            if path in named:
                raise
            exports.append((path, error))
        except ImageryError as error:
            is_picture = path.suffix.lower() in SNAPSHOT_ENDINGS
            is_snapshot = is_picture and isinstance(error, UnplacedImageError)
            if path in named or not (is_snapshot or leave_out):
                raise
            (snapshots if is_snapshot else refused).append((path, error))
    if not sources:
        raise [*refused, *snapshots, *exports][0][1]
    for path, refusal in refused:
        if leave_out:
            leave_out(path, str(refusal))
    notice([x for x, _ in snapshots], noted("{files}: skipped, for want of georeferencing."))
    notice([x for x, _ in exports], noted("{files}: skipped, as exported by Fireroad."))
    for order in ("rgb", "bgr"):
        notice(
            [source.path for source in sources if source.bands.assumed_order == order],
            noted(
                "{files}: the band order is not stated, so {order} is assumed. --bands sets "
                "another."
            ),
            order=order.upper(),
        )
    notice(
        [source.path for source in sources if crs and not source.given_crs],
        noted("{files}: --crs is not used, because the file names its own coordinate system."),
    )
    return sources


def open_source(
    path: Path, coarsest_pixel_m: float, crs: str | None = None, bands: str | None = None
) -> Source:
    """Inspect an image, or refuse it with the reason. `crs` is used only where it names none."""
    with open_raster(path) as dataset:
        refuse_own_export(dataset, path)
        placement = place(dataset, path, crs)
        pixel_m = placement.pixel_m
        check_fine_enough(path, pixel_m, coarsest_pixel_m)
        if dataset.width * dataset.height * pixel_m**2 > MOST_IMAGE_KM2 * 1e6:
            raise ImageryError(
                say(
                    "{path} covers more than {most:,} km². Map it in smaller parts.",
                    path=path,
                    most=MOST_IMAGE_KM2,
                )
            )
        require_rectified(dataset, path, placement)
        layout = read_bands(dataset, path, pixel_m, bands)
        used_crs = None if own_crs(dataset) else crs
        return Source(path, placement, pixel_m, layout, _date(dataset), used_crs, bands)


def check_fine_enough(path: Path, pixel_m: float, coarsest_pixel_m: float) -> None:
    if pixel_m > coarsest_pixel_m:
        raise ImageryError(
            say(
                "{path} is too coarse to show roads: its pixels are {pixel_m:,.1f} m wide. Use "
                "imagery of {coarsest_pixel_m:g} m or finer.",
                path=path,
                pixel_m=pixel_m,
                coarsest_pixel_m=coarsest_pixel_m,
            )
        )


def _date(dataset: DatasetReader) -> str | None:
    tags = dataset.tags() | dataset.tags(ns="IMAGERY")
    for name, text in tags.items():
        found = re.match(r"(\d{4})[-:]?(\d\d)[-:]?(\d\d)", text)
        if name.upper() in DATE_TAGS and found:
            return "-".join(found.groups())
    return None
