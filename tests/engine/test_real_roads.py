"""Checks on real road files and elevations, where they are at hand."""

import fiona
import numpy as np

from fireroad import map_imagery
from fireroad.evaluation.evaluate import evaluate_map
from support import REAL_DATA, needs_real_data

pytestmark = needs_real_data


def test_detected_tracks_complete_a_villages_known_roads(tmp_path):
    scene, known = REAL_DATA / "aerial/test/ftan_village", tmp_path / "known.gpkg"
    with (
        fiona.open(scene / "roads.gpkg", layer="roads") as true,
        fiona.open(known, "w", "GPKG", true.schema, true.crs) as sink,
    ):
        sink.writerecords(road for road in true if road.properties["class"] != "track")
    road_map = map_imagery(scene, tmp_path / "a.gpkg", roads=known)
    network = road_map.network
    assert evaluate_map(road_map, scene / "roads.gpkg").figures["apls"] > 0.6
    main = network.pieces == np.bincount(network.pieces, network.length_m).argmax()
    start, target = (
        network.lines[np.argmax(network.length_m * (main & kind))].interpolate(0.5, normalized=True)
        for kind in (network.is_confirmed, ~network.is_confirmed)
    )
    route = road_map.route(start.coords[0][::-1], target.coords[0][::-1])
    assert route.off_road_m < 1 < route.unverified_m < route.length_m


def test_andorras_main_roads_are_not_too_steep_for_a_tender(tmp_path):
    files = {"roads": REAL_DATA / "osm/andorra.osm.pbf", "dem": REAL_DATA / "dem/N42E001.hgt.zip"}
    road_map = map_imagery([], tmp_path / "a.gpkg", **files)
    to_the_pass = road_map.route("42.5075,1.5218", "42.5397,1.7197", vehicle="water-tender")
    assert to_the_pass.doubtful_m == 0
    assert 1300 < to_the_pass.climb_m < 1550  # from 1,020 m to 2,408 m
