"""Whether two patterns are the same, but for their places and orientations."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from life._cells.geometry import turned_box
from life._core.handle import Handle, window_of

ORIENTATIONS = list(
    product((False, True), repeat=3)
)  # transpose, negate x, negate y; the first changes nothing


def orientations_between(pattern: Handle, other: Handle) -> Iterator[int]:
    """The indices of the ORIENTATIONS that turn `pattern` into `other`, which must be on the plane."""
    box, other_box = pattern.bounds(), other.bounds()
    if box is None or other_box is None or pattern.population() != other.population():
        return
    x, y, width, height = window_of(other_box)
    turned = None
    for index, (transpose, negate_x, negate_y) in enumerate(ORIENTATIONS):
        turn = {"transpose": transpose, "negate_x": negate_x, "negate_y": negate_y}
        left, top, *size = window_of(turned_box(box, **turn))
        if size == [width, height]:
            turned = turned or other.copy()
            turned.clear()
            turned.place(pattern, x - left, y - top, **turn)
            if turned.same_cells(other):
                yield index
