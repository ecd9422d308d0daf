"""The PDF and the mask, placed by GDAL and read by Poppler."""

import json

import numpy as np
import pytest
import rasterio
import shapely
from PIL import ImageColor
from reportlab.pdfgen.canvas import Canvas

from fireroad import map_imagery, open_map
from fireroad.geo import WGS84, reproject
from fireroad.imagery.sites import Grid
from fireroad.roads import Road
from fireroad.routing.places import Place
from fireroad.routing.positions import Position
from fireroad_export import mask
from fireroad_export.formats import export_map
from fireroad_export.looks import PLACES
from fireroad_export.paper.frame import FRAME, Paper
from fireroad_export.paper.margin import draw_grid
from incident import NAME, OBSERVED, run
from support import REAL_DATA, at, map_of, needs_real_data, on_earth, road


def rendered(pdf, page=1):
    """As GDAL draws and places it."""
    run("gdal_translate", "-q", f"PDF:{page}:{pdf}", pdf.with_suffix(".tif"))
    with rasterio.open(pdf.with_suffix(".tif")) as image:
        return np.moveaxis(image.read(), 0, -1), Grid(
            image.crs.to_wkt(), image.transform, image.res[0]
        )


def miss_m(pdf, position, page=1):
    """Between a water point and the middle of its symbol."""
    pixels, grid = rendered(pdf, page)
    neatline = json.loads(run("gdalinfo", "-json", f"PDF:{page}:{pdf}"))["metadata"][""]["NEATLINE"]
    rows, columns = np.nonzero((pixels == ImageColor.getrgb(PLACES["water"].colour)).all(axis=2))
    east, north = grid.transform @ (columns + 0.5, rows + 0.5)
    inside = shapely.contains_xy(shapely.from_wkt(neatline), east, north)  # not the legend's
    middle = shapely.Point(east[inside].mean(), north[inside].mean())
    return middle.distance(reproject(position.point, WGS84, grid.crs))


def words(pdf, page):
    return " ".join(run("pdftotext", "-raw", "-f", page, "-l", page, pdf, "-").split())


def test_each_page_is_placed_and_says_what_a_crew_needs(incident, tmp_path):
    pdf = tmp_path / "a.pdf"
    export_map(incident, pdf, credit="© Câmara de Góis")
    assert max(miss_m(pdf, at(200, 100), page) for page in (1, 3)) < 1
    overview, unsafe, safe = (words(pdf, page) for page in (1, 2, 3))
    for text in ("Açor", NAME, OBSERVED, "UTM zone 29S, WGS 84", "© Câmara de Góis", "1:7 500"):
        assert text in overview
    assert "Not seen, only guessed" in overview
    assert "NOT SAFE: Direct" in unsafe
    assert "within Fire" in unsafe
    assert "NOT SAFE" not in safe
    assert all(step in safe for step in incident.saved_routes()[1].directions)


def test_a_character_that_the_font_lacks_leaves_a_mark(tmp_path):
    road_map = map_of(tmp_path / "a.gpkg", [road((0, 500), (1000, 500))])
    road_map.change_places([Place(at(200, 400), "Tank 水源 1", "water")])
    export_map(road_map, tmp_path / "a.pdf")
    assert words(tmp_path / "a.pdf", 1).count("Tank \ufffd\ufffd 1") >= 2


def test_no_grid_label_reaches_past_a_corner(tmp_path):
    for shift_m in range(0, 200, 20):
        view = on_earth(shapely.box(shift_m, shift_m, shift_m + 1000, shift_m + 800))
        paper, spots = Paper(Canvas(str(tmp_path / "a.pdf")), view), {"E": [], "N": []}
        paper.text = lambda along, _, text, *__, to=spots, **___: to[text[-1]].append(along)
        draw_grid(paper)
        west, south, east, north = FRAME.buffer(-17).bounds
        assert west < min(spots["E"]) < max(spots["E"]) < east
        assert south < min(spots["N"]) < max(spots["N"]) < north


@pytest.mark.parametrize(("lon", "lat"), [(-47.9, -15.8), (11.999, 64.0), (149.1, -35.3)])
def test_the_page_is_placed_anywhere_on_earth(tmp_path, lon, lat):
    line = shapely.LineString([(lon - 0.01, lat - 0.005), (lon + 0.01, lat + 0.005)])
    road_map = map_of(tmp_path / "a.gpkg", [Road(line, "imported")])
    water = Position(lat + 0.003, lon - 0.002)
    road_map.change_places([Place(water, "Tank", "water")])
    export_map(road_map, tmp_path / "a.pdf", area=line.envelope)
    assert miss_m(tmp_path / "a.pdf", water) < 2


