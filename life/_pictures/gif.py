"""Writes a looping GIF a frame at a time.

Pillow's `save_all` keeps every frame until the last, takes a large one for a decompression bomb, and fails on
a still that lasts longer than one frame can say.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

MOST_HUNDREDTHS = 0xFFFF  # of a second, for one frame
TRAILER = b";"

Change = tuple[Image.Image, tuple[int, int]]  # the part of a frame that is new, and its corner


def hundredths_for(fps: float) -> int:
    return round(100 / fps)


def encode(frames: Iterator[NDArray[np.uint8]], palette: bytes, hundredths: int) -> bytes:
    """The frames have one size. Each shows for so many hundredths of a second."""
    shown, lasting = next(frames), hundredths
    first = Image.fromarray(shown)
    first.putpalette(palette)
    pieces, _ = GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})
    change: Change = first, (0, 0)
    for pixels in frames:
        if lasting + hundredths > MOST_HUNDREDTHS or not np.array_equal(pixels, shown):
            pieces += GifImagePlugin.getdata(*change, duration=10 * lasting)
            change, shown, lasting = _change(shown, pixels), pixels, 0
        lasting += hundredths
    return b"".join([*pieces, *GifImagePlugin.getdata(*change, duration=10 * lasting), TRAILER])


def _change(before: NDArray[np.uint8], after: NDArray[np.uint8]) -> Change:
    """If nothing is new, it is the first pixel."""
    differs = before != after
    rows, columns = (np.flatnonzero(differs.any(axis)).tolist() or [0] for axis in (1, 0))
    return Image.fromarray(after[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]), (columns[0], rows[0])
