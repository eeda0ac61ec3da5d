"""Plays an output on a terminal emulator, and keeps each page: what the screen shows before it is redrawn.

The screen is endless, so nothing wraps or scrolls away, except within the margins that curses sets. A page
ends when the screen is cleared, or when the drawing jumps back: curses sends only the cells that change, but
always in reading order. For a program that draws in another order, a page can end instead where it is first
overwritten.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import pyte
from pyte import modes
from pyte.screens import Char, wcwidth

COLUMNS, LINES = 512, 1 << 30  # the cursor moves no further, though text may run on to the right
FIRST_INK = 0xF0000  # Unicode's private plane has a code for each symbol in each colour
MOST_INKS = 0xFFFE
SECOND_HALF = "\0"  # of a wide symbol
LEAST_LINES = 3
LONGEST_JUMP = 500  # lines below all that is drawn; a longer one is meant for the last line
USUAL_STARTS = 2  # places at which whole pages are begun, such as a board's and its title's


class Ink(NamedTuple):
    """A symbol in colour. A blank has only a background."""

    symbol: str
    colour: str
    background: str


class Pages(NamedTuple):
    pages: list[list[str]]
    inks: dict[str, Ink]  # what the pages' private codes stand for
    is_sure: bool  # of where the pages end
    is_open: bool  # the last page may be unfinished
    is_whole: bool  # else they passed the limit


class _Full(Exception):
    """The pages have passed their limit."""


class _Cached(dict[Any, Any]):
    """A table that fills itself. Unlike functools.cache, it can serve str.translate."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> Any:
        self[key] = self._make(key)
        return self[key]


def _in_columns(code: int) -> str:
    return {1: chr(code), 2: chr(code) + SECOND_HALF}.get(wcwidth(chr(code)), "")


