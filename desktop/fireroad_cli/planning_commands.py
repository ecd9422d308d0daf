"""The commands that answer questions about a map, and change none of its roads."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from fireroad.routing.vehicles import DEFAULT_VEHICLE, VEHICLES
from fireroad_cli import planning_reports as reports
from fireroad_cli.options import (
    AsJson,
    Avoid,
    MapFile,
    Margin,
    Picture,
    Spelling,
    Start,
    VehicleName,
)

if TYPE_CHECKING:
    from fireroad.roadmap import RoadMap


def _opened(
    map_file: Path, vehicle: str, avoid: list[Path] | None, margin_m: float | None
) -> tuple["RoadMap", dict[str, Any]]:
    from fireroad.roadmap import open_map

    road_map, hazards = open_map(map_file), []
    for path in avoid or ():
        from fireroad.store.hazard_files import read_hazards

        hazards += read_hazards(path)
    if margin_m is not None:  # the stored ones keep their own margin too, so theirs only widens
        fires = [hazard for hazard in road_map.hazards if hazard.kind != "closure"]
        hazards = [replace(hazard, margin_m=margin_m) for hazard in hazards + fires]
    return road_map, {"vehicle": vehicle, "avoid": hazards}


def route(
    map_file: MapFile,
    start: Start,
    target: Annotated[str, Option("--to", metavar="PLACE", help="Where it must go.")],
    via: Annotated[list[str] | None, Option(metavar="PLACE", help="A stop on the way.")] = None,
    best_order: Annotated[
        bool, Option("--best-order", help="Take the stops in the best order.")
    ] = False,
    vehicle: VehicleName = DEFAULT_VEHICLE,
    shortest: Annotated[bool, Option("--shortest", help="Count metres alone.")] = False,
    avoid: Avoid = None,
    margin_m: Margin = None,
    save: Annotated[str | None, Option(metavar="NAME", help="Keep the route in the map.")] = None,
    spelling: Spelling = "decimal",
    picture: Picture = None,
    as_json: AsJson = False,
) -> None:
    """Plan the fastest route that keeps clear of the hazards."""
    road_map, conditions = _opened(map_file, vehicle, avoid, margin_m)
    planned = road_map.route(
        start, target, via or (), shortest=shortest, best_order=best_order, **conditions
    )
    print(json.dumps(planned.to_dict()) if as_json else reports.route(planned, spelling))
    if save is not None:
        road_map.save_route(save, planned)
        print(f"Saved the route as {save!r}.", file=sys.stderr)
    if picture:
        from fireroad_export.picture import save_picture

        save_picture(road_map, picture, planned)


def escape(
    map_file: MapFile,
    start: Start,
    safe: Annotated[
        list[str] | None,
        Option("--to", metavar="PLACE", help="A safe place, in place of the marked ones."),
    ] = None,
    vehicle: VehicleName = DEFAULT_VEHICLE,
    avoid: Avoid = None,
    margin_m: Margin = None,
    spelling: Spelling = "decimal",
    picture: Picture = None,
    as_json: AsJson = False,
) -> None:
    """Plan two routes to safety that share as little as possible."""
    road_map, conditions = _opened(map_file, vehicle, avoid, margin_m)
    plan = road_map.escape(start, safe or (), **conditions)
    print(json.dumps(plan.to_dict()) if as_json else reports.escape(plan, spelling))
    if picture:
        from fireroad_export.picture import save_picture

        save_picture(road_map, picture, *plan.routes)


def reach(
    map_file: MapFile,
    start: Start,
    minutes: Annotated[list[float] | None, Option(help="In place of 5, 10, 20 and 30.")] = None,
    vehicle: VehicleName = DEFAULT_VEHICLE,
    avoid: Avoid = None,
    margin_m: Margin = None,
    picture: Picture = None,
    as_json: AsJson = False,
) -> None:
    """Find the roads within 5, 10, 20 and 30 minutes."""
    from fireroad.routing.dispatch import REACH_MINUTES

    road_map, conditions = _opened(map_file, vehicle, avoid, margin_m)
    bands = road_map.reach(start, minutes or REACH_MINUTES, **conditions)
    print(json.dumps([band.to_dict() for band in bands]) if as_json else reports.reach(bands))
    if picture:
        from fireroad_export.picture import save_reach

        save_reach(road_map, picture, bands)


def rank(
    map_file: MapFile,
    target: Annotated[str, Option("--to", metavar="PLACE", help="Where they must go.")],
    kind: Annotated[
        str | None, Option(metavar="unit|water", help="Which places: units, unless set.")
    ] = None,
    starts: Annotated[
        list[str] | None,
        Option("--from", metavar="PLACE", help="Rank these, not the marked places."),
    ] = None,
    places: Annotated[
        Path | None, Option(metavar="FILE", help="Or those in a CSV or GPX file.")
    ] = None,
    vehicle: VehicleName = DEFAULT_VEHICLE,
    avoid: Avoid = None,
    margin_m: Margin = None,
    as_json: AsJson = False,
) -> None:
    """Rank units, or water points, by driving time to a spot."""
    from fireroad.routing.places import Place, checked_kind

    road_map, conditions = _opened(map_file, vehicle, avoid, margin_m)
    given = [Place(road_map.locate(start), start) for start in starts or ()]
    if places:
        from fireroad.store.place_files import read_places

        given += [
            x for x in read_places(places) if x.kind in (checked_kind(kind or "unit"), "other")
        ]
    ranked = road_map.rank(target, given if starts or places else kind or "unit", **conditions)
    print(json.dumps([x.to_dict() for x in ranked]) if as_json else reports.ranking(ranked))


def dead_ends(
    map_file: MapFile,
    table: Annotated[
        Path | None, Option("--csv", metavar="FILE.csv", help="Also write them as a table.")
    ] = None,
    vehicle: VehicleName = DEFAULT_VEHICLE,
    avoid: Avoid = None,
    margin_m: Margin = None,
    spelling: Spelling = "decimal",
    as_json: AsJson = False,
) -> None:
    """List what the fire has cut off, and the dead ends, longest first."""
    road_map, conditions = _opened(map_file, vehicle, avoid, margin_m)
    found = road_map.dead_ends(**conditions)
    if table:
        from fireroad_export.dead_end_table import save_dead_ends

        save_dead_ends(found, table)
    print(
        json.dumps([x.to_dict() for x in found])
        if as_json
        else reports.dead_ends(found, road_map.info(), spelling)
    )


def position(
    words: Annotated[list[str], Argument(metavar="PLACE", help="A position in any spelling.")],
    map_file: Annotated[
        Path | None, Option("--map", metavar="MAP", help="Where to look up a name.")
    ] = None,
    spelling: Annotated[
        str | None, Option("--format", metavar="FORMAT", help="Only this one, or EPSG:CODE.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a position in every format."""
    from fireroad.routing.positions import FORMATS, parse_position

    if map_file:
        from fireroad.roadmap import open_map
    found = (open_map(map_file).locate if map_file else parse_position)(" ".join(words))
    written = {name: found.written(name) for name in ([spelling] if spelling else FORMATS)}
    lines = [text if spelling else f"{name:9}{text}" for name, text in written.items()]
    print(json.dumps(written) if as_json else "\n".join(lines))


def vehicles(as_json: AsJson = False) -> None:
    """List the built-in vehicles, and show how to describe your own."""
    profiles = [vehicle.to_dict() for vehicle in VEHICLES.values()]
    print(json.dumps(profiles) if as_json else reports.vehicles(profiles))
