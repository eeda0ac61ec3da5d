"""Which cells a rule counts, what it makes of the count, and which cells lie beyond a grid's edges."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from life._core.calls import Sink
from life._core.handle import Handle
from life._core.native import ffi, lib
from life._core.rules import parse_rule
from life._errors import LifeValueError

Run = tuple[int, int]  # the least count and the most

THE_CELL = 0b000_010_000  # an entry of a table has a bit for each of 3x3 cells, in reading order
MARKING_FAMILIES = ("History", "Super")


class Condition(NamedTuple):
    """The counts with which a cell is alive in the next generation."""

    always: Sequence[Run]
    in_some_shapes: Sequence[Run] = ()


class Counting:
    """A count is a sum over the cells within `reach`, of the place's weight times the state's.

    `births` and `survivals` are None where no counts describe what the cells do.
    """

    reach: tuple[int, int]  # x, y
    weights: Sequence[int]  # in reading order
    state_weights: Sequence[int]
    births: Condition | None = None
    survivals: Condition | None = None

    def __init__(self, handle: Handle) -> None:
        self.rule = rule = handle.rule()
        if rule.family == "Investigator":
            raise LifeValueError(
                f"under {rule.text} a cell has no one count of neighbours: "
                "some states count only for a birth, and some only for survival"
            )
        self.has_marks = rule.family in MARKING_FAMILIES and rule.states > 2
        self.has_decay = rule.family in ("Generations", "Larger than Life") and rule.states > 2
        # Whether the cells are those that differ from a background that comes alive. Marks always are.
        self.shows_differences = (
            parse_rule(rule.text).has_b0 if self.has_marks else rule.has_b0 and 0 in handle.size()
        )
        self.is_alive = [self._is_alive(state) for state in range(rule.states)]
        with handle as pointer:
            table = lib.facts_of_table(pointer)
        if table.neighbours:
            self._read_table(table.neighbours, list(table.next))
        else:
            self._read_range(handle)
        self.counts_itself = self.weights[len(self.weights) // 2] != 0
        self.is_weighted = not set(self.weights) <= {0, 1} or self.state_weights != self.is_alive

    def _is_alive(self, state: int) -> bool:
        return state % 2 == 1 if self.has_marks else state == 1 if self.has_decay else state != 0

    def _read_table(self, neighbours: int, table: list[bool]) -> None:
        self.reach = 1, 1
        self.weights = [int(bit) for bit in f"{neighbours:09b}"]
        self.state_weights = [int(alive) for alive in self.is_alive]
        if self.rule.states == 2 or self.has_marks or self.has_decay:
            self.births = _condition_in(table, neighbours, cell=0)
            self.survivals = _condition_in(table, neighbours, cell=THE_CELL)

    def _read_range(self, handle: Handle) -> None:
        facts, weights, births, survivals = ffi.new("range_facts *"), Sink(), Sink(), Sink()
        handle.call(lib.facts_of_range, facts, weights.pointer, births.pointer, survivals.pointer)
        self.reach = facts.reach_x, facts.reach_y
        self.weights = memoryview(b"".join(weights.pieces)).cast("i")
        self.state_weights = list(facts.state_weights)[: self.rule.states]
        if not self.shows_differences:
            self.births, self.survivals = Condition(_runs_in(births)), Condition(_runs_in(survivals))


def _condition_in(table: list[bool], neighbours: int, cell: int) -> Condition:
    outcomes: list[set[bool]] = [set() for _ in range(neighbours.bit_count() + 1)]
    for entry, lives in enumerate(table):
        if entry & THE_CELL == cell:
            outcomes[(entry & neighbours).bit_count()].add(lives)
    return Condition(
        always=[(count, count) for count, seen in enumerate(outcomes) if seen == {True}],
        in_some_shapes=[(count, count) for count, seen in enumerate(outcomes) if seen == {True, False}],
    )


def _runs_in(sink: Sink) -> list[Run]:
    limits = memoryview(b"".join(sink.pieces)).cast("q")
    return list(zip(limits[::2], limits[1::2], strict=True))


class Seam(NamedTuple):
    """Which cell one beyond an edge stands for. The fields apply in order, and then x and y wrap round."""

    transposes: bool
    mirrors_x: bool  # x becomes -1 - x
    mirrors_y: bool
    dx: int
    dy: int


def seam_of(handle: Handle, across: int, down: int) -> Seam:
    """`across` is -1 beyond the left edge, 1 beyond the right, and else 0. `down` is the same for y."""
    with handle as pointer:
        facts = lib.facts_of_seam(pointer, across, down)
    return Seam(facts.transposes, facts.mirrors_x, facts.mirrors_y, facts.dx, facts.dy)
