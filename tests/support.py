"""Scenes and networks that tests make for themselves. Positions are metres east and south."""

import subprocess
import sys
from pathlib import Path
from xml.sax.saxutils import quoteattr

import fiona
import numpy as np
import pytest
import rasterio
import shapely
from affine import Affine
from shapely.geometry import mapping

from fireroad import open_map
from fireroad.demo.forest import PIXEL_M, Track
from fireroad.geo import WGS84, geometry_array, local_crs, reproject
from fireroad.network.update import Survey
from fireroad.roads import Coverage, Road
from fireroad.routing.hazards import Hazard
from fireroad.routing.positions import Position
from fireroad.store.update import add_surveys

REAL_DATA = Path(__file__).parents[2] / "shared" / "data"
needs_real_data = pytest.mark.skipif(
    not REAL_DATA.is_dir(), reason="the real imagery in ../shared/data is not here"
)

CRS = "EPSG:3763"
WEST, NORTH = 11_000, -11_000
TRANSFORM = Affine(PIXEL_M, 0, WEST, 0, -PIXEL_M, NORTH)
SIZE_M = (420, 320)
TRACKS = (
    Track.through([(-9, 240), (120, 225), (280, 255), (429, 230)], 6),
    Track.through([(120, 225), (130, 150), (190, 90), (300, 70)], 3.5),
)
OVERSHOOT_M = 15  # the model carries a track a little way on under the trees at its end
FULL = shapely.box(0, 0, *SIZE_M)


def write_image(path, pixels, crs=CRS, transform=TRANSFORM, driver="GTiff", mask=None, **options):
    count, height, width = pixels.shape
    tags = {name: options.pop(name) for name in ("colorinterp", "descriptions") if name in options}
    with rasterio.open(
        path, "w", driver, width, height, count, crs, transform, pixels.dtype, **options
    ) as image:
        for name, value in tags.items():
            setattr(image, name, value)
        image.write(pixels)
        if mask is not None:
            image.write_mask(mask)
    return path


def write_lines(path, lines, layer=None, fields=None):
    fields = fields or [{}] * len(lines)
    blank = {name: None for row in fields for name in row}
    schema = {"geometry": "LineString", "properties": dict.fromkeys(blank, "str")}
    with fiona.open(path, "w", None, schema, WGS84, layer=layer) as sink:
        sink.writerecords(
            {"geometry": mapping(line), "properties": blank | row}
            for line, row in zip(lines, fields, strict=True)
        )
    return path


def write_part(path, pixels, west_m, east_m):
    left, right = int(west_m / PIXEL_M), int(east_m / PIXEL_M)
    return write_image(path, pixels[..., left:right], CRS, TRANSFORM @ Affine.translation(left, 0))


def on_earth(shapes, crs=CRS):
    placed = shapely.transform(shapes, lambda xy: xy * (1, -1) + (WEST, NORTH))
    return reproject(placed, crs, WGS84)


def in_metres(shapes):
    return shapely.transform(
        reproject(shapes, WGS84, CRS), lambda xy: (xy - (WEST, NORTH)) * (1, -1)
    )


def at(east_m, south_m):
    point = on_earth(shapely.Point(east_m, south_m))
    return Position(point.y, point.x)


def road(*points, source="detected", **fields):
    return Road(on_earth(shapely.LineString(points)), source, **fields)


def known(*points, **fields):
    return road(*points, source="imported", **fields)


def osm_text(ways, node_tags=()):
    """Ways share a node wherever they share a point. `node_tags` pairs points with tags."""

    def tagged(tags):
        return "".join(f"<tag k={quoteattr(k)} v={quoteattr(v)}/>" for k, v in tags.items())

    ids, lines, marks = {}, [], {point.coords[0]: tags for point, tags in node_tags}
    for number, (line, tags) in enumerate(ways, 1):
        refs = "".join(f'<nd ref="{ids.setdefault(x, len(ids) + 1)}"/>' for x in line.coords)
        lines.append(f'<way id="{number}">{refs}{tagged(tags)}</way>')
    nodes = [
        f'<node id="{i}" lat="{x[1]:.7f}" lon="{x[0]:.7f}">{tagged(marks.get(x, {}))}</node>'
        for x, i in ids.items()
    ]
    return f'<osm version="0.6">{"".join(nodes + lines)}</osm>'


def map_of(path, roads, box=(0, 0, 1000, 1000)):
    add_surveys(path, [survey(roads, box)])
    return open_map(path)


def fire(west, north, east, south, margin_m=100.0):
    return Hazard(
        on_earth(shapely.box(west, north, east, south)),
        "Fire",
        "perimeter",
        "2026-08-01T14:00Z",
        margin_m,
    )


def coverage(west, north, east, south, model_pixel_m=1.0):
    ground = shapely.MultiPolygon([on_earth(shapely.box(west, north, east, south))])
    return Coverage(ground, Path("a.tif"), None, None, None, 0.5, "m", model_pixel_m, "2026-01-01")


def survey(roads, box=(0, 0, 1000, 1000), model_pixel_m=1.0):
    return Survey(roads, [coverage(*box, model_pixel_m)])


def agreement(these, those, buffer_m=2.0):
    """The smaller of the shares of each set of lon-lat lines that lie close to the other."""
    plane = local_crs(*these[0].coords[0])
    a, b = (shapely.multilinestrings(reproject(x, WGS84, plane)) for x in (these, those))
    return min(x.intersection(y.buffer(buffer_m)).length / x.length for x, y in ((a, b), (b, a)))


def true_lines(tracks=TRACKS, within=FULL):
    return on_earth(shapely.intersection(geometry_array(track.line for track in tracks), within))


def command(*words):
    return [sys.executable, "-m", "fireroad_cli", *map(str, words)]


def fireroad(*words):
    return subprocess.run(command(*words), capture_output=True, text=True, check=False)


def plain_ground(height=300, width=300):
    noise = np.random.default_rng(0).integers(-6, 6, (3, height, width))
    return (np.array([90, 120, 70])[:, None, None] + noise).astype(np.uint8)
