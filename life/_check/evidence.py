"""Says which cases of the rule the frames have not shown."""

from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from life._analysis.wording import counted
from life._arrays.step import step
from life._binding.rules import CompiledRule
from life._check.mistakes import AXES, COUNTS, Run

Cases = NDArray[np.bool_]  # by [alive, count, alive after]

STEPS_AT_ONCE = 16  # most outputs show everything in their first few


def cases_in(run: Run, within: slice = slice(None)) -> Cases:
    codes = (run.before.view(np.int8) * COUNTS + run.counts()) * 2 + run.after.view(np.int8)
    return np.bincount(codes[:, within, within].ravel(), minlength=4 * COUNTS).reshape(2, COUNTS, 2) > 0


@lru_cache
def _needs(rule: CompiledRule) -> dict[str, Cases]:
    """What a pass needs: for each name, any one of some cases."""
    squares = np.array(list(product([False, True], repeat=9))).reshape(-1, 3, 3)
    alive, after = squares[:, 1, 1], step(squares, 1, edges="torus", rule=rule)[:, 1, 1]
    possible = np.zeros((2, COUNTS, 2), bool)
    possible[alive * 1, squares.sum(axis=(1, 2)) - alive, after * 1] = True
    survives = [int(count) for count in np.flatnonzero(possible[1, :, 1])] if rule.counts else []
    kinds: dict[str, tuple[int, slice | int, int]] = {"a birth": np.s_[0, :, 1]}
    if survives:
        kinds |= {f"a survival with {counted(count, 'neighbour')}": (1, count, 1) for count in survives}
        kinds["a lonely death"] = np.s_[1, : survives[0], 0]
        kinds["a crowded death"] = np.s_[1, survives[-1] :, 0]
    else:
        kinds |= {"a survival": np.s_[1, :, 1], "a death": np.s_[1, :, 0]}
    needs = {name: np.zeros_like(possible) for name in kinds}
    for name, where in kinds.items():
        needs[name][where] = possible[where]
    return {name: cases for name, cases in needs.items() if cases.any()}


def _shows_axis(run: Run, axis: str) -> bool:
    """Whether some frame would differ, were just those two edges of the other kind."""
    (other_axis,) = set(AXES) - {axis}
    return not replace(run, edges=axis if run.edges == "dead" else other_axis).is_right.all()


def unseen_in(runs: list[Run], asks_edges: bool, is_window: bool = False) -> list[str]:
    """The runs are right. In a window on the plane, the outermost cells have neighbours that do not show."""
    needs, axes = dict(_needs(runs[0].rule)), list(AXES if asks_edges else ())
    for run in runs:
        for start in range(0, len(run.after), STEPS_AT_ONCE):
            if needs or axes:
                part = replace(run, frames=run.frames[start : start + STEPS_AT_ONCE + 1])
                seen = cases_in(part, slice(1, -1) if is_window else slice(None))
                needs = {name: cases for name, cases in needs.items() if not (cases & seen).any()}
                axes = [axis for axis in axes if not _shows_axis(part, axis)]
    return [*needs, *(f"the {axis} edges" for axis in axes)]
