"""Draws a universe at the scale that fits. The cost follows the picture's size, not the pattern's."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from life._core.counts import whole_number
from life._errors import TooBigError
from life._pictures import honeycomb
from life._pictures.caption import KEYWORD, Caption, heading_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._core.handle import Box, Colour, Handle

MIN_PIXELS = 16
MAX_PIXELS = 16384
MAX_CELL_PIXELS = 16
GRID_FROM_PIXELS = 5
OPEN_MARGIN = 2  # squares, so that no cell touches the picture's edge

PAPER = (255, 255, 255)
GRID = (232, 235, 240)
FAINTEST = (110, 130, 175)  # dark enough that a lone glider shows at any scale
INK = (16, 32, 72)
SHADES = 14
SHADES_OF_INK = np.linspace(FAINTEST, INK, SHADES).astype(np.uint8)
PALETTE = np.array([PAPER, GRID, *SHADES_OF_INK], np.uint8).tobytes()
GRID_COLOUR = 1
GRID_SHARE, FAINTEST_SHARE = 0.14, 0.5  # of the way from a rule's own paper to its ink
PALETTE_SIZE = 256
# Whoever saves our Pillow image keeps its palette, but writes no caption. So this unused colour ends the
# palette of a picture whose pixels alone could be misread.
NEEDS_CAPTION = (1, 2, 3)
COLOUR_OF_DENSITY = np.array([0, *(2 + np.arange(1, 256) * (SHADES - 1) // 255)], np.uint8)


class Inks(NamedTuple):
    """A palette, and the places in it of each of a view's bytes and of the grid's lines."""

    palette: bytes
    numbers: NDArray[np.uint8]
    grid: int

    @classmethod
    def of(cls, colours: list[Colour], scale: int) -> Inks:
        """Two states are ink on white. More have their own colours, or from afar, shades of the boldest."""
        if len(colours) == 2:
            return cls(PALETTE, COLOUR_OF_DENSITY, GRID_COLOUR)
        paper = np.array(colours[0], float)
        contrast = max((colour - paper for colour in colours), key=lambda step: np.abs(step).sum())
        grid = paper + GRID_SHARE * np.where(paper < 128, 255 - paper, -paper)
        if scale:
            shades = np.linspace(paper + FAINTEST_SHARE * contrast, paper + contrast, SHADES)
            return cls(np.array([paper, grid, *shades], np.uint8).tobytes(), COLOUR_OF_DENSITY, GRID_COLOUR)
        # If the states fill the palette, the grid is drawn in state 0's colour.
        palette = np.array([*colours, grid][:PALETTE_SIZE], np.uint8).tobytes()
        return cls(palette, np.arange(PALETTE_SIZE).astype(np.uint8), len(colours) % PALETTE_SIZE)


class View(NamedTuple):
    """A rectangle of squares of side 2^scale. `left` and `top` count squares, not cells."""

    scale: int
    left: int
    top: int
    width: int
    height: int
    is_hexagonal: bool = False

    @classmethod
    def over(cls, box: Box, scale: int) -> View:
        left, top, right, bottom = (side >> scale for side in box)
        return cls(scale, left, top, right - left + 1, bottom - top + 1)

    @classmethod
    def fitting(cls, box: Box, pixels: int, handle: Handle) -> View:
        """With a margin along each of the universe's open sides."""
        across, down = (0 if side else OPEN_MARGIN for side in handle.size())
        longest = max(box[2] - box[0], box[3] - box[1])
        scale = max(0, longest.bit_length() - pixels.bit_length())
        while True:
            _, left, top, width, height, _ = cls.over(box, scale)
            corner, size = (left - across, top - down), (width + 2 * across, height + 2 * down)
            view = cls(scale, *corner, *size, handle.rule().is_hexagonal)
            if view.span <= pixels:
                return view
            scale += 1

    @property
    def span(self) -> int:
        """Its picture's longer side, in squares."""
        return honeycomb.span(self.width, self.height) if self.is_hexagonal else max(self.width, self.height)

    def densities(self, handle: Handle) -> NDArray[np.uint8]:
        """Where a square is one cell of many states, it is that state."""
        window = self.left << self.scale, self.top << self.scale, self.width, self.height
        shows_states = self.scale == 0 and handle.states() > 2
        squares = handle.get_cells(window) if shows_states else handle.get_density(window, self.scale)
        return np.frombuffer(squares, np.uint8).reshape(self.height, self.width)

    def has_grid(self, pixels: int) -> bool:
        return self.scale == 0 and (pixels - 1) // self.span >= GRID_FROM_PIXELS

    def square_pixels(self, pixels: int) -> int:
        return min((pixels - self.has_grid(pixels)) // self.span, MAX_CELL_PIXELS)

    def draw(self, densities: NDArray[np.uint8], pixels: int, inks: Inks) -> Image.Image:
        side = self.square_pixels(pixels)
        lay_out, outlines = (
            (honeycomb.hexagons, honeycomb.outlines) if self.is_hexagonal else (_squares, _outlines)
        )
        colours = lay_out(inks.numbers[densities], side)
        if self.has_grid(pixels):
            colours = np.pad(colours, (0, 1))
            np.copyto(colours, np.uint8(inks.grid), where=outlines(self.width, self.height, side))
        image = Image.fromarray(colours)
        image.putpalette(inks.palette)
        return image


def _squares(cells: NDArray[np.uint8], side: int) -> NDArray[np.uint8]:
    return cells.repeat(side, axis=0).repeat(side, axis=1)


def _outlines(width: int, height: int, side: int) -> NDArray[np.bool_]:
    rows, columns = (np.arange(count * side + 1) % side == 0 for count in (height, width))
    lines: NDArray[np.bool_] = np.logical_or.outer(rows, columns)
    return lines


def picture_size(pixels: object) -> int:
    size = whole_number(pixels, "pixels", least=MIN_PIXELS)
    if size > MAX_PIXELS:
        raise TooBigError(f"a picture's side is at most {MAX_PIXELS} pixels")
    return size


def picture(handle: Handle, pixels: int = 1024) -> tuple[Image.Image, Caption]:
    pixels = picture_size(pixels)
    with handle:
        view = View.fitting(handle.extent() or (0, 0, 0, 0), pixels, handle)
        densities = view.densities(handle)
        colours = handle.colours() if handle.states() > 2 else [PAPER, INK]
        heading = heading_of(handle, view.left, view.top)
    inks = Inks.of(colours, view.scale)
    if view.scale or view.is_hexagonal or len(colours) > 2:
        inks = inks._replace(palette=(inks.palette + bytes(NEEDS_CAPTION))[: 3 * PALETTE_SIZE])
    names = [bytes(colour).hex() for colour in colours]
    image, side = view.draw(densities, pixels, inks), view.square_pixels(pixels)
    return image, Caption(heading, view.scale, view.is_hexagonal, image.size, side, names)


def picture_file(handle: Handle, format: str, pixels: int = 1024) -> bytes:
    """A "png", which has its caption, or a "gif"."""
    image, caption = picture(handle, pixels)
    texts, buffer = PngInfo(), io.BytesIO()
    texts.add_text(KEYWORD, caption.to_text())
    image.save(buffer, format, pnginfo=texts)
    return buffer.getvalue()
