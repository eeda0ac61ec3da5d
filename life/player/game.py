"""A universe in time: playing, jumping either way, and being edited. It knows nothing of the screen.

No call takes much longer than a frame. A step or jump that needs more is a run that `work` carries on.
"""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from life._binding.handle import Handle, Watch
from life._binding.values import MIB
from life._errors import LifeError, LifeValueError
from life._geometry import Box, Cell, closed_to, window_of
from life.player.history import History, Snapshot
from life.player.view import PLANE, clamp

MAX = math.inf
RATES = (0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 1e4, 1e5, 1e6, MAX)

MOST_STEPS_PER_SECOND = 60
FRAME_SECONDS = 1 / 30
LONGEST_STEP_AT_MAX = 2**20  # unbounded, a glider would reach the last generation in a blink
STEPS_TO_DOUBLE = 16  # at exponential speed

MOST_SAMPLES = 1000
FIRST_SLICE_SECONDS = 0.01  # of a jump; its key is not answered until then

LONGEST_HORIZON = 2**60
LARGEST_SEARCHED = 32 * MIB  # a watch holds three copies, and making one cannot be interrupted
SEARCH_SLICE_SECONDS = 0.005
SEARCH_SHARE = 0.15  # of the time that passes, which a search for a cycle may use
MOST_SEARCH_SECONDS = 0.25  # that it may save up


