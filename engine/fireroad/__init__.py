"""Fireroad finds rural roads in aerial images and plans routes on them.

>>> road_map = fireroad.map_imagery(["sheet.tif"], "roads.gpkg")  # doctest: +SKIP
>>> road_map.route("39.556,-7.995", "39.561,-7.982").length_m  # doctest: +SKIP
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from fireroad.errors import FireroadError

if TYPE_CHECKING:
    from fireroad.mapping import map_imagery
    from fireroad.roadmap import RoadMap, open_map

__all__ = ["FireroadError", "RoadMap", "map_imagery", "open_map"]

# Libraries read these as they load. ONNX Runtime would otherwise report to its maker on import.
os.environ.update(ORT_DISABLE_TELEMETRY="1", PROJ_NETWORK="OFF")

# Loaded on first use: a route should not wait for GDAL and ONNX Runtime to be imported.
_MODULES = {"map_imagery": "mapping", "RoadMap": "roadmap", "open_map": "roadmap"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"fireroad.{_MODULES[name]}"), name)
