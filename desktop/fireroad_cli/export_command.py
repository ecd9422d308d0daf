"""The command that writes a map for other programs."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from fireroad.errors import FireroadError
from fireroad.words import say
from fireroad_cli.options import AsJson, MapFile, Points
from fireroad_cli.progress import progress_bar
from fireroad_export import formats

if TYPE_CHECKING:
    import shapely

    from fireroad.roadmap import RoadMap


def export(
    map_file: MapFile,
    out: Annotated[
        Path | None,
        Option(
            "--out",
            "-o",
            metavar="FILE|DIR",
            help=f"Its ending picks the format: {' '.join(formats.FORMATS)}",
        ),
    ] = None,
    app: Annotated[
        str | None,
        Option(metavar="NAME", help=f"Pick the format by app: {', '.join(formats.APPS)}."),
    ] = None,
    points: Points = None,
    route: Annotated[
        str | None, Option(metavar="NAME", help="Only a saved route's corridor.")
    ] = None,
    corridor_m: Annotated[
        float | None,
        Option(metavar="METRES", help=f"The corridor's width: {formats.CORRIDOR_M:g} unless set."),
    ] = None,
    credit: Annotated[str, Option(metavar="TEXT", help="Such as the imagery's owner.")] = "",
    size: Annotated[bool, Option("--size", help="Tell the size, and write nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write the map for the crews' tablets, or for paper.

    To export an area alone, give two opposite corners, or all its corners, with --point.
    """
    from rich.filesize import decimal

    from fireroad.roadmap import open_map

    if not (out or size):
        raise FireroadError(say("Name the file with -o, or give --app and a folder with -o."))
    out = _destination(map_file, out, app)
    ending = formats.format_of(out.name).ending if out else None
    road_map = open_map(map_file)
    area = _area(road_map, points, route, corridor_m)
    if size or not out:
        _print_sizes(road_map, ending, area, as_json)
        return
    with progress_bar("Exporting") as progress:
        notices = formats.export_map(road_map, out, area=area, credit=credit, progress=progress)
    for notice in notices:
        print(notice, file=sys.stderr)
    report = {"path": str(out), "bytes": out.stat().st_size, "notices": notices}
    print(json.dumps(report) if as_json else f"{out}: {decimal(out.stat().st_size)}")


def _print_sizes(
    road_map: "RoadMap", ending: str | None, area: "shapely.Geometry | None", as_json: bool
) -> None:
    from rich.filesize import decimal

    sizes: dict[str, int | FireroadError] = (
        {ending: formats.estimate_bytes(road_map, ending, area)}
        if ending
        else formats.estimate_all(road_map, area)
    )
    if as_json:
        print(json.dumps({x: n if isinstance(n, int) else None for x, n in sizes.items()}))
        return
    for x, n in sizes.items():
        size, why = (f"~{decimal(n)}", "") if isinstance(n, int) else ("-", f": {n}")
        print(f"{x:9} {size:>10}  {say(formats.FORMATS[x].label)}{why}")


def _destination(map_file: Path, out: Path | None, app: str | None) -> Path | None:
    if app is None:
        if out and out.is_dir():
            raise FireroadError(
                say("{path} is a folder. Name a file in it, or give --app.", path=out)
            )
        return out
    ending = formats.ending_for(app)
    if out is None or out.is_dir():
        # A field GeoPackage must not be taken for the map itself.
        return (out or Path()) / f"{map_file.stem}{'-field' if ending == '.gpkg' else ''}{ending}"
    if not out.suffix:  # rather than a file's name, it is a drive that is not plugged in
        from fireroad_export.destination import check_folder

        check_folder(out)
    if formats.format_of(out.name).ending != ending:
        raise FireroadError(
            say("For {app}, end the name in {ending}, or leave --app out.", app=app, ending=ending)
        )
    return out


def _area(
    road_map: "RoadMap", points: list[str] | None, route: str | None, corridor_m: float | None
) -> "shapely.Geometry | None":
    from fireroad.routing.places import plain

    if (route is not None and points) or (corridor_m is not None and route is None):
        raise FireroadError(
            say("Give an area with --point, or a corridor with --route and its width.")
        )
    if points:
        drawn = road_map.drawn_area(points)
        if not (area := drawn if len(points) > 2 else drawn.envelope).area:
            raise FireroadError(say("An area needs two opposite corners, or three or more in all."))
        return area
    if route is None:
        return None
    named = [x for x in road_map.saved_routes() if plain(x.name) == plain(route)]
    if not named:
        raise FireroadError(say("There is no saved route named {name!r}.", name=route))
    line = min(named, key=lambda x: x.name != route).line
    return formats.corridor(line, formats.CORRIDOR_M if corridor_m is None else corridor_m)
