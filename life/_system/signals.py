"""Keeps a signal from cutting short a step that must be whole."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

from life._system import system

ECHO_SECONDS = 1.0  # `timeout` and a closing terminal each send their signal twice


@contextmanager
def signals_held() -> Iterator[list[int]]:
    """A signal that would end the command waits for the end of the block, in the list that this gives.

    A second does not wait, unless it is an echo, so a step that hangs can still be given up.
    """
    held: list[int] = []
    handlers: dict[int, Callable[[int, FrameType | None], object]] = {}
    first_at = 0.0

    def hold(number: int, frame: FrameType | None) -> None:
        nonlocal first_at
        if not held:
            first_at = time.monotonic()
            held.append(number)
        elif time.monotonic() - first_at >= ECHO_SECONDS:
            held.clear()
            handlers[number](number, frame)

    try:
        with ExitStack() as restoring:
            for number in system.ending_signals():
                if callable(handler := signal.getsignal(number)):
                    handlers[number] = handler
                    restoring.callback(signal.signal, number, handler)
                    signal.signal(number, hold)
            yield held
    finally:
        if held:
            signal.raise_signal(held[0])
