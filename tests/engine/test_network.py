"""Dead ends and routes, on networks whose answers are known or found by brute force."""

import networkx as nx
import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from fireroad.errors import NoRouteError, PlaceError
from fireroad.geo import GEOD, lengths_m, steps_m
from fireroad.network.dead_ends import WaysOut
from fireroad.network.graph import Network
from fireroad.routing.positions import Position, parse_position
from fireroad.routing.router import Router
from fireroad.routing.traps import list_dead_ends
from support import at, coverage, in_metres, road
from tangles import setting_on, tangles

THROUGH = [road((0, 500), (400, 500)), road((400, 500), (1000, 500))]
LOLLIPOP = [
    road((400, 500), (400, 300)),
    road((400, 300), (500, 300), (500, 200)),
    road((400, 300), (400, 200), (500, 200)),
    road((500, 200), (600, 200)),
]


def network(roads):
    return Network(roads, [coverage(0, 0, 1000, 1000)])


def dead_ends(roads):
    return list_dead_ends(setting_on(roads))


def router_on(roads):
    return Router(setting_on(roads), shortest=True)


def test_a_dead_end_is_all_the_road_behind_one_entrance():
    (dead_end,) = dead_ends(network(THROUGH + LOLLIPOP))
    assert dead_end.length_m == pytest.approx(700, abs=0.1)
    assert dead_end.entrance == pytest.approx(at(400, 500)[::-1])


def test_a_road_that_leaves_the_imagery_is_no_dead_end():
    assert dead_ends(network([*THROUGH, road((400, 500), (400, 3))])) == []


def test_a_road_that_ends_at_a_blemish_in_the_imagery_is_a_dead_end():
    whole = coverage(0, 0, 1000, 1000)
    (holed,) = shapely.get_parts(whole.ground - coverage(390, 280, 410, 299).ground)
    ground = type(whole)(shapely.MultiPolygon([holed]), *[None] * 6, 1.0, "")
    assert len(dead_ends(Network([*THROUGH, LOLLIPOP[0]], [ground]))) == 1


def test_without_exits_the_largest_loop_is_the_outside():
    ring = road((400, 500), (800, 500), (800, 900), (400, 900), (400, 500))
    (dead_end,) = dead_ends(network([ring, *LOLLIPOP]))
    assert dead_end.length_m == pytest.approx(700, abs=0.1)


def test_a_piece_joined_to_nothing_is_an_island_and_no_dead_end():
    lonely = network([*THROUGH, road((100, 100), (200, 100))])
    assert WaysOut(lonely).island.tolist() == [False, False, True]
    assert dead_ends(lonely) == []


@given(tangles())
def test_dead_ends_are_what_one_cut_parts_from_the_outside(tangle):
    graph = tangle.graph
    exits = {node for node, kind in graph.nodes(data="kind") if kind == "map_edge"}
    largest = max(
        nx.connected_components(graph), key=lambda part: graph.subgraph(part).size("length_m")
    )
    if not largest & exits:
        looped = nx.MultiGraph(graph.subgraph(largest))
        looped.remove_edges_from(list(nx.bridges(looped)))
        core = max(
            nx.connected_components(looped), key=lambda p: looped.subgraph(p).size("length_m")
        )
        exits |= core if looped.size() else set()

    def reached(roads):
        return {node for way_out in exits for node in nx.node_connected_component(roads, way_out)}

    parted = []
    for edge in graph.edges(keys=True):
        lost = reached(graph) - reached(nx.restricted_view(graph, [], [edge]))
        if lost:
            parted.append({key for *_, key in graph.edges(lost, keys=True)})
    outermost = [area for area in parted if not any(area < other for other in parted)]
    assert sorted(x.roads for x in dead_ends(tangle)) == sorted(
        tuple(sorted(area)) for area in outermost
    )
    islands = {key for a, _, key in graph.edges(keys=True) if a not in reached(graph)}
    assert set(np.flatnonzero(WaysOut(tangle).island)) == islands


