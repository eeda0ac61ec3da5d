"""What is about to happen to each cell. The engine says whether it lives; the count only names a death."""

from __future__ import annotations

from enum import Enum
from functools import partial
from typing import NamedTuple

from life._analysis.counts import counts_in, states_in
from life._core.counting import Counting
from life._core.handle import Handle, Window


class Fate(Enum):
    SURVIVES = "survives"
    BORN = "born"
    LONELY = "lonely"
    CROWDED = "crowded"
    EMPTY = "empty"


LETTERS = {Fate.SURVIVES: "S", Fate.BORN: "B", Fate.LONELY: "L", Fate.CROWDED: "C"}
LEGEND = [f"{letter} {fate.value}" for fate, letter in LETTERS.items()]


class Outlook(NamedTuple):
    """One cell's."""

    alive: bool
    neighbours: int
    fate: Fate
    state: int
    next_state: int


class Forecast:
    """A universe beside its next generation. It holds until that universe changes."""

    def __init__(self, handle: Handle) -> None:
        self.counting = Counting(handle)
        self.present = handle
        self._next = handle.copy()
        self._next.advance(1)
        self._least_crowd = _least_crowd(self.counting)

    def within(self, window: Window) -> list[list[Outlook]]:
        """Row by row. The window lies on the grid."""
        read = partial(states_in, self.present)
        layers = (
            counts_in(window, read, self.present, self.counting),
            read(window),
            states_in(self._next, window),
        )
        rows = zip(*(layer.tolist() for layer in layers), strict=True)
        return [list(map(self._outlook, *row)) for row in rows]

    def at(self, x: int, y: int) -> Outlook:
        return self.within((x, y, 1, 1))[0][0]

    def _outlook(self, count: int, state: int, next_state: int) -> Outlook:
        alive = self.counting.is_alive[state]
        if self.counting.is_alive[next_state]:
            fate = Fate.SURVIVES if alive else Fate.BORN
        elif alive:
            fate = Fate.LONELY if count < self._least_crowd else Fate.CROWDED
        else:
            fate = Fate.EMPTY
        return Outlook(alive, count, fate, state, next_state)


def _least_crowd(counting: Counting) -> int:
    """A cell that dies is lonely if it has no neighbours, or if more could have saved it.

    Where no counts describe the rule, half of the neighbourhood makes a crowd.
    """
    if counting.survivals is None:
        return (sum(counting.weights) + 1) // 2
    runs = [*counting.survivals.always, *counting.survivals.in_some_shapes]
    return max([1, *(most for _, most in runs)])
