"""Lines from probabilities that are drawn by the test, so that the right answer is known."""

import numpy as np
import pytest
import shapely
from affine import Affine
from hypothesis import given, settings
from hypothesis import strategies as st
from rasterio.features import rasterize
from scipy import ndimage
from shapely import LineString

from fireroad.centerlines.extract import Extraction
from fireroad.detection.evidence import Evidence, packed
from fireroad.imagery.sites import Block, Grid
from fireroad.lines import split_at, stations
from fireroad.network.graph import Network
from support import CRS, NORTH, WEST, in_metres

SIDE = 512
EXTENT = Block(0, 0, SIDE, SIDE)


def drawn(*lines, strength=1.0):
    ribbons = rasterize([LineString(line).buffer(2.2) for line in lines], (SIDE, SIDE))
    return ndimage.gaussian_filter(ribbons * 255.0 * strength, 0.7).astype(np.uint8)


def network_of(probability, block_px=256, method="evidence"):
    evidence = Evidence(packed("probability", EXTENT, probability[None]), "probability", EXTENT)
    grid = Grid(CRS, Affine(1, 0, WEST, 0, -1, NORTH), 1.0)
    extraction = Extraction(method, grid, 0.5, evidence, None)
    chains = np.concatenate([extraction.around(x).trace(x) for x in EXTENT.cut(block_px)])
    roads, gaps = extraction.roads(chains, EXTENT.box())
    return Network(roads, gaps=gaps)


def broken(west, east, trace):
    halves = drawn([(20, 100), (west, 100)], [(east, 100), (490, 100)])
    return np.maximum(halves, drawn([(west, 100), (east, 100)], strength=trace))


def sources(network):
    return sorted(road.source for road in network.roads)


@pytest.mark.parametrize(
    "line", [[(20, 256), (490, 256)], [(20, 20), (490, 490)], [(30, 250), (480, 262)]]
)
def test_a_road_on_block_borders_is_one_smooth_line_of_its_true_length(line):
    network = network_of(drawn(line))
    assert sources(network) == ["detected"]
    assert network.length_m[0] == pytest.approx(LineString(line).length, rel=0.015)
    assert LineString(line).buffer(1.5).covers(in_metres(network.lines[0]))


def test_a_ring_is_kept():
    network = network_of(drawn(shapely.Point(256, 256).buffer(60).exterior.coords))
    assert network.lines[0].is_closed
    assert network.length_m.sum() == pytest.approx(2 * np.pi * 60, rel=0.02)


def test_parallel_tracks_between_the_same_junctions_are_both_kept():
    bypass = [(100, 100), (115, 109), (385, 109), (400, 100)]
    graph = network_of(drawn([(20, 100), (490, 100)], bypass)).graph
    forks = [node for node, degree in graph.degree if degree == 3]
    assert graph.number_of_edges(*forks) == 2


def test_a_crossing_is_one_junction():
    network = network_of(drawn([(100, 200), (400, 200)], [(210, 80), (290, 320)]))
    assert sorted(network.topology.degree) == [1, 1, 1, 1, 4]


def test_spurs_and_specks_go_but_a_side_road_stays():
    spur, speck, side = [(100, 100), (100, 106)], [(50, 400), (60, 400)], [(300, 100), (300, 160)]
    assert len(network_of(drawn([(20, 100), (490, 100)], spur, speck, side)).roads) == 3


def test_a_short_gap_is_closed_and_marked_across_a_block_border():
    network = network_of(broken(247, 265, trace=0.15))
    assert sources(network) == ["detected", "detected", "inferred"]
    assert len(set(network.pieces)) == 1
    link = next(road for road in network.roads if road.source == "inferred")
    assert link.confidence < 0.5
    assert link.width_m is None


def test_a_faint_bend_is_followed_rather_than_cut():
    bend = [(200, 100), (215, 115), (230, 100)]
    strong = drawn([(20, 100), (200, 100)], [(230, 100), (490, 100)])
    network = network_of(np.maximum(strong, drawn(bend, strength=0.4)))
    (link,) = [road.line for road in network.roads if road.source == "inferred"]
    assert in_metres(link).bounds[3] > 110


