"""The road network that Fireroad bundles: a MobileNetV4 encoder and a narrow decoder."""

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

ENCODER = "mobilenetv4_conv_small.e2400_r224_in1k"
ENCODER_WIDTHS = (32, 64, 96, 128)  # at strides 4, 8, 16 and 32
DECODER_WIDTHS = (32, 64, 96, 128)
FINEST_STRIDE = 4


def _convolution(inputs: int, outputs: int, size: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, padding=size // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class RoadNet(nn.Module):
    """Pixels from 0 to 255 in, road logits of the same size out.

    It uses convolutions, ReLU and additions only: they keep their speed and accuracy in INT8.
    Nothing pools the whole image, so a pixel's result does not depend on the block around it.
    """

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        encoder = timm.create_model(ENCODER, pretrained=pretrained)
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
