"""Decodes a PNG of any mode to the colours that it shows on white paper."""

from __future__ import annotations

import io
import struct
import zlib
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngImageFile

from life._core.values import default_memory
from life._errors import SeedError, TooBigError
from life._pictures.options import MAX_PIXELS
from life._pictures.tag import KEYWORD, NEEDS_TAG, Tag
from life._pictures.themes import PALETTE_SIZE

if TYPE_CHECKING:
    from numpy.typing import NDArray

WORKING_BYTES_PER_PIXEL = 16
WHITE = 0xFFFFFF
SIGNATURE_BYTES = 8
CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}  # by colour type: grey, RGB, palette, grey and alpha, RGBA


class Picture(NamedTuple):
    """A colour is the number 0xRRGGBB."""

    pixels: NDArray[np.uint32]
    colours: set[int]
    tag: Tag | None
    needs_tag: bool
    has_clear_pixels: bool


def number_of(colour: Any) -> int:
    """From its red, green and blue."""
    return int.from_bytes(bytes(colour), "big")


def decode(data: bytes | bytearray) -> Picture:
    image = _open(data)
    tag = Tag.from_text(image.info[KEYWORD]) if KEYWORD in image.info else None
    needs_tag = image.mode == "P" and tuple((image.getpalette() or [])[-3:]) == NEEDS_TAG
    drawn = _to_rgba(image)
    shown = Image.new("RGB", image.size, "white")
    shown.paste(drawn, mask=drawn)
    counts = shown.getcolors(PALETTE_SIZE)
    if counts is None:
        raise SeedError("the picture has many colours, as a photograph does: a seed is black and white")
    pixels = np.frombuffer(shown.tobytes("raw", "BGRX"), "<u4").reshape(image.height, image.width) & WHITE
    colours = {number_of(colour) for _, colour in counts}
    opacities = drawn.getchannel("A").getextrema()
    return Picture(pixels, colours, tag, needs_tag, has_clear_pixels=opacities == (0, 255))


def _open(data: bytes | bytearray) -> Image.Image:
    # Image.open would apply Pillow's own limit, which is below the size of our largest pictures.
    try:
        image = PngImageFile(io.BytesIO(data))
        most = min(MAX_PIXELS**2, default_memory() // WORKING_BYTES_PER_PIXEL)
        if image.width * image.height > most:
            raise TooBigError(
                f"the {image.width}x{image.height} picture is over the limit of {most:,} pixels"
            )
        if image.n_frames > 1:
            raise SeedError("the picture is an animation: save one frame of it")
        PngImageFile(io.BytesIO(data)).verify()  # decoding alone checks no checksum of the pixels
        _check_rows(data)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    except (TooBigError, SeedError):
        raise
    except (OSError, SyntaxError, ValueError, EOFError, LookupError, struct.error, zlib.error):
        raise SeedError("the PNG is damaged or cut short: save or fetch the file again") from None
    return image


def _check_rows(data: bytes | bytearray) -> None:
    """If the pixels end before the last row, Pillow leaves the rest black, which here would be alive."""
    width, height, depth, colour_type = struct.unpack_from(">8xIIBB", data, SIGNATURE_BYTES)
    missing = height * (1 + (width * depth * CHANNELS[colour_type] + 7) // 8)  # a row opens with its filter
    start, inflater = SIGNATURE_BYTES, zlib.decompressobj()
    while missing:
        length, kind = struct.unpack_from(">I4s", data, start)
        if kind == b"IEND":
            raise EOFError
        if kind == b"IDAT":
            missing -= len(inflater.decompress(data[start + 8 : start + 8 + length], missing))
        start += length + 12  # with its length, kind and checksum


def _to_rgba(image: Image.Image) -> Image.Image:
    """Pillow would clip 16-bit greys. Rounding them up keeps the darkest apart from black."""
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    deep = np.asarray(image, np.int32)
    greys = ((deep + 256) // 257).astype(np.uint8)
    opacity = np.where(deep == image.info.get("transparency", -1), np.uint8(0), np.uint8(255))
    return Image.fromarray(np.dstack([greys, greys, greys, opacity]))
