"""What a run fills, whatever it starts from: frames, in a new array or the caller's `out`; or counts."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

import numpy as np

from life._binding.arrays import Record
from life._errors import LifeTypeError, LifeValueError
from life._foreign import gpu_of, view_to_fill
from life._ndarrays import check_fits, copy_bytes, new_array

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._geometry import Box, Window

WIDENED_AT_ONCE = 1 << 18  # cells


def result_type(dtype: np.dtype[Any], states: int) -> np.dtype[Any]:
    """The same, if it can hold every state."""
    is_too_small = states > 2 and (
        dtype.kind == "b" or (dtype.kind == "i" and np.iinfo(dtype).max < states - 1)
    )
    return np.dtype(np.uint8) if is_too_small else dtype


def checked_out(given: object, states: int) -> Any:
    out = view_to_fill(given)
    is_on_gpu = gpu_of(out) is not None
    if not isinstance(out, np.ndarray) and not is_on_gpu:
        raise LifeTypeError(f"out must be a NumPy array, not {type(out).__name__}")
    if out.dtype.kind not in "biuf" or result_type(out.dtype, states) != out.dtype:
        raise LifeTypeError(f"out is of type {out.dtype.name}, which cannot hold {states} states: use uint8")
    if not is_on_gpu and not out.flags.writeable:
        raise LifeValueError("out is read-only: open a memory-mapped file with mode 'w+' or 'r+'")
    if out.size and any(side > 1 and not stride for side, stride in zip(out.shape, out.strides, strict=True)):
        raise LifeValueError("out is broadcast or expanded, so its cells share their memory: pass a copy")
    return out


class Source(ABC):
    """What a run starts from. `shape` is that of the batch axes, and `dtype` that of the frames."""

    shape: tuple[int, ...]
    size: tuple[int, int]
    states: int
    dtype: np.dtype[Any]
    is_row = False

    @abstractmethod
    def bounds(self, generations: range, most_cells: int) -> Box: ...

    @abstractmethod
    def record(self, kept: Record) -> None: ...

    def overlaps(self, out: NDArray[Any]) -> bool:
        return False

    def check_room(self, shape: tuple[int, ...], item_size: int, advice: str) -> None:
        check_fits(shape, item_size, advice)

    def new_frames(self, shape: tuple[int, ...]) -> NDArray[Any]:
        return np.empty(shape, self.dtype)

    def fill(self, out: NDArray[Any], generations: range, window: Window) -> None:
        """`out` has the frames' shape, and any type and layout. It may overlap the source."""
        is_clear = out.flags.c_contiguous and not self.overlaps(out)
        frames = np.asarray(out) if is_clear else new_array(out.shape, out.dtype)
        cells = frames.reshape(-1)
        # C writes a byte a cell. Wider cells take them at their far end, so no second array is needed.
        written = cells.view(np.uint8)[cells.nbytes - cells.size :]
        self.record(Record.of_frames(math.prod(self.shape), generations, window, written))
        for start in range(0, cells.size if cells.itemsize > 1 else 0, WIDENED_AT_ONCE):
            part = slice(start, start + WIDENED_AT_ONCE)
            is_apart = part.stop * cells.itemsize <= cells.nbytes - cells.size + start
            copy_bytes(written[part] if is_apart else written[part].copy(), cells[part])
        if not is_clear:
            out[...] = frames

    def count(self, generations: int) -> list[NDArray[np.int64]]:
        """Population, births, deaths, settles_at and period."""
        rows = [(generations + 1,), (generations,), (generations,), (), ()]
        arrays = [np.empty((*time, *self.shape), np.int64) for time in rows]
        self.record(Record.of_measures(math.prod(self.shape), generations, arrays))
        return arrays
