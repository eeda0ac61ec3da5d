"""The three ways to turn dots into characters.

A dot is one byte: a cell's state or, zoomed out, the density of a square of cells (0 to 255). A frame has
up to 80,000 of them, so whole rows are converted at once, with `translate` and with integers as bit vectors.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Style:
    name: str
    across: int  # dots in a character
    down: int
    bits: tuple[int, ...]  # what each dot adds to the index of its character, row by row
    glyphs: str
    shades: str  # by the bit length of a density; empty where the dots are dithered instead
    bars: str  # for the graph, from empty to full
    lines: str  # horizontal, vertical, then the corners clockwise from the top left
    in_colour: bool = False  # whether the terminal can show a rule's colours

    def cells(self, dots: bytes, columns: int) -> list[str]:
        """Draws dots that are each alive or dead."""
        return _lines(self.indices(dots, columns), columns, self.glyphs)

    def densities(self, dots: bytes, columns: int, scale: int) -> list[str]:
        """Draws dots that are densities. A character with any life in it is never blank."""
        layers = self.layers(dots, columns)
        size = len(layers[0])
        if not self.shades:
            return _lines(self._dither(layers).to_bytes(size, "big"), columns, self.glyphs)
        densest = _merge(layer.translate(_levels(scale)) for layer in layers)
        return _lines(densest.to_bytes(size, "big").translate(_table(int.bit_length)), columns, self.shades)

    def indices(self, dots: bytes, columns: int) -> bytes:
        """A byte for each character, which is 0 where all its dots are."""
        layers = self.layers(dots, columns)
        return self._light(layers, [1] * len(layers)).to_bytes(len(layers[0]), "big")

    def layers(self, dots: bytes, columns: int) -> list[bytes]:
        """For each place within a character, the dot that every character has there."""
        width = columns * self.across
        rows = [dots[start : start + width] for start in range(0, len(dots), width)]
        return [
            b"".join(rows[y :: self.down])[x :: self.across]
            for y in range(self.down)
            for x in range(self.across)
        ]

    def _light(self, layers: Sequence[bytes], thresholds: Sequence[int]) -> int:
        steps = zip(layers, thresholds, self.bits, strict=True)
        return _merge(layer.translate(_step(threshold, bit)) for layer, threshold, bit in steps)

    def _dither(self, layers: Sequence[bytes]) -> int:
        """Lights more dots where it is denser. A character too faint for any keeps one of its own."""
        size = len(layers[0])
        lit = self._light(layers, DITHER_THRESHOLDS)
        unlit = lit.to_bytes(size, "big").translate(_table(_all_bits_if_zero))
        first = self._light(layers, [1] * len(layers)).to_bytes(size, "big").translate(_table(_lowest_bit))
        return lit | _merge([unlit]) & _merge([first])


# Settled Life has a density of about 7 in 255, so the steps are closest at the faint end.
DITHER_THRESHOLDS = (1, 8, 16, 2, 3, 12, 24, 5)

ASCII = Style("ascii", 1, 1, (1,), " #", " .,:;=+*#", " .:", "-|++++")
BLOCKS = Style("blocks", 1, 2, (1, 2), " ▀▄█", " ·░░▒▒▓▓█", " ▁▂▃▄▅▆▇█", "─│┌┐┘└")
BRAILLE = Style(
    "braille",
    2,
    4,
    (0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80),
    " " + "".join(map(chr, range(0x2801, 0x2900))),
    "",
    BLOCKS.bars,
    BLOCKS.lines,
)
STYLES = {style.name: style for style in (ASCII, BLOCKS, BRAILLE)}


def _lines(indices: bytes, columns: int, glyphs: str) -> list[str]:
    text = indices.decode("latin-1").translate(glyphs)
    return [text[start : start + columns] for start in range(0, len(text), columns)]


def _merge(layers: Iterable[bytes]) -> int:
    """The bitwise or of byte strings of one length."""
    merged = 0
    for layer in layers:
        merged |= int.from_bytes(layer, "big")
    return merged


@cache
def _table(convert: Callable[[int], int]) -> bytes:
    return bytes(map(convert, range(256)))


@cache
def _step(threshold: int, bit: int) -> bytes:
    return bytes(bit if dot >= threshold else 0 for dot in range(256))


@cache
def _levels(scale: int) -> bytes:
    """A shade from 0 to 8 for each density, as that many low bits, so that the or of two is the greater.

    One cell is a quarter of a 2x2 square, so near views have their densities stretched over the shades.
    """
    stretched = (math.ceil(255 * (density / 255) ** max(1, 3 / scale)) for density in range(256))
    return bytes((1 << density.bit_length()) - 1 for density in stretched)


def _lowest_bit(byte: int) -> int:
    return byte & -byte


def _all_bits_if_zero(byte: int) -> int:
    return 0 if byte else 255
