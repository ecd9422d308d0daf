"""What an export holds: a map as it is now, limited to an area. Every format is made from one."""

import re
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

import numpy as np
import shapely

from fireroad.geo import Array
from fireroad.imagery.backdrop import Backdrop
from fireroad.imagery.files import open_raster
from fireroad.roadmap import RoadMap
from fireroad_export.looks import road_looks

OSM_CREDIT = "© OpenStreetMap contributors, ODbL"
COPYRIGHT_TAGS = ("TIFFTAG_COPYRIGHT", "COPYRIGHT", "EXIF_COPYRIGHT", "ATTRIBUTION")


class Extract:
    """`area` is in longitude and latitude. Whatever touches it is kept whole."""

    def __init__(
        self, road_map: RoadMap, area: shapely.Geometry | None = None, credit: str = ""
    ) -> None:
        self.road_map, self.area, self._credit = road_map, area, credit
        self.title, self.made_at = road_map.path.stem, datetime.now(UTC)
        self.routes = [x for x in road_map.saved_routes() if self._touches(x.line)]
        self.setting = road_map.setting()
        self.network = self.setting.network  # its roads are cut where they enter a hazard
        self.looks = road_looks(self.setting)
        self.roads: Array = np.arange(len(self.network.roads))  # the numbers of those exported
        if area:
            near = self.network.near(area)
            self.roads = near[shapely.intersects(area, self.network.lines[near])]
        self.hazards = self.setting.zones.hazards  # a fire outside the area still matters
        self.places = [x for x in road_map.places if self._touches(x.position.point)]
        self.gaps = [x for x in self.network.gaps if self._touches(x.line)]
        self.coverage = [x for x in self.network.coverage if self._touches(x.ground)]

    @cached_property
    def backdrop(self) -> Backdrop:
        return Backdrop.of(self.coverage)

    @cached_property
    def credits(self) -> list[str]:
        """Whom the sources oblige an export to name."""
        from_osm = any(map(self._is_from_osm, {x.origin for x in self.network.roads} - {None}))
        found = [OSM_CREDIT] * from_osm + [_copyright(x.path) for x in self.backdrop.sources]
        return list(
            filter(None, dict.fromkeys(" ".join(x.split()) for x in [*found, self._credit]))
        )

    @staticmethod
    def _is_from_osm(road_file: str | None) -> bool:
        """Geofabrik's shapefiles are named like gis_osm_roads_free_1.shp."""
        name = Path(road_file or "").name.lower()
        return bool(
            re.search(r"(?<![a-z])(osm|openstreetmap|pbf|hotosm)(?![a-z])|-free\.shp", name)
        )

    def _touches(self, shape: shapely.Geometry) -> bool:
        return self.area is None or self.area.intersects(shape)


def _copyright(image: Path) -> str:
    with open_raster(image) as dataset:
        tags = {name.upper(): text for name, text in dataset.tags().items()}
    return next((tags[name] for name in COPYRIGHT_TAGS if name in tags), "")
