"""How many patterns a search is to find, and what it may spend."""

from __future__ import annotations

import math
import time
from typing import TYPE_CHECKING

from life._binding.calls import cores
from life._binding.values import MAX_THREADS, whole_number
from life._errors import LifeTypeError, LifeValueError
from life._sat.pool import Pool
from life._universe.random import rng_number

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from life._universe.random import Rng


class Contradiction(LifeValueError):
    """Arguments that do not go together. To the command, that is a usage error."""


class Plan:
    def __init__(
        self,
        *,
        max_population: int | None = None,
        smallest: bool = False,
        count: int | None = None,
        all: bool = False,
        timeout: float | None = None,
        workers: int | None = None,
        rng: Rng | None = None,
        executor: Executor | None = None,
    ) -> None:
        if all and count is not None:
            raise Contradiction("ask for a count of patterns or for all of them, not both")
        if timeout is not None and not (hasattr(timeout, "__float__") and timeout > 0):
            raise LifeValueError(f"timeout must be a number of seconds above 0, not {timeout!r:.40}")
        if executor is not None and not hasattr(executor, "submit"):
            raise LifeTypeError(
                f"executor must be a concurrent.futures Executor, not {type(executor).__name__}"
            )
        self.most = (
            None if max_population is None else whole_number(max_population, "max_population", least=0)
        )
        self.smallest = bool(smallest)
        self.count = math.inf if all else whole_number(1 if count is None else count, "count", least=1)
        self.deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        self.workers = min(
            cores() if workers is None else whole_number(workers, "workers", least=1), MAX_THREADS
        )
        self.rng = 0 if rng is None else rng_number(rng)
        self.executor = executor
        self.pool = Pool(self.workers, executor)

    def is_late(self) -> bool:
        return time.monotonic() >= self.deadline
