"""Scratch planes, and their cells as lists."""

from __future__ import annotations

from array import array
from itertools import chain
from typing import TYPE_CHECKING

from life._cells.geometry import empty_like
from life._core.formats import Seed, load_again
from life._core.values import Settings
from life._core.workbench import add_cells

if TYPE_CHECKING:
    from collections.abc import Sequence

    from life._core.analysis import Cell
    from life._core.handle import Handle
    from life._core.rules import Rule

SCRATCH = Settings("tiles")


def blank_plane(like: Handle) -> Handle:
    return empty_like(like, "", SCRATCH)


def plane_of(cells: Sequence[Cell], like: Handle) -> Handle:
    plane = blank_plane(like)
    add_cells(plane, array("q", chain.from_iterable(cells)))
    return plane


def plane_of_code(apgcode: str, rule: Rule) -> Handle:
    return load_again(Seed(apgcode.encode(), format="apgcode"), rule.search(), "", SCRATCH)


def cells_of(handle: Handle) -> list[Cell]:
    numbers = memoryview(bytearray(16 * handle.population())).cast("q")
    handle.list_cells(numbers)
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def after(start: Handle, generations: int) -> Handle:
    later = start.copy()
    later.advance(generations)
    return later
