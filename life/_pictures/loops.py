"""Finds the generations that make a film with no seam."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from life._cells.cycles import COST_OF_STATES, MAX_PERIOD, MAX_WORK
from life._core.handle import Watch
from life._errors import LifeValueError
from life._pictures.motion import Track, track_of_cycle
from life._pictures.view import OPEN_MARGIN, Layout

if TYPE_CHECKING:
    from collections.abc import Iterator

    from life._core.handle import Handle
    from life._pictures.options import Options

MAX_FIELD_WORK = 10**10  # cells stepped, dead ones too
MAX_SQUARES_WATCHED = 10**9  # in a crop, over all generations
FIRST_WATCH, LONGEST_WATCH = 512, 16384  # generations
GUNS_MARGIN = 5 * OPEN_MARGIN  # in the crop that a refusal offers
PURPOSE = "a loop needs a pattern that repeats"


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
    if not watch.cycle:
        raise LifeValueError(f"{PURPOSE}, and this did not come back in {most:,} generations")
    wait, period = watch.cycle
    if wait:
        raise LifeValueError(f"{PURPOSE}, and this does so only once it has run {wait} generations more")
    return Loop(0, period)


def _loop_in_crop(handle: Handle, options: Options) -> Loop:
    """Only what shows need repeat, as with a gun whose stream has reached the crop's edge.

    Two equal frames prove little, since cells outside may be on their way. So the later half of all those
    seen must repeat, and a crop where nothing moves is a loop only if nothing moves outside it either.
    """
    later = handle.copy()
    later.advance(1)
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
        if (stepped := stepped + runner.population()) > MAX_WORK:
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
