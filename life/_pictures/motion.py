"""Where a camera goes to keep a moving pattern in the middle, and the generations that make a loop.

It glides at one speed, by fractions of a cell. Centring each frame's bounds would shake it with every spark.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from life._analysis.cycles import COST_OF_STATES, MAX_PERIOD, MAX_WORK, cycle_of
from life._binding.edit import moved
from life._binding.handle import Watch
from life._errors import LifeValueError
from life._pictures.options import Options
from life._pictures.view import OPEN_MARGIN, Layout

if TYPE_CHECKING:
    from collections.abc import Iterator

    from numpy.typing import NDArray

    from life._binding.calls import KeepGoing
    from life._binding.handle import Handle
    from life._geometry import Shift
    from life._pictures.options import Options

MAX_FIELD_WORK = 10**10  # cells stepped, dead ones too
MAX_SQUARES_WATCHED = 10**9  # in a crop, over all generations
FIRST_WATCH, LONGEST_WATCH = 512, 16384  # generations
GUNS_MARGIN = 5 * OPEN_MARGIN  # in the crop that a refusal offers
PURPOSE = "a loop needs a pattern that repeats"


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
        return moved(handle, -whole_x, -whole_y), (x - whole_x, y - whole_y)


def check_can_follow(handle: Handle) -> None:
    info = handle.info()
    if info.has_fixed_edges:
        raise LifeValueError(f"follow needs the plane, a plain torus or a tube, not the {info.space}")


def track_of_cycle(handle: Handle, purpose: str, options: Options, most: int = MAX_PERIOD) -> Track:
    """That of a spaceship or an oscillator. For anything else, the refusal opens with `purpose`."""
    x, y = _off_centre(handle)
    period, (dx, dy) = cycle_of(moved(handle, -x, -y), purpose, most)
    width, height = handle.size()
    start = (0, 0) if options.crop else (x, y)
    return Track(handle.generation(), start, period, (_shortest(dx, width), _shortest(dy, height)))


def track_of_run(handle: Handle, generations: int, options: Options, keep_going: KeepGoing) -> Track:
    """If the pattern has no cycle, it is the straight line from its middle now to its middle at the end."""
    purpose = "where edges wrap, only a spaceship or an oscillator can be followed"
    try:
        return track_of_cycle(handle, purpose, options, max(generations, LEAST_SEARCH))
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


# ---- A film with no seam ----


class Loop(NamedTuple):
    wait: int  # generations before it starts
    period: int
    track: Track | None = None

    def moments(self, frames: int) -> list[int]:
        """The generations to film, from its start. If some must be skipped, a steady stride is best."""
        counts = range(min(frames, self.period), frames // 3, -1)
        count = next((count for count in counts if self.period % count == 0), min(frames, self.period))
        return [frame * self.period // count for frame in range(count)]


def loop_of(handle: Handle, options: Options) -> Loop:
    if options.follow:
        track = track_of_cycle(handle, "a loop can follow only a spaceship or an oscillator", options)
        return Loop(0, track.period, track)
    if options.crop:
        return _loop_in_crop(handle, options)
    return _loop_of_field(handle) if handle.info().is_field else _loop_in_the_open(handle, options)


def _loop_in_the_open(handle: Handle, options: Options) -> Loop:
    """A spaceship is followed, since only then can it loop."""
    try:
        track = track_of_cycle(handle, PURPOSE, options)
    except LifeValueError as error:
        left, top, right, bottom = handle.extent() or (0, 0, 0, 0)
        across, down = (0 if side else GUNS_MARGIN for side in handle.size())
        crop = f"{left - across},{top - down},{right + across},{bottom + down}"
        raise LifeValueError(f"{error}: let it settle first, or give a gun a crop, such as {crop}") from None
    return Loop(0, track.period, track if any(track.shift) else None)


def _loop_of_field(handle: Handle) -> Loop:
    """On a torus, a spaceship goes all the way round."""
    width, height = handle.size()
    cost = width * height * (1 if handle.rule().is_table else COST_OF_STATES)
    watch, most = Watch(handle), max(2, min(MAX_PERIOD, MAX_FIELD_WORK // cost))
    watch.run(most)
    wait, period = watch.cycle[:2]
    if not period:
        raise LifeValueError(f"{PURPOSE}, and this did not come back in {most:,} generations")
    if wait:
        raise LifeValueError(f"{PURPOSE}, and this does so only once it has run {wait} generations more")
    return Loop(0, period)


def _loop_in_crop(handle: Handle, options: Options) -> Loop:
    """Only what shows need repeat, as with a gun whose stream has reached the crop's edge.

    Two equal frames prove little, since cells outside may be on their way. So the later half of all those
    seen must repeat, and a crop where nothing moves is a loop only if nothing moves outside it either.
    """
    later = handle.after(1)
    if later.same_cells(handle) and later.is_in_odd_phase() == handle.is_in_odd_phase():
        return Loop(0, 1)
    seen: list[int] = []
    for fingerprint in _fingerprints(handle.copy(), options):
        seen.append(fingerprint)
        is_due = len(seen) >= FIRST_WATCH and len(seen).bit_count() == 1
        if is_due and (loop := _loop_among(seen)) and loop.period > 1:
            return loop
    if (loop := _loop_among(seen)) and loop.period > 1:
        return loop
    outcome = "stood still by the end of" if loop else "did not in"
    raise LifeValueError(
        f"{PURPOSE}, and what the crop shows {outcome} {len(seen):,} generations: "
        "let it run first, or give another crop"
    )


def _fingerprints(runner: Handle, options: Options) -> Iterator[int]:
    view, stepped = Layout.of(runner, options).view, 0
    for _ in range(min(LONGEST_WATCH, MAX_SQUARES_WATCHED // (view.width * view.height))):
        yield hash(view.densities(runner).tobytes())
        if (stepped := stepped + runner.occupied()) > MAX_WORK:
            return
        runner.advance(1)


def _loop_among(fingerprints: list[int]) -> Loop | None:
    """The shortest period that the later half shows twice or more."""
    seen, half = np.array(fingerprints), len(fingerprints) // 2
    for period in range(1, half // 2 + 1):
        if seen[-1] == seen[-1 - period]:
            wait = int(np.flatnonzero(seen[period:] != seen[:-period]).max(initial=-1)) + 1
            if wait <= half:
                return Loop(wait, period)
    return None
