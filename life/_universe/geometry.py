"""Copies of a universe that are turned about a point or run backwards, and its digest."""

from __future__ import annotations

from typing import Any

from life._analysis.cycles import cycle_of
from life._binding.edit import combined, digest_parts, moved
from life._binding.handle import Handle
from life._binding.values import whole_number
from life._errors import LifeTypeError, LifeValueError
from life._geometry import Orientation

DIGEST_BYTES = 16


def turned_about(handle: Handle, twice_x: int, twice_y: int, turn: Orientation) -> Handle:
    """The point is given doubled, since it may lie between cells."""
    turned_x, turned_y, _, _ = turn.box((twice_x, twice_y, twice_x, twice_y))
    (dx, odd_x), (dy, odd_y) = divmod(twice_x - turned_x, 2), divmod(twice_y - turned_y, 2)
    if odd_x or odd_y:
        raise LifeValueError(
            "a quarter turn about the side of a cell leaves the grid: give a cell, or a corner"
        )
    info = handle.info()
    width, height = (info.height, info.width) if turn.transpose else (info.width, info.height)
    if info.has_fixed_edges and (
        (width and dx != (width - 1) * turn.negate_x) or (height and dy != (height - 1) * turn.negate_y)
    ):
        raise LifeValueError(f"the {info.space} turns only about its own middle: leave out about")
    return moved(handle, dx, dy, turn)


def doubled(coordinate: Any) -> int:
    """In Python's own numbers, since NumPy's may overflow."""
    number = coordinate.item() if hasattr(coordinate, "item") and coordinate.size == 1 else coordinate
    try:
        return whole_number(2 * number, "about")
    except TypeError:
        raise LifeTypeError(f"about takes whole numbers and halves, not {coordinate!r:.40}") from None


def rewound(handle: Handle, generations: int) -> Handle:
    """A copy from so many generations before. Its count of them stops at 0, or at 1 to keep its parity."""
    with handle:
        period, (dx, dy) = cycle_of(handle, "only an oscillator or a spaceship can run backwards")
        laps, ahead = divmod(-generations, period)
        flying = handle.live() if dx or dy else handle
        result, now = moved(flying, laps * dx, laps * dy), handle.generation()
        parity = int(handle.rule().alternates)  # which the count must keep
        if ahead:
            result.set_generation(now & parity)
            result.advance(ahead)
        if flying is not handle:  # a spaceship's marks stay where they are
            result, info = combined(combined(handle, flying, "-"), result, "|"), handle.info()
            result.set_text(info.name, info.comments)
    result.set_generation(max((now - generations) & parity, now - generations))
    return result


def digest(handle: Handle, *, position: bool, orientation: bool) -> str:
    """Its value is a promise to users, so none of this may change. See csrc/edit/digest.c."""
    import hashlib

    population, bounds, sums = digest_parts(handle, is_oriented=orientation)
    left, top, right, bottom = bounds or (0, 0, -1, -1)
    sides = [right - left + 1, bottom - top + 1]
    shape = [*(sides if orientation else sorted(sides)), *sums]
    numbers = [population, *shape, *([left, top] if position else [])]
    return hashlib.sha256(" ".join(map(str, numbers)).encode()).hexdigest()[: 2 * DIGEST_BYTES]
