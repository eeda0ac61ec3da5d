"""A program in a real pseudo-terminal, and the screen that its user would see.

with Terminal([*LIFE, "--speed", "5"], stdin=PATTERNS / "glider.txt") as terminal:
    terminal.wait_for("Generation 3")
    terminal.send("q")
    assert terminal.wait_for_exit() == 0
    assert terminal.modes == terminal.initial_modes
"""

import ctypes
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pyte
import pytest

from support.programs import PATIENCE, ROOT, run

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
CTRL_C, CTRL_D, CTRL_Z, ENTER, ESCAPE = "\x03", "\x04", "\x1a", "\r", "\x1b"

# pyte emulates the Linux console. Under xterm's name, curses would repeat and scroll in ways that pyte drops.
TERM = "linux"
JOB_CONTROL = Path(__file__).with_name("job_control.py")


def _is_asleep(pid):
    if sys.platform == "linux":  # where a small container has no ps
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "S"
    return run(["ps", "-o", "state=", "-p", pid]).stdout.strip()[:1] in ("S", "I")


class Terminal:
    """Runs a command as the foreground job of a new terminal, whose size is (columns, rows).

    stdin is the Path of a file to redirect from; env is added to the present environment. The screen and
    the output are brought up to date by the methods that wait. A frame may arrive in pieces, so before an
    assertion on anything drawn after the awaited text, use wait_for_idle.
    """

    def __init__(self, command, *, stdin=None, size=(100, 30), env=None, cwd=ROOT):
        self._termios = pytest.importorskip("termios")
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._emulator = pyte.ByteStream(self.screen)
        self._job = {}
        self._resources = ExitStack()
        self._master, self._slave = os.openpty()
        self._resources.callback(os.close, self._master)
        self._resources.callback(os.close, self._slave)
        self.resize(*size)
        self.initial_modes = self.modes
        self._start(command, stdin, env or {}, cwd)

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        with self._resources:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self.wait_for_exit()

    @property
    def lines(self):
        """The rows of the screen, without trailing spaces."""
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def modes(self):
        """The termios settings, to compare with initial_modes."""
        return self._termios.tcgetattr(self._slave)

    @property
    def pid(self):
        return self._job["pid"]

    @property
    def stopped(self):
        return bool(self._job.get("stopped"))

    @property
    def exit_status(self):
        """None while the program runs. As in subprocess, -n means that signal n killed it."""
        return self._job.get("status")

    @property
    def cpu_seconds(self):
        """Exact, unlike the clock ticks in /proc. Only Linux has it."""
        clock = ctypes.c_int()
        assert ctypes.CDLL(None).clock_getcpuclockid(self.pid, ctypes.byref(clock)) == 0
        return time.clock_gettime(clock.value)

    def has_private_mode(self, number):
        """Whether ESC[?<number>h is in force: 25 shows the cursor, 1049 is the alternate screen."""
        return number << 5 in self.screen.mode

    def send(self, keys):
        os.write(self._master, keys.encode() if isinstance(keys, str) else keys)

    def send_signal(self, number):
        os.killpg(self.pid, number)

    def resume(self):
        """What `fg` does after Ctrl-Z."""
        self.send_signal(signal.SIGCONT)
        self.wait_for(lambda: not self.stopped or self.exit_status is not None)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        pytest.importorskip("fcntl").ioctl(
            self._master, self._termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0)
        )

    def wait_for(self, condition, timeout=PATIENCE):
        """Wait until some text is on the screen, or until a function of no arguments gives a true value."""
        holds = (lambda: condition in self.text) if isinstance(condition, str) else condition
        deadline = time.monotonic() + timeout
        while not (value := holds()):
            if time.monotonic() > deadline:
                raise AssertionError(f"gave up waiting for {condition!r}; job {self._job}:\n{self.text}")
            self._receive(0.05)
        return value

    def wait_for_exit(self, timeout=PATIENCE):
        self.wait_for(lambda: self.exit_status is not None, timeout)
        self._drain()
        return self.exit_status

    def wait_for_stop(self, timeout=PATIENCE):
        self.wait_for(lambda: self.stopped, timeout)
        self._drain()

    def wait_for_idle(self):
        """Wait until the program has read every key and gone to sleep, and take in all that it wrote."""

        def is_idle():
            before = len(self.output)
            self._drain()  # first, since a program also sleeps while its output is held up
            has_keys = select.select([self._slave], [], [], 0)[0]
            is_asleep = _is_asleep(self.pid)
            self._drain()
            return not has_keys and is_asleep and len(self.output) == before

        self.wait_for(is_idle)

    def watch(self, seconds):
        """Let time pass, and return the bytes written meanwhile."""
        start = len(self.output)
        deadline = time.monotonic() + seconds
        while (remaining := deadline - time.monotonic()) > 0:
            self._receive(remaining)
        return self.output[start:]

    def _start(self, command, stdin, env, cwd):
        inherited = {name: value for name, value in os.environ.items() if name not in ("LINES", "COLUMNS")}
        self._events, far_end = socket.socketpair()
        with far_end, ExitStack() as files:
            leader = subprocess.Popen(
                [sys.executable, "-IS", JOB_CONTROL, str(far_end.fileno()), *map(str, command)],
                stdin=files.enter_context(open(stdin, "rb")) if stdin else self._slave,
                stdout=self._slave,
                stderr=self._slave,
                pass_fds=[far_end.fileno()],
                cwd=cwd,
                env=inherited | {"TERM": TERM} | env,
                start_new_session=True,
            )
        self._resources.callback(leader.wait)
        self._resources.enter_context(self._events)
        self.wait_for(lambda: "pid" in self._job)

    def _receive(self, timeout):
        """Take in what the program has written and what has happened to it. False if there was nothing."""
        ready, _, _ = select.select([self._master, self._events], [], [], timeout)
        if self._master in ready:
            written = os.read(self._master, 65536)
            self.output += written
            self._emulator.feed(written)
        if self._events in ready:
            news = self._events.recv(65536).decode()
            assert news, f"the session leader has gone:\n{self.text}"
            self._job |= {name: int(value) for name, value in map(str.split, news.splitlines())}
        return bool(ready)

    def _drain(self):
        while self._receive(0.02):
            pass
