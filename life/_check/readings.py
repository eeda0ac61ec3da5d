"""Lists the ways in which frames of one size can be read as cells, with the likeliest first.

Either symbol may be the live one. A cell may take several columns. A line that never changes may be a border,
blanks hide where a field ends, and nothing need part the frames. The rule shows which is meant. No reading
leaves out a cell that ever changes, so none can hide a wrong one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np

from life._arrays.step import step
from life._binding import formats
from life._binding.calls import ignore
from life._binding.formats import Request, Seed
from life._binding.values import Settings
from life._check.frames import CUT_NOTE, MAX_CELLS, Frames
from life._check.mistakes import Cells, Standard
from life._check.output import View
from life._check.rows import BLANK, LEAST_SIDE, Size
from life._errors import SeedError, TooBigError
from life._universe.universe import Universe

LINE_SYMBOLS = "-_~"  # of dead cells that could as well be a dividing line
MOST_PADDING = 2  # lines on one side of a frame that may be no part of it
MOST_PITCH = 8  # columns to a cell
LEAST_BORDER = 5  # live cells in a line, which no frame keeps for long
MOST_HEIGHT, SAMPLE_ROWS = 300, 1500  # in the search for frames that nothing parts
LIKELY_OVERLAP = 0.6  # between such frames and what the rule gives


@dataclass(frozen=True)
class Reading:
    cells: Cells  # a stack of frames
    live: str
    titles: list[str]
    notes: tuple[str, ...] = ()
    is_guess: bool = False  # so it counts only if it is right, or shows a known mistake
    has_margin: bool = False  # spaced cells start with a blank, so they may end with one too many
    doubt: str = ""  # why it may be right only by leaving out cells that are stuck

    def but(self, cells: Cells, note: str = "", *, is_guess: bool = False, doubt: str = "") -> "Reading":
        notes = (*self.notes, note) if note else self.notes
        is_guess, doubt = self.is_guess or is_guess, self.doubt or doubt
        return replace(self, cells=cells, notes=notes, is_guess=is_guess, doubt=doubt)


def ever_alive(cells: Cells, axis: int = 0) -> Cells:
    """In any frame of a stack, or in any row of a frame."""
    return np.asarray(cells.any(axis=axis))


def live_box(cells: Cells) -> tuple[slice, slice]:
    """The rows and columns that hold the live cells of a frame."""
    rows, cols = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    return np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1] if rows.size else np.s_[0:0, 0:0]


def cropped(cells: Cells) -> Cells:
    return cells[live_box(cells)]


def overlap(one: Cells, other: Cells) -> float:
    """The share of their live cells that two frames have in common."""
    return int(np.count_nonzero(one & other)) / max(int(np.count_nonzero(one | other)), 1)


def as_cells(frames: list[list[str]], live: str) -> Cells:
    """Short rows and frames are filled out with dead cells."""
    height = max(map(len, frames))
    width = max(max(map(len, rows), default=0) for rows in frames)
    if any(len(rows) < height or min(map(len, rows), default=0) < width for rows in frames):
        frames = [[row.ljust(width, "\0") for row in rows + [""] * (height - len(rows))] for rows in frames]
    text = "".join(map("".join, frames)).replace("\1", "\0").replace(live, "\1")
    cells: Cells = np.frombuffer(text.encode("ascii", "replace"), np.uint8) == 1
    return cells.reshape(len(frames), height, width)


def live_symbols(symbols: str, rows: Iterator[str], alive: str, view: View) -> list[tuple[str, bool]]:
    """Each symbol that may be the live one, and whether that is a guess: the board reader takes the other."""
    if alive and alive[0] not in symbols:
        raise view.error(None, f"the frames are drawn with {symbols!r}, unlike --alive")
    if alive or len(symbols) == 1:
        return [((alive or symbols)[0], False)]
    sample = next((row for row in islice(rows, SAMPLE_ROWS) if len(set(row)) > 1), symbols * 2)
    request = Request(width=len(sample), height=1, format="board")
    try:
        handle = formats.load(Seed(sample.encode(errors="surrogateescape")), request, Settings(), ignore)
    except SeedError:
        return [(symbol, False) for symbol in symbols]
    live = sample[0] if Universe._of(handle)[0, 0] else symbols.replace(sample[0], "")
    return [(live, False), (symbols.replace(live, ""), True)]


@dataclass(frozen=True)
class Reader:
    found: Frames
    alive: str
    size: Size | None
    seed_size: Size | None  # of the seed's picture, which may or may not be the whole field
    standard: Standard

    def readings(self) -> Iterator[Reading]:
        frames = [frame.rows for frame in self.found.frames]
        titles = [frame.title for frame in self.found.frames]
        symbols, view = self.found.symbols, self.found.view
        if self.size and len(frames) * math.prod(self.size) > MAX_CELLS:
            raise TooBigError(f"with that --size, the frames are over the limit of {MAX_CELLS:,} cells")
        choices = live_symbols(symbols, (row for rows in frames for row in rows), self.alive, view)
        if len(symbols) == 1 and not (self.alive or self.found.is_trimmed):
            choices.append((BLANK, True))
        for live, is_guess in choices:
            cells = as_cells(frames, live)
            if cells.all() and live == choices[0][0] and (len(symbols) == 1 or not is_guess):
                raise view.error(None, "all the cells look alike: give the live ones a symbol of their own")
            note = f"the frames follow the rule only with {view.name(live)} alive; --alive says otherwise"
            first = Reading(cells, live, titles).but(cells, note * is_guess, is_guess=is_guess)
            dead = symbols.replace(live, "") or BLANK
            for whole in self._parted(first, dead):
                for inner in self._without_borders(whole):
                    for packed in self._packed(inner, dead):
                        fields = self._among_blanks(packed) if dead == BLANK else self._drawn(packed, dead)
                        yield from (each for each in fields if min(each.cells.shape[1:]) >= LEAST_SIDE)

    def _parted(self, reading: Reading, dead: str) -> Iterator[Reading]:
        """One tall frame may be many, with nothing between them."""
        tall = reading.cells[0]
        if len(reading.cells) == 1:
            heights = dict(self._periods(next(self._packed(reading, dead)).cells[0]))
            for size in filter(None, [self.seed_size, self.size]):
                is_likely = size is self.size and not self.found.is_trimmed
                heights = {size[1]: False} | heights | {size[1]: is_likely or heights.get(size[1], False)}
            for height, is_likely in heights.items():
                count, rest = divmod(len(tall), height)
                if self.found.is_trimmed and 0 < height - rest <= MOST_PADDING:  # blank lines between frames
                    tall, count, rest = np.pad(tall, [(0, height - rest), (0, 0)]), count + 1, 0
                note = CUT_NOTE * bool(tall[count * height :].any())
                if count > 1:
                    cells = tall[: count * height].reshape(count, height, -1)
                    yield replace(reading, titles=[""] * count).but(cells, note, is_guess=not is_likely)
                tall = reading.cells[0]
        yield reading

    def _periods(self, tall: Cells) -> list[tuple[int, bool]]:
        """The two distances at which rows look most like what follows those above, and whether very like."""
        rows = tall[:SAMPLE_ROWS]
        if min(rows.shape) < LEAST_SIDE:
            return []
        later = step(rows, 1, edges="dead", rule=self.standard.rule)
        heights = range(LEAST_SIDE, min((len(rows) + MOST_PADDING) // 2, MOST_HEIGHT) + 1)
        alike = {height: overlap(later[:-height], rows[height:]) for height in heights}
        best = sorted(alike, key=lambda height: -alike[height])[:2]
        best += [part for height in best[:1] for part in heights if height % part == 0 and alike[part] > 0.3]
        return [(height, height == best[0] and alike[height] > LIKELY_OVERLAP) for height in best]

    def _without_borders(self, reading: Reading) -> Iterator[Reading]:
        """If the first frame is full, a line that is always alive is cells that are stuck."""
        cells = reading.cells
        if len(cells) > 1 and not cells[0].all():
            always, ever = np.asarray(cells.all(axis=0)), ever_alive(cells)
            rows = _inside_borders(always, ever)
            cols = _inside_borders(always[rows].T, ever[rows].T, is_whole=True)
            if (inner := cells[:, rows, cols]).shape != cells.shape and inner.any():
                live = self.found.view.name(reading.live)
                yield reading.but(inner, f"took a line of {live} beside every frame for a border")
                reading = reading.but(cells, is_guess=self.size != (cells.shape[2], cells.shape[1]))
        yield reading

    def _packed(self, reading: Reading, dead: str) -> Iterator[Reading]:
        """With one column and one row for each cell. A sparse pattern may only seem to be spaced out."""
        ever = ever_alive(reading.cells)
        is_blank = dead == BLANK
        across = _spacings(reading.cells, ever_alive(ever), is_blank)
        down = _spacings(reading.cells.swapaxes(1, 2), ever_alive(ever, 1), is_blank)
        spacings = list(product(across, down))
        is_still = len(reading.cells) > 1 and bool((reading.cells == reading.cells[0]).all())
        for place, (cols, rows) in enumerate(spacings[:: -1 if is_still else 1]):  # blocks only look doubled
            note = "read each run of like symbols as one cell" * (not is_blank and cols.step * rows.step > 1)
            is_guess = place > 0 and not is_still and not self.size
            packed = reading.but(reading.cells[:, rows, cols], note, is_guess=is_guess)
            yield replace(packed, has_margin=bool(cols.start))

    def _drawn(self, reading: Reading, dead: str) -> Iterator[Reading]:
        """The field is as drawn, unless a dead row at its top or bottom is a dividing line."""
        cells = reading.cells
        height, width = cells.shape[1:]
        rows, _ = live_box(ever_alive(cells))
        most = MOST_PADDING * (dead in LINE_SYMBOLS)
        for top, bottom in product(range(most + 1), repeat=2):
            is_dead = rows.stop == 0 or (top <= rows.start and height - bottom >= rows.stop)
            if is_dead and self.size in (None, (width, height - top - bottom)):
                side = "first" if top else "last"
                doubt = f"the frames are right only if the {side} row of each is a dividing line"
                is_guess = top + bottom > 0 and not self.size
                yield reading.but(cells[:, top : height - bottom], is_guess=is_guess, doubt=doubt * is_guess)

    def _among_blanks(self, reading: Reading) -> Iterator[Reading]:
        """Any field that holds the live cells. Only how near its edges come to them matters."""
        cells, is_trimmed = reading.cells, self.found.is_trimmed
        height, width = cells.shape[1:]
        rows, cols = live_box(ever_alive(cells))
        size = self.size or self._size_of_seed(rows, cols, (width, height))
        tops = _extents(rows, height, size and size[1], is_trimmed)
        lefts = _extents(cols, width, size and size[0], is_trimmed)
        by_rank = sorted(product(tops, lefts), key=lambda both: tops.index(both[0]) + lefts.index(both[1]))
        for (top, bottom), (left, right) in by_rank:
            field = np.zeros((len(cells), bottom - top, right - left), bool)
            shown = cells[:, top:bottom, left:right]
            field[:, : shown.shape[1], : shown.shape[2]] = shown
            is_shown = not is_trimmed and field.shape == cells.shape
            note = "blanks hide where the field ends, so its size is a guess; --size gives it"
            margins = top, height - bottom, left, width - right
            # One line of blanks may be cells that are never updated, but not as in `| row |`.
            is_padding = margins == (0, 0, 1, 1) or (reading.has_margin and margins == (0, 0, 0, 1))
            is_thin = not (size or is_trimmed or is_padding) and 1 in margins
            doubt = f"the frames are right only as {right - left}x{bottom - top}, without a line of blanks"
            yield reading.but(field, note * (not size and not is_shown), doubt=doubt * is_thin)

    def _size_of_seed(self, rows: slice, cols: slice, shown: Size) -> Size | None:
        """If the field could be just that."""
        if not self.seed_size:
            return None
        width, height = self.seed_size
        holds_all = rows.stop - rows.start <= height and cols.stop - cols.start <= width
        is_near = all(
            0 <= side - own <= 2 * MOST_PADDING for side, own in zip(shown, self.seed_size, strict=True)
        )
        return self.seed_size if holds_all and (is_near or self.found.is_trimmed) else None


def _inside_borders(always: Cells, ever: Cells, is_whole: bool = False) -> slice:
    """The rows between the outermost, if those are lines that never change: solid, or evenly dotted."""

    def is_border(row: int) -> bool:
        marks = np.flatnonzero(always[row])
        is_line = len(marks) >= min(LEAST_BORDER, always.shape[1]) and len(set(np.diff(marks))) == 1
        is_long = len(marks) >= always.shape[1] if is_whole else is_line
        return is_long and np.array_equal(always[row], ever[row])

    used = np.flatnonzero(ever.any(axis=1))
    if len(used) < LEAST_SIDE:
        return slice(None)
    return slice(used[0] + 1 if is_border(used[0]) else None, used[-1] if is_border(used[-1]) else None)


def _spacings(cells: Cells, is_used: Cells, is_blank: bool) -> list[slice]:
    """Each choice of every so many columns from which the others follow, by being dead or the same."""
    used = np.flatnonzero(is_used)
    found = []
    is_varied = len(used) > 1 and (cells != cells[..., :1]).any()
    for pitch in range(min(MOST_PITCH, len(is_used) // 2) if is_varied else 1, 1, -1):
        first = int(used[0]) % pitch
        thickness = int(((used - first) % pitch).max()) + 1
        is_sparse = is_blank and len(used) > thickness and (thickness < pitch or len(used) >= 2 * pitch)
        if is_sparse or (not is_blank and first == 0 and thickness == pitch and len(is_used) % pitch == 0):
            starts = np.arange(first, used[-1] + 1, pitch)
            is_whole = starts[-1] + thickness <= len(is_used)
            if is_whole and all(
                np.array_equal(some[..., starts], some[..., starts + offset])
                for some in (cells[:1], cells)
                for offset in range(1, thickness)
            ):
                found.append(slice(first, len(is_used) - thickness + 1, pitch))
    return [*found, slice(None, None, 1)]


def _extents(live: slice, shown: int, side: int | None, is_trimmed: bool) -> list[tuple[int, int]]:
    """Where a field may start and stop along one axis."""
    start, stop = int(live.start), int(live.stop)
    if side:
        last = start if is_trimmed else min(start, max(shown - side, 0))
        starts = [at for at in (0, 1, start, stop - side, start - 1) if max(stop - side, 0) <= at <= last]
        is_near = is_trimmed or shown + 1 >= side
        return [(at, at + side) for at in dict.fromkeys(starts) if is_near]
    stops = (shown, stop, stop + MOST_PADDING) if is_trimmed else (shown, stop)
    is_boxed = start == 1 and stop < shown and not is_trimmed  # by a border that is not read
    boxed = [(1, shown - 1)] * is_boxed
    return list(dict.fromkeys([(0, shown), *boxed, *product((0, start), stops)]))
