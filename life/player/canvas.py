"""A screenful of text, built in memory."""

import re
import textwrap
import unicodedata
from enum import Enum, auto
from typing import NamedTuple

from life._binding.rules import Colour
from life._geometry import Box, overlap

BLANKS = re.compile(" +")


class Tone(Enum):
    PLAIN = auto()
    NEWBORN = auto()
    STRONG = auto()
    FAINT = auto()
    SELECTED = auto()
    UNDERLINED = auto()


class Paint(NamedTuple):
    """Exact colours, for which a terminal shows the nearest that it has."""

    ink: Colour
    paper: Colour


class Span(NamedTuple):
    """Characters in a row that share a look."""

    row: int
    column: int
    length: int
    tone: Tone | Paint


class Canvas:
    """Every line is `columns` printable characters, each one column wide. What falls outside is dropped."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.lines = [" " * columns] * rows
        self.spans: list[Span] = []  # a later one wins
        self.caret: tuple[int, int] | None = None  # row, column

    @property
    def box(self) -> Box:
        return 0, 0, self.columns - 1, self.rows - 1

    def write(self, row: int, column: int, text: str, tone: Tone | None = None) -> None:
        """Takes any text: this is what keeps a file's control characters from the terminal."""
        shown = text[max(0, -column) : max(0, self.columns - column)]
        self.put(row, max(0, column), _printable(shown))
        if tone:
            self.tint(row, column, len(text), tone)

    def underlay(self, row: int, column: int, text: str, tone: Tone) -> None:
        """Writes only over what is blank."""
        line = self.lines[row] if 0 <= row < self.rows else ""
        for gap in BLANKS.finditer(line, max(0, column), column + len(text)):
            self.write(row, gap.start(), text[gap.start() - column : gap.end() - column], tone)

    def write_upwards(self, last_row: int, text: str, tone: Tone) -> None:
        """Wraps a message over whole lines, as many as it needs."""
        lines = textwrap.wrap(text[: self.columns * max(1, last_row + 1)], self.columns)
        for row, line in enumerate(lines, start=last_row + 1 - len(lines)):
            self.write(row, 0, line.ljust(self.columns), tone)

    def start_page(self, title: str, hints: str) -> None:
        """Covers everything."""
        self.lines = [" " * self.columns] * self.rows
        self.spans = []
        self.write(self.rows - 1, 0, hints, Tone.FAINT)
        self.write(0, 0, title.ljust(self.columns), Tone.SELECTED)

    def put(self, row: int, column: int, glyphs: str) -> None:
        """Takes only characters of the player's own, which must fit."""
        if 0 <= row < self.rows and glyphs:
            line = self.lines[row]
            self.lines[row] = line[:column] + glyphs + line[column + len(glyphs) :]

    def tint(self, row: int, column: int, length: int, tone: Tone | Paint) -> None:
        start, end = max(0, column), min(self.columns, column + length)
        if 0 <= row < self.rows and start < end:
            self.spans.append(Span(row, start, end - start, tone))

    def tint_box(self, box: Box, tone: Tone | Paint) -> None:
        left, top, right, bottom = overlap(box, self.box)
        for row in range(top, bottom + 1):
            self.tint(row, left, right - left + 1, tone)

    def overlay(self, row: int, column: int, other: "Canvas") -> None:
        for offset, line in enumerate(other.lines):
            self.put(row + offset, column, line[: max(0, self.columns - column)])
        for span in other.spans:
            self.tint(row + span.row, column + span.column, span.length, span.tone)

    def __str__(self) -> str:
        return "\n".join(line.rstrip() for line in self.lines)


def brief(count: int, digits: int = 9) -> str:
    """Exact up to so many digits. Past them, a `~` shows that it is rounded."""
    text = str(count)
    if len(text) <= digits:
        return text
    kept, exponent = text[:3].rstrip("0"), len(text) - 1
    tilde = "~" if text[3:].strip("0") else ""
    return f"{tilde}{kept[0]}.{kept[1:]}".rstrip(".") + f"e{exponent}"


def _printable(text: str) -> str:
    """The same length of text, with `?` for whatever is not one visible column wide."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(character if _is_one_column(character) else "?" for character in text)


def _is_one_column(character: str) -> bool:
    wide = unicodedata.east_asian_width(character) in ("W", "F")
    return character.isprintable() and not wide and not unicodedata.category(character).startswith("M")
