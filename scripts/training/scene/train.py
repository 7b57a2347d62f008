"""
Trains the scene network on one thread, for a set time. It goes on from the checkpoint if there is one.
Usage: python train.py PAGE_FOLDER CHECKPOINT MINUTES
"""

import sys
import time
from collections import Counter
from pathlib import Path

import cv2
import torch
from losses import WEIGHTS, losses
from network import SceneNetwork
from samples import Samples
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

# Many small samples for variety, and a few wide ones for the context that tells a tab from a label.
BATCHES = [(2, (224, 352)), (6, (128, 192)), (4, (160, 256))]
MATRIX_RATE, ADAM_RATE, DECAY, MOMENTUM = 0.005, 0.002, 0.02, 0.92
WARM_UP_STEPS, REPORT_SECONDS, AVERAGE_EVERY = 60, 60, 8
# The rate falls to zero over the last part of the time. At the very end, batch statistics give way to fixed ones.
FALLING, FROZEN = 0.7, 0.9


def orthogonalised(update: Tensor) -> Tensor:
    """Muon's Newton-Schulz iteration. PyTorch's own works in bfloat16, which most processors are slow at."""
    matrix = update / (update.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


@torch.no_grad()
def muon_step(matrices: list[Tensor], velocities: list[Tensor], rate: float) -> None:
    for matrix, velocity in zip(matrices, velocities, strict=True):
        velocity.lerp_(matrix.grad, 1 - MOMENTUM)
        update = orthogonalised(matrix.grad.lerp(velocity, MOMENTUM).flatten(1))
        matrix.mul_(1 - rate * DECAY).sub_(update.view(matrix.shape), alpha=rate)
        matrix.grad = None


def train(samples: Samples, checkpoint: Path, seconds: float) -> None:
    network = SceneNetwork().to(memory_format=torch.channels_last)
    saved = torch.load(checkpoint) if checkpoint.exists() else {"latest": network.state_dict(), "seconds": 0}
    network.load_state_dict(saved["latest"])
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.96), use_buffers=True)
    matrices = [value for name, value in network.named_parameters() if value.dim() == 4 and "head" not in name]
    velocities = [torch.zeros_like(matrix) for matrix in matrices]
    others = [value for value in network.parameters() if all(value is not matrix for matrix in matrices)]
    adam = torch.optim.Adam(others, betas=(0.9, 0.98), fused=True)
    started, reported = time.monotonic() - saved["seconds"], time.monotonic()
    step, left, sums = 0, 1.0, Counter[str]()
    while left > 0:
        step += 1
        share = min(1, step / WARM_UP_STEPS) * min(1, left / FALLING)
        network.train(left > FROZEN)
        parts = losses(network, *samples.batch(*BATCHES[step % len(BATCHES)]))
        sum(WEIGHTS[name] * part for name, part in parts.items()).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        adam.param_groups[0]["lr"] = ADAM_RATE * share
        adam.step()
        adam.zero_grad()
        muon_step(matrices, velocities, MATRIX_RATE * share)
        if step % AVERAGE_EVERY == 0:
            average.update_parameters(network)
        sums.update({"steps": 1, **{name: part.item() for name, part in parts.items()}})
        left = 1 - (time.monotonic() - started) / seconds
        if time.monotonic() - reported > REPORT_SECONDS or left <= 0:
            weights = {"latest": network.state_dict(), "average": average.module.state_dict()}
            torch.save({**weights, "seconds": time.monotonic() - started}, checkpoint)
            means = " ".join(f"{name} {sums[name] / sums['steps']:.4f}" for name in parts)
            print(f"{time.strftime('%H:%M')} step {step} pages {len(samples.names)} {means}", flush=True)
            reported, sums = time.monotonic(), Counter[str]()
            samples.refresh()


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    train(Samples(Path(sys.argv[1])), Path(sys.argv[2]), float(sys.argv[3]) * 60)