def test_long_lists_run_on_to_further_pages(tmp_path):
    road_map = map_of(tmp_path / "a.gpkg", [road((0, 0), (900, 900))])
    places = [Place(at(4 * i, 500), f"Tank-{i}-", "water") for i in range(220)]
    road_map.change_places([*places, Place(at(9, 9), "W" * 5000), Place(at(9, 900), "Go\u0301is")])
    export_map(road_map, tmp_path / "a.pdf")
    text = run("pdftotext", "-raw", tmp_path / "a.pdf", "-")
    assert all(f"{place.name}: " in text for place in places)
    assert "Góis: " in text
    assert "Continued on the next page." in words(tmp_path / "a.pdf", 1)


def imagery_shift_m(road_map, pdf, centre):
    """Between the page's imagery and the source's, by the shift at which they agree best."""
    pixels, grid = rendered(pdf)
    column, row = (int(x) - 100 for x in grid.to_pixels(centre).coords[0])
    page = pixels[row : row + 200, column : column + 200].mean(axis=2)
    (west, north), (east, south) = (grid.transform @ (column + x, row + x) for x in (-8, 208))
    warp = ("-t_srs", grid.crs, "-te", west, south, east, north, "-ts", 216, 216, "-r", "average")
    run("gdalwarp", *warp, road_map.network.coverage[0].image, pdf.with_name("source.tif"))
    with rasterio.open(pdf.with_name("source.tif")) as image:
        source, scores = image.read([1, 2, 3]).mean(axis=0), {}
    for down, across in np.ndindex(17, 17):
        part = source[down : down + 200, across : across + 200]
        scores[down - 8, across - 8] = np.corrcoef(part.ravel(), page.ravel())[0, 1]
    best = max(scores, key=scores.get)
    assert scores[best] > 0.5
    return np.hypot(*best) * grid.pixel_m


def test_the_imagery_lies_where_its_source_does(clean_map, tmp_path):
    assert export_map(clean_map, tmp_path / "a.pdf") == []
    assert imagery_shift_m(clean_map, tmp_path / "a.pdf", at(100, 100).point) < 1


@needs_real_data
def test_real_imagery_lies_where_its_source_does(tmp_path):
    road_map = map_imagery(REAL_DATA / "aerial/test/ftan_village", tmp_path / "a.gpkg")
    centre = shapely.Point(10.248, 46.7855)  # a wood, with few roads drawn over it
    export_map(road_map, tmp_path / "a.pdf", area=centre.buffer(0.002))
    assert imagery_shift_m(road_map, tmp_path / "a.pdf", centre) < 2


def test_missing_imagery_is_told_and_its_copyright_kept(map_file, tmp_path):
    with rasterio.open(map_file.with_name("clean.tif"), "r+") as image:
        image.update_tags(TIFFTAG_COPYRIGHT="© DGT 2021")
    export_map(open_map(map_file), tmp_path / "a.pdf")
    assert "© DGT 2021" in words(tmp_path / "a.pdf", 1)
    map_file.with_name("clean.tif").unlink()
    (notice,) = export_map(open_map(map_file), tmp_path / "a.pdf")
    assert "clean.tif" in notice


def values_at(path, *spots):
    with rasterio.open(path) as image:
        points = reproject(on_earth(shapely.points(spots)), WGS84, image.crs.to_wkt())
        return [int(x[0]) for x in image.sample(shapely.get_coordinates(points))]


def test_the_mask_tells_each_kind_of_ground_apart(incident, tmp_path):
    export_map(incident, tmp_path / "a.tif")
    spots = {
        "detected": (200, 300),
        "inferred": (500, 700),
        "confirmed": (900, 500),
        "closed": (500, 500),
    }
    assert values_at(tmp_path / "a.tif", *spots.values()) == [mask.VALUES[x] for x in spots]
    assert values_at(tmp_path / "a.tif", (204, 300), (-4, 300)) == [mask.NO_ROAD, mask.UNMAPPED]
    assert OBSERVED in run("gdalinfo", tmp_path / "a.tif")
    with rasterio.open(tmp_path / "a.tif") as image:
        inferred_m2 = (image.read(1) == mask.VALUES["inferred"]).sum() * image.res[0] ** 2
    assert inferred_m2 == pytest.approx(580 * mask.USUAL_WIDTH_M, rel=0.03)  # no seam between tiles


def test_ground_outside_the_area_is_not_called_roadless(incident, tmp_path):
    area = on_earth(shapely.Polygon([(0, 0), (900, 0), (0, 900)]))
    export_map(incident, tmp_path / "a.tif", area=area)
    assert values_at(tmp_path / "a.tif", (300, 300), (700, 800)) == [mask.NO_ROAD, mask.UNMAPPED]
