"""NumPy arrays in and out."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from life._binding.values import MIB, check_state, default_memory, whole_number
from life._errors import LifeTypeError, LifeValueError, TooBigError, warn

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from life._binding.handle import Handle

GLANCED_CELLS = 64


def as_numbers(array: ArrayLike) -> NDArray[Any]:
    if "numpy.ma" in sys.modules and np.ma.is_masked(array):
        raise LifeValueError("a masked cell is neither alive nor dead: choose with array.filled(0)")
    try:
        numbers = np.asarray(array)
    except TooBigError:
        raise
    except ValueError:
        raise LifeValueError("the rows of an array must all be of one length") from None
    if numbers.dtype.kind not in "biuf":
        raise LifeTypeError(f"cells must be bools, integers or floats, not {numbers.dtype.name}")
    return numbers


def as_grid(array: ArrayLike) -> NDArray[Any]:
    numbers = as_numbers(array)
    if numbers.ndim != 2:
        raise LifeValueError(f"a universe needs rows and columns, but the shape is {numbers.shape}")
    return numbers


def fill(handle: Handle, grid: NDArray[Any]) -> None:
    """Sets the cells from (0, 0) on."""
    if grid.size:
        handle.set_cells((0, 0, grid.shape[1], grid.shape[0]), as_bytes(grid, handle.states()))


def as_bytes(numbers: NDArray[Any], states: int) -> NDArray[Any]:
    """A byte a cell in row order: the very same array if it is that already.

    With two states, non-zero is alive. With more, each byte is a state.
    """
    check_fits(numbers.shape)
    if states > 2:
        _check_states(numbers, states)
        return np.asarray(numbers, None if numbers.itemsize == 1 else np.uint8, order="C")
    if _are_signs(numbers):
        warn("every cell is -1 or 1, and both are alive, since only 0 is dead: pass array > 0")
    if numbers.itemsize == 1:
        return np.asarray(numbers, order="C")
    if numbers.dtype.kind == "f" and np.isnan(numbers).any():
        raise LifeValueError("NaN is neither alive nor dead: choose with numpy.nan_to_num(array)")
    return np.asarray(np.not_equal(numbers, 0, order="C"))


def _are_signs(numbers: NDArray[Any]) -> bool:
    """Models of spins write -1 for dead. The first few cells spare most arrays a pass over them all."""
    may_be = numbers.dtype.kind in "if" and numbers.ndim > 0 and all(numbers.flat[:GLANCED_CELLS])
    return bool(may_be and (numbers == -1).any() and ((numbers == -1) | (numbers == 1)).all())


def warn_of_marks(numbers: NDArray[Any], marked_states: int) -> None:
    """Where History and Super have two states, an array's dead marks would come alive unnoticed."""
    if marked_states and np.isin(numbers, range(2, marked_states, 2)).any():
        warn("every cell that is not 0 is taken as alive, even states too: marks=True keeps the states")


def _check_states(numbers: NDArray[Any], states: int) -> None:
    if numbers.size:
        check_state(numbers.min().item(), states)
        check_state(numbers.max().item(), states)
    if numbers.dtype.kind == "f" and (fractions := numbers[numbers != np.floor(numbers)]).size:
        check_state(fractions[0].item(), states)


def check_fits(shape: tuple[int, ...], item_size: int = 1, advice: str = "take a smaller part") -> None:
    """The system would grant a huge array, and kill the process once it was filled."""
    needed = math.prod(max(side, 1) for side in shape) * item_size
    if needed > default_memory():
        size = "x".join(str(side) if side < 10**15 else f"10^{math.log10(side):.0f}" for side in shape)
        raise TooBigError(
            f"an array of {size} is over the limit of {default_memory() // MIB} MiB, half of the memory: "
            + advice
        )


def new_array(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    check_fits(shape, np.dtype(dtype).itemsize)
    return np.empty(shape, dtype)


def live_cells(handle: Handle) -> NDArray[np.int64]:
    with handle:
        pairs = new_array((handle.population(), 2), np.int64)
        handle.list_cells(pairs)
    return pairs[np.lexsort(pairs.T)][:, ::-1].copy()


def add_live_cells(handle: Handle, pairs: Any) -> None:
    """From an array of (row, col) pairs, or any collection of them."""
    is_listed = hasattr(pairs, "__array__") or not isinstance(pairs, Iterable) or isinstance(pairs, str)
    given = np.asarray(pairs) if is_listed else np.array(list(pairs), object)
    if given.shape != (0,) and (given.ndim != 2 or given.shape[1] != 2):
        raise LifeValueError(
            f"cells are (row, col) pairs, but the shape is {given.shape}: for a grid, use from_array"
        )
    numbers = (
        given
        if given.dtype.kind == "i"
        else [whole_number(each, "a coordinate") for each in given.ravel().tolist()]
    )
    try:
        cells = np.array(numbers, np.int64).reshape(-1, 2)[:, ::-1]
    except OverflowError:
        raise TooBigError(
            "a cell's coordinates do not fit in 64 bits: build it nearer, and shift it"
        ) from None
    handle.add_cells(cells[np.lexsort(cells.T)].ravel())


def populations(handle: Handle, generations: int) -> NDArray[np.int64]:
    """Advances `handle`. The first is the population before that."""
    series = new_array((generations + 1,), np.int64)
    first = handle.population()
    if first > np.iinfo(np.int64).max:
        raise TooBigError("the population is past the limit of a series, 2^63 - 1")
    series[0] = first
    handle.series(series[1:])
    return series
