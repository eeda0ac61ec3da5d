"""Compares the first frame with the seed."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from life._api.universe import Universe
from life._check.cells import cropped, live_box
from life._check.lines import Line
from life._check.mistakes import Cells, Run, find_mistake
from life._check.symbols import find_symbols
from life._core import formats
from life._core.calls import ignore
from life._core.formats import Request, Seed
from life._core.rules import Rule
from life._core.values import Settings
from life._errors import SeedError

if TYPE_CHECKING:
    from life._core.calls import Notes

LIFE = "B3/S23"


def rule_of_seed(seed: Seed | None) -> str:
    try:
        return formats.load(seed, Request(), Settings(), ignore).info().rule
    except SeedError:  # a board may open only with the frames' size and symbols, and it has no rule
        return LIFE


def read_seed(
    seed: Seed, symbols: str, alive: str | None, shape: tuple[int, ...] | None, notes: Notes
) -> Cells:
    """On a field of that shape, or else the plane. `alive` counts only if it shares the frames' symbols."""
    if alive:
        lines = [Line(0, text) for text in seed.data.decode(errors="replace").splitlines()]
        alive = alive if find_symbols(lines) == symbols else None
    height, width = shape or (None, None)
    request = Request(width=width, height=height, edges="dead" if shape else "plane", rule=LIFE, alive=alive)
    return np.asarray(Universe._of(formats.load(seed, request, Settings(), notes)), bool)


def place_seed(seed: Cells, first: Cells, rule: Rule, kinds: list[str], notes: Notes) -> tuple[Cells, int]:
    """The seed where the program put it, and the generation of the first frame: 0 or 1."""
    runs = [Run(np.stack([seed, first]), rule, edges) for edges in kinds]
    followers = [(0, seed), *((1, run.expected()[0]) for run in runs)]
    for generation, cells in followers:
        if np.array_equal(cells, first):
            return seed, generation
    for generation, cells in followers:
        if np.array_equal(cropped(cells), cropped(first)):
            down, right = (
                int(a.start - b.start) for a, b in zip(live_box(first), live_box(cells), strict=True)
            )
            notes(f"the program puts the seed {down:+} rows and {right:+} columns from where `life` does")
            return np.roll(seed, (down, right), (0, 1)), generation
    if find_mistake(runs):
        return seed, 1
    nearest, _ = min(followers, key=lambda follower: np.count_nonzero(follower[1] != first))
    notes(f"the first frame is neither the seed nor what follows it: it is nearer to generation {nearest}")
    return seed, nearest
