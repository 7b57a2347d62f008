"""Keeps RapidOCR warm, and answers each path on its input with that picture's text. Both are lines of JSON."""

import json
import sys

from PIL import Image
from rapidocr import RapidOCR

SETTINGS: dict[str, object] = {
    "Global.log_level": "error",
    # No capture is upside down, so the classifier could only turn a line over by mistake.
    "Global.use_cls": False,
}
# With --makers. The detector's settings as the weights' makers publish them.
MAKERS_DETECTION: dict[str, object] = {
    "Det.mean": [0.485, 0.456, 0.406],
    "Det.std": [0.229, 0.224, 0.225],
    "Det.thresh": 0.2,
    "Det.box_thresh": 0.45,
    "Det.unclip_ratio": 1.4,
    "Det.use_dilation": False,
}


def main() -> None:
    engine = RapidOCR(params=SETTINGS | (MAKERS_DETECTION if "--makers" in sys.argv else {}))
    print(json.dumps("ready"), flush=True)
    for line in sys.stdin:
        # Given a path, RapidOCR garbles a PNG that has a palette.
        picture = Image.open(json.loads(line)).convert("RGB")
        texts = getattr(engine(picture), "txts", None) or ()
        print(json.dumps("\n".join(texts)), flush=True)


if __name__ == "__main__":
    main()
