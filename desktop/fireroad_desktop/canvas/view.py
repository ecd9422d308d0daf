"""Which part of the world is on the screen."""

from typing import NamedTuple

import numpy as np
import shapely

from fireroad.geo import Array
from fireroad.mercator import TILE_PX, ground_pixel_m, to_lonlat, to_world
from fireroad.routing.positions import Position

LEAST_ZOOM, MOST_ZOOM, CLOSEST_FIT_ZOOM = 3.0, 21.0, 18.5
FIT_MARGIN_PX = 55


class View(NamedTuple):
    x: float = 0.5  # the middle, in the unit square of Web Mercator
    y: float = 0.5
    zoom: float = LEAST_ZOOM
    width: int = 1
    height: int = 1

    @property
    def world_px(self) -> float:
        return TILE_PX * 2**self.zoom

    @property
    def corner(self) -> Array:
        """The top left."""
        return np.array([self.x, self.y]) - np.array([self.width, self.height]) / 2 / self.world_px

    @property
    def pixel_m(self) -> float:
        return ground_pixel_m(self.zoom, self.position(self.width / 2, self.height / 2).lat)

    def pixels(self, lonlat: Array) -> Array:
        return (to_world(lonlat) - self.corner) * self.world_px

    def pixel(self, position: Position) -> tuple[float, float]:
        x, y = self.pixels(np.array(position[::-1])).tolist()
        return x, y

    def position(self, x: float, y: float) -> Position:
        return Position.of(to_lonlat((self.corner + np.array([x, y]) / self.world_px).clip(0, 1)))

    def box(self, margin_px: float = 0) -> shapely.Polygon:
        south, west = self.position(-margin_px, self.height + margin_px)
        north, east = self.position(self.width + margin_px, -margin_px)
        return shapely.box(west, south, east, north)

    def moved(self, right_px: float, down_px: float) -> "View":
        x, y = (np.array([self.x, self.y]) + np.array([right_px, down_px]) / self.world_px).clip(
            0, 1
        )
        return self._replace(x=float(x), y=float(y))

    def zoomed(self, zoom: float, x: float, y: float) -> "View":
        """The ground under that pixel stays there."""
        right, down = x - self.width / 2, y - self.height / 2
        zoom = min(max(zoom, LEAST_ZOOM), MOST_ZOOM)
        return self.moved(right, down)._replace(zoom=zoom).moved(-right, -down)

    def centred(self, position: Position) -> "View":
        x, y = to_world(np.array(position[::-1])).tolist()
        return self._replace(x=x, y=y)

    def fitted(self, shape: shapely.Geometry, most_zoom: float) -> "View":
        corners = to_world(np.reshape(shape.bounds, (2, 2)))
        room_px = np.maximum(np.array([self.width, self.height]) - 2 * FIT_MARGIN_PX, 50)
        world_px = (room_px / np.ptp(corners, axis=0).clip(min=1e-12)).min()
        zoom = float(np.clip(np.log2(world_px / TILE_PX), LEAST_ZOOM, most_zoom))
        x, y = corners.mean(axis=0).tolist()
        return self._replace(x=x, y=y, zoom=zoom)
