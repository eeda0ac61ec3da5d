"""The counts of neighbours behind a step."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from life._arrays.batch_rules import BatchRules, is_one_rule
from life._arrays.fields import check_edges, read_batch
from life._binding.counting import Counting, count_in_fields, count_neighbours
from life._binding.handle import Handle
from life._binding.rules import LIFE, CompiledRule, RuleLike
from life._binding.values import Grid, Settings
from life._errors import LifeTypeError
from life._foreign import taken_in
from life._ndarrays import array_window, as_bytes, check_on_processor, new_array
from life._operands import handle_for, handle_in

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def neighbours(
    cells: ArrayLike,
    *,
    edges: str | None = None,
    rule: RuleLike | None = None,
    marks: bool = True,
) -> NDArray[Any]:
    """Each cell's count of live neighbours, in the neighbourhood of the rule and across the grid's edges.

    The counts have the shape of `numpy.asarray(cells)`, which on the plane is that of the bounds. They are
    uint8, unless the rule's can be larger or negative. An array may have batch axes, and takes `edges`,
    `rule` and `marks` as `life.step` does. A universe keeps its edges.

    >>> life.neighbours([[0, 1, 0], [0, 1, 0], [0, 1, 0]], edges="dead").tolist()
    [[2, 1, 2], [3, 2, 3], [2, 1, 2]]
    """
    if handle_in(cells):
        return _neighbours_in_universe(handle_for(cells, edges, rule, marks))
    if rule is not None and not is_one_rule(rule):
        raise LifeTypeError(f"neighbours takes one rule, not {type(rule).__name__}")
    check_edges(edges)
    rules = BatchRules(LIFE if rule is None else rule, marks)
    check_on_processor(cells)
    taken, kind = taken_in(cells)
    numbers = read_batch(taken, edges, rules)
    grid = rules.grid_for(numbers.shape, edges)
    counted = rules.listed[0]
    fields, dtype = as_bytes(rules.as_meant(numbers), rules.states), _type_of_counts(counted)
    counts = _room_for(fields.shape, dtype)
    count_in_fields(counted, grid, fields, counts)
    counts = counts.astype(dtype, copy=False)
    return kind.of_counts(counts) if kind else counts


def _neighbours_in_universe(handle: Handle) -> NDArray[Any]:
    with handle:
        x, y, width, height = array_window(handle)
        dtype = _type_of_counts(handle.rule())
        counts = _room_for((height, width), dtype)
        if counts.size:
            count_neighbours(handle, (x, y, width, height), counts.data)
    return counts.astype(dtype, copy=False)


@lru_cache(maxsize=16)
def _type_of_counts(rule: CompiledRule) -> np.dtype[Any]:
    """The smallest that holds every possible count."""
    counting = Counting(Handle.empty(rule, Grid.of("dead", 1, 1), Settings()))
    return np.min_scalar_type(-counting.greatest - 1 if counting.may_be_negative else counting.greatest)


def _room_for(shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    return new_array(shape, dtype if dtype.itemsize == 1 else np.int64)
