"""The training loop. It runs for a given time, and a checkpoint lets it go on after a stop."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from segmentation_models_pytorch.losses import DiceLoss
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel

from fireroad.geo import Array
from fireroad.store.atomic import replacing
from fireroad_training.crops import Crops

BATCH = 12
PEAK_RATE = 2e-3
WARM_UP, DECAY = 0.02, 0.7  # shares of the run over which the rate rises, and falls
AVERAGE_EVERY = 4  # steps
CHECKPOINT_EVERY_S = 60
# The target is a ribbon of one width on every road: a wide road then thins to one line.
RIBBON_HALF_WIDTH_PX = 2.2
CENTERLINE_RECALL_WEIGHT = 0.15
DICE_LOSS = DiceLoss("binary", from_logits=False, smooth=1)


def road_loss(logits: Tensor, distance: Tensor, known: Tensor) -> Tensor:
    """Cross-entropy and Dice on the ribbon, and recall on its middle, which punishes breaks."""
    ribbon = (RIBBON_HALF_WIDTH_PX + 0.5 - distance).clamp(0, 1) * known
    middle = (distance < 1) * known
    road = logits.sigmoid() * known
    entropy = functional.binary_cross_entropy_with_logits(logits, ribbon, weight=known)
    recall = ((road * middle).sum() + 1) / (middle.sum() + 1)
    return 3 * entropy + DICE_LOSS(road, ribbon) + CENTERLINE_RECALL_WEIGHT * (1 - recall)


def fit(
    network: nn.Module,
    crops: Crops,
    minutes: float,
    checkpoint: Path,
    progress: Callable[[float], None],
) -> tuple[nn.Module, int]:
    """Train, and return the running average of the weights with the number of crops seen."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    average = AveragedModel(network, avg_fn=_average, use_buffers=True)
    parts: dict[str, nn.Module | torch.optim.Optimizer]
    parts = {"network": network, "optimizer": optimizer, "average": average}
    steps, spent_s = 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        steps, spent_s = saved["steps"], saved["spent_s"]

    def save() -> None:
        state = {name: part.state_dict() for name, part in parts.items()}
        with replacing(checkpoint) as draft:
            torch.save(state | {"steps": steps, "spent_s": spent_s}, draft)

    started, saved_s, budget_s = time.monotonic() - spent_s, spent_s, minutes * 60
    try:
        while spent_s < budget_s:
            done = spent_s / budget_s
            optimizer.param_groups[0]["lr"] = PEAK_RATE * min(done / WARM_UP, 1, (1 - done) / DECAY)
            _learn(network, optimizer, crops.batch(np.random.default_rng(steps), BATCH), device)
            if steps % AVERAGE_EVERY == 0:
                average.update_parameters(network)
            steps, spent_s = steps + 1, time.monotonic() - started
            if spent_s - saved_s > CHECKPOINT_EVERY_S:
                save()
                saved_s = spent_s
            progress(min(spent_s / budget_s, 1))
    except KeyboardInterrupt:
        save()
        raise
    save()
    return average.module.cpu().eval(), steps * BATCH


def _learn(
    network: nn.Module,
    optimizer: torch.optim.Optimizer,
    batch: tuple[Array, Array, Array],
    device: torch.device,
) -> None:
    pixels, distance, known = (torch.from_numpy(x).to(device, torch.float32) for x in batch)
    road_loss(network(pixels.permute(0, 3, 1, 2))[:, 0], distance, known).backward()
    nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
    optimizer.step()
    optimizer.zero_grad()


def _average(averaged: Tensor, current: Tensor, count: Tensor | int) -> Tensor:
    """A running average whose memory grows with the run, so that short runs learn too."""
    if not averaged.is_floating_point():
        return current
    return averaged.lerp(current, max(5 / (int(count) + 5), 0.01))
