"""What an export holds: a map as it is now, limited to an area. Every format is made from one."""

import re
from copy import copy
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

import numpy as np
import shapely

from fireroad.geo import Array, geometry_array
from fireroad.imagery.backdrop import Backdrop
from fireroad.imagery.files import open_raster
from fireroad.roadmap import RoadMap
from fireroad.store.field_copy import credits_of
from fireroad.words import say
from fireroad_export.looks import road_looks

OSM_CREDIT = "© OpenStreetMap contributors, ODbL"
# Besides its own endings: Geofabrik's gis_osm_roads_free_1.shp and portugal-latest-free.shp.zip.
OSM_FILE = re.compile(
    r"(?<![a-z])(osm|hotosm|openstreetmap|pbf|free\.shp)(?![a-z])|\.(xml|gz|bz2)$"
)
COPYRIGHT_TAGS = ("TIFFTAG_COPYRIGHT", "COPYRIGHT", "EXIF_COPYRIGHT", "ATTRIBUTION")


class Extract:
    """`area` is in longitude and latitude. Whatever touches it is kept whole."""

    def __init__(
        self, road_map: RoadMap, area: shapely.Geometry | None = None, credit: str = ""
    ) -> None:
        self.road_map, self.credit = road_map, credit
        self.title, self.made_at = road_map.path.stem, datetime.now(UTC)
        self._saved_routes, self.setting = road_map.saved_routes(), road_map.setting()
        self.network = self.setting.network  # its roads are cut where they enter a hazard
        self.looks = road_looks(self.setting)
        self.hazards = self.setting.zones.hazards  # a fire outside the area still matters
        self._limit_to(area)

    def within(self, area: shapely.Geometry) -> "Extract":
        """The map at the same moment, in another area."""
        other = copy(self)
        for cached in ("backdrop", "credits", "bounds"):
            vars(other).pop(cached, None)
        other._limit_to(area)
        return other

    def _limit_to(self, area: shapely.Geometry | None) -> None:
        self.area = area
        shapely.prepare(area)
        self.routes = [x for x in self._saved_routes if self._touches(x.line)]
        self.roads: Array = np.arange(len(self.network.roads))  # the numbers of those exported
        if area is not None:
            near = self.network.near(area)
            self.roads = near[shapely.intersects(area, self.network.lines[near])]
        self.places = [x for x in self.setting.places if self._touches(x.position.point)]
        self.gaps = [x for x in self.network.gaps if self._touches(x.line)]
        self.coverage = [x for x in self.network.coverage if self._touches(x.ground)]

    @cached_property
    def backdrop(self) -> Backdrop:
        return Backdrop.of(self.coverage)

    @cached_property
    def credits(self) -> list[str]:
        """Those whom the sources oblige an export to name, and then the user's own."""
        road_files = {Path(x).name.lower() for x in {x.origin for x in self.network.roads} if x}
        found = [OSM_CREDIT] if any(map(OSM_FILE.search, road_files)) else []
        found += [*(_copyright(x.path) for x in self.backdrop.sources), self.credit]
        each = [*credits_of(self.road_map.path), *"; ".join(found).split("; ")]
        return list(dict.fromkeys(" ".join(x.split()) for x in each if x.strip()))

    @property
    def about(self) -> list[str]:
        """When it was made, and from what, in lines of text."""
        said = [say("Made with Fireroad, {time}.", time=f"{self.made_at:%Y-%m-%d %H:%M} UTC")]
        if dates := sorted({x.image_date or say("unknown") for x in self.coverage}):
            dates = list(dict.fromkeys([dates[0], dates[-1]]))
            said.append(say("Date of imagery: {date}.", date=" … ".join(dates)))
        return said + self.credits

    @cached_property
    def bounds(self) -> shapely.Geometry:
        """The box around the roads and the mapped ground, as far as they are in the area."""
        shapes = np.r_[
            self.network.lines[self.roads], geometry_array(x.ground for x in self.coverage)
        ]
        whole = shapely.box(*shapely.total_bounds(shapes)) if len(shapes) else shapely.Polygon()
        if self.area is None:
            return whole
        return whole.buffer(1e-6).intersection(self.area.envelope).envelope

    @property
    def point_count(self) -> int:
        """Of the roads, hazards and routes: what a file's size follows."""
        others = [x.shape for x in self.hazards] + [x.line for x in self.routes]
        shapes = np.r_[self.network.lines[self.roads], geometry_array(others)]
        return int(shapely.get_num_coordinates(shapes).sum()) + 100 * len(self.hazards)  # margins

    def _touches(self, shape: shapely.Geometry) -> bool:
        return self.area is None or self.area.intersects(shape)


def _copyright(image: Path) -> str:
    with open_raster(image) as dataset:
        tags = {name.upper(): text for name, text in dataset.tags().items()}
    return next((tags[name] for name in COPYRIGHT_TAGS if name in tags), "")
