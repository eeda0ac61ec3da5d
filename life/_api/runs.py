"""Whole runs: every frame, or what was counted in each."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from life._api.batches import check_edges, read_batch, read_rules
from life._api.universe import Universe, handle_of
from life._cells import recording
from life._cells.fields import Copies, Fields, RuleArray
from life._core.counts import generation_count, whole_number
from life._core.rule_files import RuleSearch
from life._core.rules import LIFE
from life._errors import LifeValueError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import ArrayLike, NDArray

    from life._api.batches import Rules


@dataclass(frozen=True, eq=False)
class Measures:
    """What `life.measure` counted. Time is the first axis of the first three, and the batch axes follow.

    Row i of `births` and `deaths` is the step from generation i to i + 1. `settles_at` is the first
    generation whose cells come again, in the same place, and `period` is how soon. They are -1 and 0 for a
    field that has not repeated within the run.

    >>> found = life.measure(life.pattern("blinker"), 3)
    >>> found.births.tolist(), int(found.settles_at), int(found.period)
    ([2, 2, 2], 0, 2)
    """

    __module__ = "life"

    population: NDArray[np.int64]
    births: NDArray[np.int64]
    deaths: NDArray[np.int64]
    settles_at: NDArray[np.int64]
    period: NDArray[np.int64]


def trajectory(
    cells: ArrayLike | Universe,
    generations: int,
    *,
    every: int = 1,
    window: Sequence[int] | None = None,
    out: NDArray[Any] | None = None,
    edges: str | None = None,
    rule: Rules | None = None,
    marks: bool = False,
    threads: int | None = None,
) -> NDArray[Any]:
    """Returns the cells at generations 0, `every` and so on, up to `generations`. Time is the first axis.

    `cells` is an array, which `edges`, `rule`, `marks` and `threads` treat as in `life.step`, or a universe,
    which is left as it is. `window` is (left, top, right, bottom), inclusive: by default the whole field, or
    on the plane the least that holds every frame. `out` is filled and returned, and may be memory-mapped.

    >>> life.trajectory(life.pattern("blinker"), 1).astype(int).tolist()
    [[[0, 0, 0], [1, 1, 1], [0, 0, 0]], [[0, 1, 0], [0, 1, 0], [0, 1, 0]]]
    """
    stride = generation_count(whole_number(every, "every", least=1))
    kept = range(0, generation_count(generations) + 1, stride)
    return recording.film(_source(cells, edges, rule, marks, threads), kept, window, out)


def measure(
    cells: ArrayLike | Universe,
    generations: int,
    *,
    edges: str | None = None,
    rule: Rules | None = None,
    marks: bool = False,
    threads: int | None = None,
) -> Measures:
    """Counts the population, births and deaths in each generation, and finds when each field repeats.

    The arguments are those of `life.trajectory`, but no frame is kept.

    >>> life.measure(life.pattern("r_pentomino"), 5).population.tolist()
    [5, 6, 7, 9, 8, 9]
    """
    count = generation_count(generations)
    arrays = recording.count(_source(cells, edges, rule, marks, threads), count)
    return Measures(*(array[()] for array in arrays))  # one field gives plain numbers, as a NumPy sum does


def _source(
    cells: ArrayLike | Universe, edges: str | None, rule: Rules | None, marks: bool, threads: int | None
) -> Fields | Copies:
    if not isinstance(cells, Universe):
        check_edges(edges)
        rules = read_rules(LIFE if rule is None else rule, marks)
        return Fields(read_batch(cells, edges, rules), edges, rules, threads)
    handle = handle_of(cells)
    info = handle.info()
    if edges not in (None, info.edges):
        raise LifeValueError(
            f"the universe has {info.edges} edges, not {edges!r:.40}: pass numpy.asarray(universe)"
        )
    others = None if rule is None else RuleArray(rule, RuleSearch(marks=True) if marks else handle.search)
    if others and others.places.ndim and info.is_field and not info.is_twisted and info.states == 2:
        return Fields(np.asarray(cells), info.edges, others, threads)  # so that a sweep steps in stacks
    return Copies(handle, others)
