"""Lourenço et al. 2023: DeepLabV3+, U-Net or FPN on ResNet-50, at 0.25 m."""

from functools import partial

import segmentation_models_pytorch as smp
import timm
import torch
from torch import Tensor

from fireroad.detection.model import ModelFacts
from fireroad.geo import Array
from fireroad_training.examples import Example
from fireroad_training.method import Method, RoadNetwork
from fireroad_training.papers.samples import Samples, first_road_pixels

DECODERS = {
    "deeplabv3plus": partial(
        smp.DeepLabV3Plus, encoder_output_stride=16, decoder_atrous_rates=(12, 24, 36), upsampling=4
    ),
    "unet": smp.Unet,
    "fpn": smp.FPN,
}
IMAGENET_WEIGHTS = "resnet50.a1_in1k"
IMAGENET_MEAN, IMAGENET_SPREAD = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)
ROAD_HALF_WIDTH_M = 2.0  # the paper's masks were painted; ours are drawn around centerlines
DICE_LOSS = smp.losses.DiceLoss("binary", from_logits=False, smooth=1)


class ResNetRoads(RoadNetwork):
    """Two classes, background and road, each with its own sigmoid."""

    def __init__(self, facts: ModelFacts, pretrained: bool) -> None:
        super().__init__()
        self.body = DECODERS[facts.network](
            encoder_name="resnet50", encoder_depth=5, encoder_weights=None, classes=2
        )
        if pretrained:
            weights = timm.create_model(IMAGENET_WEIGHTS, pretrained=True).state_dict()
            self.body.encoder.load_state_dict(weights)

    def forward(self, pixels: Tensor) -> Tensor:
        mean, spread = (
            torch.tensor(values, device=pixels.device).view(3, 1, 1)
            for values in (IMAGENET_MEAN, IMAGENET_SPREAD)
        )
        return self.body((pixels - mean) / spread)

    def probability(self, logits: Tensor) -> Tensor:
        return logits[:, 1:].sigmoid()

    def loss(self, logits: Tensor, distance: Tensor, known: Tensor) -> Tensor:
        road = (distance <= ROAD_HALF_WIDTH_M).float()
        truth = torch.stack([1 - road, road], dim=1) * known[:, None]
        return DICE_LOSS((logits.sigmoid() * known[:, None]).contiguous(), truth)


def _tiles_with_road(example: Example, side: int) -> Array:
    return first_road_pixels(example, side) // side * side


METHODS = {
    name: Method(
        ModelFacts(pixel_m=0.25, coarsest_pixel_m=1.5, threshold=0.5, network=name),
        ResNetRoads,
        partial(Samples, corners=_tiles_with_road, views=8),
        crop_px=1024,
        batch=4,
        rate=8e-5,
        epochs=3,
    )
    for name in DECODERS
}
