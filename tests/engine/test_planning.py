"""What a commander asks, on maps small enough to answer by eye."""

import pytest

from fireroad.errors import NoRouteError, PlaceError, VehicleError
from fireroad.routing.places import Place
from support import at, fire, in_metres, known, map_of, road

WEST, EAST = at(0, 500), at(1000, 500)


def ladder(tmp_path, **middle):
    """A straight road from west to east, and a bypass 600 m longer around its middle."""
    return map_of(
        tmp_path / "a.gpkg",
        [
            known((0, 500), (200, 500), name="Rua Velha"),
            road((200, 500), (800, 500), **{"source": "imported"} | middle),
            known((800, 500), (1000, 500)),
            known((200, 500), (200, 200), (800, 200), (800, 500), name="Caminho do Alto"),
        ],
    )


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ({"weight_limit_t": 7.5}, "7.5 t weight limit"),
        ({"height_limit_m": 3.9}, "3.9 m height limit"),
        ({"width_limit_m": 3.0}, "3 m width limit"),
        ({"grade_limit_pct": 17.0}, "17% grade"),
    ],
)
def test_a_known_limit_forbids_the_tender_and_is_named_when_it_blocks(limit, words, tmp_path):
    road_map = ladder(tmp_path, **limit)
    assert road_map.route(WEST, EAST).length_m == pytest.approx(1000, abs=1)
    assert road_map.route(WEST, EAST, vehicle="Water Tender", shortest=True).length_m > 1599
    road_map.edit.close(at(500, 200))
    blocked = road_map.route(WEST, EAST, vehicle="water-tender")
    assert (blocked.cut_off, blocked.off_road_m) == (True, pytest.approx(800, abs=1))
    assert words in blocked.warnings[0]


def test_a_doubtful_width_costs_more_but_is_driven_and_reported_if_it_must_be(tmp_path):
    road_map = ladder(tmp_path, source="detected", width_m=3.0)
    assert road_map.route(WEST, EAST).unverified_m == pytest.approx(600, abs=1)
    assert road_map.route(WEST, EAST, vehicle="water-tender").doubtful_m == 0
    forced = road_map.route(WEST, EAST, vehicle="water-tender", shortest=True)
    assert "600 m looks too narrow for the water-tender." in forced.warnings


def test_the_fastest_route_avoids_a_slow_or_inferred_road(tmp_path):
    for number, slow in enumerate([{"track_grade": 5}, {"source": "inferred"}]):
        (tmp_path / str(number)).mkdir()
        route = ladder(tmp_path / str(number), **slow).route(WEST, EAST)
        assert (route.length_m, route.time_s) == pytest.approx((1600, 288), abs=1)


def test_directions_name_the_turns_the_gate_and_the_walk(tmp_path):
    roads = [known((0, 500), (400, 500), name="N2"), known((400, 500), (1000, 500), name="N2")]
    roads += [known((400, 500), (400, 400)), known((400, 400), (400, 399), barrier="gate")]
    roads += [
        road((400, 399), (400, 300)),
        road((400, 300), (440, 100)),
        road((400, 300), (360, 100)),
    ]
    route = map_of(tmp_path / "a.gpkg", roads).route(WEST, at(640, 100))
    assert route.directions == [
        "Head east on N2.",
        "After 400 m: turn left onto a track, heading north.",
        "After 100 m: gate.",
        "Then: continue on an unconfirmed track.",
        "After 99 m: at the fork keep right onto an unconfirmed track, heading north.",
        "After 204 m: the drive ends.",
        "The target is 200 m east on foot, bearing 090 true.",
    ]
    assert route.drive.last_turn.position == pytest.approx(at(400, 300))
    assert route.drive.dead_ends == [(pytest.approx(at(400, 500)), pytest.approx(608, abs=1))]


def test_stops_are_taken_in_the_given_order_or_the_best(tmp_path):
    road_map, via = ladder(tmp_path), [at(700, 500), at(300, 500)]
    given, best = (road_map.route(WEST, EAST, via, best_order=x) for x in (False, True))
    assert (given.length_m, best.length_m) == pytest.approx((1800, 1000), abs=1)
    assert [stop.position for stop in best.stops] == via[::-1]
    assert sum("turn round" in step for step in given.directions) == 2


def test_a_route_goes_round_a_fire_and_stops_at_its_margin(tmp_path):
    road_map = ladder(tmp_path)
    road_map.change_hazards([fire(450, 450, 550, 550)])
    around, towards = road_map.route(WEST, EAST), road_map.route(WEST, at(480, 500))
    assert (around.length_m, around.closest_fire[1]) == pytest.approx((1600, 250), abs=1)
    assert in_metres(towards.end.point).coords[0] == pytest.approx((349.3, 500), abs=0.7)
    assert "observed 2026-08-01T14:00Z" in towards.warnings[0]
    assert [(x.ways_out, x.by_hazard) for x in road_map.dead_ends()] == [(1, True)] * 2
    road_map.change_hazards(remove="FIRE")
    assert road_map.route(WEST, EAST).length_m == pytest.approx(1000, abs=1)


