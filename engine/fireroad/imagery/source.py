"""One image file, inspected and accepted for mapping."""

import re
from dataclasses import dataclass
from pathlib import Path

from rasterio.io import DatasetReader

from fireroad.errors import ImageryError
from fireroad.imagery.bands import Bands, read_bands
from fireroad.imagery.files import open_raster
from fireroad.imagery.placement import Placement, place, require_rectified

MOST_IMAGE_KM2 = 200_000  # twice Portugal; beyond it the coordinates are surely wrong
# TIFFTAG_DATETIME is left out: it tells when the file was saved, not when the ground was seen.
DATE_TAGS = ("ACQUISITIONDATETIME", "ACQUISITION_DATE", "EXIF_DATETIMEORIGINAL")


@dataclass(frozen=True)
class Source:
    path: Path
    placement: Placement
    pixel_m: float
    bands: Bands
    date: str | None
    given_crs: str | None
    given_bands: str | None


def open_source(
    path: Path, coarsest_pixel_m: float, crs: str | None = None, bands: str | None = None
) -> Source:
    """Inspect an image, or refuse it with the reason. `crs` is used only where it names none."""
    with open_raster(path) as dataset:
        placement = place(dataset, path, crs)
        pixel_m = placement.pixel_m
        if pixel_m > coarsest_pixel_m:
            raise ImageryError(
                f"{path} is too coarse to show roads: its pixels are {pixel_m:,.1f} m wide. "
                f"Use imagery of {coarsest_pixel_m:g} m or finer."
            )
        if dataset.width * dataset.height * pixel_m**2 > MOST_IMAGE_KM2 * 1e6:
            raise ImageryError(
                f"{path} covers more than {MOST_IMAGE_KM2:,} km². Map it in smaller parts."
            )
        require_rectified(dataset, path, placement)
        layout = read_bands(dataset, path, pixel_m, bands)
        return Source(path, placement, pixel_m, layout, _date(dataset), crs, bands)


def _date(dataset: DatasetReader) -> str | None:
    tags = dataset.tags() | dataset.tags(ns="IMAGERY")
    for name, text in tags.items():
        found = re.match(r"(\d{4})[-:]?(\d\d)[-:]?(\d\d)", text)
        if name.upper() in DATE_TAGS and found:
            return "-".join(found.groups())
    return None
