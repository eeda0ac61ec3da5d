"""Between a NumPy array's own numbers and bytes. csrc/life_arrays.h has the details."""

from __future__ import annotations

from typing import Any

from life._binding.calls import ffi, lib


def _writable(ctype: str, array: Any) -> Any:
    return ffi.from_buffer(ctype, array, require_writable=True)


def _c_numbers(numbers: Any, values: Any) -> Any:
    return ffi.new("life_numbers *", [values, numbers.size, numbers.itemsize, numbers.dtype.kind == "f"])


def narrow(numbers: Any, cells: Any) -> bool:
    """Both are in row order. False unless every number is a whole one from 0 to 255."""
    values = ffi.from_buffer(numbers)
    return bool(lib.life_narrow(_c_numbers(numbers, values), _writable("uint8_t[]", cells)))


def widen(cells: Any, numbers: Any) -> None:
    values = _writable("char[]", numbers)
    lib.life_widen(ffi.from_buffer("uint8_t[]", cells), _c_numbers(numbers, values))


def gather(scattered: Any, axis: int, cells: Any) -> None:
    """Copies an array of bytes into row order. It has a stride of 1 along `axis`."""
    shape, strides = ffi.new("int64_t[]", scattered.shape), ffi.new("int64_t[]", scattered.strides)
    first = ffi.cast("uint8_t *", scattered.ctypes.data)
    array = ffi.new("life_strided *", [first, scattered.ndim, shape, strides])
    lib.life_gather(array, axis, _writable("uint8_t[]", cells))
