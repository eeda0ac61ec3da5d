"""Makes soups, from a random number, a root as on Catagolue, or the user's own array."""

from __future__ import annotations

import hashlib
import struct
from array import array
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from life._binding.census import SOUP_BYTES, SoupBatch, drawn_bits
from life._binding.rules import parse_rule
from life._errors import LifeTypeError, LifeValueError
from life._symmetries import Symmetry, symmetry_of

if TYPE_CHECKING:
    from life._census.own_soups import OwnSoups


def is_on_hexagons(rule: str) -> bool:
    """For a rule that a census can run."""
    return not parse_rule(rule).is_isotropic


@cache
def layout_of(symmetry: Symmetry) -> bytes:
    """Each bit with each of its cells, as the three numbers of a life_soup_cell."""
    triples = ((bit, *cell) for bit in range(8 * SOUP_BYTES) for cell in symmetry.cells_of(bit))
    return array("i", (number for triple in triples for number in triple)).tobytes()


# Catagolue numbers a byte's bits from the high end, and the core from the low.
_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Source(NamedTuple):
    """It has either `rng` or `root` with a symmetry, or else `own`."""

    rng: int | None
    root: str | None
    symmetry: str | None
    own: OwnSoups | None = None
    is_hexagonal: bool = False

    def soup_batch(self, numbers: range) -> SoupBatch:
        if self.own is not None:
            return self.own.soup_batch(numbers)
        if self.symmetry is None:
            raise LifeValueError("these soups came from an array, which a saved census does not hold")
        layout = layout_of(symmetry_of(self.symmetry, self.root or "", is_hexagonal=self.is_hexagonal))
        if self.root is None:
            return SoupBatch(numbers, layout, rng=self.rng or 0)
        root = self.root.encode()
        digests = b"".join([hashlib.sha256(b"%b%d" % (root, number)).digest() for number in numbers])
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
