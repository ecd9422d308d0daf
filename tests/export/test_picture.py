import numpy as np
import pytest
from PIL import Image, ImageColor

from fireroad import FireroadError, open_map
from fireroad_export.canvas import LEGEND_PX
from fireroad_export.looks import UNMAPPED
from fireroad_export.picture import COLOURS, save_picture
from support import SIZE_M, at


def colours_around(path, east_m, south_m):
    pixels = np.asarray(Image.open(path))[:-LEGEND_PX]
    row, column = (np.array([south_m, east_m]) * pixels.shape[1] / SIZE_M[0]).astype(int)
    return set(map(tuple, pixels[row - 12 : row + 12, column - 12 : column + 12].reshape(-1, 3)))


def test_roads_dead_ends_and_the_route_are_drawn_where_they_are(clean_map, tmp_path):
    save_picture(clean_map, tmp_path / "a.png", clean_map.route(at(5, 238), at(100, 226)))
    for style, spot in {"Road": (280, 255), "Dead end": (190, 90), "Route": (60, 229)}.items():
        assert ImageColor.getrgb(COLOURS[style]) in colours_around(tmp_path / "a.png", *spot)
    assert UNMAPPED not in colours_around(tmp_path / "a.png", 50, 50)


def test_a_map_is_drawn_without_its_imagery(map_file, tmp_path):
    map_file.with_name("clean.tif").unlink()
    save_picture(open_map(map_file), tmp_path / "a.png")
    assert colours_around(tmp_path / "a.png", 50, 50) == {ImageColor.getrgb(UNMAPPED.colour)}


def test_a_picture_never_replaces_the_map(map_file):
    with pytest.raises(FireroadError, match=r"\.png"):
        save_picture(open_map(map_file), map_file)
