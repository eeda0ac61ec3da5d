"""Finds the frames in an output.

The board reader first strips every line of its decoration, so that a row is just symbols and blanks. Then:

1. The cells' symbols are found, once for the whole output. Titles and prompts have many kinds of symbol,
   whereas a row has at most two, and as many symbols as the row above it.
2. A row is a line of nothing but those symbols, and as wide as most such lines are. It may also be joined to
   the start or the end of a prompt.
3. Rows that follow one another are a frame. Whatever is no row ends it.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, groupby, pairwise

from life._binding.formats import plain_rows
from life._binding.rules import LIFE
from life._check.output import BREAK, Line, Output
from life._errors import TooBigError, located

MAX_FRAMES = 5_000
MAX_CELLS = 1 << 24  # only rows that leave out their last blanks can come to so many
LEAST_SIDE = 3
MOST_PADDING = 2  # blank lines or columns on one side of a frame that may be no part of it
SPACED_DOUBLE = 3  # columns of a cell such as `## `
LONGEST_OVERLAP = 4  # symbols of a prompt that may look like cells, as in `Press Enter...`

BLANK = " "
RULED_LINE = "\0"  # as plain_rows gives it
DEAD_LOOKING = "0.-_·□░"
BANNER = re.compile(r" *(\S)\1+ .* \1\1+ *")  # such as `----- Generation 1 -----`
BORDER = re.compile(r"\+[-=+]*\+")
OWN_HEADER = re.compile(r"Generation \d+, population \d+(?:, rule ([^:\s]+))?")

Piece = tuple[Line, str | None]  # a line and a row on it, or None for anything else on it
Frame = list[Line]
Size = tuple[int, int]  # width and height


@dataclass(frozen=True)
class Frames:
    """All of one size, with one character for each cell. With one symbol, the dead cells are blank."""

    rows: list[list[str]]
    symbols: str
    is_trimmed: bool  # rows end at their last live cell, so the output does not show the width
    unsure_line: int  # of a row whose blank cells may have been miscounted beside a prompt; else 0

    @property
    def size(self) -> Size | None:
        """If the text shows it."""
        return None if self.is_trimmed else (len(self.rows[0][0]), len(self.rows[0]))


def find_frames(output: Output, alive: str, size: Size | None) -> Frames:
    """Several live symbols become the first of them. `size` parts frames that nothing else does."""
    width, height = size or (0, 0)
    lines = _plain_lines(output, alive)
    symbols = _find_symbols(lines)
    if not symbols:
        raise output.too_few("no frames", "print each generation as rows of two symbols, such as # and .")
    rows = _RowFinder(lines, symbols, output)
    frames = _without_dividers(_runs_of_rows(rows.pieces()), rows.is_blank)
    if height and len(frames) == 1 and (output.cut or len(frames[0]) % height == 0):
        frames = [frames[0][top : top + height] for top in range(0, len(frames[0]), height)]
    if output.cut and frames and (rows.is_trimmed or len(frames) == 1 or len(frames[-1]) < len(frames[0])):
        frames.pop()  # it may be unfinished
    if len(frames) > MAX_FRAMES:
        output.cut, frames = f"at the limit of {MAX_FRAMES:,} frames", frames[:MAX_FRAMES]
    if rows.is_trimmed:
        frames = _level_blank_lines(list(dropwhile(_is_empty, frames)))
    _check_heights(frames, output)
    widths = [len(row.text) for frame in frames for row in frame]
    if len(widths) * max(width, *widths, 0) > MAX_CELLS:
        raise TooBigError(located(output.source, 0, f"the frames are over the limit of {MAX_CELLS:,} cells"))
    cells = [[row.text for row in frame] for frame in frames]
    if rows.is_blank:
        return Frames(_by_columns(cells, symbols), symbols, rows.is_trimmed, rows.unsure_line(frames))
    return Frames(cells, symbols, rows.is_trimmed, 0)


def own_rule(output: Output) -> str:
    """The rule that our players' first header names, else Life."""
    header = next(filter(None, (OWN_HEADER.match(text) for _, text in output.lines)), None)
    return (header and header[1]) or LIFE


def own_frames(output: Output) -> list[list[str]]:
    """The rows below each of our players' headers. On the plane these differ in size, and may be none."""
    frames: list[list[str]] = []
    for _, text in output.lines:
        if OWN_HEADER.search(text):
            frames.append([])
        elif frames and text and not text.strip("-#"):
            frames[-1].append(text)
    return frames[:-1] if output.cut else frames


def _plain_lines(output: Output, alive: str) -> list[Line]:
    printed = "".join(f"{line.text}\n" for line in output.lines).encode(errors="surrogateescape")
    plain = plain_rows(printed).decode(errors="surrogateescape")
    texts = plain.translate(str.maketrans(dict.fromkeys(alive, alive[:1]))).split("\n")
    return [Line(line.number, text) for line, text in zip(output.lines, texts, strict=False)]


