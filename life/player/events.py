"""What the user does, in no terminal's terms. A key is the character that it types, or a name from here."""

from dataclasses import dataclass
from typing import Literal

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
