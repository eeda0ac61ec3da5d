"""Hands out batches of soups, and adds them up in order."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from life._analysis.names import LIFE
from life._cells.random import fresh_rng, rng_number
from life._census.batches import METHOD, Batch, Outcome, run_batch
from life._census.checkpoint import Checkpoint
from life._census.result import DEFAULT_GENERATIONS, SOUP_LIMIT, Census, Tally
from life._core.census import MAX_GENERATIONS, plane_rule
from life._core.counts import whole_number
from life._core.values import MAX_THREADS
from life._errors import LifeTypeError, TooBigError, warn
from life._files.paths import path_text

if TYPE_CHECKING:
    from life._cells.random import Rng
    from life._core.calls import Notes

    Submit = Callable[[Batch], Future[Outcome]]

BATCH_SECONDS = 0.25
FIRST_BATCH = 16
BATCHES_PER_WORKER = 4  # in flight
POLL_SECONDS = 0.1


def census(
    soups: int,
    *,
    rng: Rng | None = None,
    rule: str = LIFE,
    generations: int = DEFAULT_GENERATIONS,
    workers: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
) -> Census:
    """Runs random 16x16 soups on the plane, each for at most `generations`, and counts what they leave.

    Soup i depends only on `rng` and i. From a numpy.random.Generator one number is drawn, which becomes the
    result's `rng`. Without `rng`, the checkpoint's is used, or else a fresh one.

    The work goes to `workers` threads, by default one a core, or to `executor`; then `workers` says how many
    it has. `checkpoint` is a file that is saved along the way, and resumed from if it exists.

    >>> found = life.census(1000, rng=1)
    >>> list(found.objects)[:3]
    ['xs4_33', 'xp2_7', 'xs6_696']
    """
    count = cores() if workers is None else whole_number(workers, "workers", least=1)
    if executor is not None and not hasattr(executor, "submit"):
        raise LifeTypeError(f"executor must be a concurrent.futures Executor, not {type(executor).__name__}")
    return Search(soups, rng, rule, generations, checkpoint).run(lambda: count, executor)


class Search:
    """Checks the settings and reads the checkpoint, so that nothing is refused once the work has begun."""

    def __init__(
        self,
        soups: int,
        rng: Rng | None,
        rule: str,
        generations: int,
        checkpoint: str | os.PathLike[str] | None,
        notes: Notes = warn,
    ) -> None:
        self.soups = whole_number(soups, "soups", least=0)
        generations = whole_number(generations, "generations", least=0)
        if self.soups > SOUP_LIMIT:
            raise TooBigError("a census has at most 2^63 soups")
        if generations > MAX_GENERATIONS:
            raise TooBigError(f"a soup may run for at most {MAX_GENERATIONS:,} generations")
        number = fresh_rng() if rng is None else rng_number(rng)
        self.start = Census(rng=number, rule=plane_rule(rule), generations=generations)
        self._checkpoint = None if checkpoint is None else Checkpoint(path_text(checkpoint))
        if self._checkpoint:
            self.start = self._checkpoint.resume(self.start, self.soups, any_rng=rng is None)

    def run(
        self,
        count_workers: Callable[[], int],
        executor: Executor | None,
        progress: Callable[[int], object] | None = None,
    ) -> Census:
        """Several times a second it counts the workers, and tells `progress` how many soups are done.

        Either may raise to end the run.
        """
        tally, whole = Tally(self.start), True
        with (
            _submitter(executor, count_workers()) as submit,
            closing(self._outcomes(submit, count_workers)) as outcomes,
        ):
            try:
                for outcome in outcomes:
                    if outcome:
                        whole = False  # if Ctrl-C cuts the sum short, the last checkpoint must stand
                        tally.add(outcome.soups, outcome.sightings)
                        whole = True
                    if outcome and self._checkpoint and self._checkpoint.is_due():
                        self._checkpoint.save(tally.result())
                    if progress:
                        progress(tally.soups)
            finally:
                if self._checkpoint and whole:
                    self._checkpoint.save(tally.result())
        return tally.result()

    def _outcomes(
        self, submit: Submit, count_workers: Callable[[], int]
    ) -> Generator[Outcome | None, None, None]:
        """Each batch's outcome in order, with None now and then while it waits."""
        start, sent, size = self.start, self.start.soups, FIRST_BATCH
        flying: deque[Future[Outcome]] = deque()
        try:
            while flying or sent < self.soups:
                workers = count_workers()
                while sent < self.soups and len(flying) < BATCHES_PER_WORKER * workers:
                    # Batches shrink towards the end, so that the workers finish together.
                    share = max(FIRST_BATCH, (self.soups - sent) // (2 * workers))
                    soups = range(sent, min(self.soups, sent + min(size, share)))
                    flying.append(submit(Batch(METHOD, start.rule, start.rng, start.generations, soups)))
                    sent = soups.stop
                wait([flying[0]], POLL_SECONDS)
                outcome = flying.popleft().result() if flying[0].done() else None
                if outcome:
                    fitting = outcome.soups * BATCH_SECONDS / max(outcome.seconds, 1e-6)
                    size = max(1, min(int(fitting), 16 * outcome.soups))
                yield outcome
        finally:
            for future in flying:
                future.cancel()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _submitter(executor: Executor | None, workers: int) -> Iterator[Submit]:
    if executor is not None:
        yield lambda batch: executor.submit(run_batch, batch)
        return
    # Threads are enough, since the soups run in C without the GIL, and they need no `__main__` guard.
    stop = threading.Event()
    with ThreadPoolExecutor(min(workers, MAX_THREADS)) as pool:
        try:
            yield lambda batch: pool.submit(run_batch, batch, stop)
        finally:
            stop.set()
