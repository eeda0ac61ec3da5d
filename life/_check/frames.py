"""Groups a view's rows into frames.

What stands between two rows is a gap. Text beside a row is the least of gaps; then come empty or ruled lines,
by their number; and then a line of words or a new page. The frames are parted by the least gap that leaves
them whole, so a grid, double spacing and a panel at the side need no code each. No row is ever left out, but
for a dividing line that looks like one, and a last frame that was cut off.
"""

import math
import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass, replace
from itertools import compress, groupby, pairwise
from typing import NamedTuple

from life._check.output import BREAK, MAX_BYTES, View
from life._check.rows import (
    BLANK,
    LEAST_SIDE,
    STRIPPED,
    Piece,
    RowFinder,
    Size,
    Text,
    find_symbols,
    plain_lines,
    squeezed,
)
from life._errors import TooBigError, located

BESIDE, WORDS = 1, 1000  # the least gap and the greatest
MAX_CELLS = MAX_BYTES  # only rows that leave out their last blanks can come to more
CUT_NOTE = "left out the last frame, which is unfinished"
LETTER = re.compile(r"[^\W_]")
NUMBER = re.compile(r"\d+")


class Frame(NamedTuple):
    rows: list[str]
    at: int  # the index of its first line
    title: str  # all the text since the frame before
    gap: int

    @property
    def is_blank(self) -> bool:
        return not any(map(str.strip, self.rows))

    @property
    def size(self) -> Size:
        return max(map(len, self.rows), default=0), len(self.rows)


@dataclass(frozen=True)
class Frames:
    """With one symbol, the dead cells are blank."""

    frames: list[Frame]
    symbols: str
    view: View
    is_trimmed: bool  # rows end at their last live cell, so the output does not show the field's size
    unsure_line: int | None  # of a row whose blank cells may have been miscounted beside a prompt
    is_cut: bool = False  # an unfinished last frame was left out
    is_open: bool = False  # the last frame may be unfinished, though it has its full size


def form_of(title: str) -> str:
    """What titles that differ only in their numbers have in common."""
    return " ".join(NUMBER.sub("", title).split())


def find_frames(view: View, alive: str = "", size: Size | None = None) -> Frames:
    """`size` shows where to fold lines that the terminal was to wrap."""
    lines = plain_lines(view, alive)
    symbols = find_symbols(lines)
    if not symbols:
        raise view.too_few("no frames", "print each generation as rows of two symbols, such as # and .")
    finder = RowFinder(lines, symbols, view, size)
    blocks, ending = _blocks(finder.pieces(), finder, view)
    frames = _joined(blocks, _least_gap(blocks, finder.is_trimmed), finder.is_trimmed)
    if finder.is_trimmed:
        frames = _levelled(frames, view, symbols)
        sizes = [frame.size for frame in frames]
        if len(frames) * math.prod(map(max, zip(*sizes, strict=True))) > MAX_CELLS:
            raise TooBigError(
                located(view.source, 0, f"the frames are over the limit of {MAX_CELLS:,} cells")
            )
    elif len(frames) > 1:
        frames = _parted(frames, size)
    found = Frames(frames, symbols, view, finder.is_trimmed, finder.unsure_line())
    return _with_its_end(found, is_last=not LETTER.search(ending))


def _with_its_end(found: Frames, is_last: bool) -> Frames:
    """The last frame may have been cut off, unless words follow it. On a screen they may be old ones."""
    frames, view = found.frames, found.view
    is_short = is_last and len(frames) > 1 and len(frames[-1].rows) < len(frames[-2].rows)
    if is_short and not found.is_trimmed and frames[-1].size[0] == frames[-2].size[0]:
        return replace(found, frames=frames[:-1], is_cut=True)
    if view.is_redrawn:
        return replace(found, is_open=view.is_open)
    return replace(found, is_open=found.is_trimmed and is_last and (view.is_open or is_short))


def _runs(lines: list[tuple[Piece, ...]], is_trimmed: bool) -> list[tuple[int, list[str] | Text]]:
    """Rows of one width that follow one another, and the texts, each with the index of its first line."""
    runs: list[tuple[int, list[str] | Text]] = []
    rows: list[str] = []
    for at, pieces in enumerate(lines):
        for piece in pieces:
            if not isinstance(piece, str):
                rows = []
                runs.append((at, piece))
            elif rows and (is_trimmed or len(piece) == len(rows[0])):
                rows.append(piece)
            else:
                rows = [piece]
                runs.append((at, rows))
    return runs


