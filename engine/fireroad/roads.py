"""What a map holds: roads, and the ground on which they were looked for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import shapely

RoadSource: TypeAlias = Literal["detected", "inferred", "imported", "edited"]
CONFIRMED_SOURCES = ("imported", "edited")
MAIN_CLASSES = ("motorway", "trunk", "primary", "secondary")
ROAD_FILE_ENDINGS = (".shp", ".zip", ".geojson", ".kml", ".kmz", ".gpx", ".osm", ".pbf", ".gz")
LIMITS = ("width_limit_m", "height_limit_m", "weight_limit_t", "grade_limit_pct")
MUCH_COARSER = 1.9  # twice, less the rounding of pixel sizes
EDGE_REACH_PX = 9  # lines stop a few of the model's pixels short of the image's edge


class Road(NamedTuple):
    """A stretch of road between two nodes. None means unknown. docs/map-file.md has each field."""

    line: shapely.LineString  # longitude and latitude
    source: RoadSource
    confidence: float | None = None
    width_m: float | None = None
    name: str | None = None
    road_class: str | None = None
    surface: str | None = None
    track_grade: int | None = None
    oneway: bool | None = None  # in the line's direction
    structure: str | None = None
    barrier: str | None = None
    access: str | None = None
    closed: bool | None = None
    width_limit_m: float | None = None
    height_limit_m: float | None = None
    weight_limit_t: float | None = None
    grade_limit_pct: float | None = None
    origin: str | None = None
    grade_pct: float | None = None
    elevations: str | None = None
    id: int | None = None  # its row in the map file, once stored
    extra: dict[str, Any] | None = None  # columns that a user added in a GIS

    @property
    def is_confirmed(self) -> bool:
        """Whether a person or an imported map vouches for it."""
        return self.source in CONFIRMED_SOURCES

    @property
    def is_from_imagery(self) -> bool:
        return not self.is_confirmed and self.origin is None

    @property
    def is_off_ground(self) -> bool:
        return self.structure in ("bridge", "tunnel")

    @property
    def is_joinable(self) -> bool:
        """Whether a track that meets it midway can turn onto it."""
        return not self.is_off_ground and self.road_class != "motorway"

    def changed(self, **fields: Any) -> "Road":
        """A copy that will get a row of its own."""
        return self._replace(**fields)._replace(id=None)

    def profile_m(self) -> list[float]:
        """Elevations at even steps from end to end."""
        return [float(value) for value in (self.elevations or "").split()]


@dataclass(frozen=True, slots=True)
class Gap:
    """A link too doubtful to drive on. It starts at a loose end, and waits for a person."""

    line: shapely.LineString  # longitude and latitude
    likelihood: float


class Quality(NamedTuple):
    """What decides whether new imagery replaces what is mapped."""

    detail_m: float
    date: str | None

    def withstands(self, new: "Quality") -> bool:
        """Only if the new is much coarser, or is dated older without being much finer."""
        is_later = bool(self.date and new.date and self.date > new.date)
        return self.detail_m * MUCH_COARSER <= new.detail_m or (
            is_later and self.detail_m < new.detail_m * MUCH_COARSER
        )


@dataclass(frozen=True, slots=True)
class Coverage:
    """The ground that was mapped from one image."""

    ground: shapely.MultiPolygon  # longitude and latitude
    image: Path
    crs: str | None  # what the operator supplied in order to read the image
    bands: str | None
    image_date: str | None
    pixel_m: float
    model: str
    model_pixel_m: float
    mapped_at: str
    device: str = "CPU"

    @property
    def detail_m(self) -> float:
        return max(self.pixel_m, self.model_pixel_m)

    @property
    def quality(self) -> Quality:
        return Quality(self.detail_m, self.image_date)
