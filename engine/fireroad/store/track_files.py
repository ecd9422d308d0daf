"""What a GPS receiver recorded, from a GPX file."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import groupby
from pathlib import Path

import numpy as np
import shapely

from fireroad.geo import Array
from fireroad.routing.places import Place
from fireroad.store.place_files import read_places
from fireroad.store.vectors import read_features

HEAD_BYTES = 4000


def read_segments(path: Path) -> list[Array]:
    """Each has a row for each fix: longitude, latitude, and seconds or NaN."""
    found = read_features(path, "track_points")
    fixes = np.c_[
        shapely.get_coordinates(found.shapes), [_seconds(x["time"]) for x in found.fields]
    ]
    keys = [(row["track_fid"], row["track_seg_id"]) for row in found.fields]
    segments = (fixes[list(some)] for _, some in groupby(range(len(keys)), keys.__getitem__))
    return [segment for segment in segments if len(segment) > 1]


def read_waypoints(path: Path) -> list[Place]:
    return read_places(path) if read_features(path, "waypoints").fields else []


def is_own_export(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.search(rb"creator=.Fireroad", file.read(HEAD_BYTES)))


def _seconds(time: str | None) -> float:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(time or "").timestamp()
    return np.nan
