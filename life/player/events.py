"""What the user does: keys, mouse reports, pastes and signals, as one stream.

A key is the character that it types, or a name from here. curses can read keys and the mouse, but it drops a
button press that arrives together with the drag or release after it, as a tap does, or any click over a slow
link.
"""

import os
import re
from dataclasses import dataclass
from typing import Literal

from life._binding.formats import MAX_SEED_BYTES
from life._system.terminal import RESIZED, Console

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

ESCAPE_SECONDS = 0.025  # the Esc key alone is how every sequence starts
SEQUENCE_SECONDS = 0.5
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
    def __init__(self, console: Console) -> None:
        self._console = console
        self._unread = b""
        self._pasted: bytearray | None = None  # while a paste is arriving

    def read(self, seconds: float | None) -> Event | int | None:
        """A number is a signal. None if the time passes, or if what came means nothing here."""
        has_keys = self._unread and self._pasted is None
        received = self._console.read(0 if has_keys else seconds)
        while isinstance(received, bytes):
            self._unread += received
            if self._pasted is not None:
                return self._go_on_pasting(self._pasted)
            if not (received := self._more_of_key()):
                return self._first_event()
        if received != RESIZED:  # Ctrl-C and Ctrl-Z drop what is on its way, a paste's end too
            self._abandon_paste()
        return received

    def _more_of_key(self) -> bytes | int:
        """Waits a little, if the first key may be the start of a longer sequence."""
        token = TOKEN.match(self._unread)
        if token is None or not token["unfinished"]:
            return b""
        return self._console.read(SEQUENCE_SECONDS if self._unread.startswith(b"\x1b[") else ESCAPE_SECONDS)

    def _first_event(self) -> Event | None:
        if self._unread.startswith(PASTE_START):
            self._unread, self._pasted = self._unread.removeprefix(PASTE_START), bytearray()
            return self._go_on_pasting(self._pasted)
        event, self._unread = decode(self._unread)
        return event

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
