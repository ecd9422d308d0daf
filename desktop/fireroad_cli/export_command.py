"""The command that writes a map for other programs."""

from pathlib import Path
from typing import Annotated

from typer import Option

from fireroad_cli.options import (
    MapFile,
)
from fireroad_cli.progress import progress_bar


def export(
    map_file: MapFile,
    out: Annotated[
        Path, Option("--out", "-o", metavar="FILE", help="Its ending picks the format.")
    ],
) -> None:
    """Write the map for the crews' tablets, or for paper."""
    with progress_bar("Exporting") as progress:
        from fireroad_export.formats import export_map

        from fireroad.roadmap import open_map

        export_map(open_map(map_file), out, progress=progress)
