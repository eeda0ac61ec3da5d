"""The full screen, through curses."""

import curses
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from life.player import events
from life.player.canvas import Canvas, Tone
from life.player.events import Event, Gesture, Mouse

# curses asks the terminal for presses and releases, but not for what happens between them.
DRAGS_ON, DRAGS_OFF = b"\x1b[?1002h", b"\x1b[?1002l"
ESCAPE_MILLISECONDS = 25

NAMED_KEYS = {
    curses.KEY_UP: events.UP,
    curses.KEY_DOWN: events.DOWN,
    curses.KEY_LEFT: events.LEFT,
    curses.KEY_RIGHT: events.RIGHT,
    curses.KEY_PPAGE: events.PAGE_UP,
    curses.KEY_NPAGE: events.PAGE_DOWN,
    curses.KEY_HOME: events.HOME,
    curses.KEY_END: events.END,
    curses.KEY_ENTER: events.ENTER,
    curses.KEY_BACKSPACE: events.BACKSPACE,
}
# curses knows only the form of each arrow that terminfo lists, and some terminals send the other.
ARROWS = {"A": events.UP, "B": events.DOWN, "C": events.RIGHT, "D": events.LEFT}

GESTURES: dict[int, Gesture] = {
    curses.BUTTON1_PRESSED: "press",
    curses.BUTTON1_RELEASED: "release",
    curses.BUTTON4_PRESSED: "wheel up",
    getattr(curses, "BUTTON5_PRESSED", 0): "wheel down",  # ncurses 5 has no fifth button
    curses.REPORT_MOUSE_POSITION: "drag",
}


def has_full_screen() -> bool:
    """Whether TERM names a terminal whose cursor can be moved."""
    try:
        curses.setupterm()
    except curses.error:
        return False
    return bool(curses.tigetstr("cup"))


class Terminal:
    """Keys come from descriptor 0."""

    def __init__(self) -> None:
        for name in ("LINES", "COLUMNS"):  # curses would believe them over the window, even after a resize
            os.environ.pop(name, None)
        self._window = curses.initscr()
        self._window.keypad(True)
        curses.set_escdelay(ESCAPE_MILLISECONDS)
        curses.noecho()
        curses.cbreak()
        curses.mouseinterval(0)
        self._has_mouse = bool(curses.mousemask(curses.ALL_MOUSE_EVENTS | curses.REPORT_MOUSE_POSITION)[0])
        self._attributes = {
            Tone.PLAIN: curses.A_NORMAL,
            Tone.NEWBORN: _newborn_colour(),
            Tone.STRONG: curses.A_BOLD,
            Tone.FAINT: curses.A_DIM,
            Tone.SELECTED: curses.A_REVERSE,
        }
        self._ask_for(DRAGS_ON)

    def close(self) -> None:
        with suppress(curses.error, OSError):  # the terminal may have gone
            self._ask_for(DRAGS_OFF)
            curses.endwin()

    @contextmanager
    def released(self) -> Iterator[None]:
        self.close()
        yield
        self._window.refresh()
        self._ask_for(DRAGS_ON)

    @property
    def size(self) -> tuple[int, int]:
        rows, columns = self._window.getmaxyx()
        return columns, rows

    def show(self, canvas: Canvas) -> None:
        """curses sends only what differs from the last frame."""
        window = self._window
        for row, line in enumerate(canvas.lines):
            with suppress(curses.error):  # the last character leaves the cursor nowhere to go
                window.addstr(row, 0, line.encode(window.encoding, "replace").decode(window.encoding))
        for row, column, length, tone in canvas.marks:
            window.chgat(row, column, length, self._attributes[tone])
        with suppress(curses.error):  # not every terminal can hide its cursor
            curses.curs_set(canvas.caret is not None)
        window.move(*(canvas.caret or (0, 0)))
        window.refresh()

    def read(self, seconds: float) -> Event | None:
        """None if the time passes, a signal comes, or the input means nothing here."""
        key = self._next_key(round(seconds * 1000))
        if key == curses.KEY_MOUSE:
            return _mouse_event()
        if isinstance(key, int):
            return NAMED_KEYS.get(key)
        if key == "\x1b":
            return self._escape_sequence()
        return key and events.CONTROL_KEYS.get(key, key)

    def _next_key(self, milliseconds: int) -> str | int | None:
        self._window.timeout(milliseconds)
        try:
            return self._window.get_wch()
        except curses.error:
            return None

    def _escape_sequence(self) -> str | None:
        """Swallows a sequence that curses does not know, or its letters would be taken for commands."""
        key = self._next_key(0)
        if key not in ("[", "O"):
            if key is not None:
                curses.ungetch(key) if isinstance(key, int) else curses.unget_wch(key)
            return events.ESCAPE
        key = self._next_key(ESCAPE_MILLISECONDS)
        while isinstance(key, str) and key < "@":
            key = self._next_key(ESCAPE_MILLISECONDS)
        return ARROWS.get(str(key))

    def _ask_for(self, mouse_mode: bytes) -> None:
        if self._has_mouse:
            os.write(sys.stdout.fileno(), mouse_mode)


def _newborn_colour() -> int:
    """Green on the theme's own background, which reads on light and dark alike."""
    if not os.environ.get("NO_COLOR") and curses.has_colors():
        with suppress(curses.error):
            curses.start_color()
            curses.use_default_colors()
            curses.init_pair(1, curses.COLOR_GREEN, -1)
            return curses.color_pair(1)
    return curses.A_NORMAL


def _mouse_event() -> Mouse | None:
    try:
        _, column, row, _, state = curses.getmouse()
    except curses.error:
        return None
    return next((Mouse(gesture, column, row) for mask, gesture in GESTURES.items() if state & mask), None)