@given(tangles(), st.data())
def test_a_route_between_any_two_road_points_is_as_short_as_networkx_finds(tangle, data):
    piece = np.flatnonzero(tangle.pieces == tangle.pieces[0]).tolist()
    tangle = network([tangle.roads[number] for number in piece])
    graph, ends, spots = tangle.graph.copy(), [], []
    for name in ("start", "target"):
        number = data.draw(st.integers(0, len(piece) - 1))
        # On the middle leg, which no other road shares.
        points = shapely.get_coordinates(tangle.lines[number])
        spot = points[1] + data.draw(st.floats(0.1, 0.9)) * (points[2] - points[1])
        along_m = lengths_m(np.array([shapely.LineString([*points[:2], spot])]))[0]
        head, tail = tangle.topology.ends[number].tolist()
        graph.add_edge(name, head, length_m=along_m)
        graph.add_edge(name, tail, length_m=tangle.length_m[number] - along_m)
        ends.append((number, along_m))
        spots.append(Position(spot[1], spot[0]))
    if ends[0][0] == ends[1][0]:
        graph.add_edge("start", "target", length_m=abs(ends[0][1] - ends[1][1]))
    route = router_on(tangle).route(*spots)
    shortest_m = nx.shortest_path_length(graph, "start", "target", "length_m")
    assert route.length_m == pytest.approx(shortest_m, abs=0.05)
    assert lengths_m(np.array([route.geometry]))[0] == pytest.approx(shortest_m, abs=0.05)
    assert route.geometry.coords[0] == pytest.approx(spots[0][::-1], abs=1e-6)
    assert route.geometry.coords[-1] == pytest.approx(spots[1][::-1], abs=1e-6)


def test_a_route_states_what_is_off_road_unverified_and_inferred():
    roads = [
        road((0, 500), (300, 500), source="imported"),
        road((300, 500), (320, 500), source="inferred"),
        road((320, 500), (900, 500)),
    ]
    route = router_on(network(roads)).route(at(100, 530), at(700, 380))
    expected = {"length_m": 600, "unverified_m": 400, "inferred_m": 20, "time_s": 108}
    expected |= {"start_off_road_m": 30, "off_road_m": 120, "dead_end_m": 600}
    expected |= {"island_m": 0, "second_way_unseen_m": 0, "cut_off": 0}
    assert {x: route.figures()[x] for x in expected} == pytest.approx(expected, abs=0.2)
    assert "ends 120 m from the target" in route.warnings[0]


def test_a_route_into_a_dead_end_says_so():
    router = router_on(network(THROUGH + LOLLIPOP))
    assert any(
        "100 m is in a dead end" in x for x in router.route(at(9, 500), at(400, 400)).warnings
    )
    assert router.route(at(9, 500), at(900, 500)).dead_end_m == 0


def test_a_target_on_a_cut_off_road_gets_the_closest_reachable_point():
    route = router_on(network([*THROUGH, road((100, 100), (200, 100))])).route(
        at(900, 500), at(150, 90)
    )
    assert route.off_road_m == pytest.approx(410, abs=0.2)
    assert route.cut_off
    assert "No mapped road leads" in route.warnings[0]


def test_roads_that_only_cross_do_not_join():
    bridge = road((700, 100), (700, 900))
    assert router_on(network([*THROUGH, bridge])).route(at(9, 500), at(700, 900)).off_road_m > 399


def test_far_places_are_refused_with_their_distance():
    router = router_on(network([*THROUGH, road((20_000, 0), (20_100, 0))]))
    with pytest.raises(PlaceError, match=r"target.* 7\.0 km"):
        router.route(at(9, 500), at(500, 7500))
    with pytest.raises(PlaceError, match=r"start.*swapped"):
        router.route(Position(*at(9, 500)[::-1]), at(500, 500))
    with pytest.raises(NoRouteError, match=r"within 5\.0 km"):
        router.route(at(9, 500), at(20_000, 0))


