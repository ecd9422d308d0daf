"""Routes, escapes and dead ends on random networks with limits, one-ways and fires."""

from itertools import combinations_with_replacement

import networkx as nx
import numpy as np
import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

from fireroad.errors import NoRouteError
from fireroad.lines import Topology
from fireroad.network.graph import Network
from fireroad.routing.dispatch import reach
from fireroad.routing.escape import plan_escape
from fireroad.routing.places import Place
from fireroad.routing.positions import Position
from fireroad.routing.router import Router
from support import at, fire, in_metres
from tangles import setting_on, tangles, traits

spots = st.tuples(st.integers(0, 1000), st.integers(0, 1000)).map(lambda xy: at(*xy))
corner = st.integers(0, 900)
fires = st.builds(
    lambda x, y, side, m: fire(x, y, x + side, y + side, m),
    corner,
    corner,
    st.integers(5, 300),
    st.sampled_from([0, 30, 100]),
)


def digraph(setting, using):
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(range(setting.nodes))
    for road in np.flatnonzero(using).tolist():
        a, b = setting.network.topology.ends[road].tolist()
        length_m = setting.network.length_m[road]
        for ends in [(a, b)] + [(b, a)] * (not setting.network.roads[road].oneway):
            cost, time_s = (
                length_m * setting.costs.cost_per_m[road],
                length_m * setting.costs.s_per_m[road],
            )
            graph.add_edge(*ends, road=road, cost=cost, time=time_s)
    return graph


def node_at(setting, data):
    nodes = np.unique(setting.network.topology.ends[setting.usable]).tolist()
    assume(nodes)
    node = data.draw(st.sampled_from(nodes))
    return node, Position.of(setting.network.topology.points[node])


def assert_lawful(route, hazards):
    network, legs = route.drive.network, route.drive.legs
    for number, from_m, to_m in zip(legs.road, legs.from_m, legs.to_m, strict=True):
        road = network.roads[number]
        assert not road.closed
        assert (road.weight_limit_t or 99) >= 3.5
        assert not road.oneway or to_m >= from_m - 0.01
    line, start = in_metres(route.geometry), in_metres(route.start.point)
    assert line.length == pytest.approx(route.length_m, abs=0.1)  # so it never jumps
    gaps = [(in_metres(x.shape).distance(start), x.margin_m) for x in hazards]
    for hazard in hazards:
        if all(gap > margin_m + 2 for gap, margin_m in gaps):
            assert line.distance(in_metres(hazard.shape)) > hazard.margin_m
        elif all(gap > 1 for gap, _ in gaps):
            assert not line.intersects(in_metres(hazard.shape))
    assert route.not_safe or all(gap > 0 for gap, _ in gaps)
    zones = route.drive.setting.zones.zone[legs.road] > 0
    assert zones.tolist() == sorted(zones, reverse=True)  # once out, it stays out
    exits = route.departure.exits
    assert route.in_hazard_m <= sum(x.inside_m + x.margin_m for x in exits) + 0.1
    assert route.to_dict()["directions"]


@given(
    tangles(traits),
    st.lists(fires, max_size=2),
    spots,
    spots,
    st.lists(spots, max_size=2),
    st.booleans(),
)
def test_no_route_enters_a_hazard_or_breaks_a_rule(tangle, hazards, start, target, via, shortest):
    try:
        route = Router(setting_on(tangle, hazards), shortest).route(start, target, via, shortest)
    except NoRouteError:
        assume(False)
    assert_lawful(route, hazards)


@given(tangles(traits), st.lists(fires, max_size=2), spots, st.lists(spots, min_size=1, max_size=3))
def test_no_escape_enters_a_hazard_or_breaks_a_rule(tangle, hazards, start, safe):
    try:
        plan = plan_escape(setting_on(tangle, hazards), start, [Place(x, "Safe") for x in safe])
    except NoRouteError:
        assume(False)
    for route in plan.routes:
        assert_lawful(route, hazards)


@given(tangles(traits), st.lists(fires, max_size=1), st.data())
def test_a_route_costs_what_networkx_finds(tangle, hazards, data):
    setting = setting_on(tangle, hazards)
    (a, start), (b, target) = node_at(setting, data), node_at(setting, data)
    graph = digraph(setting, setting.usable)
    assume(nx.has_path(graph, a, b) and not setting.zones.zone_at(start.point))
    drive = Router(setting).route(start, target).drive
    cheapest = nx.dijkstra_path_length(graph, a, b, "cost")
    assert drive.metres_on(setting.costs.cost_per_m) == pytest.approx(cheapest, abs=0.01)