class _Screen(pyte.Screen):
    """It replaces those of pyte's methods that visit every line or column, or are slow over a symbol."""

    def __init__(self, is_ordered: bool, room: int) -> None:
        self.pages: list[list[str]] = []
        self.inks: dict[Ink, str] = {}
        self.starts: set[tuple[int, int]] = set()  # of the pages that no clearing began
        self.is_curses = False
        self._is_ordered = is_ordered
        self._room = room
        self._shown: dict[int, str] = {}  # the text of each row that is not dirty
        self._drawn: dict[int, int] = {}  # a bit for each column that this page has changed, by row
        self._reached = self._last_reached = (-1, 0)  # by this page's last change, and the page before's
        self._is_addressed = False  # else a page starts at its first change, below what stays for good
        self._has_jumped = False  # forwards, within this page
        self._last_symbol = " "
        self._paper = "default"  # the background with which the screen was cleared
        self._columns_of = _Cached(_in_columns)
        self._pens = _Cached(lambda attrs: _Cached(partial(self._char, attrs)))
        super().__init__(COLUMNS, 1)
        self.lines = LINES
        self.mode.add(modes.LNM)  # as the terminal's driver would, for output that went to a file
        self._is_addressed = False

    @property
    def is_open(self) -> bool:
        return bool(self._drawn) and (self.is_curses or self._reached != self._last_reached)

    def end_page(self) -> None:
        if self._drawn:
            for y in self.dirty:
                line = self.buffer[y]
                text = "".join([line[x].data for x in range(max(line, default=-1) + 1)])
                self._shown[y] = text.rstrip(" ") if self.is_curses else text
            self.dirty.clear()
            # A page of plain lines is whole, and anything above or below it is left from before.
            is_plain = not (self.is_curses or self._has_jumped) and len(self._drawn) >= LEAST_LINES
            others = () if is_plain else (y for y, text in self._shown.items() if text)
            top = 0 if self._is_addressed and not is_plain else min(self._drawn)
            rows = range(top, max([*self._drawn, *others]) + 1)
            self._use(len(rows))
            self.pages.append([self._shown.get(y, "") for y in rows])
            self._use(sum(map(len, self.pages[-1])))
            self._drawn, self._last_reached, self._has_jumped = {}, self._reached, False
        self._reached = (-1, 0)

    def _use(self, room: int) -> None:
        self._room -= room
        if self._room < 0:
            raise _Full

    def _char(self, attrs: Char, symbol: str) -> Char:
        colour, background = attrs.fg + " bold" * attrs.bold, attrs.bg
        background = "default" if background == self._paper else background
        if attrs.reverse:
            colour, background = background, "reversed " + colour
        ink = Ink(symbol, "default" if symbol == " " else colour, background)
        if symbol == SECOND_HALF:
            return Char("")
        if ink == (symbol, "default", "default") or len(self.inks) == MOST_INKS:
            return Char(symbol)
        return Char(self.inks.setdefault(ink, chr(FIRST_INK + len(self.inks))))

    def _change(self, start: int, text: str) -> None:
        """Notes that the text is about to go at that column of the cursor's row."""
        y, marks = self.cursor.y, text.strip(" ")
        if self._is_ordered:
            is_new = (y, start) < self._reached
        else:
            is_new = bool((self._drawn.get(y, 0) >> start) % (1 << len(text)))
        if is_new:
            self.end_page()
            self.starts.add((y if self._is_addressed else 0, start))
        self._has_jumped |= bool(self._drawn) and (y, start) not in (self._reached, (self._reached[0] + 1, 0))
        bits = 0 if self._is_ordered else ((1 << len(marks)) - 1) << (start + text.find(marks))
        self._drawn[y] = self._drawn.get(y, 0) | bits
        self._reached = (y, start + len(text))
        self.dirty.add(y)

    def _rework_row(self) -> None:
        """Curses may shift a row, or erase its start, at any point of drawing it."""
        self._change(self._reached[1] if self._reached[0] == self.cursor.y else 0, "")
        self._reached = (self.cursor.y, 0)

    def _follow_cursor(self) -> None:
        """Between two pages, curses rests the cursor where the program left it."""
        if self.is_curses and self.cursor.y < self._reached[0]:
            self.end_page()
        elif self.is_curses:
            self._reached = max(self._reached, (self.cursor.y, 0))

    def _put(self, text: str) -> None:
        self._change(self.cursor.x, text)
        chars = map(self._pens[self.cursor.attrs].__getitem__, text)
        self.buffer[self.cursor.y].update(zip(count(self.cursor.x), chars))

    def draw(self, data: str) -> None:
        charset = self.g1_charset if self.charset else self.g0_charset
        if charset is not pyte.charsets.LAT1_MAP:
            data = data.translate(charset)
        if not (data.isascii() and data.isprintable()):
            data = data.translate(self._columns_of)
        if data:
            if modes.IRM in self.mode:
                self.insert_characters(len(data))
            self._put(data)
            self.cursor.x += len(data)
            self._last_symbol = data[-1]

    def repeat(self, times: int = 0) -> None:
        self._use(times)
        self.draw(self._last_symbol * (times or 1))

    def erase_characters(self, count: int | None = None) -> None:
        self._put(" " * min(count or 1, COLUMNS))

    def _shift_columns(self, columns: int) -> None:
        start, line = self.cursor.x, self.buffer[self.cursor.y]
        self._rework_row()
        moved = {x + columns: line.pop(x) for x in list(line) if x >= start}
        line.update((x, char) for x, char in moved.items() if start <= x < COLUMNS)

    def insert_characters(self, count: int | None = None) -> None:
        self._shift_columns(count or 1)

    def delete_characters(self, count: int | None = None) -> None:
        self._shift_columns(-(count or 1))

    def erase_in_line(self, how: int = 0, private: bool = False) -> None:
        x, y = self.cursor.x, self.cursor.y
        erased = [at for at in self.buffer[y] if how == 2 or (at <= x if how else at >= x)]
        paint = self._pens[self.cursor.attrs._replace(reverse=False)][" "]
        if self.is_curses and (erased or paint.data != " "):
            self._rework_row() if how else self._change(x, "")
        elif erased and (y, min(erased)) < self._reached:
            self.end_page()
        for at in erased:
            del self.buffer[y][at]
        if self.is_curses and paint.data != " ":  # which is its quickest way to a run of coloured blanks
            width = max(max(line, default=0) for line in self.buffer.values()) + 1
            self.buffer[y].update(dict.fromkeys(range(0 if how else x, x + 1 if how == 1 else width), paint))
        self.dirty.add(y)

    def erase_in_display(self, how: int = 0, *args: Any, **kwargs: Any) -> None:
        x, y = self.cursor.x, self.cursor.y
        if how == 2 and self.is_curses and self.pages and not any(self.buffer.values()):
            self._drawn.setdefault(0, 0)  # it sends nothing for an empty page
        if how or self.is_curses or (y, x) < self._reached:  # else it tidies up below the page
            self.end_page()
        if self.is_curses and how == 2 and self.cursor.attrs.bg != self._paper:
            self._paper = self.cursor.attrs.bg
            self._pens.clear()
        for row in [row for row in self.buffer if how > 1 or (row < y if how else row > y)]:
            del self.buffer[row]
            self._shown.pop(row, None)
            self.dirty.discard(row)
        for at in [at for at in self.buffer[y] if (at <= x if how else at >= x)]:
            del self.buffer[y][at]
        self.dirty.add(y)

    def _shift_rows(self, top: int | None, rows: int) -> None:
        """Moves what lies between that row, or the top margin, and the bottom margin."""
        self.end_page()
        margin, bottom = self.margins or (0, LINES)
        top = margin if top is None else top
        moved = {y: self.buffer.pop(y) for y in list(self.buffer) if top <= y <= bottom}
        self._use(len(moved))
        self.buffer.update((y + rows, line) for y, line in moved.items() if top <= y + rows <= bottom)
        self.dirty.update(moved, self.buffer)

    def scroll_up(self, rows: int = 0) -> None:
        self._shift_rows(None, -(rows or 1))

    def scroll_down(self, rows: int = 0) -> None:
        self._shift_rows(None, rows or 1)

    def insert_lines(self, count: int | None = None) -> None:
        self._shift_rows(self.cursor.y, count or 1)

    def delete_lines(self, count: int | None = None) -> None:
        self._shift_rows(self.cursor.y, -(count or 1))

    def index(self) -> None:
        if self.margins and self.cursor.y == self.margins.bottom:
            self.scroll_up()
        else:
            if not self.is_curses and not self.buffer[self.cursor.y]:
                self._change(0, "")  # an empty line may be a row
            self.cursor_down()

    def reverse_index(self) -> None:
        if self.margins and self.cursor.y == self.margins.top:
            self.scroll_down()
        else:
            self.cursor_up()

    def cursor_up(self, count: int | None = None) -> None:
        self.cursor.y = max(self.cursor.y - (count or 1), 0)
        self._follow_cursor()

    def cursor_down(self, count: int | None = None) -> None:
        self._go_to_row(self.cursor.y + (count or 1))

    def cursor_position(self, line: int | None = None, column: int | None = None) -> None:
        self._is_addressed = True
        y = self.cursor.y
        super().cursor_position(line, column)
        self.cursor.y, y = y, self.cursor.y
        self._go_to_row(y)

    def _go_to_row(self, y: int) -> None:
        if y > self.cursor.y + LONGEST_JUMP and y not in self.buffer:
            lowest = max(self.buffer, default=0)
            y = y if y <= lowest + LONGEST_JUMP else max(lowest, LONGEST_JUMP)
        self.cursor.y = y
        self._follow_cursor()

    def cursor_to_line(self, line: int | None = None) -> None:
        self.cursor_position(line, self.cursor.x + 1)

    def set_margins(self, top: int | None = None, bottom: int | None = None) -> None:
        """Curses starts with this. Its line feeds keep their column."""
        super().set_margins(top, bottom)
        if self.margins:
            self.is_curses = True
            self.mode.discard(modes.LNM)

    def set_mode(self, *numbers: int, **kwargs: Any) -> None:
        self._switch_mode(numbers, self.mode.add, **kwargs)

    def reset_mode(self, *numbers: int, **kwargs: Any) -> None:
        self._switch_mode(numbers, self.mode.discard, **kwargs)

    def _switch_mode(
        self, numbers: tuple[int, ...], switch: Callable[[int], None], private: bool = False
    ) -> None:
        if private and {47, 1047, 1049} & set(numbers):  # the other screen, which a full-screen program uses
            self.clear()
        elif not private and modes.IRM in numbers:
            switch(modes.IRM)

    def clear(self) -> None:
        self.erase_in_display(2)
        self.cursor_position()

    def alignment_display(self) -> None:
        self.clear()


