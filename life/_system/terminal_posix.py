"""The terminal on Linux and macOS."""

import codecs
import curses
import locale
import os
import select
import signal
import sys
import termios
import tty
from contextlib import suppress

from life._system import posix

assert sys.platform != "win32"

HANG_UP, RESIZED, SUSPEND = signal.SIGHUP, signal.SIGWINCH, signal.SIGTSTP
WAKING_SECONDS = 0.05  # for a signal that another thread has taken to reach the pipe


def encoding() -> str:
    """The locale's own. Python's may be UTF-8 whatever the locale says."""
    return codecs.lookup(locale.nl_langinfo(locale.CODESET) or "ascii").name


def drop_typed() -> None:
    termios.tcflush(0, termios.TCIFLUSH)


class Console:
    """Until it is closed, signals only queue up here, so none can interrupt the restoring of the terminal."""

    def __init__(self) -> None:
        try:
            self._keyboard = os.open(posix.KEYBOARD, os.O_RDWR)
        except OSError:  # there is no controlling terminal, but stdout is a terminal
            self._keyboard = os.dup(1)
        self._modes = termios.tcgetattr(self._keyboard)
        self._signals, writing_end = os.pipe()
        os.set_blocking(writing_end, False)
        signal.set_wakeup_fd(writing_end, warn_on_full_buffer=False)
        caught = (*posix.ending_signals(), signal.SIGQUIT, SUSPEND, RESIZED)
        self._handlers = {number: signal.signal(number, lambda *_: None) for number in caught}

    def close(self) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        for descriptor in (signal.set_wakeup_fd(-1), self._signals, self._keyboard):
            os.close(descriptor)

    def can_move_cursor(self) -> bool:
        try:
            curses.setupterm()
        except curses.error:
            return False
        return bool(curses.tigetstr("cup"))

    def has_mouse(self) -> bool:
        return bool(curses.tigetstr("kmous"))

    def size(self) -> tuple[int, int]:
        """Columns and rows, or zeros for a serial line."""
        with suppress(OSError):
            return os.get_terminal_size(1)
        return 0, 0

    def send(self, codes: bytes) -> None:
        with open(1, "wb", closefd=False) as screen:  # if it has gone, nothing is left in stdout's buffer
            screen.write(codes)

    def take_keys(self) -> None:
        """They now come as they are pressed, and are not echoed."""
        tty.setcbreak(self._keyboard, termios.TCSANOW)
        modes = termios.tcgetattr(self._keyboard)
        modes[tty.IFLAG] &= ~termios.IXON  # or Ctrl-S, meant to save, would freeze the screen
        termios.tcsetattr(self._keyboard, termios.TCSANOW, modes)

    def restore(self) -> None:
        with suppress(termios.error):  # the terminal may have gone
            termios.tcsetattr(self._keyboard, termios.TCSANOW, self._modes)

    def read(self, seconds: float | None) -> bytes | int:
        """A signal, or else what has been typed. That is nothing if the time passes."""
        ready, _, _ = select.select([self._signals, self._keyboard], [], [], seconds)
        if self._signals in ready:
            return os.read(self._signals, 1)[0]
        with suppress(OSError):
            return (os.read(self._keyboard, 4096) or HANG_UP) if ready else b""
        return HANG_UP

    def suspend(self) -> int:
        """Stops the job until it is in the foreground again, or returns the signal that has come to end it.

        Closing the window, or `kill`, wakes a stopped job with such a signal. So those stay caught.
        """
        while True:
            handler = signal.signal(SUSPEND, signal.SIG_DFL)
            signal.raise_signal(SUSPEND)
            signal.signal(SUSPEND, handler)
            while select.select([self._signals], [], [], WAKING_SECONDS)[0]:
                if (number := os.read(self._signals, 1)[0]) not in (SUSPEND, RESIZED):
                    return number
            if not self._is_in_background():
                return 0

    def _is_in_background(self) -> bool:
        try:
            return os.tcgetpgrp(self._keyboard) != os.getpgrp()
        except OSError:  # there is no controlling terminal
            return False
