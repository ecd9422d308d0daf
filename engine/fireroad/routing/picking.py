"""What is at a spot: the road there, and whether it traps a crew."""

from typing import NamedTuple

import numpy as np

from fireroad.roads import Road
from fireroad.routing.hazards import CLEAR
from fireroad.routing.positions import Position
from fireroad.routing.setting import Setting
from fireroad.routing.snapping import snaps_near
from fireroad.words import distance, noted, say, size, weight

ON_ROAD_M = 25.0  # how far a GPS fix strays under trees
PAST_THE_JUNCTION_M = 8.0
COMMON_WORDS = (  # of OpenStreetMap's; the rest are shown as they are
    *(noted("track"), noted("service"), noted("residential"), noted("unclassified")),
    *(noted("asphalt"), noted("gravel"), noted("dirt"), noted("grass")),
    *(noted("bridge"), noted("tunnel"), noted("ford"), noted("gate"), noted("block")),
)


class Picked(NamedTuple):
    setting: Setting
    number: int  # in `setting.network`
    position: Position  # on the road

    @property
    def road(self) -> Road:
        return self.setting.network.roads[self.number]

    @property
    def trap(self) -> str | None:
        """What a driver must know before going in."""
        ways_out = self.setting.ways_out
        if ways_out.island[self.number]:
            return say("No mapped road leads out of here.")
        if ways_out.dead_end[self.number]:
            areas = ways_out.dead_ends
            behind = distance(areas.length_m[areas.of_road[self.number]])
            return say("Dead end: {length} of road behind a single way out.", length=behind)
        return None

    @property
    def warnings(self) -> list[str]:
        setting, said = self.setting, [self.trap]
        if setting.zones.zone[self.number] > CLEAR:
            hazard = setting.zones.hazard_at(self.road.line)
            said.append(say("Within {hazard} or its margin.", hazard=hazard))
        if not setting.costs.allowed[self.number]:
            cause, vehicle = setting.costs.why_forbidden(self.number), setting.costs.vehicle
            said.append(say("Barred to the {vehicle} by {cause}.", vehicle=vehicle, cause=cause))
        return [words for words in said if words]

    @property
    def facts(self) -> dict[str, str]:
        """Those that are known, by their titles."""
        road = self.road
        facts = {
            say("Length"): distance(self.setting.network.length_m[self.number]),
            say("Estimated width"): road.width_m and size(road.width_m),
            say("Steepest grade"): road.grade_pct is not None and f"{road.grade_pct:.0f}%",
            say("Model's confidence"): road.is_from_imagery and f"{road.confidence or 0:.0%}",
            say("Type"): ", ".join(
                say(word) if word in COMMON_WORDS else word
                for word in (road.road_class, road.surface, road.structure, road.barrier)
                if word
            ),
            say("One-way"): road.oneway and say("Yes"),
            say("Width limit"): road.width_limit_m and size(road.width_limit_m),
            say("Height limit"): road.height_limit_m and size(road.height_limit_m),
            say("Weight limit"): road.weight_limit_t and weight(road.weight_limit_t),
            say("Known grade"): road.grade_limit_pct and f"{road.grade_limit_pct:g}%",
        }
        return {title: str(value) for title, value in facts.items() if value}


def roads_at(setting: Setting, at: Position, reach_m: float, slack_m: float = 0) -> list[Picked]:
    """The closest road within reach, then those up to `slack_m` farther."""
    network = setting.network
    among = np.zeros(len(network.roads), bool)
    among[network.near(at.point, reach_m)] = True
    snaps = snaps_near(network, at, slack_m, among) if among.any() else []
    return [Picked(setting, x.road, x.position(network)) for x in snaps if x.off_road_m <= reach_m]


def dangers_at(setting: Setting, at: Position) -> list[str]:
    """For a vehicle that is there. Driving past a dead end's entrance is no danger."""
    said = []
    if setting.zones.zone_at(at.point):
        hazard = setting.zones.hazard_at(at.point)
        said.append(say("Within {hazard} or its margin.", hazard=hazard))
    traps = [x.trap for x in roads_at(setting, at, ON_ROAD_M, PAST_THE_JUNCTION_M)]
    return said + [trap for trap in traps[:1] if trap and all(traps)]
