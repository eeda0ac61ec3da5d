"""Where a camera goes to keep a moving pattern in the middle.

It glides at one speed, by fractions of a cell. Centring each frame's bounds would shake it with every spark.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from life._cells.cycles import MAX_PERIOD, cycle_of
from life._cells.geometry import transformed
from life._errors import LifeValueError
from life._pictures.options import Options
from life._pictures.view import Layout

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._cells.cycles import Shift
    from life._core.calls import KeepGoing
    from life._core.handle import Handle

Slide = tuple[Fraction, Fraction]  # x and y, in cells

HALF = Fraction(1, 2)
LEAST_SEARCH = 1000  # generations, so that a ship is known in a film shorter than its period


class Track(NamedTuple):
    """The camera is at `start` in generation `first`, and goes `shift` further in every `period`."""

    first: int
    start: Shift
    period: int
    shift: Shift

    def held(self, handle: Handle) -> tuple[Handle, Slide]:
        """A copy that is moved back by the nearest whole cells, and how far the camera is past those."""
        laps = Fraction(handle.generation() - self.first, self.period)
        x, y = (start + laps * shift for start, shift in zip(self.start, self.shift, strict=True))
        whole_x, whole_y = math.floor(x + HALF), math.floor(y + HALF)
        return transformed(handle, -whole_x, -whole_y), (x - whole_x, y - whole_y)


def check_can_follow(handle: Handle) -> None:
    info = handle.info()
    if info.has_fixed_edges:
        raise LifeValueError(f"follow needs the plane, a plain torus or a tube, not the {info.space}")


def track_of_cycle(handle: Handle, purpose: str, options: Options, most: int = MAX_PERIOD) -> Track:
    """That of a spaceship or an oscillator. For anything else, the refusal opens with `purpose`."""
    x, y = _off_centre(handle)
    period, (dx, dy) = cycle_of(transformed(handle, -x, -y), purpose, most)
    width, height = handle.size()
    start = (0, 0) if options.crop else (x, y)
    return Track(handle.generation(), start, period, (_shortest(dx, width), _shortest(dy, height)))


def track_of_run(handle: Handle, generations: int, options: Options, keep_going: KeepGoing) -> Track:
    """If the pattern has no cycle, it is the straight line from its middle now to its middle at the end."""
    purpose = "where edges wrap, only a spaceship or an oscillator can be followed"
    try:
        return track_of_cycle(handle, purpose, options, min(max(generations, LEAST_SEARCH), MAX_PERIOD))
    except LifeValueError:
        if any(handle.size()):
            raise
    last = handle.copy()
    last.advance(generations, keep_going)
    before = handle.bounds() or (0, 0, 0, 0)
    left, top, right, bottom = (b - a for a, b in zip(before, last.bounds() or before, strict=True))
    return Track(handle.generation(), (0, 0), 2 * generations or 1, (left + right, top + bottom))


def _shortest(shift: int, side: int) -> int:
    """Round a side that wraps."""
    return (shift + side // 2) % side - side // 2 if side else shift


def _off_centre(handle: Handle) -> Shift:
    """How far the cells are from the middle of each side that wraps. They may lie across its ends."""
    view, (width, height) = Layout.of(handle, Options()).view, handle.size()
    squares = view.densities(handle)
    x = _middle_of_widest_gap(squares.max(axis=0)) << view.scale if width else 0
    y = _middle_of_widest_gap(squares.max(axis=1)) << view.scale if height else 0
    flips_triangles = handle.rule().is_triangular and (x + y) % 2
    return x + flips_triangles, y


def _middle_of_widest_gap(densities: NDArray[np.uint8]) -> int:
    """Round a circle. With that at the ends of a side, the cells are in its middle."""
    taken = np.flatnonzero(densities)
    if not taken.size:
        return 0
    gaps = np.diff(taken, append=taken[0] + len(densities))
    return int(taken[gaps.argmax()] + (gaps.max() + 1) // 2)
