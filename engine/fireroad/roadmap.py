"""An open map: its roads, dead ends and routes."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import shapely

from fireroad.errors import NoRouteError
from fireroad.geo import area_km2
from fireroad.network.dead_ends import DeadEnd, WaysOut, find_ways_out
from fireroad.network.graph import Network
from fireroad.routing.positions import parse_position
from fireroad.routing.route import Route
from fireroad.routing.router import Router
from fireroad.store import mapfile
from fireroad.store.schema import FORMAT_VERSION

if TYPE_CHECKING:
    import networkx

Place: TypeAlias = str | tuple[float, float]


class RoadMap:
    """A map file, read into memory. It keeps no file open."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._stored = mapfile.read_map(self.path)
        survey = self._stored.survey
        self.network = Network(survey.roads, survey.coverage, survey.gaps)

    @property
    def graph(self) -> "networkx.MultiGraph[int]":
        return self.network.graph

    def dead_ends(self) -> list[DeadEnd]:
        """Every area behind a single way in, longest first."""
        return list(self.ways_out.dead_ends)

    def route(self, start: Place, target: Place) -> Route:
        """The shortest route. A place is `"LAT,LON"` or `(lat, lon)`."""
        if self._stored.hazards:
            raise NoRouteError(
                f"{self.path} has hazards, and this Fireroad cannot route around hazards. "
                "Empty the layer `hazards` to plan without them."
            )
        return self._router.route(parse_position(start), parse_position(target))

    def save_route(self, name: str, route: Route) -> None:
        mapfile.save_route(self.path, name, route)
        self._stored.routes.append(name)

    def info(self) -> dict[str, Any]:
        """The map's figures, ready for JSON."""
        network, islands = self.network, self.ways_out.island
        ground = shapely.union_all([part.ground for part in network.coverage])
        by_source = {
            x: float(network.length_m @ (network.sources == x)) for x in set(network.sources)
        }
        return {
            "format_version": FORMAT_VERSION,
            "roads": len(network.roads),
            "length_m": round(float(network.length_m.sum()), 1),
            "length_by_source_m": {name: round(m, 1) for name, m in sorted(by_source.items())},
            "dead_ends": len(self.ways_out.dead_ends),
            "dead_end_m": round(sum(area.length_m for area in self.ways_out.dead_ends), 1),
            "islands": len(set(network.pieces[islands])),
            "island_m": round(float(network.length_m[islands].sum()), 1),
            "suspected_gaps": len(network.gaps),
            "map_edges": int((network.node_kinds == "map_edge").sum()),
            "mapped_km2": round(area_km2(ground), 4),
            "bounds": None if ground.is_empty else list(ground.bounds),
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
            "routes": list(self._stored.routes),
        }

    @cached_property
    def ways_out(self) -> WaysOut:
        return find_ways_out(self.network)

    @cached_property
    def _router(self) -> Router:
        return Router(self.network, self.ways_out)


def open_map(path: str | Path) -> RoadMap:
    return RoadMap(path)
