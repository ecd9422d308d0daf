"""Road files of every kind give the same labels."""

import gzip
import shutil

import fiona
import numpy as np
import osmium
import pytest
import shapely
from PIL import Image
from shapely.geometry import mapping

from fireroad.errors import FireroadError, VectorFileError
from fireroad.evaluation.scenes import Reading, find_scenes
from fireroad.geo import WGS84, lengths_m, reproject
from fireroad.store.labels import read_labels
from fireroad.store.update import add_surveys
from support import (
    CRS,
    FULL,
    agreement,
    on_earth,
    osm_text,
    plain_ground,
    road,
    survey,
    true_lines,
    write_lines,
)

AREA = on_earth(FULL)
FOOTPATH = on_earth(shapely.LineString([(20, 20), (90, 20)]))


@pytest.mark.parametrize("name", ["a.osm", "A.OSM.GZ", "a.osm.pbf"])
def test_osm_gives_roads_and_paths_but_no_tunnels_or_rivers(name, tmp_path):
    other = on_earth(shapely.LineString([(20, 50), (90, 50)]))
    ways = [(line, {"highway": "track"}) for line in true_lines()]
    ways += [(FOOTPATH, {"highway": "path"}), (other, {"waterway": "river"})]
    ways += [(other, {"highway": "primary", "tunnel": "yes"})]
    (tmp_path / "a.osm").write_text(osm_text(ways))
    (tmp_path / "A.OSM.GZ").write_bytes(gzip.compress(osm_text(ways).encode()))
    with osmium.SimpleWriter(str(tmp_path / "a.osm.pbf")) as writer:
        for item in osmium.FileProcessor(str(tmp_path / "a.osm")):
            writer.add(item)
    labels = read_labels(tmp_path / name, AREA)
    assert agreement(labels.roads, true_lines(), 0.1) > 0.999
    assert agreement(labels.doubtful, np.array([FOOTPATH]), 0.1) > 0.999


@pytest.mark.parametrize("name", ["Estradas.shp", "Estradas.zip", "a.geojson", "a.gpkg", "a.kml"])
def test_a_line_file_is_read_in_its_own_projection(name, tmp_path):
    path = tmp_path / "files" / name.replace(".zip", ".shp")
    path.parent.mkdir()
    crs = WGS84 if name.endswith("kml") else CRS
    lines = shapely.force_3d(shapely.multilinestrings(reproject(true_lines(), WGS84, crs)))
    schema = {"geometry": "3D MultiLineString", "properties": {}}
    with fiona.open(
        path,
        "w",
        "KML" if name.endswith("kml") else None,
        schema,
        crs,
        allow_unsupported_drivers=True,
    ) as sink:
        sink.write({"geometry": mapping(lines), "properties": {}})
    if name.endswith(".zip"):
        shutil.make_archive(str(tmp_path / "Estradas"), "zip", tmp_path, "files")
        path = tmp_path / name
    assert agreement(read_labels(path, AREA).roads, true_lines(), 0.1) > 0.999


def test_a_corrected_map_teaches_its_roads_and_its_ground(tmp_path):
    roads = [road((0, 9), (50, 9)), road((50, 9), (70, 9), source="inferred")]
    roads.append(road((70, 9), (200, 9), source="edited"))
    add_surveys(tmp_path / "a.gpkg", [survey(roads, (0, 0, 400, 300))])
    labels = read_labels(tmp_path / "a.gpkg", AREA)
    assert lengths_m(labels.roads).sum() == pytest.approx(200, abs=0.1)
    assert labels.ground.covers(on_earth(shapely.Point(390, 290)))


def test_ground_far_beyond_a_files_roads_is_not_taken_for_roadless(tmp_path):
    labels = read_labels(write_lines(tmp_path / "a.geojson", [FOOTPATH]), AREA)
    assert labels.ground.covers(on_earth(shapely.Point(50, 80)))
    assert not labels.ground.covers(on_earth(shapely.Point(400, 300)))


def test_unusable_road_files_are_refused_with_their_cause(tmp_path):
    for name in ("cut.osm.pbf", "cut.gpkg"):
        (tmp_path / name).write_bytes(b"\0" * 99)
    write_lines(tmp_path / "far.geojson", [shapely.LineString([(9, 46), (9.1, 46)])])
    write_lines(tmp_path / "metres.geojson", reproject(true_lines(), WGS84, CRS))
    write_lines(tmp_path / "bare.shp", true_lines()).with_suffix(".prj").unlink()
    for layer in ("rivers", "tracks"):
        write_lines(tmp_path / "two.gpkg", true_lines(), layer)
    causes = {
        "none.osm": "There is no file",
        "none.shp": "There is no file",
        "cut.osm.pbf": "damaged",
        "cut.gpkg": "damaged",
        "far.geojson": "no roads on this imagery",
        "metres.geojson": "wrong coordinate system",
        "bare.shp": "names no coordinate system",
        "two.gpkg": "several layers",
    }
    for name, cause in causes.items():
        with pytest.raises(VectorFileError, match=cause):
            read_labels(tmp_path / name, AREA)


@pytest.mark.parametrize(
    ("name", "colour"), [("one.png", 255), ("ONE.tif", 1), ("one_mask.png", (0, 0, 255))]
)
def test_masks_as_people_save_them_give_the_same_road(name, colour, tmp_path):
    mask = np.zeros((100, 200, *np.shape(colour)), np.uint8)
    mask[40:47] = colour
    for kind in ("images", "masks"):
        (tmp_path / kind).mkdir()
    Image.fromarray(plain_ground(100, 200).transpose(1, 2, 0)).save(tmp_path / "images/one.jpg")
    Image.fromarray(mask).save(tmp_path / "masks" / name)
    (scene,) = find_scenes([tmp_path], Reading(tile_pixel_m=0.5), tmp_path)
    assert scene.sources[0].pixel_m == pytest.approx(0.5)
    assert lengths_m(scene.labels.roads).sum() == pytest.approx(100, abs=4)

    Image.fromarray(mask[:50]).save(tmp_path / "masks" / name)
    with pytest.raises(FireroadError, match="differ in size"):
        list(find_scenes([tmp_path], Reading(), tmp_path))


@pytest.mark.parametrize(
    ("road", "rest", "cause"), [(0, 255, "mostly road"), ((1, 3), 0, "classes")]
)
def test_a_mask_that_could_be_misread_is_refused(road, rest, cause, tmp_path):
    mask = np.full((100, 200), rest, np.uint8)
    mask[40], mask[41] = np.broadcast_to(road, 2)
    for kind, array in (("Images", plain_ground(100, 200).transpose(1, 2, 0)), ("Masks", mask)):
        (tmp_path / kind).mkdir()
        Image.fromarray(array).save(tmp_path / kind / "one.png")
    with pytest.raises(FireroadError, match=cause):
        list(find_scenes([tmp_path], Reading(), tmp_path))


def test_osm_as_editors_and_overpass_write_it(tmp_path):
    text = osm_text([(line, {"highway": "track"}) for line in true_lines()])
    nodes, ways = text[text.index("<node") : text.index("<way")], text[text.index("<way") : -6]
    spellings = [text.replace('id="', 'id="-').replace('ref="', 'ref="-')]
    for spelling in [*spellings, f'<osm version="0.6">{ways}{nodes}</osm>']:
        (tmp_path / "a.osm").write_text(spelling)
        assert agreement(read_labels(tmp_path / "a.osm", AREA).roads, true_lines(), 0.1) > 0.999
