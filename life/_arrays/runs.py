"""Whole runs: every frame, or what was counted in each."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from life._arrays.batch_rules import BatchRules, is_one_rule
from life._arrays.fields import Copies, Fields, check_edges, read_batch, result_type
from life._binding.arrays import Record
from life._binding.rules import LIFE
from life._binding.values import box_of, default_memory, generation_count, whole_number
from life._errors import LifeTypeError, LifeValueError
from life._geometry import Box, window_of
from life._ndarrays import check_fits, new_array
from life._operands import handle_for, handle_in

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import ArrayLike, NDArray

    from life._arrays.batch_rules import Rules

WIDENED_AT_ONCE = 1 << 20  # cells
ADVICE = "keep fewer frames or cells with every= or window=, or give out= a memory-mapped file"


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
    cells: ArrayLike,
    generations: int,
    *,
    every: int = 1,
    window: Sequence[int] | None = None,
    out: NDArray[Any] | None = None,
    edges: str | None = None,
    rule: Rules | None = None,
    marks: bool = True,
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
    return _film(_source(cells, edges, rule, marks, threads), kept, window, out)


def measure(
    cells: ArrayLike,
    generations: int,
    *,
    edges: str | None = None,
    rule: Rules | None = None,
    marks: bool = True,
    threads: int | None = None,
) -> Measures:
    """Counts the population, births and deaths in each generation, and finds when each field repeats.

    The arguments are those of `life.trajectory`, but no frame is kept.

    >>> life.measure(life.pattern("r_pentomino"), 5).population.tolist()
    [5, 6, 7, 9, 8, 9]
    """
    count = generation_count(generations)
    arrays = _count(_source(cells, edges, rule, marks, threads), count)
    return Measures(*(array[()] for array in arrays))  # one field gives plain numbers, as a NumPy sum does


def _source(
    cells: ArrayLike, edges: str | None, rule: Rules | None, marks: bool, threads: int | None
) -> Fields | Copies:
    if handle_in(cells):
        if rule is None or is_one_rule(rule):
            return Copies(handle_for(cells, edges, rule, marks), None, marks)
        handle = handle_for(cells, edges, None, marks)
        info = handle.info()
        if not info.is_field or info.is_twisted or info.states > 2:
            return Copies(handle, rule, marks)
        cells, edges = np.asarray(cells), info.edges  # so that a sweep is bit-sliced
    check_edges(edges)
    rules = BatchRules(LIFE if rule is None else rule, marks)
    numbers = read_batch(cells, edges, rules)
    return Fields(numbers, rules.grid_for(numbers.shape, edges), rules, threads)


# ---- The arrays that a run fills ----


def _film(source: Fields | Copies, generations: range, window: object, out: object) -> NDArray[Any]:
    """The frames at those generations."""
    leading = (generations[-1] // generations.step + 1, *source.shape)
    if out is None:
        check_fits(leading, source.dtype.itemsize, ADVICE)
        most_cells = default_memory() // source.dtype.itemsize
    else:
        out = _checked_out(out, source.states, leading)
        most_cells = out.size
    pictures = max(math.prod(leading), 1)
    box = (
        source.bounds(generations, most_cells // pictures)
        if window is None
        else _window_on(window, source.size)
    )
    x, y, width, height = window_of(box)
    shape = (*leading, height, width)
    if out is None:
        check_fits(shape, source.dtype.itemsize, ADVICE)
        out = np.empty(shape, source.dtype)
    elif out.shape != shape:
        more = "" if window is not None or all(source.size) else " or more: window= sets the last two"
        raise LifeValueError(f"out has the shape {out.shape}, but the frames need {shape}{more}")
    is_clear = out.flags.c_contiguous and not (
        isinstance(source, Fields) and np.may_share_memory(out, source.cells)
    )
    frames = np.asarray(out) if is_clear else new_array(shape, out.dtype)
    cells = frames.reshape(-1)
    # C writes a byte a cell. Wider cells take them at their far end, so no second array is needed.
    written = cells.view(np.uint8)[cells.nbytes - cells.size :]
    source.record(Record.of_frames(math.prod(source.shape), generations, (x, y, width, height), written))
    for start in range(0, cells.size if cells.itemsize > 1 else 0, WIDENED_AT_ONCE):
        cells[start : start + WIDENED_AT_ONCE] = written[start : start + WIDENED_AT_ONCE].copy()
    if not is_clear:
        out[...] = frames
    return out


def _checked_out(out: object, states: int, leading: tuple[int, ...]) -> NDArray[Any]:
    if not isinstance(out, np.ndarray):
        raise LifeTypeError(f"out must be a NumPy array, not {type(out).__name__}")
    if out.dtype.kind not in "biuf" or result_type(out.dtype, states) != out.dtype:
        raise LifeTypeError(f"out is of type {out.dtype.name}, which cannot hold {states} states: use uint8")
    if not out.flags.writeable:
        raise LifeValueError("out is read-only: open a memory-mapped file with mode 'w+' or 'r+'")
    if out.shape[:-2] != leading:
        sides = ", ".join(map(str, leading))
        raise LifeValueError(f"out has the shape {out.shape}, but the frames need ({sides}, rows, columns)")
    return out


def _window_on(window: Any, size: tuple[int, int]) -> Box:
    left, top, right, bottom = box_of(window, "window")
    for least, most, side in ((left, right, size[0]), (top, bottom, size[1])):
        if side and (least < 0 or most >= side):
            raise LifeValueError(
                f"the window runs from {least} to {most}, but the field from 0 to {side - 1}"
            )
    return left, top, right, bottom


def _count(source: Fields | Copies, generations: int) -> list[NDArray[np.int64]]:
    """Population, births, deaths, settles_at and period."""
    rows = [(generations + 1,), (generations,), (generations,), (), ()]
    check_fits((3 * generations + 3, *source.shape), 8, "measure fewer generations or fields at a time")
    arrays = [np.empty((*time, *source.shape), np.int64) for time in rows]
    source.record(Record.of_measures(math.prod(source.shape), generations, arrays))
    return arrays
