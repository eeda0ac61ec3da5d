"""What the user does: keys, mouse reports, pastes and signals, as one stream.

A key is the character that it types, or a name from here. curses can read keys and the mouse, but it drops a
button press that arrives together with the drag or release after it, as a tap does, or any click over a slow
link.
"""

import os
import re
import select
import signal
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from life._binding.formats import MAX_SEED_BYTES

UP, DOWN, LEFT, RIGHT = "Up", "Down", "Left", "Right"
PAGE_UP, PAGE_DOWN, HOME, END = "PageUp", "PageDown", "Home", "End"
ENTER, ESCAPE, BACKSPACE, ERASE_LINE = "Enter", "Esc", "Backspace", "Ctrl-U"
TAB, DELETE, REDRAW = "Tab", "Del", "Ctrl-L"

CONTROL_KEYS = {
    "\n": ENTER,
    "\r": ENTER,
    "\x1b": ESCAPE,
    "\x08": BACKSPACE,
    "\x7f": BACKSPACE,
    "\t": TAB,
    "\x15": ERASE_LINE,
    "\x0c": REDRAW,
}

Gesture = Literal["press", "drag", "release", "right press", "right drag", "wheel up", "wheel down"]


@dataclass(frozen=True)
class Mouse:
    gesture: Gesture
    column: int
    row: int


@dataclass(frozen=True)
class Paste:
    text: str


Event = str | Mouse | Paste

CAUGHT_SIGNALS = (
    signal.SIGINT,
    signal.SIGTERM,
    signal.SIGHUP,
    signal.SIGQUIT,
    signal.SIGTSTP,
    signal.SIGWINCH,
)
ESCAPE_SECONDS = 0.025  # the Esc key alone is how every sequence starts
SEQUENCE_SECONDS = 0.5
WAKING_SECONDS = 0.05  # for a signal that another thread has taken to reach the pipe
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"
MOST_PASTED_BYTES = MAX_SEED_BYTES + 1  # the rest is dropped, and this is enough to be refused as too long

TOKEN = re.compile(
    rb"""
      \x1b \[ < (?P<report> \d{1,5};\d{1,5};\d{1,5}) (?P<state> [Mm])
    | \x1b \[ M (?P<x10_report> ...)
    | (?P<unfinished> \x1b (?: \[M.{0,2} | \[\[ | [\[O] [ -?]* )? | [\xc0-\xff] [\x80-\xbf]* ) \Z
    | \x1b \[ \[ .
    | \x1b [\[O] (?P<number> \d*) [ -?]* (?P<final> [@-~])
    | (?P<character> [\xc0-\xff] [\x80-\xbf]* | .)
    """,
    re.VERBOSE | re.DOTALL,
)
NAMED_KEYS = {
    b"A": UP,
    b"B": DOWN,
    b"C": RIGHT,
    b"D": LEFT,
    b"3": DELETE,
    b"5": PAGE_UP,
    b"6": PAGE_DOWN,
    **dict.fromkeys((b"H", b"1", b"7"), HOME),
    **dict.fromkeys((b"F", b"4", b"8"), END),
}
GESTURES: dict[int, Gesture] = {
    0: "press",
    2: "right press",
    3: "release",
    32: "drag",
    34: "right drag",
    64: "wheel up",
    65: "wheel down",
}
MODIFIER_BITS = 0b11100
X10_REPORT_OFFSET = 32


