"""Scores of networks that are simple enough to score on paper."""

import json
import subprocess
import sys

import networkx
import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

from fireroad import map_imagery
from fireroad.evaluation.compare import compare
from fireroad.evaluation.evaluate import evaluate_map
from fireroad.evaluation.trips import Trips
from fireroad.geo import geometry_array, lengths_m
from fireroad.network.graph import Network
from fireroad.store.labels import Labels
from fireroad_export.canvas import LEGEND_ROW_PX
from fireroad_export.picture import VERDICTS
from support import (
    REAL_DATA,
    coverage,
    fireroad,
    needs_real_data,
    on_earth,
    road,
    true_lines,
    write_lines,
)

GROUND = coverage(0, 0, 1000, 1000)
STRAIGHT = [(100, 500), (900, 500)]


def compared(mapped, true, paths=()):
    true, paths = (on_earth(geometry_array(map(shapely.LineString, x))) for x in (true, paths))
    return compare(Network(mapped, [GROUND]), Labels(true, paths, GROUND.ground), [4])


def test_a_road_a_little_off_counts_only_in_the_wider_buffers():
    figures = compared([road((100, 501.2), (900, 501.2))], [STRAIGHT]).figures
    assert [figures[f"f1_{m}m"] for m in (0.5, 1, 1.5, 2, 4)] == [0, 0, 1, 1, 1]
    assert figures["apls"] == pytest.approx(1, abs=0.01)
    assert figures["pixel_f1"] == pytest.approx(2.8 / 4, abs=0.01)
    assert figures["pixel_iou"] == pytest.approx(2.8 / 5.2, abs=0.01)
    assert figures["pixel_accuracy"] == pytest.approx(1 - 2.4 * 800 / 1e6, abs=1e-4)


def test_found_missed_and_false_road_add_up_and_footpaths_do_not_count():
    path = [(100, 800), (400, 800)]
    mapped = [road((100, 500), (696, 500)), road((100, 100), (250, 100)), road(*path)]
    result = compared(mapped, [STRAIGHT], [path])
    wanted = {"completeness": 600 / 800, "correctness": 596 / 746, "quality": 596 / 946}
    assert {x: result.figures[f"{x}_4m"] for x in wanted} == pytest.approx(wanted, abs=0.002)
    assert {x: lengths_m(lines).sum() for x, lines in result.verdicts.items()} == pytest.approx(
        {"found": 596, "missed": 200, "false": 150, "unjudged": 300}, abs=1
    )


def test_a_break_barely_shows_in_f1_and_plainly_in_apls():
    figures = compared(
        [road((100, 500), (520, 500)), road((526, 500), (900, 500))], [STRAIGHT]
    ).figures
    kept = (9 * 8 + 8 * 7) / (17 * 16)  # of the trips between 17 control points
    assert figures["f1_4m"] == 1
    assert figures["apls"] == pytest.approx(2 * kept / (1 + kept), abs=0.01)


def test_a_link_between_two_separate_roads_is_a_false_shortcut():
    true = [[(100, 500), (490, 500)], [(510, 500), (900, 500)]]
    mapped = [*(road(*line) for line in true), road((490, 500), (510, 500), source="inferred")]
    wrong, right = compared(mapped, true).figures, compared(mapped, [STRAIGHT]).figures
    assert (wrong["links"], wrong["links_right"], right["links_right"]) == (1, 0, 1)
    assert wrong["false_shortcuts"] > 0.1 > right["false_shortcuts"] == 0


def test_reference_ways_join_at_a_shared_vertex():
    mapped = [
        road((100, 500), (500, 500)),
        road((500, 500), (900, 500)),
        road((500, 500), (500, 900)),
    ]
    true = [[(100, 500), (500, 500), (900, 500)], [(500, 500), (500, 900)]]
    assert compared(mapped, true).figures["apls"] == pytest.approx(1, abs=0.01)


def test_an_empty_map_scores_nothing():
    figures = compared([], [STRAIGHT]).figures
    assert figures["f1_4m"] == figures["apls"] == figures["pixel_f1"] == 0


spots = st.tuples(st.integers(0, 4), st.integers(0, 4)).map(lambda xy: (xy[0] * 70, xy[1] * 90))


@settings(max_examples=40)
@given(st.lists(st.lists(spots, min_size=2, max_size=2, unique=True), min_size=1, max_size=12))
def test_driving_distances_are_those_of_networkx(pairs):
    graph = networkx.Graph([(*pair, {"m": shapely.LineString(pair).length}) for pair in pairs])
    nodes = [node for node, degree in graph.degree if degree != 2] or [pairs[0][0]]
    straight = [shapely.LineString([a, b]) for a, b in graph.edges]
    trips = Trips(geometry_array(straight))
    where = {tuple(trips.points[x].round()): x for x in trips.controls[::-1]}
    stations = np.array([where[node] for node in nodes if node in where], int)
    for start, row in zip(stations, trips.between(stations, stations), strict=True):
        true = networkx.shortest_path_length(graph, tuple(trips.points[start].round()), weight="m")
        assert row == pytest.approx(
            [true.get(tuple(trips.points[x].round()), np.inf) for x in stations], abs=0.01
        )


def test_the_command_scores_a_map_and_its_imagery_alike_and_draws(image, clean_map, tmp_path):
    hidden = on_earth(shapely.LineString([(20, 20), (120, 20)]))
    roads = write_lines(tmp_path / "true.geojson", [*true_lines(), hidden])
    options = ["--roads", roads, "--buffer-m", 3, "--picture", tmp_path / "a.png"]
    runs = [fireroad("evaluate", x, *options, "--json") for x in (clean_map.path, image)]
    of_map, of_imagery = (json.loads(run.stdout) for run in runs)
    assert of_map["f1_3m"] == of_imagery["f1_3m"]
    assert of_map["completeness_3m"] == pytest.approx(0.87, abs=0.02)
    drawn = np.asarray(Image.open(of_imagery["pictures"][0]))[: -2 * LEGEND_ROW_PX]
    for verdict, rows in {"missed": drawn[:150], "found": drawn[150:]}.items():
        assert (rows == ImageColor.getrgb(VERDICTS[verdict][1])).all(axis=2).any()
    assert "Lines within 3 m" in fireroad("evaluate", clean_map.path, *options).stdout


@needs_real_data
@pytest.mark.parametrize(
    ("name", "buffer_m"), [("aerial/test/ftan_village", 4), ("satellite/test/inn_16bit_bgrn", 20)]
)
def test_scores_agree_with_the_independent_script(name, buffer_m, tmp_path):
    scene, script = REAL_DATA / name, REAL_DATA.parent / "tools/score_roads.py"
    road_map = map_imagery(scene, tmp_path / "a.gpkg")
    words = [sys.executable, script, road_map.path, scene / "roads.gpkg", f"--buffer-m={buffer_m}"]
    theirs = json.loads(subprocess.check_output(words))
    ours = evaluate_map(road_map, scene / "roads.gpkg", [buffer_m]).figures
    shared = [key for key in theirs if key in ours and not key.endswith("_km")]
    assert len(shared) == 10
    assert [ours[x] for x in shared] == pytest.approx([theirs[x] for x in shared], abs=0.02)
