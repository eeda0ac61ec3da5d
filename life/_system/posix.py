"""Streams, files, signals and the shell, on Linux and macOS."""

from __future__ import annotations

import io
import os
import signal
import stat
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

assert sys.platform != "win32"

KEYBOARD = "/dev/tty"
END_OF_TYPING = "Ctrl-D"
GOLLY_FOLDERS = (
    "/usr/share/golly/Rules",
    "/usr/local/share/golly/Rules",
    "~/Library/Application Support/Golly/Rules" if sys.platform == "darwin" else "~/.golly/Rules",
)

is_terminal = os.isatty
replace_file = os.replace


def prepare_streams() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an accent must not fail an ASCII locale


def is_closed_pipe(error: BaseException) -> bool:
    return isinstance(error, BrokenPipeError)


def copy_permissions(old_path: str, new_path: str, new_descriptor: int) -> None:
    """By descriptor: in a shared folder, the new path could be swapped for a link to another file."""
    old = os.stat(old_path)
    # Only root may give a file away, and some file systems have no owners or modes at all.
    with suppress(OSError):
        os.fchown(new_descriptor, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
    with suppress(OSError):
        os.fchmod(new_descriptor, stat.S_IMODE(old.st_mode))


def ending_signals() -> list[signal.Signals]:
    """Those that ask a command to end. Closing its window sends one of them."""
    return [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]


def after_fork(in_child: Callable[[], object]) -> None:
    os.register_at_fork(after_in_child=in_child)


def quote(word: str) -> str:
    """As one word for the user's shell."""
    import shlex

    return shlex.quote(word)


def split(line: str) -> list[str]:
    """Into words, as the user's shell would. An open quotation is a ValueError."""
    import shlex

    return shlex.split(line)
