"""Makes a board that shows every case of the rule and every edge, and writes it as an exercise asks."""

import random
from dataclasses import replace
from itertools import product

import numpy as np

from life._arrays.step import step
from life._binding.calls import ignore
from life._binding.rules import CompiledRule
from life._check.evidence import cases_in, unseen_in
from life._check.mistakes import EDGE_KINDS, Cells, Run
from life._errors import LifeValueError, TooBigError
from life._files.saving import to_text
from life._universe.universe import Universe

TELLING_STEPS = 4
MOST_SIDE = 500
SEARCH_CELLS, MOST_TRIES = 1 << 25, 3000  # bound the search for a board
DENSITY = 0.4
PICTURES = {"matrix": ("0", "1", " "), "bits": ("0", "1", ""), "board": ("-", "#", "")}  # dead, live, between
LISTS = {"rowcol": "{0} {1}\n", "xy": "{1} {0}\n"}


def _runs_from(board: Cells, rule: CompiledRule) -> list[Run]:
    runs = []
    for edges in EDGE_KINDS:
        frames = [board]
        for _ in range(TELLING_STEPS):
            frames.append(step(frames[-1], 1, edges=edges, rule=rule))
        runs.append(Run(np.stack(frames), rule, edges))
    return runs


def _merits(board: Cells, rule: CompiledRule) -> list[bool]:
    """What it shows, with either kind of edge. First is what a pass needs, then the same without the seed."""
    runs = _runs_from(board, rule)
    later = [replace(run, frames=run.frames[1:]) for run in runs]
    merits = [not unseen_in([run], True) for run in runs + later]
    for run, other in zip(runs, reversed(EDGE_KINDS), strict=True):
        merits += cases_in(run).any(axis=2).ravel().tolist()
        differs = np.asarray(replace(run, edges=other).wrong_cells().any(axis=0))
        merits += [bool(line[1:-1].any()) for line in (differs[0], differs[-1], differs.T[0], differs.T[-1])]
    # At a corner of a torus, the cell that is diagonally across must matter.
    torus = runs[0]
    for row, col in product([0, -1], repeat=2):
        frames = torus.frames.copy()
        frames[:, ~row, ~col] = False
        merits.append(bool(replace(torus, frames=frames).wrong_cells()[:, row, col].any()))
    return merits


def telling_board(width: int, height: int, rule: CompiledRule) -> tuple[Cells, bool]:
    """Always the same one for a size and a rule; and whether it shows every count, edge and corner.

    A patch of a random board is drawn again for as long as that loses nothing.
    """
    if max(width, height) > MOST_SIDE:
        raise TooBigError(f"--board makes a side of at most {MOST_SIDE} cells")
    if min(width, height) < 3:
        raise LifeValueError("--board: a side must be 3 or more")
    chance = random.Random(0).random  # the one method that Python keeps the same in every version

    def soup(rows: int, cols: int, density: float) -> Cells:
        return np.array([chance() < density for _ in range(rows * cols)]).reshape(rows, cols)

    def score(merits: list[bool]) -> tuple[int, int]:
        return sum(merits[: len(EDGE_KINDS)]), sum(merits)

    board = soup(height, width, DENSITY)
    merits = _merits(board, rule)
    for _ in range(min(MOST_TRIES, SEARCH_CELLS // board.size)):
        if all(merits):
            break
        reach = (4, 4) if chance() < 0.3 else board.shape  # round the corners, or anywhere
        rows, cols = (
            (np.arange(-3, 0) + int(chance() * most)) % side
            for most, side in zip(reach, board.shape, strict=True)
        )
        trial = board.copy()
        trial[np.ix_(rows, cols)] = soup(3, 3, chance() * 1.4 - 0.2)
        if score(found := _merits(trial, rule)) >= score(merits):
            board, merits = trial, found
    if not all(merits[: len(EDGE_KINDS)]):
        raise LifeValueError(
            f"found no board of {width}x{height} that shows enough of the rule: try a larger"
        )
    return board, all(merits)


def board_text(cells: Cells, form: str, alive: str | None, rule: CompiledRule) -> str:
    """A picture or a list has nothing but its cells, since a student's program reads it."""
    if form in PICTURES:
        dead, live, between = PICTURES[form]
        symbols = ("." if alive == dead else dead, alive or live)
        return "".join(between.join(symbols[cell] for cell in row) + "\n" for row in cells.tolist())
    if form in LISTS:
        return "".join(LISTS[form].format(*cell) for cell in [*np.argwhere(cells).tolist(), (-1, -1)])
    board = Universe.from_array(cells, rule=rule)
    return to_text(board._handle, form, ignore)  # a format may drop the size, which the user knows
