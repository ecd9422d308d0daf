"""The check before leaving the station."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fireroad.demo.run import run_demo
from fireroad.detection.blocks import CONTEXT_PX
from fireroad.detection.devices import SMALLEST_GPU_JOB_PX, on_device
from fireroad.detection.model import DEFAULT_MODELS, Model, bundled_checksums, checksum_of
from fireroad.errors import FireroadError
from fireroad.imagery.files import check_whole
from fireroad.imagery.source import open_source
from fireroad.parallel import CORES
from fireroad.roadmap import open_map
from fireroad.store.image_rows import read_unmapped
from fireroad.store.mapfile import check_destination, check_intact
from fireroad.store.update import elevation_files
from fireroad.surveying import BLOCK_PX
from fireroad.words import distance, say

TRUE_ROUTE_M, ROUTE_TOLERANCE = 1046, 0.05  # along the tracks that the demo draws
LEAST_FREE_GB = 1.0  # a district's map, its unfinished work and an export
MOST_FILES_NAMED = 5


class Finding(NamedTuple):
    ok: bool
    text: str


def examine(
    maps: Sequence[Path] = (), progress: Callable[[float], None] = lambda done: None
) -> list[Finding]:
    """Check this computer, and these maps. A check that fails does not stop the others."""
    paths = [Path(path) for path in maps]
    checks: list[Callable[[], Iterator[Finding]]] = [_models, _scene, _speed]
    checks += [partial(_disks, paths), *(partial(_map, path) for path in paths)]
    findings = []
    for done, check in enumerate(checks, 1):
        try:
            for finding in check():
                findings.append(finding)
        except (FireroadError, OSError) as error:
            findings.append(Finding(False, str(error)))
        progress(done / len(checks))
    return list(dict.fromkeys(findings))


def _models() -> Iterator[Finding]:
    stated = bundled_checksums().items()
    damaged = [file for file, x in stated if not file.is_file() or checksum_of(file) != x]
    for file in damaged:
        yield Finding(
            False,
            say("The model {name} is damaged or missing. Install Fireroad again.", name=file.stem),
        )
    if not damaged:
        yield Finding(True, say("The models are intact."))


def _scene() -> Iterator[Finding]:
    with tempfile.TemporaryDirectory(prefix="fireroad-") as folder:
        length_m = run_demo(Path(folder))[1].length_m
    if abs(length_m / TRUE_ROUTE_M - 1) <= ROUTE_TOLERANCE:
        yield Finding(True, say("A test scene was mapped, and the route across it is right."))
    else:
        yield Finding(
            False,
            say(
                "The route across a test scene is {found}, and should be {true}. Install Fireroad "
                "again.",
                found=distance(length_m),
                true=distance(TRUE_ROUTE_M),
            ),
        )


def _speed() -> Iterator[Finding]:
    """Of the model alone, on the device that a large job would get."""
    model = on_device(Model(DEFAULT_MODELS[0]), "auto", SMALLEST_GPU_JOB_PX)
    side_px = BLOCK_PX + 2 * CONTEXT_PX
    blocks = [np.zeros((len(model.facts.bands), side_px, side_px), np.uint8)] * CORES
    with ThreadPoolExecutor(CORES) as executor:
        list(executor.map(model.probability, blocks))  # the first run sets the model up
        started = time.perf_counter()
        list(executor.map(model.probability, blocks))
        minutes = (time.perf_counter() - started) / 60
    yield Finding(
        True,
        say(
            "Mapping runs on the {device}, where the model scans {rate:.0f} km² a minute.",
            device=model.device,
            rate=CORES * (BLOCK_PX * model.facts.pixel_m / 1000) ** 2 / minutes,
        ),
    )


def _disks(maps: Sequence[Path]) -> Iterator[Finding]:
    folders = [path.absolute().parent for path in maps if path.is_file()] or [Path.home()]
    for folder in {folder.stat().st_dev: folder for folder in folders}.values():
        free_gb = shutil.disk_usage(folder).free / 1e9
        text = say("{free:.1f} GB are free in {folder}.", free=free_gb, folder=folder)
        if free_gb < LEAST_FREE_GB:
            text += " " + say("Free at least {least:g} GB.", least=LEAST_FREE_GB)
        yield Finding(free_gb >= LEAST_FREE_GB, text)


def _map(path: Path) -> Iterator[Finding]:
    check_intact(path)
    road_map = open_map(path)
    length = distance(float(road_map.network.length_m.sum()))
    yield Finding(True, say("{path} is intact, with {length} of road.", path=path, length=length))
    lost = [file for file in elevation_files(path) if not file.is_file()]
    for image, crs, bands in {(x.image, x.crs, x.bands) for x in road_map.network.coverage}:
        try:
            open_source(image, np.inf, crs, bands)
            check_whole(image)
        except FireroadError:
            lost.append(image)
    if lost:
        yield Finding(
            False,
            say(
                "{path} has lost imagery or elevations: {files}. It still routes. Put them back.",
                path=path,
                files=_listed(lost),
            ),
        )
    if unmapped := [image for image, _, _ in read_unmapped(path)]:
        yield Finding(
            False,
            say(
                "{path} lacks the ground of {files}. Get good copies and map them.",
                path=path,
                files=_listed(unmapped),
            ),
        )
    check_destination(path)


def _listed(files: Sequence[Path]) -> str:
    names = ", ".join(map(str, sorted(files)[:MOST_FILES_NAMED]))
    more = len(files) - MOST_FILES_NAMED
    return say("{names} and {more} more", names=names, more=more) if more > 0 else names
