"""From labelled imagery to a model that `fireroad map --model` runs."""

import hashlib
import logging
import statistics
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from fireroad.detection.model import (
    SIZE_MULTIPLE_PX,
    Model,
    ModelFacts,
    bundled_models,
    float_twin,
    model_for,
)
from fireroad.errors import TrainingError
from fireroad.evaluation.scenes import Scene, find_scenes
from fireroad.geo import Array
from fireroad.imagery.source import check_fine_enough
from fireroad_training.examples import Example, Scale, load_examples
from fireroad_training.export import export, load_weights
from fireroad_training.fit import Run, fit, training_device
from fireroad_training.method import Material, Method, RoadNetwork, Supply
from fireroad_training.recipe import FRESH_STARTS, METHODS, Recipe
from fireroad_training.scoring import centerline_f1

CALIBRATION_CROPS, CALIBRATION_PIXELS = 96, 5_000_000  # whichever is less
GOING_ON_RATE = 0.25  # of the method's: a trained model should not forget what it knows

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Trained:
    int8_file: Path
    float_file: Path
    device: str
    crops: int
    held_out_f1: dict[Path, tuple[float | None, float, float]]  # before, after, and metres of road

    def to_dict(self) -> dict[str, Any]:
        return {
            "int8_file": str(self.int8_file),
            "float_file": str(self.float_file),
            "device": self.device,
            "crops": self.crops,
            "held_out_f1": [
                {"folder": str(folder), "before": before, "after": after, "road_m": round(held_m)}
                for folder, (before, after, held_m) in self.held_out_f1.items()
            ],
        }


def train_model(
    recipe: Recipe, out: Path, progress: Callable[[float], None] = lambda done: None
) -> Trained:
    """Train, export and score. After a stop, the same call goes on from its last checkpoint."""
    recipe.check(out)
    device = training_device(recipe.device)
    cv2.setNumThreads(0)  # crops are too small to share out, and torch needs the cores
    torch.manual_seed(0)
    with tempfile.TemporaryDirectory(prefix="fireroad-") as scratch:
        is_one_set = recipe.reading.roads and not recipe.shares
        groups = [recipe.imagery] if is_one_set else [[path] for path in recipe.imagery]
        scenes = [list(find_scenes(paths, recipe.reading, Path(scratch))) for paths in groups]
        start = _starting_model(recipe, scenes[0])
        method = _method(recipe, start)
        for source in (x for some in scenes for scene in some for x in scene.sources):
            if source.pixel_m > method.facts.coarsest_pixel_m:
                raise TrainingError(
                    f"{source.path.name} has pixels of {source.pixel_m:,.1f} m, and this model "
                    f"takes {method.facts.coarsest_pixel_m:g} m or finer. Set --pixel-m."
                )
        scale, infrared = Scale(method.facts.pixel_m, method.oversampling), method.facts.infrared
        learn, held = zip(
            *(_split(load_examples(some, scale, infrared), recipe.hold_out) for some in scenes),
            strict=True,
        )
    for path, examples in zip(recipe.imagery, learn, strict=False):
        if not any(len(example.road_pixels()) for example in examples):
            raise TrainingError(f"No labelled road lies on the imagery in {path}. Use other roads.")
    supply = method.supply(Material(learn, recipe.shares or [1] * len(learn), method.crop_px))

    run = Run(method, recipe.minutes, device, _checkpoint_file(recipe, out))
    if run.checkpoint.exists():
        log.info("Resuming from %s.", run.checkpoint)
    network = _network(method, start, recipe)
    seen = fit(network, supply, run, progress)
    export(network, method.facts, _calibration(supply, method.crop_px), out)
    run.checkpoint.unlink()

    made = Model(out)
    scores = {
        path: (
            centerline_f1(start, some) if start else None,
            centerline_f1(made, some),
            sum(len(x.road_pixels()) for x in some) * scale.pixel_m,
        )
        for path, some in zip(recipe.imagery, held, strict=False)
        if some
    }
    return Trained(out, float_twin(out), device.type, seen, scores)


def _starting_model(recipe: Recipe, scenes: Sequence[Scene]) -> Model | None:
    if recipe.start_from is None and recipe.network == "fireroad":
        pixel_m = statistics.median(x.pixel_m for scene in scenes for x in scene.sources)
        models = bundled_models()
        check_fine_enough(recipe.imagery[0], pixel_m, models[-1].facts.coarsest_pixel_m)
        return model_for(recipe.pixel_m or pixel_m, models)
    if recipe.start_from is None or recipe.start_from.lower() in FRESH_STARTS:
        return None
    start = Model(recipe.start_from)
    if start.facts.network != recipe.network:
        raise TrainingError(f"To go on from {start.path}, add --network {start.facts.network}.")
    if not float_twin(start.path).is_file():
        raise TrainingError(f"Training goes on from {float_twin(start.path)}. Copy that file too.")
    return start


def _method(recipe: Recipe, start: Model | None) -> Method:
    method = METHODS[recipe.network]
    return replace(
        method,
        facts=_facts(recipe, start.facts if start else method.facts),
        crop_px=recipe.crop_px or method.crop_px,
        rate=recipe.rate or method.rate * (GOING_ON_RATE if start else 1),
    )


def _facts(recipe: Recipe, start: ModelFacts) -> ModelFacts:
    pixel_m, extra_band = recipe.pixel_m or start.pixel_m, recipe.extra_band or start.extra_band
    coarsest_m = recipe.coarsest_pixel_m or start.coarsest_pixel_m * pixel_m / start.pixel_m
    return replace(
        start,
        pixel_m=pixel_m,
        coarsest_pixel_m=coarsest_m,
        threshold=recipe.threshold or start.threshold,
        bands="rgbn" if extra_band else "rgb",
        extra_band=extra_band,
    )


def _split(examples: Iterable[Example], hold_out: float) -> tuple[list[Example], list[Example]]:
    if not hold_out:
        return list(examples), []
    parts = [example.split(hold_out) for example in examples]
    return [learn for learn, _ in parts], [held for _, held in parts]


def _checkpoint_file(recipe: Recipe, out: Path) -> Path:
    """Named after the recipe, so that a changed command never resumes another's run."""
    key = hashlib.sha256(repr(recipe).encode()).hexdigest()[:8]
    return out.with_suffix(f".{key}.checkpoint")


def _network(method: Method, start: Model | None, recipe: Recipe) -> RoadNetwork:
    try:
        network = method.network(
            method.facts, not start and str(recipe.start_from).lower() != "nothing"
        )
    except OSError as error:
        raise TrainingError(
            "The ImageNet weights could not be downloaded from huggingface.co. "
            "Connect to the internet, or use another --start-from."
        ) from error
    if start:
        load_weights(network, float_twin(start.path))
    return network


def _calibration(supply: Supply, crop_px: int) -> Array:
    crops = supply.batch(0, min(CALIBRATION_CROPS, CALIBRATION_PIXELS // crop_px**2))[0]
    spare = -crop_px % SIZE_MULTIPLE_PX
    crops = np.pad(crops, ((0, 0), (0, spare), (0, spare), (0, 0)), "reflect")
    return crops.transpose(0, 3, 1, 2).astype(np.uint8)
