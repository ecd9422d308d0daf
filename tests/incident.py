"""A small incident that has one of everything, for the tests of exports."""

import shutil
import subprocess

import pytest

from fireroad.routing.places import Place
from support import at, fire, known, map_of, road

NAME = 'Șoseaua "Łódź" <b>&amp; Győr ]]> Đường'
OBSERVED = "2026-08-01T14:00Z"


def incident_map(folder):
    """The fire came after the route "Direct" was saved, and before "Round"."""
    roads = [
        known((0, 500), (200, 500), name=NAME, road_class="tertiary"),
        road((200, 500), (800, 500)),  # through the fire
        known((800, 500), (1000, 500), weight_limit_t=7.5),
        road((200, 500), (200, 100), (500, 60)),
        road((500, 60), (800, 100), (800, 500)),
        road((200, 500), (210, 700)),
        road((210, 700), (790, 700), source="inferred"),
        road((790, 700), (800, 500)),
        known((0, 500), (0, 900), closed=True),
        known((100, 800), (100, 300), structure="bridge"),  # crosses the first without joining it
    ]
    road_map = map_of(folder / "Açor.gpkg", roads)
    road_map.save_route("Direct", road_map.route(at(0, 500), at(1000, 500)))
    road_map.change_hazards([fire(450, 450, 550, 550, margin_m=50)])
    road_map.save_route("Round", road_map.route(at(0, 500), at(1000, 500)))
    road_map.change_places([Place(at(200, 100), NAME, "water"), Place(at(900, 500), "a\x0bb")])
    return road_map


def run(program, *words, folder=None):
    """The output of a program that we did not write."""
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run(
        [program, *map(str, words)], capture_output=True, encoding="utf-8", cwd=folder, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
