"""How a labelled page is stored: one array of height x width x 7 bytes."""

import numpy as np
import numpy.typing as npt

Bytes = npt.NDArray[np.uint8]
Floats = npt.NDArray[np.float32]

# In the order of main/perception/scene/maps.ts.
KINDS = ["icon", "rule", "underline", "squiggle", "strike", "caret", "mark", "stamp", "picture"]
ROLES = ["none", "button", "checkbox", "radio", "switch", "textbox", "combobox", "tab"]
FLAGS = ["on", "disabled", "invalid", "placeholder", "note", "level", "upright"]

# After red, green and blue. INK holds the coverage of text in its high four bits and of other ink in its low four,
# CLASSES the role and the kind likewise, BITS one bit for each flag, and SIZE the logarithm of the em.
INK, CLASSES, BITS, SIZE = 3, 4, 5, 6
SIZE_STEPS = 48

# A page's name ends in one of these, as each is worn in its own way.
PAPER, SCREEN = "paper", "screen"


def bit(flag: str) -> int:
    return 1 << FLAGS.index(flag)
