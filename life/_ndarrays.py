"""NumPy arrays in and out."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeGuard, cast

import numpy as np

from life._binding.numbers import gather, narrow, widen
from life._binding.values import MIB, check_state, default_memory, whole_number
from life._errors import LifeTypeError, LifeValueError, TooBigError
from life._foreign import gpu_of, taken_in
from life._geometry import Window, closed_to, window_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from life._binding.handle import Handle

CHANNELS = 1, 3, 4  # grey, RGB and RGBA
LEAST_PICTURE_SIDE = 16
LEAST_CONVERTED_IN_C = 4096  # numbers; fewer are not worth the call
LEAST_GATHERED = 16
CHUNK_CELLS = 1 << 16
WALL = 6  # of History and Super


def is_lazy(array: object) -> TypeGuard[Any]:
    return "dask.array" in sys.modules and isinstance(array, sys.modules["dask.array"].Array)


def arrays_in(nested: object) -> Iterator[object]:
    """The thing itself, or what its nested lists hold. It does not look along a row of plain numbers."""
    if not isinstance(nested, Sequence) or isinstance(nested, str | memoryview):
        yield nested
    elif nested and not isinstance(nested[0], int | float):
        for item in nested:
            yield from arrays_in(item)


def as_numbers(array: ArrayLike, *, may_be_on_gpu: bool = False) -> NDArray[Any]:
    if may_be_on_gpu and gpu_of(array) is not None:
        return _checked_type(cast("NDArray[Any]", array))
    if type(array) is not np.ndarray:
        array = array.compute() if is_lazy(array) else array  # its chunks may be masked
        check_on_processor(array)
        array = taken_in(array)[0]
        if "numpy.ma" in sys.modules and any(map(np.ma.is_masked, arrays_in(array))):
            raise LifeValueError("a masked cell is neither alive nor dead: choose with array.filled(0)")
    try:
        numbers = np.asarray(array)
    except TooBigError:
        raise
    except ValueError:
        raise LifeValueError("the rows of an array must all be of one length") from None
    except (RuntimeError, TypeError) as error:  # from a tensor in a list
        raise LifeTypeError(f"the items cannot be read, so stack them first: {error!s:.100}") from None
    return _checked_type(numbers)


def check_on_processor(nested: object) -> None:
    if any(gpu_of(each) is not None for each in arrays_in(nested)):
        raise LifeValueError(
            "only step, trajectory and measure take an array on a GPU, and only one: "
            "copy it to the processor first"
        )


def _checked_type(numbers: NDArray[Any]) -> NDArray[Any]:
    if numbers.dtype.kind not in "biuf":
        raise LifeTypeError(f"cells must be bools, integers or floats, not {numbers.dtype.name}")
    return numbers


def check_no_channel(shape: tuple[int, ...], otherwise: str = "") -> None:
    """Pictures and neural networks keep a channel last. `otherwise` says how to pass a true batch."""
    if len(shape) > 2 and shape[-1] in CHANNELS:
        least = 2 if shape[-1] == 1 else LEAST_PICTURE_SIDE  # fields one cell wide are hardly ever meant
        if min(shape[-3:-1]) >= least:
            raise LifeValueError(
                f"the last axis of the shape {shape} looks like a picture's channels, not its columns: "
                f"pass one channel, such as array[..., 0]{otherwise}"
            )


def as_grid(array: ArrayLike) -> NDArray[Any]:
    numbers = as_numbers(array)
    if numbers.ndim != 2:
        check_no_channel(numbers.shape)
        raise LifeValueError(f"a universe needs rows and columns, but the shape is {numbers.shape}")
    return numbers


def fill(handle: Handle, grid: NDArray[Any]) -> None:
    """Sets the cells from (0, 0) on."""
    if grid.size:
        handle.set_cells((0, 0, grid.shape[1], grid.shape[0]), as_bytes(grid, handle.states()))


def as_bytes(numbers: NDArray[Any], states: int) -> NDArray[Any]:
    """A byte a cell in row order: the very same array if it is that already. Every array's values pass here.

    With two states, any whole number above 0 is alive. With more, each byte is a state.
    """
    check_fits(numbers.shape)
    is_for_c = numbers.size >= LEAST_CONVERTED_IN_C and numbers.flags.aligned and _suits_c(numbers.dtype)
    if is_for_c and (cells := _bytes_if_plain(numbers, states)) is not None:
        return cells
    return _checked_bytes(numbers, states)


def _bytes_if_plain(numbers: NDArray[Any], states: int) -> NDArray[Any] | None:
    """Goes through the memory in its own order. None if a number is no byte or no state."""
    if numbers.itemsize == 1:
        cells, is_good = numbers, numbers.dtype.kind != "i" or numbers.min() >= 0
    else:
        axes = sorted(range(numbers.ndim), key=lambda axis: -abs(numbers.strides[axis]))
        cells, is_good = _narrowed(numbers.transpose(axes))
        cells = cells.transpose([axes.index(axis) for axis in range(numbers.ndim)])
    return _in_row_order(cells) if is_good and (states == 2 or cells.max() < states) else None


def _narrowed(numbers: NDArray[Any]) -> tuple[NDArray[Any], bool]:
    """The bytes, and whether they are right. An array with gaps is copied together a chunk at a time."""
    cells = np.empty(numbers.shape, np.uint8)
    chunk = len(numbers) if numbers.flags.c_contiguous else max(CHUNK_CELLS // numbers[0].size, 1)
    parts = (slice(start, start + chunk) for start in range(0, len(numbers), chunk))
    return cells, all(narrow(np.ascontiguousarray(numbers[part]), cells[part]) for part in parts)


def _in_row_order(cells: NDArray[Any]) -> NDArray[Any]:
    """NumPy transposes a byte at a time, which is as quick only if few of them lie side by side."""
    if cells.flags.c_contiguous:
        return cells
    runs = [
        axis
        for axis, side in enumerate(cells.shape[:-1])
        if side >= LEAST_GATHERED and cells.strides[axis] == 1
    ]
    if not runs:
        return np.ascontiguousarray(cells)
    in_row_order = np.empty(cells.shape, cells.dtype)
    gather(cells, runs[0], in_row_order)
    return in_row_order


def _checked_bytes(numbers: NDArray[Any], states: int) -> NDArray[Any]:
    """As `as_bytes`, for any layout and any value. It says what is wrong with a bad one."""
    kind = numbers.dtype.kind
    if states > 2:
        _check_states(numbers, states)
        return np.asarray(numbers, None if numbers.itemsize == 1 else np.uint8, order="C")
    cells = np.asarray(numbers if numbers.itemsize == 1 else np.not_equal(numbers, 0, order="C"), order="C")
    # Nearly all floats are 0 or 1, which one pass can tell.
    if (kind == "i" and numbers.min(initial=0) < 0) or (kind == "f" and (numbers != cells).any()):
        _check_whole(numbers)
    return cells


def copy_bytes(cells: NDArray[Any], numbers: NDArray[Any]) -> NDArray[Any]:
    """The reverse, into an array of a wider type. Both are in row order."""
    if cells.size >= LEAST_CONVERTED_IN_C and numbers.flags.aligned and _suits_c(numbers.dtype):
        widen(cells, numbers)
    else:
        numbers[...] = cells
    return numbers


def _suits_c(dtype: np.dtype[Any]) -> bool:
    return dtype.isnative and dtype.itemsize <= 8


def _check_whole(numbers: NDArray[Any]) -> None:
    is_whole = (numbers >= 0) & (numbers < math.inf) & (numbers == np.floor(numbers))
    if not is_whole.all():
        number = numbers.flat[is_whole.argmin()]
        if not np.isfinite(number):
            name = "NaN" if np.isnan(number) else number
            raise LifeValueError(f"{name} is neither alive nor dead: choose with numpy.nan_to_num(array)")
        threshold = 0 if numbers.min() < 0 else 0.5
        raise LifeValueError(
            f"{number!s} is neither alive nor dead: choose with a test such as array > {threshold}"
        )


def without_marks(numbers: NDArray[Any], marked_states: int) -> NDArray[Any]:
    """For a History or Super rule that is read as two states. Its even states are dead."""
    if not marked_states or not has_dead_marks(numbers, marked_states):
        return numbers
    if (numbers == WALL).any():
        raise LifeValueError(f"the array has walls (state {WALL}), which two states cannot show: erase them")
    return np.where(_is_dead_mark(numbers, marked_states), 0, numbers)


def has_dead_marks(numbers: NDArray[Any], marked_states: int) -> bool:
    return numbers.dtype.kind != "b" and bool(_is_dead_mark(numbers, marked_states).any())


def _is_dead_mark(numbers: NDArray[Any], marked_states: int) -> NDArray[Any]:
    return np.isin(numbers, np.arange(2, marked_states, 2, like=numbers))


def _check_states(numbers: NDArray[Any], states: int) -> None:
    if numbers.size:
        check_state(numbers.min().item(), states)
        check_state(numbers.max().item(), states)
    if numbers.dtype.kind == "f" and (fractions := numbers[numbers != np.floor(numbers)]).size:
        check_state(fractions[0].item(), states)


def check_fits(shape: tuple[int, ...], item_size: int = 1, advice: str = "take a smaller part") -> None:
    """The system would grant a huge array, and kill the process once it was filled."""
    needed = (math.prod(shape) or math.prod(filter(None, shape))) * item_size
    if needed > default_memory():
        size = "x".join(str(side) if side < 10**15 else f"10^{math.log10(side):.0f}" for side in shape)
        raise TooBigError(
            f"an array of {size} is over the limit of {default_memory() // MIB} MiB, half of the memory: "
            + advice
        )


def new_array(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    check_fits(shape, np.dtype(dtype).itemsize)
    return np.empty(shape, dtype)


def array_window(handle: Handle) -> Window:
    """What a universe's array covers: the whole of a finite side, and the bounds along an open one."""
    size = handle.size()
    return window_of(closed_to((not all(size) and handle.bounds()) or (0, 0, -1, -1), *size))


