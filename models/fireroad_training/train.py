"""From folders of labelled imagery to a model that `fireroad map --model` runs."""

import hashlib
import logging
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from fireroad.detection.model import Model, ModelFacts, model_file
from fireroad.errors import TrainingError
from fireroad_training.crops import Collection, Crops
from fireroad_training.examples import Example, load_examples
from fireroad_training.export import export, float_file, load_weights
from fireroad_training.fit import fit
from fireroad_training.network import RoadNet
from fireroad_training.scoring import centerline_f1

FRESH_STARTS = ("imagenet", "nothing")
FRESH_FACTS = ModelFacts(pixel_m=1.0, coarsest_pixel_m=2.5, threshold=0.5)
CALIBRATION_CROPS = 96

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recipe:
    folders: Sequence[Path]
    minutes: float = 30
    start_from: str = "aerial"  # a model's name or file, or one of FRESH_STARTS
    shares: Sequence[float] | None = None  # of the crops, for each folder; equal if None
    hold_out: float = 0.15
    pixel_m: float | None = None  # these two default to the starting model's
    threshold: float | None = None


@dataclass(frozen=True)
class Trained:
    int8_file: Path
    float_file: Path
    crops: int
    held_out_f1: dict[Path, tuple[float | None, float]]  # before and after, for each folder

    def to_dict(self) -> dict[str, Any]:
        return {
            "int8_file": str(self.int8_file),
            "float_file": str(self.float_file),
            "crops": self.crops,
            "held_out_f1": [
                {"folder": str(folder), "before": before, "after": after}
                for folder, (before, after) in self.held_out_f1.items()
            ],
        }


def train_model(
    recipe: Recipe, out: Path, progress: Callable[[float], None] = lambda done: None
) -> Trained:
    """Train, export and score. After a stop, the same call goes on from its last checkpoint."""
    _check(recipe, out)
    cv2.setNumThreads(0)  # crops are too small to share out, and torch needs the cores
    torch.manual_seed(0)
    start = None if recipe.start_from in FRESH_STARTS else Model(recipe.start_from)
    facts = _facts(recipe, start.facts if start else FRESH_FACTS)
    splits = [_split(load_examples(f, facts.pixel_m), recipe.hold_out) for f in recipe.folders]
    shares = recipe.shares or [1.0] * len(splits)
    # A model of another resolution has no mistakes to learn from at this one.
    peer = start if start and start.facts.pixel_m == facts.pixel_m else None
    crops = Crops([Collection(learn, peer) for learn, _ in splits], shares, facts.pixel_m)

    checkpoint = _checkpoint_file(recipe, out)
    if checkpoint.exists():
        log.info("Resuming from %s.", checkpoint)
    network, seen = fit(_network(recipe.start_from), crops, recipe.minutes, checkpoint, progress)
    calibration = crops.batch(np.random.default_rng(0), CALIBRATION_CROPS)[0]
    export(network, facts, calibration.transpose(0, 3, 1, 2).astype(np.uint8), out)
    checkpoint.unlink()

    made = Model(out)
    scores = {
        folder: (centerline_f1(peer, held) if peer else None, centerline_f1(made, held))
        for folder, (_, held) in zip(recipe.folders, splits, strict=True)
        if held
    }
    return Trained(out, float_file(out), seen, scores)


def _check(recipe: Recipe, out: Path) -> None:
    shares = recipe.shares or [1.0] * len(recipe.folders)
    rules = {
        "Name the model like region.onnx.": out.suffix == ".onnx" and float_file(out) != out,
        f"The folder {out.parent} does not exist. Create it first.": out.parent.is_dir(),
        "--minutes must be more than 0.": 0 < recipe.minutes < math.inf,
        "--hold-out must be from 0 to 0.5.": 0 <= recipe.hold_out <= 0.5,
        "--pixel-m must be from 0.1 to 10.": recipe.pixel_m is None or 0.1 <= recipe.pixel_m <= 10,
        "--threshold must be from 0.1 to 0.9.": (
            recipe.threshold is None or 0.1 <= recipe.threshold <= 0.9
        ),
        "Give one --share above 0 for each folder, or none.": (
            len(shares) == len(recipe.folders) > 0 and all(0 < s < math.inf for s in shares)
        ),
    }
    for message, holds in rules.items():
        if not holds:
            raise TrainingError(message)


def _facts(recipe: Recipe, start: ModelFacts) -> ModelFacts:
    pixel_m = recipe.pixel_m or start.pixel_m
    return replace(
        start,
        pixel_m=pixel_m,
        coarsest_pixel_m=start.coarsest_pixel_m * pixel_m / start.pixel_m,
        threshold=recipe.threshold or start.threshold,
    )


def _split(examples: list[Example], hold_out: float) -> tuple[list[Example], list[Example]]:
    if not hold_out:
        return examples, []
    parts = [example.split(hold_out) for example in examples]
    return [learn for learn, _ in parts], [held for _, held in parts]


def _checkpoint_file(recipe: Recipe, out: Path) -> Path:
    """Named after the recipe, so that a changed command never resumes another's run."""
    key = hashlib.sha256(repr(recipe).encode()).hexdigest()[:8]
    return out.with_suffix(f".{key}.checkpoint")


def _network(start_from: str) -> RoadNet:
    try:
        network = RoadNet(pretrained=start_from == "imagenet")
    except OSError as error:
        raise TrainingError(
            "The ImageNet weights could not be downloaded from huggingface.co. "
            "Connect to the internet, or use --start-from aerial."
        ) from error
    if start_from not in FRESH_STARTS:
        load_weights(network, model_file(float_file(model_file(start_from))))
    return network
