"""A program at a pseudo-terminal, on Linux and macOS."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import ExitStack, suppress
from typing import IO

import psutil

from life._system.child_base import CHUNK_BYTES, KEY_SECONDS, ChildBase

assert sys.platform != "win32"

COLUMNS, LINES = 250, 80  # room for 80x25 cells of three columns each, in a grid
TERMINAL = "xterm-256color"


def crash_of(status: int) -> str:
    """What the system did to a program that ended with this status, if anything."""
    return (signal.strsignal(-status) or f"signal {-status}").lower() if status < 0 else ""


class Child(ChildBase):
    """Its stdout and its /dev/tty are the terminal, and so is its stdin unless a file is given."""

    def __init__(self, words: list[str], stdin: IO[bytes] | None) -> None:
        with ExitStack() as files:
            self._screen, self._terminal = os.openpty()
            files.callback(os.close, self._screen)
            files.callback(os.close, self._terminal)
            fcntl.ioctl(self._terminal, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
            self._process = subprocess.Popen(
                words,
                stdin=stdin or self._terminal,
                stdout=self._terminal,
                stderr=subprocess.PIPE,
                env=os.environ | {"TERM": TERMINAL, "COLUMNS": str(COLUMNS), "LINES": str(LINES)},
                start_new_session=True,
                preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
            )
            assert self._process.stderr
            self._sources = [self._screen, files.enter_context(self._process.stderr).fileno()]
            self._files = files.pop_all()

    @property
    def cpu_seconds(self) -> float:
        """What it and its children have used."""
        spent = 0.0
        with suppress(psutil.Error):
            program = psutil.Process(self._process.pid)
            for process in [program, *program.children(True)]:
                times = process.cpu_times()
                spent += times.user + times.system + times.children_user + times.children_system
        return spent

    def read(self, seconds: float) -> bytes | None:
        """What it has printed, or nothing if the time passes. None once it has ended, and all is read."""
        has_ended = self.status is not None
        ready, _, _ = select.select(self._sources, [], [], 0 if has_ended else seconds)
        for source in set(ready) - {self._screen}:
            if errors := os.read(source, CHUNK_BYTES):
                self._keep_errors(errors)
            else:  # which is the first sign of its end
                self._sources.remove(source)
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(seconds)
        printed = b""
        with suppress(OSError):  # macOS takes the terminal away when the program ends
            printed = os.read(self._screen, CHUNK_BYTES) if self._screen in ready else b""
        return None if has_ended and not printed and set(ready) <= {self._screen} else printed

    def takes_key(self) -> bool:
        """Presses Enter, and says whether that was read."""
        with suppress(OSError):
            os.write(self._screen, b"\n")
            time.sleep(KEY_SECONDS)
            return not any(fcntl.ioctl(self._terminal, termios.FIONREAD, bytes(4)))
        return False

    def stop(self) -> None:
        """With its process group, and any child that has left that."""
        children = []
        with suppress(psutil.Error):
            children = psutil.Process(self._process.pid).children(True) if self.status is None else []
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for a group of zombies
            os.killpg(self._process.pid, signal.SIGKILL)
        for child in children:
            with suppress(psutil.Error):
                child.kill()
        self._files.close()
        self._process.wait()
