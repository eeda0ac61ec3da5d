"""Asks one question of many patterns. C does most of the work, without the GIL, so threads share it."""

from __future__ import annotations

import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, TypeVar

from life._binding.calls import cores
from life._errors import LifeError
from life._ndarrays import as_numbers, check_no_channel

if TYPE_CHECKING:
    from collections.abc import Callable

    from life._binding.calls import KeepGoing

Answer = TypeVar("Answer")
FEW_PER_THREAD = 4


def for_each(
    ask: Callable[[Any, KeepGoing], Answer], patterns: Any, was_quick: Callable[[Answer], bool]
) -> list[Answer]:
    """Threads would only queue for the GIL over quick ones. So a long list starts without them."""
    if hasattr(patterns, "ndim"):
        patterns = as_numbers(patterns)
        check_no_channel(patterns.shape, ", or a list of the patterns")
    is_over = threading.Event()

    def keep_going(generation: int) -> bool:
        if is_over.is_set():
            raise CancelledError
        return True

    def ask_of(index: int) -> Answer:
        try:
            return ask(patterns[index], keep_going)
        except LifeError as error:
            raise type(error)(f"pattern {index}: {error}") from None

    answers: list[Answer] = []
    threads = cores()
    while len(patterns) - len(answers) > FEW_PER_THREAD * threads and all(map(was_quick, answers[-1:])):
        answers.append(ask_of(len(answers)))
    with ThreadPoolExecutor(threads) as pool:
        try:
            return [*answers, *pool.map(ask_of, range(len(answers), len(patterns)))]
        finally:
            is_over.set()  # Ctrl-C reaches only this thread
