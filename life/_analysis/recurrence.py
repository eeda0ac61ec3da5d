"""Finds when a pattern on the plane comes back, perhaps moved. It needs to know nothing of the rule.

The search is Brent's: each generation is compared with one that was kept, which is replaced after 1, 2, 4
and so on generations. It is also compared with the first, so that an oscillator or a spaceship is known
after one period.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from life._analysis.planes import after
from life._cells.cycles import Comparer, Moment, Shift
from life._core.analysis import MAX_POPULATION, Finding

if TYPE_CHECKING:
    from life._core.calls import KeepGoing
    from life._core.handle import Handle


class Search:
    def __init__(self, handle: Handle, keep_going: KeepGoing | None) -> None:
        self._first = Moment.of(handle)
        self._keep_going = keep_going or bool
        self._shift = Comparer(handle).shift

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
        behind, ahead, start = self._first.copy(), Moment.of(after(self._first.universe, period)), 0
        while not self._shift(behind, ahead):
            behind, ahead, start = behind.next(), ahead.next(), start + 1
            self._keep_going(done)
        return Finding("settles", start, behind.population, period, shift, False, "", [])
