"""A map's figures."""

from collections import Counter
from typing import Any, get_args

import numpy as np
import shapely

from fireroad.geo import area_km2
from fireroad.roads import RoadSource
from fireroad.store.image_rows import read_unmapped
from fireroad.store.schema import FORMAT_VERSION
from fireroad.store.state import MapState


def summarize(state: MapState) -> dict[str, Any]:
    network, ways_out = state.network, state.ways_out

    def metres(roads: Any) -> float:
        return round(float(network.length_m[roads].sum()), 1)

    ground = shapely.union_all([part.ground for part in network.coverage])
    whole = shapely.union_all([ground.envelope, network.extent])
    by_source = {name: metres(network.has("source", name)) for name in get_args(RoadSource)}
    return {
        "format_version": FORMAT_VERSION,
        "roads": len(network.roads),
        "length_m": metres(slice(None)),
        "length_by_source_m": {name: m for name, m in sorted(by_source.items()) if m},
        "closed_m": metres(network.has("closed", True)),
        "graded_m": metres(np.isfinite(network.numbers("grade_pct"))),
        "dead_ends": len(ways_out.dead_ends.length_m),
        "dead_end_m": metres(ways_out.dead_end),
        "islands": len(ways_out.islands.length_m),
        "island_m": metres(ways_out.island),
        "suspected_gaps": len(network.gaps),
        "map_edges": len(network.exits),
        "mapped_km2": round(area_km2(ground), 4),
        "bounds": None if whole.is_empty else list(whole.bounds),
        "imagery": [
            {
                "path": str(part.image),
                "found": part.image.is_file(),
                "date": part.image_date,
                "pixel_m": part.pixel_m,
                "model": part.model,
                "device": part.device,
                "mapped_at": part.mapped_at,
            }
            for part in network.coverage
        ],
        "unmapped": [
            {"path": str(image), "reason": reason, "km2": ground and round(area_km2(ground), 4)}
            for image, reason, ground in (read_unmapped(state.path) if state.path.is_file() else ())
        ],
        "road_files": sorted({road.origin for road in network.roads if road.origin}),
        "hazards": len(state.hazards),
        "places": dict(Counter(place.kind for place in state.places)),
        "routes": [route.name for route in state.routes],
    }