# ---- The symbols ----


def _symbols_in(text: str) -> str:
    return text.replace(BLANK, "").replace("\t", "")


def _find_symbols(lines: list[Line]) -> str:
    """Two symbols; or one, if the other cells are blank; or none."""
    texts = (line.text for line in lines if line.text not in (BREAK, RULED_LINE))
    drawn = [(symbols, text) for text in texts if (symbols := _symbols_in(text))]
    kinds = {symbols: "".join(sorted(set(symbols))) for symbols in {symbols for symbols, _ in drawn}}
    pair = _commonest_pair([symbols for symbols, _ in drawn], kinds)
    uses = Counter(kinds[symbols] for symbols, _ in drawn)
    # A line that parts the frames is always the same, whereas rows differ.
    shapes = Counter(kinds[symbols] for symbols, text in set(drawn) if text != symbols)
    lone = max((kind for kind in uses if len(kind) == 1), key=lambda k: (shapes[k], uses[k]), default="")
    if pair and sum(uses[kind] for kind in (pair, *pair)) >= uses[lone]:
        return pair
    is_all_dead = (
        lone in DEAD_LOOKING and len({text for symbols, text in drawn if kinds[symbols] == lone}) == 1
    )
    return "#" + lone if is_all_dead else lone


def _commonest_pair(lines: list[str], kinds: dict[str, str]) -> str:
    """Among neighbouring lines of one length. `kinds` has each line's different symbols, sorted."""
    mixed: Counter[str] = Counter()  # pairs that are seen within a row
    solid: Counter[tuple[int, str]] = Counter()  # rows of one symbol, as in a full frame and an empty one
    for above, below in pairwise(lines):
        if len(above) == len(below) >= LEAST_SIDE:
            both = "".join(sorted(set(kinds[above] + kinds[below])))
            if len(both) == 2 and both in (kinds[above], kinds[below]) and above != below:
                mixed[both] += 1
            elif len(both) == 1:
                solid[len(above), both] += 1
    if mixed:
        return max(mixed, key=mixed.__getitem__)
    commonest = [row for row, count in solid.most_common(2) if count >= LEAST_SIDE - 1]
    is_pair = len(commonest) == 2 and commonest[0][0] == commonest[1][0]
    return "".join(sorted(symbol for _, symbol in commonest)) if is_pair else ""


# ---- The rows ----


class _RowFinder:
    """With one symbol the dead cells are blank, and the rows may be trimmed: see Frames."""

    def __init__(self, lines: list[Line], symbols: str, output: Output) -> None:
        self.is_blank = len(symbols) == 1
        self._lines = lines
        self._symbols = symbols
        self._output = output
        texts = (line.text for line in lines if line.text not in ("", RULED_LINE))
        pure = ["" if self._words(text) else text for text in texts]
        # Lines that part the frames may outnumber the rows, but they do not show live cells among dead.
        widths = Counter(map(self._width_of, list(filter(self._is_mixed, pure)) or pure))
        self._width = max(widths, key=lambda width: width * widths[width])
        self.is_trimmed = self.is_blank and not any(
            self._shows_width(list(run)) for _, run in groupby(pure, self._width_of)
        )

    def pieces(self) -> list[Piece]:
        """Splits every line. To take a row for a title would change the verdict, so a doubt is an error."""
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

    def unsure_line(self, frames: list[Frame]) -> int:
        """The first row that is joined to a prompt, on a line that also had dividers."""
        lines = zip(self._lines, self._output.lines, strict=False)
        joined = {
            plain.number
            for plain, printed in lines
            if self._words(plain.text) and len(printed.text) - len(plain.text) >= LEAST_SIDE
        }
        return next((row.number for frame in frames for row in frame if row.number in joined), 0)

    def _words(self, text: str) -> str:
        return text.strip(self._symbols + BLANK + "\t")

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
        return text.expandtabs() if self.is_blank else _symbols_in(text)

    def _width_of(self, text: str) -> int:
        return len(self._cells(text))

    def _split(self, text: str) -> list[str | None]:
        if not self._words(text):
            cells = self._cells(text)
            return [cells if self.is_trimmed or len(cells) == self._width else None]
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
        return row if is_prompt and len(row) == self._width else ""

    def _refuse_joined_rows(self) -> None:
        """Trimmed rows have no width to cut them from a prompt by. A sign of one is a prompt that varies."""
        seen: dict[str, str] = {}
        for number, text in self._lines:
            if words := re.sub(r"\d", "", self._words(text)):
                ends = BREAK.join(self._ends(text)).rstrip(BLANK)
                if seen.setdefault(words, ends) != ends and self._symbols in seen[words] + ends:
                    raise self._output.error(number, "a row is joined to other text: end that text's line")

    def _refuse_other_widths(self, pieces: list[Piece]) -> None:
        def other_width(piece: Piece) -> int:
            line, cells = piece
            return 0 if cells is not None or self._words(line.text) else self._width_of(line.text)

        for width, run in groupby(pieces, other_width):
            lines = [line for line, _ in run]
            if min(width, len(lines)) >= LEAST_SIDE:
                cause = f"the frames differ in size: these rows are {width} wide, and others {self._width}"
                raise self._output.error(lines[0].number, cause)

    def _refuse_damaged_row(self, line: Line) -> None:
        """For a line just above or below a row."""
        symbols = _symbols_in(line.text)
        others = set(symbols) - set(self._symbols)
        if len(set(symbols)) < 2 or BORDER.fullmatch(symbols) or BANNER.fullmatch(line.text):
            return
        if len(others) == 1 and len(symbols) == self._width > LEAST_SIDE:
            cause = f"{others.pop()!r} is a third symbol: if it is alive too, name both with --alive"
            raise self._output.error(line.number, cause)
        for cells in map(_symbols_in, self._ends(line.text) if others else [symbols]):
            if self._is_mixed(cells) and len(cells) > max(self._width / 2, LEAST_SIDE):
                cause = f"this row has {len(cells)} cells, and others have {self._width}"
                raise self._output.error(line.number, cause)


