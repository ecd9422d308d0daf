"""What an export holds: a map as it is now, limited to an area. Every format is made from one."""

from datetime import UTC, datetime
from functools import cached_property

import numpy as np
import shapely

from fireroad.geo import Array
from fireroad.imagery.backdrop import Backdrop
from fireroad.roadmap import RoadMap
from fireroad_export.looks import road_looks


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
        return [self._credit] if self._credit else []

    def _touches(self, shape: shapely.Geometry) -> bool:
        return self.area is None or self.area.intersects(shape)
