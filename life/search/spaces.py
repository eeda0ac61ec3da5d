"""The rule and the grid in which a search takes place. All that it knows of them, it asks of the engine."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from itertools import chain

from life._binding.handle import Handle
from life._binding.rules import AnyRule, read_rule
from life._binding.values import PLANE, Grid, Settings
from life._errors import RuleError
from life._geometry import Box, Cell, closed_to
from life._sat.template import History, Table, cells_in

INDICES = range(512)
# All the neighbourhoods side by side, a byte a cell.
STRIP = bytes(
    index >> 8 - 3 * row - column & 1 for row in range(3) for index in INDICES for column in range(3)
)
STRIP_WIDTH = len(STRIP) // 3


class Space:
    """`blank` is an empty universe at generation 0 of the search."""

    def __init__(self, blank: Handle) -> None:
        self._blank = blank
        self.rule, self.grid = blank.rule(), blank.info()
        if self.rule.states > 2 or self.rule.range > 1 or self.rule.is_triangular:
            raise RuleError(f"a search needs two states and at most 8 neighbours, unlike {self.rule.text}")
        first, second = (self._table(is_odd) for is_odd in (False, True))
        in_turn = (second, first) if blank.is_in_odd_phase() else (first, second)
        self.tables = (first,) if first == second else in_turn

    @classmethod
    def plane(cls, rule: AnyRule) -> Space:
        compiled, grid = read_rule(rule)
        if grid and grid.suffix:
            raise RuleError(
                f"this search is on the plane, as all but a parent's are: leave out {grid.suffix}"
            )
        return cls(Handle.empty(compiled.plain, PLANE, Settings()))

    @classmethod
    def before(cls, seed: Handle, generations: int) -> Space:
        """Its count of generations stops at 0; or at 1, if the second of two rules must come first."""
        info = seed.info()
        blank = Handle.empty(seed.rule(), info, seed.settings)
        earlier = info.generation - generations
        blank.set_generation(max(earlier, earlier % 2 if seed.rule().alternates else 0))
        blank.set_phase(info.is_in_odd_phase != (generations % 2 == 1))
        return cls(blank)

    def universe_of(self, cells: Iterable[Cell]) -> Handle:
        universe = self._blank.copy()
        if pairs := array("q", chain.from_iterable(cells)):
            universe.add_cells(pairs)
        return universe

    def run(self, cells: Iterable[Cell], generations: int) -> History:
        universe = self.universe_of(cells)
        history = [frozenset(universe.cells())]
        for _ in range(generations):
            universe.advance(1)
            history.append(frozenset(universe.cells()))
        return history

    def around(self, box: Box) -> Box:
        """With the cells beside it that could be born."""
        return closed_to((box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1), self.grid.width, self.grid.height)

    def seams(self, box: Box) -> tuple[tuple[Cell, Cell], ...]:
        """For a box that spans each closed side."""
        grid = self.grid
        if grid.edges in ("plane", "dead"):
            return ()
        left, top, right, bottom = self.around(box)
        joined = []
        for x, y in cells_in((left - 1, top - 1, right + 1, bottom + 1)):
            across, down = grid.width and x // grid.width, grid.height and y // grid.height
            if across or down:
                a, b, _, _ = grid.seam(across, down).box((x, y, x, y))
                joined.append(
                    ((x, y), (a % grid.width if grid.width else a, b % grid.height if grid.height else b))
                )
        return tuple(joined)

    def _table(self, is_odd: bool) -> Table:
        """On an endless grid, that of the differences from the background, as its cells are."""
        grid = Grid.of("torus", STRIP_WIDTH, 3) if self.grid.is_field else PLANE
        strip = Handle.empty(self.rule, grid, Settings())
        strip.set_phase(is_odd)
        strip.set_cells((0, 0, STRIP_WIDTH, 3), STRIP)
        strip.advance(1)
        return bytes(strip.get_cells((0, 1, STRIP_WIDTH, 1))[1::3])
