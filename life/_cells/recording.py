"""Makes the arrays that a whole run fills."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from life._cells.arrays import check_fits, new_array
from life._cells.fields import Copies, Fields, result_type
from life._core.batch import Record
from life._core.counts import whole_number
from life._core.handle import Box, window_of
from life._core.values import default_memory
from life._errors import LifeTypeError, LifeValueError

if TYPE_CHECKING:
    from numpy.typing import NDArray

WIDENED_AT_ONCE = 1 << 20  # cells
ADVICE = "keep fewer frames or cells with every= or window=, or give out= a memory-mapped file"


def film(source: Fields | Copies, generations: range, window: object, out: object) -> NDArray[Any]:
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
        source.bounds(generations, most_cells // pictures) if window is None else _box_of(window, source.size)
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


def _box_of(window: Any, size: tuple[int, int]) -> Box:
    try:
        left, top, right, bottom = window
    except (TypeError, ValueError):
        raise LifeTypeError(f"window must be (left, top, right, bottom), not {window!r:.40}") from None
    left, top, right, bottom = (whole_number(side, "a window's side") for side in (left, top, right, bottom))
    if left > right or top > bottom:
        raise LifeValueError("a window is (left, top, right, bottom), inclusive, with the lesser sides first")
    for least, most, side in ((left, right, size[0]), (top, bottom, size[1])):
        if side and (least < 0 or most >= side):
            raise LifeValueError(
                f"the window runs from {least} to {most}, but the field from 0 to {side - 1}"
            )
    return left, top, right, bottom


def count(source: Fields | Copies, generations: int) -> list[NDArray[np.int64]]:
    """Population, births, deaths, settles_at and period."""
    rows = [(generations + 1,), (generations,), (generations,), (), ()]
    check_fits((3 * generations + 3, *source.shape), 8, "measure fewer generations or fields at a time")
    arrays = [np.empty((*time, *source.shape), np.int64) for time in rows]
    source.record(Record.of_measures(math.prod(source.shape), generations, arrays))
    return arrays
