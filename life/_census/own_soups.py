"""Soups from the user's array, with a bit for each cell.

A pickled Census of such soups names OwnSoups here, so its place and its fields are a stored format.
"""

from __future__ import annotations

import hashlib
import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from life._binding.census import SoupBatch
from life._binding.rules import LIFE, RuleLike, parse_rule
from life._errors import LifeValueError, TooBigError
from life._ndarrays import as_bytes, as_numbers, check_no_channel, without_marks

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MAX_CELLS = 1 << 22  # in one soup


class OwnSoups(NamedTuple):
    height: int
    width: int
    numbers: range
    bits: bytes  # of those soups, each from the start of a byte

    def part(self, numbers: range) -> OwnSoups:
        size, first = len(self.bits) // len(self.numbers), numbers.start - self.numbers.start
        return self._replace(numbers=numbers, bits=self.bits[first * size : (first + len(numbers)) * size])

    def soup_batch(self, numbers: range) -> SoupBatch:
        if numbers.stop > self.numbers.stop:
            raise LifeValueError(f"there is no soup {numbers[-1]}: the array had {len(self.numbers):,}")
        bits = np.arange(self.height * self.width, dtype=np.int32)
        layout = np.stack([bits, bits % self.width, bits // self.width], axis=1)
        return SoupBatch(numbers, layout.tobytes(), bits=self.part(numbers).bits)

    def digest(self) -> str:
        return hashlib.sha256(b"%dx%d:%b" % (self.width, self.height, self.bits)).hexdigest()


def own_soups(array: ArrayLike, rule: RuleLike = LIFE) -> OwnSoups:
    """Soups are numbered in the order of the batch axes, as `reshape(-1, height, width)` has them."""
    cells = as_numbers(array)
    if cells.ndim < 3:
        way_out = ": for one soup, pass array[None]" if cells.ndim == 2 else ""
        raise LifeValueError(
            f"an array of soups has the shape (soups, rows, columns), not {cells.shape}{way_out}"
        )
    check_no_channel(cells.shape, ", or for such narrow soups array.swapaxes(-1, -2)")
    given = parse_rule(rule)
    cells = without_marks(cells, given.states if given.has_marks else given.marked_states)
    if given.has_objects and given.states > 2 and (cells > 1).any():
        raise LifeValueError("a soup has no dying cells, but this array has states above 1: pass array == 1")
    *batch, height, width = cells.shape
    if not height or not width:
        raise LifeValueError(f"a soup needs rows and columns, but the shape is {cells.shape}")
    if height * width > MAX_CELLS:
        raise TooBigError(f"a soup may have at most {MAX_CELLS:,} cells, not {width}x{height}")
    rows = as_bytes(cells, 2).reshape(math.prod(batch), height * width)
    return OwnSoups(height, width, range(len(rows)), np.packbits(rows, axis=1, bitorder="little").tobytes())
