"""Keys that are equal for finds that are each other's shifts, phases, or turns that the rule allows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator

from life._geometry import Cell
from life._sat.symmetry import turned, turns_of
from life._sat.template import Cells, History, Table, moved
from life.search.spaces import Space

Key = tuple[Cell, ...]


def at_first(tables: tuple[Table, ...], history: History) -> Key:
    images = [turned(history[0], turn) for turn in turns_of(tables)]
    corners = [min(image, default=(0, 0)) for image in images]
    return min(tuple(sorted(moved(image, (-x, -y)))) for image, (x, y) in zip(images, corners, strict=True))


def in_any_phase(tables: tuple[Table, ...], history: History) -> Key:
    return min(at_first(tables, [cells]) for cells in history[: -1 : len(tables)])


def of_parents(space: Space) -> Callable[[History], Hashable]:
    """Where a side wraps round, a pattern has no corner to go by. So its key is the first find that is like
    it, and it is compared only with those whose rows have the same populations."""
    grid = space.grid
    if not grid.wraps_plainly:
        return lambda history: at_first(space.tables, history)

    def wrapped(cells: Cells, dx: int = 0, dy: int = 0) -> Iterator[Cell]:
        shifted = ((x + dx, y + dy) for x, y in cells)
        return (
            (x % grid.width if grid.width else x, y % grid.height if grid.height else y) for x, y in shifted
        )

    def is_shift_of(cells: Cells, other: Cells) -> bool:
        a, b = min(cells, default=(0, 0))
        return any(all(cell in other for cell in wrapped(cells, x - a, y - b)) for x, y in other)

    laps = [(grid.width, 0), (0, grid.height)]
    turns = [turn for turn in turns_of(space.tables) if set(wrapped(turned(laps, turn))) == {(0, 0)}]
    seen: dict[Hashable, set[Cells]] = {}

    def key(history: History) -> Cells:
        images = {frozenset(wrapped(turned(history[0], turn))) for turn in turns}
        rows = frozenset(tuple(sorted(Counter(y for _, y in image).values())) for image in images)
        others = seen.setdefault(rows, set())
        alike = (other for other in others if any(is_shift_of(image, other) for image in images))
        others.add(first := next(alike, history[0]))
        return first

    return key
