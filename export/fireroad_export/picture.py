"""A picture of a map: its roads, dead ends and a route, over the imagery."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import shapely
from affine import Affine
from PIL import Image, ImageDraw, ImageFont

from fireroad.errors import FireroadError, ImageryError
from fireroad.geo import WGS84, Array, local_crs, reproject
from fireroad.imagery.collars import NARROWEST_PX
from fireroad.imagery.reading import read_block
from fireroad.imagery.sites import Block, Grid, site_on
from fireroad.imagery.source import Source, open_source
from fireroad.roadmap import RoadMap
from fireroad.routing.route import Route
from fireroad.store.atomic import replacing

LONGEST_SIDE_PX = 1600
SHORTEST_WIDTH_PX = 860  # room for the legend
LEGEND_PX = 40
SUPERSAMPLING = 2  # Pillow draws jagged lines
UNMAPPED = (60, 60, 60)
# Okabe and Ito's colours, which colour-blind people can tell apart.
COLOURS = {
    "Road": "#f0e442",
    "Dead end": "#d55e00",
    "Joined to nothing": "#9a9a9a",
    "Not seen, inferred": "#ff8ad8",
    "Confirmed": "#ffffff",  # a border around the road's own colour
    "Route": "#56b4e9",
}


def check_picture_name(path: Path) -> None:
    # The ending keeps a slip of the keyboard from overwriting a map or a GeoTIFF.
    if path.suffix.lower() != ".png":
        raise FireroadError(f"{path} does not end in .png. Name the picture like roads.png.")
    if not path.parent.is_dir():
        raise FireroadError(f"The folder {path.parent} does not exist. Create it first.")


def save_picture(road_map: RoadMap, path: Path, route: Route | None = None) -> None:
    """Write a north-up PNG."""
    check_picture_name(path)
    if any(path.resolve() == part.image.resolve() for part in road_map.network.coverage):
        raise FireroadError(f"{path} is this map's imagery. Give the picture another name.")
    if not road_map.network.coverage:
        raise FireroadError(f"{road_map.path} has no mapped ground to draw. Map some imagery.")
    grid, frame = _frame(road_map)
    picture = _imagery(road_map, grid, frame)
    picture = picture.resize((picture.width * SUPERSAMPLING, picture.height * SUPERSAMPLING))
    pen = ImageDraw.Draw(picture)

    def stroke(line: shapely.LineString, colour: str, width: int) -> None:
        points = shapely.get_coordinates(grid.to_pixels(line)) * SUPERSAMPLING
        pen.line(points.ravel().tolist(), colour, width * SUPERSAMPLING, joint="curve")

    if route:
        stroke(route.geometry, COLOURS["Route"], 13)
    for road in road_map.network.roads:
        stroke(road.line, *((COLOURS["Confirmed"], 8) if road.is_confirmed else ("black", 5)))
    for line, style in zip(road_map.network.lines, _styles(road_map), strict=True):
        stroke(line, COLOURS[style], 3)
    marks = (
        [("Start", route.start, COLOURS["Route"]), ("Target", route.target, "red")] if route else []
    )
    for text, (lat, lon), colour in marks:
        x, y = np.array(grid.pixels(np.array(lon), np.array(lat))) * SUPERSAMPLING
        pen.circle((x, y), 10 * SUPERSAMPLING, colour, "white", 2 * SUPERSAMPLING)
        font = ImageFont.load_default(20 * SUPERSAMPLING)
        half = pen.textlength(text, font) / 2 + 6
        above = (
            np.clip(x, half, picture.width - half),
            max(y - 14 * SUPERSAMPLING, 24 * SUPERSAMPLING),
        )
        pen.text(above, text, "white", font, "mb", stroke_width=4, stroke_fill="black")
    with replacing(path) as draft:
        _with_legend(picture.reduce(SUPERSAMPLING)).save(draft, "PNG", compress_level=1)


def _frame(road_map: RoadMap) -> tuple[Grid, Block]:
    ground = shapely.union_all([part.ground for part in road_map.network.coverage])
    plane = local_crs(*ground.centroid.coords[0])
    west, south, east, north = reproject(ground, WGS84, plane).bounds
    pixel_m = max(east - west, north - south) / LONGEST_SIDE_PX
    frame = Block(0, 0, round((north - south) / pixel_m) or 1, round((east - west) / pixel_m) or 1)
    return Grid(plane, Affine(pixel_m, 0, west, 0, -pixel_m, north), pixel_m), frame


def _imagery(road_map: RoadMap, grid: Grid, frame: Block) -> Image.Image:
    window = frame.grown(NARROWEST_PX)  # a collar is known by the blank ground beyond it
    pixels, valid = read_block(site_on(grid, list(_sources(road_map))), window)
    pixels = pixels.transpose(1, 2, 0)
    pixels[~valid] = UNMAPPED
    return Image.fromarray(pixels[frame.within(window)])


def _sources(road_map: RoadMap) -> Iterator[Source]:
    for part in road_map.network.coverage:
        with suppress(ImageryError):  # a map outlives its imagery
            yield open_source(part.image, np.inf, part.crs, part.bands)


def _styles(road_map: RoadMap) -> Array:
    network = road_map.network
    styles = np.full(len(network.roads), "Road", object)
    styles[road_map.ways_out.dead_end] = "Dead end"
    styles[road_map.ways_out.island] = "Joined to nothing"
    styles[network.sources == "inferred"] = "Not seen, inferred"
    return styles


def _with_legend(picture: Image.Image) -> Image.Image:
    page = Image.new("RGB", (max(picture.width, SHORTEST_WIDTH_PX), picture.height + LEGEND_PX))
    page.paste(picture)
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(16)
    x, y = 14.0, picture.height + LEGEND_PX / 2
    for name, colour in COLOURS.items():
        pen.line([(x, y), (x + 26, y)], colour, 5)
        pen.text((x + 34, y), name, "white", font, "lm")
        x += 60 + pen.textlength(name, font)
    return page
