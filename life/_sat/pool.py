"""Our own worker processes, or an executor's.

Threads would not do, since the solver holds the GIL and cannot be interrupted. Ours are plain subprocesses,
so they need no `__main__` guard, and stopping is killing them.
"""

from __future__ import annotations

import pickle
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from life._errors import LifeError
from life._sat.stint import Outcome, Stint

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

SERVE = "import sys; sys.path[:] = sys.argv[1:]; from life._sat.worker import serve; serve()"
POLL_SECONDS = 0.1

Answers = SimpleQueue[tuple[int, Outcome | BaseException]]


class Pool:
    """Workers are numbered from 0, and have one stint at a time. Each starts when it is first needed."""

    def __init__(self, size: int, executor: Executor | None = None) -> None:
        self.size = size
        self._executor = executor
        self._processes: dict[int, _Process] = {}
        self._futures: dict[int, Future[Outcome]] = {}
        self._answers: Answers = SimpleQueue()

    def give(self, stint: Stint) -> None:
        worker = stint.worker
        if self._executor is None:
            if worker not in self._processes:
                self._processes[worker] = _Process(worker, self._answers)
            self._processes[worker].stints.put(stint)
            return
        from life._sat.worker import run_stint

        answers = self._answers
        self._futures[worker] = future = self._executor.submit(run_stint, stint)
        future.add_done_callback(lambda done: answers.put((worker, _answer_of(done))))

    def next_outcome(self) -> tuple[int, Outcome] | None:
        """Waits only a moment for one."""
        try:
            worker, answer = self._answers.get(timeout=POLL_SECONDS)
        except Empty:
            return None
        if isinstance(answer, BaseException):
            raise answer
        return worker, answer

    def close(self) -> None:
        """Drops all the work in hand. The pool may be used again."""
        for future in self._futures.values():
            future.cancel()
        for process in self._processes.values():
            process.kill()
        self._processes, self._futures, self._answers = {}, {}, SimpleQueue()


def _answer_of(future: Future[Outcome]) -> Outcome | BaseException:
    if future.cancelled():
        return LifeError("the executor cancelled a part of the search")
    return future.exception() or future.result()


class _Process:
    """A thread talks to it, so that a full pipe never holds up the search."""

    def __init__(self, worker: int, answers: Answers) -> None:
        self.stints: SimpleQueue[Stint | None] = SimpleQueue()
        self._child = subprocess.Popen(
            [sys.executable, "-c", SERVE, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # out of Ctrl-C's way
        )
        weakref.finalize(self, self._child.kill)  # at exit too, when a search on a daemon thread just stops
        self._thread = threading.Thread(target=self._talk, args=(worker, answers), daemon=True)
        self._thread.start()

    def kill(self) -> None:
        self._child.kill()
        self.stints.put(None)
        self._thread.join()

    def _talk(self, worker: int, answers: Answers) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._child as child:
            assert child.stdin and child.stdout
            while stint := self.stints.get():
                pickle.dump(stint, child.stdin)
                child.stdin.flush()
                answers.put((worker, pickle.load(child.stdout)))
        answers.put(
            (worker, LifeError("a solver's process ended, perhaps for want of memory: use fewer workers"))
        )
