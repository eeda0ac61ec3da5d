"""Patterns that are too wide to analyse at once, as ash is once its gliders have flown far."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from life._core.analysis import MAX_SIDE, Specimen
from life._errors import TooBigError

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from life._core.handle import Box, Handle

BANDS = 256  # into which a pattern is divided, in search of an empty one
REACH = 2  # cells this close share a neighbour


def parts_of(plane: Handle) -> Iterator[Handle]:
    """Cuts a pattern along empty bands, until each part is within the limit."""
    box = plane.bounds() or (0, 0, 0, 0)
    axis = int(box[3] - box[1] > box[2] - box[0])
    low, high = box[axis], box[axis + 2]
    if high - low < MAX_SIDE:
        yield plane
        return
    breadth, population = (high - low) // BANDS, plane.population()
    for band in sorted(range(1, BANDS - 1), key=lambda band: abs(2 * band - BANDS)):
        start = low + band * breadth
        before, after = (
            _without(plane, box, axis, start, high),
            _without(plane, box, axis, low, start + breadth),
        )
        if before.population() + after.population() == population:
            yield from parts_of(before)
            yield from parts_of(after)
            return
    raise TooBigError(f"the pattern runs on, with no wide gap, past the limit of {MAX_SIDE:,} cells across")


def _without(plane: Handle, box: Box, axis: int, first: int, last: int) -> Handle:
    rest = plane.copy()
    rest.erase((box[0], first, box[2], last) if axis else (first, box[1], last, box[3]))
    return rest


class Span(NamedTuple):
    """Along one axis, things stay between `low + speed * t` and `high + speed * t`."""

    low: int
    high: int
    speed: Fraction


def parts_may_meet(parts: Sequence[Sequence[Specimen]]) -> bool:
    """False only if no object ever comes near one of another part."""
    return any(
        _may_meet(one, other)
        for ones, others in combinations(map(_convoys, parts), 2)
        for one in ones
        for other in others
    )


def _convoys(part: Sequence[Specimen]) -> list[list[Span]]:
    """A moving box round the objects of each velocity. No cell strays further in a period than light does."""
    by_velocity: dict[tuple[Fraction, ...], list[Specimen]] = {}
    for each in part:
        by_velocity.setdefault(tuple(Fraction(step, each.period) for step in each.shift), []).append(each)
    return [
        [
            Span(
                min(each.box[axis] - 2 * each.period for each in convoy),
                max(each.box[axis + 2] + 2 * each.period for each in convoy),
                speed,
            )
            for axis, speed in enumerate(velocity)
        ]
        for velocity, convoy in by_velocity.items()
    ]


def _may_meet(one: Sequence[Span], other: Sequence[Span]) -> bool:
    """Whether there is a time at which they are close along both axes."""
    first: Fraction | float = 0
    last: Fraction | float = math.inf
    for spans in zip(one, other, strict=True):
        slow, fast = sorted(spans, key=lambda span: span.speed)
        to_reach, to_pass = slow.low - fast.high - REACH, slow.high - fast.low + REACH
        if closing := fast.speed - slow.speed:
            first, last = max(first, to_reach / closing), min(last, to_pass / closing)
        elif to_reach > 0 or to_pass < 0:
            return False
    return first <= last
