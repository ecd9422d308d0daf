"""What a map holds: roads, and the ground on which they were looked for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

import shapely

RoadSource: TypeAlias = Literal["detected", "inferred", "imported", "edited"]
CONFIRMED_SOURCES = ("imported", "edited")
EDGE_REACH_PX = 9  # lines stop a few of the model's pixels short of the image's edge


@dataclass(frozen=True, slots=True)
class Road:
    """A stretch of road between two nodes. None means unknown."""

    line: shapely.LineString  # longitude and latitude
    source: RoadSource
    confidence: float | None = None
    width_m: float | None = None
    id: int | None = None  # its row in the map file, once stored
    part_of: int | None = None  # the row of the stored road that it was cut from

    @property
    def is_confirmed(self) -> bool:
        """Whether a person or an imported map vouches for it."""
        return self.source in CONFIRMED_SOURCES


@dataclass(frozen=True, slots=True)
class Gap:
    """A link too doubtful to drive on. It starts at a loose end, and waits for a person."""

    line: shapely.LineString  # longitude and latitude
    likelihood: float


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
