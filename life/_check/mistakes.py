"""Holds frames to the rule, and to each well-known way of getting it wrong.

Every array is a stack of frames. A mistake is a prediction of each frame from the one before it.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, compress, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from life._analysis.wording import listed
from life._arrays.step import step
from life._binding.rules import CompiledRule

Cells = NDArray[np.bool_]
Predictions = Iterator[tuple[str, Cells]]  # each with its mistake in words

EDGE_KINDS = ("torus", "dead")
EDGE_WORDS = {"torus": "edges that wrap round", "dead": "dead edges"}
# For each kind of edge, the parts of the ring round a field that are not dead, and what each copies.
TOP, BOTTOM = (np.s_[..., 0, :], np.s_[..., -2, :]), (np.s_[..., -1, :], np.s_[..., 1, :])
LEFT, RIGHT = (np.s_[..., 0], np.s_[..., -2]), (np.s_[..., -1], np.s_[..., 1])
COPIES: dict[str, list[tuple[Any, Any]]] = {
    "torus": [TOP, BOTTOM, LEFT, RIGHT],
    "dead": [],
    "top and bottom": [TOP, BOTTOM],
    "left and right": [LEFT, RIGHT],
    "negative-index": [TOP, LEFT],
    "one long row": [(np.s_[..., 1:, 0], np.s_[..., :-1, -2]), (np.s_[..., :-1, -1], np.s_[..., 1:, 1])],
}
AXES = ("top and bottom", "left and right")
OFFSETS = [offset for offset in product(range(3), repeat=2) if offset != (1, 1)]
COUNTS = 9  # of neighbours, from 0 to 8
SIDES: dict[str, tuple[int | slice, int | slice]] = {
    "last column": np.s_[:, -1],
    "last row": np.s_[-1, :],
    "first column": np.s_[:, 0],
    "first row": np.s_[0, :],
}
TRIAL_STEPS = 4  # most mistakes are ruled out by so few, which spares trying them on thousands


class Mistake(NamedTuple):
    cause: str
    words: str
    edges: list[str]  # the kinds with which it explains the frames


def surrounded(cells: NDArray[Any], edges: str) -> NDArray[Any]:
    """With the ring of cells that lie past the edges, of any kind in COPIES."""
    height, width = cells.shape[-2:]
    padded = np.zeros((*cells.shape[:-2], height + 2, width + 2), cells.dtype)
    padded[..., 1:-1, 1:-1] = cells
    for past, across in COPIES[edges]:
        padded[past] = padded[across]
    return padded


def neighbours_of(cells: NDArray[Any], edges: str) -> list[NDArray[Any]]:
    """Eight arrays: the neighbour of every cell in each direction."""
    height, width = cells.shape[-2:]
    padded = surrounded(cells, edges)
    return [padded[..., row : row + height, col : col + width] for row, col in OFFSETS]


def _total(neighbours: list[NDArray[Any]]) -> NDArray[np.int8]:
    total = np.zeros(neighbours[0].shape, np.int8)
    for cells in neighbours:
        total += cells.view(np.int8)
    return total


@dataclass(frozen=True)
class Run:
    """Frames that should follow one another under this rule and these edges."""

    frames: Cells
    rule: CompiledRule
    edges: str

    @property
    def before(self) -> Cells:
        return self.frames[:-1]

    @property
    def after(self) -> Cells:
        return self.frames[1:]

    @cached_property
    def expected(self) -> Cells:
        if self.edges in EDGE_KINDS:
            return step(self.before, 1, edges=self.edges, rule=self.rule)
        padded: Cells = surrounded(self.before, self.edges)
        return step(padded, 1, edges="torus", rule=self.rule)[:, 1:-1, 1:-1]

    def wrong_cells(self) -> Cells:
        wrong: Cells = self.expected != self.after
        return wrong

    @cached_property
    def is_right(self) -> NDArray[np.bool_]:
        """For each step."""
        return ~np.asarray(self.wrong_cells().any(axis=(1, 2)))

    @property
    def right_steps(self) -> int:
        """How many come before a wrong one."""
        return len(self.after) if self.is_right.all() else int(self.is_right.argmin())

    def nearness(self) -> tuple[int, int]:
        """The likelier of two runs stays right for longer, and then has fewer wrong cells."""
        return self.right_steps, -self._wrong_count

    @cached_property
    def _wrong_count(self) -> int:
        return int(np.count_nonzero(self.wrong_cells()))

    def counts(self, counted: Cells | bool = True) -> NDArray[np.int8]:
        return _total(neighbours_of(self.before & counted, self.edges))

    def fates(self) -> Cells:
        """Whether a cell lives on, by [alive, count]."""
        halves = self.rule.counts.split("/")
        return np.array([[str(count) in half for count in range(COUNTS)] for half in halves])

    def decide(self, words: str, counts: NDArray[np.int8]) -> Predictions:
        """A miscount can be -1 or 9. That kills, unless the program has a case for each true count."""
        for otherwise in [[False], [False]], [[False], [True]]:
            yield words, np.hstack([self.fates(), otherwise])[self.before.view(np.int8), counts]


@dataclass(frozen=True)
class Standard:
    """What a program is held to: a rule, with any one of these kinds of edge."""

    rule: CompiledRule
    edge_kinds: list[str]

    def runs(self, frames: Cells) -> list[Run]:
        return [Run(frames, self.rule, edges) for edges in self.edge_kinds]

    def right_steps(self, frames: Cells) -> NDArray[np.bool_]:
        """For each step, whether it is right with some kind of edge."""
        right = np.zeros(max(len(frames) - 1, 0), bool)
        for run in self.runs(frames):
            right = right if right.all() else right | run.is_right
        return right


def _other_edges(run: Run) -> Predictions:
    (other,) = set(EDGE_KINDS) - {run.edges}
    words = f"the program has {EDGE_WORDS[other]}, not {EDGE_WORDS[run.edges]}"
    yield words, replace(run, edges=other).expected
    for axis in AXES:
        yield f"only the {axis} edges wrap round", replace(run, edges=axis).expected
    words = "each row's end touches the next one's start, as they do in memory. Test the column's bounds"
    yield words, replace(run, edges="one long row").expected


def _negative_index(run: Run) -> Predictions:
    words = (
        "the top and left edges wrap round, and the others do not, as when an index of -1 gives a list's "
        "last item. Test for an index below 0, or wrap all four edges"
    )
    yield words, replace(run, edges="negative-index").expected


def _in_place(run: Run) -> Predictions:
    """A neighbour whose turn came earlier is seen as it is in the next frame."""
    height, width = run.frames.shape[1:]
    turns = np.arange(height * width)
    old, new = neighbours_of(run.before, run.edges), neighbours_of(run.after, run.edges)
    for order, turn in ("row", turns.reshape(height, width)), ("column", turns.reshape(width, height).T):
        earlier = [other < turn for other in neighbours_of(turn, run.edges)]
        seen = [np.where(*choice) for choice in zip(earlier, new, old, strict=True)]
        words = (
            f"the board is updated in place, {order} by {order}, so a cell counts neighbours that have "
            "already changed. Write the next generation into a second board"
        )
        yield from run.decide(words, _total(seen))


def _counts_itself(run: Run) -> Predictions:
    words = "a live cell is counted among its own neighbours. Leave out the middle of the 3x3 square"
    yield from run.decide(words, run.counts() + run.before)


def _skips_edge(run: Run) -> Predictions:
    expected = run.expected
    spare_board = np.concatenate([np.zeros_like(run.before[:1]), run.before[:-1]])  # if two are swapped
    for names in (names for size in range(len(SIDES)) for names in combinations(SIDES, size + 1)):
        skipped = np.zeros(run.frames.shape[1:], bool)
        for name in names:
            skipped[SIDES[name]] = True
        subject = f"the {listed(names, 'and')} {'is' if len(names) == 1 else 'are'} never"
        advice = "Look at the bounds of the loops and of their tests"
        for left in run.before, np.zeros_like(run.before), spare_board:
            yield f"{subject} updated. {advice}", np.where(skipped, left, expected)
        counts = run.counts(~skipped)
        yield from run.decide(f"{subject} counted among the neighbours. {advice}", counts)
        words = f"{subject} counted among the neighbours, yet a live cell there is taken off its own count"
        yield from run.decide(f"{words}. {advice}", counts - (run.before & skipped))


def _other_rule(run: Run) -> Predictions:
    """The rule that the frames show. Where they show nothing, it is the right one."""
    case = run.before.view(np.int8), run.counts()
    fates, is_seen = run.fates(), np.zeros((2, COUNTS), bool)
    fates[case], is_seen[case] = run.after, True
    births, survivals = ("".join(_counts_in(half)) for half in fates)
    words = f"the program follows the rule B{births}/S{survivals}, not {run.rule.counts}"
    unseen = [
        f"a {state} cell with {listed(_counts_in(~half), 'or')} neighbours"
        for state, half in zip(("dead", "live"), is_seen, strict=True)
        if not half.all()
    ]
    yield words + (f". No frame has {', nor '.join(unseen)}" if unseen else ""), fates[case]


def _counts_in(half: Cells) -> list[str]:
    return [str(count) for count in np.flatnonzero(half)]


MISTAKES: dict[str, Callable[[Run], Predictions]] = {
    "edges": _other_edges,
    "negative-index": _negative_index,
    "in-place": _in_place,
    "counts-itself": _counts_itself,
    "skips-edge": _skips_edge,
    "rule": _other_rule,
}


def find_mistake(runs: list[Run]) -> Mistake | None:
    """The first that explains every frame of one of the runs, which differ only in their edges."""
    has_counts = re.fullmatch(r"B\d*/S\d*", runs[0].rule.counts)
    for cause in MISTAKES if has_counts else ["edges", "negative-index"]:
        if found := {run.edges: words for run in runs if (words := _explanation(cause, run))}:
            words = next(iter(found.values()))
            return Mistake(cause, words, list(found))
    return None


def _explanation(cause: str, run: Run) -> str:
    """A trial from near the first wrong step comes first. Its own first step lacks the frame before."""
    start = max(run.right_steps - 1, 0)
    trial, skipped = replace(run, frames=run.frames[start : start + TRIAL_STEPS + 1]), min(start, 1)
    fits = [np.array_equal(cells[skipped:], trial.after[skipped:]) for _, cells in MISTAKES[cause](trial)]
    predictions = compress(MISTAKES[cause](run), fits) if any(fits) else ()
    return next((words for words, cells in predictions if np.array_equal(cells, run.after)), "")
