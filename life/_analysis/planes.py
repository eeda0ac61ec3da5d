"""Scratch planes, and their cells as lists."""

from __future__ import annotations

from typing import TYPE_CHECKING

from life._core.calls import ignore
from life._core.formats import Request, Seed, blank_like, load, load_again
from life._core.values import Settings

if TYPE_CHECKING:
    from collections.abc import Sequence

    from life._core.analysis import Cell
    from life._core.handle import Handle
    from life._core.rules import Rule

SCRATCH = Settings("tiles")


def blank_plane(like: Handle) -> Handle:
    """Under the same rule, and with its background in the same phase."""
    plane = blank_like(like, "", SCRATCH)
    plane.advance(int(like.is_in_odd_phase()))
    return plane


def plane_of(cells: Sequence[Cell], like: Handle) -> Handle:
    text = "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in cells)
    plane = blank_plane(like)
    plane.place(load(Seed(text.encode(), format="life106"), Request(edges="plane"), SCRATCH, ignore))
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