# ---- The frames ----


def _runs_of_rows(pieces: list[Piece]) -> list[Frame]:
    if not any(above is not None and below is not None for (_, above), (_, below) in pairwise(pieces)):
        pieces = list(_single_spaced(pieces))
    runs = (run for is_row, run in groupby(pieces, lambda piece: piece[1] is not None) if is_row)
    return [[Line(line.number, cells or "") for line, cells in run] for run in runs]


def _single_spaced(pieces: list[Piece]) -> Iterator[Piece]:
    """Leaves out the empty line, or the line of a grid, that follows every row."""
    for (_, above), (line, cells) in pairwise([(Line(0, ""), None), *pieces]):
        if above is None or line.text == BREAK or any(map(str.isalnum, line.text)):
            yield line, cells


def _is_empty(frame: Frame) -> bool:
    return not any(row.text.strip() for row in frame)


def _without_dividers(runs: list[Frame], is_blank: bool) -> list[Frame]:
    """Drops lone dividing lines that look like rows. If only the last is one, it is an unfinished frame."""

    def is_divider(run: Frame) -> bool:
        is_line = len(run) == 1 and len(set(run[0].text)) == 1
        return is_line or (is_blank and len(run) < LEAST_SIDE and _is_empty(run))

    if not is_blank and not any(map(is_divider, runs[:-1])):
        return runs
    return [run for run in runs if not is_divider(run)]


def _level_blank_lines(frames: list[Frame]) -> list[Frame]:
    """Blank lines after the last frame often differ from those after the others."""
    if len(frames) < 2:
        return frames
    *others, last = frames
    height = len(others[-1])
    return [*others, (last + [Line(0, "")] * MOST_PADDING)[:height]] if _is_empty(last[height:]) else frames


def _check_heights(frames: list[Frame], output: Output) -> None:
    for above, frame in pairwise(frames):
        if len(frame) != len(above):
            cause = f"this one is {len(frame)} high, and the one at line {above[0].number} is {len(above)}"
            raise output.error(frame[0].number, f"the frames differ in size: {cause}")


def _by_columns(frames: list[list[str]], symbol: str) -> list[list[str]]:
    """Among blanks, the cells are as far apart as the columns in which live ones are ever seen."""
    rows = {row for frame in frames for row in frame}
    columns = _live_columns(rows, symbol)
    width = max(map(len, rows), default=0)
    if not any(symbol in row.replace(symbol * 2, "") for row in rows) and frames[:1] != frames[1:2]:
        starts = _live_columns({row.replace(symbol * 2, symbol + BLANK) for row in rows}, symbol)
        if _pitch(starts) == SPACED_DOUBLE or (_pitch(starts) > 1 and len(starts) >= LEAST_SIDE):
            columns, width = starts, width - 1  # each cell's symbol is doubled
    first, pitch = min(columns, default=0), _pitch(columns)
    return [[row.ljust(width)[first % pitch : width : pitch] for row in frame] for frame in frames]


def _live_columns(rows: set[str], symbol: str) -> set[int]:
    return {column for row in rows for column, cell in enumerate(row) if cell == symbol}


def _pitch(columns: set[int]) -> int:
    first = min(columns, default=0)
    return math.gcd(*(column - first for column in columns)) or 1
