"""A universe in time: playing, jumping either way, and being edited. It knows nothing of the screen.

No call takes much longer than a frame. A step or jump that needs more is a trip that `work` carries on.
"""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from life._core.handle import Handle, closed_to, window_of
from life._errors import LifeError, LifeValueError
from life.player.history import History
from life.player.pacing import FRAME_SECONDS, Pace
from life.player.verdict import Verdict
from life.player.view import PLANE, Box

MOST_SAMPLES = 1000
FIRST_SLICE_SECONDS = 0.01  # of a jump; its key is not answered until then


class Patch(NamedTuple):
    """Some of a generation's cells, a byte each."""

    box: Box
    cells: bytes


@dataclass
class Trip:
    start: int
    target: int
    universe: Handle  # the game's own, or on the way back a copy from the past
    is_jump: bool
    notes_births: bool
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
        self.verdict = Verdict(self.history.origin)
        self.samples: deque[tuple[int, int]] = deque(maxlen=MOST_SAMPLES)  # generation, population
        self.watched: Box | None = None  # where births are of interest
        self.parents: Patch | None = None  # that part of the generation before this one, if it is known
        self.notice = ""  # for the user; whoever shows it clears it
        self._trip: Trip | None = None
        self._verdict_is_owed = False  # the last slice left it no time, so it has the next to itself
        self._take_stock()
        self.pace.wait_from(time.monotonic())

    @property
    def jump(self) -> Trip | None:
        return self._trip if self._trip and self._trip.is_jump else None

    @property
    def world(self) -> Box:
        return closed_to(PLANE, self.info.width, self.info.height)

    @property
    def over(self) -> bool:
        return self.last is not None and self.generation >= self.last and not self.paused

    @property
    def unsaved(self) -> bool:
        return not self.history.origin.saved and not self.history.origin.is_empty

    @property
    def due(self) -> float:
        """When `work` next has something to do."""
        if self._trip or self.verdict.busy:
            return 0
        return math.inf if self.paused else self.pace.due

    def work(self) -> bool:
        """Does a slice of whatever is due. True if there is something new to show."""
        if not self._trip and not self.paused and not self.over and time.monotonic() >= self.pace.due:
            # Uneven steps cost HashLife several times as much, so they are for when single cells show.
            self.pace.uneven = self.watched is not None or self.info.engine != "hashlife"
            target = self.generation + self.pace.step(self.generation)
            self._set_out(target if self.last is None else min(target, self.last), is_jump=False)
        if not self._trip or self._verdict_is_owed:
            self._verdict_is_owed = False
            return self.verdict.work()
        self._travel(self._trip, FRAME_SECONDS)
        return True

    def pause(self) -> None:
        """Also ends a jump: one forwards where it has got to, one backwards where it began."""
        self.paused, self._trip = True, None

    def resume(self) -> None:
        self.paused = False
        self.pace.wait_from(time.monotonic())

    def go_to(self, generation: int) -> None:
        if generation < self.history.earliest:
            raise LifeValueError(f"there is nothing before generation {self.history.earliest}")
        self.pause()
        self._travel(self._set_out(generation, is_jump=True), FIRST_SLICE_SECONDS)

    def step(self, generations: int) -> None:
        self.go_to((self.jump.target if self.jump else self.generation) + generations)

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

    def _set_out(self, target: int, *, is_jump: bool) -> Trip:
        is_near = abs(target - self.generation) == 1
        universe = self.universe if target >= self.generation else self.history.start_for(target)
        self._trip = Trip(universe.generation(), target, universe, is_jump, is_near, time.monotonic())
        return self._trip

    def _travel(self, trip: Trip, seconds: float) -> None:
        started = time.monotonic()
        try:
            arrived = self._advance(trip, started + seconds)
            self.history.stepped(trip.universe, time.monotonic() - started)
        except LifeError:
            self.pause()
            raise
        finally:
            if self.universe.generation() != self.generation:
                self._take_stock()
        if arrived:
            self._arrive(trip)
        self.verdict.reached(self.generation)
        if time.monotonic() < started + seconds:
            self.verdict.work()
        else:
            self._verdict_is_owed = self.verdict.busy

    def _advance(self, trip: Trip, deadline: float) -> bool:
        def advance_to(generation: int) -> bool:
            left = generation - trip.universe.generation()
            return left == 0 or trip.universe.advance(left, lambda _: time.monotonic() < deadline)

        if (
            trip.notes_births
            and self.watched
            and not trip.parents
            and trip.universe.generation() < trip.target
        ):
            if not advance_to(trip.target - 1):
                return False
            trip.parents = Patch(self.watched, bytes(trip.universe.get_cells(window_of(self.watched))))
        return advance_to(trip.target)

    def _arrive(self, trip: Trip) -> None:
        if trip.universe is not self.universe:
            if trip.target < (edited := self.history.origin.generation):
                self.notice = f"this is before your edit at generation {edited}; u brings it back"
            self.history.went_back(self.universe, trip.target)
            self._replace_universe(trip.universe)
        if not trip.is_jump:
            self.pace.stepped(trip.began, time.monotonic())
        self._trip, self.parents = None, trip.parents

    def _replace_universe(self, universe: Handle) -> None:
        self.universe, self._trip = universe, None
        if self.source is not self.history.source:
            self.source = self.history.source
            self.samples.clear()
        if self.verdict.origin is not self.history.origin:
            self.verdict = Verdict(self.history.origin)
        self._take_stock()
        self.verdict.reached(self.generation)

    def _take_stock(self) -> None:
        self.info = self.universe.info()
        self.generation: int = self.info.generation
        self.population = self.universe.population()
        self.parents = None
        while self.samples and self.samples[-1][0] >= self.generation:
            self.samples.pop()
        self.samples.append((self.generation, self.population))
