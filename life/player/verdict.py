"""Whether the game has died, gone still or begun to repeat."""

import time
from typing import NamedTuple

from life._core.handle import Watch
from life._core.values import MIB
from life._errors import LifeError
from life.player.history import Checkpoint

LONGEST_HORIZON = 2**60
LARGEST_UNIVERSE = 32 * MIB  # a watch holds three copies, and making one cannot be interrupted
SLICE_SECONDS = 0.005

# A growing pattern never repeats, so the search lives on an allowance that only a step tops up.
MOST_ALLOWANCE = 0.25  # seconds
SHARE_OF_TIME = 0.15


class Cycle(NamedTuple):
    since: int  # the first generation that comes again
    period: int


class Verdict:
    """Searches, a slice at a time, for the first repeat after an origin."""

    def __init__(self, origin: Checkpoint) -> None:
        self.origin = origin
        self.cycle: Cycle | None = None
        self._watch: Watch | None = None
        self._horizon = 0
        self._searched = 0
        self._allowance = MOST_ALLOWANCE
        self._topped_up = time.monotonic()

    @property
    def busy(self) -> bool:
        return self.cycle is None and self._searched < self._horizon and self._allowance > 0

    def reached(self, generation: int) -> None:
        """It looks one generation ahead, to know a death on the frame that shows it."""
        if generation > self.origin.generation and self.origin.size <= LARGEST_UNIVERSE:
            self._horizon = min(generation - self.origin.generation + 1, LONGEST_HORIZON)
        now = time.monotonic()
        self._allowance = min(self._allowance + SHARE_OF_TIME * (now - self._topped_up), MOST_ALLOWANCE)
        self._topped_up = now

    def work(self) -> bool:
        """True when it has just found the cycle."""
        if not self.busy:
            return False
        started, spent = time.monotonic(), time.thread_time()
        try:
            self._watch = self._watch or Watch(self.origin.universe)
            if self._watch.run(self._horizon, lambda _: time.monotonic() < started + SLICE_SECONDS):
                self._searched = self._horizon
        except LifeError:  # its copies do not fit in memory, which is no reason to stop the game
            self._watch, self._searched = None, LONGEST_HORIZON
        self._allowance -= time.thread_time() - spent
        if self._watch and self._watch.cycle:
            start, period = self._watch.cycle
            self.cycle, self._watch = Cycle(self.origin.generation + start, period), None
        return self.cycle is not None
