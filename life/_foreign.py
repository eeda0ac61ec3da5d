"""Other libraries' arrays, such as PyTorch's and JAX's: the way in and the way back, both by DLPack.

In between, the cells are an array of a *carrier*: a module with NumPy's interface, on their own device.
"""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from life._errors import LifeError, LifeTypeError, LifeValueError, TooBigError, first_line

HOST_DEVICES = 1, 3, 11  # in DLPack: the processor's memory, and what CUDA or ROCm has pinned of it
CUDA_DEVICES = 2, 13  # in DLPack: a GPU's own memory, and managed memory
REFUSALS = BufferError, RuntimeError, TypeError, ValueError  # the libraries do not agree on one


class Kind(NamedTuple):
    """What an array was before it came in. `dtype` is its type, if the carrier has none like it."""

    namespace: Any
    device: Any
    dtype: Any = None

    def of_counts(self, counts: Any) -> Any:
        """A carrier's array as one of this kind. They share their memory, if the library can."""
        import array_api_compat

        array = self.namespace.from_dlpack(counts)
        if counts.dtype == np.int64 and array.dtype != self.namespace.int64 and (counts >= 2**31).any():
            raise TooBigError("a count is too large for 32 bits: turn on jax_enable_x64")
        if gpu_of(counts) is not None and hasattr(array, "block_until_ready"):
            # On a GPU, JAX may give borrowed memory back while it still reads it, and cannot donate it.
            array = self.namespace.asarray(array, copy=True).block_until_ready()
        is_there = array_api_compat.device(array) == self.device
        return array if is_there else array_api_compat.to_device(array, self.device)

    def of_cells(self, cells: Any, states: int) -> Any:
        """The same, and of the type that came in, if that holds every state."""
        array = self.of_counts(cells)
        if self.dtype is None:
            return array
        every = self.namespace.asarray(list(range(states)), dtype=self.namespace.uint8)
        is_exact = _survives(self.namespace, every, self.dtype)
        return self.namespace.astype(array, self.dtype) if is_exact else array


def is_foreign(array: object) -> bool:
    return not isinstance(array, np.ndarray) and hasattr(array, "__dlpack__")


def gpu_of(array: Any) -> int | None:
    """The number of the NVIDIA GPU that holds an array, if one does."""
    if type(array) is np.ndarray or not hasattr(array, "__dlpack_device__"):
        return None
    try:
        kind, number = array.__dlpack_device__()
    except (*REFUSALS, AttributeError):  # reading it will say what is wrong
        return None
    return int(number) if kind in CUDA_DEVICES else None


def taken_in(array: Any) -> tuple[Any, Kind | None]:
    """A carrier's view of a foreign array, and its kind if it has a namespace. Anything else is as it was."""
    if not is_foreign(array):
        return array, None
    import array_api_compat

    with _reading(array):
        # No gradient passes through a step, and DLPack refuses an array that expects one.
        array = array.detach() if getattr(array, "requires_grad", False) else array
        carrier = carrier_of(array)
        if isinstance(array, carrier.ndarray):
            return array, None
        try:
            kind = Kind(array_api_compat.array_namespace(array), array_api_compat.device(array))
        except TypeError:
            return carrier.from_dlpack(array), None
        with suppress(*REFUSALS):
            if (view := carrier.from_dlpack(array)).dtype.kind != "V":  # as bfloat16 is, where it is known
                return view, kind
        return carrier.from_dlpack(_in_common_type(kind.namespace, array)), kind._replace(dtype=array.dtype)


def view_to_fill(out: Any) -> Any:
    """A carrier's view of `out`, if that is foreign."""
    if not is_foreign(out):
        return out
    import array_api_compat

    if getattr(out, "requires_grad", False) or not array_api_compat.is_writeable_array(out):
        raise LifeValueError("out is immutable or requires a gradient: leave it out, and use the result")
    view, kind = taken_in(out)
    if kind and kind.dtype is not None:
        raise LifeTypeError(f"out is of type {kind.dtype}, which cannot be filled where it lies: use uint8")
    # Older NumPys make every view through DLPack read-only.
    is_locked = isinstance(view, np.ndarray) and not view.flags.writeable
    return direct if is_locked and np.may_share_memory(view, direct := np.asarray(out)) else view


def carrier_of(array: Any) -> ModuleType:
    if gpu_of(array) is not None:
        return importlib.import_module("cupy")
    if array.__dlpack_device__()[0] not in HOST_DEVICES:
        raise LifeValueError(
            "the array is on another device than an NVIDIA GPU: move it to the processor first"
        )
    return np


def on_host(array: Any) -> Any:
    """Any library's array, as NumPy's."""
    view = taken_in(array)[0]
    return np.asarray(view) if gpu_of(view) is None else view.get()


def is_out_of_memory(error: Exception) -> bool:
    """PyTorch and JAX raise a RuntimeError."""
    return "out of memory" in str(error).lower()


@contextmanager
def _reading(array: object) -> Iterator[None]:
    try:
        yield
    except LifeError:
        raise
    except (*REFUSALS, AttributeError) as error:
        if is_out_of_memory(error):
            raise
        cause = first_line(error)
        raise LifeTypeError(
            f"the cells of this {type(array).__name__} cannot be read: {cause:.200}"
        ) from None


def _in_common_type(namespace: Any, array: Any) -> Any:
    """For such types as bfloat16. Bytes keep a long run small; floats keep what must be refused."""
    is_whole = _survives(namespace, array, namespace.uint8)
    return namespace.astype(array, namespace.uint8 if is_whole else namespace.float32)


def _survives(namespace: Any, array: Any, dtype: Any) -> bool:
    """Whether its values are the same in another type."""
    return bool(namespace.all(namespace.astype(namespace.astype(array, dtype), array.dtype) == array))
