"""The map's frame on a PDF page: a pen for it, and its place on the earth."""

import io
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import shapely
from affine import Affine
from PIL import Image
from pyproj import CRS
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from fireroad.geo import WGS84, Array, reproject
from fireroad.imagery.backdrop import Backdrop
from fireroad.imagery.sites import Block, Grid
from fireroad.parallel import CORES
from fireroad_export.drawing import OPACITIES
from fireroad_export.features import written
from fireroad_export.looks import CASING, GAP, PLACES, ROUTE, Look
from fireroad_export.text import BOLD_FONT, FONT, printable
from fireroad_export.utm import utm_zone

# Lengths are in points, from the page's lower left corner.
PAGE = (841.92, 595.2)  # A4, in whole pixels at the 150 dpi that GDAL reads it with
LEFT, BOTTOM, WIDTH, HEIGHT = 36, 118, 560, 448
FRAME = shapely.box(LEFT, BOTTOM, LEFT + WIDTH, BOTTOM + HEIGHT)
M_PER_PT = 0.0254 / 72
SCALES = np.outer(10 ** np.arange(3, 8), (1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 6, 7.5)).ravel()[4:]
MOST_PX_PER_PT = 4  # 288 dpi
ROUTE_PT_PER_PX = 0.5  # roads get thinner as the scale shrinks, but a route must stand out
WASH = 0.25  # white over the imagery saves ink, and lets the lines stand out
PLAIN, BOLD = "Roboto", "Roboto-Bold"
# Corners and the turn of the first, so that places differ on a black-and-white print too.
SHAPES = {PLACES["unit"]: (4, 45), PLACES["safe"]: (3, 90), PLACES["turning"]: (4, 0)}

rl_config.useA85 = 0  # it is slow, and makes a file larger
pdfmetrics.registerFont(TTFont(PLAIN, FONT))
pdfmetrics.registerFont(TTFont(BOLD, BOLD_FONT))


def composed(text: str) -> str:
    """An accent saved apart from its letter, as on a Mac, would be set beside it."""
    return unicodedata.normalize("NFC", " ".join(printable(text).split()))


def lettered(text: str) -> str:
    """With a mark for each character that the font lacks, which would otherwise vanish."""
    known = pdfmetrics.getFont(PLAIN).face.charToGlyph
    return "".join(x if ord(x) in known else "\N{REPLACEMENT CHARACTER}" for x in composed(text))


