"""Neighbours and fates. csrc/life_analysis.h has the details."""

from __future__ import annotations

from enum import Enum
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from life._binding.calls import call, ffi, lib
from life._binding.handle import Handle, c_window
from life._binding.rules import CompiledRule
from life._binding.values import Grid
from life._geometry import Window

Run = tuple[int, int]  # the least count and the most


class Condition(NamedTuple):
    """The counts with which a cell is alive in the next generation."""

    always: list[Run]
    in_some_shapes: list[Run]


class Counting:
    """A life_counting. It holds until its universe changes."""

    def __init__(self, handle: Handle) -> None:
        found = ffi.new("life_counting *")
        handle.call(lib.life_get_counting, found)
        self._handle = handle
        self.rule = handle.rule()
        self.reach: tuple[int, int] = found.reach_x, found.reach_y
        self.nearest: int = found.nearest
        self.places: int = found.places
        self.greatest: int = found.greatest
        self.may_be_negative: bool = found.may_be_negative
        self.counts_itself: bool = found.counts_itself
        self.is_weighted: bool = found.is_weighted
        self.shows_differences: bool = found.shows_differences
        self.has_counts: bool = found.has_counts

    @cached_property
    def conditions(self) -> tuple[Condition, Condition]:
        """For a dead cell, and for a live one."""
        found, run = (Condition([], []), Condition([], [])), ffi.new("life_count_run *")
        with self._handle as pointer:
            for is_alive, condition in enumerate(found):
                for index in count():
                    if not lib.life_get_count_run(pointer, is_alive, index, run):
                        break
                    condition[run.depends_on_shape].append((run.least, run.most))
        return found


def count_neighbours(handle: Handle, window: Window, counts: memoryview) -> None:
    """The counts are bytes or 64-bit integers."""
    target = ffi.from_buffer(counts, require_writable=True)
    handle.call(lib.life_count_neighbours, c_window(window), target, counts.itemsize == 1)


def count_in_fields(rule: CompiledRule, grid: Grid, fields: object, counts: Any) -> None:
    """Likewise, for whole fields of a byte a cell."""
    cells, target = ffi.from_buffer("uint8_t[]", fields), ffi.from_buffer(counts, require_writable=True)
    number = len(cells) // (grid.width * grid.height)
    call(
        lib.life_count_in_fields,
        rule.pointer,
        grid.to_c(),
        cells,
        number,
        target,
        counts.itemsize == 1,
        ffi.NULL,
    )


class Fate(Enum):
    """In the order of a life_fate."""

    EMPTY = "empty"
    SURVIVES = "survives"
    BORN = "born"
    LONELY = "lonely"
    CROWDED = "crowded"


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
        self._next = handle.after(1)

    def within(self, window: Window) -> list[list[Outlook]]:
        """Row by row. The window lies on the grid."""
        _, _, width, height = window
        cells, fates, is_alive = (
            ffi.new("life_outlook[]", width * height),
            list(Fate),
            self.counting.rule.is_alive,
        )
        with self.present as present, self._next as later:
            call(lib.life_explain, present, later, c_window(window), cells)
        found = [
            Outlook(is_alive[c.state], c.neighbours, fates[c.fate], c.state, c.next_state) for c in cells
        ]
        return [found[row * width : (row + 1) * width] for row in range(height)]

    def at(self, x: int, y: int) -> Outlook:
        return self.within((x, y, 1, 1))[0][0]
