"""What a GPS receiver recorded, from a GPX file."""

from contextlib import suppress
from datetime import datetime
from itertools import groupby
from pathlib import Path

import numpy as np
import shapely

from fireroad.geo import Array
from fireroad.routing.places import Place
from fireroad.store.own_exports import refuse_own_export
from fireroad.store.place_files import read_places
from fireroad.store.vectors import read_features


def read_segments(path: Path) -> list[Array]:
    """Each has a row for each fix: longitude, latitude, and seconds or NaN."""
    refuse_own_export(path)
    found = read_features(path, "track_points")
    fixes = np.c_[
        shapely.get_coordinates(found.shapes), [_seconds(x["time"]) for x in found.fields]
    ]
    keys = [(row["track_fid"], row["track_seg_id"]) for row in found.fields]
    segments = (fixes[list(some)] for _, some in groupby(range(len(keys)), keys.__getitem__))
    return [segment for segment in segments if len(segment) > 1]


def read_waypoints(path: Path) -> list[Place]:
    return read_places(path) if read_features(path, "waypoints").fields else []


def _seconds(time: str | None) -> float:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(time or "").timestamp()
    return np.nan
