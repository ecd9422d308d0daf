"""Lines and shaded areas on a Pillow picture, which has no dashes or holes of its own."""

from collections.abc import Iterable

import numpy as np
import shapely
from PIL import Image, ImageDraw

from fireroad.geo import Array
from fireroad_export.drawing import opacity_hex
from fireroad_export.looks import Look


class Brush:
    """Geometry is in the picture's pixels. `size` enlarges a look's width and dashes."""

    def __init__(self, picture: Image.Image, size: float = 1) -> None:
        self._picture, self._size = picture, size
        self._pen = ImageDraw.Draw(picture, "RGBA")

    def stroke(self, lines: Array, look: Look) -> None:
        width = max(1, round(look.width_px * self._size))
        if look.dashes_px:
            for line in lines:
                dashes = _dashes(
                    shapely.get_coordinates(line), np.array(look.dashes_px) * self._size
                )
                for dash in dashes[self._shows(dashes[:, 1], 4 * width)].reshape(-1, 6).tolist():
                    self._pen.line(dash, look.colour, width)
            return
        points = shapely.get_coordinates(lines)
        ends, flat = (
            (2 * shapely.get_num_coordinates(lines).cumsum()).tolist(),
            points.ravel().tolist(),
        )
        for start, end in zip([0, *ends], ends, strict=False):
            self._pen.line(flat[start:end], look.colour, width)
        if width > 2:  # Pillow's own round joints are slow, and are made off the picture too
            for point in np.unique(points[self._shows(points, width)].astype(int), axis=0).tolist():
                self._pen.circle(point, (width - 1) / 2, look.colour)

    def shade(self, areas: Iterable[shapely.Geometry], look: Look) -> None:
        """One that lies in another's hole must not be wiped out by it, so the largest go first."""
        mask = Image.new("1", self._picture.size)
        pen = ImageDraw.Draw(mask)
        for area in sorted(areas, key=lambda x: -x.envelope.area):
            for number, ring in enumerate(shapely.get_rings(area)):
                pen.polygon(shapely.get_coordinates(ring).ravel().tolist(), number == 0)
        picture = self._picture
        colour = Image.new("RGBA", picture.size)
        colour.paste(look.colour + opacity_hex(look), mask=mask)
        picture.paste(Image.alpha_composite(picture.convert("RGBA"), colour))

    def _shows(self, points: Array, rim_px: float) -> Array:
        return np.ravel(((points > -rim_px) & (points < np.add(self._picture.size, rim_px))).all(1))


def _dashes(points: Array, pattern_px: Array) -> Array:
    """Three points of each. They count from the line's start, and so carry on in the next tile."""
    along = np.r_[0, np.cumsum(np.hypot(*np.diff(points, axis=0).T))]
    stops = np.arange(0, along[-1], pattern_px.sum())[:, None] + np.linspace(0, pattern_px[0], 3)
    return np.stack([np.interp(stops, along, axis) for axis in points.T], axis=-1)