@dataclass
class Pace:
    """When the game takes its next step, and how long that step is.

    Steps are powers of two, because HashLife reuses its work only between steps of one length. But any one
    length would freeze the oscillators whose period divides it, so every other step may be one longer.

    All of that counts in strides, which are single generations unless the user has chosen a step size.
    """

    rate: float  # strides a second
    stride: int = 1
    exponential: bool = False  # the speed above MAX
    due: float = 0  # when the next step may start
    uneven: bool = True  # whether every other step is the longer one
    _step_at_max: int = 1
    _steps_taken: int = 0

    def __str__(self) -> str:
        if self.exponential:
            return "exponential speed"
        unit = "gen" if self.stride == 1 else "steps"
        return "max speed" if self.rate == MAX else f"{self.rate:.10g} {unit}/s"

    def faster(self) -> None:
        self.exponential = self.rate == MAX
        self.rate = min((rate for rate in RATES if rate > self.rate), default=MAX)
        self.due = min(self.due, time.monotonic() + self.interval)

    def slower(self) -> None:
        if not self.exponential:
            self.rate = max((rate for rate in RATES if rate < self.rate), default=self.rate)
        self.exponential = False

    def step(self, generation: int) -> int:
        """How many generations the step from this one takes."""
        return self.stride * self._strides(generation)

    def _strides(self, generation: int) -> int:
        if self.exponential:
            return _power_of_two_within(generation // (self.stride * STEPS_TO_DOUBLE))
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
        return FRAME_SECONDS / 4 if self.rate == MAX else self._strides(0) / self.rate


def _power_of_two_within(limit: int) -> int:
    return 1 << max(0, limit.bit_length() - 1)


class Cycle(NamedTuple):
    since: int  # the first generation that comes again
    period: int


class CycleSearch:
    """Searches, a slice at a time, for the first repeat after an origin. A death or a still life is one too.

    A growing pattern never repeats, so the search has an allowance of time, which only a step tops up.
    """

    def __init__(self, origin: Snapshot) -> None:
        self.origin = origin
        self.cycle: Cycle | None = None
        self._watch: Watch | None = None
        self._horizon = 0
        self._searched = 0
        self._allowance = MOST_SEARCH_SECONDS
        self._topped_up = time.monotonic()

    @property
    def busy(self) -> bool:
        return self.cycle is None and self._searched < self._horizon and self._allowance > 0

    def reached(self, generation: int) -> None:
        """It looks one generation ahead, to know a death on the frame that shows it."""
        if generation > self.origin.generation and self.origin.size <= LARGEST_SEARCHED:
            self._horizon = min(generation - self.origin.generation + 1, LONGEST_HORIZON)
        now = time.monotonic()
        self._allowance = min(self._allowance + SEARCH_SHARE * (now - self._topped_up), MOST_SEARCH_SECONDS)
        self._topped_up = now

    def work(self) -> bool:
        """True when it has just found the cycle."""
        if not self.busy:
            return False
        started, spent = time.monotonic(), time.thread_time()
        try:
            self._watch = self._watch or Watch(self.origin.universe)
            if self._watch.run(self._horizon, lambda _: time.monotonic() < started + SEARCH_SLICE_SECONDS):
                self._searched = self._horizon
        except LifeError:  # its copies do not fit in memory, which is no reason to stop the game
            self._watch, self._searched = None, LONGEST_HORIZON
        self._allowance -= time.thread_time() - spent
        if self._watch and self._watch.cycle.period:
            start, period = self._watch.cycle[:2]
            self.cycle, self._watch = Cycle(self.origin.generation + start, period), None
        return self.cycle is not None


class Patch(NamedTuple):
    """Some of a generation's cells, a byte each."""

    box: Box
    cells: bytes


@dataclass
class Run:
    """A step or a jump that is under way."""

    start: int
    target: int
    universe: Handle  # the game's own, or on the way back a copy from the past
    is_jump: bool
    finds_births: bool
    began: float
    parents: Patch | None = None

    @property
    def progress(self) -> float:
        return (self.universe.generation() - self.start) / max(1, self.target - self.start)


class Game:
    def __init__(self, universe: Handle, rate: float = 10, generations: int | None = None) -> None:
        self.universe = universe
        self.pace = Pace(rate)
        self.paused = False
        self.last = None if generations is None else universe.generation() + generations
        self.history = History(universe)
        self.source = self.history.source
        self.cycle_search = CycleSearch(self.history.origin)
        self.samples: deque[tuple[int, int]] = deque(maxlen=MOST_SAMPLES)  # generation, population
        self.births_box: Box | None = None  # where newborn cells are to be told from the others
        self.parents: Patch | None = None  # that part of the generation before this one, if it is known
        self.notice = ""  # for the user; whoever shows it clears it
        self._run: Run | None = None
        self._search_is_next = False  # the last slice left the search no time
        self._read_universe()
        self.pace.wait_from(time.monotonic())

    @property
    def jump(self) -> Run | None:
        return self._run if self._run and self._run.is_jump else None

    @property
    def _heading(self) -> int:
        """The generation from which a further step counts."""
        return self.jump.target if self.jump else self.generation

    @property
    def world(self) -> Box:
        return closed_to(PLANE, self.info.width, self.info.height)

    @property
    def over(self) -> bool:
        return self.last is not None and self.generation >= self.last and not self.paused

    @property
    def unsaved(self) -> bool:
        return self.history.unsaved_drawing is not None

    @property
    def due(self) -> float:
        """When `work` next has something to do."""
        if self._run or self.cycle_search.busy:
            return 0
        return math.inf if self.paused else self.pace.due

    def work(self) -> bool:
        """Does a slice of whatever is due. True if there is something new to show."""
        if not self._run and not self.paused and not self.over and time.monotonic() >= self.pace.due:
            # Uneven steps cost HashLife several times as much, so they are for when single cells show.
            self.pace.uneven = self.births_box is not None or self.info.engine != "hashlife"
            target = self.generation + self.pace.step(self.generation)
            self._start_run(target if self.last is None else min(target, self.last), is_jump=False)
        if not self._run or self._search_is_next:
            self._search_is_next = False
            return self.cycle_search.work()
        self._run_for(self._run, FRAME_SECONDS)
        return True

    def state_at(self, cell: Cell) -> int:
        return self.universe.get_cells((*cell, 1, 1))[0]

    def pause(self) -> None:
        """Also ends a jump: one forwards where it has got to, one backwards where it began."""
        self.paused, self._run = True, None

    def resume(self) -> None:
        self.paused = False
        self.pace.wait_from(time.monotonic())

    def go_to(self, generation: int) -> None:
        if generation < self.history.earliest:
            raise LifeValueError(
                f"there is nothing before generation {self.history.earliest}: < looks for a parent"
            )
        self.pause()
        self._run_for(self._start_run(generation, is_jump=True), FIRST_SLICE_SECONDS)

    def step(self, generations: int) -> None:
        self.go_to(self._heading + generations)

    def step_forward(self) -> None:
        self.step(self.pace.stride)

    def step_back(self) -> None:
        """Less than a stride from the start, it goes to the start."""
        self.step(-clamp(self._heading - self.history.earliest, 1, self.pace.stride))

    def restart(self) -> None:
        """From the last edit, if there is one."""
        was_paused = self.paused
        self.go_to(self.history.origin.generation)
        if not was_paused:
            self.resume()

    def edit(self, change: Callable[[Handle], object], *, same_stroke: bool = False) -> None:
        """A change that fails leaves no trace. One undo takes back a whole stroke."""
        changed = self.universe.copy()
        change(changed)
        if not same_stroke:
            self.history.allow_undo(self.universe)
        self.history.edited(changed)
        self._replace_universe(changed)

    def open(self, universe: Handle, name: str) -> None:
        """Plays another pattern in place of this one, which an undo brings back."""
        self.history.opened(self.universe, universe, name)
        self.last = None
        self._replace_universe(universe)
        self.resume()

    def undo(self) -> None:
        self._replace_universe(self.history.undo(self.universe))
        self.pause()

    def redo(self) -> None:
        self._replace_universe(self.history.redo(self.universe))
        self.pause()

    def _start_run(self, target: int, *, is_jump: bool) -> Run:
        is_one_step = abs(target - self.generation) == 1
        universe = self.universe if target >= self.generation else self.history.start_for(target)
        self._run = Run(universe.generation(), target, universe, is_jump, is_one_step, time.monotonic())
        return self._run

    def _run_for(self, run: Run, seconds: float) -> None:
        started = time.monotonic()
        try:
            is_done = self._advance(run, started + seconds)
            self.history.stepped(run.universe, time.monotonic() - started)
        except LifeError:
            self.pause()
            raise
        finally:
            if self.universe.generation() != self.generation:
                self._read_universe()
        if is_done:
            self._end_run(run)
        self.cycle_search.reached(self.generation)
        if time.monotonic() < started + seconds:
            self.cycle_search.work()
        else:
            self._search_is_next = self.cycle_search.busy

    def _advance(self, run: Run, deadline: float) -> bool:
        def advance_to(generation: int) -> bool:
            left = generation - run.universe.generation()
            return left == 0 or run.universe.advance(left, lambda _: time.monotonic() < deadline)

        needs_parents = run.finds_births and not run.parents and run.universe.generation() < run.target
        if needs_parents and self.births_box:
            if not advance_to(run.target - 1):
                return False
            run.parents = Patch(self.births_box, bytes(run.universe.get_cells(window_of(self.births_box))))
        return advance_to(run.target)

    def _end_run(self, run: Run) -> None:
        if run.universe is not self.universe:
            if run.target < (edited := self.history.origin.generation):
                self.notice = f"this is before your edit at generation {edited}; u brings it back"
            self.history.went_back(self.universe, run.target)
            self._replace_universe(run.universe)
        if not run.is_jump:
            self.pace.stepped(run.began, time.monotonic())
        self._run, self.parents = None, run.parents

    def _replace_universe(self, universe: Handle) -> None:
        self.universe, self._run = universe, None
        if self.source is not self.history.source:
            self.source = self.history.source
            self.samples.clear()
        if self.cycle_search.origin is not self.history.origin:
            self.cycle_search = CycleSearch(self.history.origin)
        self._read_universe()
        self.cycle_search.reached(self.generation)

    def _read_universe(self) -> None:
        self.info = self.universe.info()
        self.generation: int = self.info.generation
        self.population = self.universe.population()
        self.parents = None
        while self.samples and self.samples[-1][0] >= self.generation:
            self.samples.pop()
        self.samples.append((self.generation, self.population))
