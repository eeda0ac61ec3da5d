"""Which worker does what next.

The proof starts as one part, the whole template. A part that outlasts its stint may be split in two, on
whether some cell is alive, and the search is over when every part is refuted. Beside the proof run guesses:
templates that ask for more, such as a symmetry or a smaller box, and are often solved far sooner. Refuting a
guess proves nothing.

Work is counted in the solver's conflicts, never by the clock, so one worker always does the same.
"""

from __future__ import annotations

import os
import pickle
from collections.abc import Callable, Generator, Iterable
from itertools import count

from life._sat.pool import Pool
from life._sat.stint import Outcome, Stint
from life._sat.template import Cells, Template

FIRST_CONFLICTS = 2_000  # in a part's first stint; each of its stints has twice as many, up to a limit
MOST_CONFLICTS = 32_000
WORKERS_AT_FIRST = 2  # most searches are over before more would have started
PROOF_PER_GUESS = 3  # in work
LATER_PART = 4  # each has this many times less work than the part before


class _Part:
    def __init__(self, template: bytes, cube: tuple[int, ...] = (), worker: int | None = None) -> None:
        self.template, self.cube = template, cube
        self.worker = worker  # the last to have it, whose solver has learnt from it
        self.conflicts = FIRST_CONFLICTS
        self.cost = 0


class Schedule:
    """With `is_minimising`, each find has fewer cells than the last. Otherwise each is ruled out in turn."""

    def __init__(
        self,
        template: Template,
        guesses: Iterable[Template] = (),
        most: int | None = None,
        is_minimising: bool = False,
        rng: int = 0,
    ) -> None:
        self._name, self._numbers = os.urandom(8), count()
        self._most, self._is_minimising, self._rng = most, is_minimising, rng
        self._is_bounded = is_minimising or most is not None
        self._ruled_out: list[bytes] = []
        self._problem = pickle.dumps(template)
        self._proof = [_Part(self._problem)]
        self._guesses: list[_Part] = []
        self._more_guesses = iter(guesses)
        self._running: dict[int, _Part] = {}
        self._cost_of_proof = self._cost_of_guesses = self._refuted = 0

    def finds(
        self, pool: Pool, should_stop: Callable[[], bool], progress: Callable[[str], None]
    ) -> Generator[Cells, None, bool]:
        """Generation 0 of each. Two workers may find the same. At the end, says whether there are no more."""
        try:
            while self._proof and not should_stop():
                cost = self._cost_of_proof + self._cost_of_guesses
                self._deal(pool, min(pool.size, WORKERS_AT_FIRST + cost // FIRST_CONFLICTS))
                if answer := pool.next_outcome():
                    yield from self._hear(*answer, pool.size)
                progress(f"{self._refuted:,} parts ruled out, {len(self._proof):,} open, {cost:,} conflicts")
        finally:
            if self._running:
                pool.close()
        return not self._proof

    def _deal(self, pool: Pool, workers: int) -> None:
        for worker in range(workers):
            if worker not in self._running and (part := self._next_part(worker)):
                self._running[worker], part.worker = part, worker
                what = self._name, self._problem, part.template, part.cube, self._ruled_out.copy()
                limits = self._is_bounded, self._most, part.conflicts
                pool.give(Stint(*what, *limits, self._rng, worker, next(self._numbers)))

    def _next_part(self, worker: int) -> _Part | None:
        """Guesses have their share of the work, and any worker for which the proof has no part."""
        waiting = [part for part in self._proof if part not in self._running.values()]
        is_guess_due = not waiting or PROOF_PER_GUESS * self._cost_of_guesses < self._cost_of_proof
        if is_guess_due and (guess := self._next_guess(worker)):
            return guess
        # A proof is quickest in order, but a find may be in any part.
        due = {
            part: (part.worker not in (None, worker), (part.cost + FIRST_CONFLICTS) * LATER_PART**place)
            for place, part in enumerate(waiting)
        }
        return min(due, key=due.__getitem__, default=None)

    def _next_guess(self, worker: int) -> _Part | None:
        """The nth gets 1/n as much work as the first, so that a hard one holds up none of those after it."""
        have_all_begun = all(part.worker is not None for part in self._guesses)
        if have_all_begun and (more := next(self._more_guesses, None)):
            self._guesses.append(_Part(pickle.dumps(more)))
        due = {
            part: (part.cost + FIRST_CONFLICTS) * place * (1 if part.worker in (None, worker) else 2)
            for place, part in enumerate(self._guesses, 1)
            if part not in self._running.values()
        }
        return min(due, key=due.__getitem__, default=None)

    def _hear(self, worker: int, outcome: Outcome, workers: int) -> list[Cells]:
        part = self._running.pop(worker)
        is_guess = part in self._guesses
        part.cost += outcome.cost
        self._cost_of_guesses += outcome.cost * is_guess
        self._cost_of_proof += outcome.cost * (not is_guess)
        if outcome.finds:
            return self._take(outcome)
        if outcome.is_refuted:
            (self._guesses if is_guess else self._proof).remove(part)
            self._refuted += not is_guess
        elif not is_guess and outcome.fork and (outcome.forks_on_leader or len(self._proof) < workers):
            self._proof.append(_Part(part.template, (*part.cube, -outcome.fork)))
            part.cube += (outcome.fork,)
        elif part.conflicts < MOST_CONFLICTS or outcome.started_afresh:  # an executor may keep no solver
            part.conflicts *= 2
        return []

    def _take(self, outcome: Outcome) -> list[Cells]:
        cells = outcome.finds[0][0]
        if self._most is not None and len(cells) > self._most:
            return []  # it was sought before the limit fell
        if self._is_minimising:
            self._most = len(cells) - 1
        else:
            self._ruled_out += map(pickle.dumps, outcome.finds)
        return [cells]