class EventReader:
    """Until it is closed, signals only queue up here, so none can interrupt the restoring of the terminal."""

    def __init__(self) -> None:
        try:
            self.keyboard = os.open("/dev/tty", os.O_RDWR)
        except OSError:  # there is no controlling terminal, but stdout is a terminal
            self.keyboard = os.dup(1)
        self._unread = b""
        self._pasted: bytearray | None = None  # while a paste is arriving
        self._signals, writing_end = os.pipe()
        os.set_blocking(writing_end, False)
        signal.set_wakeup_fd(writing_end, warn_on_full_buffer=False)
        self._handlers = {number: signal.signal(number, lambda *_: None) for number in CAUGHT_SIGNALS}

    def suspend(self) -> int:
        """Stops the job until it is in the foreground again, or returns the signal that has come to end it.

        Closing the window, or `kill`, wakes a stopped job with such a signal. So those stay caught.
        """
        while True:
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            while select.select([self._signals], [], [], WAKING_SECONDS)[0]:
                if (number := os.read(self._signals, 1)[0]) not in (signal.SIGTSTP, signal.SIGWINCH):
                    return number
            if not self._is_in_background():
                return 0

    def _is_in_background(self) -> bool:
        try:
            return os.tcgetpgrp(self.keyboard) != os.getpgrp()
        except OSError:  # there is no controlling terminal
            return False

    def close(self) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        for descriptor in (signal.set_wakeup_fd(-1), self._signals, self.keyboard):
            os.close(descriptor)

    def read(self, seconds: float | None) -> Event | signal.Signals | None:
        """None if the time passes, or if what came means nothing here."""
        has_keys = self._unread and self._pasted is None
        ready, _, _ = select.select([self._signals, self.keyboard], [], [], 0 if has_keys else seconds)
        if self._signals in ready:
            number = signal.Signals(os.read(self._signals, 1)[0])
            if number != signal.SIGWINCH:  # Ctrl-C and Ctrl-Z drop what is on its way, a paste's end too
                self._abandon_paste()
            return number
        if ready and not self._receive():
            return signal.SIGHUP
        if self._pasted is not None:
            return self._go_on_pasting(self._pasted)
        while self._more_of_key_arrives():
            if not self._receive():
                return signal.SIGHUP
        if self._unread.startswith(PASTE_START):
            self._unread, self._pasted = self._unread.removeprefix(PASTE_START), bytearray()
            return self._go_on_pasting(self._pasted)
        event, self._unread = decode(self._unread)
        return event

    def _more_of_key_arrives(self) -> bool:
        """Waits a little, if the first key may be the start of a longer sequence."""
        token = TOKEN.match(self._unread)
        if token is None or not token["unfinished"]:
            return False
        seconds = SEQUENCE_SECONDS if self._unread.startswith(b"\x1b[") else ESCAPE_SECONDS
        return bool(select.select([self.keyboard], [], [], seconds)[0])

    def _go_on_pasting(self, pasted: bytearray) -> Paste | None:
        text, end, self._unread = self._unread.partition(PASTE_END)
        if not end:  # PASTE_END may be arriving in pieces
            text, self._unread = text[: -len(PASTE_END)], text[-len(PASTE_END) :]
        pasted += text[: MOST_PASTED_BYTES - len(pasted)]
        self._pasted = None if end else pasted
        return Paste(os.fsdecode(bytes(pasted))) if end else None

    def _abandon_paste(self) -> None:
        if self._pasted is not None:
            self._unread, self._pasted = b"", None

    def _receive(self) -> bool:
        """False if the terminal has gone."""
        received = b""
        with suppress(OSError):
            received = os.read(self.keyboard, 4096)
        self._unread += received
        return bool(received)


def decode(unread: bytes) -> tuple[Event | None, bytes]:
    """The first event, and the bytes after it. An unknown sequence is dropped whole, not taken for keys."""
    token = TOKEN.match(unread)
    if token is None:
        return None, b""
    event: Event | None = None
    if token["report"]:
        button, column, row = map(int, token["report"].split(b";"))
        event = _mouse(button if token["state"] == b"M" else 3, column, row)
    elif token["x10_report"]:
        event = _mouse(*(byte - X10_REPORT_OFFSET for byte in token["x10_report"]))
    elif token["final"]:
        event = NAMED_KEYS.get(token["number"] if token["final"] == b"~" else token["final"])
    elif typed := token["character"] or token["unfinished"]:
        key = os.fsdecode(typed)
        event = CONTROL_KEYS.get(key, key) if len(key) == 1 else None
    return event, unread[token.end() :]


def _mouse(button: int, column: int, row: int) -> Mouse | None:
    gesture = GESTURES.get(button & ~MODIFIER_BITS)
    return Mouse(gesture, column - 1, row - 1) if gesture and column > 0 and row > 0 else None
