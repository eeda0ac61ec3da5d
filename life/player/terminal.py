"""The screen: a full one through curses or, where the cursor cannot be moved, one screenful below another."""

import base64
import curses
import math
import os
from contextlib import suppress
from functools import cache
from itertools import product

from life._binding.rules import Colour
from life._errors import LifeValueError
from life._system.terminal import Console, encoding
from life.player.canvas import Canvas, Paint, Tone

# Presses, releases and drags, in the form that has no limit on the column.
MOUSE_ON, MOUSE_OFF = b"\x1b[?1002h\x1b[?1006h", b"\x1b[?1006l\x1b[?1002l"
BRACKETED_PASTE_ON, BRACKETED_PASTE_OFF = b"\x1b[?2004h", b"\x1b[?2004l"
SET_CLIPBOARD = b"\x1b]52;c;%b\x07"  # OSC 52, with the text in base 64
USUAL_SIZE = 80, 24

NEWBORN_PAIR = 1
MOST_PAIRS = 256  # an attribute has eight bits for its pair
CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
Colours = dict[int, tuple[int, ...]]

BASIC: Colours = {
    number: (255 * (number & 1), 255 * (number >> 1 & 1), 255 * (number >> 2)) for number in range(8)
}
# The first 16 of xterm's 256 follow the user's theme, so only the cube and the greys are known.
XTERM: Colours = dict(
    enumerate([*product(CUBE_LEVELS, repeat=3), *((grey,) * 3 for grey in range(8, 239, 10))], 16)
)


def open_terminal(console: Console) -> "Terminal":
    return FullScreen(console) if console.can_move_cursor() else Terminal(console)


class Terminal:
    """What any terminal can do, with no escape code. It is ours from `take` until `close`."""

    has_colour = False

    def __init__(self, console: Console) -> None:
        self._console = console
        self._shown = ""
        self._is_closed = False

    def take(self) -> None:
        self._is_closed = False
        self._console.take_keys()
        self.forget_screen()

    def close(self) -> None:
        """Only once, since a job that sets the modes from the background is stopped."""
        if not self._is_closed:
            self._is_closed = True
            self._restore()

    def _restore(self) -> None:
        self._console.restore()

    def forget_screen(self) -> None:
        """The next frame is sent whole."""
        self._shown = ""

    def set_clipboard(self, text: bytes) -> None:
        raise LifeValueError("this terminal has no clipboard")

    @property
    def size(self) -> tuple[int, int]:
        columns, rows = _size_of(self._console)
        return columns, max(1, rows - 1)  # the cursor rests on a line of its own

    def show(self, canvas: Canvas) -> None:
        if str(canvas) != self._shown:
            self._shown = str(canvas)
            print(_encodable(self._shown), flush=True)


class FullScreen(Terminal):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._screen = curses.initscr()
        curses.typeahead(-1)  # or a frame would be left half drawn while keys are waiting
        self._colours = ColourPairs()
        self.has_colour = self._colours.has_colour
        self._attributes = {
            Tone.PLAIN: curses.A_NORMAL,
            Tone.NEWBORN: self._colours.newborn,
            Tone.STRONG: curses.A_BOLD,
            Tone.FAINT: curses.A_DIM,
            Tone.SELECTED: curses.A_REVERSE,
            Tone.UNDERLINED: curses.A_UNDERLINE | curses.A_BOLD,
        }

    def take(self) -> None:
        self._screen.refresh()
        super().take()
        self._console.send(MOUSE_ON * self._console.has_mouse() + BRACKETED_PASTE_ON)

    def _restore(self) -> None:
        with suppress(curses.error, OSError):
            self._console.send(BRACKETED_PASTE_OFF + MOUSE_OFF * self._console.has_mouse())
            curses.endwin()
        super()._restore()

    def forget_screen(self) -> None:
        self._screen.clear()

    def set_clipboard(self, text: bytes) -> None:
        """No terminal says whether it has obeyed."""
        self._console.send(SET_CLIPBOARD % base64.b64encode(text))
        self.forget_screen()  # one that does not know the code may have printed it

    @property
    def size(self) -> tuple[int, int]:
        return _size_of(self._console)

    def show(self, canvas: Canvas) -> None:
        """curses sends only what differs from the last frame."""
        screen = self._screen
        if screen.getmaxyx() != (canvas.rows, canvas.columns):
            curses.resize_term(canvas.rows, canvas.columns)
        for row, line in enumerate(canvas.lines):
            with suppress(curses.error):  # the last character leaves the cursor nowhere to go
                screen.addstr(row, 0, _encodable(line))
        self._colours.start_frame()
        for row, column, length, tone in canvas.spans:
            attribute = self._colours.attribute(tone) if isinstance(tone, Paint) else self._attributes[tone]
            screen.chgat(row, column, length, attribute)
        with suppress(curses.error):  # not every terminal can hide its cursor
            curses.curs_set(canvas.caret is not None)
        screen.move(*(canvas.caret or (0, 0)))
        screen.refresh()


def _encodable(text: str) -> str:
    return text if text.isascii() else text.encode(encoding(), "replace").decode(encoding())


def _size_of(console: Console) -> tuple[int, int]:
    columns, rows = console.size()
    return (columns, rows) if columns and rows else USUAL_SIZE


# ---- Colours ----


class ColourPairs:
    """Gives each paint the nearest of the few colours and pairs that a terminal has. curses must be on."""

    def __init__(self) -> None:
        self.has_colour = False
        self.newborn = curses.A_NORMAL
        self._pairs: dict[tuple[int, int], int] = {}  # by ink and paper
        self._attributes: dict[Paint, int] = {}
        self._ran_out = False
        if not os.environ.get("NO_COLOR") and curses.has_colors():
            with suppress(curses.error):
                curses.start_color()
                self.has_colour = True
                curses.use_default_colors()
                # Green on the theme's own background reads on light and dark alike.
                curses.init_pair(NEWBORN_PAIR, curses.COLOR_GREEN, -1)
                self.newborn = curses.color_pair(NEWBORN_PAIR)

    def start_frame(self) -> None:
        if self._ran_out:
            self._pairs, self._attributes, self._ran_out = {}, {}, False

    def attribute(self, paint: Paint) -> int:
        if paint not in self._attributes:
            self._attributes[paint] = curses.color_pair(self._pair(_numbers(paint)))
        return self._attributes[paint]

    def _pair(self, numbers: tuple[int, int]) -> int:
        """With none left, it is the nearest that this frame has."""
        free = NEWBORN_PAIR + 1 + len(self._pairs)
        if numbers not in self._pairs and free >= min(curses.COLOR_PAIRS, MOST_PAIRS):
            self._ran_out, known = True, _known_colours()
            wanted = known[numbers[0]] + known[numbers[1]]
            numbers = min(self._pairs, key=lambda pair: math.dist(known[pair[0]] + known[pair[1]], wanted))
        elif numbers not in self._pairs:
            curses.init_pair(free, *numbers)
            self._pairs[numbers] = free
        return self._pairs[numbers]


def _known_colours() -> Colours:
    return XTERM if curses.COLORS >= 256 else BASIC


def _numbers(paint: Paint) -> tuple[int, int]:
    """An ink that differs from its paper stays visible, however few the colours."""
    paper = _nearest(paint.paper, None)
    return _nearest(paint.ink, None if paint.ink == paint.paper else paper), paper


@cache
def _nearest(colour: Colour, taken: int | None) -> int:
    known = _known_colours()
    return min(known.keys() - {taken}, key=lambda number: math.dist(known[number], colour))
