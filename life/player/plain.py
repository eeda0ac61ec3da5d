"""The player with no full screen: frames as plain text, the same bytes as the standalone's."""

from __future__ import annotations

import os
import sys

from life._console.progress import advance_with_progress
from life._core import formats
from life._core.calls import ignore
from life._core.handle import Handle, Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

GENERATIONS_WITHOUT_A_REPEAT = 1000
QUESTION = "Go on? [Y/n] "
LONGEST_ANSWER = 4096


def print_frames(universe: Handle, generations: int | None, go_on: Callable[[], bool] | None = None) -> None:
    """With no count, and nobody at a terminal to ask, it ends at the first repeat."""
    if generations is not None:
        steps: Iterator[int] = iter(range(generations))
    elif go_on and os.isatty(1):
        steps = iter(int, 1)
    else:
        steps = _steps_to_first_repeat(Watch(universe))
    _print_frame(universe)
    for _ in steps:
        if go_on and not go_on():
            return
        universe.advance(1)
        _print_frame(universe)


def print_last(universe: Handle, generations: int | None) -> None:
    if generations is None:
        generations = sum(1 for _ in _steps_to_first_repeat(Watch(universe)))
    advance_with_progress(universe, generations)
    _print_frame(universe)


def _steps_to_first_repeat(watch: Watch) -> Iterator[int]:
    for done in range(GENERATIONS_WITHOUT_A_REPEAT):
        watch.run(done)
        if watch.cycle and done >= sum(watch.cycle):
            return
        yield done


def _print_frame(universe: Handle) -> None:
    formats.write(universe, "frame", sys.stdout.buffer.write, notes=ignore)
    sys.stdout.buffer.flush()


class Asker:
    """Asks on stderr whether to go on. The answers are the rest of stdin or, if it has none, are typed."""

    def __init__(self) -> None:
        self._stdin_has_answered = False

    def __call__(self) -> bool:
        print(QUESTION, end="", file=sys.stderr, flush=True)
        answer = sys.stdin.buffer.readline(LONGEST_ANSWER) if sys.stdin else b""
        typed = os.isatty(0)
        if answer:
            self._stdin_has_answered = True
        elif not typed and not self._stdin_has_answered:
            answer, typed = _read_terminal_line(), True
        if not (typed and answer.endswith(b"\n")):  # no echo has ended the question's line
            print(file=sys.stderr, flush=True)
        return bool(answer) and answer.strip() in (b"", b"y", b"Y")


def _read_terminal_line() -> bytes:
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return terminal.read(LONGEST_ANSWER)
    except OSError:
        return b""
