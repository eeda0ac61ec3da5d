"""Cuts a census into batches of soups, has workers run them, and adds up their outcomes in order."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, NamedTuple

from life._binding.calls import cores
from life._binding.census import MAX_GENERATIONS, Records, SoupRunner, plane_rule
from life._binding.rules import LIFE, RuleLike
from life._binding.values import MAX_THREADS, whole_number
from life._census.checkpoint import METHOD, Checkpoint
from life._census.dispatcher import Dispatcher, Worker
from life._census.result import DEFAULT_GENERATIONS, SOUP_LIMIT, Census, source_of, with_own_soups
from life._census.soups import Source, is_on_hexagons, root_text
from life._census.tally import Outcome, Tally
from life._errors import LifeError, LifeTypeError, LifeValueError, TooBigError
from life._paths import path_text
from life._symmetries import PLAIN, symmetry_name, symmetry_of
from life._universe.random import fresh_rng, rng_number

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from life._census.own_soups import OwnSoups
    from life._universe.random import Rng

BATCH_SECONDS = 0.25
FIRST_BATCH = 16

_this_thread = threading.local()


class Batch(NamedTuple):
    """One worker's share of the soups. It may run in another process, or on another machine."""

    method: int
    rule: str
    generations: int
    source: Source
    soups: range
    records: Records  # of earlier soups; they spare the measuring of those that cannot win


Workers = Callable[[], Sequence[Worker[Batch, Outcome]]]  # those that are there now


def census(
    soups: int | ArrayLike,
    *,
    rng: Rng | None = None,
    root: str | None = None,
    symmetry: str = PLAIN,
    rule: RuleLike = LIFE,
    generations: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
) -> Census:
    """Runs soups on the plane, each for at most `generations`, and counts what they leave.

    `soups` is how many random ones to make, or else an array of your own, of shape (soups, rows, columns).

    Random soup i depends only on `rng`, `symmetry` and i. From a numpy.random.Generator one number is drawn,
    which becomes the result's `rng`. With `root` in its place, the soups are Catagolue's. Without either, the
    checkpoint's is used, or else a fresh `rng`. Likewise `generations` is the checkpoint's, or else 100,000.

    The work goes to `workers` threads, by default one a core, or to `executor`; then `workers` says how many
    it has. `checkpoint` is a file that is saved along the way, and resumed from if it exists.

    >>> found = life.census(1000, rng=1)
    >>> list(found.objects)[:3]
    ['xs4_33', 'xp2_7', 'xs6_696']
    """
    count = cores() if workers is None else whole_number(workers, "workers", least=1)
    if executor is not None and not hasattr(executor, "submit"):
        raise LifeTypeError(f"executor must be a concurrent.futures Executor, not {type(executor).__name__}")
    planned = CensusRun(soups, rng, rule, generations, checkpoint, root=root, symmetry=symmetry)
    with closing(planned), pool_of(count, executor) as pool:
        return planned.run(pool)


class CensusRun:
    """Checks the settings and reads the checkpoint, so that nothing is refused once the work has begun.

    The checkpoint is locked until `close`.
    """

    def __init__(
        self,
        soups: int | ArrayLike,
        rng: Rng | None,
        rule: RuleLike,
        generations: int | None,
        checkpoint: str | os.PathLike[str] | None,
        *,
        root: str | None = None,
        symmetry: str = PLAIN,
    ) -> None:
        own = self._own = _own_soups_of(soups, rule)
        self.soups = len(own.numbers) if own else whole_number(soups, "soups", least=0)
        limit = (
            DEFAULT_GENERATIONS if generations is None else whole_number(generations, "generations", least=0)
        )
        if self.soups > SOUP_LIMIT:
            raise TooBigError("a census has at most 2^63 soups")
        if limit > MAX_GENERATIONS:
            raise TooBigError(f"a soup may run for at most {MAX_GENERATIONS:,} generations")
        source = _source_of(rng, root, symmetry_name(symmetry), own)
        self.start = Census(
            rng=source.rng,
            root=source.root,
            symmetry=source.symmetry,
            rule=plane_rule(rule),
            generations=limit,
        )
        if source.symmetry:
            symmetry_of(source.symmetry, "", is_hexagonal=is_on_hexagons(self.start.rule))
        self.counted = self.start  # what `run` had added up when it ended, even by an exception
        self._checkpoint = None
        if checkpoint is not None:
            self._checkpoint = Checkpoint(path_text(checkpoint), own.digest() if own else None)
            unset = ["--rng", "--root"] * (rng is None and root is None) + ["-g"] * (generations is None)
            self.start = self._checkpoint.resume(self.start, self.soups, unset)

    def close(self) -> None:
        if self._checkpoint:
            self._checkpoint.close()

    def run(self, workers: Workers, progress: Callable[[int], object] | None = None) -> Census:
        """Several times a second it asks for the workers, and tells `progress` how many soups are done.

        Either may raise to end the run.
        """
        tally, whole = Tally(self.start), True
        cutter = _Cutter(self.start, self.soups, self._own, tally)
        with closing(Dispatcher[Batch, Outcome](cutter.next_batch)) as dispatcher:
            try:
                while not dispatcher.is_done:
                    outcomes = dispatcher.poll(workers())
                    for outcome in outcomes:
                        cutter.fit(outcome)
                        whole = False  # if Ctrl-C cuts the sum short, the last checkpoint must stand
                        tally.add(outcome)
                        whole = True
                    if outcomes and self._checkpoint and self._checkpoint.is_due():
                        self._checkpoint.save(tally.result())
                    if progress:
                        progress(tally.soups)
            finally:
                if whole:
                    self.counted = tally.result()
                if self._checkpoint and whole:
                    self._checkpoint.save(self.counted)
        return with_own_soups(self.counted, self._own)


