"""The commands that make a map, say what it holds, and check the installation."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from fireroad_cli import reports
from fireroad_cli.options import (
    AsJson,
    Bands,
    Centerlines,
    Crs,
    Device,
    MapFile,
    ModelName,
    Picture,
)
from fireroad_cli.progress import progress_bar


def map_command(
    out: Annotated[
        Path, Option("--out", "-o", metavar="MAP.gpkg", help="The map to create or add to.")
    ],
    images: Annotated[
        list[Path] | None, Argument(metavar="[IMAGE|FOLDER]...", help="The imagery.")
    ] = None,
    roads: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Known roads: OpenStreetMap, a shapefile, GPX..."),
    ] = None,
    driven: Annotated[
        bool, Option("--driven", help="The GPX tracks were driven, not walked.")
    ] = False,
    dem: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Elevations: GeoTIFF or SRTM.")
    ] = None,
    model: ModelName = None,
    device: Device = "auto",
    crs: Crs = None,
    bands: Bands = None,
    centerlines: Centerlines = "evidence",
    block_size: Annotated[
        int | None, Option(metavar="PIXELS", help="A multiple of 256. Smaller needs less memory.")
    ] = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run the blocks on this Dask scheduler.")
    ] = None,
    picture: Picture = None,
    as_json: AsJson = False,
) -> None:
    """Find the roads in imagery, and join them to known roads."""
    with progress_bar("Mapping") as progress:
        from fireroad.mapping import map_imagery

        road_map = map_imagery(
            images or (),
            out,
            roads=roads or (),
            driven=driven,
            dem=dem or (),
            model=model,
            device=device,
            centerlines=centerlines,
            crs=crs,
            bands=bands,
            block_px=block_size,
            cluster=cluster,
            progress=progress,
        )
    info = road_map.info()
    print(json.dumps(info) if as_json else reports.info(out, info))
    if picture:
        from fireroad_export.picture import save_picture

        save_picture(road_map, picture)


def info(map_file: MapFile, picture: Picture = None, as_json: AsJson = False) -> None:
    """Say what a map holds."""
    from fireroad.roadmap import open_map

    road_map = open_map(map_file)
    figures = road_map.info()
    print(json.dumps(figures) if as_json else reports.info(map_file, figures))
    if picture:
        from fireroad_export.picture import save_picture

        save_picture(road_map, picture)


def doctor(
    maps: Annotated[
        list[Path] | None, Argument(metavar="[MAP]...", help="Maps to check too.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check that this computer is ready to leave the station."""
    with progress_bar("Checking") as progress:
        from fireroad.doctor import examine

        findings = examine(maps or (), progress)
    print(json.dumps([x._asdict() for x in findings]) if as_json else reports.doctor(findings))
    if not all(finding.ok for finding in findings):
        raise Exit(1)
