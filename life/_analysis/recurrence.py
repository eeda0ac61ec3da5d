"""Finds when a pattern on the plane comes back, perhaps moved. It needs to know nothing of the rule.

The search is Brent's: each generation is compared with one that was kept, which is replaced after 1, 2, 4
and so on generations. It is also compared with the first, so that an oscillator or a spaceship is known
after one period.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from life._core.analysis import MAX_POPULATION, Finding
from life._core.handle import Handle, Window, window_of

if TYPE_CHECKING:
    from life._core.calls import KeepGoing

Shift = tuple[int, int]


class Moment(NamedTuple):
    """What is quick to compare of a generation. It is outdated once its universe is advanced."""

    universe: Handle
    population: int
    window: Window
    is_in_odd_phase: bool

    @classmethod
    def of(cls, universe: Handle) -> Moment:
        window = window_of(universe.bounds() or (0, 0, 0, 0))
        return cls(universe, universe.population(), window, universe.is_in_odd_phase())

    def next(self) -> Moment:
        self.universe.advance(1)
        return Moment.of(self.universe)

    def copy(self) -> Moment:
        return self._replace(universe=self.universe.copy())


class Search:
    def __init__(self, handle: Handle, keep_going: KeepGoing | None) -> None:
        self._first = Moment.of(handle)
        self._keep_going = keep_going or bool
        self._is_triangular = handle.rule().is_triangular
        self._blank = handle.copy()  # which spares compiling the rule again
        self._blank.clear()

    def run(self, generations: int, work: int) -> Finding:
        """`work` limits the sum of the populations, unless it is 0."""
        now, kept, kept_at, done, spent = self._first.copy(), self._first, 0, 0, 0
        while 0 < now.population <= MAX_POPULATION and done < generations and spent <= work:
            now, done, spent = now.next(), done + 1, spent + (now.population if work else 0)
            self._keep_going(done)
            if shift := self._shift(self._first, now):
                return Finding("recurs", 0, now.population, done, shift, False, "", [])
            if kept_at and (shift := self._shift(kept, now)):
                return self._settling(done - kept_at, shift, done)
            if done >= 2 * kept_at:
                kept, kept_at = now.copy(), done
        verdict = "too big" if now.population > MAX_POPULATION else "unknown" if now.population else "settles"
        return Finding(verdict, done, now.population, 0, (0, 0), False, "", [])

    def _settling(self, period: int, shift: Shift, done: int) -> Finding:
        """Two copies run a period apart, until they first agree."""
        later = self._first.universe.copy()
        later.advance(period)
        behind, ahead, start = self._first.copy(), Moment.of(later), 0
        while not self._shift(behind, ahead):
            behind, ahead, start = behind.next(), ahead.next(), start + 1
            self._keep_going(done)
        return Finding("settles", start, behind.population, period, shift, False, "", [])

    def _shift(self, before: Moment, after: Moment) -> Shift | None:
        """The move that turns the one into the other, and gives it the same future."""
        (x, y, *size), (later_x, later_y, *later_size) = before.window, after.window
        dx, dy = later_x - x, later_y - y
        if (
            (before.population, size) != (after.population, later_size)
            or before.is_in_odd_phase != after.is_in_odd_phase
            or (self._is_triangular and (dx + dy) % 2)
        ):
            return None
        moved = before.universe
        if dx or dy:
            moved = self._blank.copy()
            moved.place(before.universe, dx, dy)
        return (dx, dy) if moved.same_cells(after.universe) else None