def _own_soups_of(soups: int | ArrayLike, rule: RuleLike) -> OwnSoups | None:
    """None for a count. Only an array is worth the time that importing NumPy takes."""
    if not isinstance(soups, list | tuple) and not getattr(soups, "ndim", 0):
        return None
    from life._census.own_soups import own_soups

    return own_soups(soups, rule)


def _source_of(rng: Rng | None, root: str | None, symmetry: str, own: OwnSoups | None) -> Source:
    if own and (rng is not None or root is not None or symmetry != PLAIN):
        raise LifeValueError("an array's soups are run as they are: leave out rng, root and symmetry")
    if rng is not None and root is not None:
        raise LifeValueError("soups come from either rng or root: leave out one")
    if own:
        return Source(None, None, None, own)
    if root is not None:
        return Source(None, root_text(root), symmetry)
    return Source(fresh_rng() if rng is None else rng_number(rng), None, symmetry)


class _Cutter:
    """Cuts the soups that are left into batches that take about BATCH_SECONDS."""

    def __init__(self, start: Census, soups: int, own: OwnSoups | None, tally: Tally) -> None:
        self._start, self._own, self._tally = start, own, tally
        self._source = source_of(start, None)
        self._sent, self._soups = start.soups, soups
        self._size = FIRST_BATCH

    def next_batch(self, threads: int) -> Batch | None:
        # Batches shrink towards the end, so that several workers finish together.
        share = max(FIRST_BATCH, (self._soups - self._sent) // (2 * threads - 1))
        soups = range(self._sent, min(self._soups, self._sent + min(self._size, share)))
        self._sent, start = soups.stop, self._start
        if not soups:
            return None
        source = self._source._replace(own=self._own.part(soups) if self._own else None)
        return Batch(METHOD, start.rule, start.generations, source, soups, self._tally.records)

    def fit(self, outcome: Outcome) -> None:
        fitting = outcome.soups * BATCH_SECONDS / max(outcome.seconds, 1e-6)
        self._size = max(1, min(int(fitting), 16 * outcome.soups))


@contextmanager
def pool_of(threads: int, executor: Executor | None = None) -> Iterator[Workers]:
    """An executor, or else threads of our own, as a single worker."""
    if executor is not None:
        yield lambda: [Worker("the executor", threads, lambda batch: executor.submit(run_batch, batch))]
        return
    # Threads are enough, since the soups run in C without the GIL, and they need no `__main__` guard.
    stop = threading.Event()
    with ThreadPoolExecutor(min(threads, MAX_THREADS)) as pool:
        try:
            yield lambda: [
                Worker("here", threads, lambda batch: pool.submit(run_batch, batch, stop), can_stall=False)
            ]
        finally:
            stop.set()


def run_batch(batch: Batch, stop: threading.Event | None = None) -> Outcome:
    if batch.method != METHOD:
        raise LifeError("a worker has another version of life-engine: install the same one everywhere")
    began = time.monotonic()
    settings = batch.rule, batch.source.root is not None
    runner = getattr(_this_thread, "runner", None)
    if runner is None or runner.settings != settings:
        runner = _this_thread.runner = SoupRunner(*settings)
    keep_going = None if stop is None else lambda _: not stop.is_set()
    found = runner.run(batch.source.soup_batch(batch.soups), batch.generations, batch.records, keep_going)
    if found is None:
        raise LifeError("the census was stopped")
    sightings, records = found
    return Outcome(len(batch.soups), sightings, time.monotonic() - began, records)
