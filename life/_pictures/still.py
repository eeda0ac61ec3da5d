"""Draws a universe in pixels."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from life._geometry import holds
from life._pictures import honeycomb
from life._pictures.png import KEYWORD, NEEDS_TAG, Tag, heading_of
from life._pictures.themes import LIGHT, PALETTE_SIZE, Inks, state_colours
from life._pictures.view import Layout

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._binding.handle import Handle
    from life._pictures.options import Options


def paint(densities: NDArray[np.uint8], layout: Layout, inks: Inks) -> NDArray[np.uint8]:
    """Each pixel's place in the palette."""
    lay_out, outlines = (
        (honeycomb.hexagons, honeycomb.outlines) if layout.view.is_hexagonal else (_squares, _outlines)
    )
    pixels = lay_out(inks.numbers[densities], layout.side)
    if layout.has_grid:
        height, width = densities.shape
        pixels = np.pad(pixels, (0, 1))
        np.copyto(pixels, np.uint8(inks.grid), where=outlines(width, height, layout.side))
    return pixels


def _squares(cells: NDArray[np.uint8], side: int) -> NDArray[np.uint8]:
    return cells.repeat(side, axis=0).repeat(side, axis=1)


def _outlines(width: int, height: int, side: int) -> NDArray[np.bool_]:
    rows, columns = (np.arange(count * side + 1) % side == 0 for count in (height, width))
    lines: NDArray[np.bool_] = np.logical_or.outer(rows, columns)
    return lines


def image_of(pixels: NDArray[np.uint8], palette: bytes) -> Image.Image:
    image = Image.fromarray(pixels)
    image.putpalette(palette)
    return image


def picture(handle: Handle, options: Options) -> tuple[Image.Image, Tag]:
    with handle:
        view, side, has_grid = layout = Layout.of(handle, options)
        densities = view.densities(handle)
        heading = heading_of(handle, view.left, view.top, is_part=options.crop is not None)
        inks, colours = Inks.of(handle, options.theme, view.scale > 0), state_colours(handle, options.theme)
        is_cropped = options.crop is not None and not holds(options.crop, handle.bounds() or options.crop)
    is_usual = options.theme in (None, LIGHT) and not options.crop and (has_grid or not options.cell)
    speaks_for_itself = is_usual and not (view.scale or view.is_hexagonal or len(colours) > 2)
    pixels = paint(densities, layout, inks)
    # Many states in print could pass for black and white, so a full palette gives up an unused last colour.
    room = PALETTE_SIZE - bool(options.theme and pixels.max() < PALETTE_SIZE - 1)
    marked = (inks.palette[: 3 * room] + bytes(NEEDS_TAG))[: 3 * PALETTE_SIZE]
    image = image_of(pixels, inks.palette if speaks_for_itself else marked)
    names = [bytes(colour).hex() for colour in colours]
    return image, Tag(heading, view.scale, view.is_hexagonal, image.size, side, names, is_cropped)


def picture_file(handle: Handle, format: str, options: Options) -> bytes:
    """A "png", which has its tag, or a "gif"."""
    image, tag = picture(handle, options)
    texts, buffer = PngInfo(), io.BytesIO()
    texts.add_text(KEYWORD, tag.to_text())
    image.save(buffer, format, pnginfo=texts)
    return buffer.getvalue()
