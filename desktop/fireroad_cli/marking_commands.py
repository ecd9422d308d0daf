"""The commands that put the operator's knowledge into a map."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from fireroad.errors import EditError, FireroadError
from fireroad_cli import planning_reports as reports
from fireroad_cli.options import AsJson, MapFile, Margin, Points, Spelling

Remove = Annotated[str | None, Option(metavar="NAME", help="Take out all of this name.")]
Limit = Annotated[float | None, Option(help="For `limit`. 0 lifts it.")]
NEEDS = {  # what each edit takes
    **dict.fromkeys(("undo", "redo", "history"), ()),
    "add": ("--point",),
    "reshape": ("--at", "--point"),
    **dict.fromkeys(("split", "delete", "confirm", "close", "open", "accept", "reject"), ("--at",)),
    "limit": ("--at", "a limit"),
}


def hazards(
    map_file: MapFile,
    add: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A perimeter, or FIRMS hotspots.")
    ] = None,
    points: Points = None,
    name: Annotated[str | None, Option(help="Of what is added.")] = None,
    observed: Annotated[
        str | None, Option(metavar="TIME", help="Such as 2026-08-31T14:30, where no file says.")
    ] = None,
    margin_m: Margin = None,
    remove: Remove = None,
    as_json: AsJson = False,
) -> None:
    """List, add or remove the hazards that routes keep clear of."""
    from fireroad.roadmap import open_map
    from fireroad.routing.hazards import DEFAULT_MARGIN_M
    from fireroad.store import times

    road_map, new = open_map(map_file), []
    if not (add or points) and (name, observed, margin_m) != (None,) * 3:
        raise FireroadError("A name, time or margin is for what is added. Give --add or --point.")
    margin_m = DEFAULT_MARGIN_M if margin_m is None else margin_m
    try:
        observed = observed and times.observed(observed)
    except ValueError as error:
        raise FireroadError(f"--observed: {error}") from error
    for path in add or ():
        from fireroad.store.hazard_files import read_hazards

        new += [replace(x, name=name or x.name) for x in read_hazards(path, margin_m, observed)]
    if points:
        new.append(road_map.drawn_hazard(points, margin_m, name, observed))
    if new or remove is not None:
        road_map.change_hazards(new, remove)
    found = [hazard.to_dict() for hazard in road_map.hazards]
    print(json.dumps(found) if as_json else reports.hazards(found))


def places(
    map_file: MapFile,
    add: Annotated[list[Path] | None, Option(metavar="FILE", help="A CSV or GPX file.")] = None,
    at: Annotated[str | None, Option(metavar="PLACE", help="Mark one place.")] = None,
    name: Annotated[str | None, Option(help="Its name.")] = None,
    kind: Annotated[str | None, Option(metavar="unit|water|safe|turning|other")] = None,
    remove: Remove = None,
    spelling: Spelling = "decimal",
    as_json: AsJson = False,
) -> None:
    """List, add or remove units, water points, safe places and turning areas."""
    from fireroad.roadmap import open_map
    from fireroad.routing.places import checked_kind

    road_map, new = open_map(map_file), []
    kind = kind and checked_kind(kind)
    for path in add or ():
        from fireroad.store.place_files import read_places

        new += read_places(path, kind)
    if at is not None:
        new.append(road_map.new_place(at, kind or "other", name))
    if new or remove is not None:
        road_map.change_places(new, remove)
    found = [place for place in road_map.places if kind in (None, place.kind)]
    print(json.dumps([x.to_dict() for x in found]) if as_json else reports.places(found, spelling))


def gaps(map_file: MapFile, spelling: Spelling = "decimal", as_json: AsJson = False) -> None:
    """List the suspected gaps, the most useful first."""
    from fireroad.roadmap import open_map

    found = open_map(map_file).suspected_gaps()
    print(json.dumps(found) if as_json else reports.gaps(found, spelling))


def edit(
    map_file: MapFile,
    action: Annotated[str, Argument(metavar="ACTION", parser=str.lower, help=", ".join(NEEDS))],
    at: Annotated[str | None, Option(metavar="PLACE", help="A spot on the road or gap.")] = None,
    points: Points = None,
    name: Annotated[str | None, Option(help="Of an added road.")] = None,
    width_m: Limit = None,
    height_m: Limit = None,
    weight_t: Limit = None,
    grade_pct: Limit = None,
    as_json: AsJson = False,
) -> None:
    """Correct a road, close it, set its limits, or settle a gap."""
    from fireroad.editing import describe
    from fireroad.roadmap import open_map
    from fireroad.roads import LIMITS

    if action not in NEEDS:
        raise EditError(f"There is no edit {action}. Use one of: {', '.join(NEEDS)}.")
    values = zip(LIMITS, (width_m, height_m, weight_t, grade_pct), strict=True)
    extras: dict[str, Any] = {field: value for field, value in values if value is not None}
    given = {"--at": at, "--point": points, "a limit": extras}
    if tuple(key for key, value in given.items() if value) != NEEDS[action]:
        raise EditError(f"`{action}` takes {' and '.join(NEEDS[action]) or 'no options'}.")
    extras |= {"name": name} if action == "add" else {}
    result = getattr(open_map(map_file).edit, action)(*filter(None, (at, points)), **extras)
    done = result if action == "history" else describe(result)
    print(json.dumps(done) if as_json else reports.edits(action, done))
