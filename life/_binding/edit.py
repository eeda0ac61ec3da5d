"""Copies of a universe that are empty, moved, cropped or combined. None costs by area."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain

from life._binding.calls import ffi, lib
from life._binding.handle import Handle, in_locking_order
from life._binding.values import PLANE, Grid, Settings
from life._geometry import UPRIGHT, Box, Cell, Orientation, Shift, is_empty, overlap

SCRATCH = Settings("tiles")
OPERATIONS: dict[str, int] = {
    "|": lib.LIFE_KEEP_FIRST_ONLY | lib.LIFE_KEEP_SECOND_ONLY | lib.LIFE_KEEP_BOTH,
    "&": lib.LIFE_KEEP_BOTH,
    "^": lib.LIFE_KEEP_FIRST_ONLY | lib.LIFE_KEEP_SECOND_ONLY,
    "-": lib.LIFE_KEEP_FIRST_ONLY,
}


def empty_like(handle: Handle, grid: Grid | None = None, settings: Settings | None = None) -> Handle:
    """With its rule, generation and background, and by default with its grid and settings."""
    with handle:
        info = handle.info()
        blank = Handle.empty(handle.rule(), grid or info, settings or handle.settings)
    blank.search = handle.search
    blank.set_generation(info.generation)
    blank.set_phase(info.is_in_odd_phase)
    return blank


def plane_of(cells: Sequence[Cell], like: Handle, states: Iterable[int] = ()) -> Handle:
    """Without `states`, each cell is in state 1."""
    plane = empty_like(like, PLANE, SCRATCH)
    plane.add_cells(array("q", chain.from_iterable(cells)))
    for (x, y), state in zip(cells, states, strict=False):
        if state > 1:
            plane.set_cells((x, y, 1, 1), bytes([state]))
    return plane


def moved(handle: Handle, dx: int, dy: int, turn: Orientation = UPRIGHT) -> Handle:
    """Turned about (0, 0), with its grid, and then shifted."""
    with handle:
        info = handle.info()
        result = empty_like(handle, info if turn == UPRIGHT else info.turned(turn))
        result.place(handle, dx, dy, turn)
    result.set_text(info.name, info.comments)
    return result


def way_back(handle: Handle, turn: Orientation) -> Shift:
    """The shift that puts the top-left corner back after a turn. A field takes its axes with it."""
    box = handle.extent() or (0, 0, 0, 0)
    left, top, _, _ = turn.box(box)
    x, y = box[1::-1] if turn.transpose and any(handle.size()) else box[:2]
    return x - left, y - top


def turned(handle: Handle, turn: Orientation) -> Handle:
    """The top-left corner of the field, or of the bounds, stays where it is."""
    with handle:
        return moved(handle, *way_back(handle, turn), turn)


def cropped(handle: Handle, box: Box) -> Handle:
    """Only the cells in the box, where they are."""
    result = handle.copy()
    erase_outside(result, box)
    return result


def erase_outside(handle: Handle, box: Box) -> None:
    if bounds := handle.bounds():
        left, top, right, bottom = bounds
        for outside in (
            (left, top, box[0] - 1, bottom),
            (left, top, right, box[1] - 1),
            (box[2] + 1, top, right, bottom),
            (left, box[3] + 1, right, bottom),
        ):
            if not is_empty(erased := overlap(outside, bounds)):
                handle.erase(erased)


def combined(first: Handle, second: Handle, operation: str) -> Handle:
    """A new universe like the first. The operation is | & ^ or -."""
    one, other = in_locking_order(first, second)
    with one, other, first as ours, second as theirs:
        result = Handle.made_by(
            lib.life_combine, ours, theirs, OPERATIONS[operation], settings=first.settings
        )
    result.search = first.search
    return result


def digest_sums(handle: Handle) -> list[list[int]]:
    """A few numbers for each orientation, the present one first."""
    count: int = lib.LIFE_DIGEST_PRIMES
    sums = ffi.new("uint32_t[]", lib.LIFE_DIGEST_VIEWS * count)
    handle.call(lib.life_digest, sums)
    return [list(sums[start : start + count]) for start in range(0, len(sums), count)]
