"""Time `fireroad map` on an orthophoto sheet against the published method, in one run.

    python benchmarks/sheet.py SHARED [--runs 3]

SHARED holds `tools/` and `data/`. Needs the `test` and `train` extras, and an idle machine.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil


def measure(*words: str | Path) -> tuple[float, float]:
    """Seconds from start to exit, and the peak memory of all its processes in MB."""
    started, peak = time.perf_counter(), 0
    run = psutil.Popen([sys.executable, "-m", "fireroad_cli", *words], stdout=subprocess.DEVNULL)
    while run.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [run, *run.children(recursive=True)]
            peak = max(peak, sum(process.memory_info().rss for process in family))
        time.sleep(0.02)
    if run.returncode:
        sys.exit(run.returncode)
    return time.perf_counter() - started, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--scene", default="aerial/test/landquart_east")
    options = parser.parse_args()

    def tool(name: str, *words: str | Path) -> str:
        script = options.shared / "tools" / name
        return subprocess.check_output([sys.executable, script, *words], text=True)

    with tempfile.TemporaryDirectory() as folder:
        scene = options.shared / "data" / options.scene / "image.tif"
        one, ten = Path(folder, "one.tif"), Path(folder, "ten.tif")
        tool("make_sheet.py", scene, one)
        tool("make_sheet.py", scene, ten, "--repeat", "10")
        baseline_s = float(tool("time_baseline.py", one))
        runs = [measure("map", one, "-o", Path(folder, f"{n}.gpkg")) for n in range(options.runs)]
        one_s, one_mb = map(statistics.median, zip(*runs, strict=True))
        ten_s, ten_mb = measure("map", ten, "-o", Path(folder, "ten.gpkg"))
    print(f"baseline    {baseline_s:6.1f} s")
    for name, (seconds, mb) in {"first run": runs[0], "median run": (one_s, one_mb)}.items():
        print(f"{name:12}{seconds:6.1f} s  {mb:4.0f} MB  {baseline_s / seconds:.0f}x faster")
    print(
        f"ten sheets  {ten_s:6.1f} s  {ten_mb:4.0f} MB  "
        f"{ten_s / one_s:.1f}x the time, {ten_mb / one_mb:.2f}x the memory"
    )


if __name__ == "__main__":
    main()
