"""One step of an array of any kind, or many."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from life._arrays.batch_rules import BatchRules
from life._arrays.chance import Chance, read_chance
from life._arrays.column_major import step_column_major
from life._arrays.dask import step_lazily
from life._arrays.devices import device_for, fields_on
from life._arrays.fields import check_edges, check_not_picture, read_batch
from life._arrays.rows import grid_for, rules_for
from life._arrays.source import checked_out
from life._binding.rules import CompiledRule
from life._binding.values import Grid, generation_count
from life._errors import LifeTypeError, LifeValueError
from life._foreign import taken_in
from life._ndarrays import as_numbers, is_lazy, without_marks
from life._operands import handle_in

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from life._arrays.batch_rules import Rules
    from life._arrays.cuda.device import Device
    from life._arrays.fields import RunOptions
    from life._universe.random import Rng


@overload
def step(
    array: NDArray[Any] | Sequence[Any],
    generations: int = 1,
    *,
    rule: Rules = ...,
    **options: Unpack[RunOptions],
) -> NDArray[Any]: ...
@overload
def step(array: object, generations: int = 1, *, rule: Rules = ..., **options: Unpack[RunOptions]) -> Any: ...
def step(
    array: Any,
    generations: int = 1,
    *,
    out: Any = None,
    edges: str | None = None,
    rule: Rules = "B3/S23",
    marks: bool = True,
    synchrony: float = 1.0,
    noise: float = 0.0,
    rng: Rng | None = None,
    threads: int | None = None,
    device: object = None,
) -> Any:
    """Returns a new array of the same shape and type, `generations` later, with 1 for alive and 0 for dead.

    The last two axes are a field's rows and columns, and any before them are a batch. Any whole number
    above 0 is alive, and a fraction or a negative number is refused.
    `edges` is "torus", "dead", "klein", "cross" or "sphere": by default those of the rule's suffix, or else a
    torus. A Dask array gives a lazy Dask array, and PyTorch's or JAX's comes back as the same kind.
    `out` is filled and returned in place of a new array, and may be `array` itself.

    `device="cuda"` steps on an NVIDIA GPU. An array that is on one needs no `device`, and stays there.

    An array with one axis is a row, and takes an elementary rule such as "E30".

    In each generation a cell is updated with the chance `synchrony`, and is then flipped with the chance
    `noise`. `rng` is a seed, or a numpy.random.Generator from which one is drawn. A seed gives the same draws
    in every call, so pass a Generator in a loop.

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
    chance = read_chance(synchrony, noise, rng)
    if is_lazy(array):
        if chance or out is not None:
            raise LifeTypeError(
                f"a Dask array takes no {'synchrony or noise' if chance else 'out'}: compute() it first"
            )
        return _step_dask(array, count, edges, rules_for(array, rule, marks), threads, device)
    with device_for(array, device, out) as gpu:
        cells, kind = taken_in(array)
        rules = rules_for(cells, rule, marks)
        numbers = read_batch(cells, edges, rules, on_gpu=bool(gpu))
        grid = grid_for(numbers.shape, edges, rules)
        after = _stepped(numbers, count, grid, rules, threads, gpu, chance, out)
        return out if out is not None else kind.of_cells(after, rules.states) if kind else after


def _stepped(
    before: Any,
    generations: int,
    grid: Grid,
    rules: BatchRules,
    threads: int | None,
    gpu: Device | None,
    chance: Chance | None = None,
    given: object = None,
) -> Any:
    """Fills the caller's `out` if that is given, or else a new array."""
    # A column-major array is stepped as it lies. Chance's draws go by rows, so they would differ.
    if not gpu and before.flags.fnc and rules.codes is None and given is None and not chance:
        if before.ndim == 2 and rules.listed[0].is_transposable:
            return _stepped(before.T, generations, grid.transposed(), rules, threads, gpu).T
        if (after := step_column_major(before, generations, grid, rules, threads)) is not None:
            return after
    fields = fields_on(gpu, before, grid, rules, threads, chance)
    shape = (*fields.shape, *before.shape[-2:])
    if given is None:
        fields.check_room(shape, fields.dtype.itemsize, "take a smaller part")
    out = fields.new_frames(shape) if given is None else checked_out(given, fields.states)
    if out.shape != shape:
        raise LifeValueError(f"out has the shape {out.shape}, but the result needs {shape}")
    fields.fill(out[None], range(generations, generations + 1), (0, 0, *fields.size))
    return out


def _step_dask(
    array: Any, count: int, edges: str | None, rules: BatchRules, threads: int | None, device: object
) -> Any:
    if array.ndim == 1:
        return _step_dask(array[None], count, edges, rules, threads, device)[0]
    if rules.codes is not None:
        raise LifeTypeError("a Dask array takes one rule: step it once for each, or compute() it first")
    if any(math.isnan(side) for side in array.shape):
        raise LifeValueError("the array's size is unknown: call its compute_chunk_sizes() first")
    check_not_picture(array.shape, edges, rules)
    grid = grid_for(array.shape, edges, rules)
    # The rule goes to the workers with its file's text. Dask itself keeps the cores busy.
    advance = partial(
        _step_chunk,
        rule=rules.listed[0],
        marked_states=rules.marked_states,
        threads=threads or 1,
        device=device,
    )
    # An empty batch of such fields meets every complaint now that the chunks would meet later.
    empty = np.empty_like(array._meta, array.dtype, shape=(0, *array.shape[-2:]))
    dtype = advance(empty, 0, grid, threads=threads).dtype
    return step_lazily(array, count, advance, grid, rules.listed[0], dtype)


def _step_chunk(
    chunk: NDArray[Any],
    generations: int,
    grid: Grid | None,
    rule: CompiledRule,
    marked_states: int,
    threads: int | None,
    device: object,
) -> Any:
    """With no grid, its edges are dead."""
    with device_for(chunk, device) as gpu:
        numbers = without_marks(as_numbers(chunk, may_be_on_gpu=True), marked_states)
        rules = BatchRules(rule, marks=False)
        grid = grid or rules.grid_for(numbers.shape, "dead")
        return _stepped(numbers, generations, grid, rules, threads, gpu)
