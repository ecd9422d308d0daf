"""Nothing opens a connection. Every address here is that of a listener of the test's own."""

import json
import os
import socketserver
import subprocess
import threading
import zipfile
from contextlib import suppress
from pathlib import PureWindowsPath

import numpy as np
import pytest
from affine import Affine

from fireroad import FireroadError, map_imagery
from fireroad.errors import ImageryError
from fireroad.imagery.references import DEEPEST_NESTING, is_remote
from fireroad.store.hazard_files import read_hazards
from fireroad.store.place_files import read_places
from fireroad.store.road_files import read_known
from support import CRS, TRANSFORM, command, plain_ground, write_image


@pytest.fixture
def url(monkeypatch):
    """The listener's address. The test fails if anything has connected to it."""
    with socketserver.TCPServer(("127.0.0.1", 0), None) as server:
        calls = []
        server.verify_request = lambda _, caller: calls.append(caller)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield f"http://127.0.0.1:{server.server_address[1]}"
        server.shutdown()
    assert calls == []


def vrt(path, source, bands=3, kind="Byte", copies=1):
    one = f"<SimpleSource><SourceFilename>{source}</SourceFilename></SimpleSource>"
    band = f'<VRTRasterBand dataType="{kind}">{one * copies}</VRTRasterBand>'
    path.write_text(
        f'<VRTDataset rasterXSize="300" rasterYSize="300"><SRS>{CRS}</SRS><GeoTransform>'
        f"{','.join(map(str, TRANSFORM.to_gdal()))}</GeoTransform>{band * bands}</VRTDataset>"
    )
    return path


def tile_service(path, url):
    path.write_text(
        f'<GDAL_WMS><Service name="TMS"><ServerUrl>{url}/${{z}}/${{x}}/${{y}}.png</ServerUrl>'
        "</Service><DataWindow><UpperLeftX>0</UpperLeftX><UpperLeftY>1</UpperLeftY><LowerRightX>1"
        "</LowerRightX><LowerRightY>0</LowerRightY><TileLevel>0</TileLevel><SizeX>150</SizeX>"
        "<SizeY>150</SizeY></DataWindow></GDAL_WMS>"
    )
    return path


SOURCES = {
    "address": lambda url, _: f"{url}/a.tif",
    "curl": lambda url, _: f"/vsicurl/{url}/a.tif",
    "curl in a zip": lambda url, _: f"/vsizip//vsicurl/{url}/a.zip/a.tif",
    "streaming": lambda url, _: f"/vsicurl_streaming/{url}/a.tif",
    "netcdf": lambda url, _: f'NETCDF:"{url}/a.nc":z',
    "wms": lambda url, _: f"WMS:{url}/wms",
    "service file": lambda url, folder: tile_service(folder / "tiles.tif", url),
    "nested": lambda url, folder: vrt(folder / "inner.tif", f"{url}/a.tif"),
}


@pytest.mark.parametrize("kind", SOURCES)
def test_a_remote_source_in_a_vrt_is_refused(kind, url, map_file, tmp_path):
    source = SOURCES[kind](url, tmp_path)
    with pytest.raises(ImageryError, match="works offline"):
        map_imagery(vrt(tmp_path / "a.vrt", source), map_file)
    with pytest.raises(ImageryError, match="works offline"):
        map_imagery([], map_file, dem=vrt(tmp_path / "dem.vrt", source, 1, "Float32"))


@pytest.mark.parametrize("companion", ["ovr", "msk", "aux.xml"])
def test_a_remote_overview_or_mask_is_refused(companion, url, tmp_path):
    image = write_image(tmp_path / "a.tif", plain_ground())
    file = tile_service(tmp_path / f"a.tif.{companion}", url)
    if companion == "aux.xml":
        file.write_text(
            f'<PAMDataset><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">{url}/a.tif</MDI>'
            "</Metadata></PAMDataset>"
        )
    with pytest.raises(ImageryError, match="works offline"):
        map_imagery(image, tmp_path / "map.gpkg")


