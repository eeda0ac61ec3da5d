"""When the game takes its next step, and how long that step is.

Steps are powers of two, because HashLife reuses its work only between steps of one length. But any one length
would freeze the oscillators whose period divides it, so every other step may be a generation longer.
"""

import math
from dataclasses import dataclass

MAX = math.inf
RATES = (0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 1e4, 1e5, 1e6, MAX)

MOST_STEPS_PER_SECOND = 60
FRAME_SECONDS = 1 / 30
LONGEST_STEP_AT_MAX = 2**20  # unbounded, a glider would reach the last generation in a blink
STEPS_TO_DOUBLE = 16


@dataclass
class Pace:
    rate: float  # generations a second
    exponential: bool = False  # the speed above MAX
    due: float = 0  # when the next step may start
    uneven: bool = True  # whether every other step is the longer one
    _step_at_max: int = 1
    _steps_taken: int = 0

    def __str__(self) -> str:
        if self.exponential:
            return "exponential speed"
        return "max speed" if self.rate == MAX else f"{self.rate:.10g} gen/s"

    def faster(self) -> None:
        self.exponential = self.rate == MAX
        self.rate = min((rate for rate in RATES if rate > self.rate), default=MAX)

    def slower(self) -> None:
        if not self.exponential:
            self.rate = max((rate for rate in RATES if rate < self.rate), default=self.rate)
        self.exponential = False

    def step(self, generation: int) -> int:
        """How many generations the step from this one takes."""
        if self.exponential:
            return _power_of_two_within(generation // STEPS_TO_DOUBLE)
        if self.rate == MAX:
            length = self._step_at_max
        else:
            length = _power_of_two_within(2 * math.ceil(self.rate / MOST_STEPS_PER_SECOND) - 1)
        return length + (self._steps_taken % 2 if self.uneven and length > 1 else 0)

    def wait_from(self, now: float) -> None:
        """Lets the frame on the screen have its time before the next step."""
        self.due = now + self.interval

    def stepped(self, started: float, now: float) -> None:
        """Keeps to the rate on average, but never hurries to make up for a slow stretch."""
        self._steps_taken += 1
        on_time = started - self.due < self.interval
        self.wait_from(self.due if on_time else started)
        if self.rate == MAX and now - started < FRAME_SECONDS / 4:
            self._step_at_max = min(2 * self._step_at_max, LONGEST_STEP_AT_MAX)
        elif now - started > FRAME_SECONDS:
            self._step_at_max = max(self._step_at_max // 2, 1)

    @property
    def interval(self) -> float:
        """The time from the start of the last step to the start of the next."""
        if self.exponential:
            return FRAME_SECONDS
        return FRAME_SECONDS / 4 if self.rate == MAX else self.step(0) / self.rate


def _power_of_two_within(limit: int) -> int:
    return 1 << max(0, limit.bit_length() - 1)
