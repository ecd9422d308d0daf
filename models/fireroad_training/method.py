"""What a way of training must supply. `recipe.py` lists the ways."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

import torch
from torch import Tensor, nn

from fireroad.detection.model import ModelFacts
from fireroad.geo import Array
from fireroad_training.examples import Example

# Pixels (count, height, width, bands) from 0 to 255, distance to a road, and where that is known.
Batch: TypeAlias = tuple[Array, Array, Array]


class RoadNetwork(nn.Module, ABC):
    """`forward` takes pixels from 0 to 255 and gives logits of the same height and width."""

    @abstractmethod
    def probability(self, logits: Tensor) -> Tensor:
        """Of road, in one channel."""

    @abstractmethod
    def loss(self, logits: Tensor, distance: Tensor, known: Tensor) -> Tensor: ...


@dataclass(frozen=True)
class Material:
    """What batches are made from."""

    folders: Sequence[Sequence[Example]]
    shares: Sequence[float]
    crop_px: int


class Supply(Protocol):
    @property
    def samples(self) -> int | None:
        """In one epoch, or None if the supply is endless."""

    def batch(self, step: int, size: int) -> Batch:
        """The same step gives the same batch, so that a resumed run goes on as it would have."""


@dataclass(frozen=True)
class Method:
    facts: ModelFacts  # of a model that starts afresh
    network: Callable[[ModelFacts, bool], RoadNetwork]  # the flag asks for ImageNet weights
    supply: Callable[[Material], Supply]
    crop_px: int
    batch: int
    rate: float
    epochs: int | None = None
    oversampling: float = 1.0
    optimizer: type[torch.optim.Adam | torch.optim.AdamW] = torch.optim.Adam
    weight_decay: float = 0.0
    schedule: Callable[[float], float] = lambda done: 1.0  # the share of `rate` to use
    averages_weights: bool = False
