"""However the same ground is stored, it gives the same roads. What cannot is refused."""

import numpy as np
import pyproj
import pytest
import rasterio
import rasterio.shutil
import shapely
from affine import Affine
from rasterio.control import GroundControlPoint
from rasterio.enums import ColorInterp, Resampling
from rasterio.vrt import WarpedVRT

from fireroad import map_imagery
from fireroad.errors import ImageryError
from fireroad.imagery.reading import read_block
from fireroad.imagery.sites import plan_sites
from fireroad.imagery.source import open_source
from support import (
    CRS,
    NORTH,
    TRANSFORM,
    WEST,
    agreement,
    at,
    in_metres,
    plain_ground,
    true_lines,
    write_image,
    write_part,
)

RGBA = [ColorInterp.red, ColorInterp.green, ColorInterp.blue, ColorInterp.alpha]
FEET = pyproj.CRS("+proj=tmerc +lon_0=-8 +lat_0=39 +datum=WGS84 +units=us-ft").to_wkt()


def with_infrared(pixels):
    return np.concatenate([pixels, pixels[1:2] // 2 + 60])


def warped(crs, fill=0, **options):
    def write(path, pixels):
        plain = write_image(path.with_name("plain.tif"), pixels)
        with (
            rasterio.open(plain) as source,
            WarpedVRT(source, crs=crs, resampling=Resampling.cubic, add_alpha=True, **options) as v,
        ):
            bands = v.read()
            return write_image(
                path, np.where(bands[3], bands[:3], np.uint8(fill)), crs, v.transform
            )

    return write


def converted(ending, driver, **options):
    def write(path, pixels):
        target = path.with_name("converted" + ending)
        rasterio.shutil.copy(write_image(path, pixels), target, driver=driver, **options)
        return target

    return write


def with_world_file(ending, driver, world_ending, prj=True):
    def write(path, pixels):
        path = write_image(path.with_suffix(ending), pixels, None, None, driver)
        path.with_suffix(world_ending).write_text(
            f"0.5\n0\n0\n-0.5\n{WEST + 0.25}\n{NORTH - 0.25}\n"
        )
        if prj:
            path.with_suffix(".prj").write_text(pyproj.CRS(CRS).to_wkt("WKT1_ESRI"))
        return path

    return write


def with_controls(bend_m):
    def write(path, pixels):
        corners = [(0, 0), (840, 0), (0, 640), (840, 640)]
        points = [GroundControlPoint(r, c, *(TRANSFORM @ (c, r))) for c, r in corners]
        points[0].x += bend_m
        return write_image(path, pixels, transform=None, gcps=points)

    return write


TURNED = Affine.translation(WEST + 50, NORTH + 250) @ Affine.rotation(-25) @ Affine.scale(0.5, -0.5)
TWINS = {
    "cog": converted(".tif", "COG", compress="jpeg", quality=90),
    "jpeg 2000": converted(".jp2", "JP2OpenJPEG", quality=60),
    "vrt": converted(".vrt", "VRT"),
    "mbtiles": converted(".mbtiles", "MBTiles"),
    "jpeg with a world file": with_world_file(".JPG", "JPEG", ".jgw"),
    "png with a world file": with_world_file(".png", "PNG", ".pgw"),
    "control points": with_controls(0),
    "degrees": warped("EPSG:4326"),
    "web mercator": warped("EPSG:3857"),
    "feet": warped(FEET),
    "black collar": warped("EPSG:32631"),
    "white collar": warped("EPSG:32631", fill=255),
    "rotated": warped(
        CRS, transform=TURNED @ Affine.translation(-50, 150), width=1400, height=1100
    ),
    "south-up": lambda path, px: write_image(
        path, px[:, ::-1], transform=Affine(0.5, 0, WEST, 0, 0.5, NORTH - 320)
    ),
    "drone": lambda path, px: write_image(
        path, px.repeat(5, 1).repeat(5, 2), transform=TRANSFORM @ Affine.scale(0.2)
    ),
    "16-bit": lambda path, px: write_image(path, px.astype(np.uint16) * 257),
    "12-bit": lambda path, px: write_image(path, px.astype(np.uint16) * 16),
    "reflectance": lambda path, px: write_image(path, px.astype(np.int16) * 40),
    "float": lambda path, px: write_image(path, px / np.float32(255)),
    "alpha": lambda path, px: write_image(
        path, np.concatenate([px, np.full_like(px[:1], 255)]), colorinterp=RGBA
    ),
    "infrared as alpha": lambda path, px: write_image(path, with_infrared(px), colorinterp=RGBA),
    "bgr and infrared": lambda path, px: write_image(
        path, with_infrared(px[::-1]), descriptions=["Blue", "Green", "Red", "NIR"]
    ),
    "bgr and infrared, untagged": lambda path, px: write_image(
        path, with_infrared(px[::-1]).astype(np.uint16) * 257
    ),
}


@pytest.mark.parametrize("kind", TWINS)
def test_a_twin_gives_the_roads_of_the_clean_image(kind, pixels, clean_map, tmp_path):
    twin = map_imagery(TWINS[kind](tmp_path / "twin.tif", pixels), tmp_path / "map.gpkg")
    assert agreement(twin.network.lines, clean_map.network.lines) > 0.97
    ours, clean = twin.info(), clean_map.info()
    assert ours["length_m"] == pytest.approx(clean["length_m"], rel=0.03)
    assert ours["mapped_km2"] == pytest.approx(clean["mapped_km2"], rel=0.04)
    assert (ours["dead_ends"], ours["map_edges"]) == (1, 2)


def blanked(pixels, value, dtype=np.uint8):
    changed = pixels.astype(dtype)
    changed[..., 700:] = value
    return changed


VALID = np.broadcast_to(np.arange(840) < 700, (640, 840))
MASKED = {
    "mask band": lambda path, px: write_image(path, px, mask=VALID),
    "alpha": lambda path, px: write_image(
        path, np.concatenate([px, VALID[None] * np.uint8(255)]), colorinterp=RGBA
    ),
    "nodata": lambda path, px: write_image(path, blanked(px, 7), nodata=7),
    "16-bit nodata": lambda path, px: write_image(
        path, blanked(px, 65535, np.uint16), nodata=65535
    ),
    "16-bit white": lambda path, px: write_image(path, blanked(px, 65535, np.uint16)),
    "not a number": lambda path, px: write_image(path, blanked(px, np.nan, np.float32)),
    "black": lambda path, px: write_image(path, blanked(px, 0), compress="jpeg", tiled=True),
    "white": lambda path, px: write_image(path, blanked(px, 255), compress="jpeg", tiled=True),
}


@pytest.mark.parametrize("kind", MASKED)
def test_no_road_lies_outside_the_imagery_or_along_its_edge(kind, pixels, tmp_path):
    road_map = map_imagery(MASKED[kind](tmp_path / "a.tif", pixels), tmp_path / "map.gpkg")
    assert shapely.total_bounds(in_metres(road_map.network.lines))[2] <= 350.5
    assert agreement(road_map.network.lines, true_lines(within=shapely.box(0, 0, 350, 320))) > 0.96
    assert road_map.info()["map_edges"] == 2
    assert road_map.info()["mapped_km2"] == pytest.approx(0.35 * 0.32, rel=0.03)


@pytest.mark.parametrize("second_starts_m", [210.5, 170])
@pytest.mark.parametrize("other_projection", [False, True])
def test_a_road_crosses_from_file_to_file(second_starts_m, other_projection, pixels, tmp_path):
    folder = tmp_path / "images"
    (folder / "deeper").mkdir(parents=True)
    write_part(folder / "west.TIF", pixels, 0, 210.5)
    east = write_part(tmp_path / "east.tif", pixels, second_starts_m, 420)
    crs = "EPSG:32630" if other_projection else CRS
    with rasterio.open(east) as source, WarpedVRT(source, crs=crs) as moved:
        rasterio.shutil.copy(moved, folder / "deeper" / "east.tif", driver="GTiff")
    road_map = map_imagery(folder, tmp_path / "map.gpkg")
    assert agreement(road_map.network.lines, true_lines()) > 0.97
    assert len(road_map.network.roads) == 3
    assert road_map.route(at(5, 238), at(415, 233)).off_road_m < 5


def test_images_far_apart_are_both_mapped(image, pixels, clean_map, tmp_path):
    brazil = Affine(0.5, 0, 500_000, 0, -0.5, 8_000_000)
    far = write_image(tmp_path / "far.tif", pixels, "EPSG:31982", brazil)
    both = map_imagery([image, far, image], tmp_path / "map.gpkg").info()
    assert both["length_m"] == pytest.approx(2 * clean_map.info()["length_m"], rel=0.01)
    assert both["map_edges"] == 4


def test_a_missing_crs_and_band_order_can_be_supplied(pixels, clean_map, tmp_path):
    odd = write_image(tmp_path / "a.tif", with_infrared(pixels)[[3, 2, 0, 1, 3]], crs=None)
    with pytest.raises(ImageryError, match="--crs"):
        map_imagery(odd, tmp_path / "map.gpkg")
    with pytest.raises(ImageryError, match="--bands"):
        map_imagery(odd, tmp_path / "map.gpkg", crs="3763")
    road_map = map_imagery(odd, tmp_path / "map.gpkg", crs="epsg:3763", bands="N,B,R,G")
    assert agreement(road_map.network.lines, clean_map.network.lines, 0.01) > 0.999


def test_the_date_of_the_imagery_is_recorded(pixels, tmp_path):
    with rasterio.open(write_image(tmp_path / "a.tif", pixels), "r+") as image:
        image.update_tags(ACQUISITION_DATE="2024-07-09")
    road_map = map_imagery(tmp_path / "a.tif", tmp_path / "map.gpkg")
    assert road_map.info()["imagery"][0]["date"] == "2024-07-09"


def cut_short(write):
    def cut(path, pixels):
        path = write(path, pixels)
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
        return path

    return cut


def holding(content):
    return lambda path, _: path.write_bytes(content) * 0 or path


def lost_source(path, pixels):
    mosaic = TWINS["vrt"](path, pixels)
    path.unlink()
    return mosaic


REFUSED = {
    "missing": (lambda path, _: path, "does not exist"),
    "folder without images": (lambda path, _: path.mkdir() or path, "holds no images"),
    "empty": (holding(b""), "is empty"),
    "text": (holding(b"a shopping list"), "cannot be read as an image"),
    "cut tiff": (cut_short(write_image), "damaged"),
    "cut jpeg": (cut_short(TWINS["jpeg with a world file"]), "damaged"),
    "cut png": (cut_short(TWINS["png with a world file"]), "damaged"),
    "cut jpeg 2000": (cut_short(TWINS["jpeg 2000"]), "damaged"),
    "cut mbtiles": (cut_short(TWINS["mbtiles"]), "damaged"),
    "vrt without its source": (lost_source, "missing"),
    "no position": (lambda path, px: write_image(path, px, None, None), "no georeferencing"),
    "no crs": (with_world_file(".jpg", "JPEG", ".jgw", prj=False), "coordinate system"),
    "metres called degrees": (lambda path, px: write_image(path, px, "EPSG:4326"), "do not fit"),
    "not rectified": (with_controls(30), "not orthorectified"),
    "coarse": (
        lambda path, px: write_image(path, px, transform=TRANSFORM @ Affine.scale(60)),
        "too coarse.* 30.0 m",
    ),
    "elevation": (lambda path, px: write_image(path, px[:1].astype("f4")), "no red, green"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_bad_image_is_refused_and_the_map_is_untouched(kind, pixels, image, map_file, tmp_path):
    write, cause = REFUSED[kind]
    bad, before = write(tmp_path / "bad.tif", pixels), map_file.read_bytes()
    with pytest.raises(ImageryError, match=cause) as refusal:
        map_imagery([bad], map_file)
    assert bad.name in str(refusal.value)
    assert map_file.read_bytes() == before


@pytest.mark.parametrize("block_px", [256, 1024])
def test_snow_is_imagery_and_a_wide_collar_is_not_in_blocks_of_any_size(block_px, tmp_path):
    ground = plain_ground(1200, 2400)
    ground[:, 300:900, 300:900] = ground[..., 1400:] = 255
    image = write_image(tmp_path / "a.tif", ground)
    info = map_imagery(image, tmp_path / "map.gpkg", block_px=block_px).info()
    assert info["mapped_km2"] == pytest.approx(0.6 * 0.7, rel=0.01)


def test_a_narrow_strip_of_16_bit_imagery_is_found(tmp_path):
    strip = np.zeros((3, 2000, 2000), np.uint16)
    strip[..., 80:250] = plain_ground(2000, 170).astype(np.uint16) * 40
    info = map_imagery(write_image(tmp_path / "a.tif", strip, nodata=0), tmp_path / "a.gpkg").info()
    assert info["mapped_km2"] == pytest.approx(0.085, rel=0.03)


def test_the_newer_of_two_images_is_used(pixels, tmp_path):
    for year, ground in (("2009", plain_ground(640, 840)), ("2024", pixels)):
        with rasterio.open(write_image(tmp_path / f"{year}.tif", ground), "r+") as image:
            image.update_tags(ACQUISITION_DATE=f"{year}-07-09")
    assert map_imagery(tmp_path, tmp_path / "map.gpkg").info()["roads"] == 3


def test_pictures_in_a_folder_and_named_world_files_are_passed_over(pixels, tmp_path, caplog):
    TWINS["jpeg with a world file"](tmp_path / "a.tif", pixels)
    assert map_imagery(sorted(tmp_path.iterdir()), tmp_path / "map.gpkg").info()["roads"] == 3
    write_image(tmp_path / "preview.png", pixels, None, None, "PNG")
    assert map_imagery(tmp_path, tmp_path / "map.gpkg").info()["roads"] == 3
    assert "preview.png: skipped" in caplog.text


@pytest.mark.parametrize("enlargement", [1, 2, 5])
@pytest.mark.parametrize(
    "layout",
    [{"tiled": True, "photometric": "ycbcr"}, {"photometric": "ycbcr"}, {"interleave": "band"}],
    ids=["tiles", "strips", "planes"],
)
def test_jpeg_decoded_at_reduced_size_lies_where_the_plain_image_does(
    enlargement, layout, pixels, tmp_path
):
    fine = pixels.repeat(enlargement, 1).repeat(enlargement, 2)[:, :-3, :-5]
    transform, read = TRANSFORM @ Affine.scale(1 / enlargement), []
    for options in ({}, {"compress": "jpeg", "jpeg_quality": 95, **layout}):
        path = write_image(tmp_path / "a.tif", fine, transform=transform, **options)
        (site,) = plan_sites([open_source(path, 2.5)], 1.0)
        read.append(read_block(site, site.extent.grown(20))[0].astype(int))
    assert np.abs(read[0] - read[1]).mean() < 2.5
