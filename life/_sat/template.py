"""Cells in space and time: known, free, or tied to each other. Every search is for a way to fill one in.

Each cell has a literal, as SAT solvers number them: a variable, or its negative for the opposite. Cells that
are tied have the same variable. Variable 1 is always true.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from life._geometry import Box, Cell, Shift

ALIVE, DEAD = 1, -1
NEIGHBOURHOOD = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]  # a table's index, from its highest bit

Table = bytes  # the next state for each of the 512 neighbourhoods
Frame = dict[Cell, int]  # a generation's literals
Cells = frozenset[Cell]  # a generation's live cells
History = Sequence[Cells]  # from generation 0 on


class Template(NamedTuple):
    """Each cell that a frame lists must follow by the rule from the frame before. Any other cell is dead."""

    tables: tuple[Table, ...]  # they take turns
    box: Box  # round the cells that may live
    frames: list[Frame]
    seams: tuple[tuple[Cell, Cell], ...] = ()  # each cell just past a joined edge, and the one it stands for
    shift: Shift | None = None  # if the last frame is the first again, moved by this
    may_be_empty: bool = False
    slides: bool = False  # whether any solution can be moved until it touches the top of the box
    slides_across: bool = False  # and also until it touches the left
    is_contradictory: bool = False

    @property
    def period(self) -> int:
        return len(self.frames) - 1

    def table(self, generation: int) -> Table:
        return self.tables[generation % len(self.tables)]

    def early_returns(self) -> list[tuple[int, Shift]]:
        return [] if self.shift is None else early_returns(self.period, self.shift, len(self.tables))

    def accepts(self, history: History) -> bool:
        """Whether generations that follow the rule are a solution."""
        values = {ALIVE: True, DEAD: False}
        for frame, cells in zip(self.frames, history, strict=True):
            if not frame.keys() >= cells:
                return False
            for cell, literal in frame.items():
                is_alive = cell in cells
                if values.setdefault(literal, is_alive) != is_alive or values.get(-literal) == is_alive:
                    return False
        is_early = any(history[time] == moved(history[0], shift) for time, shift in self.early_returns())
        return not is_early and not self.is_contradictory and (self.may_be_empty or bool(history[0]))

    def tied(self, pairs: Iterable[tuple[int, int]]) -> Template:
        """A copy in which each pair of literals is equal, by union-find."""
        leaders: dict[int, int] = {}

        def leader_of(literal: int) -> int:
            while literal in leaders:
                above = leaders[literal]
                leaders[literal] = literal = leaders.get(above, above)
            return literal

        is_contradictory = self.is_contradictory
        for pair in pairs:
            low, high = sorted(map(leader_of, pair), key=abs)
            if abs(low) < abs(high):
                leaders[high], leaders[-high] = low, -low
            is_contradictory |= low == -high
        frames = [{cell: leader_of(literal) for cell, literal in frame.items()} for frame in self.frames]
        return self._replace(frames=frames, is_contradictory=is_contradictory)


def early_returns(period: int, shift: Shift, tables: int) -> list[tuple[int, Shift]]:
    """When and where a pattern of a shorter period would come back. It must do so at none."""
    (dx, dy), rounds = shift, period // tables
    return [
        (period // parts, (dx // parts, dy // parts))
        for parts in range(2, rounds + 1)
        if rounds % parts == dx % parts == dy % parts == 0 and all(parts % n for n in range(2, parts))
    ]


def cells_in(box: Box) -> list[Cell]:
    return [(x, y) for y in range(box[1], box[3] + 1) for x in range(box[0], box[2] + 1)]


def moved(cells: Iterable[Cell], shift: Shift) -> Cells:
    dx, dy = shift
    return frozenset((x + dx, y + dy) for x, y in cells)


def near(cells: Iterable[Cell], reach: int) -> set[Cell]:
    """Those within so many king's moves of any of the cells."""
    steps = range(-reach, reach + 1)
    wide = {(x + dx, y) for x, y in cells for dx in steps}
    return {(x, y + dy) for x, y in wide for dy in steps}
