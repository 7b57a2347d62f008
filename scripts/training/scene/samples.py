"""Cuts worn samples out of the labelled pages."""

import json
import math
from pathlib import Path

import cv2
import numpy as np
import torch
from planes import BITS, CLASSES, INK, KINDS, PAPER, SIZE, SIZE_STEPS, Bytes, bit
from torch import Tensor
from wear import select_line, worn

SMALLEST_EM = 8.5
LIKE_TEXT = [KINDS.index(kind) for kind in ("icon", "caret", "underline")]
CORE = bit("level") | bit("upright")


def warped(cut: Bytes, matrix: np.ndarray, shape: tuple[int, int], smoothing: int) -> Bytes:
    return cv2.warpAffine(
        np.ascontiguousarray(cut), matrix, shape[::-1], flags=smoothing, borderMode=cv2.BORDER_REPLICATE
    )


class Samples:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.random = np.random.default_rng()
        self.pages: dict[str, tuple[Bytes, np.ndarray]] = {}
        self.refresh()

    def refresh(self) -> None:
        """Takes in the pages that were rendered since the last call."""
        self.pages = {
            path.stem: self.pages.get(path.stem)
            or (np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r")), np.array(json.loads(path.read_text())))
            for path in self.folder.glob("*.json")
        }
        self.names = list(self.pages)

    def choose_view(self, paper: bool, em: float) -> tuple[float, float, int]:
        """A zoom, a tilt in degrees and a number of quarter turns."""
        random = self.random
        zoom = math.exp(random.uniform(-0.55, 0.45)) if random.random() < (0.7 if paper else 0.33) else 1
        tilt = (
            random.normal(0, 9 if random.random() < 0.25 else 1.5) if random.random() < (0.5 if paper else 0.03) else 0
        )
        turns = int(random.integers(1, 4)) if random.random() < (0.1 if paper else 0.015) else 0
        return max(zoom, min(1, SMALLEST_EM / em)), float(np.clip(tilt, -20, 20)), turns

    def sample(self, shape: tuple[int, int]) -> tuple[Bytes, Bytes, Bytes]:
        """The picture, the coverage of text and of other ink, and the three planes of classes."""
        random = self.random
        name = self.names[random.integers(len(self.names))]
        (page, spots), paper = self.pages[name], name.endswith(PAPER)
        if random.random() < 0.25:
            confusing = np.isin(page[spots[:, 0], spots[:, 1], CLASSES] & 15, LIKE_TEXT)
            spots = spots[confusing] if confusing.any() else spots
        centre = spots[random.integers(len(spots))] + (random.uniform(-0.35, 0.35, 2) * shape).astype(int)
        top, left = np.maximum(0, centre - 120)
        sizes = page[top : top + 240 : 3, left : left + 240 : 8, SIZE]
        em = math.exp(sizes[sizes > 0].min() / SIZE_STEPS) if sizes.any() else 14
        zoom, tilt, turns = self.choose_view(paper, em)
        upright_shape = shape[::-1] if turns % 2 else shape
        reach = np.array(upright_shape) + abs(math.sin(math.radians(tilt))) * np.array(upright_shape[::-1])
        extent = np.minimum(np.ceil(reach / zoom).astype(int), page.shape[:2])
        top, left = np.clip(centre - extent // 2, 0, page.shape[:2] - extent)
        planes = cv2.split(page[top : top + extent[0], left : left + extent[1]])
        picture, classes = cv2.merge(planes[:INK]), cv2.merge(planes[INK + 1 :])
        ink = cv2.merge([(planes[INK] >> 4) * 17, (planes[INK] & 15) * 17])
        if zoom != 1:
            smoothing = cv2.INTER_AREA if zoom < 1 and random.random() < 0.7 else int(random.choice([1, 2]))
            picture, ink = (
                cv2.resize(part, None, fx=zoom, fy=zoom, interpolation=smoothing) for part in (picture, ink)
            )
            classes = cv2.resize(classes, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
        matrix = cv2.getRotationMatrix2D((picture.shape[1] / 2, picture.shape[0] / 2), tilt, 1)
        matrix[:, 2] += (np.array(upright_shape[::-1]) - picture.shape[1::-1]) // 2
        smoothing = cv2.INTER_LINEAR if tilt else cv2.INTER_NEAREST
        picture, ink = (warped(part, matrix, upright_shape, smoothing) for part in (picture, ink))
        classes = warped(classes, matrix, upright_shape, cv2.INTER_NEAREST)
        bits, size = classes[..., BITS - INK - 1], classes[..., SIZE - INK - 1]
        size[size > 0] = size[size > 0].astype(int) + round(math.log(zoom) * SIZE_STEPS)
        if turns % 2:
            bits[bits & CORE > 0] ^= CORE
        picture, ink, classes = (np.ascontiguousarray(np.rot90(part, turns)) for part in (picture, ink, classes))
        if not paper and not tilt and random.random() < 0.3:
            outside_controls = classes[..., CLASSES - INK - 1] >> 4 == 0
            select_line(picture, (classes[..., BITS - INK - 1] == bit("level")) & outside_controls, random)
        keep_colour = bool((bits & bit("note")).any())
        return worn(picture, random, paper=paper, em=em * zoom, keep_colour=keep_colour), ink, classes

    def batch(self, count: int, shape: tuple[int, int]) -> list[Tensor]:
        parts = zip(*(self.sample(shape) for _ in range(count)), strict=True)
        return [torch.from_numpy(np.stack(part)) for part in parts]
