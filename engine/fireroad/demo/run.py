"""The demo: draw a scene, map it with the bundled model, and route to a fire."""

from collections.abc import Callable
from pathlib import Path

import rasterio
from affine import Affine

from fireroad.demo.forest import PIXEL_M, Track, draw_forest
from fireroad.geo import WGS84, transformer
from fireroad.mapping import map_imagery
from fireroad.roadmap import RoadMap
from fireroad.routing.route import Route
from fireroad.store.atomic import replacing

CRS = "EPSG:3763"  # central Portugal; the scene itself is invented
WEST_M, NORTH_M = 11_400, -11_800
WIDTH_M, HEIGHT_M = 1000, 640
START, FIRE = (60, 553), (850, 95)
IMAGE_NAME, MAP_NAME, ROUTE_NAME = "demo-forest.tif", "demo.gpkg", "To the fire"
TRACKS = (
    Track.through([(-9, 560), (200, 545), (420, 580), (650, 540), (820, 565), (1009, 520)], 6),
    Track.through([(200, 545), (215, 440), (300, 370), (330, 280), (450, 235), (560, 280)], 4),
    Track.through([(560, 280), (640, 350), (610, 450), (650, 540)], 3.5),
    Track.through([(560, 280), (620, 200), (720, 215), (770, 160), (815, 130)], 3.5),
    Track.through([(330, 280), (250, 210), (265, 110), (200, 50), (190, -9)], 3.5),
    Track.through([(820, 565), (835, 480), (900, 420), (890, 340)], 3),
    Track.through([(215, 440), (140, 400), (95, 320)], 3),
)


def run_demo(
    folder: Path, progress: Callable[[float], None] = lambda done: None
) -> tuple[RoadMap, Route]:
    """Write the scene and its map into a folder. The model is told nothing about the tracks."""
    folder.mkdir(parents=True, exist_ok=True)
    pixels = draw_forest(WIDTH_M, HEIGHT_M, TRACKS)
    count, height, width = pixels.shape
    transform = Affine(PIXEL_M, 0, WEST_M, 0, -PIXEL_M, NORTH_M)
    with (
        replacing(folder / IMAGE_NAME) as draft,
        rasterio.open(draft, "w", "GTiff", width, height, count, CRS, transform, "uint8") as image,
    ):
        image.write(pixels)
    road_map = map_imagery(folder / IMAGE_NAME, folder / MAP_NAME, progress=progress)
    route = road_map.route(position(*START), position(*FIRE))
    if ROUTE_NAME not in road_map.info()["routes"]:
        road_map.save_route(ROUTE_NAME, route)
    return road_map, route


def position(east_m: float, south_m: float) -> tuple[float, float]:
    """The latitude and longitude of a spot in the scene."""
    lon, lat = transformer(CRS, WGS84).transform(WEST_M + east_m, NORTH_M - south_m)
    return lat, lon
