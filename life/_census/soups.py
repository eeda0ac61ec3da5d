"""Makes soups, from a random number, a root as on Catagolue, or the user's own array.

Catagolue's 20 symmetries say which cells each of a soup's 256 bits brings to life. Bit i starts as the cell
(i mod w, i div w). Its images under the symmetry's maps are added until none is new.
"""

from __future__ import annotations

import hashlib
import struct
from array import array
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from life._binding.census import SOUP_BYTES, SoupBatch, drawn_bits
from life._errors import LifeTypeError, LifeValueError

if TYPE_CHECKING:
    from life._census.own_soups import OwnSoups

Cell = tuple[int, int]
Map = Callable[[int, int], Cell]
Start = Callable[[int, int], list[Cell]]

PLAIN = "C1"


def _every_cell(x: int, y: int) -> list[Cell]:
    return [(x, y)]


def _upper_triangle(x: int, y: int) -> list[Cell]:
    return [(x, y)] if x >= y else []


def _both_triangles(move_lower: Map) -> Start:
    return lambda x, y: _upper_triangle(x, y) + ([move_lower(x, y)] if x <= y else [])


def _transpose(x: int, y: int) -> Cell:
    return y, x


def _turn_about_cell(x: int, y: int) -> Cell:
    return y, -x


def _turn_about_corner(x: int, y: int) -> Cell:
    return y, -1 - x


class Symmetry(NamedTuple):
    maps: tuple[Map, ...] = ()
    start: Start = _every_cell
    width: int = 16


SYMMETRIES = {
    PLAIN: Symmetry(),
    "C2_1": Symmetry((lambda x, y: (-x, -y),)),
    "C2_2": Symmetry((lambda x, y: (-x, -1 - y),)),
    "C2_4": Symmetry((lambda x, y: (-1 - x, -1 - y),)),
    "C4_1": Symmetry((_turn_about_cell,)),
    "C4_4": Symmetry((_turn_about_corner,)),
    "D2_+1": Symmetry((lambda x, y: (x, -y),)),
    "D2_+2": Symmetry((lambda x, y: (x, -1 - y),)),
    "D2_x": Symmetry((_transpose,), _upper_triangle),
    "D4_+1": Symmetry((lambda x, y: (-x, y), lambda x, y: (x, -y))),
    "D4_+2": Symmetry((lambda x, y: (-1 - x, y), lambda x, y: (x, -y))),
    "D4_+4": Symmetry((lambda x, y: (-1 - x, y), lambda x, y: (x, -1 - y))),
    "D4_x1": Symmetry((_transpose, lambda x, y: (-y, -x)), _both_triangles(_turn_about_cell)),
    "D4_x4": Symmetry((_transpose, lambda x, y: (-1 - y, -1 - x)), _both_triangles(_turn_about_corner)),
    "D8_1": Symmetry((_transpose, _turn_about_cell), _upper_triangle),
    "D8_4": Symmetry((_transpose, _turn_about_corner), _upper_triangle),
    "8x32": Symmetry(width=32),
    "4x64": Symmetry(width=64),
    "2x128": Symmetry(width=128),
    "1x256": Symmetry(width=256),
}
# Catagolue's roots that start with l_ make this one differently.
L_ROOT_SYMMETRIES = SYMMETRIES | {"C2_2": Symmetry((lambda x, y: (-1 - x, -y),))}


def symmetry_name(text: object) -> str:
    """As Catagolue spells it, whatever its case."""
    if not isinstance(text, str):
        raise LifeTypeError(f"symmetry must be a str, such as 'D8_1', not {type(text).__name__}")
    for name in SYMMETRIES:
        if name.lower() == text.strip().lower():
            return name
    raise LifeValueError(f"{text!r:.40} is not a symmetry: choose from {', '.join(SYMMETRIES)}")


@cache
def layout_of(name: str, is_l_root: bool) -> bytes:
    """Each bit with each of its cells, as the three numbers of a life_soup_cell."""
    maps, start, width = (L_ROOT_SYMMETRIES if is_l_root else SYMMETRIES)[name]
    layout = array("i")
    for bit in range(8 * SOUP_BYTES):
        cells = start(bit % width, bit // width)
        for cell in cells:  # the list grows on the way
            cells += [image for image in dict.fromkeys(move(*cell) for move in maps) if image not in cells]
            layout.extend((bit, *cell))
    return layout.tobytes()


# Catagolue numbers a byte's bits from the high end, and the core from the low.
_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Source(NamedTuple):
    """It has either `rng` or `root` with a symmetry, or else `own`."""

    rng: int | None
    root: str | None
    symmetry: str | None
    own: OwnSoups | None = None

    def soup_batch(self, numbers: range) -> SoupBatch:
        if self.own is not None:
            return self.own.soup_batch(numbers)
        if self.symmetry is None:
            raise LifeValueError("these soups came from an array, which a saved census does not hold")
        if self.root is None:
            return SoupBatch(numbers, layout_of(self.symmetry, False), rng=self.rng or 0)
        root = self.root.encode()
        digests = b"".join([hashlib.sha256(b"%b%d" % (root, number)).digest() for number in numbers])
        layout = layout_of(self.symmetry, self.root.startswith("l_"))
        return SoupBatch(numbers, layout, bits=digests.translate(_BITS_REVERSED))

    def cells(self, number: int) -> set[tuple[int, int]]:
        """Each as x and y."""
        soup = self.soup_batch(range(number, number + 1))
        bits = soup.bits or drawn_bits(soup.rng, number)
        return {
            (x, y) for bit, x, y in struct.iter_unpack("3i", soup.layout) if bits[bit // 8] >> bit % 8 & 1
        }


def root_text(root: object) -> str:
    if not isinstance(root, str):
        raise LifeTypeError(f"root must be a str, not {type(root).__name__}")
    if not root or not root.isprintable():
        raise LifeValueError(f"a root is some printable text, such as k_example, and not {root!r:.40}")
    return root
