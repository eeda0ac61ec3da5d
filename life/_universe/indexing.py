"""What `universe[row, col]` means.

A field is indexed as a NumPy array is. On the plane every index is a coordinate, negative ones too, and a
slice's open end is at the edge of the bounds. A tube has one axis of each kind.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from life._binding.handle import Handle
from life._binding.values import check_state, whole_number
from life._errors import LifeIndexError, LifeTypeError, LifeValueError
from life._geometry import Window
from life._operands import fitted, handle_in

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

FORWARDS, BACKWARDS = slice(None), slice(None, None, -1)
PLAIN_ENDS = {int, type(None)}  # of a slice


class Axis:
    """The rows or the columns that one index picks, from the lowest up."""

    step = count = 1
    is_slice = False
    as_asked: slice | int = 0  # what gives them their own order again, or drops the axis

    def __init__(self, picked: range | int) -> None:
        if isinstance(picked, int):
            self.first = self.last = picked
        else:
            self.is_slice, self.as_asked = True, FORWARDS if picked.step > 0 else BACKWARDS
            rising = picked if picked.step > 0 else picked[::-1]
            self.first, self.last = (rising.start, rising[-1]) if rising else (0, -1)
            self.step = rising.step if self.last > self.first else 1
            self.count = (self.last - self.first) // self.step + 1


def get_item(handle: Handle, key: object) -> Any:
    with handle:
        rows, cols = _axes(handle, key)
        has_states = handle.states() > 2
        if not rows.is_slice and not cols.is_slice:
            state = handle.get_cells(_window(rows, cols))[0]
            return state if has_states else bool(state)
        from life._ndarrays import new_array

        cells = new_array((rows.count, cols.count), "uint8" if has_states else bool)
        if cells.size and rows.step == cols.step == 1:
            handle.read_cells(_window(rows, cols), cells)
        elif cells.size:
            handle.read_slice(_window(rows, cols), (cols.step, rows.step), cells)
        # A lone row is read-only, or u[row][col] = 1 would change only this copy, unnoticed.
        cells.flags.writeable = isinstance(key, tuple) or rows.is_slice
        return cells[rows.as_asked, cols.as_asked]


def set_item(handle: Handle, key: object, value: ArrayLike) -> None:
    with handle:
        rows, cols = _axes(handle, key)
        states = handle.states()
        if states > 2 and isinstance(value, int):
            check_state(value, states)
        if not rows.is_slice and not cols.is_slice and isinstance(value, int) and value >= 0:
            handle.set_cells(_window(rows, cols), bytes([value if states > 2 else value != 0]))
        else:
            _set_block(handle, rows, cols, value)


def _set_block(handle: Handle, rows: Axis, cols: Axis, value: ArrayLike) -> None:
    from life._ndarrays import as_bytes, as_numbers, cells_of

    states, source = handle.states(), handle_in(value)
    alive = as_bytes(cells_of(fitted(source, handle.rule())) if source else as_numbers(value), states)
    is_solid = rows.step == cols.step == 1
    if is_solid and rows.count and cols.count and alive.shape in ((), (1,)) and not alive.any():
        handle.erase((cols.first, rows.first, cols.last, rows.last))
        return
    is_as_given = alive.shape == (rows.count, cols.count) and rows.as_asked == cols.as_asked == FORWARDS
    block = alive if is_as_given else _broadcast(alive, rows, cols)
    if block.size and is_solid:
        handle.set_cells(_window(rows, cols), block)
    elif block.size:
        handle.set_slice(_window(rows, cols), (cols.step, rows.step), block)


def _broadcast(alive: NDArray[Any], rows: Axis, cols: Axis) -> NDArray[Any]:
    from life._ndarrays import new_array

    block = new_array((rows.count, cols.count), alive.dtype)
    picked = block[rows.as_asked, cols.as_asked, ...]
    try:
        picked[...] = alive
    except ValueError:
        raise LifeValueError(f"cells of shape {alive.shape} do not fit a slice of {picked.shape}") from None
    return block


def _window(rows: Axis, cols: Axis) -> Window:
    return cols.first, rows.first, cols.count, rows.count


def _axes(handle: Handle, key: object) -> tuple[Axis, Axis]:
    pair = key if isinstance(key, tuple) else (key, FORWARDS)
    if len(pair) != 2:
        raise LifeIndexError(f"a universe takes two indices, [row, col], not {len(pair)}")
    row, col = _checked(pair[0], "row"), _checked(pair[1], "column")
    width, height = handle.size()
    needs_bounds = (not height and _has_open_end(row)) or (not width and _has_open_end(col))
    left, top, right, bottom = (needs_bounds and handle.bounds()) or (0, 0, -1, -1)
    return (
        _field_axis(row, height, "row") if height else _plane_axis(row, top, bottom),
        _field_axis(col, width, "column") if width else _plane_axis(col, left, right),
    )


def _has_open_end(index: slice | int) -> bool:
    return isinstance(index, slice) and None in (index.start, index.stop)


def _field_axis(index: slice | int, side: int, name: str) -> Axis:
    if isinstance(index, slice):
        return Axis(range(side)[index])
    if not -side <= index < side:
        raise LifeIndexError(f"that {name} is off the field, whose {name}s are 0 to {side - 1}")
    return Axis(index % side)


def _plane_axis(index: slice | int, low: int, high: int) -> Axis:
    if isinstance(index, int):
        return Axis(index)
    step = index.step or 1
    start, stop = (low, high + 1) if step > 0 else (high, low - 1)
    start = start if index.start is None else index.start
    return Axis(range(start, stop if index.stop is None else index.stop, step))


def _checked(index: object, name: str) -> slice | int:
    """In Python's own integers."""
    if type(index) is int:
        return index
    if not isinstance(index, slice):
        return FORWARDS if index is ... else _whole_index(index, name)
    ends = index.start, index.stop, index.step
    if not PLAIN_ENDS.issuperset(map(type, ends)):
        index = slice(*(None if end is None else _whole_index(end, name) for end in ends))
    if index.step == 0:
        raise LifeValueError("a slice's step cannot be zero")
    return index


def _whole_index(index: object, name: str) -> int:
    if isinstance(index, bool):  # to NumPy that would be a mask
        raise LifeTypeError(f"a {name} must be a whole number, not {index}")
    if isinstance(index, list | tuple) or getattr(index, "ndim", 0) != 0:
        raise LifeTypeError(
            "a universe takes integers and slices: for masks and lists, index numpy.asarray(universe)"
        )
    return whole_number(index, f"a {name}")
