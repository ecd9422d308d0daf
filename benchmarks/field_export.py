"""Time the field GeoPackage of a full sheet against GDAL's tools making the same pyramid.

    python benchmarks/field_export.py SHARED [--runs 3]

SHARED holds `tools/` and `data/`. Needs the `test` extra, GDAL's programs, and an idle machine.
"""

import argparse
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from sheet import measure


def tiles_by_zoom(path: Path) -> dict[int, int]:
    with closing(sqlite3.connect(path)) as database:
        return dict(database.execute("SELECT zoom_level, count(*) FROM imagery GROUP BY 1"))


def time_gdal(sheet: Path, out: Path, levels: int) -> float:
    """With its defaults, which are ours too: bilinear, JPEG of quality 75, PNG at the rim."""
    options = ["-co", "TILING_SCHEME=GoogleMapsCompatible", "-co", "RASTER_TABLE=imagery"]
    factors = [str(2**n) for n in range(1, levels)]
    started = time.perf_counter()
    subprocess.run(["gdal_translate", "-q", "-of", "GPKG", *options, sheet, out], check=True)
    subprocess.run(["gdaladdo", "-q", "-r", "average", out, *factors], check=True)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--scene", default="aerial/test/landquart_east")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sheet, road_map = Path(folder, "sheet.tif"), Path(folder, "map.gpkg")
        scene = options.shared / "data" / options.scene / "image.tif"
        subprocess.check_call(
            [sys.executable, options.shared / "tools/make_sheet.py", scene, sheet]
        )
        measure("map", sheet, "-o", road_map)
        runs = []
        for run in range(options.runs):
            ours, theirs = (Path(folder, f"{who}-{run}.gpkg") for who in ("fireroad", "gdal"))
            seconds, mb = measure("export", road_map, "-o", ours)
            runs.append((seconds, mb, time_gdal(sheet, theirs, len(tiles_by_zoom(ours)))))
        for path in (ours, theirs):
            print(f"{path.stem:12}{path.stat().st_size / 1e6:6.1f} MB  tiles {tiles_by_zoom(path)}")
    seconds, mb, gdal_s = map(statistics.median, zip(*runs, strict=True))
    print(f"gdal        {gdal_s:6.1f} s")
    print(f"fireroad    {seconds:6.1f} s  {mb:4.0f} MB of memory  {gdal_s / seconds:.1f}x faster")


if __name__ == "__main__":
    main()
