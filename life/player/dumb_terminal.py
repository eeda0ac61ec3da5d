"""A terminal whose cursor cannot be moved: each screenful is printed below the last, with no escape code."""

import os
import select
import shutil
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from life.player.canvas import Canvas
from life.player.events import CONTROL_KEYS, DOWN, LEFT, RIGHT, UP, Event

ARROWS = {b"A": UP, b"B": DOWN, b"C": RIGHT, b"D": LEFT}


class DumbTerminal:
    """Keys come from descriptor 0."""

    def __init__(self) -> None:
        self._modes = termios.tcgetattr(0)
        self._shown = ""
        tty.setcbreak(0, termios.TCSANOW)

    def close(self) -> None:
        with suppress(termios.error):  # the terminal may have gone
            termios.tcsetattr(0, termios.TCSANOW, self._modes)

    @contextmanager
    def released(self) -> Iterator[None]:
        self.close()
        yield
        tty.setcbreak(0, termios.TCSANOW)

    @property
    def size(self) -> tuple[int, int]:
        columns, rows = shutil.get_terminal_size()
        return columns, max(1, rows - 1)  # the cursor rests on a line of its own

    def show(self, canvas: Canvas) -> None:
        if str(canvas) != self._shown:
            self._shown = str(canvas)
            sys.stdout.buffer.write(self._shown.encode(sys.stdout.encoding, "replace") + b"\n")
            sys.stdout.buffer.flush()

    def read(self, seconds: float) -> Event | None:
        byte = _next_byte(seconds)
        if byte == b"\x1b" and _next_byte(0):
            while b"" < (byte := _next_byte(0)) < b"@":
                pass
            return ARROWS.get(byte)
        key = byte.decode("ascii", "ignore")
        return CONTROL_KEYS.get(key, key) or None


def _next_byte(seconds: float) -> bytes:
    return os.read(0, 1) if select.select([0], [], [], seconds)[0] else b""
