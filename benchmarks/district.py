"""Time `fireroad map` on a district of adjoining sheets against one sheet, then add a sheet to it.

    python benchmarks/district.py SHARED [--sheets 100] [--keep FOLDER]

SHARED holds `tools/` and `data/`. Needs the `test` extra, and an idle machine.
"""

import argparse
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import rasterio
from affine import Affine
from sheet import measure

from fireroad import open_map

MOST_TIMES, MOST_MB = 110, 2000


def write_mirrors(sheet: Path) -> dict[tuple[int, int], Path]:
    """The sheet and its three mirror images, so that roads run on across every seam."""
    mirrors = {(0, 0): sheet}
    for down, across in ((0, 1), (1, 0), (1, 1)):
        mirror = mirrors[down, across] = sheet.with_stem(f"mirror{down}{across}")
        if not mirror.exists():
            with (
                rasterio.open(sheet) as old,
                rasterio.open(mirror, "w", **old.profile, jpeg_quality=85) as new,
            ):
                new.write(old.read()[:, :: 1 - 2 * down, :: 1 - 2 * across])
    return mirrors


def place_sheet(mirrors: dict[tuple[int, int], Path], folder: Path, row: int, column: int) -> None:
    """A hard link takes no disk, and GDAL takes its position from the file beside it."""
    path = folder / f"{row:02}-{column:02}.tif"
    path.hardlink_to(mirrors[row % 2, column % 2])
    with rasterio.open(path) as sheet:
        moved = sheet.transform @ Affine.translation(column * sheet.width, row * sheet.height)
    numbers = ",".join(map(str, moved.to_gdal()))
    Path(f"{path}.aux.xml").write_text(
        f"<PAMDataset><GeoTransform>{numbers}</GeoTransform></PAMDataset>"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--sheets", type=int, default=100)
    parser.add_argument("--scene", default="aerial/test/landquart_east")
    parser.add_argument("--keep", type=Path, help="Keep the four real sheets here between runs.")
    options = parser.parse_args()
    count, across = options.sheets, math.ceil(math.sqrt(options.sheets))

    with tempfile.TemporaryDirectory(dir=options.keep) as scratch:
        one, folder = Path(options.keep or scratch, "one.tif"), Path(scratch, "sheets")
        if not one.exists():
            scene = options.shared / "data" / options.scene / "image.tif"
            tool = options.shared / "tools" / "make_sheet.py"
            subprocess.check_call([sys.executable, tool, scene, one])
        mirrors, out = write_mirrors(one), Path(scratch, "district.gpkg")
        folder.mkdir()
        for number in range(count):
            place_sheet(mirrors, folder, *divmod(number, across))

        runs = [measure("map", one, "-o", Path(scratch, f"{n}.gpkg")) for n in range(3)]
        one_s, one_mb = map(statistics.median, zip(*runs, strict=True))
        timings = {"one sheet": (one_s, one_mb), "district": measure("map", folder, "-o", out)}
        figures, map_mb = open_map(out).info(), out.stat().st_size / 1e6
        timings["nothing new"] = measure("map", folder, "-o", out)
        place_sheet(mirrors, folder, *divmod(count, across))
        timings["one more sheet"] = measure("map", folder, "-o", out)

    for name, (seconds, mb) in timings.items():
        print(f"{name:16}{seconds:7.1f} s {mb:6.0f} MB {seconds / one_s:6.1f}x one sheet")
    print(
        f"{count} sheets: {figures['mapped_km2']:,.0f} km², {figures['roads']:,} roads, "
        f"{figures['length_m'] / 1000:,.0f} km, a map of {map_mb:.0f} MB"
    )
    seconds, mb = timings["district"]
    if seconds > MOST_TIMES * one_s * count / 100 or mb > MOST_MB:
        sys.exit(f"Over the target of {MOST_TIMES} times and {MOST_MB} MB for 100 sheets.")


if __name__ == "__main__":
    main()
