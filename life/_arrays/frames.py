"""Filling an array with frames: a new one, or the caller's `out`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from life._arrays.fields import Copies, Fields, result_type
from life._arrays.foreign import view_to_fill
from life._binding.arrays import Record
from life._errors import LifeTypeError, LifeValueError
from life._ndarrays import new_array

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._geometry import Window

WIDENED_AT_ONCE = 1 << 20  # cells


def checked_out(given: object, states: int) -> NDArray[Any]:
    out = view_to_fill(given)
    if not isinstance(out, np.ndarray):
        raise LifeTypeError(f"out must be a NumPy array, not {type(out).__name__}")
    if out.dtype.kind not in "biuf" or result_type(out.dtype, states) != out.dtype:
        raise LifeTypeError(f"out is of type {out.dtype.name}, which cannot hold {states} states: use uint8")
    if not out.flags.writeable:
        raise LifeValueError("out is read-only: open a memory-mapped file with mode 'w+' or 'r+'")
    return out


def fill_frames(out: NDArray[Any], source: Fields | Copies, generations: range, window: Window) -> None:
    """`out` has the frames' shape, and any type and layout. It may overlap the source."""
    is_clear = out.flags.c_contiguous and not (
        isinstance(source, Fields) and np.may_share_memory(out, source.cells)
    )
    frames = np.asarray(out) if is_clear else new_array(out.shape, out.dtype)
    cells = frames.reshape(-1)
    # C writes a byte a cell. Wider cells take them at their far end, so no second array is needed.
    written = cells.view(np.uint8)[cells.nbytes - cells.size :]
    source.record(Record.of_frames(math.prod(source.shape), generations, window, written))
    for start in range(0, cells.size if cells.itemsize > 1 else 0, WIDENED_AT_ONCE):
        cells[start : start + WIDENED_AT_ONCE] = written[start : start + WIDENED_AT_ONCE].copy()
    if not is_clear:
        out[...] = frames
