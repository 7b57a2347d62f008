"""Turns the shots that render.js prints into labelled pages. Usage: python label.py PAGE_FOLDER"""

import base64
import json
import math
import sys
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from planes import KINDS, PAPER, ROLES, SCREEN, SIZE_STEPS, Bytes, bit

Json = dict[str, Any]
HEIGHT, WIDTH = 704, 960
FAINTEST_INK = 9
WIDEST_GAP_EM = 1.1
SPOTS = 400


def decode(png: str, mode: int = cv2.IMREAD_COLOR) -> Bytes:
    picture = cv2.imdecode(np.frombuffer(base64.b64decode(png), np.uint8), mode)[:HEIGHT, :WIDTH]
    return cv2.copyMakeBorder(picture, 0, HEIGHT - picture.shape[0], 0, WIDTH - picture.shape[1], cv2.BORDER_REPLICATE)


def coverage(with_ink: Bytes, without: Bytes) -> Bytes:
    """The difference of two shots, as a share of the strongest difference near by."""
    blue, green, red = cv2.split(cv2.absdiff(with_ink, without))
    difference = cv2.max(cv2.max(blue, green), red)
    strongest = cv2.dilate(difference, np.ones((5, 5), np.uint8))
    return cv2.divide(difference, strongest, scale=255) * (strongest >= FAINTEST_INK)


def with_subpixels(whole: Bytes, text: Bytes, bare: Bytes) -> Bytes:
    """Moves the red and the blue of the text a third of a pixel apart, as ClearType does."""
    ink = text.astype(np.int16) - bare
    result = whole.astype(np.int16)
    for channel, shift in ((0, -1), (2, 1)):
        result[..., channel] += (np.roll(ink[..., channel], shift, 1) - ink[..., channel]) * 2 // 5
    return result.clip(0, 255).astype(np.uint8)


def span(start: float, length: float) -> slice:
    return slice(max(0, round(start)), max(0, round(start + length)))


class Labels:
    def __init__(self, text: Bytes, scale: float) -> None:
        self.text, self.scale = text, scale
        self.kind = np.full_like(text, KINDS.index("rule"))
        self.role, self.bits, self.size = (np.zeros_like(text) for _ in range(3))

    def area(self, box: Json, margin: float = 0) -> tuple[slice, slice]:
        x, y, width, height = (box[key] * self.scale for key in ("x", "y", "width", "height"))
        return span(y - margin, height + 2 * margin), span(x - margin, width + 2 * margin)

    def add_line(self, line: Json) -> None:
        em = line["em"] * self.scale
        rows, columns = self.area(line)
        text, bits, size = self.text, self.bits, self.size
        if line["upright"]:
            rows, columns, text, bits, size = columns, rows, text.T, bits.T, size.T
        inked = np.flatnonzero((text[rows, columns] > 70).any(0)) + columns.start
        centre = (line["x"] if line["upright"] else line["y"]) * self.scale + em * (0.5 if line["upright"] else 0.45)
        thickness = max(3, 0.4 * em)
        band = span(centre - thickness / 2, thickness)
        for run in np.split(inked, np.flatnonzero(np.diff(inked) > WIDEST_GAP_EM * em + 1) + 1):
            if run.size:
                # A lone stroke still needs a core that shows at half resolution.
                widen = max(0, 4 - (run[-1] + 1 - run[0])) / 2
                along = span(run[0] - widen, run[-1] + 1 - run[0] + 2 * widen)
                bits[band, along] |= bit("upright" if line["upright"] else "level") | bit("note") * line["note"]
                size[band, along] = round(math.log(em) * SIZE_STEPS)

    def add_layer(self, layer: Json) -> None:
        if layer["cover"]:
            covered = self.area(layer["cover"])
            self.kind[covered] = KINDS.index("rule")
            self.role[covered] = self.bits[covered] = self.size[covered] = 0
        for ink in layer["inks"]:
            self.kind[self.area(ink, 1)] = KINDS.index(ink["kind"])
        for control in layer["controls"]:
            area = self.area(control, -1 if control["role"] in ("button", "textbox", "combobox") else 1)
            self.role[area] = ROLES.index(control["role"])
            self.bits[area] = sum(bit(state) for state in control["states"])
        for line in layer["lines"]:
            self.add_line(line)


