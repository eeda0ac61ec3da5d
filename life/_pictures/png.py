"""Decodes a PNG of any mode to the colours that it shows on white paper."""

from __future__ import annotations

import io
import struct
import zlib
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngImageFile

from life._binding.values import default_memory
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
    """A colour is the number 0xRRGGBB. Pixels of one colour have one code, such as a place in a palette."""

    pixels: NDArray[Any]
    codes: dict[int, int]  # of each colour that it has
    tag: Tag | None
    needs_tag: bool
    has_clear_pixels: bool

    def having(self, colour: int) -> NDArray[np.bool_]:
        return self.pixels == self.codes[colour] if colour in self.codes else np.zeros_like(self.pixels, bool)


def number_of(colour: Any) -> int:
    """From its red, green and blue."""
    return int.from_bytes(bytes(colour), "big")


def decode(data: bytes | bytearray) -> Picture:
    image = _open(data)
    tag = Tag.from_text(image.info[KEYWORD]) if KEYWORD in image.info else None
    needs_tag = image.mode == "P" and tuple((image.getpalette() or [])[-3:]) == NEEDS_TAG
    if image.mode not in ("1", "L", "P"):
        shown, colours, has_clear_pixels = _shown(image)
        return Picture(shown, {colour: colour for colour in colours}, tag, needs_tag, has_clear_pixels)
    # Only a pixel of each value need be converted.
    pixels = np.asarray(image).view(np.uint8)
    values = _values_in(pixels)
    sample = image.crop((0, 0, len(values), 1))
    sample.putdata(values)
    (shown,), _, has_clear_pixels = _shown(sample)
    codes = dict(zip(shown.tolist(), values, strict=True))
    if len(codes) < len(values):
        merged = np.zeros(PALETTE_SIZE, np.uint8)
        merged[values] = [codes[colour] for colour in shown.tolist()]
        pixels = merged[pixels]
    return Picture(pixels, codes, tag, needs_tag, has_clear_pixels)


def _values_in(pixels: NDArray[np.uint8]) -> list[int]:
    """Most seeds have only their least and their greatest, which is far quicker to see than to count."""
    least, greatest = int(pixels.min()), int(pixels.max())
    if greatest - least < 2 or (pixels - np.uint8(least + 1)).min() == greatest - least - 1:
        return sorted({least, greatest})
    return [value for value, count in enumerate(Image.fromarray(pixels).histogram()) if count]


def _shown(image: Image.Image) -> tuple[NDArray[np.uint32], set[int], bool]:
    """The colour of each pixel, all those colours, and whether some pixels are clear and some opaque."""
    drawn = _to_rgba(image)
    shown = Image.new("RGB", image.size, "white")
    shown.paste(drawn, mask=drawn)
    counts = shown.getcolors(PALETTE_SIZE)
    if counts is None:
        raise SeedError("the picture has many colours, as a photograph does: a seed is black and white")
    pixels = np.frombuffer(shown.tobytes("raw", "BGRX"), "<u4").reshape(image.height, image.width) & WHITE
    return pixels, {number_of(colour) for _, colour in counts}, drawn.getchannel("A").getextrema() == (0, 255)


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
        _check_whole(data)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    except (TooBigError, SeedError):
        raise
    except (OSError, SyntaxError, ValueError, EOFError, LookupError, struct.error, zlib.error):
        raise SeedError("the PNG is damaged or cut short: save or fetch the file again") from None
    return image


def _check_whole(data: bytes | bytearray) -> None:
    """Decoding checks no checksum of the pixels, and leaves any missing rows black, which would be alive."""
    width, height, depth, colour_type = struct.unpack_from(">8xIIBB", data, SIGNATURE_BYTES)
    missing = height * (1 + (width * depth * CHANNELS[colour_type] + 7) // 8)  # a row opens with its filter
    rest, inflater = memoryview(data)[SIGNATURE_BYTES:], zlib.decompressobj()
    while bytes(rest[4:8]) != b"IEND":
        length, kind = struct.unpack_from(">I4s", rest)
        end = 8 + length
        if struct.unpack_from(">I", rest, end) != (zlib.crc32(rest[4:end]),):
            raise ValueError
        if kind == b"IDAT" and missing:
            missing -= len(inflater.decompress(rest[8:end], missing))
        rest = rest[end + 4 :]
    if missing:
        raise EOFError


def _to_rgba(image: Image.Image) -> Image.Image:
    """Pillow would clip 16-bit greys. Rounding them up keeps the darkest apart from black."""
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    deep = np.asarray(image, np.int32)
    greys = ((deep + 256) // 257).astype(np.uint8)
    opacity = np.where(deep == image.info.get("transparency", -1), np.uint8(0), np.uint8(255))
    return Image.fromarray(np.dstack([greys, greys, greys, opacity]))
