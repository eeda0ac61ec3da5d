"""The neighbour counts of an array or a universe."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from life._analysis.counts import counts_in, states_in
from life._api.step import step
from life._api.universe import Universe, handle_of
from life._cells.arrays import check_fits
from life._core import formats
from life._core.calls import ignore
from life._core.counting import Counting
from life._core.handle import Handle, Window, window_of
from life._core.rules import LIFE
from life._core.values import Settings
from life._errors import LifeTypeError

if TYPE_CHECKING:
    import os

    from numpy.typing import ArrayLike, NDArray


def neighbours(
    cells: Universe | ArrayLike,
    *,
    edges: str | None = None,
    rule: str | os.PathLike[str] | None = None,
    marks: bool = False,
) -> NDArray[Any]:
    """Each cell's count of live neighbours, in the neighbourhood of the rule and across the grid's edges.

    The counts have the shape of `numpy.asarray(cells)`, which on the plane is that of the bounds. They are
    uint8, unless the rule's can be larger or negative. An array may have batch axes, and takes `edges`,
    `rule` and `marks` as `life.step` does. A universe has its own.

    >>> life.neighbours([[0, 1, 0], [0, 1, 0], [0, 1, 0]], edges="dead").tolist()
    [[2, 1, 2], [3, 2, 3], [2, 1, 2]]
    """
    if not isinstance(cells, Universe):
        return _of_array(cells, edges=edges, rule=LIFE if rule is None else rule, marks=marks)
    if edges is not None or rule is not None or marks:
        raise LifeTypeError("a universe has its own edges, rule and marks: give those only with an array")
    return _of_universe(handle_of(cells))


def _of_universe(handle: Handle) -> NDArray[Any]:
    with handle:
        extent = handle.extent()
        window = window_of(extent or (0, 0, 0, 0))
        check_fits((window[3], window[2]))
        counts = counts_in(window, partial(states_in, handle), handle, Counting(handle))
        width, height = handle.size()
        has_cells = bool(width and height) or handle.bounds() is not None
    return counts if has_cells else counts[:height, :width]


def _of_array(array: ArrayLike, **options: Any) -> NDArray[Any]:
    checked = step(array, 0, **options)  # so that it takes and refuses just what `step` does
    check_fits(checked.shape)
    states = np.asarray(checked, np.uint8)
    height, width = states.shape[-2:]
    grid = formats.load(None, formats.Request(width=width, height=height, **options), Settings(), ignore)

    def read(window: Window) -> NDArray[np.uint8]:
        x, y, columns, rows = window
        return states[..., y : y + rows, x : x + columns]

    return counts_in((0, 0, width, height), read, grid, Counting(grid))
