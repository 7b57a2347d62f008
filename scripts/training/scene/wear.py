"""What happens to a picture between the screen or the paper and us. Nothing here moves a pixel."""

import cv2
import numpy as np
import numpy.typing as npt
from planes import Bytes, Floats

Random = np.random.Generator
GRAIN = np.random.default_rng(0).standard_normal((768, 768, 1), np.float32).repeat(3, 2)


def grain(random: Random, like: Floats) -> Floats:
    top, left = random.integers(0, 400, 2)
    return GRAIN[top : top + like.shape[0], left : left + like.shape[1]]


def clouds(random: Random, like: Floats, cell: int) -> Floats:
    height, width = like.shape[:2]
    coarse = random.random((height // cell + 2, width // cell + 2), np.float32)
    return cv2.cvtColor(cv2.resize(coarse, (width, height)), cv2.COLOR_GRAY2RGB)


def grey(picture: Floats) -> Floats:
    return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)


def blurred(picture: Floats, sigma: float) -> Floats:
    return cv2.GaussianBlur(picture, (0, 0), sigma)


def photographed(picture: Floats, random: Random) -> Floats:
    tint = (random.uniform(0.7, 1) * random.uniform([0.97, 0.93, 0.82], 1)).astype(np.float32)
    light = 1 - clouds(random, picture, int(random.integers(60, 300))) * random.uniform(0, 0.3)
    picture = cv2.transform(picture, np.diag(tint)) * light + random.uniform(0, 25)
    if random.random() < 0.2:
        rows, columns = np.ogrid[: picture.shape[0], : picture.shape[1]]
        moire = np.sin(rows * random.uniform(-1.5, 1.5) + columns * random.uniform(0.1, 2), dtype=np.float32)
        picture += moire[..., None] * random.uniform(2, 9)
    return picture + grain(random, picture) * random.uniform(0, 8)


def on_paper(picture: Floats, random: Random, em: float, keep_colour: bool) -> Floats:
    if random.random() < 0.35:
        faded = clouds(random, picture, int(random.integers(2, 14))) * random.uniform(0.3, 0.75)
        picture = picture + (255 - picture) * faded
    if random.random() < 0.12:
        other_side = blurred(picture[::-1, ::-1].copy(), 1.6)
        picture = picture - (255 - other_side) * random.uniform(0.04, 0.13)
    if random.random() < 0.3:
        for _ in range(random.integers(2, 30)):
            centre = (int(random.integers(picture.shape[1])), int(random.integers(picture.shape[0])))
            cv2.circle(picture, centre, int(random.random() < 0.25), (random.uniform(0, 170),) * 3, -1)
    if not keep_colour and random.random() < 0.3:
        picture = grey(picture)
        if em > 17 and random.random() < 0.5:
            rough = blurred(picture, 0.6) + grain(random, picture) * random.uniform(0, 16)
            return (rough > random.uniform(175, 215)).astype(np.float32) * 255
    return photographed(picture, random) if random.random() < 0.65 else picture


def on_screen(picture: Floats, random: Random) -> Floats:
    if random.random() < 0.08:
        # Light becomes dark, and red stays red.
        picture = picture + 255 - 2 * grey(picture)
    if random.random() < 0.3:
        picture = 255 * cv2.pow(picture.clip(0, 255) / 255, random.uniform(0.75, 1.35))
    if random.random() < 0.06:
        # Behind a modal dialog.
        picture = picture * random.uniform(0.35, 0.7)
    return photographed(picture, random) if random.random() < 0.06 else picture


def select_line(picture: Bytes, cores: npt.NDArray[np.bool_], random: Random) -> None:
    """Shows one line light on a dark band, or dark on a light one. Pages have too few of these to learn from."""
    count, _, boxes, _ = cv2.connectedComponentsWithStats(cores.astype(np.uint8))
    if count < 2:
        return
    left, top, width, thickness, _ = boxes[random.integers(1, count)]
    above, below = (thickness * random.uniform(0.85, 1.7, 2)).astype(int)
    reach = random.choice([1, 4, 300])
    band = picture[max(0, top - above) : top + thickness + below, max(0, left - reach) : left + width + reach]
    shade = cv2.cvtColor(band, cv2.COLOR_RGB2GRAY).astype(np.float32)
    ground = np.median(shade)
    cover = abs(shade - ground)[..., None]
    colour = (
        random.uniform(0, [130, 150, 235])
        if random.random() < 0.6
        else random.permutation(random.uniform(0, [90, 160, 230]))
    )
    fill, ink = (colour, 255) if ground > 128 else (255 - colour * 0.8, 20)
    band[:] = fill + (ink - fill) * cover / max(60, cover.max())


def compressed(picture: Bytes, random: Random) -> Bytes:
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(35, 96))]
    return cv2.imdecode(cv2.imencode(".jpg", picture[..., ::-1], quality)[1], cv2.IMREAD_COLOR_RGB)


def enlarged_from_small(picture: Bytes, random: Random, em: float) -> Bytes:
    factor = max(0.4, random.uniform(10, 14) / em)
    small = cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    smoothing = int(random.choice([cv2.INTER_LINEAR, cv2.INTER_CUBIC]))
    small = compressed(small, random) if random.random() < 0.6 else small
    return cv2.resize(small, picture.shape[1::-1], interpolation=smoothing)


def worn(clean: Bytes, random: Random, *, paper: bool, em: float, keep_colour: bool) -> Bytes:
    if em > 19 and random.random() < 0.13:
        return enlarged_from_small(clean, random, em)
    picture = clean.astype(np.float32)
    if random.random() < (0.5 if paper else 0.14):
        picture = blurred(picture, random.uniform(0.35, max(0.5, min(1.7, em / 19))))
    elif random.random() < 0.08:
        picture += (picture - blurred(picture, 1)) * random.uniform(0.3, 1)
    picture = on_paper(picture, random, em, keep_colour) if paper else on_screen(picture, random)
    result = picture.clip(0, 255).astype(np.uint8)
    if random.random() < 0.04:
        step = int(random.choice([8, 16, 24]))
        result = cv2.add(result // step * step, (step // 2,) * 3)
    return compressed(result, random) if random.random() < (0.6 if paper else 0.38) else result
