"""The training loop. A checkpoint lets it go on after a stop."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel

from fireroad.errors import TrainingError
from fireroad.store.atomic import replacing
from fireroad_training.method import Batch, Method, RoadNetwork, Supply

AVERAGE_EVERY = 4  # steps
CHECKPOINT_EVERY_S = 60
DEFAULT_MINUTES = 30
LARGEST_GRADIENT = 2.0


@dataclass(frozen=True)
class Run:
    method: Method
    minutes: float | None  # None: the method's epochs, if it has any
    device: torch.device
    checkpoint: Path


def training_device(wish: str) -> torch.device:
    has_gpu = torch.cuda.is_available() or torch.backends.mps.is_available()
    if wish == "gpu" and not has_gpu:
        raise TrainingError("PyTorch finds no CUDA or Apple GPU here. Use --device cpu.")
    if wish == "cpu" or not has_gpu:
        return torch.device("cpu")
    return torch.device("cuda" if torch.cuda.is_available() else "mps")


def fit(network: RoadNetwork, supply: Supply, run: Run, progress: Callable[[float], None]) -> int:
    """Train the network in place, and return the number of crops that it saw."""
    method = run.method
    network.to(run.device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimizer = method.optimizer(network.parameters(), weight_decay=method.weight_decay, fused=True)
    average = AveragedModel(network, avg_fn=_average, use_buffers=True)
    parts: dict[str, nn.Module | torch.optim.Optimizer]
    parts = {"network": network, "optimizer": optimizer, "average": average}
    steps, spent_s = 0, 0.0
    if run.checkpoint.exists():
        saved = torch.load(run.checkpoint, map_location=run.device)
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        steps, spent_s = saved["steps"], saved["spent_s"]

    def save() -> None:
        state = {name: part.state_dict() for name, part in parts.items()}
        with replacing(run.checkpoint) as draft:
            torch.save(state | {"steps": steps, "spent_s": spent_s}, draft)

    def done() -> float:
        if run.minutes is None and method.epochs and supply.samples:
            return min(steps * method.batch / (method.epochs * supply.samples), 1)
        return min(spent_s / (60 * (run.minutes or DEFAULT_MINUTES)), 1)

    started, saved_s = time.monotonic() - spent_s, spent_s
    try:
        while done() < 1:
            optimizer.param_groups[0]["lr"] = method.rate * method.schedule(done())
            _learn(network, optimizer, supply.batch(steps, method.batch), run.device)
            if method.averages_weights and steps % AVERAGE_EVERY == 0:
                average.update_parameters(network)
            steps, spent_s = steps + 1, time.monotonic() - started
            if spent_s - saved_s > CHECKPOINT_EVERY_S:
                save()
                saved_s = spent_s
            progress(done())
    except KeyboardInterrupt:
        save()
        raise
    save()
    if method.averages_weights:
        network.load_state_dict(average.module.state_dict())
    network.cpu().eval()
    return steps * method.batch


def _learn(
    network: RoadNetwork, optimizer: torch.optim.Optimizer, batch: Batch, device: torch.device
) -> None:
    pixels, distance, known = (torch.from_numpy(x).float().to(device) for x in batch)
    network.loss(network(pixels.permute(0, 3, 1, 2)), distance, known).backward()
    nn.utils.clip_grad_norm_(network.parameters(), LARGEST_GRADIENT)
    optimizer.step()
    optimizer.zero_grad()


def _average(averaged: Tensor, current: Tensor, count: Tensor | int) -> Tensor:
    """A running average whose memory grows with the run, so that short runs learn too."""
    if not averaged.is_floating_point():
        return current
    return averaged.lerp(current, max(5 / (int(count) + 5), 0.01))