def lay_over(picture: Bytes, overlay: Json, random: np.random.Generator) -> Bytes:
    """Paints the overlay on the picture, and returns its coverage."""
    layer = decode(overlay["png"], cv2.IMREAD_UNCHANGED)
    cover = layer[..., 3]
    if overlay.get("worn"):
        pressure = cv2.resize(random.uniform(0.35, 1.3, (HEIGHT // 5, WIDTH // 5)).clip(0, 1), (WIDTH, HEIGHT))
        cover = (cover * pressure).astype(np.uint8)
    where = np.nonzero(cover)
    under, paint = picture[where].astype(np.float32), layer[where][:, :3]
    over = under * paint / 255 if overlay.get("multiply") else paint
    picture[where] = under + (over - under) * (cover[where][:, None] / 255 * overlay["opacity"])
    return cover


def choose_spots(labels: Labels, other: Bytes, bare: Bytes, random: np.random.Generator) -> Bytes:
    """Places to cut samples round, so that rare things are seen often and empty ground seldom."""
    grid = np.s_[::2, ::2]
    inked, kind, role = other[grid] > 100, labels.kind[grid], labels.role[grid]
    groups = [(8.0, labels.size[grid] > 0), (0.5, np.ones_like(inked)), (1.0, labels.bits[grid] & bit("note") > 0)]
    groups += [(0.3 if name in ("rule", "picture") else 0.8, inked & (kind == at)) for at, name in enumerate(KINDS)]
    groups += [(1.0, role == at) for at in range(1, len(ROLES))]
    ground = np.ascontiguousarray(bare[grid][..., 1])
    on_a_band = (labels.size[grid] > 0) & (cv2.absdiff(ground, cv2.blur(ground, (25, 25))) > 35)
    groups += [(2.5, on_a_band), (2.5, labels.bits[grid] & bit("upright") > 0)]
    found = [(weight, places) for weight, mask in groups if len(places := np.flatnonzero(mask))]
    total = sum(weight for weight, _ in found)
    spots = np.concatenate([random.choice(places, math.ceil(SPOTS * weight / total)) for weight, places in found])
    return np.stack(np.unravel_index(spots, inked.shape), 1) * 2


def store(page: Json, folder: Path) -> None:
    random = np.random.default_rng(page["seed"])
    picture, text_only, bare = (decode(shot) for shot in page["shots"])
    text, other = coverage(text_only, bare), coverage(picture, text_only)
    labels = Labels(text, page["scale"])
    for layer in page["layers"]:
        labels.add_layer(layer)
    # A native button changes its fill with its border, and a fill is no rule.
    filled = cv2.morphologyEx(other, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8)) > 30
    other[filled & (labels.kind == KINDS.index("rule"))] = 0
    if not page["paper"] and not page["aliased"] and random.random() < (0.4 if page["scale"] < 2 else 0.1):
        picture = with_subpixels(picture, text_only, bare)
    for overlay in page["overlays"]:
        cover = lay_over(picture, overlay, random)
        if "kind" in overlay:
            other = np.maximum(other, cover)
            labels.kind[cover > 30] = KINDS.index(overlay["kind"])
    blue, green, red = cv2.split(picture)
    planes = [red, green, blue, text & 0xF0 | other >> 4, labels.role << 4 | labels.kind, labels.bits, labels.size]
    name = f"{page['seed']}-{PAPER if page['paper'] else SCREEN}"
    np.save(folder / f"{name}.npy", cv2.merge(planes))
    # Written last and whole: a running training takes it as the sign that the page is there.
    (folder / f"{name}.tmp").write_text(json.dumps(choose_spots(labels, other, bare, random).tolist()))
    (folder / f"{name}.tmp").rename(folder / f"{name}.json")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for printed in sys.stdin:
        store(json.loads(printed), Path(sys.argv[1]))
