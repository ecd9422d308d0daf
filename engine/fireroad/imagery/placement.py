"""Where an image lies on the ground, and how large its pixels are there."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyproj
import shapely
from affine import Affine
from rasterio.io import DatasetReader
from rasterio.transform import from_gcps

from fireroad.errors import ImageryError, UnplacedImageError
from fireroad.geo import GEOD, WGS84, Array, moved, transformer
from fireroad.words import noted, say

CRS_REMEDY = noted("Ask the supplier for its EPSG code, and give it as --crs EPSG:CODE.")
MOST_CONTROL_ERROR_PX = 2.0
MOST_DEGREES_OUTSIDE_CRS = 15.0  # grids are used well past their official area, but not this far


@dataclass(frozen=True)
class Placement:
    crs: str
    transform: Affine
    width: int
    height: int

    def lonlat(self, columns: Array, rows: Array) -> tuple[Array, Array]:
        return transformer(self.crs, WGS84).transform(*moved(self.transform, columns, rows))

    def pixel_sides_m(self) -> Array:
        """The ground length of the middle pixel's width, height and diagonal."""
        lon, lat = self.lonlat(
            self.width / 2 + np.array([0, 1, 0, 1]), self.height / 2 + np.array([0, 0, 1, 1])
        )
        return np.asarray(GEOD.inv(lon[[0, 0, 0]], lat[[0, 0, 0]], lon[1:], lat[1:])[2])

    @property
    def pixel_m(self) -> float:
        return float(np.sqrt(self.pixel_sides_m()[:2].prod()))

    def outline(self) -> shapely.Polygon:
        """The image's border in longitude and latitude."""
        frame = shapely.box(0, 0, self.width, self.height)
        frame = frame.segmentize(frame.length / 32)
        return shapely.transform(frame, self.lonlat, interleaved=False)


def own_crs(dataset: DatasetReader) -> str | None:
    crs = dataset.crs or dataset.gcps[1]
    return crs.to_wkt() if crs and (crs.is_projected or crs.is_geographic) else None


def place(dataset: DatasetReader, path: Path, missing_crs: str | None) -> Placement:
    """Read an image's position. `missing_crs` stands in where the image names none."""
    transform, controls = dataset.transform, dataset.gcps[0]
    if transform.is_identity and controls:
        transform = from_gcps(controls)
    if transform.is_identity or transform.is_degenerate:
        raise UnplacedImageError(
            say(
                "{path} has no georeferencing, so its roads cannot be placed on the ground. Use "
                "a GeoTIFF, or put its world file (.jgw, .pgw, .tfw) beside it.",
                path=path,
            )
        )
    crs = own_crs(dataset)
    system = _parse_crs(crs or _stand_in_crs(path, missing_crs), path)
    placement = Placement(system.to_wkt(), transform, dataset.width, dataset.height)
    if not _is_plausible(placement, system):
        raise ImageryError(
            say(
                "{path} has coordinates that do not fit its coordinate system ({name}). {remedy}",
                path=path,
                name=system.name,
                remedy=say("Get a correctly georeferenced copy.") if crs else say(CRS_REMEDY),
            )
        )
    return placement


def require_rectified(dataset: DatasetReader, path: Path, placement: Placement) -> None:
    """Refuse an image whose control points need more than a shift, turn and scale."""
    for control in dataset.gcps[0] if dataset.transform.is_identity else []:
        column, row = ~placement.transform @ (control.x, control.y)
        if np.hypot(column - control.col, row - control.row) > MOST_CONTROL_ERROR_PX:
            raise ImageryError(
                say(
                    "{path} is not orthorectified, so its roads would be misplaced. Rectify it "
                    "first, for example with gdalwarp.",
                    path=path,
                )
            )


def _stand_in_crs(path: Path, missing_crs: str | None) -> str:
    if missing_crs:
        return missing_crs
    for sidecar in (path.with_suffix(".prj"), path.with_suffix(".PRJ")):
        if sidecar.is_file():
            return sidecar.read_text(encoding="utf-8-sig", errors="replace")
    raise ImageryError(
        say(
            "{path} does not name its coordinate system (CRS). {remedy}",
            path=path,
            remedy=say(CRS_REMEDY),
        )
    )


def _parse_crs(text: str, path: Path) -> pyproj.CRS:
    try:
        system = pyproj.CRS.from_user_input(text.strip()).to_2d()
        transformer(system.to_wkt(), WGS84)
    except pyproj.exceptions.ProjError as error:
        raise ImageryError(
            say(
                "The coordinate system for {path} is not understood ({text!r}). {remedy}",
                path=path,
                text=text[:40],
                remedy=say(CRS_REMEDY),
            )
        ) from error
    return system


def _is_plausible(placement: Placement, system: pyproj.CRS) -> bool:
    lon, lat = placement.lonlat(np.array(placement.width / 2), np.array(placement.height / 2))
    if not (abs(lon) <= 360 and abs(lat) <= 90 and placement.pixel_m > 0):
        return False
    area = system.area_of_use
    if area is None or area.west > area.east:
        return True
    return shapely.box(*area.bounds).distance(shapely.Point(lon, lat)) < MOST_DEGREES_OUTSIDE_CRS