@given(tangles(traits, most=9), st.data())
def test_two_escapes_share_no_more_than_any_two_paths_must(tangle, data):
    setting = setting_on(tangle)
    (a, start), safe = node_at(setting, data), dict(node_at(setting, data) for _ in range(2))
    assume(a not in safe)
    for using in (setting.usable & ~tangle.is_inferred, setting.usable):
        graph = digraph(setting, using)
        edges = nx.all_simple_edge_paths(graph, a, set(safe))
        if paths := [{graph.edges[edge]["road"] for edge in path} for path in edges]:
            break
    assume(paths)
    least_m = min(
        tangle.length_m[list(x & y)].sum() for x, y in combinations_with_replacement(paths, 2)
    )
    plan = plan_escape(setting, start, [Place(position, "Safe") for position in safe.values()])
    assert plan.shared_m == pytest.approx(least_m, abs=0.01)
    must_guess = all(tangle.is_inferred[list(path)].any() for path in paths)
    assert any(route.inferred_m for route in plan.routes) == must_guess
    assert must_guess == any("no way out on roads that were seen" in x for x in plan.warnings[:1])


@given(tangles(traits), st.lists(fires, min_size=1, max_size=2))
def test_what_a_fire_leaves_with_one_way_out_or_none(tangle, hazards):
    setting = setting_on(tangle, hazards)
    network, roads = setting.network, np.flatnonzero(setting.usable).tolist()
    largest = network.pieces == np.bincount(network.pieces, network.length_m).argmax()
    assume(np.isin(network.exits, network.topology.ends[largest]).any())

    def joined(without):
        graph = nx.MultiGraph([tuple(network.topology.ends[x]) for x in roads if x != without])
        graph.add_edges_from(("outside", node) for node in network.exits)
        nodes = nx.node_connected_component(graph, "outside")
        return {x for x in roads if set(network.topology.ends[x]) <= nodes}

    parted = {x for cut in roads for x in joined(None) - joined(cut)}
    assert set(np.flatnonzero(setting.ways_out.dead_end)) == parted
    assert set(np.flatnonzero(setting.ways_out.island)) == set(roads) - joined(None)


@given(tangles(traits), st.floats(0.2, 5), st.data())
def test_reach_is_all_the_road_that_networkx_gets_to(tangle, minutes, data):
    setting = setting_on(tangle)
    node, start = node_at(setting, data)
    graph = digraph(setting, setting.usable)
    seconds, metres = nx.single_source_dijkstra_path_length(graph, node, weight="time"), {}
    for tail, _, edge in graph.out_edges(seconds, data=True):
        left_m = max(60 * minutes - seconds[tail], 0) / setting.costs.s_per_m[edge["road"]]
        metres[edge["road"]] = metres.get(edge["road"], 0) + left_m
    (band,) = reach(setting, start, [minutes])
    true_m = sum(min(m, tangle.length_m[road]) for road, m in metres.items())
    assert band.length_m == pytest.approx(true_m, abs=0.05)
    assert in_metres(band.geometry).length == pytest.approx(true_m, abs=0.1)


@given(tangles(traits), tangles(traits), st.data())
def test_a_changed_network_is_the_one_built_afresh(tangle, other, data):
    removed = data.draw(st.lists(st.sampled_from(range(len(tangle.roads))), unique=True))
    tangle.numbers("weight_limit_t"), tangle.is_open
    changed = tangle.changed(removed, other.roads[: data.draw(st.integers(0, 4))])
    fresh = Network(changed.roads, tangle.coverage)
    assert np.array_equal(changed.topology.ends, fresh.topology.ends)
    assert np.array_equal(
        changed.topology.points[changed.topology.ends], Topology.tips(fresh.lines)
    )
    assert np.array_equal(changed.is_open, fresh.is_open)
    assert np.array_equal(changed.numbers("weight_limit_t"), fresh.numbers("weight_limit_t"), True)
    spot = shapely.Point(at(500, 500)[::-1])
    assert np.array_equal(changed.near(spot, 50), fresh.near(spot, 50))