@pytest.mark.parametrize(
    "other",
    [[(300, 100), (500, 100)], [(200, 114), (20, 114)], [(240, 20), (240, 300)]],
    ids=["far ahead", "side by side", "well short of a road"],
)
def test_roads_are_not_joined_without_good_reason(other):
    assert len(set(network_of(drawn([(20, 100), (200, 100)], other)).pieces)) == 2


def test_faint_traces_alone_make_no_road():
    assert not network_of(drawn([(20, 100), (490, 100)], strength=0.3)).roads


@settings(max_examples=20)
@given(st.integers(0, 2**32))
def test_any_probability_gives_the_same_valid_lines_in_blocks_of_any_size(seed):
    rng = np.random.default_rng(seed)
    tangle = drawn(*rng.uniform(-20, SIDE + 20, (6, 3, 2)))
    shade = ndimage.zoom(rng.random((32, 32)), 16, order=1) * 2
    specks = (rng.random((SIDE, SIDE)) < 0.002) * np.uint8(255)
    probability = np.maximum((tangle * shade.clip(0, 1)).astype(np.uint8), specks)
    small, large = network_of(probability, 256), network_of(probability, 512)
    assert small.length_m.min() > 0
    assert small.length_m.sum() == pytest.approx(large.length_m.sum(), rel=0.002)


corners = st.lists(st.tuples(*[st.integers(0, 50)] * 2), min_size=2, max_size=6, unique=True)


@given(corners.map(LineString).filter(lambda line: line.is_simple), st.floats(0.5, 20))
def test_cutting_a_line_at_its_stations_keeps_its_length_and_joins_exactly(line, step):
    lines = np.array([line])
    points, owner = stations(lines, step)
    parts, _ = split_at(lines, owner, points)
    assert shapely.length(parts).sum() == pytest.approx(line.length)
    assert [part.coords[0] for part in parts] == [tuple(point) for point in points[:-1]]
    assert [part.coords[-1] for part in parts] == [tuple(point) for point in points[1:]]


def test_the_legs_of_a_hairpin_are_joined():
    legs = drawn([(20, 60), (200, 100)], [(20, 150), (200, 110)])
    network = network_of(
        np.maximum(legs, drawn([(200, 100), (203, 105), (200, 110)], strength=0.25))
    )
    assert len(set(network.pieces)) == 1


def test_a_link_follows_a_trace_too_faint_to_be_a_line():
    bend = [(200, 100), (215, 105), (225, 105), (240, 100)]
    strong = drawn([(20, 100), (200, 100)], [(240, 100), (490, 100)])
    network = network_of(np.maximum(strong, drawn(bend, strength=0.2)))
    (link,) = [road.line for road in network.roads if road.source == "inferred"]
    assert LineString(bend).buffer(3, cap_style="square").covers(in_metres(link))


def test_a_doubtful_gap_stays_open_and_is_marked_at_both_ends():
    network = network_of(broken(230, 275, trace=0.06))
    assert sources(network) == ["detected", "detected"]
    assert sorted(network.node_kinds) == ["dead_end"] * 2 + ["suspected_gap"] * 2
    (gap,) = network.gaps
    assert in_metres(gap.line).length == pytest.approx(45, abs=6)


@pytest.mark.parametrize("method", ["zhang-suen", "guo-hall"])
def test_the_papers_clean_up_bridges_five_metres_and_drops_pieces_under_35(method):
    def pieces(*lines):
        return len(set(network_of(drawn(*lines), method=method).pieces))

    west = [(200, 100), (250, 100)]  # ribbons reach 2.2 m past their lines
    assert pieces(west, [(258, 100), (310, 100)]) == 1
    assert pieces(west, [(261, 100), (310, 100)]) == 2
    assert pieces([(240, 100), (270, 100)], [(240, 200), (280, 200)]) == 1
    network = network_of(drawn([(200, 240), (300, 270)]), method=method)
    assert network.length_m.sum() == pytest.approx(np.hypot(100, 30), abs=3)
