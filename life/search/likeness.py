"""Keys that are equal for finds that are each other's shifts, phases, or turns that the rule allows."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import product

from life._geometry import Cell, Shift
from life._sat.symmetry import Turn, turned, turns_of
from life._sat.template import Cells, History, Table, moved
from life.search.spaces import Space

Key = tuple[Cell, ...]


def at_first(tables: tuple[Table, ...], history: History) -> Key:
    images = [turned(history[0], turn) for turn in turns_of(tables)]
    corners = [min(image, default=(0, 0)) for image in images]
    return min(tuple(sorted(moved(image, (-x, -y)))) for image, (x, y) in zip(images, corners, strict=True))


def in_any_phase(tables: tuple[Table, ...], history: History) -> Key:
    return min(at_first(tables, [cells]) for cells in history[: -1 : len(tables)])


def of_parents(space: Space, child: Cells) -> Callable[[History], Hashable]:
    """Where a side wraps round, a pattern has no corner to go by. But what takes one parent to another must
    take their child to itself, and few motions do."""
    grid = space.grid
    if not grid.wraps_plainly:
        return lambda history: at_first(space.tables, history)

    def image(cells: Cells, turn: Turn, shift: Shift) -> Iterator[Cell]:
        (a, b, c, d), (dx, dy) = turn, shift
        return (wrapped(a * x + b * y + dx, c * x + d * y + dy) for x, y in cells)

    def wrapped(x: int, y: int) -> Cell:
        return x % grid.width if grid.width else x, y % grid.height if grid.height else y

    @cache
    def motions() -> list[tuple[Turn, Shift]]:
        laps = frozenset([(grid.width, 0), (0, grid.height)])
        turns = [turn for turn in turns_of(space.tables) if set(image(laps, turn, (0, 0))) == {(0, 0)}]
        places = child or list(product(range(grid.width or 1), range(grid.height or 1)))
        starts = {turn: min(turned(child, turn), default=(0, 0)) for turn in turns}
        tried = ((turn, (x - a, y - b)) for turn, (a, b) in starts.items() for x, y in places)
        return [motion for motion in tried if child.issuperset(image(child, *motion))]

    return lambda history: min(tuple(sorted(image(history[0], *motion))) for motion in motions())