def test_road_between_two_fires_has_no_way_out_even_if_it_is_a_main_road(tmp_path):
    road_map = map_of(tmp_path / "a.gpkg", [known((0, 500), (1000, 500), road_class="primary")])
    fires = [fire(100, 450, 110, 550, 0), fire(890, 450, 900, 550, 0)]
    worst = road_map.dead_ends(avoid=fires)[0]
    assert (worst.ways_out, worst.length_m) == (0, pytest.approx(780, abs=2))
    with pytest.raises(NoRouteError, match="NOT SAFE"):
        road_map.escape(at(500, 500), avoid=fires)


def test_a_crew_in_the_margin_is_led_out_away_from_the_fire(tmp_path):
    route = ladder(tmp_path).route(at(420, 500), EAST, avoid=[fire(450, 450, 550, 550)])
    assert (route.length_m, route.in_hazard_m) == pytest.approx((1620, 70), abs=1.5)
    assert not route.not_safe


def test_a_crew_inside_the_fire_is_shown_each_exit_as_not_safe(tmp_path):
    route = ladder(tmp_path).route(at(480, 500), EAST, avoid=[fire(450, 450, 550, 550)])
    assert [way_out.inside_m for way_out in route.exits] == pytest.approx([30, 70], abs=1)
    assert route.warnings[0].startswith("NOT SAFE")


def test_escape_asks_for_safety_then_names_what_its_routes_share(tmp_path):
    road_map = ladder(tmp_path)
    with pytest.raises(NoRouteError, match="no safe place and no main road"):
        road_map.escape(WEST)
    road_map.change_places([Place(at(800, 500), "Campo", "safe")])
    plan = road_map.escape(WEST)
    assert [route.length_m for route in plan.routes] == pytest.approx([800, 1400], abs=1)
    assert [(x.roads, round(x.length_m)) for x in plan.shared] == [("Rua Velha", 200)]
    assert road_map.escape(WEST, [at(100, 500)]).warnings == ["There is only ONE way out."]


def test_without_safe_places_escape_leads_to_a_main_road(tmp_path):
    plan = ladder(tmp_path, road_class="secondary", name="N2").escape(at(400, 200))
    assert [route.length_m for route in plan.routes] == pytest.approx([500, 700], abs=1)
    assert (plan.shared, plan.destinations) == ([], ["the main road N2"] * 2)


def test_units_are_ranked_by_time_and_one_that_is_cut_off_comes_last(tmp_path):
    roads = [
        known((0, 500), (500, 500), track_grade=5),
        known((500, 500), (1000, 500)),
        known((450, 800), (550, 800)),
    ]
    road_map = map_of(tmp_path / "a.gpkg", roads)
    spots = {"Island": at(500, 800), "Near but slow": at(300, 500), "Far": EAST}
    road_map.change_places([Place(position, name, "unit") for name, position in spots.items()])
    ranked = road_map.rank(at(500, 500))
    assert [(x.place.name, bool(x.trouble)) for x in ranked] == [
        ("Far", False),
        ("Near but slow", False),
        ("Island", True),
    ]
    road_map.change_places([Place(at(490, 500), "near but slow", "unit")])
    assert [x.place.name for x in road_map.rank(at(500, 500))] == ["near but slow", "Far", "Island"]


def test_names_are_found_without_case_or_accents_and_never_guessed(tmp_path):
    road_map = ladder(tmp_path)
    road_map.change_places([Place(at(9, 9), "Água Fria"), Place(WEST, "Tank"), Place(EAST, "Tank")])
    assert road_map.locate(" agua  FRIA") == at(9, 9)
    assert road_map.locate("rua velha") == pytest.approx(at(100, 500))
    with pytest.raises(PlaceError, match="2 places are named"):
        road_map.locate("tank")
    with pytest.raises(PlaceError, match="Did you mean 'Rua Velha'"):
        road_map.locate("Rua Velah")


def test_an_own_vehicle_sets_its_size_and_speed(tmp_path):
    (tmp_path / "big.toml").write_text(
        '\ufeffbased_on = "water-tender"\nMass_t = 30\n[speed_kmh]\ntrack = 36'
    )
    route = ladder(tmp_path, weight_limit_t=28.0).route(WEST, EAST, vehicle=tmp_path / "big.toml")
    assert (route.vehicle, route.time_s) == ("big", pytest.approx(160, abs=0.1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mass_t = 3", "needs width_m"),
        ('based_on = "light-4x4"\nweight = 3', "weight is not one of"),
        ('based_on = "light-4x4"\nmass_t = 3500', "up to 200"),
        ('based_on = "light-4x4"\nmass_t = 3,5', "line 2"),
        ('based_on = "light-4x4"\n[speed_kmh]\ntrack = 0', "above 0"),
    ],
)
def test_a_faulty_profile_is_refused(text, cause, tmp_path):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(VehicleError, match=cause):
        ladder(tmp_path).route(WEST, EAST, vehicle=tmp_path / "a.toml")


