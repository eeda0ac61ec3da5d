"""One step of an array of any kind, or many."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from life._arrays.batch_rules import BatchRules
from life._arrays.dask import step_lazily
from life._arrays.fields import (
    Fields,
    check_edges,
    check_not_picture,
    read_batch,
)
from life._binding.arrays import Record
from life._binding.rules import CompiledRule
from life._binding.values import Grid, generation_count
from life._errors import LifeTypeError, LifeValueError
from life._geometry import Orientation
from life._ndarrays import as_numbers, check_fits, from_bytes, is_lazy, without_marks
from life._operands import handle_in

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from life._arrays.batch_rules import Rules


def step(
    array: ArrayLike,
    generations: int = 1,
    *,
    edges: str | None = None,
    rule: Rules = "B3/S23",
    marks: bool = True,
    threads: int | None = None,
) -> NDArray[Any]:
    """Returns a new array of the same shape and type, `generations` later, with 1 for alive and 0 for dead.

    The last two axes are a field's rows and columns, and any before them are a batch. Any whole number
    above 0 is alive, and a fraction or a negative number is refused.
    `edges` is "torus", "dead", "klein", "cross" or "sphere": by default those of the rule's suffix, or else a
    torus. A Dask array gives a lazy Dask array.

    `rule` may be a list or an array of rules, which is broadcast against the batch axes.

    Under a rule with more than two states, each number is a state, and a type too small for them all gives
    uint8. `marks` keeps the states of a History or Super rule.

    >>> life.step([[0, 1, 0], [0, 1, 0], [0, 1, 0]], edges="dead").tolist()
    [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    """
    if handle_in(array):  # as an array it would silently lose its rule and its edges
        raise LifeTypeError("life.step takes an array: a universe has its own universe.step(generations)")
    count = generation_count(generations)
    check_edges(edges)
    rules = BatchRules(rule, marks)
    if not is_lazy(array):
        numbers = read_batch(array, edges, rules)
        return _step_array(numbers, count, rules.grid_for(numbers.shape, edges), rules, threads)
    if rules.codes is not None:
        raise LifeTypeError("a Dask array takes one rule: step it once for each, or compute() it first")
    if any(math.isnan(side) for side in array.shape):
        raise LifeValueError("the array's size is unknown: call its compute_chunk_sizes() first")
    check_not_picture(array.shape, edges, rules)
    grid = rules.grid_for(array.shape, edges)
    # An empty batch of such fields meets every complaint now that the chunks would meet later.
    empty = as_numbers(np.empty((0, *array.shape[-2:]), array.dtype))
    dtype = _step_array(empty, 0, grid, rules, threads).dtype
    # The rule goes to the workers with its file's text. Dask itself keeps the cores busy.
    advance = partial(
        _step_chunk, rule=rules.listed[0], marked_states=rules.marked_states, threads=threads or 1
    )
    lazy: NDArray[Any] = step_lazily(array, count, advance, grid, rules.listed[0], dtype)
    return lazy


def _step_chunk(
    chunk: NDArray[Any],
    generations: int,
    grid: Grid | None,
    rule: CompiledRule,
    marked_states: int,
    threads: int,
) -> NDArray[Any]:
    """With no grid, its edges are dead."""
    numbers, rules = without_marks(as_numbers(chunk), marked_states), BatchRules(rule, marks=False)
    return _step_array(numbers, generations, grid or rules.grid_for(numbers.shape, "dead"), rules, threads)


def _step_array(
    before: NDArray[Any], generations: int, grid: Grid, rules: BatchRules, threads: int | None
) -> NDArray[Any]:
    if before.ndim == 2 and before.flags.fnc and rules.codes is None and rules.listed[0].is_transposable:
        # A column-major field is stepped as it lies.
        return _step_array(before.T, generations, grid.turned(Orientation(transpose=True)), rules, threads).T
    check_fits(before.shape, before.itemsize)
    fields = Fields(before, grid, rules, threads)
    shape = (*fields.shape, *before.shape[-2:])
    if shape != before.shape:
        check_fits(shape, before.itemsize)
    is_spare = fields.cells is not before and shape == before.shape
    after = fields.cells if is_spare else np.empty(shape, np.uint8)
    last = range(generations, generations + 1)
    fields.record(Record.of_frames(math.prod(fields.shape), last, (0, 0, *fields.size), after))
    return from_bytes(after, fields.dtype)
