"""Patterns that come back as they were, perhaps moved: their period, and running them backwards."""

from __future__ import annotations

from typing import NamedTuple

from life._cells.geometry import transformed
from life._core.handle import Handle, Window, window_of
from life._errors import LifeValueError

MAX_PERIOD = 100_000
MAX_WORK = 100_000_000  # live cells stepped, in all
COST_OF_STATES = 10  # about how much dearer a cell is with many states, or at a long range

Shift = tuple[int, int]


class Moment(NamedTuple):
    """What is quick to compare of a generation. It is outdated once its universe is advanced."""

    universe: Handle
    population: int
    window: Window
    is_in_odd_phase: bool

    @classmethod
    def of(cls, universe: Handle) -> Moment:
        window = window_of(universe.bounds() or (0, 0, 0, 0))
        return cls(universe, universe.population(), window, universe.is_in_odd_phase())

    def next(self) -> Moment:
        self.universe.advance(1)
        return Moment.of(self.universe)

    def copy(self) -> Moment:
        return self._replace(universe=self.universe.copy())


class Comparer:
    """For the generations of one universe."""

    def __init__(self, handle: Handle) -> None:
        self._has_fixed_edges = handle.info().has_fixed_edges
        self._is_triangular = handle.rule().is_triangular
        self._blank = handle.copy()  # which spares compiling the rule again
        self._blank.clear()

    def shift(self, before: Moment, after: Moment) -> Shift | None:
        """The move that turns the one into the other, and gives it the same future."""
        (x, y, *size), (later_x, later_y, *later_size) = before.window, after.window
        dx, dy = later_x - x, later_y - y
        if (
            (before.population, size) != (after.population, later_size)
            or before.is_in_odd_phase != after.is_in_odd_phase
            or (self._is_triangular and (dx + dy) % 2)
            or (self._has_fixed_edges and (dx or dy))
        ):
            return None
        moved = before.universe
        if dx or dy:
            moved = self._blank.copy()
            moved.place(before.universe, dx, dy)
        return (dx, dy) if moved.same_cells(after.universe) else None


def cycle_of(handle: Handle, purpose: str, most: int) -> tuple[int, Shift]:
    """The period, and the move in that time. `purpose` says, for a refusal, what needs them."""
    first = Moment.of(handle)
    done = 0
    if first.population <= MAX_WORK:
        comparer, now, spent = Comparer(handle), first.copy(), first.population
        kept = first
        while done < most and spent <= MAX_WORK:
            now, done = now.next(), done + 1
            spent += now.population
            if shift := comparer.shift(first, now):
                return done, shift
            if kept is not first and comparer.shift(kept, now):
                raise LifeValueError(f"{purpose}, and this settles into something else")
            kept = now.copy() if done.bit_count() == 1 else kept
    why = f"did not come back in {done:,} generations" if done else f"has over {MAX_WORK:,} cells to try"
    raise LifeValueError(f"{purpose}, and this {why}")


def rewound(handle: Handle, generations: int) -> Handle:
    """A copy from so many generations before. Its count of them stops at 0."""
    with handle:
        period, (dx, dy) = cycle_of(handle, "only an oscillator or a spaceship can run backwards", MAX_PERIOD)
        laps, ahead = divmod(-generations, period)
        result, now = transformed(handle, laps * dx, laps * dy), handle.generation()
    result.set_generation(0)
    result.advance(ahead)
    result.set_generation(max(0, now - generations))
    return result
