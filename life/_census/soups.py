"""Where soups come from: a random number, a root as on Catagolue, or the user's own array."""

from __future__ import annotations

import hashlib
import struct
from typing import TYPE_CHECKING, NamedTuple

from life._census.symmetries import stencil_of
from life._core.census import Sowing, drawn_bits
from life._errors import LifeTypeError, LifeValueError

if TYPE_CHECKING:
    from life._census.own_soups import OwnSoups

# Catagolue numbers a byte's bits from the high end, and the core from the low.
_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Source(NamedTuple):
    """It has either `rng` or `root` with a symmetry, or else `own`."""

    rng: int | None
    root: str | None
    symmetry: str | None
    own: OwnSoups | None = None

    def sowing(self, numbers: range) -> Sowing:
        if self.own is not None:
            return self.own.sowing(numbers)
        if self.symmetry is None:
            raise LifeValueError("these soups came from an array, which a saved census does not hold")
        if self.root is None:
            return Sowing(numbers, stencil_of(self.symmetry, False), rng=self.rng or 0)
        root = self.root.encode()
        digests = b"".join([hashlib.sha256(b"%b%d" % (root, number)).digest() for number in numbers])
        stencil = stencil_of(self.symmetry, self.root.startswith("l_"))
        return Sowing(numbers, stencil, bits=digests.translate(_BITS_REVERSED))

    def cells(self, number: int) -> set[tuple[int, int]]:
        """Each as x and y."""
        soup = self.sowing(range(number, number + 1))
        bits = soup.bits or drawn_bits(soup.rng, number)
        return {
            (x, y) for bit, x, y in struct.iter_unpack("3i", soup.stencil) if bits[bit // 8] >> bit % 8 & 1
        }


def root_text(root: object) -> str:
    if not isinstance(root, str):
        raise LifeTypeError(f"root must be a str, not {type(root).__name__}")
    if not root or not root.isprintable():
        raise LifeValueError(f"a root is some printable text, such as k_example, and not {root!r:.40}")
    return root
