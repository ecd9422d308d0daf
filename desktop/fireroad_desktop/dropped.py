"""The files that a user has given, looked at before anything is mapped. Runs on a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fireroad.errors import FireroadError, explained
from fireroad.imagery.source import Source, open_sources


@dataclass
class Dropped:
    path: Path
    role: str  # one of the engine's, `track`, `driven` or `corrections`; empty if it has none
    trouble: str = ""
    sources: Sequence[Source] = ()


def look_at(path: Path, crs: str | None = None, bands: str | None = None) -> Dropped:

    from fireroad.inputs import role_of

    found = Dropped(path, "")
    try:
        found.role = role_of(path)
        if found.role == "imagery":
            found.sources = open_sources([path], np.inf, crs, bands)
        elif found.role == "roads" and path.suffix.lower() == ".gpx":
            found.role = "track"
        elif found.role == "map":
            from fireroad.corrections import is_field_copy

            found.role = "corrections" if is_field_copy(path) else "map"
    except (FireroadError, OSError) as error:
        found.trouble = explained(error)
    return found
