"""Trains the shape network on the shards from render.js. Usage: train.py SHARD_FOLDER STEPS OUTPUT.onnx

It saves its state beside the shards as it goes, and carries on from there when run again.
"""

import json
import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

HEIGHT, STRIDE, CHANNELS = 24, 4, 160
WINDOW, BATCH = 384, 20
CUT_OFF = 8  # Columns at each end of a window, where a character may be cut in two.
RATE, WARM_UP, SAVE_EVERY = 0.003, 100, 250

folder, steps, output = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
alphabet = json.loads((folder / "shapes.json").read_text())
classes = len(alphabet)
# Narrow characters have few columns to learn from, and a wrong look-alike does the most harm.
importance = torch.tensor([3 if c in "0O1lI|" else 2 if c in ".,:;'`!i✓✔✗✘✕✖×" else 1 for c in alphabet])


Pair = int | tuple[int, int]


def layer(
    inputs: int, outputs: int, kernel: Pair, stride: Pair = 1, padding: Pair = 0, dilation: Pair = 1
) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):
    """Scores a class for each pair of columns, an edge for each column, and monospacing for every four."""

    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(
            layer(1, 16, (4, 6), 2, (1, 2)),
            layer(16, 48, (4, 3), (2, 1), 1),
            layer(48, 64, (3, 4), (1, 2), (0, 1)),
            layer(64, CHANNELS, (4, 1)),
        )
        self.context = nn.ModuleList(layer(CHANNELS, CHANNELS, (1, 3), 1, (0, d), (1, d)) for d in (1, 2, 4, 8, 1))
        self.head = nn.Linear(CHANNELS, 2 * classes + STRIDE + 1)

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x = self.strokes(ink)
        for block in self.context:
            x = x + block(x)
        shapes, edges, monospaced = self.head(x.squeeze(2).transpose(1, 2)).split([2 * classes, STRIDE, 1], 2)
        return shapes.reshape(len(ink), -1, classes), edges.flatten(1), monospaced.flatten(1)


class Exported(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        shapes, edges, monospaced = self.network(ink)
        return shapes.log_softmax(2), edges.sigmoid(), monospaced.sigmoid()


def orthogonalised(update: Tensor) -> Tensor:
    """The Newton-Schulz iteration of the Muon optimiser, which learns in about half of Adam's steps."""
    x = update.flatten(1)
    x = x / (x.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return 0.2 * max(x.shape) ** 0.5 * x.reshape(update.shape)


def batch_loss(network: nn.Module, shards: list[np.ndarray]) -> Tensor:
    picked = [shards[i] for i in np.random.randint(len(shards), size=BATCH)]
    starts = [np.random.randint(len(shard) - WINDOW) for shard in picked]
    columns = torch.from_numpy(
        np.stack([shard[at : at + WINDOW] for shard, at in zip(picked, starts, strict=True)])
    ).float()
    ink = (columns[..., :HEIGHT] / 255).transpose(1, 2).unsqueeze(1)
    shapes, edges, monospaced = network(ink.contiguous(memory_format=torch.channels_last))
    label = (columns[..., HEIGHT] + 256 * columns[..., HEIGHT + 1]).long()
    edge = columns[..., HEIGHT + 2] / 255
    inside = F.pad(torch.ones(BATCH, WINDOW - 2 * CUT_OFF), (CUT_OFF, CUT_OFF))
    # A column on an edge could belong to either side, so it counts for less.
    surprise = -shapes.log_softmax(2).gather(2, label.reshape(BATCH, -1, 2)).flatten(1) * importance[label]
    edge_error = F.binary_cross_entropy_with_logits(edges, edge, reduction="none")
    spacing_error = F.binary_cross_entropy_with_logits(
        monospaced, columns[:, ::STRIDE, HEIGHT + 3], weight=(label[:, ::STRIDE] > 3).float()
    )
    return torch.stack([(surprise * (1 - edge) * inside).mean(), (edge_error * inside).mean(), 0.05 * spacing_error])


torch.set_num_threads(1)
torch.set_flush_denormal(True)
torch.manual_seed(0)
network = Network().to(memory_format=torch.channels_last)
kernels = [p for p in network.parameters() if p.dim() == 4 and p.shape[1] > 1]
adam = torch.optim.AdamW([p for p in network.parameters() if all(p is not k for k in kernels)], betas=(0.9, 0.98))
momenta = [torch.zeros_like(kernel) for kernel in kernels]
state, done, losses = folder / "state.pt", 0, []
if state.exists():
    done, weights, moments, momenta = torch.load(state)
    network.load_state_dict(weights)
    adam.load_state_dict(moments)

for step in range(done + 1, steps + 1):
    if not losses:  # Shards may still be arriving.
        shards = [np.memmap(path, np.uint8, "r").reshape(-1, HEIGHT + 4) for path in sorted(folder.glob("*.shard"))]
    np.random.seed(step)
    rate = RATE * min(step / WARM_UP, 1, 0.01 + 1.5 * (1 - step / steps))
    network.zero_grad()
    loss = batch_loss(network.train(), shards)
    loss.sum().backward()
    losses.append(loss.detach())
    adam.param_groups[0]["lr"] = rate
    adam.step()
    with torch.no_grad():
        for kernel, momentum in zip(kernels, momenta, strict=True):
            momentum.lerp_(kernel.grad, 0.08)
            kernel.mul_(1 - 0.05 * rate).sub_(rate * orthogonalised(kernel.grad.lerp(momentum, 0.92)))
    if step % SAVE_EVERY == 0 or step == steps:
        print(step, torch.stack(losses).mean(0).tolist(), flush=True)
        losses = []
        torch.save((step, network.state_dict(), adam.state_dict(), momenta), state)
        names = ["shapes", "edges", "monospaced"]
        torch.onnx.export(
            Exported(network).eval(),
            torch.zeros(1, 1, HEIGHT, WINDOW),
            output,
            input_names=["ink"],
            output_names=names,
            dynamic_axes={"ink": {3: "width"}, **{name: {1: name} for name in names}},
            dynamo=False,
        )
