"""A column-major batch, as MATLAB, Julia and Fortran keep one, is stepped as it lies."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from life._binding.arrays import ColumnMajorRun
from life._binding.values import Grid, Settings
from life._ndarrays import as_bytes, check_fits, copy_bytes

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._arrays.batch_rules import BatchRules


def step_column_major(
    before: NDArray[Any], generations: int, grid: Grid, rules: BatchRules, threads: int | None
) -> NDArray[Any] | None:
    """Under one rule. None unless it has one batch axis, and this is quicker than putting it in row order."""
    if before.ndim != 3:
        return None
    run = ColumnMajorRun(rules.listed[0], grid, len(before), generations)
    if not run.suits():
        return None
    check_fits(before.shape, before.itemsize)
    cells = as_bytes(rules.as_meant(before.T), rules.states)
    after = np.empty(cells.shape, np.uint8)
    run.step(cells, after, Settings(threads=threads))
    if before.itemsize == 1:
        return after.view(before.dtype).T
    return copy_bytes(after, np.empty(after.shape, before.dtype)).T