def cells_of(handle: Handle) -> NDArray[np.uint8]:
    with handle:
        window = array_window(handle)
        cells = new_array((window[3], window[2]), np.uint8)
        handle.read_cells(window, cells)
    return cells


def live_cells(handle: Handle) -> NDArray[np.int64]:
    with handle:
        pairs = new_array((handle.population(), 2), np.int64)
        handle.list_indices(pairs)
    return pairs


def add_live_cells(handle: Handle, pairs: Any) -> None:
    """From an array of (row, col) pairs, or any collection of them."""
    check_on_processor(pairs if hasattr(pairs, "shape") else ())
    is_listed = hasattr(pairs, "__array__") or not isinstance(pairs, Iterable) or isinstance(pairs, str)
    given = np.asarray(pairs) if is_listed else np.array(list(pairs), object)
    if given.shape != (0,) and (given.ndim != 2 or given.shape[1] != 2):
        raise LifeValueError(
            f"cells are (row, col) pairs, but the shape is {given.shape}: for a grid, use from_array"
        )
    numbers = (
        given
        if given.dtype.kind in "iu" and np.can_cast(given.dtype, np.int64)
        else [whole_number(each, "a coordinate") for each in given.ravel().tolist()]
    )
    try:
        cells = np.require(numbers, np.int64, ("C_CONTIGUOUS", "ALIGNED"))
    except OverflowError:
        raise TooBigError(
            "a cell's coordinates do not fit in 64 bits: build it nearer, and shift it"
        ) from None
    handle.add_indices(cells.ravel())


def populations(handle: Handle, generations: int) -> NDArray[np.int64]:
    """Advances `handle`. The first is the population before that."""
    series = new_array((generations + 1,), np.int64)
    first = handle.population()
    if first > np.iinfo(np.int64).max:
        raise TooBigError("the population is past the limit of a series, 2^63 - 1")
    series[0] = first
    handle.series(series[1:])
    return series