@given(
    st.floats(-90, 90),
    st.floats(-180, 180),
    st.sampled_from(["{},{}", "{}, {}", " {} {} ", "{};{}", "geo:{},{}", "({}°, {}°)"]),
)
def test_positions_are_read_however_they_are_separated(lat, lon, spelling):
    lat, lon = f"{lat:.5f}", f"{lon:.5f}"
    assert parse_position(spelling.format(lat, lon)) == (float(lat), float(lon))
    assert parse_position(f"{lat}; {lon}".replace(".", ",")) == (float(lat), float(lon))


@pytest.mark.parametrize(
    "text",
    ["", "39.5", "39,5561", "39,5,7,9", "95.0,7.0", "nan,nan", "39N 7N", "39°61'N 7W", "a,b"],
)
def test_what_is_not_clearly_a_position_is_refused(text):
    with pytest.raises(PlaceError):
        parse_position(text)


def test_the_graph_carries_geometry_that_runs_between_its_nodes():
    graph = network(THROUGH).graph
    assert sorted(kind for _, kind in graph.nodes(data="kind")) == ["junction", *["map_edge"] * 2]
    for *_, edge in graph.edges(data=True):
        node = graph.nodes[edge["from_node"]]
        assert edge["geometry"].coords[0] == (node["lon"], node["lat"])
        assert edge["length_m"] == pytest.approx(in_metres(edge["geometry"]).length, rel=1e-4)


@pytest.mark.parametrize(
    "text",
    [
        "39°33.366'N 7°59.718'W",
        "39°33,366'N, 7°59,718'O",
        "N39 33 22 W7 59 43",
        "7.9953° W 39.5561° N",
        "39.5561n,7.9953w",
        "geo:39.5561,-7.9953?z=17",
    ],
)
def test_positions_as_they_come_over_the_radio(text):
    assert parse_position(text) == pytest.approx((39.5561, -7.9953), abs=3e-5)


def test_a_route_on_an_island_says_that_it_has_no_way_out():
    route = router_on(network([*THROUGH, road((100, 100), (200, 100))])).route(
        at(100, 100), at(180, 100)
    )
    assert "80 m is on roads with no mapped way out." in route.warnings


def test_a_second_way_out_that_rests_on_a_gap_is_named():
    loop = [road((400, 500), (400, 200), (430, 200), (430, 470))]
    loop.append(road((430, 470), (400, 500), source="inferred"))
    route = router_on(network(THROUGH + loop)).route(at(9, 500), at(400, 300))
    assert (route.dead_end_m, route.second_way_unseen_m) == pytest.approx((0, 200), abs=0.1)


def test_a_start_beside_a_scrap_of_road_is_pointed_to_the_road_that_leads_there():
    router = router_on(network([*THROUGH, road((100, 440), (170, 440))]))
    assert not router.route(at(120, 465), at(900, 500)).cut_off
    position, distance_m = router.route(at(120, 440), at(900, 500)).other_start
    assert (*position, distance_m) == pytest.approx((*at(120, 500), 60), abs=0.01)


def test_an_unknown_source_is_not_taken_as_confirmed():
    route = router_on(network([road((0, 9), (99, 9), source="guess")])).route(at(0, 9), at(50, 9))
    assert route.unverified_m == pytest.approx(50, abs=0.1)


def test_a_target_beyond_the_imagery_is_named_as_such():
    route = router_on(network(THROUGH)).route(at(9, 500), at(1500, 500))
    assert any("outside the mapped ground" in warning for warning in route.warnings)


@given(st.floats(-179, 179), st.floats(-89, 89), st.floats(-0.01, 0.01), st.floats(-0.01, 0.01))
def test_a_step_is_as_long_as_the_geodesic(lon, lat, east, north):
    (step,) = steps_m(np.array([[lon, lat]]), np.array([[lon + east, lat + north]]))
    assert step == pytest.approx(GEOD.inv(lon, lat, lon + east, lat + north)[2], abs=1e-5)
