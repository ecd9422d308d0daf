"""What the command and the window say about a route or a dead end, beside its warnings."""

from fireroad.routing.route import Route
from fireroad.routing.traps import DeadEnd
from fireroad.words import distance, say


def route_notes(route: Route, spelling: str = "decimal") -> list[str]:
    said = [
        say(
            "Stop {number}: {position}, after {length}",
            number=i,
            position=x.position.written(spelling),
            length=distance(x.along_m),
        )
        for i, x in enumerate(route.stops, 1)
    ]
    said += [
        say(
            "Dead end with {length} of road behind {position}",
            length=distance(length_m),
            position=entrance.written(spelling),
        )
        for entrance, length_m in route.drive.dead_ends
    ]
    if fire := route.closest_fire:
        said.append(
            say(
                "Closest to the fire: {length} from {hazard}",
                length=distance(fire[1]),
                hazard=fire[0],
            )
        )
    if not (turn := route.drive.last_turn):
        return [*said, say("No place to turn round is mapped on this route.")]
    last = say(
        "Last place to turn round: the {kind} {length} before the end, at {position}",
        kind=say(turn.kind),
        length=distance(abs(route.length_m - turn.along_m)),
        position=turn.position.written(spelling),
    )
    return [*said, last]


def exit_notes(route: Route, spelling: str = "decimal") -> list[str]:
    """The ways out of the hazard that the route starts in."""
    return [
        say(
            "Exit, NOT SAFE: {position}, after {inside} inside and {margin} in the margin",
            position=x.position.written(spelling),
            inside=distance(x.inside_m),
            margin=distance(x.margin_m),
        )
        + ("" if x.leads_out else say("; then NO WAY OUT"))
        for x in route.exits
    ]


def dead_end_notes(area: DeadEnd) -> str:
    notes = [
        say("NO WAY OUT: cut off by a hazard, closure or limit") if not area.ways_out else "",
        say("left with ONE WAY OUT") if area.ways_out and area.by_hazard else "",
        area.name or "",
        say("has a turning area") if area.has_turning_area else "",
    ]
    return "; ".join(filter(None, notes))
