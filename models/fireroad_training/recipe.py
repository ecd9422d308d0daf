"""What a user asks of a training run, and whether it can be done."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fireroad.detection.devices import check_device
from fireroad.detection.model import float_twin
from fireroad.errors import TrainingError
from fireroad.evaluation.scenes import Reading
from fireroad_training import network
from fireroad_training.papers import resnet, small_unet

METHODS = {"fireroad": network.METHOD, **resnet.METHODS, **small_unet.METHODS}
FRESH_STARTS = ("imagenet", "nothing")


@dataclass(frozen=True)
class Recipe:
    """docs/training.md explains each setting. None leaves it to the method or starting model."""

    imagery: Sequence[Path]
    reading: Reading = field(default_factory=Reading)
    minutes: float | None = None
    network: str = "fireroad"
    start_from: str | None = None  # a model's name or file, or one of FRESH_STARTS
    extra_band: str | None = None
    shares: Sequence[float] | None = None  # of the crops, for each path; equal if None
    hold_out: float = 0.15
    pixel_m: float | None = None
    coarsest_pixel_m: float | None = None
    threshold: float | None = None
    crop_px: int | None = None
    rate: float | None = None
    device: str = "auto"

    def check(self, out: Path) -> None:
        def within(value: float | None, low: float, high: float) -> bool:
            return value is None or low <= value <= high

        shares, is_ours = self.shares or [1.0] * len(self.imagery), self.network == "fireroad"
        rules = {
            "Name the model like region.onnx.": out.suffix == ".onnx" and float_twin(out) != out,
            f"The folder {out.parent} does not exist. Create it first.": out.parent.is_dir(),
            f"--network must be one of: {', '.join(METHODS)}.": self.network in METHODS,
            "--extra-band must be infrared or ndvi, and needs --network fireroad.": (
                self.extra_band is None or (is_ours and self.extra_band in network.EXTRA_BANDS)
            ),
            "--share needs --network fireroad.": is_ours or not self.shares,
            "--minutes must be more than 0.": within(self.minutes, 1e-6, 1e6),
            "--hold-out must be from 0 to 0.5.": within(self.hold_out, 0, 0.5),
            "--pixel-m must be from 0.2 to 10.": within(self.pixel_m, 0.2, 10),
            "--coarsest-m must be from 0.2 to 30.": within(self.coarsest_pixel_m, 0.2, 30),
            "--threshold must be from 0.1 to 0.9.": within(self.threshold, 0.1, 0.9),
            "--rate must be from 0.000001 to 0.1.": within(self.rate, 1e-6, 0.1),
            "--crop-px must be a multiple of 32, from 64 to 1024.": (
                self.crop_px is None or self.crop_px in range(64, 1025, 32)
            ),
            "Give one --share above 0 for each folder, or none.": (
                len(shares) == len(self.imagery) > 0 and all(0 < s < math.inf for s in shares)
            ),
        }
        check_device(self.device)
        for message, holds in rules.items():
            if not holds:
                raise TrainingError(message)