def _blocks(lines: list[tuple[Piece, ...]], finder: RowFinder, view: View) -> tuple[list[Frame], str]:
    """The runs of rows, each with the gap above it; and the text after the last."""
    runs = _runs(lines, finder.is_trimmed)
    heights = [len(run) for _, run in runs if isinstance(run, list)]
    is_spaced = 2 * heights.count(1) > sum(heights)  # so a row by itself is no dividing line
    blocks: list[Frame] = []
    texts: list[str] = []
    gap = WORDS
    for place, (at, run) in enumerate(runs):
        if isinstance(run, list):
            near = [other for _, other in runs[max(place - 1, 0) : place + 2] if other is not run]
            if at == len(lines) - 1 and view.is_open and len(run[0]) < finder.width and not finder.is_trimmed:
                break  # a row that was cut off
            if not _is_text(run, near, finder, is_spaced):
                blocks.append(Frame(run, at, "\n".join(texts), min(gap, WORDS)))
                texts, gap = [], 0
                continue
        for text, is_beside in [run] if isinstance(run, Text) else map(Text, run):
            is_words = text == BREAK or LETTER.search(text)
            gap = max(gap, BESIDE) if is_beside else WORDS if is_words else max(gap, BESIDE) + 1
            texts.append(text)
    return blocks, "\n".join(texts)


def _is_text(rows: list[str], near: list[list[str] | Text], finder: RowFinder, is_spaced: bool) -> bool:
    """Whether lines in the cells' symbols are a dividing line, a counter or the like."""
    width = len(rows[0])
    if finder.is_trimmed:
        return False
    if len(rows) >= LEAST_SIDE:
        return width < LEAST_SIDE or (width != finder.width and not "".join(rows).strip())
    is_solid = len(set("".join(rows))) <= 1
    if width == finder.width:
        has_side = any(isinstance(other, Text) and other.is_beside for other in near)
        return is_solid and len(rows) == 1 and not is_spaced and not has_side
    return is_solid or width <= max(finder.width / 2, LEAST_SIDE)


def _least_gap(blocks: list[Frame], is_trimmed: bool) -> int:
    for gap in sorted({block.gap for block in blocks[1:]} - {0}):
        heights = [len(frame.rows) for frame in _joined(blocks, gap, is_trimmed)]
        if gap == BESIDE:
            is_whole = len(set(heights[:-1])) == 1 and heights[0] >= max(LEAST_SIDE, heights[-1])
        else:
            is_whole = 2 * sum(height for height in heights if height >= LEAST_SIDE) > sum(heights)
        if is_whole:
            return gap
    return WORDS


def _joined(blocks: list[Frame], gap: int, is_trimmed: bool) -> list[Frame]:
    """Joins the blocks that a lesser gap parts. Text within a frame is added to its title."""
    groups: list[list[Frame]] = []
    for block in blocks:
        is_alike = groups and (is_trimmed or len(block.rows[0]) == len(groups[-1][0].rows[0]))
        if is_alike and block.gap < gap:
            groups[-1].append(block)
        else:
            groups.append([block])
    return [
        group[0]._replace(
            rows=[row for block in group for row in block.rows],
            title="\n".join(block.title for block in group),
        )
        for group in groups
    ]


def _parted(frames: list[Frame], size: Size | None) -> list[Frame]:
    """Nothing may part the first two frames, when something parts the others. The size parts any."""
    usual, count = Counter(len(frame.rows) for frame in frames).most_common(1)[0]
    if not size and not (count > 1 and usual >= LEAST_SIDE and len(frames[0].rows) == 2 * usual):
        return frames
    height = size[1] if size else usual
    parts = []
    for frame in frames:
        tall = len(frame.rows)
        step = height if tall >= 2 * height else tall
        for top in range(0, tall, step):
            parts.append(Frame(frame.rows[top : top + step], frame.at, "" if top else frame.title, 0))
    return parts


def _empty_frames(frames: list[Frame], lively: list[Frame]) -> set[int]:
    """Empty lines are a frame if they are about as many as another's, and have its title."""
    forms = {form_of(frame.title) for frame in lively[1:] or lively}
    least = max(min(len(frame.rows) for frame in lively) - 2, LEAST_SIDE)
    return {frame.at for frame in frames if len(frame.rows) >= least and form_of(frame.title) in forms}


