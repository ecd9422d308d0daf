import numpy as np
import pytest
from PIL import Image, ImageColor

from fireroad import FireroadError, open_map
from fireroad_export.canvas import LONGEST_SIDE_PX
from fireroad_export.looks import HALOS, ROADS, ROUTE, SECOND_ROUTE, UNMAPPED
from fireroad_export.picture import save_picture
from support import SIZE_M, at, known, map_of, road


def colours(pixels):
    return {f"#{r:02x}{g:02x}{b:02x}" for r, g, b in np.unique(pixels.reshape(-1, 3), axis=0)}


def colours_around(path, east_m, south_m):
    pixels = np.asarray(Image.open(path))
    row, column = (np.array([south_m, east_m]) * pixels.shape[1] / SIZE_M[0]).astype(int)
    return colours(pixels[row - 12 : row + 12, column - 12 : column + 12])


def test_roads_dead_ends_and_both_routes_are_drawn_where_they_are(clean_map, tmp_path):
    routes = [clean_map.route(at(100, 226), end) for end in (at(5, 238), at(400, 236))]
    save_picture(clean_map, tmp_path / "a.png", *routes)
    spots = {
        ROADS["detected"]: (280, 255),
        HALOS["dead_end"]: (190, 90),
        ROUTE: (60, 229),
        SECOND_ROUTE: (280, 255),
    }
    for look, spot in spots.items():
        assert look.colour in colours_around(tmp_path / "a.png", *spot)
    assert UNMAPPED.colour not in colours_around(tmp_path / "a.png", 50, 50)


def test_the_legend_wraps_under_a_narrow_picture(tmp_path):
    roads = [
        known((50, 0), (50, 300)),
        road((50, 300), (50, 600)),
        road((50, 600), (50, 700), source="inferred"),
        road((50, 700), (50, 800), closed=True),
    ]
    save_picture(map_of(tmp_path / "a.gpkg", roads, (0, 0, 100, 1000)), tmp_path / "a.png")
    pixels = np.asarray(Image.open(tmp_path / "a.png"))
    assert pixels.shape[1] < 500
    assert {look.colour for look in ROADS.values()} <= colours(pixels[LONGEST_SIDE_PX:])
    assert ImageColor.getrgb("black") == tuple(pixels[LONGEST_SIDE_PX:, -4:].max(axis=(0, 1)))


def test_a_map_is_drawn_without_its_imagery(map_file, tmp_path):
    map_file.with_name("clean.tif").unlink()
    save_picture(open_map(map_file), tmp_path / "a.png")
    assert colours_around(tmp_path / "a.png", 50, 50) == {UNMAPPED.colour}


def test_a_picture_never_replaces_the_map(map_file):
    with pytest.raises(FireroadError, match=r"\.png"):
        save_picture(open_map(map_file), map_file)
