"""Steps a NumPy array of fields."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from life._cells.arrays import as_numbers, check_fits
from life._cells.fields import Fields, RuleArray
from life._core.batch import Record
from life._core.rules import Rule

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def step_array(
    array: ArrayLike,
    generations: int,
    *,
    edges: str | None,
    rule: Rule | RuleArray,
    threads: int | None = None,
) -> NDArray[Any]:
    before = as_numbers(array)
    if before.ndim == 2 and before.flags.fnc and _may_transpose(edges, rule):
        return step_array(before.T, generations, edges=edges, rule=rule, threads=threads).T
    check_fits(before.shape, before.itemsize)
    fields = Fields(before, edges, rule, threads)
    shape = (*fields.shape, *before.shape[-2:])
    if shape != before.shape:
        check_fits(shape, before.itemsize)
    is_spare = fields.cells is not before and shape == before.shape
    after = fields.cells if is_spare else np.empty(shape, np.uint8)
    last = range(generations, generations + 1)
    fields.record(Record.of_frames(math.prod(fields.shape), last, (0, 0, *fields.size), after))
    return after.view(fields.dtype) if fields.dtype.itemsize == 1 else after.astype(fields.dtype)


def _may_transpose(edges: str | None, rule: Rule | RuleArray) -> bool:
    """If so, a column-major field is stepped as it lies."""
    return isinstance(rule, Rule) and rule.is_transposable and rule.grid is None and edges != "klein"
