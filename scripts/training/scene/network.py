"""The scene network: a small U-Net with outputs at full, half and quarter resolution."""

from itertools import pairwise

import torch
from planes import KINDS, ROLES
from torch import Tensor, nn
from torch.nn import functional as F

HALF, QUARTER, EIGHTH, SIXTEENTH, DEEPEST = 16, 32, 48, 64, 96
STATES = ["on", "disabled", "note"]
# `size` is learned as the logarithm of the em over this.
USUAL_EM = 18


def layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2 * dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs, momentum=0.02), nn.ReLU(inplace=True))


def local_mean(plane: Tensor, reach: int = 1) -> Tensor:
    """At quarter resolution."""
    return F.avg_pool2d(F.avg_pool2d(plane, 4), 2 * reach + 1, 1, reach, count_include_pad=False)


def enlarged(plane: Tensor) -> Tensor:
    return F.interpolate(plane, scale_factor=4.0, mode="bilinear")


def with_contrast(rgb: Tensor) -> Tensor:
    """Adds what so small a network is slow to learn: that faint ink is like strong ink, and light ink like dark."""
    grey = rgb[:, 0:1] * 0.3 + rgb[:, 1:2] * 0.5 + rgb[:, 2:3] * 0.2
    detail = grey - enlarged(local_mean(grey))
    detail = detail / enlarged(local_mean(detail.abs()) + 3)
    # Ink covers less than its ground does, so the skew of the detail says which of the two is darker.
    dark_ink = enlarged(torch.tanh(local_mean(detail * detail * detail, 3) * -3))
    return torch.cat([rgb * (1 / 64) - 2, detail * dark_ink, detail], 1)


class Down(nn.Module):
    def __init__(self, inputs: int, outputs: int, dilations: tuple[int, ...] = (1,)) -> None:
        super().__init__()
        self.halve = layer(inputs, outputs, stride=2)
        self.refine = nn.Sequential(*(layer(outputs, outputs, dilation=dilation) for dilation in dilations))

    def forward(self, features: Tensor) -> Tensor:
        halved = self.halve(features)
        return halved + self.refine(halved)


class Up(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.narrow = nn.Conv2d(inputs, outputs, 1)
        self.refine = layer(outputs, outputs)

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        return self.refine(fine + F.interpolate(self.narrow(coarse), scale_factor=2.0))


class SceneNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        widths = [HALF, QUARTER, EIGHTH, SIXTEENTH, DEEPEST]
        pairs = list(pairwise(widths))
        self.stem = layer(5, HALF, kernel=4, stride=2)
        self.downs = nn.ModuleList(Down(fine, coarse, (1, 2) if coarse == DEEPEST else (1,)) for fine, coarse in pairs)
        self.ups = nn.ModuleList(Up(coarse, fine) for fine, coarse in pairs)
        self.head_ink = nn.Conv2d(HALF, 8, 1)
        self.head_polarity = nn.Conv2d(QUARTER, 8, 1)
        self.head_kind = nn.Conv2d(HALF, len(KINDS), 1)
        self.head_kind_context = nn.Conv2d(QUARTER, len(KINDS), 1)
        self.head_cores = nn.Conv2d(QUARTER, 8, 1)
        self.head_size = nn.Conv2d(QUARTER, 1, 1)
        self.controls = layer(EIGHTH, QUARTER, kernel=1)
        self.head_controls = nn.Conv2d(QUARTER, len(ROLES) + len(STATES), 1)
        self.head_controls_context = nn.Conv2d(QUARTER, len(ROLES) + len(STATES), 1)

    def forward(self, rgb: Tensor) -> dict[str, Tensor]:
        """Takes values from 0 to 255, and gives logits. `ink` and `cores` hold each 2 x 2 block as four channels."""
        planes = with_contrast(rgb)
        levels = [self.stem(planes.contiguous(memory_format=torch.channels_last))]
        for down in self.downs:
            levels.append(down(levels[-1]))
        for at in reversed(range(len(self.ups))):
            levels[at] = self.ups[at](levels[at + 1], levels[at])
        half, quarter, eighth = levels[:3]
        context = F.interpolate(self.head_controls_context(self.controls(eighth)), scale_factor=2.0)
        # The skew misleads on a narrow band or in bold type, so the context has the last word on which side is ink.
        detail = (
            F.pixel_unshuffle(planes[:, -1:] * 4, 2).repeat(1, 2, 1, 1).contiguous(memory_format=torch.channels_last)
        )
        return {
            "ink": self.head_ink(half) + F.interpolate(self.head_polarity(quarter), scale_factor=2.0) * detail,
            "half": half,
            "kind_context": self.head_kind_context(quarter),
            "cores": self.head_cores(quarter),
            "size": self.head_size(quarter),
            "controls": self.head_controls(quarter) + context,
        }
