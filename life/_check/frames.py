"""Finds the rows in an output, and groups them into frames.

A row is a line of nothing but the cells' symbols and dividers, in the shape that most such lines have. Any
other line ends a frame, though a row may be joined to its start or its end.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from unicodedata import east_asian_width

from life._check.lines import BREAK, Line, Output
from life._check.symbols import (
    BARS,
    BLANK,
    DIVIDERS,
    LEAST_SIDE,
    find_symbols,
    symbols_in,
    with_plain_borders,
)

MAX_FRAMES = 5_000
BANNER = re.compile(r" *(\S)\1+ .* \1\1+ *")  # such as `----- Generation 1 -----`
BORDER = re.compile(r"\+[-=+]*\+")
PROMPT_ENDINGS = ".0123456789 "  # cells' symbols that may also end a prompt
LONGEST_PROMPT_ENDING = 4
OWN_HEADER = re.compile(r"Generation \d+, population \d+")

Frame = list[Line]
Piece = tuple[Line, str | None]  # a line and a row on it, or None for anything else on it


@dataclass(frozen=True)
class Frames:
    """All of one size, with one character for each cell. With one symbol, the dead cells are BLANK."""

    rows: list[list[str]]
    symbols: str
    is_trimmed: bool  # rows end at their last live cell, so the output does not show the width


class Rows:
    """Tells rows from other lines."""

    def __init__(self, lines: list[Line], symbols: str) -> None:
        self.symbols = symbols
        self.is_blank = len(symbols) == 1
        self._allowed = symbols + DIVIDERS
        pure = [line.text for line in lines if self.is_pure(line.text)]
        self._drawn = symbols + BLANK if self.is_blank and _is_wide(symbols, pure) else symbols
        # Lines that part the frames may outnumber the rows, but they do not show live cells among dead.
        telling = [text for text in pure if set(symbols) <= set(text)] or pure
        shapes = Counter((len(self.cells(text)), _bars(text)) for text in telling)
        self.width, self._bars = max(shapes, key=lambda shape: shape[0] * shapes[shape])
        is_padded = len(shapes) == 1 and any(text.endswith(BLANK) for text in telling)
        self.is_trimmed = self.is_blank and not self._bars and not is_padded

    def is_pure(self, text: str) -> bool:
        return not self.words(text)

    def words(self, text: str) -> str:
        """What is left of a line without any rows at its ends."""
        return text.strip(self._allowed)

    def cells(self, text: str) -> str:
        """Blank cells are known by their columns, so there the dividers stay, as blanks."""
        if not self.is_blank:
            return symbols_in(text)
        parts = re.split(f"[{BARS}]", text)
        inside = BLANK.join(parts[1:-1]) if len(parts) > 2 else parts[-1]
        return re.sub(
            f"[^{re.escape(self.symbols)}]", BLANK, inside.replace(self.symbols, self._drawn).expandtabs()
        )

    def split(self, text: str) -> list[str | None]:
        """The rows on a line, with None for whatever else is there."""
        if self.is_pure(text):
            return [self._row(text)]
        if self.is_trimmed or BANNER.fullmatch(text):
            return [None]
        head = self._row(text[: len(text) - len(text.lstrip(self._allowed))])
        tail = self._row(text[len(text.rstrip(self._allowed)) :], LONGEST_PROMPT_ENDING)
        return [*([head] if head else []), None, *([tail] if tail else [])]

    def _row(self, text: str, spare: int = 0) -> str | None:
        cells = self.cells(text)
        if self.is_trimmed:
            return cells
        extra = len(cells) - self.width
        fits = 0 <= extra <= spare and not cells[:extra].strip(PROMPT_ENDINGS)
        return cells[extra:] if fits and _bars(text) == self._bars else None


def _is_wide(symbol: str, rows: list[str]) -> bool:
    """Whether it is an emoji or the like, and the program gives it two columns as the screen does."""
    lengths = {len(row) + row.count(symbol) for row in rows if row}
    has_odd_blanks = any(BLANK in row.replace(2 * BLANK, "") for row in rows)
    return east_asian_width(symbol) == "W" and (len(lengths) == 1 or not has_odd_blanks)


def _bars(text: str) -> int:
    return sum(map(text.count, BARS))


def find_frames(output: Output, alive: str, height: int | None) -> Frames:
    """Several live symbols become the first of them. `height` parts frames that nothing else does."""
    as_one = str.maketrans(dict.fromkeys(alive, alive[:1]))
    lines = with_plain_borders([Line(number, text.translate(as_one)) for number, text in output.lines])
    symbols = find_symbols(lines)
    if not symbols:
        raise output.too_few("no frames", "print each generation as rows of two symbols, such as # and .")
    rows = Rows(lines, symbols)
    frames = _group(lines, rows, output)
    if height and len(frames) == 1 and (output.cut or len(frames[0]) % height == 0):
        frames = [frames[0][top : top + height] for top in range(0, len(frames[0]), height)]
    if output.cut and frames and (rows.is_trimmed or len(frames[-1]) < len(frames[0])):
        frames.pop()
    if len(frames) > MAX_FRAMES:
        output.cut, frames = f"at the limit of {MAX_FRAMES:,} frames", frames[:MAX_FRAMES]
    if rows.is_trimmed:
        frames = _level_blank_lines(frames)
    _check_heights(frames, output)
    cells = [[row.text for row in frame] for frame in frames]
    return Frames(_by_columns(cells, symbols) if rows.is_blank else cells, symbols, rows.is_trimmed)


def own_frames(output: Output) -> list[list[str]]:
    """The rows below each of our players' headers. On the plane these differ in size, and may be none."""
    frames: list[list[str]] = []
    for _, text in output.lines:
        if OWN_HEADER.search(text):
            frames.append([])
        elif frames and text and not text.strip("-#"):
            frames[-1].append(text)
    return frames[:-1] if output.cut else frames


