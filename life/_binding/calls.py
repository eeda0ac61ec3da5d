"""Finds the built library, and makes one C call.

There, statuses become exceptions, notes are passed on, and Ctrl-C gets through.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from typing import Any

from life._errors import (
    LifeMemoryError,
    LifeOSError,
    LifeValueError,
    RuleError,
    SeedError,
    TooBigError,
    located,
    warn,
)

__all__ = ["ffi", "lib"]

try:
    from life._native import ffi, lib
except ModuleNotFoundError:
    # In a checkout the source folder hides the installed package, and only the latter has the binary.
    sys.modules["life"].__path__.extend(os.path.join(entry, "life") for entry in sys.path)
    try:
        from life._native import ffi, lib
    except ModuleNotFoundError:
        raise ImportError(
            "the C core is not built for this Python: run `make run` or `pip install .` in the checkout"
        ) from None

Notes = Callable[[str], None]  # hears each `FILE:LINE: text`, once the call is over
KeepGoing = Callable[[int], bool]  # hears the generation reached; must leave the universe alone

ERRORS = {
    lib.LIFE_NO_MEMORY: LifeMemoryError,
    lib.LIFE_BAD_SEED: SeedError,
    lib.LIFE_BAD_RULE: RuleError,
    lib.LIFE_BAD_ARGUMENT: LifeValueError,
    lib.LIFE_TOO_BIG: TooBigError,
    lib.LIFE_WRITE_FAILED: LifeOSError,
}

# An exception cannot cross C, so one raised in a callback waits here, by thread, until the call returns.
# Ctrl-C is raised on entry to the callback, where no `try` could catch it.
_waiting: dict[int, BaseException] = {}
# Making a report takes longer than most calls do, so one that nothing was written in is used again.
_spare_reports: list[tuple[Any, list[tuple[int, str]], Any]] = []


def from_life_int(value: Any) -> int:
    if sys.byteorder == "little":
        return int.from_bytes(ffi.buffer(value.words), "little", signed=True)
    return int.from_bytes(b"".join(word.to_bytes(8, "little") for word in value.words), "little", signed=True)


def text_of(characters: Any) -> str:
    return str(ffi.string(characters), "utf-8", "replace")


def _keep_exception(kind: object, error: BaseException, traceback: object) -> None:
    _waiting.setdefault(threading.get_ident(), error)


def _note(context: Any, line: int, text: Any) -> None:
    ffi.from_handle(context).append((line, text_of(text)))


def _keep_going(context: Any, generation: Any) -> bool:
    if threading.get_ident() in _waiting:
        return False
    return not context or bool(ffi.from_handle(context)(from_life_int(generation)))


def _write(context: Any, data: Any, size: int) -> bool:
    ffi.from_handle(context)(ffi.buffer(data, size)[:])
    return True


def define_callback(function: Callable[..., object]) -> None:
    """Makes `_name` the body of `lib.python_name`."""
    ffi.def_extern(name="python" + function.__name__, onerror=_keep_exception)(function)


for _callback in (_note, _keep_going, _write):
    define_callback(_callback)

_ONLY_CTRL_C = ffi.new("life_monitor *", [lib.python_keep_going])


class Sink:
    """A life_sink that keeps what it is given, or else hands it to `take`."""

    def __init__(self, take: Callable[[bytes], object] | None = None) -> None:
        self.pieces: list[bytes] = []
        self._context = ffi.new_handle(take or self.pieces.append)
        self.pointer = ffi.new("life_sink *", [lib.python_write, self._context])


def ignore(note: str) -> None:
    """For notes that were heard before, or that do not concern the user."""


def _new_report() -> tuple[Any, list[tuple[int, str]], Any]:
    """A life_report, the list that its notes go to, and what must live as long."""
    heard: list[tuple[int, str]] = []
    context = ffi.new_handle(heard)
    return ffi.new("life_report *", [lib.python_note, context]), heard, context


def call(function: Any, *arguments: object, source: str = "", notes: Notes = warn) -> bool:
    """Calls a C function whose last parameter is a report. False means that its monitor stopped it.

    `source` is the file that errors and notes are about.
    """
    try:
        report, heard, _ = taken = _spare_reports.pop()
    except IndexError:
        report, heard, _ = taken = _new_report()
    try:
        status = function(*arguments, report)
    finally:
        interruption = _waiting.pop(threading.get_ident(), None) if _waiting else None
    if not status and not heard and interruption is None:
        _spare_reports.append(taken)
        return True
    if interruption is not None:
        raise interruption
    for line, text in heard:
        notes(located(source, line, text))
    if status in ERRORS:
        raise ERRORS[status](located(source, report.line, text_of(report.error)))
    return bool(status == lib.LIFE_OK)


def call_monitored(function: Any, *arguments: object, keep_going: KeepGoing | None = None) -> bool:
    """Calls a C function that ends in a monitor and a report. Ctrl-C stops it, with or without a callback."""
    if keep_going is None:
        return call(function, *arguments, _ONLY_CTRL_C)
    context = ffi.new_handle(keep_going)
    return call(function, *arguments, ffi.new("life_monitor *", [lib.python_keep_going, context]))


def kernel() -> str:
    """The name of the kernel that new universes get."""
    report = ffi.new("life_report *")
    name = lib.life_kernel(report)
    if not name:
        raise LifeValueError(text_of(report.error))
    return text_of(name)


def cores() -> int:
    """Those that this process may use, within a container's quota."""
    return int(lib.life_core_count())


def version() -> str:
    return text_of(lib.life_version())
