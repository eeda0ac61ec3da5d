"""Boxes and orientations. Here x comes before y, as in C."""

from __future__ import annotations

from typing import NamedTuple

Box = tuple[int, int, int, int]  # left, top, right, bottom; inclusive
Window = tuple[int, int, int, int]  # x, y, width, height
Cell = tuple[int, int]  # x, y
Shift = tuple[int, int]  # dx, dy


def window_of(box: Box) -> Window:
    left, top, right, bottom = box
    return left, top, right - left + 1, bottom - top + 1


def closed_to(box: Box, width: int, height: int) -> Box:
    """The box along each open side, and else the whole side."""
    left, right = (0, width - 1) if width else box[::2]
    top, bottom = (0, height - 1) if height else box[1::2]
    return left, top, right, bottom


def overlap(a: Box, b: Box) -> Box:
    """It ends before it starts if they do not meet."""
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def is_empty(box: Box) -> bool:
    return box[0] > box[2] or box[1] > box[3]


def hull(a: Box, b: Box) -> Box:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def holds(outer: Box, inner: Box) -> bool:
    return hull(outer, inner) == outer


def shifted(box: Box, dx: int, dy: int) -> Box:
    return box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy


def middle_of(box: Box) -> Cell:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


class Orientation(NamedTuple):
    """A turn or a flip about the cell (0, 0). Its parts apply in this order."""

    transpose: bool = False
    negate_x: bool = False
    negate_y: bool = False

    @classmethod
    def of_turns(cls, turns: int, mirrored: bool = False) -> Orientation:
        """Quarter turns anticlockwise, after mirroring left to right if so told."""
        turns %= 4
        transpose = turns in (1, 3)
        negate_x = (turns > 1) != (mirrored and not transpose)
        return cls(transpose, negate_x, (turns in (1, 2)) != (mirrored and transpose))

    def box(self, box: Box) -> Box:
        """Where it takes a box."""
        left, top, right, bottom = (box[1], box[0], box[3], box[2]) if self.transpose else box
        left, right = (-right, -left) if self.negate_x else (left, right)
        top, bottom = (-bottom, -top) if self.negate_y else (top, bottom)
        return left, top, right, bottom


UPRIGHT = Orientation()
ORIENTATIONS = [Orientation.of_turns(n, n >= 4) for n in range(8)]  # as life.Match numbers them


class Motion(NamedTuple):
    """A turn about (0, 0), and then a shift."""

    turn: Orientation
    dx: int
    dy: int

    def box(self, box: Box) -> Box:
        return shifted(self.turn.box(box), self.dx, self.dy)

    def inverse(self) -> Motion:
        transpose, negate_x, negate_y = self.turn
        back = Orientation(True, negate_y, negate_x) if transpose else self.turn
        x, y, _, _ = back.box((self.dx, self.dy, self.dx, self.dy))
        return Motion(back, -x, -y)