def _group(lines: list[Line], rows: Rows, output: Output) -> list[Frame]:
    known = {text: rows.split(text) for text in {line.text for line in lines}}
    pieces = [(line, cells) for line in lines for cells in known[line.text]]
    if rows.is_trimmed:
        _check_no_joined_rows(lines, rows, output)
    else:
        _check_no_lost_rows(pieces, rows, output)
    if not any(above is not None and below is not None for (_, above), (_, below) in pairwise(pieces)):
        pieces = list(_single_spaced(pieces))
    runs = (list(run) for is_row, run in groupby(pieces, lambda piece: piece[1] is not None) if is_row)
    frames = [[Line(line.number, cells or "") for line, cells in run] for run in runs]
    return [frame for frame in frames if not _is_divider(frame, rows)]


def _single_spaced(pieces: list[Piece]) -> Iterator[Piece]:
    """Leaves out the empty line, or the line of a grid, that follows every row."""
    for (_, above), (line, cells) in pairwise([(Line(0, ""), None), *pieces]):
        if above is None or line.text == BREAK or any(map(str.isalnum, line.text)):
            yield line, cells


def _is_divider(frame: Frame, rows: Rows) -> bool:
    kinds = set("".join(row.text for row in frame))
    return len(frame) < LEAST_SIDE and (kinds <= {BLANK} if rows.is_blank else len(kinds) == 1)


def _check_no_joined_rows(lines: list[Line], rows: Rows, output: Output) -> None:
    """A trimmed row has no width to tell it from a prompt. But what stands beside the words then varies."""
    seen: dict[str, str] = {}
    for number, text in lines:
        words = re.sub(r"\d", "", rows.words(text))
        ends = text.replace(rows.words(text), BREAK).rstrip()
        if words and rows.symbols in seen.setdefault(words, ends) + ends and seen[words] != ends:
            raise output.error(number, "a row of blank cells is joined to other text: end that text's line")


def _check_no_lost_rows(pieces: list[Piece], rows: Rows, output: Output) -> None:
    """A row that is skipped as if it were a title would change the verdict."""
    for width, run in groupby(pieces, lambda piece: _other_width(piece, rows)):
        block = list(run)
        if min(width, len(block)) >= LEAST_SIDE:
            cause = f"the frames differ in size: these rows are {width} wide, and others {rows.width}"
            raise output.error(block[0][0].number, cause)
    for (first, above), (second, below) in pairwise(pieces):
        if (above is None) != (below is None) and first is not second and not rows.is_blank:
            _check_is_no_row(first if above is None else second, rows, output)


def _other_width(piece: Piece, rows: Rows) -> int:
    line, cells = piece
    return len(rows.cells(line.text)) if cells is None and rows.is_pure(line.text) else 0


def _check_is_no_row(line: Line, rows: Rows, output: Output) -> None:
    """For a line just above or below a row."""
    symbols = symbols_in(line.text)
    others = set(symbols) - set(rows.symbols)
    if len(symbols) <= LEAST_SIDE or len(set(symbols)) == 1 or BORDER.fullmatch(symbols):
        return
    if not others and 2 * len(symbols) > rows.width:
        raise output.error(line.number, f"this row has {len(symbols)} cells, and others have {rows.width}")
    if len(others) == 1 and len(symbols) == rows.width and not BANNER.fullmatch(line.text):
        cause = (
            f"{others.pop()!r} is a third symbol in the frames: if it is alive too, name both with --alive"
        )
        raise output.error(line.number, cause)


def _level_blank_lines(frames: list[Frame]) -> list[Frame]:
    """Blank lines after the last frame often differ from those after the others."""
    if len(frames) < 2:
        return frames
    *others, last = frames
    height = len(others[-1])
    if any(row.text.strip() for row in last[height:]):
        return frames
    return [*others, (last + [Line(0, "")] * height)[:height]]


def _check_heights(frames: list[Frame], output: Output) -> None:
    for above, frame in pairwise(frames):
        if len(frame) != len(above):
            cause = f"this one has {len(frame)} rows, and the one at line {above[0].number} has {len(above)}"
            raise output.error(frame[0].number, f"the frames differ in size: {cause}")


def _by_columns(frames: list[list[str]], symbol: str) -> list[list[str]]:
    """Among blanks, the cells are as far apart as the columns in which live ones are ever seen."""
    rows = {row for frame in frames for row in frame}
    columns = {column for row in rows for column, cell in enumerate(row) if cell == symbol}
    first = min(columns, default=0)
    pitch = math.gcd(*(column - first for column in columns)) or 1
    width = max(map(len, rows), default=0)
    return [[row.ljust(width)[first % pitch :: pitch] for row in frame] for frame in frames]
