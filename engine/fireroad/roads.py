"""What a map holds: roads, and the ground on which they were looked for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

import shapely

RoadSource: TypeAlias = Literal["detected", "inferred", "imported", "edited"]
MACHINE_SOURCES = ("detected", "inferred")  # no person or imported map confirms these
EDGE_REACH_PX = 7  # thinning stops a line a few of the model's pixels short of the image's edge


@dataclass(frozen=True, slots=True)
class Road:
    """A stretch of road between two nodes. None means unknown."""

    line: shapely.LineString  # longitude and latitude
    source: RoadSource
    confidence: float | None = None
    width_m: float | None = None
    id: int | None = None  # its row in the map file, once stored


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
