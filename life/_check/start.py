"""Compares the first frame with the seed."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from life._api.universe import Universe
from life._check.cells import cropped, live_box
from life._check.frames import Frames, find_frames
from life._check.lines import MAX_BYTES, Output
from life._check.mistakes import Cells, Standard, find_mistake
from life._core import formats
from life._core.calls import ignore
from life._core.formats import Request, Seed
from life._core.rules import LIFE
from life._core.values import Settings
from life._errors import SeedError, TooBigError

if TYPE_CHECKING:
    from life._core.calls import Notes


def rule_of_seed(seed: Seed | None) -> str:
    try:
        return formats.load(seed, Request(), Settings(), ignore).info().rule
    except SeedError:  # a board may open only with the frames' size and symbols, and it has no rule
        return LIFE


def picture_of(seed: Seed | None) -> Frames | None:
    """The seed as a frame, if it is drawn like one."""
    if seed is None or len(seed.data) > MAX_BYTES:
        return None
    try:
        found = find_frames(Output(bytes(seed.data), "", ""), "", None)
    except (SeedError, TooBigError):
        return None
    return found if len(found.rows) == 1 else None


def read_seed(seed: Seed, alive: str | None, shape: tuple[int, ...] | None, notes: Notes) -> Cells:
    """On a field of that shape, or else the plane."""
    height, width = shape or (None, None)
    request = Request(width=width, height=height, edges="dead" if shape else "plane", rule=LIFE, alive=alive)
    return np.asarray(Universe._of(formats.load(seed, request, Settings(), notes)), bool)


def place_seed(seed: Cells, first: Cells, standard: Standard, notes: Notes) -> tuple[Cells, int]:
    """The seed where the program put it, and the generation of the first frame: 0 or 1."""
    runs = standard.runs(np.stack([seed, first]))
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
