"""Fireroad's own method: a MobileNetV4 encoder, a narrow decoder, and how they are trained."""

import timm
import torch
from segmentation_models_pytorch.losses import DiceLoss
from torch import Tensor, nn
from torch.nn import functional

from fireroad.detection.model import ModelFacts
from fireroad_training.crops import Crops
from fireroad_training.method import Method, RoadNetwork

ENCODER = "mobilenetv4_conv_small.e2400_r224_in1k"
ENCODER_WIDTHS = (32, 64, 96, 128)  # at strides 4, 8, 16 and 32
DECODER_WIDTHS = (32, 64, 96, 128)
FINEST_STRIDE = 4
EXTRA_BANDS = ("infrared", "ndvi")
WARM_UP, DECAY = 0.02, 0.7  # shares of the run over which the rate rises, and falls
# The target is a ribbon of one width on every road: a wide road then thins to one line.
RIBBON_HALF_WIDTH_UNITS = 2.2
CENTERLINE_RECALL_WEIGHT = 0.15
DICE_LOSS = DiceLoss("binary", from_logits=False, smooth=1)


def _convolution(inputs: int, outputs: int, size: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, padding=size // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class RoadNet(RoadNetwork):
    """It uses convolutions, ReLU and additions only: they keep their speed and accuracy in INT8.

    Nothing pools the whole image, so a pixel's result does not depend on the block around it.
    """

    def __init__(self, facts: ModelFacts, pretrained: bool) -> None:
        super().__init__()
        self.uses_ndvi = facts.extra_band == "ndvi"
        encoder = timm.create_model(ENCODER, pretrained=pretrained, in_chans=len(facts.bands))
        self.stem = nn.Sequential(encoder.get_submodule("conv_stem"), encoder.get_submodule("bn1"))
        self.stages = nn.ModuleList(list(encoder.get_submodule("blocks").children())[:4])
        self.skips = nn.ModuleList(map(_convolution, ENCODER_WIDTHS, DECODER_WIDTHS, [1] * 4))
        self.narrow = nn.ModuleList(map(_convolution, DECODER_WIDTHS[1:], DECODER_WIDTHS, [1] * 3))
        self.blend = nn.ModuleList(_convolution(width, width, 3) for width in DECODER_WIDTHS[:3])
        logits = nn.Conv2d(DECODER_WIDTHS[0], FINEST_STRIDE**2, 3, padding=1)
        assert logits.bias is not None
        nn.init.constant_(logits.bias, -3.0)  # roads are rare
        self.head = nn.Sequential(logits, nn.PixelShuffle(FINEST_STRIDE))

    def forward(self, pixels: Tensor) -> Tensor:
        if self.uses_ndvi:
            red, infrared = pixels[:, :1], pixels[:, 3:]
            ndvi = (infrared - red) / (infrared + red + 1)
            pixels = torch.cat([pixels[:, :3], 114 + 140 * ndvi], dim=1)
        features = self.stem((pixels - 114) / 58)
        skips = []
        for stage, skip in zip(self.stages, self.skips, strict=True):
            features = stage(features)
            skips.append(skip(features))
        features = skips.pop()
        for level in reversed(range(len(skips))):
            coarse = functional.interpolate(self.narrow[level](features), scale_factor=2.0)
            features = self.blend[level](torch.add(coarse, skips[level]))
        return self.head(features)

    def probability(self, logits: Tensor) -> Tensor:
        return logits.sigmoid()

    def loss(self, logits: Tensor, distance: Tensor, known: Tensor) -> Tensor:
        """Cross-entropy and Dice on the ribbon, and recall on its middle, which punishes breaks."""
        ribbon = (RIBBON_HALF_WIDTH_UNITS + 0.5 - distance).clamp(0, 1) * known
        middle = (distance < 1) * known
        road = logits[:, 0].sigmoid() * known
        entropy = functional.binary_cross_entropy_with_logits(logits[:, 0], ribbon, weight=known)
        recall = ((road * middle).sum() + 1) / (middle.sum() + 1)
        return 3 * entropy + DICE_LOSS(road, ribbon) + CENTERLINE_RECALL_WEIGHT * (1 - recall)


METHOD = Method(
    ModelFacts(pixel_m=1.0, coarsest_pixel_m=2.9, threshold=0.7),
    RoadNet,
    Crops,
    crop_px=224,
    batch=12,
    rate=2e-3,
    oversampling=1.5,
    optimizer=torch.optim.AdamW,
    weight_decay=0.05,
    schedule=lambda done: min(done / WARM_UP, 1, (1 - done) / DECAY),
    averages_weights=True,
)