class Paper:
    """It shows all of `view`, at a round scale, on the UTM grid."""

    def __init__(self, canvas: Canvas, view: shapely.Geometry) -> None:
        self.canvas, (self.zone, crs) = canvas, utm_zone(view)
        west, south, east, north = reproject(view, WGS84, crs).bounds
        needed = max((east - west) / WIDTH, (north - south) / HEIGHT) / M_PER_PT
        self.scale = int(SCALES[min(np.searchsorted(SCALES, needed), len(SCALES) - 1)])
        pt_m, middle = self.scale * M_PER_PT, FRAME.centroid
        origin = ((west + east) / 2 - middle.x * pt_m, (south + north) / 2 - middle.y * pt_m)
        self.grid = Grid(crs, Affine(pt_m, 0, origin[0], 0, pt_m, origin[1]), pt_m)
        self.ground = self.grid.to_lonlat(FRAME.segmentize(50))
        self.pt_per_px = float(
            np.interp(self.scale, (10e3, 30e3, 75e3, 200e3), (0.65, 0.45, 0.27, 0.16))
        )
        self.legend: dict[Look, None] = {}
        self.drawn: list[shapely.Geometry] = []  # what labels keep clear of, where they can

    def image_px(self, backdrop: Backdrop) -> tuple[int, int]:
        finest_m = min(source.pixel_m for source in backdrop.sources)
        px_per_pt = int(np.clip(np.ceil(self.grid.pixel_m / finest_m), 1, MOST_PX_PER_PT))
        return WIDTH * px_per_pt, HEIGHT * px_per_pt

    def imagery(self, backdrop: Backdrop, blank: str, progress: Callable[[float], None]) -> None:
        picture, file = Image.new("RGB", self.image_px(backdrop), blank), io.BytesIO()
        px_pt = WIDTH / picture.width
        to_page = Affine(px_pt, 0, LEFT, 0, -px_pt, BOTTOM + HEIGHT)
        grid = Grid(self.grid.crs, self.grid.transform @ to_page, self.grid.pixel_m * px_pt)
        blocks = Block(0, 0, picture.height, picture.width).cut(WIDTH * 2)
        with ThreadPoolExecutor(CORES) as pool:
            parts = map(Image.fromarray, pool.map(partial(backdrop.read, grid), blocks))
            for done, (block, part) in enumerate(zip(blocks, parts, strict=True), 1):
                washed = part.convert("RGB").point(lambda x: round(x + (255 - x) * WASH))
                picture.paste(washed, (block.column, block.row), part)
                progress(done / len(blocks))
        picture.save(file, "JPEG", quality=80)
        self.canvas.drawImage(ImageReader(file), LEFT, BOTTOM, WIDTH, HEIGHT)

    def stroke(self, lines: Array, look: Look) -> None:
        drawn = shapely.simplify(self.grid.to_pixels(lines), 0.03, preserve_topology=False)
        drawn = drawn[shapely.intersects(FRAME, drawn)]
        if len(drawn):
            self.legend |= {look: None} if look.label else {}
            self.drawn += drawn.tolist()
            least = ROUTE_PT_PER_PX if look.width_px >= ROUTE.width_px else 0
            self.line("".join(map(_path, drawn)), look, max(self.pt_per_px, least))

    def line(self, path: str, look: Look, pt_per_px: float) -> None:
        self.canvas.setStrokeColor(look.colour)
        self.canvas.setLineWidth(look.width_px * pt_per_px)
        self.canvas.setDash([x * pt_per_px for x in look.dashes_px])
        self.canvas.setLineCap(0 if look.dashes_px else 1)
        self.canvas.setLineJoin(1)
        self.canvas.addLiteral(f"{path}S [] 0 d 0 J")

    def shade(self, area: shapely.Geometry, look: Look) -> None:
        inside = shapely.make_valid(self.grid.to_pixels(area)).intersection(FRAME)
        if inside.area:
            self.legend[look] = None  # its edge may be off the page
            self.fill(inside, look.colour, OPACITIES.get(look, 1))

    def fill(self, area: shapely.Geometry, colour: str, opacity: float = 1) -> None:
        """`area` is in points."""
        self.canvas.setFillColor(colour, opacity)
        self.canvas.addLiteral(
            "".join(map(_path, shapely.get_rings(shapely.get_parts(area)))) + "f*"
        )
        self.canvas.setFillAlpha(1)

    def symbol(self, x: float, y: float, look: Look, radius: float = 3.5) -> None:
        corners, first_deg = SHAPES.get(look, (20, 0))
        turns = np.radians(first_deg) + np.linspace(0, 2 * np.pi, corners + 1)
        points = np.column_stack([np.cos(turns), np.sin(turns)]) * radius
        outline = shapely.Polygon(points * (1.3 if look in SHAPES else 1) + (x, y))
        self.legend |= {look: None} if look.label else {}
        self.drawn.append(outline)
        self.line(_path(outline), Look("", CASING, 0.4), radius)
        if look is GAP:  # hollow, for the gap to show
            self.line(_path(outline), Look("", look.colour, 0.27), radius)
        else:
            self.fill(outline, look.colour)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        font: str = PLAIN,
        colour: str = CASING,
        align: float = 0,
    ) -> None:
        """`align` is 0 for left, 0.5 for centred and 1 for right."""
        self.canvas.setFont(font, size)
        self.canvas.setFillColor(colour)
        self.canvas.drawString(x - align * pdfmetrics.stringWidth(text, font, size), y, text)

    def finish_page(self) -> None:
        """With the viewport of ISO 32000 that tells Avenza and GDAL where the frame is."""
        unit = np.array([(0, 1), (0, 0), (1, 0), (1, 1)])
        corners = self.grid.to_lonlat(shapely.multipoints(unit * (WIDTH, HEIGHT) + (LEFT, BOTTOM)))
        crs, order = CRS(self.grid.crs), " ".join(map(str, unit.ravel()))
        self.canvas.showPage()
        page = self.canvas._doc.Pages.pages[-1]  # ReportLab has no call for a page's other keys
        page.__NoDefault__ = [*page.__NoDefault__, "VP"]
        page.VP = (
            f"[<< /Type /Viewport /BBox [{LEFT} {BOTTOM} {LEFT + WIDTH} {BOTTOM + HEIGHT}]"
            f" /Measure << /Type /Measure /Subtype /GEO /Bounds [{order}] /LPTS [{order}]"
            f" /GPTS [{written(corners, '%.9f %.9f ', lat_first=True)}]"
            f" /GCS << /Type /PROJCS /EPSG {crs.to_epsg()} "
            f"/WKT ({crs.to_wkt('WKT1_ESRI')}) >> >> >>]"
        )


def _path(line: shapely.Geometry) -> str:
    """PDF's own operators: ReportLab's paths are too slow for a district's roads."""
    return written(line, "%.2f %.2f l ").replace("l", "m", 1)
