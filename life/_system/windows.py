"""Streams, files, signals and the shell, on Windows. posix.py says what each name is for."""

from __future__ import annotations

import ctypes
import errno
import io
import msvcrt
import os
import re
import signal
import sys
import time
from contextlib import suppress
from ctypes import wintypes
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

assert sys.platform == "win32"

KEYBOARD = "CONIN$"
END_OF_TYPING = "Ctrl-Z and Enter"
GOLLY_FOLDERS = (os.path.join(os.environ.get("APPDATA", "~"), "Golly", "Rules"),)

CTRL_CLOSE_EVENT = 2
CLOSING_SECONDS = 5  # how long Windows lets a program live once its window is closed
REPLACING_SECONDS, REPLACING_TRIES = 2, 40
DACL_SECURITY_INFORMATION = 4
LARGEST_SECURITY_DESCRIPTOR = 1 << 17

kernel32 = ctypes.WinDLL("kernel32")


def handle_of(descriptor: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))


def console_mode(descriptor: int) -> int | None:
    mode = wintypes.DWORD()
    return mode.value if kernel32.GetConsoleMode(handle_of(descriptor), ctypes.byref(mode)) else None


def is_terminal(descriptor: int) -> bool:
    """isatty alone takes NUL for one."""
    return os.isatty(descriptor) and console_mode(descriptor) is not None


def prepare_streams() -> None:
    """A pipe or a file gets the same bytes as on any other system."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def is_closed_pipe(error: BaseException) -> bool:
    """Writing to one is an "invalid argument" here, as is opening a file with a bad name."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return is_invalid or isinstance(error, BrokenPipeError)


def replace_file(new_path: str, old_path: str) -> None:
    """Windows refuses while anything has either file open, as a virus scanner does for a moment."""
    for _ in range(REPLACING_TRIES):
        with suppress(PermissionError):
            return os.replace(new_path, old_path)
        time.sleep(REPLACING_SECONDS / REPLACING_TRIES)
    return os.replace(new_path, old_path)


def copy_permissions(old_path: str, new_path: str, new_descriptor: int) -> None:
    """Some file systems have no access lists, and then neither call does anything."""
    advapi32 = ctypes.WinDLL("advapi32")
    security, size = ctypes.create_string_buffer(LARGEST_SECURITY_DESCRIPTOR), wintypes.DWORD()
    part = DACL_SECURITY_INFORMATION
    if advapi32.GetFileSecurityW(old_path, part, security, len(security), ctypes.byref(size)):
        advapi32.SetFileSecurityW(new_path, part, security)


def ending_signals() -> list[signal.Signals]:
    _hear_closing()
    return [signal.SIGINT, signal.SIGTERM, signal.SIGBREAK]


@cache  # which also keeps the handler alive
def _hear_closing() -> object:
    """Windows ends a program as soon as its handler returns, so ours waits while the work is saved."""

    def on_event(event: int) -> bool:
        if event >= CTRL_CLOSE_EVENT:  # or logging off, or shutting down
            signal.raise_signal(signal.SIGTERM)
            time.sleep(CLOSING_SECONDS)
        return False

    handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(on_event)
    kernel32.SetConsoleCtrlHandler(handler, True)
    return handler


def after_fork(in_child: Callable[[], object]) -> None:
    """There is no fork."""


def quote(word: str) -> str:
    """For both cmd and PowerShell. Inside quotes, only the backslashes before a quote are escapes."""
    if re.fullmatch(r"[\w./\\:+=-]+", word):
        return word
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word) + '"'


def split(line: str) -> list[str]:
    import shlex

    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""  # a backslash parts folders
    return list(words)
