"""Draws a universe in pixels."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from life._geometry import holds
from life._pictures.tag import KEYWORD, NEEDS_TAG, Tag, heading_of
from life._pictures.themes import LIGHT, PALETTE_SIZE, Inks, state_colours
from life._pictures.view import Layout

if TYPE_CHECKING:
    from life._binding.handle import Handle
    from life._pictures.options import Options


DEFLATE_LEVEL = 4  # on a soup, the usual 6 takes up to four times as long to save a few percent


def paint(numbers: bytes | bytearray, layout: Layout, grid: int) -> Image.Image:
    """From the places in the palette of each of the view's squares, and of the lines. Add the palette."""
    view, side, has_grid = layout
    if view.is_hexagonal:
        from life._pictures import honeycomb  # which needs NumPy

        return Image.fromarray(honeycomb.paint(numbers, layout, grid))
    image = Image.frombytes("L", (view.width, view.height), numbers)
    if not has_grid:
        return image if side == 1 else _resized(image, view.width * side, view.height * side)
    width, line = view.width * side, bytes([grid])
    rows = bytearray(_resized(image, width, view.height).tobytes())
    rows[::side] = line * len(numbers)
    across = line * (width + 1)
    bands = ((rows[start : start + width] + line) * (side - 1) for start in range(0, len(rows), width))
    return Image.frombytes("L", (width + 1, view.height * side + 1), across.join([b"", *bands, b""]))


def _resized(image: Image.Image, width: int, height: int) -> Image.Image:
    return image.resize((width, height), Image.Resampling.NEAREST)


def picture(handle: Handle, options: Options) -> tuple[Image.Image, Tag]:
    with handle:
        view, side, has_grid = layout = Layout.of(handle, options)
        squares = view.squares(handle)
        heading = heading_of(handle, view.left, view.top, is_part=options.crop is not None)
        inks, colours = Inks.of(handle, options.theme, view.scale > 0), state_colours(handle, options.theme)
        is_cropped = options.crop is not None and not holds(options.crop, handle.bounds() or options.crop)
    is_usual = options.theme in (None, LIGHT) and not options.crop and (has_grid or not options.cell)
    speaks_for_itself = is_usual and not (view.scale or view.is_hexagonal or len(colours) > 2)
    numbers = inks.places_of(squares)
    # Many states in print could pass for black and white, so a full palette gives up an unused last colour.
    room = PALETTE_SIZE - bool(options.theme and PALETTE_SIZE - 1 not in numbers)
    marked = (inks.palette[: 3 * room] + bytes(NEEDS_TAG))[: 3 * PALETTE_SIZE]
    image = paint(numbers, layout, inks.grid)
    image.putpalette(inks.palette if speaks_for_itself else marked)
    names = [bytes(colour).hex() for colour in colours]
    return image, Tag(heading, view.scale, view.is_hexagonal, image.size, side, names, is_cropped)


def picture_file(handle: Handle, format: str, options: Options) -> bytes:
    """A "png", which has its tag, or a "gif"."""
    image, tag = picture(handle, options)
    texts, buffer = PngInfo(), io.BytesIO()
    texts.add_text(KEYWORD, tag.to_text())
    image.save(buffer, format, pnginfo=texts, compress_level=DEFLATE_LEVEL)
    return buffer.getvalue()
