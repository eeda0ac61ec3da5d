"""A pattern that the cursor carries: it can be turned, and stepped, before it is put down."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from life._cells.cycles import Comparer, Moment
from life._cells.geometry import turned_box
from life._core.handle import Handle
from life._errors import LifeError, LifeValueError
from life.player import parts
from life.player.view import Box, Cell, middle_of

# A key waits for the search for a period.
LONGEST_PERIOD = 1000
MOST_CELLS_STEPPED = 5_000_000
TRIAL_GENERATIONS = 8
MOST_NUDGES = 4  # as many as a stamp has pieces at the corner of a torus


class Ghost(NamedTuple):
    """Cells that are drawn so far from where they lie. That is a whole number of dots."""

    cells: Handle
    dx: int
    dy: int


@dataclass(frozen=True, eq=False)
class Stamp:
    """Its universes are planes, and are never changed.

    The frame stays still as it is stepped, so that a spaceship travels from the cursor as it would in a game.
    """

    first: Handle  # at phase 0
    cells: Handle
    frame: Box
    grip: Cell  # the point of it that is at the cursor
    phase: int = 0
    _nudges: dict[Cell, Handle] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, cells: Handle, frame: Box | None = None) -> Stamp:
        frame = frame or cells.bounds()
        if frame is None:
            raise LifeValueError("that pattern has no live cells")
        return cls(cells, cells, frame, middle_of(frame))

    def turned(self, **turn: bool) -> Stamp:
        """`turn` is any of Handle.place's options."""
        first, frame = parts.moved(self.first, **turn), turned_box(self.frame, **turn)
        return Stamp(first, _advanced(first, self.phase), frame, middle_of(frame), self.phase)

    def stepped(self, generations: int, game: Handle) -> Stamp:
        """By the game's rule, whatever it was made for, since that is how it will run."""
        parts.check_runs_alone(game)
        first, rule = self.first, game.rule()
        if not first.rule().is_same(rule):
            first = first.copy()
            first.set_rule(rule.text, rule.search())
        phase = self.phase + generations
        return replace(self, first=first, cells=_advanced(first, phase), phase=phase)

    def minds_turning(self, game: Handle, **turn: bool) -> bool:
        """Whether it soon goes another way. It is tried, since a rule file's symmetries are not known."""
        if game.rule().is_isotropic:
            return False
        try:
            expected = parts.moved(self.stepped(TRIAL_GENERATIONS, game).cells, **turn)
            return not expected.same_cells(self.turned(**turn).stepped(TRIAL_GENERATIONS, game).cells)
        except LifeError:  # it cannot run alone under the game's rule, which is no reason not to turn it
            return False

    def ghost(self, dx: int, dy: int, scale: int) -> Ghost:
        """Cells are moved only by what is left over from whole dots, which the arrows never change."""
        dot = 1 << max(0, scale)
        nudge = dx % dot, dy % dot
        if nudge not in self._nudges:
            if len(self._nudges) >= MOST_NUDGES:
                self._nudges.clear()
            self._nudges[nudge] = parts.moved(self.cells, *nudge) if any(nudge) else self.cells
        return Ghost(self._nudges[nudge], dx - nudge[0], dy - nudge[1])


def _advanced(first: Handle, generations: int) -> Handle:
    """To go back, it starts whole periods earlier."""
    if generations == 0:
        return first
    period, (dx, dy) = _cycle(first) if generations < 0 else (generations + 1, (0, 0))
    laps, rest = divmod(generations, period)
    cells = parts.moved(first, laps * dx, laps * dy)
    cells.advance(rest)
    return cells


def _cycle(cells: Handle) -> tuple[int, Cell]:
    first, comparer = Moment.of(cells), Comparer(cells)
    now, period, stepped = first.copy(), 0, first.population
    while period < LONGEST_PERIOD and stepped <= MOST_CELLS_STEPPED:
        now, period = now.next(), period + 1
        stepped += now.population
        if shift := comparer.shift(first, now):
            return period, shift
    why = f"does not repeat within {period} generations" if period else "is too large to try for a period"
    raise LifeValueError(f"the stamp cannot go back further: it {why}")
