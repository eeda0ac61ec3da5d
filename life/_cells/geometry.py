"""Turned, flipped and shifted copies of a universe."""

from __future__ import annotations

from life._core import formats
from life._core.handle import Box, Handle
from life._core.values import Settings
from life._errors import LifeValueError


def empty_like(handle: Handle, suffix: str | None = None, settings: Settings | None = None) -> Handle:
    """With its rule, generation and background, and with its grid unless a suffix names another."""
    with handle:
        info = handle.info()
        blank = formats.blank_like(handle, info.suffix if suffix is None else suffix, settings)
        if handle.is_in_odd_phase():
            blank.advance(1)
    blank.set_generation(info.generation)
    return blank


def turned_box(box: Box, *, transpose: bool = False, negate_x: bool = False, negate_y: bool = False) -> Box:
    """Where Handle.place would take it."""
    left, top, right, bottom = (box[1], box[0], box[3], box[2]) if transpose else box
    left, right = (-right, -left) if negate_x else (left, right)
    top, bottom = (-bottom, -top) if negate_y else (top, bottom)
    return left, top, right, bottom


def quarter_turns(turns: int, mirrored: bool = False) -> dict[str, bool]:
    """Handle.place's options for turning anticlockwise, after mirroring left to right if so told."""
    turns %= 4
    transpose = turns in (1, 3)
    return {
        "transpose": transpose,
        "negate_x": (turns > 1) != (mirrored and not transpose),
        "negate_y": (turns in (1, 2)) != (mirrored and transpose),
    }


def transformed(handle: Handle, dx: int = 0, dy: int = 0, **turn: bool) -> Handle:
    """Before the shift by (dx, dy), the top-left corner of the field or of the bounds stays where it is.

    `turn` is any of Handle.place's options.
    """
    with handle:
        back_x, back_y = _way_back(handle, turn)
        return _moved(handle, dx + back_x, dy + back_y, turn)


def turned_about(handle: Handle, twice_x: int, twice_y: int, **turn: bool) -> Handle:
    """The point is given doubled, since it may lie between cells."""
    turned_x, turned_y, _, _ = turned_box((twice_x, twice_y, twice_x, twice_y), **turn)
    (dx, odd_x), (dy, odd_y) = divmod(twice_x - turned_x, 2), divmod(twice_y - turned_y, 2)
    if odd_x or odd_y:
        raise LifeValueError(
            "a quarter turn about the side of a cell leaves the grid: give a cell, or a corner"
        )
    with handle:
        info, (back_x, back_y) = handle.info(), _way_back(handle, turn)
        width, height = (info.height, info.width) if turn.get("transpose") else (info.width, info.height)
        if info.has_fixed_edges and ((width and dx != back_x) or (height and dy != back_y)):
            raise LifeValueError(f"the {info.space} turns only about its own middle: leave out about")
        return _moved(handle, dx, dy, turn)


def _way_back(handle: Handle, turn: dict[str, bool]) -> tuple[int, int]:
    """The shift that puts the top-left corner back after a turn. A field takes its axes with it."""
    box = handle.extent() or (0, 0, 0, 0)
    left, top, _, _ = turned_box(box, **turn)
    is_swapped = turn.get("transpose") and handle.info().edges != "plane"
    x, y = box[1::-1] if is_swapped else box[:2]
    return x - left, y - top


def _moved(handle: Handle, dx: int, dy: int, turn: dict[str, bool]) -> Handle:
    info = handle.info()
    result = empty_like(handle, _turned_suffix(info.suffix, **turn))
    result.place(handle, dx, dy, **turn)
    result.set_text(info.name, info.comments)
    return result


def _turned_suffix(
    suffix: str, transpose: bool = False, negate_x: bool = False, negate_y: bool = False
) -> str:
    """A side takes its shift and its * with it, and a flip reverses a shift."""
    kind, sides = suffix[:2], suffix[2:].split(",")
    turned = kind + ",".join(sides[::-1] if transpose else sides)
    return turned.translate(str.maketrans("+-", "-+")) if negate_x != negate_y else turned
