"""Tells rows of cells from the other lines.

A row is a line of nothing but the cells' symbols and dividers, in the shape that most such lines have. It may
also be joined to the start or the end of a prompt.
"""

import re
from collections import Counter
from itertools import groupby, pairwise
from unicodedata import east_asian_width

from life._check.lines import BREAK, Line, Output
from life._check.symbols import BARS, BLANK, DIVIDERS, LEAST_SIDE, symbols_in

BANNER = re.compile(r" *(\S)\1+ .* \1\1+ *")  # such as `----- Generation 1 -----`
BORDER = re.compile(r"\+[-=+]*\+")
LONGEST_OVERLAP = 4  # symbols of a prompt that may look like cells, as in `Press Enter...`

Piece = tuple[Line, str | None]  # a line and a row on it, or None for anything else on it


class Rows:
    """With one symbol the dead cells are blank, and with two they are drawn."""

    def __init__(self, lines: list[Line], symbols: str, output: Output) -> None:
        self.is_blank = len(symbols) == 1
        self._lines = lines
        self._symbols = symbols
        self._output = output
        pure = ["" if self._words(line.text) else line.text for line in lines]
        self._as_shown = symbols + BLANK if self.is_blank and _is_wide(symbols, pure) else symbols
        shapes = {text: (len(self._cells(text)), _bars(text)) for text in set(pure)}
        # Lines that part the frames may outnumber the rows, but they do not show live cells among dead.
        telling = [text for text in pure if self._is_mixed(text)] or pure
        counts = Counter(map(shapes.__getitem__, telling))
        self._width, self._bars = max(counts, key=lambda shape: shape[0] * counts[shape])
        is_padded = any(self._shows_width(list(run)) for _, run in groupby(pure, shapes.__getitem__))
        self.is_trimmed = self.is_blank and not self._bars and not is_padded  # rows end at a live cell

    def pieces(self) -> list[Piece]:
        """A row that is skipped as if it were a title would change the verdict, so any doubt is an error."""
        known = {text: self._split(text) for text in {line.text for line in self._lines}}
        pieces = [(line, cells) for line in self._lines for cells in known[line.text]]
        if self.is_trimmed:
            self._refuse_joined_rows()
        else:
            self._refuse_other_widths(pieces)
        for (first, above), (second, below) in pairwise(pieces):
            other = first if above is None else second
            if (above is None) != (below is None) and known[other.text] == [None] and not self.is_blank:
                self._refuse_damaged_row(other)
        return pieces

    def _words(self, text: str) -> str:
        return text.strip(self._symbols + DIVIDERS)

    def _ends(self, text: str) -> tuple[str, str]:
        """What stands before and after the words."""
        head, _, tail = text.partition(self._words(text))
        return head, tail

    def _is_mixed(self, text: str) -> bool:
        return all(symbol in text for symbol in self._symbols.ljust(2, BLANK))

    def _shows_width(self, rows: list[str]) -> bool:
        """For lines of one length: whether blanks fill them out, or they are in a box."""
        is_box = BLANK not in rows[0] + rows[-1] and sum(map(self._is_mixed, rows)) >= LEAST_SIDE
        return len(rows) >= LEAST_SIDE and (any(row.endswith(BLANK) for row in rows) or is_box)

    def _cells(self, text: str) -> str:
        """Blank cells are known by their columns, so there the dividers stay, as blanks."""
        if not self.is_blank:
            return symbols_in(text)
        parts = re.split(f"[{BARS}]", text.replace(self._symbols, self._as_shown).expandtabs())
        inside = BLANK.join(parts[1:-1]) if len(parts) > 2 else parts[-1]
        return re.sub(f"[^{re.escape(self._symbols)}]", BLANK, inside)

    def _split(self, text: str) -> list[str | None]:
        if not self._words(text):
            cells = self._cells(text)
            return [
                cells if self.is_trimmed or (len(cells), _bars(text)) == (self._width, self._bars) else None
            ]
        if self.is_trimmed or BANNER.fullmatch(text):
            return [None]
        head, tail = self._ends(text)
        before, after = self._joined_row(head), self._joined_row(tail[::-1])[::-1]
        return [*([before] if before else []), None, *([after] if after else [])]

    def _joined_row(self, text: str) -> str:
        """The row at the start of the text, if there is one. A dividing line runs on in its own symbol."""
        cells = self._cells(text)
        row, overlap = cells[: self._width], cells[self._width :]
        is_prompt = len(overlap) <= LONGEST_OVERLAP and all(
            each.isalnum() or each in ". " for each in overlap
        )
        return row if is_prompt and (len(row), _bars(text)) == (self._width, self._bars) else ""

    def _refuse_joined_rows(self) -> None:
        """A trimmed row has no width to tell it from a prompt. But the text beside the words then varies."""
        seen: dict[str, str] = {}
        for number, text in self._lines:
            if words := re.sub(r"\d", "", self._words(text)):
                ends = BREAK.join(self._ends(text)).rstrip(BLANK)
                if seen.setdefault(words, ends) != ends and self._symbols in seen[words] + ends:
                    raise self._output.error(number, "a row is joined to other text: end that text's line")

    def _refuse_other_widths(self, pieces: list[Piece]) -> None:
        def other_width(piece: Piece) -> int:
            line, cells = piece
            return 0 if cells is not None or self._words(line.text) else len(self._cells(line.text))

        for width, run in groupby(pieces, other_width):
            lines = [line for line, _ in run]
            if min(width, len(lines)) >= LEAST_SIDE:
                cause = f"the frames differ in size: these rows are {width} wide, and others {self._width}"
                raise self._output.error(lines[0].number, cause)

    def _refuse_damaged_row(self, line: Line) -> None:
        """For a line just above or below a row."""
        symbols = symbols_in(line.text)
        others = set(symbols) - set(self._symbols)
        if len(set(symbols)) < 2 or BORDER.fullmatch(symbols) or BANNER.fullmatch(line.text):
            return
        if len(others) == 1 and len(symbols) == self._width > LEAST_SIDE:
            cause = f"{others.pop()!r} is a third symbol: if it is alive too, name both with --alive"
            raise self._output.error(line.number, cause)
        for cells in map(symbols_in, self._ends(line.text) if others else [symbols]):
            if self._is_mixed(cells) and len(cells) > max(self._width / 2, LEAST_SIDE):
                cause = f"this row has {len(cells)} cells, and others have {self._width}"
                raise self._output.error(line.number, cause)


def _is_wide(symbol: str, rows: list[str]) -> bool:
    """Whether it is an emoji or the like, and the program gives it two columns as the screen does."""
    lengths = {len(row) + row.count(symbol) for row in rows if row}
    has_odd_blanks = any(BLANK in row.replace(2 * BLANK, "") for row in rows)
    return east_asian_width(symbol) == "W" and (len(lengths) == 1 or not has_odd_blanks)


def _bars(text: str) -> int:
    return sum(map(text.count, BARS))
