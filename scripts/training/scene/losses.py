"""How far the network's outputs are from the labels. Tensors here have their channels last."""

import math

import cv2
import numpy as np
import torch
from network import STATES, USUAL_EM, SceneNetwork
from planes import KINDS, ROLES, SIZE_STEPS, bit
from torch import Tensor
from torch.nn import functional as F

# Coverage to the wanted output: half-way at a fifth.
INKED = torch.from_numpy(((np.arange(256) / 255 - 0.1) / 0.2).clip(0, 1).astype(np.float32))
# Thin and rare kinds of ink count for more, and the wide areas of pictures for less.
KIND_WEIGHTS = torch.tensor([1, 0.5, 2.5, 3, 4, 4, 1.5, 1, 0.15])
ROLE_WEIGHTS = torch.tensor([1, 1.5, 4, 4, 3, 1.3, 1.3, 2.0])
TOGGLES = [ROLES.index(role) for role in ("checkbox", "radio", "switch")]


def blocks(planes: Tensor) -> Tensor:
    """Each 2 x 2 block as channels, in the order that pixel_shuffle undoes."""
    count, height, width, channels = planes.shape
    split = planes.reshape(count, height // 2, 2, width // 2, 2, channels)
    return split.permute(0, 1, 3, 5, 2, 4).reshape(count, height // 2, width // 2, channels * 4)


def stacked(planes: Tensor) -> np.ndarray:
    """A batch as one tall picture, for OpenCV."""
    return planes.flatten(0, 1).contiguous().numpy()


def ink_loss(logits: Tensor, ink: Tensor, kinds: Tensor) -> Tensor:
    wanted = torch.from_numpy(cv2.LUT(stacked(blocks(ink)), INKED.numpy())).view(logits.shape)
    # Where a photograph ends and a wallpaper begins matters little, and would outweigh all the thin ink.
    counted = 1 - 0.9 * (kinds[:, ::2, ::2, None] == KINDS.index("picture"))
    text, other = wanted[..., :4], wanted[..., 4:] * counted
    # Lost text costs much, and so does an icon or a caret that is taken for text.
    weight = torch.cat([1 + 1.4 * text + 2 * other, (0.7 + 0.6 * other + 0.5 * text) * counted], -1)
    return F.binary_cross_entropy_with_logits(logits, wanted, weight)


def kind_loss(network: SceneNetwork, outputs: dict[str, Tensor], ink: Tensor, kinds: Tensor) -> Tensor:
    other = ink[..., 1]
    pairs = torch.maximum(other[:, ::2], other[:, 1::2])
    sample, row, column = (torch.maximum(pairs[..., ::2], pairs[..., 1::2]) > 70).nonzero(as_tuple=True)
    height, width = outputs["half"].shape[1:3]
    features = outputs["half"].flatten(0, 2).index_select(0, (sample * height + row) * width + column)
    context = (
        outputs["kind_context"]
        .flatten(0, 2)
        .index_select(0, (sample * height // 2 + row // 2) * (width // 2) + column // 2)
    )
    logits = F.linear(features, network.head_kind.weight.flatten(1), network.head_kind.bias) + context
    wanted = kinds[sample, row * 2, column * 2].long()
    return F.cross_entropy(logits, wanted, KIND_WEIGHTS, reduction="sum") / (len(ink) * height * width * 0.06)


def core_loss(logits: Tensor, bits: Tensor) -> Tensor:
    planes, weights = [], []
    for flag, reach in (("level", (5, 13)), ("upright", (13, 5))):
        core = cv2.resize(
            stacked((bits & bit(flag) > 0).byte() * 255), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA
        )
        solid = (core > 0).astype(np.uint8)
        # What a closing fills in is the gap between two cores, and what an opening takes is a very short core.
        gaps = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, np.ones(reach, np.uint8)) - solid
        short = solid - cv2.morphologyEx(
            solid, cv2.MORPH_OPEN, np.ones((1, 9) if flag == "level" else (9, 1), np.uint8)
        )
        planes.append(core)
        weights.append(2 + 3 * solid + 4 * gaps + 8 * short)
    wanted, weight = (
        blocks(torch.from_numpy(cv2.merge(part)).unflatten(0, (len(bits), -1))).float() for part in (planes, weights)
    )
    return F.binary_cross_entropy_with_logits(logits, wanted / 255, weight)


def control_losses(outputs: dict[str, Tensor], classes: Tensor) -> dict[str, Tensor]:
    coarse = classes[:, 2::4, 2::4].reshape(-1, 3)
    role, bits, size = (coarse[:, 0] >> 4).long(), coarse[:, 1], coarse[:, 2]
    logits, core = outputs["controls"].flatten(0, 2), size > 0
    toggle = torch.isin(role, torch.tensor(TOGGLES))
    tab, role_weight = role == ROLES.index("tab"), ROLE_WEIGHTS[role]
    wanted = torch.stack([bits & bit(state) > 0 for state in STATES], 1).float()
    counted = [
        (toggle * 2 + tab) * role_weight,
        ((role > 0) & ~tab) * role_weight * 0.6,
        core * (0.4 + wanted[:, -1]),
    ]
    size_error = F.smooth_l1_loss(
        outputs["size"].flatten(), size / SIZE_STEPS - math.log(USUAL_EM), beta=0.05, reduction="none"
    )
    role_logits = logits[:, : len(ROLES)].T.contiguous()[None]
    return {
        "role": F.cross_entropy(role_logits, role[None], ROLE_WEIGHTS, reduction="sum") / len(role),
        "states": F.binary_cross_entropy_with_logits(logits[:, len(ROLES) :], wanted, torch.stack(counted, 1))
        * len(STATES),
        "size": (size_error * core).mean() * 8,
    }


WEIGHTS = {"ink": 5, "kind": 0.3, "cores": 1.7, "role": 0.5, "states": 0.6, "size": 0.5}


def losses(network: SceneNetwork, picture: Tensor, ink: Tensor, classes: Tensor) -> dict[str, Tensor]:
    outputs = network(picture.permute(0, 3, 1, 2).contiguous().float())
    outputs = {name: output.permute(0, 2, 3, 1) for name, output in outputs.items()}
    return {
        "ink": ink_loss(outputs["ink"], ink, classes[..., 0] & 15),
        "kind": kind_loss(network, outputs, ink, classes[..., 0] & 15),
        "cores": core_loss(outputs["cores"], classes[..., 1]),
        **control_losses(outputs, classes),
    }
