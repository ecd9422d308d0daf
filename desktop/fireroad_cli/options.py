"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def _checked_picture(path: Path | None) -> Path | None:
    if path:
        from fireroad_export.canvas import check_picture_name

        check_picture_name(path)
    return path


MapFile = Annotated[Path, Argument(metavar="MAP", help="A map made by `fireroad map`.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Picture = Annotated[
    Path | None,
    Option(
        metavar="FILE.png", callback=_checked_picture, help="Also draw the result over the imagery."
    ),
]
ModelName = Annotated[
    str | None, Option(metavar="NAME|FILE", help="A bundled model or your own ONNX file.")
]
Device = Annotated[
    str, Option(metavar="auto|cpu|gpu", parser=str.lower, help="Where the model runs.")
]
Centerlines = Annotated[
    str,
    Option(
        metavar="METHOD",
        parser=str.lower,
        help="evidence, or the published clean-up: zhang-suen or guo-hall.",
    ),
]
Crs = Annotated[
    str | None, Option(metavar="EPSG:CODE", help="For images that name no coordinate system.")
]
Bands = Annotated[
    str | None, Option(metavar="ORDER", help="Band order, such as rgb, bgrn or gray.")
]
TilePixel = Annotated[
    float | None, Option(metavar="METRES", help="The pixel size of tiles with masks.")
]
Start = Annotated[str, Option("--from", metavar="PLACE", help="Where the crew is.")]
VehicleName = Annotated[
    str,
    Option("--vehicle", metavar="NAME|FILE", help="One of `fireroad vehicles`, or a TOML file."),
]
Avoid = Annotated[
    list[Path] | None, Option(metavar="FILE", help="More hazards: a perimeter or FIRMS hotspots.")
]
Margin = Annotated[
    float | None, Option(metavar="METRES", help="How far to keep from hazards: 100 unless set.")
]
Spelling = Annotated[
    str,
    Option(
        "--format",
        metavar="FORMAT",
        help="Write positions as decimal, ddm, dms, utm, mgrs, geo or EPSG:CODE.",
    ),
]
Points = Annotated[
    list[str] | None, Option("--point", metavar="PLACE", help="Once for each point, in order.")
]