def test_local_vrts_may_nest_up_to_the_limit_and_reach_into_a_zip(image, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(image, "a.tif")
    source = f"/vsizip/{tmp_path}/a.zip/a.tif"
    for depth in range(DEEPEST_NESTING):
        source = vrt(tmp_path / f"{depth}.vrt", source)
    assert map_imagery(source, tmp_path / "map.gpkg").info()["mapped_km2"] > 0.02
    many = image
    for depth in range(4):
        many = vrt(tmp_path / f"many{depth}.vrt", many, copies=30)
    circle = vrt(tmp_path / "circle.vrt", tmp_path / "circle.vrt")
    for beyond in (vrt(tmp_path / "deep.vrt", source), circle, many):
        with pytest.raises(ImageryError, match="nested over 8 deep, or joins over 100,000"):
            map_imagery(beyond, tmp_path / "map.gpkg")


def linked_geojson(url):
    line = {"type": "LineString", "coordinates": [[-8, 39.5], [-8, 39.6]]}
    return json.dumps(
        {
            "type": "FeatureCollection",
            "crs": {"type": "link", "properties": {"href": url, "type": "proj4"}},
            "features": [{"type": "Feature", "properties": {}, "geometry": line}],
        }
    )


VECTORS = {
    "linked.geojson": linked_geojson,
    "address.geojson": lambda url: f"{url}/a.geojson",
    "link.kml": lambda url: (
        '<kml xmlns="http://www.opengis.net/kml/2.2"><Document><NetworkLink><Link>'
        f"<href>{url}/a.kml</href></Link></NetworkLink></Document></kml>"
    ),
    "entity.gpx": lambda url: f'<!DOCTYPE gpx [<!ENTITY x SYSTEM "{url}">]><gpx>&x;</gpx>',
    "entity.osm": lambda url: f'<!DOCTYPE osm SYSTEM "{url}"><osm version="0.6"/>',
    "virtual.shp": lambda url: (
        f'<OGRVRTDataSource><OGRVRTLayer name="roads"><SrcDataSource>{url}/a.geojson'
        "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>"
    ),
    "service.gpkg": lambda url: f"<OGRWFSDataSource><URL>{url}/wfs</URL></OGRWFSDataSource>",
}


@pytest.mark.parametrize("name", VECTORS)
def test_a_vector_file_fetches_nothing(name, url, tmp_path):
    (path := tmp_path / name).write_text(VECTORS[name](url))
    found = []
    for read in (read_known, read_hazards, read_places):
        with suppress(FireroadError):
            found.append(read(path))
    assert len(found) == (2 if name == "linked.geojson" else 0)
    assert os.environ["no_proxy"] == "127.0.0.1"


def test_no_grid_is_fetched_and_no_report_is_queued(url, tmp_path):
    """Britain's grid has a shift that PROJ would download. The second image must be warped."""
    folder, home = tmp_path / "sheets", tmp_path / "home"
    folder.mkdir(), home.mkdir()
    write_image(folder / "a.tif", plain_ground(), "EPSG:27700", Affine(1, 0, 4e5, 0, -1, 3e5))
    in_degrees = Affine(1.5e-5, 0, -2.0, 0, -1e-5, 52.597)
    write_image(folder / "b.tif", np.flip(plain_ground(), 1), "EPSG:4326", in_degrees)
    settings = {
        **{name: os.environ[name] for name in ("PYTHONPATH", "SYSTEMROOT") if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(home)),
        **dict.fromkeys(("https_proxy", "PROJ_NETWORK_ENDPOINT"), url),
        **{"PROJ_NETWORK": "ON", "ORT_DISABLE_TELEMETRY": "0"},
    }
    subprocess.run(command("map", folder, "-o", tmp_path / "a.gpkg"), env=settings, check=True)
    assert list(home.rglob("*")) == []


def test_only_the_share_behind_an_images_drive_letter_is_local():
    places = [PureWindowsPath(r"Z:\all.vrt"), PureWindowsPath(r"\\nas\maps\all.vrt")]
    for name in (r"Z:\a.tif", r"\\nas\maps\a.tif", "//NAS/maps/a.tif"):
        assert not is_remote(name, places)
    for name in (r"\\nas\maps2\a.tif", r"\\other\maps\a.tif"):
        assert is_remote(name, places)
