"""Small random networks, on which any answer can be found by brute force."""

import numpy as np
from hypothesis import strategies as st

from fireroad.network.graph import Network
from fireroad.routing.hazards import Zones
from fireroad.routing.setting import Setting
from fireroad.routing.vehicles import find_vehicle
from support import coverage, road

EXITS = [(0, 300), (1000, 300), (500, 0)]
SPOTS = EXITS + [(x, y) for x in (200, 500, 800) for y in (200, 500, 800)]
inner = st.integers(len(EXITS), len(SPOTS) - 1)
traits = st.fixed_dictionaries(
    {
        "source": st.sampled_from(["imported", "imported", "detected", "inferred"]),
        "oneway": st.sampled_from([False, False, False, True]),
        "weight_limit_t": st.sampled_from([None, None, None, None, 3.0, 20.0]),
        "closed": st.sampled_from([None] * 9 + [True]),
        "road_class": st.sampled_from([None, "track", "residential"]),
    }
)


@st.composite
def tangles(draw, fields=None, most=14):
    """Random roads, rings and parallel ones included, and up to three ways out."""
    pairs = draw(st.lists(st.tuples(inner, inner), min_size=1, max_size=most))
    pairs += [(way_out, draw(inner)) for way_out in range(draw(st.integers(0, len(EXITS))))]
    roads = []
    for number, (a, b) in enumerate(pairs):
        x, y = np.add(SPOTS[a], SPOTS[b]) / 2 + (11 + 3 * number, 17 + 7 * number)
        own = {} if fields is None else draw(fields)
        roads.append(road(SPOTS[a], (x, y), (x + 9, y - 13), SPOTS[b], **own))
    return Network(roads, [coverage(0, 0, 1000, 1000)])


def setting_on(network, hazards=(), vehicle="light-4x4", places=()):
    return Setting(Zones(network, hazards), find_vehicle(vehicle), places)
