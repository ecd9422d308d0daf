"""Train the papers' networks and ours for the same time, and print accuracy, speed and size.

    python benchmarks/methods.py SHARED OUT [--minutes 15] [--train-only]

SHARED holds `data/`. A model that is already in OUT is not trained again.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

AERIAL, SATELLITE = "aerial/train", "satellite/train"
SCENE = "aerial/test/ftan_village"
# With the paper's 1024-pixel tiles, a CPU makes too few steps to learn anything.
RESNET = ([AERIAL], ["--crop-px", "256"])
RUNS = {
    "fireroad": ([AERIAL], ["--start-from", "imagenet"]),
    "deeplabv3plus": RESNET,
    "unet": RESNET,
    "fpn": RESNET,
    "unet16": ([AERIAL, SATELLITE], []),
    "unet32": ([AERIAL, SATELLITE], []),
}
FIGURES = ("f1_4m", "f1_20m", "pixel_f1", "apls")


def fireroad(*words: object) -> str:
    command = [sys.executable, "-m", "fireroad_cli", *map(str, words), "--json"]
    return subprocess.check_output(command, text=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--minutes", type=float, default=15)
    parser.add_argument("--train-only", action="store_true")
    options = parser.parse_args()
    data = options.shared / "data"
    options.out.mkdir(exist_ok=True)

    for name, (folders, settings) in RUNS.items():
        model, report = (options.out / f"{name}.{ending}" for ending in ("onnx", "json"))
        if not report.exists():
            common = ["-o", model, "--network", name, "--minutes", options.minutes, "--hold-out", 0]
            report.write_text(fireroad("train", *(data / x for x in folders), *common, *settings))
        if options.train_only:
            continue
        road_map = options.out / f"{name}.gpkg"
        road_map.unlink(missing_ok=True)
        method = "evidence" if name == "fireroad" else "zhang-suen"
        started = time.perf_counter()
        made = fireroad(
            "map", data / SCENE, "-o", road_map, "--model", model, "--centerlines", method
        )
        s_per_km2 = (time.perf_counter() - started) / json.loads(made)["mapped_km2"]
        buffers = ["--buffer-m", 4, "--buffer-m", 20]
        scores = json.loads(fireroad("evaluate", road_map, data / SCENE / "roads.gpkg", *buffers))
        print(
            f"{name:14}{json.loads(report.read_text())['crops']:8,} crops",
            *(f"{figure} {scores[figure]:.2f}" for figure in FIGURES),
            f"{s_per_km2:.1f} s/km²  {model.stat().st_size / 1e6:.1f} MB",
            sep="  ",
            flush=True,
        )


if __name__ == "__main__":
    main()
