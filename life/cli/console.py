"""What the commands say on stderr, in messages and a progress bar, and how they end."""

from __future__ import annotations

import os
import signal
import sys
import time
from typing import TYPE_CHECKING

from life._errors import LifeError, printable
from life._system import system
from life._system.signals import ECHO_SECONDS

if TYPE_CHECKING:
    from collections.abc import Callable

    from life._binding.calls import KeepGoing
    from life._binding.handle import Handle

FAILURE = 1
USAGE = 2
DEFINITE_NO = 3
NOT_KNOWN = 4
SIGNALLED = 128  # plus the signal's number
INTERRUPTED = SIGNALLED + signal.SIGINT
PIPE_CLOSED = SIGNALLED + 13  # as for SIGPIPE, where there is one
WORTH_KEEPING_SECONDS = 2.0

DELAY_SECONDS = 2.0
REDRAW_SECONDS = 0.1
BAR_FORMAT = "{percentage:3.0f}%|{bar}| {desc} [{elapsed}<{remaining}]"


class UsageError(LifeError):
    """The command line makes no sense."""


class Signalled(BaseException):
    """Ends a command as KeyboardInterrupt does. Its argument is the signal's number."""


def say(text: str) -> None:
    """Prints `life: text` as one harmless line."""
    try:
        if sys.stderr is not None:
            print(f"life: {printable(text)}", file=sys.stderr, flush=True)
    except OSError:  # after a hang-up there is nobody to tell, but there may still be work to save
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def say_how_to_go_on(words: list[str]) -> None:
    say(f"to go on: {' '.join(map(system.quote, words))}")


def json_text(value: object) -> str:
    import json  # which would slow every start

    return json.dumps(value)


def note(text: str) -> None:
    say(f"note: {text}")


def complain(text: str, status: int = FAILURE) -> int:
    say(text)
    return status


def is_worth_keeping(began: float) -> bool:
    """Whether work that began at that monotonic time deserves a file that nobody asked for."""
    return time.monotonic() - began > WORTH_KEEPING_SECONDS


def raise_on_signals() -> None:
    """Raises Signalled, so that work can be saved on the way out. A second one, if no echo, gives that up."""
    first_at: float | None = None

    def handler(number: int, frame: object) -> None:
        nonlocal first_at
        if first_at is None:
            first_at = time.monotonic()
        elif time.monotonic() - first_at < ECHO_SECONDS:
            return
        raise Signalled(number)

    for number in system.ending_signals():
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, handler)


class Progress:
    """`with Progress(total, "generations") as progress`. It shows at a terminal only, and erases itself."""

    def __init__(self, total: int = 0, unit: str = "", start: int = 0) -> None:
        self._total = total
        self._unit = unit
        self._start = start  # done before this run, so it says nothing of the speed
        self._began = time.monotonic()
        self._due = self._began + DELAY_SECONDS if system.is_terminal(2) else float("inf")
        self._drawn = 0

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *exception: object) -> None:
        self.erase()

    def erase(self) -> None:
        """Leaves the line to a message. The next update draws the bar again."""
        if self._drawn:
            self._draw(" " * (self._drawn + len("^C")) + "\r")

    def update(self, done: int) -> None:
        self._redraw(lambda elapsed: self._bar(done, elapsed))

    def tell(self, text: str) -> None:
        """In place of a bar, for work that has no known end."""
        self._redraw(lambda elapsed: f"{elapsed:,.0f} s: {text}"[: _line_width()])

    def follower(self, first_generation: int) -> KeepGoing:
        """The `keep_going` that moves this bar as a universe advances from that generation."""

        def follow(generation: int) -> bool:
            self.update(generation - first_generation)
            return True

        return follow

    def _redraw(self, line_after: Callable[[float], str]) -> None:
        now = time.monotonic()
        if now >= self._due:
            self._due = now + REDRAW_SECONDS
            line = line_after(now - self._began).ljust(self._drawn)
            self._drawn = len(line)  # first, since Ctrl-C may come as soon as the line shows
            self._draw(line)

    def _bar(self, done: int, elapsed: float) -> str:
        from tqdm import tqdm  # slow to import, and most runs end before a bar is due

        hopeless = (self._total - done) * elapsed > (done - self._start) * 100 * 3600
        return tqdm.format_meter(
            done,
            self._total,
            elapsed,
            ncols=_line_width(),
            prefix=f"{_brief(done)} of {_brief(self._total)} {self._unit}",
            ascii=True,
            bar_format=BAR_FORMAT.replace("<{remaining}", "") if hopeless else BAR_FORMAT,
            rate=0 if hopeless else (done - self._start) / elapsed,
        )

    def _draw(self, text: str) -> None:
        try:
            print("\r" + text, end="", file=sys.stderr, flush=True)
        except OSError:  # the terminal has gone, which is no reason to stop the work
            self._due = float("inf")


def _line_width() -> int:
    columns = os.get_terminal_size(2).columns if system.is_terminal(2) else 0
    return min(columns or 80, 100) - len("^C ")  # or the echo of Ctrl-C would wrap the line


def advance_with_progress(handle: Handle, generations: int) -> None:
    with Progress(generations, "generations") as progress:
        handle.advance(generations, progress.follower(handle.generation()))


def _brief(count: int) -> str:
    return f"{count:,}" if count < 10**12 else f"{count:.3g}".replace("+", "")
