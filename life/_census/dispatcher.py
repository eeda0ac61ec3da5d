"""Hands out jobs to workers that may come, go and stall, and gives back each job's result once, in order.

A job that is late, or whose worker has gone, is given out again. So several copies of it may be out at once:
the first result is kept, and the others are ignored. What a job or a result holds is never looked at.
"""

from __future__ import annotations

import math
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import Generic, TypeVar

from life._errors import LifeError

Job = TypeVar("Job")
Result = TypeVar("Result")

JOBS_PER_THREAD = 4  # in flight
AHEAD_PER_THREAD = 256  # how far the work may run ahead of the oldest open job, since its results are held
LATE_SECONDS = 5.0
LATE_FACTOR = 4  # nor is a job late before it has taken this many times as long as the last one
MAX_LOST_WORKERS = 3
POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Worker(Generic[Job, Result]):
    name: str
    threads: int
    submit: Callable[[Job], Future[Result]]
    can_stall: bool = True  # our own threads cannot, so a job that they are slow with is just a long one


@dataclass
class _Ticket(Generic[Job, Result]):
    job: Job
    copies: int = 0
    lost_workers: int = 0
    finished: Future[Result] | None = None


@dataclass
class _Copy(Generic[Job, Result]):
    ticket: _Ticket[Job, Result]
    worker: str
    given_at: float
    late_at: float
    is_late: bool = False


class Dispatcher(Generic[Job, Result]):
    """`next_job` is told how many threads are at work, and gives None when no job is left."""

    def __init__(
        self, next_job: Callable[[int], Job | None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._next_job = next_job
        self._clock = clock
        self._tickets: deque[_Ticket[Job, Result]] = deque()  # in order, until the result is given back
        self._again: deque[_Ticket[Job, Result]] = deque()
        self._flying: dict[Future[Result], _Copy[Job, Result]] = {}
        self._stalled: set[str] = set()  # workers that were late, and have sent nothing since
        self._is_exhausted = False
        self._last_seconds = 0.0

    @property
    def is_done(self) -> bool:
        return self._is_exhausted and not self._tickets

    def poll(self, workers: Sequence[Worker[Job, Result]]) -> list[Result]:
        """Keeps these workers busy, waits a moment, and gives the results that are next in order, if any."""
        self._forget_absent({worker.name for worker in workers})
        self._find_late()
        self._deal([worker for worker in workers if worker.name not in self._stalled] or workers)
        if not self._flying and not self.is_done:
            time.sleep(POLL_SECONDS)
        for future in wait(self._flying, POLL_SECONDS if self._tickets else 0, FIRST_COMPLETED).done:
            self._receive(future)
        results = []
        while self._tickets and (finished := self._tickets[0].finished):
            results.append(finished.result())
            self._tickets.popleft()
        return results

    def close(self) -> None:
        for future in self._flying:
            future.cancel()

    def _forget_absent(self, present: set[str]) -> None:
        self._stalled &= present
        for future in [future for future, copy in self._flying.items() if copy.worker not in present]:
            copy = self._flying.pop(future)
            future.cancel()
            if not copy.is_late:
                self._again.append(copy.ticket)
            copy.ticket.lost_workers += 1
            if copy.ticket.lost_workers > MAX_LOST_WORKERS and not copy.ticket.finished:
                raise LifeError("several workers in turn were lost with the same batch: see their logs")

    def _find_late(self) -> None:
        now = self._clock()
        for future, copy in self._flying.items():
            if now >= copy.late_at and not copy.is_late and not future.done():
                copy.is_late = True
                self._stalled.add(copy.worker)
                self._again.append(copy.ticket)

    def _deal(self, workers: Sequence[Worker[Job, Result]]) -> None:
        """Goes round as cards are dealt, so that a few jobs reach many workers."""
        threads = sum(worker.threads for worker in workers)
        load = Counter(copy.worker for copy in self._flying.values() if not copy.is_late)
        for depth in range(1, JOBS_PER_THREAD + 1):
            for worker in workers:
                while load[worker.name] < depth * worker.threads and (ticket := self._next_ticket(threads)):
                    self._give(ticket, worker)
                    load[worker.name] += 1

    def _next_ticket(self, threads: int) -> _Ticket[Job, Result] | None:
        while self._again:
            if not (ticket := self._again.popleft()).finished:
                return ticket
        if self._is_exhausted or len(self._tickets) >= AHEAD_PER_THREAD * threads:
            return None
        job = self._next_job(threads)
        if job is None:
            self._is_exhausted = True
            return None
        self._tickets.append(_Ticket(job))
        return self._tickets[-1]

    def _give(self, ticket: _Ticket[Job, Result], worker: Worker[Job, Result]) -> None:
        # The wait doubles with each copy, or a job that is merely long would soon take up every worker.
        allowed = max(LATE_SECONDS, LATE_FACTOR * self._last_seconds) * 2**ticket.copies
        ticket.copies += 1
        now = self._clock()
        late_at = now + allowed if worker.can_stall else math.inf
        self._flying[worker.submit(ticket.job)] = _Copy(ticket, worker.name, now, late_at)

    def _receive(self, future: Future[Result]) -> None:
        copy = self._flying.pop(future)
        self._stalled.discard(copy.worker)
        if not copy.ticket.finished:
            copy.ticket.finished = future
            self._last_seconds = self._clock() - copy.given_at
