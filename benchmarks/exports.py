"""Time each export format, and compare its size with the size that was told first.

python benchmarks/exports.py MAP|ROADS [ENDING]...
"""

import sys
import tempfile
import time
from pathlib import Path

from answers import write_lattice

from fireroad import open_map
from fireroad_export.formats import FORMATS, estimate_bytes, export_map


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(sys.argv[1])
        if sys.argv[1].isdigit():
            write_lattice(path := Path(folder, "lattice.gpkg"), int(sys.argv[1]))
        road_map = open_map(path)
        for ending in sys.argv[2:] or FORMATS:
            out = Path(folder, f"out{ending}")
            estimate_bytes(road_map, ending)  # imports the format
            begun = time.perf_counter()
            told = estimate_bytes(road_map, ending)
            estimated, cpu_before = time.perf_counter(), time.process_time()
            export_map(road_map, out)
            write_s, cpu_s = time.perf_counter() - estimated, time.process_time() - cpu_before
            size = out.stat().st_size
            print(
                f"{ending:9} {size / 1e6:7.2f} MB in {write_s:5.2f} s ({cpu_s:5.2f} s of CPU);"
                f" told {told / size:.2f} times that in {estimated - begun:.2f} s"
            )


if __name__ == "__main__":
    main()
