"""Routes, lists and marks in plain words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from fireroad.words import distance, minutes

if TYPE_CHECKING:
    from fireroad.routing.dispatch import Ranked, Reach
    from fireroad.routing.escape import Escape
    from fireroad.routing.places import Place
    from fireroad.routing.route import Route
    from fireroad.routing.traps import DeadEnd

OWN_VEHICLE = """For your own, give --vehicle a TOML file like this:

  name = "Tanker 2"
  based_on = "water-tender"  # for whatever is left out
  width_m = 3.2              # the narrowest road that it can use
  height_m = 3.4
  mass_t = 18
  grade_pct = 20
  [speed_kmh]
  track = 12"""


def _written(lonlat: Sequence[float], spelling: str) -> str:
    from fireroad.routing.positions import Position

    return Position.of(lonlat).written(spelling)


def route(planned: Route, spelling: str = "decimal", title: str = "Route") -> str:
    from fireroad.routing.notes import exit_notes, route_notes

    title = f"{title}, PART OF THE WAY ONLY" if planned.cut_off else title
    title = f"{title}, NOT SAFE" if planned.not_safe else title
    climb = "" if planned.climb_m is None else f", {planned.climb_m:,.0f} m of climb"
    lines = [
        f"{title}: {distance(planned.length_m)}, about {minutes(planned.time_s)}{climb}, "
        f"by {planned.vehicle} to {planned.end.written(spelling)}",
        *(f"  ! {warning}" for warning in planned.warnings),
    ]
    lines += [f"  {note}" for note in route_notes(planned, spelling)]
    lines += [f"{number:4}. {step}" for number, step in enumerate(planned.directions, 1)]
    lines += [f"  {note}" for note in exit_notes(planned, spelling)]
    return "\n".join(lines)


def escape(plan: Escape, spelling: str) -> str:
    lines = [f"! {warning}" for warning in plan.warnings]
    lines += [
        f"  Shared: {distance(x.length_m)} of {x.roads}, from {x.start.written(spelling)} "
        f"to {x.end.written(spelling)}"
        for x in (plan.shared if len(plan.routes) > 1 else ())
    ]
    routes = [
        route(planned, spelling, f"Escape {number}, to {name}")
        for number, (planned, name) in enumerate(
            zip(plan.routes, plan.destinations, strict=True), 1
        )
    ]
    return "\n\n".join(filter(None, ["\n".join(lines), *routes]))


def reach(bands: Sequence[Reach]) -> str:
    return "".join(f"! {warning}\n" for warning in bands[0].warnings) + "\n".join(
        f"Within {band.minutes:2g} min: {distance(band.length_m)} of road, "
        f"{distance(band.unverified_m)} of it unconfirmed"
        for band in bands
    )


def ranking(ranked: Sequence[Ranked]) -> str:
    lines = []
    for number, (place, planned, trouble) in enumerate(ranked, 1):
        if trouble or not planned:
            lines.append(f"  -  {place.name}: {trouble}")
            continue
        lines.append(
            f"{number:3}. {place.name}: {minutes(planned.time_s)}, {distance(planned.length_m)}"
        )
        lines += [f"       ! {warning}" for warning in planned.warnings]
    return "\n".join(lines)


def dead_ends(found: Sequence[DeadEnd], figures: dict[str, Any], spelling: str) -> str:
    from fireroad.routing.notes import dead_end_notes

    if not figures["roads"]:
        return "This map has no roads."
    lines = ["Road behind  Entrance" if found else "No dead end was found."]
    for area in found:
        lines.append(
            f"{distance(area.length_m):>11}  {_written(area.entrance, spelling)}  "
            f"{dead_end_notes(area)}".rstrip()
        )
    if figures["islands"]:
        lines.append(f"Not listed: {distance(figures['island_m'])} of road with no mapped way out.")
    return "\n".join(lines)


def vehicles(profiles: Sequence[dict[str, Any]]) -> str:
    lines = [f"{'Name':17}Narrowest road  Height    Mass  Grade  Unknown track"]
    lines += [
        "{name:17}{width_m:12.1f} m{height_m:6.1f} m{mass_t:6.1f} t{grade_pct:6.0f}%"
        "{speed_kmh[track]:10.0f} km/h".format(**profile)
        for profile in profiles
    ]
    return "\n".join([*lines, "", OWN_VEHICLE])


def hazards(found: Sequence[dict[str, Any]]) -> str:
    groups: dict[tuple[str, str, float], list[str]] = {}
    for x in found:
        groups.setdefault((x["name"], x["kind"], x["margin_m"]), []).append(x["observed_at"] or "")
    lines = []
    for (name, kind, margin_m), times in groups.items():
        known = sorted(filter(None, set(times)))
        when = (
            f"observed {' to '.join(dict.fromkeys(known[:1] + known[-1:]))}"
            if known
            else "time unknown"
        )
        count = f"{len(times):,} x " if times[1:] else ""
        lines.append(f"{name}: {count}{kind}, {when}, margin {margin_m:g} m")
    return "\n".join(lines) or "This map has no hazards."


def places(found: Sequence[Place], spelling: str) -> str:
    lines = [f"{x.kind:8} {x.position.written(spelling)}  {x.name}" for x in found if not x.origin]
    imported = Counter((x.origin, x.kind == "turning") for x in found if x.origin)
    lines += [
        f"{'Turning areas' if is_turning else 'Named places'} from {origin}: {count}"
        for (origin, is_turning), count in imported.items()
    ]
    return "\n".join(lines) or "No such place is marked."


def gaps(found: Sequence[dict[str, Any]], spelling: str) -> str:
    lines = [
        f"{distance(x['length_m']):>6}  {x['likelihood']:10.0%} {_written(x['position'], spelling)}"
        for x in found
    ]
    return "\n".join(["Length  Likelihood Position", *lines]) if lines else "No gap is suspected."


def edits(action: str, done: Any) -> str:
    def said(edit: dict[str, Any]) -> str:
        length = f" of {distance(edit['length_m'])}" if edit["length_m"] else ""
        limits = "".join(f", {name} {x or 'lifted'}" for name, x in edit["limits"].items())
        marks = "".join(f", {x} {', '.join(edit[x])}" for x in ("removed", "added") if edit.get(x))
        return (
            f"`{edit['action']}`{length} at {_written(edit['position'], 'decimal')}{limits}{marks}"
        )

    if action == "history":
        lines = [f"{x['made_at']}  {said(x)}{' (undone)' * x['undone']}" for x in done]
        return "\n".join(lines) or "This map has no edits."
    return f"{ {'undo': 'Undid', 'redo': 'Redid'}.get(action, 'Saved') } {said(done)}."
