"""Follows frames that show a part of the endless plane: the box round its live cells, or a fixed window."""

from itertools import pairwise, product

import numpy as np

from life._arrays.step import step
from life._binding.rules import CompiledRule
from life._check.mistakes import Cells, Run
from life._check.readings import cropped, live_box, overlap
from life._check.sequence import RESEMBLANCE

MOST_MARGIN = 128  # round a window, for the cells that have left it
MOST_GROWTH = 8  # of a box in one step, that is still an attempt at it
LEAST_SIGNS = 3  # steps that must point to such cells


def margins_of(frame: Cells) -> tuple[int, ...]:
    rows, cols = live_box(frame)
    return rows.start, cols.start, frame.shape[0] - rows.stop, frame.shape[1] - cols.stop


def steps_of_boxes(boxes: list[Cells], rule: CompiledRule) -> list[Run] | None:
    """A run of two frames for each step, up to the first wrong one. None if that is nothing like right."""
    runs: list[Run] = []
    for box, following in pairwise(map(cropped, boxes)):
        before = np.pad(box, 2)
        expected = step(before, 1, edges="dead", rule=rule)
        if not np.array_equal(cropped(expected), following):
            if max(np.subtract(following.shape, box.shape)) > MOST_GROWTH:
                return None
            run = _nearest(box, following, rule)
            is_attempt = overlap(run.after[0], run.expected[0]) >= RESEMBLANCE / 2 or not following.any()
            return [*runs, run] if is_attempt and not np.array_equal(box, following) else None
        runs.append(Run(np.stack([before, expected]), rule, "dead"))
    return runs


def _nearest(box: Cells, following: Cells, rule: CompiledRule) -> Run:
    """A box does not say where it lies, so it is put near a corner of the one before."""
    before = np.pad(box, 2 + max(0, *np.subtract(following.shape, box.shape)))
    starts = (
        {near + shift for near in (live.start, live.stop - side) for shift in (-1, 0, 1)}
        for live, side in zip(live_box(before), following.shape, strict=True)
    )
    runs = []
    for top, left in product(*map(sorted, starts)):
        after = np.zeros_like(before)
        after[: following.shape[0], : following.shape[1]] = following
        runs.append(Run(np.stack([before, np.roll(after, (top, left), (0, 1))]), rule, "dead"))
    return max(runs, key=Run.nearness)


def is_window(frames: Cells, rule: CompiledRule) -> bool:
    """Whether they show the middle of a plane that at first has no other live cell."""
    margin = min(len(frames), MOST_MARGIN)
    cells = np.pad(frames[0], margin)
    for frame in frames[1:]:
        cells = step(cells, 1, edges="dead", rule=rule)
        if not np.array_equal(cells[margin:-margin, margin:-margin], frame):
            return False
    return True


def may_hide_cells(runs: list[Run]) -> bool:
    """Whether cells that are not shown would explain the frames, given a run with each kind of edge.

    The faults are then many, all at the edges, such as more neighbours would cause, and no fewer on a torus.
    """
    run, torus = sorted(runs, key=lambda each: each.edges == "torus")
    wrong = run.wrong_cells()
    if not run.rule.counts or wrong[:, 1:-1, 1:-1].any() or 2 * torus.wrong_cells().sum() < wrong.sum():
        return False
    wrong[:, [0, 0, -1, -1], [0, -1, 0, -1]] = False  # a corner has five such neighbours
    alive, counts = run.before[wrong].view(np.int8), run.counts()[wrong]
    could = np.any([run.fates()[alive, counts + more] == run.after[wrong] for more in (1, 2, 3)], axis=0)
    return bool(could.all() and np.count_nonzero(wrong.any(axis=(1, 2))) >= LEAST_SIGNS)
