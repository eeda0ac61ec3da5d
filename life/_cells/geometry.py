"""Turned, flipped and shifted copies of a universe."""

from __future__ import annotations

from life._core import formats
from life._core.calls import ignore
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
        dx += left + (x + width - 1 if negate_x else -x)
        dy += top + (y + height - 1 if negate_y else -y)
        size = (width, height) if info.is_field else (None, None)
        request = formats.Request(width=size[0], height=size[1], edges=info.edges, rule=info.rule)
        result = formats.load(None, request, handle.settings, ignore)
        result.place(handle, dx, dy, transpose=transpose, negate_x=negate_x, negate_y=negate_y)
    result.set_generation(info.generation)
    result.set_text(info.name, info.comments)
    return result
