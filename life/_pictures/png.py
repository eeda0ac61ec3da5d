"""The tag in our own PNGs, and decoding one of any mode to the colours that it shows on white paper."""

from __future__ import annotations

import io
import json
import struct
import zlib
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngImageFile

from life._binding import formats
from life._binding.values import default_memory
from life._errors import SeedError, TooBigError
from life._pictures.options import MAX_PIXELS
from life._pictures.themes import PALETTE_SIZE

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._binding.handle import Handle

KEYWORD = "life-engine"
WORKING_BYTES_PER_PIXEL = 16
WHITE = 0xFFFFFF
SIGNATURE_BYTES = 8
CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}  # by colour type: grey, RGB, palette, grey and alpha, RGBA


# Whoever saves our Pillow image keeps its palette, but writes no tag. So this unused colour ends the
# palette of a picture whose pixels alone could be misread.
NEEDS_TAG = (1, 2, 3)


class Tag(NamedTuple):
    """What a saved picture says of itself, in a text chunk."""

    heading: str  # all but the cells, as a PBM's comments give it
    scale: int  # a square stands for 2^scale cells each way
    is_hexagonal: bool
    size: tuple[int, int]  # the width and height in pixels, by which resizing shows
    cell_pixels: int
    colours: list[str]  # of each state, as rrggbb
    is_cropped: bool = False  # whether there were live cells outside it

    def to_text(self) -> str:
        fields = self._asdict()
        if not self.is_cropped:
            del fields["is_cropped"]
        return json.dumps(fields)

    @classmethod
    def from_text(cls, text: str) -> Tag:
        try:
            fields = json.loads(text)
            colours = [f"{int(colour, 16) & 0xFFFFFF:06x}" for colour in fields["colours"]]
            scale, side = int(fields["scale"]), max(1, int(fields["cell_pixels"]))
            width, height = fields["size"]
            is_hexagonal, is_cropped = bool(fields["is_hexagonal"]), bool(fields.get("is_cropped"))
            return cls(
                str(fields["heading"]), scale, is_hexagonal, (width, height), side, colours, is_cropped
            )
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise SeedError(f"the picture's {KEYWORD} text is damaged: save the file again") from None


def heading_of(handle: Handle, left: int, top: int, is_part: bool) -> str:
    """For a picture whose top-left cell is at (left, top). The whole of a field needs no position."""
    info = handle.info()
    position = f"#P {left - info.width // 2} {top - info.height // 2}\n"
    return formats.to_bytes(handle, "tags").decode() + position * (is_part or not info.is_field)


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