def _stream_to(screen: _Screen) -> pyte.Stream:
    """With those of xterm's codes that pyte lacks. A form feed is meant to clear the screen."""
    stream = pyte.Stream()
    stream.basic = stream.basic | {"\f": "clear"}
    stream.escape = stream.escape | {"c": "clear"}
    stream.csi = stream.csi | {"b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    stream.csi |= {"s": "save_cursor", "u": "restore_cursor"}
    stream.use_utf8 = False  # the text is decoded already, and pyte would skip the codes for drawing lines
    stream.attach(screen)
    return stream


def play(text: str, room: int, is_ordered: bool = True) -> Pages:
    """`room` limits the symbols on all the pages."""
    screen = _Screen(is_ordered, room)
    stream = _stream_to(screen)
    first, *others = text.split("\x1b")
    is_whole = is_open = False
    with suppress(_Full):
        stream.feed(first)
        for piece in others:
            _feed(stream, "\x1b" + piece)
        is_open = screen.is_open
        screen.end_page()
        is_whole = True
    is_sure = screen.is_curses or len(screen.starts) <= USUAL_STARTS * is_ordered
    inks = {code: ink for ink, code in screen.inks.items()}
    return Pages(screen.pages, inks, is_sure, is_open, is_whole)


def _feed(stream: pyte.Stream, piece: str) -> None:
    """A terminal skips a code with the wrong arguments, where pyte raises an error."""
    try:
        stream.feed(piece)
    except (TypeError, ValueError):
        stream.feed(piece[2:].lstrip("0123456789;?> ")[1:])
