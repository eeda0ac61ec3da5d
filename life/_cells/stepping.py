"""Steps a NumPy array of fields."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from life._cells.arrays import as_bytes, as_numbers, check_fits, warn_of_marks
from life._core.batch import advance_batch
from life._core.values import Settings
from life._errors import LifeValueError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from life._core.rules import Rule


def step_array(
    array: ArrayLike, generations: int, *, edges: str | None, rule: Rule, threads: int | None = None
) -> NDArray[Any]:
    settings = Settings(threads=threads)
    before = as_numbers(array)
    if before.ndim < 2:
        raise LifeValueError(f"a field needs rows and columns, but the array's shape is {before.shape}")
    if before.ndim == 2 and before.flags.fnc and _may_transpose(edges, rule):
        return _step_fields(before.T, generations, edges, rule, settings).T
    return _step_fields(before, generations, edges, rule, settings)


def _may_transpose(edges: str | None, rule: Rule) -> bool:
    """If so, a column-major field is stepped as it lies."""
    return rule.is_transposable and rule.grid is None and edges != "klein"


def _step_fields(
    before: NDArray[Any], count: int, edges: str | None, rule: Rule, settings: Settings
) -> NDArray[Any]:
    check_fits(before.shape, before.itemsize)
    warn_of_marks(before, rule)
    cells = as_bytes(before, rule.states)
    after = np.empty(before.shape, np.uint8) if cells is before else cells
    advance_batch(cells, after, (before.shape[-1], before.shape[-2]), count, edges, rule, settings)
    dtype = result_type(before.dtype, rule.states)
    return after.view(dtype) if dtype.itemsize == 1 else after.astype(dtype)


def result_type(dtype: np.dtype[Any], states: int) -> np.dtype[Any]:
    """The same, if it can hold every state."""
    is_too_small = states > 2 and (
        dtype.kind == "b" or (dtype.kind == "i" and np.iinfo(dtype).max < states - 1)
    )
    return np.dtype(np.uint8) if is_too_small else dtype
