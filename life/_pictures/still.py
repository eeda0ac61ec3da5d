"""Draws a universe at the scale that fits. The cost follows the picture's size, not the pattern's."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image

from life._core.counts import whole_number
from life._errors import TooBigError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._core.handle import Box, Handle

MIN_PIXELS = 16
MAX_PIXELS = 16384
MAX_CELL_PIXELS = 16
GRID_FROM_PIXELS = 5
PLANE_MARGIN = 2  # squares, so that no cell touches the picture's edge

PAPER = (255, 255, 255)
GRID = (232, 235, 240)
FAINTEST = (110, 130, 175)  # dark enough that a lone glider shows at any scale
INK = (16, 32, 72)
SHADES = 14
PALETTE = np.array([PAPER, GRID, *np.linspace(FAINTEST, INK, SHADES)], np.uint8).tobytes()
GRID_COLOUR = 1
COLOUR_OF_DENSITY = np.array([0, *(2 + np.arange(1, 256) * (SHADES - 1) // 255)], np.uint8)


class View(NamedTuple):
    """A rectangle of squares of side 2^scale. `left` and `top` count squares, not cells."""

    scale: int
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def over(cls, box: Box, scale: int, margin: int = 0) -> View:
        left, top, right, bottom = (side >> scale for side in box)
        size = right - left + 1 + 2 * margin, bottom - top + 1 + 2 * margin
        return cls(scale, left - margin, top - margin, *size)

    @classmethod
    def fitting(cls, box: Box, pixels: int, is_field: bool) -> View:
        margin = 0 if is_field else PLANE_MARGIN
        longest = max(box[2] - box[0], box[3] - box[1])
        view = cls.over(box, max(0, longest.bit_length() - pixels.bit_length()), margin)
        while max(view.width, view.height) > pixels:
            view = cls.over(box, view.scale + 1, margin)
        return view

    def densities(self, handle: Handle) -> NDArray[np.uint8]:
        window = self.left << self.scale, self.top << self.scale, self.width, self.height
        return np.frombuffer(handle.get_density(window, self.scale), np.uint8).reshape(
            self.height, self.width
        )

    def draw(self, densities: NDArray[np.uint8], pixels: int) -> Image.Image:
        longest = max(self.width, self.height)
        has_grid = self.scale == 0 and (pixels - 1) // longest >= GRID_FROM_PIXELS
        side = min((pixels - has_grid) // longest, MAX_CELL_PIXELS)
        colours = COLOUR_OF_DENSITY[densities].repeat(side, axis=0).repeat(side, axis=1)
        if has_grid:
            colours = np.pad(colours, (0, 1))
            colours[::side] = colours[:, ::side] = GRID_COLOUR
        image = Image.fromarray(colours)
        image.putpalette(PALETTE)
        return image


def picture_size(pixels: object) -> int:
    size = whole_number(pixels, "pixels", least=MIN_PIXELS)
    if size > MAX_PIXELS:
        raise TooBigError(f"a picture's side is at most {MAX_PIXELS} pixels")
    return size


def picture(handle: Handle, pixels: int = 1024) -> Image.Image:
    pixels = picture_size(pixels)
    with handle:
        view = View.fitting(handle.extent() or (0, 0, 0, 0), pixels, handle.info().is_field)
        densities = view.densities(handle)
    return view.draw(densities, pixels)


def png_bytes(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "png")
    return buffer.getvalue()