@pytest.mark.parametrize("beside_m", [0, 55], ids=["inside", "in the margin"])
def test_a_crew_just_inside_is_led_back_out_and_never_on_through(beside_m, tmp_path):
    roads = [known((0, 500), (200, 500), road_class="primary"), known((200, 500), (4000, 500))]
    roads.append(known((4000, 500), (4200, 500), road_class="primary"))
    road_map = map_of(tmp_path / "a.gpkg", roads, (0, 0, 4200, 1000))
    start, long_fire = at(510, 500), [fire(500, 450 + beside_m, 3500, 900)]
    route = road_map.route(start, at(4100, 500), avoid=long_fire)
    assert (route.cut_off, route.in_hazard_m) == (True, pytest.approx(111, abs=2))
    assert max(x.in_hazard_m for x in road_map.escape(start, avoid=long_fire).routes) < 113
    assert road_map.reach(start, avoid=long_fire)[-1].length_m < 400
    far_side = road_map.escape(start, [at(4100, 500)], avoid=long_fire)
    assert "No safe place can be reached" in " ".join(far_side.warnings)


def test_a_start_does_not_jump_a_barrier(tmp_path):
    roads = [known((0, 500), (500, 500)), known((500, 500), (501, 500), barrier="block")]
    road_map = map_of(tmp_path / "a.gpkg", [*roads, known((501, 500), (1000, 500))])
    assert "fixed barrier" in road_map.route(at(488, 500), EAST).blocked_by


def test_a_start_does_not_jump_a_fire_and_says_why_its_own_road_is_barred(tmp_path):
    roads = [known((0, 100), (1000, 100), weight_limit_t=2.0), known((0, 600), (1000, 600))]
    road_map = map_of(tmp_path / "a.gpkg", roads)
    assert "by a 2 t weight limit" in road_map.route(at(500, 100), at(900, 600)).warnings[0]
    with pytest.raises(NoRouteError, match="its side of the hazards"):
        road_map.route(at(500, 100), at(900, 600), avoid=[fire(0, 300, 1000, 400)])


def test_a_valley_road_behind_the_fire_is_no_safety(tmp_path):
    ring = [(0, 0), (3000, 0), (3000, 3000), (0, 3000), (0, 0)]
    roads = [
        known(*ring, road_class="primary"),
        known((0, 0), (1500, 1500), road_class="secondary"),
    ]
    roads += [known(corner, (2 * corner[0] - 1500, 2 * corner[1] - 1500)) for corner in ring[:4]]
    road_map, across = (
        map_of(tmp_path / "a.gpkg", roads, (-9000, -9000, 9000, 9000)),
        [fire(500, 500, 600, 600)],
    )
    assert road_map.dead_ends(avoid=across)[0].ways_out == 0
    with pytest.raises(NoRouteError, match="NOT SAFE"):
        road_map.escape(at(1400, 1400), avoid=across)


def test_a_safe_place_beyond_the_fire_is_not_walked_to(tmp_path):
    road_map = ladder(tmp_path, road_class="primary")
    plan = road_map.escape(at(400, 200), [at(500, 900)], avoid=[fire(0, 700, 1000, 710, 50)])
    assert plan.destinations == ["a main road"] * 2


def test_road_behind_a_limit_has_no_way_out_for_the_tender(tmp_path):
    roads = [known((0, 500), (400, 500)), known((400, 500), (500, 500), weight_limit_t=10.0)]
    road_map = map_of(tmp_path / "a.gpkg", [*roads, known((500, 500), (800, 500))])
    assert [x.ways_out for x in road_map.dead_ends()] == [1]
    assert [x.ways_out for x in road_map.dead_ends(vehicle="water-tender")] == [0, 1]
    (unit,) = road_map.rank(WEST, [Place(at(700, 500), "Tender")], vehicle="water-tender")
    assert "10 t weight limit" in unit.trouble


def test_a_road_drawn_to_a_junction_at_a_sharp_angle_joins_the_junction(tmp_path):
    road_map = ladder(tmp_path)
    road_map.edit.close(at(500, 500))
    road_map.edit.add([WEST, at(200, 700), at(800, 500)])
    assert road_map.route(at(200, 700), EAST).length_m == pytest.approx(832.5, abs=1)
