"""What each road costs one vehicle. A known limit forbids a road; a doubt makes it costlier."""

from collections.abc import Callable

import numpy as np

from fireroad.geo import Array
from fireroad.network.graph import Network
from fireroad.roads import LIMITS, Road
from fireroad.routing.vehicles import ROAD_SPEEDS_KMH, Vehicle
from fireroad.words import noted, say, size, weight

SURFACE_CAPS_KMH = {
    **dict.fromkeys(("compacted", "dirt", "fine_gravel", "gravel", "ground", "unpaved"), 40),
    **dict.fromkeys(("earth", "grass", "sand"), 20),
    "mud": 10,
}
# Seconds that a planner would spend on a sure road to avoid one second on this one.
DETECTED_FACTOR, INFERRED_FACTOR, DOUBT_FACTOR = 1.5, 5.0, 3.0
GATE_DELAY_S = 60.0
LIMIT_WORDS: tuple[tuple[str, Callable[[float], str]], ...] = (
    (noted("a {limit} width limit"), size),
    (noted("a {limit} height limit"), size),
    (noted("a {limit} weight limit"), weight),
    (noted("a {limit} grade"), "{:g}%".format),
)


class Costs:
    """Arrays with one value for each road."""

    def __init__(self, network: Network, vehicle: Vehicle) -> None:
        self.vehicle, self._network = vehicle, network
        self._over_limit = [
            network.numbers("width_limit_m") < vehicle.width_m,
            network.numbers("height_limit_m") < vehicle.height_m,
            network.numbers("weight_limit_t") < vehicle.mass_t,
            network.numbers("grade_limit_pct") > vehicle.grade_pct,
        ]
        self.allowed = network.is_open & ~np.any(self._over_limit, axis=0)
        self.doubts = {
            noted("{length} looks too narrow for the {vehicle}."): (
                network.numbers("width_m") < vehicle.width_m
            )
            & np.isnan(network.numbers("width_limit_m")),
            noted("{length} looks too steep for the {vehicle}."): (
                network.numbers("grade_pct") > vehicle.grade_pct
            )
            & np.isnan(network.numbers("grade_limit_pct")),
            noted("{length} is marked as closed to all traffic."): network.has("access", "no"),
        }
        self.is_doubtful = np.any(list(self.doubts.values()), axis=0)
        delay_s = GATE_DELAY_S * network.has("barrier", "gate")
        self.s_per_m = 3.6 / self._speed_kmh() + delay_s / network.length_m.clip(min=0.01)
        trust = np.where(network.is_inferred, INFERRED_FACTOR, DETECTED_FACTOR)
        trust[network.is_confirmed] = 1
        self.cost_per_m = self.s_per_m * trust * np.where(self.is_doubtful, DOUBT_FACTOR, 1)

    def _speed_kmh(self) -> Array:
        network, speeds = self._network, dict(self.vehicle.speed_kmh)
        by_class = np.array([speeds[kind] for kind in ("track", *ROAD_SPEEDS_KMH)])
        by_grade = np.array([np.nan, *(speeds[f"grade{grade}"] for grade in range(1, 6))])
        speed = by_grade[network.choice("track_grade", *range(1, 6))]
        speed = np.where(
            np.isnan(speed), by_class[network.choice("road_class", *ROAD_SPEEDS_KMH)], speed
        )
        caps = np.array([np.inf, *SURFACE_CAPS_KMH.values()])
        speed = np.minimum(speed, caps[network.choice("surface", *SURFACE_CAPS_KMH)])
        grade = np.nan_to_num(
            np.fmax(network.numbers("grade_pct"), network.numbers("grade_limit_pct"))
        )
        grades, factors = zip(*self.vehicle.slope_factor, strict=True)
        return speed * np.interp(grade, (0, *grades), (1, *factors))

    def why_forbidden(self, number: int) -> str:
        road: Road = self._network.roads[number]
        for field, (words, unit), over in zip(LIMITS, LIMIT_WORDS, self._over_limit, strict=True):
            if over[number]:
                return say(words, limit=unit(getattr(road, field)))
        return say("a closed road") if road.closed else say("a fixed barrier")
