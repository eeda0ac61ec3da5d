"""Building patterns, as far as C does it."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING

from life._core.calls import Sink, call_monitored
from life._core.handle import Handle, in_locking_order
from life._core.native import ffi, lib
from life._core.values import from_life_int

if TYPE_CHECKING:
    from collections.abc import Sequence

OPERATIONS: dict[str, int] = {
    "|": lib.KEEP_FIRST_ONLY | lib.KEEP_SECOND_ONLY | lib.KEEP_BOTH,
    "&": lib.KEEP_BOTH,
    "^": lib.KEEP_FIRST_ONLY | lib.KEEP_SECOND_ONLY,
    "-": lib.KEEP_FIRST_ONLY,
}
PIECE_SIDE: int = lib.FIND_PIECE_SIDE
MAX_REACH: int = lib.FIND_MAX_REACH


def add_cells(handle: Handle, pairs: object) -> None:
    """From a buffer of 64-bit integers, with x, y for each."""
    buffer = ffi.from_buffer("int64_t[]", pairs)
    handle.call(lib.workbench_add_cells, buffer, len(buffer) // 2)


def combined(first: Handle, second: Handle, operation: str) -> Handle:
    """A new universe like the first. The operation is | & ^ or -."""
    one, other = in_locking_order(first, second)
    with one, other, first as ours, second as theirs:
        result = Handle.made_by(
            lib.workbench_combine, ours, theirs, OPERATIONS[operation], settings=first.settings
        )
    result.search = first.search
    return result


def digest_sums(handle: Handle) -> list[list[int]]:
    """A few numbers for each orientation, the present one first."""
    count: int = lib.DIGEST_PRIMES
    sums = ffi.new("uint32_t[]", lib.DIGEST_VIEWS * count)
    handle.call(lib.workbench_digest, sums)
    return [list(sums[start : start + count]) for start in range(0, len(sums), count)]


def find(handle: Handle, stencils: Sequence[bytes], most: int) -> list[tuple[int, int, int]]:
    """A stencil is a 32-bit dx, dy and state for each probe. A fit is x, y and the stencil's index."""
    probes = ffi.from_buffer("probe[]", b"".join(stencils))
    ends = ffi.new("size_t[]", list(accumulate(len(each) // ffi.sizeof("probe") for each in stencils)))
    request = ffi.new("find_request *", [probes, ends, len(stencils), most])
    fits: list[tuple[int, int, int]] = []

    def take(piece: bytes) -> None:
        fit = ffi.from_buffer("stencil_fit *", piece)
        fits.append((from_life_int(fit.x), from_life_int(fit.y), fit.stencil))

    listener = Sink(take)
    handle.call(lib.workbench_find, request, listener.pointer, caller=call_monitored)
    return fits
