"""The 2025 paper on Planet imagery: a 13-layer U-Net on samples of 41 pixels, at 5 m."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from fireroad.detection.model import ModelFacts
from fireroad.geo import Array
from fireroad_training.examples import Example
from fireroad_training.method import Method, RoadNetwork
from fireroad_training.papers.samples import Samples, first_road_pixels

FILTERS = {"unet16": 16, "unet32": 32}
HALVINGS = 3
ROAD, EDGE, BACKGROUND = range(3)
ROAD_PX, EDGE_PX = 0.5, 2.0


def _convolutions(inputs: int, outputs: int, count: int) -> nn.Sequential:
    layers = (nn.Conv2d(outputs if i else inputs, outputs, 3, padding=1) for i in range(count))
    return nn.Sequential(*(part for layer in layers for part in (layer, nn.ReLU())))


def three_classes(distance: Tensor) -> Tensor:
    return (distance > ROAD_PX).long() + (distance > ROAD_PX + EDGE_PX).long()


class SmallUNet(RoadNetwork):
    """Seven 3 x 3 convolutions on the way down, and six on the way up."""

    def __init__(self, facts: ModelFacts, pretrained: bool) -> None:
        super().__init__()
        widths = [FILTERS[facts.network] * 2**level for level in range(HALVINGS)]
        self.down = nn.ModuleList(map(_convolutions, [3, *widths], widths, [2] * HALVINGS))
        self.middle = _convolutions(widths[-1], 2 * widths[-1], 1)
        self.enlarge = nn.ModuleList(nn.ConvTranspose2d(2 * x, x, 2, 2) for x in widths[::-1])
        self.up = nn.ModuleList(_convolutions(2 * x, x, 2) for x in widths[::-1])
        self.classes = nn.Conv2d(widths[0], 3, 1)
        for layer in self.modules():
            if isinstance(layer, nn.Conv2d):  # nothing normalizes, so the signal must not fade
                nn.init.kaiming_normal_(layer.weight)

    def forward(self, pixels: Tensor) -> Tensor:
        if not self.training:
            return self._logits(pixels)
        side = pixels.shape[-1]
        spare = -side % 2**HALVINGS  # 41 cannot be halved
        return self._logits(functional.pad(pixels, (0, spare, 0, spare)))[..., :side, :side]

    def _logits(self, pixels: Tensor) -> Tensor:
        features, skips = pixels / 255, []
        for stage in self.down:
            skips.append(stage(features))
            features = functional.max_pool2d(skips[-1], 2)
        features = self.middle(features)
        for enlarge, stage in zip(self.enlarge, self.up, strict=True):
            features = stage(torch.cat([enlarge(features), skips.pop()], dim=1))
        return self.classes(features)

    def probability(self, logits: Tensor) -> Tensor:
        """Of road or edge: a label can miss its road by a pixel or two."""
        return 1 - logits.softmax(dim=1)[:, BACKGROUND:]

    def loss(self, logits: Tensor, distance: Tensor, known: Tensor) -> Tensor:
        entropy = functional.cross_entropy(logits, three_classes(distance), reduction="none")
        return (entropy * known).mean()


def _around_roads(example: Example, side: int) -> Array:
    return first_road_pixels(example, side) - side // 2


METHODS = {
    name: Method(
        ModelFacts(pixel_m=5.0, coarsest_pixel_m=11.0, threshold=0.5, network=name),
        SmallUNet,
        partial(Samples, corners=_around_roads, views=1),
        crop_px=41,
        batch=32,
        rate=1e-3,  # the paper names no optimizer or loss
        epochs=50,
    )
    for name in FILTERS
}
