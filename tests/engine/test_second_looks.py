"""Saved routes checked again, and marks that can be undone."""

import pytest

from fireroad import map_imagery, open_map
from support import at, fire, known, map_of, road

RING = [
    known((0, 500), (200, 500)),
    known((200, 500), (200, 300), (600, 300), (600, 500)),
    known((200, 500), (200, 750), (600, 750), (600, 500)),
    known((200, 500), (100, 900), (0, 900)),
]


@pytest.fixture
def planned(tmp_path):
    road_map = map_of(tmp_path / "a.gpkg", RING)
    road_map.save_route("North", road_map.route(at(100, 500), at(600, 400), vehicle="water-tender"))
    return road_map


@pytest.mark.parametrize(
    ("change", "trouble"),
    [
        (lambda x: x.change_hazards([fire(390, 100, 410, 210)]), "within Fire"),
        (lambda x: x.change_hazards([fire(399, 299, 401, 301, margin_m=0)]), "within Fire"),
        (lambda x: x.edit.close(at(400, 300)), "a closed road"),
        (lambda x: x.edit.limit(at(400, 300), weight_limit_t=7.5), "7.5 t weight limit"),
        (lambda x: x.edit.delete(at(400, 300)), "no longer on a mapped road"),
        (lambda x: x.edit.close(at(400, 750)), "700 m of it is now in a dead end"),
    ],
)
def test_a_saved_route_says_what_has_made_it_unsafe(planned, change, trouble):
    assert planned.saved_routes()[0].troubles == []
    change(planned)
    assert trouble in open_map(planned.path).saved_routes()[0].troubles[0]
    planned.edit.undo()
    assert planned.saved_routes()[0].troubles == []


def test_a_route_that_stops_at_a_margin_or_passes_a_closed_road_is_safe(planned):
    planned.change_hazards([fire(390, 740, 410, 760)])
    planned.edit.close(at(50, 900))
    planned.save_route("To the edge", planned.route(at(100, 500), at(400, 750)))
    assert planned.saved_routes()[1].troubles == []


def test_marks_and_edits_undo_in_one_order_also_after_mapping_again(map_file):
    road_map = open_map(map_file)

    def state():
        marks = road_map.hazards, road_map.places, [x.name for x in road_map.saved_routes()]
        return *marks, road_map.info()["closed_m"]

    states = [state()]
    for change in (
        lambda: road_map.save_route("R", road_map.route(at(5, 238), at(300, 70))),
        lambda: road_map.change_places([road_map.new_place(at(9, 9), "unit", "Engine")]),
        lambda: road_map.edit.close(at(190, 90)),
        lambda: road_map.change_places([road_map.new_place(at(99, 99), "unit", "Engine")]),
        lambda: road_map.change_hazards([fire(0, 0, 9, 9)]),
        lambda: road_map.change_hazards([fire(0, 0, 19, 19)], remove="Fire"),
        lambda: road_map.remove_route("R"),
    ):
        change()
        states.append(state())
    road_map = map_imagery(map_file.with_name("clean.tif"), map_file, block_px=512)
    for before in states[-2::-1]:
        road_map.edit.undo()
        assert state() == before
    for after in states[1:]:
        road_map.edit.redo()
        assert state() == after


def test_a_saved_route_misses_even_a_short_link(tmp_path):
    roads = [known((0, 500), (500, 500)), road((500, 500), (512, 500), source="inferred")]
    roads += [known((512, 500), (1000, 500))]
    road_map = map_of(tmp_path / "a.gpkg", roads)
    road_map.save_route("East", road_map.route(at(9, 500), at(900, 500)))
    road_map.save_route("Nowhere", road_map.route(at(0, 500), at(0, 500)))
    road_map.edit.delete(at(506, 500))
    east, nowhere = road_map.saved_routes()
    assert "no longer join" in east.troubles[0]
    assert nowhere.troubles == []
