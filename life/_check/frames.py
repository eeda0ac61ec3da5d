"""Groups the rows of an output into frames. Whatever is no row ends a frame."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, groupby, pairwise

from life._check.lines import BREAK, Line, Output
from life._check.rows import Piece, Rows
from life._check.symbols import LEAST_SIDE, find_symbols, with_plain_borders
from life._errors import TooBigError, located

MAX_FRAMES = 5_000
MAX_CELLS = 1 << 24  # only rows that leave out their last blanks can come to so many
MOST_PADDING = 2  # blank lines or columns on one side of a frame that may be no part of it
OWN_HEADER = re.compile(r"Generation \d+, population \d+")

Frame = list[Line]
Size = tuple[int, int]  # width and height


@dataclass(frozen=True)
class Frames:
    """All of one size, with one character for each cell. With one symbol, the dead cells are blank."""

    rows: list[list[str]]
    symbols: str
    is_trimmed: bool  # rows end at their last live cell, so the output does not show the width

    @property
    def size(self) -> Size | None:
        """If the text shows it."""
        return None if self.is_trimmed else (len(self.rows[0][0]), len(self.rows[0]))


def find_frames(output: Output, alive: str, size: Size | None) -> Frames:
    """Several live symbols become the first of them. `size` parts frames that nothing else does."""
    width, height = size or (0, 0)
    as_one = str.maketrans(dict.fromkeys(alive, alive[:1]))
    lines = with_plain_borders([Line(number, text.translate(as_one)) for number, text in output.lines])
    symbols = find_symbols(lines)
    if not symbols:
        raise output.too_few("no frames", "print each generation as rows of two symbols, such as # and .")
    rows = Rows(lines, symbols, output)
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
    """A dividing line may look like a row. But if only the last run does, it is an unfinished frame."""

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
    columns = {column for row in rows for column, cell in enumerate(row) if cell == symbol}
    first = min(columns, default=0)
    pitch = math.gcd(*(column - first for column in columns)) or 1
    width = max(map(len, rows), default=0)
    return [[row.ljust(width)[first % pitch :: pitch] for row in frame] for frame in frames]
