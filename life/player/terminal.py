"""The screen: a full one through curses or, where the cursor cannot be moved, one screenful below another."""

import base64
import codecs
import curses
import locale
import os
import sys
import termios
import tty
from contextlib import suppress

from life._errors import LifeValueError
from life.player.canvas import Canvas, Paint, Tone
from life.player.palette import Palette

# Presses, releases and drags, in the form that has no limit on the column.
MOUSE_ON, MOUSE_OFF = b"\x1b[?1002h\x1b[?1006h", b"\x1b[?1006l\x1b[?1002l"
PASTE_MARKS_ON, PASTE_MARKS_OFF = b"\x1b[?2004h", b"\x1b[?2004l"
SET_CLIPBOARD = b"\x1b]52;c;%b\x07"  # OSC 52, with the text in base 64
USUAL_SIZE = 80, 24


def open_terminal(keyboard: int) -> "Terminal":
    try:
        curses.setupterm()
    except curses.error:
        return Terminal(keyboard)
    return FullScreen(keyboard) if curses.tigetstr("cup") else Terminal(keyboard)


class Terminal:
    """What any terminal can do, with no escape code. It is ours from `take` until `close`."""

    has_colour = False

    def __init__(self, keyboard: int) -> None:
        self._keyboard = keyboard
        self._modes = termios.tcgetattr(keyboard)
        self._shown = ""

    def take(self) -> None:
        tty.setcbreak(self._keyboard, termios.TCSANOW)
        modes = termios.tcgetattr(self._keyboard)
        modes[tty.IFLAG] &= ~termios.IXON  # or Ctrl-S, meant to save, would freeze the screen
        termios.tcsetattr(self._keyboard, termios.TCSANOW, modes)
        self.forget_screen()

    def close(self) -> None:
        with suppress(termios.error):  # the terminal may have gone
            termios.tcsetattr(self._keyboard, termios.TCSANOW, self._modes)

    def forget_screen(self) -> None:
        """The next frame is sent whole."""
        self._shown = ""

    def set_clipboard(self, text: bytes) -> None:
        raise LifeValueError("this terminal has no clipboard")

    @property
    def size(self) -> tuple[int, int]:
        columns, rows = _window_size()
        return columns, max(1, rows - 1)  # the cursor rests on a line of its own

    def show(self, canvas: Canvas) -> None:
        if str(canvas) != self._shown:
            self._shown = str(canvas)
            print(_encodable(self._shown), flush=True)


class FullScreen(Terminal):
    def __init__(self, keyboard: int) -> None:
        super().__init__(keyboard)
        self._window = curses.initscr()
        curses.typeahead(-1)  # or a frame would be left half drawn while keys are waiting
        self._palette = Palette()
        self.has_colour = self._palette.has_colour
        self._attributes = {
            Tone.PLAIN: curses.A_NORMAL,
            Tone.NEWBORN: self._palette.newborn,
            Tone.STRONG: curses.A_BOLD,
            Tone.FAINT: curses.A_DIM,
            Tone.SELECTED: curses.A_REVERSE,
            Tone.UNDERLINED: curses.A_UNDERLINE | curses.A_BOLD,
        }

    def take(self) -> None:
        self._window.refresh()
        super().take()
        _switch_mouse(MOUSE_ON)
        os.write(sys.stdout.fileno(), PASTE_MARKS_ON)

    def close(self) -> None:
        with suppress(curses.error, OSError):
            os.write(sys.stdout.fileno(), PASTE_MARKS_OFF)
            _switch_mouse(MOUSE_OFF)
            curses.endwin()
        super().close()

    def forget_screen(self) -> None:
        self._window.clear()

    def set_clipboard(self, text: bytes) -> None:
        """No terminal says whether it has obeyed."""
        sys.stdout.buffer.write(SET_CLIPBOARD % base64.b64encode(text))
        sys.stdout.buffer.flush()
        self.forget_screen()  # one that does not know the code may have printed it

    @property
    def size(self) -> tuple[int, int]:
        return _window_size()

    def show(self, canvas: Canvas) -> None:
        """curses sends only what differs from the last frame."""
        window = self._window
        if window.getmaxyx() != (canvas.rows, canvas.columns):
            curses.resize_term(canvas.rows, canvas.columns)
        for row, line in enumerate(canvas.lines):
            with suppress(curses.error):  # the last character leaves the cursor nowhere to go
                window.addstr(row, 0, _encodable(line))
        self._palette.start_frame()
        for row, column, length, tone in canvas.marks:
            attribute = self._palette.attribute(tone) if isinstance(tone, Paint) else self._attributes[tone]
            window.chgat(row, column, length, attribute)
        with suppress(curses.error):  # not every terminal can hide its cursor
            curses.curs_set(canvas.caret is not None)
        window.move(*(canvas.caret or (0, 0)))
        window.refresh()


def encoding() -> str:
    """The locale's own. Python's may be UTF-8 whatever the locale says."""
    return codecs.lookup(locale.nl_langinfo(locale.CODESET) or "ascii").name


def _encodable(text: str) -> str:
    return text if text.isascii() else text.encode(encoding(), "replace").decode(encoding())


def _window_size() -> tuple[int, int]:
    with suppress(OSError):
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
        if columns and rows:  # a serial line has no size
            return columns, rows
    return USUAL_SIZE


def _switch_mouse(codes: bytes) -> None:
    if curses.tigetstr("kmous"):
        os.write(sys.stdout.fileno(), codes)
