"""Copies of a universe that are empty, moved, cropped or combined. None costs by area."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain

from life._binding.calls import ffi, from_life_int, lib
from life._binding.handle import Handle, c_transform, from_c_box
from life._binding.values import PLANE, Grid, Settings
from life._geometry import UPRIGHT, Box, Cell, Orientation, is_empty, overlap

SCRATCH = Settings("tiles")
OPERATIONS: dict[str, int] = {
    "|": lib.LIFE_KEEP_FIRST_ONLY | lib.LIFE_KEEP_SECOND_ONLY | lib.LIFE_KEEP_BOTH,
    "&": lib.LIFE_KEEP_BOTH,
    "^": lib.LIFE_KEEP_FIRST_ONLY | lib.LIFE_KEEP_SECOND_ONLY,
    "-": lib.LIFE_KEEP_FIRST_ONLY,
}


def empty_like(handle: Handle, grid: Grid | None = None, settings: Settings | None = None) -> Handle:
    """With its rule, generation and background, and by default with its grid and settings."""
    c_grid, options = grid.to_c() if grid else ffi.NULL, settings.to_c() if settings else ffi.NULL
    blank = handle.derived(lib.life_create_like, c_grid, options)
    blank.settings = settings or handle.settings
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
    return handle.derived(lib.life_copy_moved, c_transform(turn, dx, dy))


def turned(handle: Handle, turn: Orientation) -> Handle:
    """The top-left corner of the field, or of the bounds, stays where it is."""
    return handle.derived(lib.life_copy_turned, *turn)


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
    return first.derived(lib.life_combine, OPERATIONS[operation], other=second)


def digest_parts(handle: Handle, *, is_oriented: bool) -> tuple[int, Box | None, list[int]]:
    """The count of cells that are not 0, their bounds, and their hash as they lie, or else the least one."""
    parts = ffi.new("life_digest_parts *")
    handle.call(lib.life_digest, 1 if is_oriented else lib.LIFE_DIGEST_VIEWS, parts)
    sums = list(parts.sums[0]) if is_oriented else min(map(list, parts.sums))
    return from_life_int(parts.occupied), from_c_box(parts.bounds), sums
