"""A Windows console, made to look like a POSIX terminal. terminal_posix.py says what each name is for."""

import codecs
import ctypes
import math
import os
import signal
import struct
import sys
import time
from collections import deque

from life._system import windows

assert sys.platform == "win32"

HANG_UP, RESIZED, SUSPEND = signal.SIGTERM, -1, -2  # the last never comes
SCREEN = "CONOUT$"  # whichever screen is showing: curses has one of its own
WAKING_SECONDS = 0.05  # no signal interrupts a wait here

# Window events; no selecting with the mouse; escape codes for keys, the mouse and pastes. Ctrl-C is a key, or
# curses would leave its screen.
PLAYING_MODE = 0x0008 | 0x0080 | 0x0200
ESCAPE_CODES_MODE = 0x0001 | 0x0004
WAIT_TIMEOUT = 0x0102
SCREEN_INFO = struct.Struct("<10x4h4x")  # the window in a CONSOLE_SCREEN_BUFFER_INFO
INPUT_RECORD = struct.Struct("<H2xIHH2x2s4x")  # its kind; for a key, whether down, repeats, code and UTF-16
KEY_EVENT, WINDOW_BUFFER_SIZE_EVENT = 1, 4
ALT_KEY = 0x12  # a character that is on no key arrives as Alt is let go
MOST_RECORDS = 4096
# A console that has no escape codes for keys, such as Wine's, gives Page Up to Down, and Del, as numbers.
NAMED_KEYS = {**dict(enumerate(["5~", "6~", "F", "H", "D", "A", "C", "B"], 0x21)), 0x2E: "3~"}


def encoding() -> str:
    return "utf-8"  # a console takes Unicode whatever its code page


def drop_typed() -> None:
    windows.kernel32.FlushConsoleInputBuffer(windows.handle_of(0))


class Console:
    def __init__(self) -> None:
        self._keyboard = os.open(windows.KEYBOARD, os.O_RDWR)
        self._handle = windows.handle_of(self._keyboard)
        os.dup2(self._keyboard, 0)  # curses refuses to start if stdin is anything else
        self._mode = windows.console_mode(self._keyboard)
        self._decoder = codecs.getincrementaldecoder("utf-16-le")("replace")
        self._signals: deque[int] = deque()
        self._handlers = {
            number: signal.signal(number, lambda number, _: self._signals.append(number))
            for number in windows.ending_signals()
        }

    def close(self) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        os.close(self._keyboard)

    def can_move_cursor(self) -> bool:
        return True

    def has_mouse(self) -> bool:
        return True

    def size(self) -> tuple[int, int]:
        info = ctypes.create_string_buffer(SCREEN_INFO.size)
        screen = os.open(SCREEN, os.O_RDWR)
        is_known = windows.kernel32.GetConsoleScreenBufferInfo(windows.handle_of(screen), info)
        os.close(screen)
        left, top, right, bottom = SCREEN_INFO.unpack(info.raw)
        return (right - left + 1, bottom - top + 1) if is_known else (0, 0)

    def send(self, codes: bytes) -> None:
        with open(os.open(SCREEN, os.O_RDWR), "wb") as screen:
            handle, mode = windows.handle_of(screen.fileno()), windows.console_mode(screen.fileno())
            windows.kernel32.SetConsoleMode(handle, ESCAPE_CODES_MODE)
            screen.write(codes)
            screen.flush()
            windows.kernel32.SetConsoleMode(handle, mode)

    def take_keys(self) -> None:
        windows.kernel32.SetConsoleMode(self._handle, PLAYING_MODE)

    def restore(self) -> None:
        windows.kernel32.SetConsoleMode(self._handle, self._mode)

    def read(self, seconds: float | None) -> bytes | int:
        deadline = math.inf if seconds is None else time.perf_counter() + seconds
        while not self._signals:
            left = max(0, min(deadline - time.perf_counter(), WAKING_SECONDS))
            if windows.kernel32.WaitForSingleObject(self._handle, math.ceil(1000 * left)) != WAIT_TIMEOUT:
                if typed := self._receive():
                    return typed
            elif time.perf_counter() >= deadline:
                return b""
        return self._signals.popleft()

    def suspend(self) -> int:
        return 0

    def _receive(self) -> bytes:
        """The keys among the console's events. The others become signals."""
        records, count = ctypes.create_string_buffer(MOST_RECORDS * INPUT_RECORD.size), ctypes.c_ulong()
        if not windows.kernel32.ReadConsoleInputW(self._handle, records, MOST_RECORDS, ctypes.byref(count)):
            self._signals.append(HANG_UP)
        keys = []
        filled = records.raw[: count.value * INPUT_RECORD.size]
        for kind, is_down, repeats, code, character in INPUT_RECORD.iter_unpack(filled):
            if kind == WINDOW_BUFFER_SIZE_EVENT:
                self._signals.append(RESIZED)
            elif kind == KEY_EVENT and (is_down or code == ALT_KEY):
                key = f"\x1b[{NAMED_KEYS[code]}" if code in NAMED_KEYS else self._decoder.decode(character)
                keys.append(key * repeats)
        if "\x03" in keys:
            self._signals.append(signal.SIGINT)
            return b""  # as a terminal does, it drops the keys that came with it
        return "".join(keys).replace("\0", "").encode()
