"""Steps a NumPy array of fields."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from life._cells.arrays import as_bytes, as_numbers, check_fits
from life._core.batch import advance_batch
from life._core.rules import parse_rule
from life._core.values import Settings
from life._errors import LifeValueError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def step_array(
    array: ArrayLike, generations: int, *, edges: str | None, rule: str, threads: int | None = None
) -> NDArray[Any]:
    settings = Settings(threads=threads)
    before = as_numbers(array)
    if before.ndim < 2:
        raise LifeValueError(f"a field needs rows and columns, but the array's shape is {before.shape}")
    if before.ndim == 2 and before.flags.fnc and _may_transpose(edges, rule):
        return _step_fields(before.T, generations, edges, rule, settings).T
    return _step_fields(before, generations, edges, rule, settings)


def _may_transpose(edges: str | None, text: str) -> bool:
    """If so, a column-major field is stepped as it lies."""
    rule = parse_rule(text)
    return rule.is_transposable and rule.grid is None and edges != "klein"


def _step_fields(
    before: NDArray[Any], count: int, edges: str | None, rule: str, settings: Settings
) -> NDArray[Any]:
    check_fits(before.shape, before.itemsize)
    cells = as_bytes(before)
    after = np.empty(before.shape, np.uint8) if cells is before else cells
    advance_batch(cells, after, (before.shape[-1], before.shape[-2]), count, edges, rule, settings)
    return after.view(before.dtype) if before.itemsize == 1 else after.astype(before.dtype)
