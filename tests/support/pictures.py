"""Reading pictures back, pixel by pixel."""

import io

import numpy as np
from PIL import Image, ImageSequence


def inked(image):
    """Which pixels are darker than the paper and its grid."""
    return np.asarray(image.convert("L")) < 200


def cells_shown(image, width, height):
    side = image.width // width
    return inked(image)[side // 2 :: side, side // 2 :: side][:height, :width]


def frames_of(animation, folder):
    animation.save(folder / "film.gif")
    return frames_in(folder / "film.gif")


def frames_in(path):
    with Image.open(io.BytesIO(path.read_bytes())) as gif:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]