def _empty_pages(frames: list[Frame], view: View, live: str) -> set[int]:
    """A page with no live cell is a frame if it has the words of one that has some.

    One with nothing at all may be a screen that was cleared twice, unless several such end the output.
    """
    breaks = [at for at, line in enumerate(view.lines) if line == BREAK]
    pages = [list(page) for _, page in groupby(frames, lambda frame: bisect(breaks, frame.at))]
    has_life = [not all(frame.is_blank for frame in page) for page in pages]
    if all(has_life):
        return set()

    def words_on(page: list[Frame]) -> str:
        number = bisect(breaks, page[0].at)
        start, stop = breaks[number - 1] if number else 0, breaks[number] if number < len(breaks) else None
        return form_of(" ".join(view.lines[start:stop]).replace(live, ""))

    forms = set(map(words_on, compress(pages, has_life)))
    last = len(pages) - has_life[::-1].index(True)
    return {
        page[0].at
        for number, page in enumerate(pages)
        if not has_life[number] and words_on(page) in forms
        if words_on(page) or len(page[0].rows) >= LEAST_SIDE or last <= number <= len(pages) - LEAST_SIDE
    }


def _levelled(frames: list[Frame], view: View, live: str) -> list[Frame]:
    """Drops the runs of empty lines that are no frames, and lines the first frame up with the others."""
    lively = [frame for frame in frames if not frame.is_blank]
    if not lively:
        return []
    are_empty = _empty_pages(frames, view, live) if view.is_redrawn else _empty_frames(frames, lively)
    kept: list[Frame] = []
    skipped = ""
    for frame in frames:
        title = skipped + frame.title
        if not frame.is_blank or (kept and frame.at in are_empty):
            kept.append(frame._replace(title=title))
            skipped = ""
        else:
            skipped = title + "\n"
    heights = Counter(len(frame.rows) for frame in kept[1:-1] or kept[1:])
    if len(heights) == 1 and not view.is_redrawn:  # the empty lines above the first frame often differ
        first, spare = kept[0], len(kept[0].rows) - next(iter(heights))
        if spare > 0 and not "".join(first.rows[:spare]).strip():
            kept[0] = first._replace(rows=first.rows[spare:])
        elif spare < 0 and len(kept) > 2 and not any(frame.rows[0] for frame in kept[1:]):
            kept[0] = first._replace(rows=[""] * -spare + first.rows)
    return kept


def find_boxes(view: View, alive: str) -> tuple[list[list[str]], str]:
    """Every run of rows, whatever its size, and their symbols. A title that has none is an empty one's."""
    lines = plain_lines(view, alive)
    symbols = find_symbols(lines)
    cells = squeezed if len(symbols) == 2 else str.rstrip
    boxes: list[list[str]] = []
    title = None

    def is_row(line: str) -> bool:
        return bool(line or len(symbols) == 1) and not line.strip(symbols + BLANK)

    for are_rows, run in groupby(lines, is_row):
        texts = list(run)
        if not are_rows:
            forms = [form_of(text) for text in texts]
            boxes += [[] for _ in range(forms.count(title or BREAK) - 1)] if boxes else []
            title = title if boxes else next(filter(None, reversed(forms)), None)
        elif any(map(str.strip, texts)):
            boxes.append([cells(text) for text in texts])
    return boxes, symbols


def refuse_other_sizes(found: Frames) -> None:
    """Names the first frame that differs from the one before."""
    pairs = list(pairwise(found.frames))
    for above, frame in pairs:
        (width, height), (usual_width, usual_height) = frame.size, above.size
        if width != usual_width:
            cause = f"the frames differ in size: these rows are {width} wide, and others {usual_width}"
            if min(height, usual_height) < LEAST_SIDE and len(found.symbols) == 1:
                cause = STRIPPED
            elif height == 1:
                cause = f"this row has {width} cells, and others have {usual_width}"
            raise found.view.error(frame.at, cause)
    for above, frame in pairs:
        if len(frame.rows) != len(above.rows):
            cause = f"this one is {len(frame.rows)} high, and the one before is {len(above.rows)}"
            raise found.view.error(frame.at, f"the frames differ in size: {cause}")
