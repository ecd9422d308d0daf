"""The command that takes in what the crews bring back."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from fireroad_cli.options import MapFile


def import_corrections(
    map_file: MapFile,
    file: Annotated[
        Path, Argument(metavar="FILE", help="A field GeoPackage, or a driven GPX track.")
    ],
) -> None:
    """Add a crew's new roads, closures and places to the map."""
    from fireroad.corrections import import_corrections
    from fireroad.roadmap import open_map

    print("\n".join(import_corrections(open_map(map_file), file).sentences))
