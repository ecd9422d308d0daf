"""MBTiles: the map drawn over its imagery, for apps that show nothing but tiles."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from html import escape
from pathlib import Path

import numpy as np
import shapely
from PIL import Image

from fireroad.errors import FireroadError
from fireroad.geo import Plane
from fireroad.mercator import TILE_PX, to_lonlat
from fireroad.parallel import on_every_core
from fireroad.words import noted, say
from fireroad_export.extract import Extract
from fireroad_export.looks import UNMAPPED
from fireroad_export.tiles.overlay import RIM_PX, Overlay
from fireroad_export.tiles.pyramid import Encoded, Pyramid
from fireroad_export.tiles.tiling import (
    Tile,
    boxes_of,
    encoded,
    in_world,
    overview_zoom,
    tiles_touching,
)

DRAWN_ZOOM = 16  # about 2 m a pixel: the finest level of what lies beyond the imagery
FEW_TILES = 2_000  # a map that has fewer is drawn beyond its imagery at finer levels too
HAZARD_REACH_M = 2000.0
SAMPLED_TILES, TILES_AT_ONCE = 12, 256
EMPTY_BYTES = 16_000
NOTHING_HERE = noted("There is nothing to draw here. Choose a larger area.")
SCHEMA = """
PRAGMA application_id = 0x4d504258;
CREATE TABLE metadata (name text, value text);
CREATE TABLE tiles (zoom_level integer, tile_column integer, tile_row integer, tile_data blob);
CREATE UNIQUE INDEX tile_index ON tiles (zoom_level, tile_column, tile_row);
"""


class _Tiles:
    """The format allows one kind of picture: JPEG with imagery, and clear PNG without."""

    def __init__(self, extract: Extract) -> None:
        self.pyramid = Pyramid(extract)
        self.form = "JPEG" if self.pyramid.zooms else "PNG"
        mapped = [extract.network.extent, *(x.ground for x in extract.coverage)]
        mapped += [x.position.point for x in extract.places]
        whole = shapely.geometrycollections(mapped).envelope.buffer(0.002).envelope
        chosen = whole & extract.area if extract.area else whole
        if not chosen:
            raise FireroadError(say(NOTHING_HERE))
        self._region = in_world(_with_hazards(chosen, extract))
        shapely.prepare(self._region)
        self.bounds = self._region.bounds
        self.beyond: list[Tile] = []  # those that have something to show, but no imagery
        self.imaged, zooms = self.pyramid.tiles(), self.pyramid.zooms or [DRAWN_ZOOM + 1]
        lowest = min(overview_zoom(self.bounds), zooms[0], DRAWN_ZOOM)
        if extract.area:  # a road left off a tile would look like ground that has none
            widest = np.array(tiles_touching([self._region], lowest))[:, 1:]
            rim = RIM_PX / TILE_PX / 2**lowest
            ground = shapely.union_all(boxes_of(widest, lowest, rim))
            extract = extract.within(shapely.transform(ground, to_lonlat))
        self._overlay = Overlay(extract, chosen if extract.area else None)
        for zoom in range(lowest, max(zooms[-1], DRAWN_ZOOM) + 1):
            tiles = self._drawn_at(zoom)
            if zoom > DRAWN_ZOOM and len(tiles) > FEW_TILES:
                break
            self.beyond += tiles
        self.imaged_share = len(self.imaged) / max(len(self.imaged) + len(self.beyond), 1)

    def _drawn_at(self, zoom: int) -> list[Tile]:
        shapes = [*self._overlay.shapes, *self._overlay.label_boxes(zoom)]
        return sorted(set(tiles_touching(shapes, zoom, RIM_PX, self._region)) - self.imaged)

    def encode(self, tile: Tile, imagery: Image.Image | None = None) -> bytes:
        if self.form == "PNG":
            under = Image.new("RGBA", (TILE_PX, TILE_PX))
        elif imagery and imagery.mode == "RGB":
            under = imagery
        else:
            under = Image.new("RGB", (TILE_PX, TILE_PX), UNMAPPED.colour)
            if imagery:
                under.paste(imagery, mask=imagery)
        picture = self._overlay.draw(tile, under)
        return encoded(picture, is_drawn_on=picture is not under)


def _with_hazards(area: shapely.Geometry, extract: Extract) -> shapely.Geometry:
    """With the hazards around it, and the ground between."""
    plane = Plane(area.centroid.y)
    around = plane.on_earth(plane.flat(area).buffer(HAZARD_REACH_M))
    near = [part for x in extract.hazards if (part := x.grown(x.margin_m) & around)]
    reaches = [(x | shapely.shortest_line(x, area)).envelope for x in near]
    return shapely.union_all([area, *reaches])


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    tiles = _Tiles(extract)
    with closing(sqlite3.connect(draft)) as database, database:
        database.executescript(SCHEMA)

        stored: set[Tile] = set()

        def store(made: Encoded) -> None:
            stored.update(tile for tile, _ in made)
            rows = [(x.zoom, x.column, 2**x.zoom - 1 - x.row, data) for x, data in made]
            database.executemany("INSERT INTO tiles VALUES (?, ?, ?, ?)", rows)

        share = tiles.imaged_share
        tiles.pyramid.write(tiles.encode, store, lambda done: progress(done * share))
        # Where the imagery turned out to be blank or damaged, the roads must still show.
        rest = sorted({*tiles.beyond, *tiles.imaged} - stored)
        with on_every_core(len(rest), lambda done: progress(share + (1 - share) * done)) as runner:
            for first in range(0, len(rest), TILES_AT_ONCE):
                some = rest[first : first + TILES_AT_ONCE]
                made = runner.run([partial(tiles.encode, tile) for tile in some], 1)
                store(list(zip(some, made, strict=True)))
        zooms = database.execute("SELECT min(zoom_level), max(zoom_level) FROM tiles").fetchone()
        if zooms[0] is None:
            raise FireroadError(say(NOTHING_HERE))
        database.executemany(
            "INSERT INTO metadata VALUES (?, ?)", _about(extract, tiles, *zooms).items()
        )
    progress(1)


def estimate_bytes(extract: Extract) -> int:
    tiles = _Tiles(extract)
    step = len(tiles.beyond) // SAMPLED_TILES + 1
    sample = tiles.beyond[step // 2 :: step]  # the very first holds every road
    drawn = sum(len(tiles.encode(x)) for x in sample) * len(tiles.beyond) // max(len(sample), 1)
    return EMPTY_BYTES + drawn + tiles.pyramid.estimate_bytes(tiles.encode)


def _about(extract: Extract, tiles: _Tiles, lowest: int, finest: int) -> dict[str, object]:
    (west, north), (east, south) = to_lonlat(np.reshape(tiles.bounds, (2, 2))).tolist()
    return {
        "name": extract.title,
        "format": "jpg" if tiles.form == "JPEG" else "png",
        "type": "baselayer" if tiles.form == "JPEG" else "overlay",
        "bounds": f"{west},{south},{east},{north}",
        "center": f"{(west + east) / 2},{(south + north) / 2},{lowest}",
        "minzoom": lowest,
        "maxzoom": finest,
        "description": f"Fireroad, {extract.made_at:%Y-%m-%d %H:%M} UTC",
        "attribution": escape("; ".join(extract.credits), quote=False),  # apps show it as HTML
    }
