"""Turned, flipped and shifted copies of a universe."""

from __future__ import annotations

from life._core import formats
from life._core.handle import Handle, window_of


def transformed(
    handle: Handle,
    dx: int = 0,
    dy: int = 0,
    *,
    transpose: bool = False,
    negate_x: bool = False,
    negate_y: bool = False,
) -> Handle:
    """Before the shift by (dx, dy), the top-left corner of the field or of the bounds stays where it is."""
    with handle:
        info = handle.info()
        left, top, width, height = window_of(handle.extent() or (0, 0, 0, 0))
        x, y, width, height = (top, left, height, width) if transpose else (left, top, width, height)
        left, top = (left, top) if info.edges == "plane" else (x, y)
        dx += left + (x + width - 1 if negate_x else -x)
        dy += top + (y + height - 1 if negate_y else -y)
        suffix = _turned_suffix(info.suffix, transpose=transpose, flip=negate_x != negate_y)
        result = formats.blank_like(handle, suffix)
        if handle.is_in_odd_phase():
            result.advance(1)
        result.place(handle, dx, dy, transpose=transpose, negate_x=negate_x, negate_y=negate_y)
    result.set_generation(info.generation)
    result.set_text(info.name, info.comments)
    return result


def _turned_suffix(suffix: str, *, transpose: bool, flip: bool) -> str:
    """A side takes its shift and its * with it, and a flip reverses a shift."""
    kind, sides = suffix[:2], suffix[2:].split(",")
    turned = kind + ",".join(sides[::-1] if transpose else sides)
    return turned.translate(str.maketrans("+-", "-+")) if flip else turned
