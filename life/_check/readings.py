"""Reads the frames and the seed, and chooses among the readings that the text leaves open.

Two symbols side by side may be one cell, a ring of live cells may be a border, and blanks hide where a field
ends. The rule usually shows which is meant. If the likeliest reading is wrong and another is right, the
program may be either, and that is an error.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import TYPE_CHECKING

import numpy as np

from life._binding import formats
from life._binding.calls import ignore
from life._binding.formats import Request, Seed
from life._binding.rules import LIFE
from life._binding.values import Settings
from life._check.frames import BLANK, LEAST_SIDE, MOST_PADDING, Frames, Size, find_frames
from life._check.mistakes import Cells, Standard, find_mistake
from life._check.output import MAX_BYTES, Output
from life._errors import SeedError, TooBigError
from life._universe.universe import Universe

if TYPE_CHECKING:
    from life._binding.calls import Notes

LINE_SYMBOLS = "-_~"  # of dead cells that could as well be a dividing line


def read_rows(rows: list[str], alive: str | None) -> Cells:
    """Has the board reader read plain rows of one length."""
    seed = Seed("\n".join(rows).encode(errors="surrogateescape"))
    request = Request(width=len(rows[0]), height=len(rows), format="board", alive=alive)
    return np.asarray(Universe._of(formats.load(seed, request, Settings(), ignore)), bool)


def live_box(cells: Cells) -> tuple[slice, slice]:
    """The rows and columns that hold the live cells of a frame."""
    rows, cols = np.nonzero(cells)
    return np.s_[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1] if rows.size else np.s_[0:0, 0:0]


def cropped(cells: Cells) -> Cells:
    return cells[live_box(cells)]


@dataclass(frozen=True)
class Reader:
    output: Output
    alive: str
    size: Size | None
    seed_size: Size | None  # of the seed's picture, which may or may not be the whole field
    standard: Standard
    notes: Notes

    def read(self, frames: Frames) -> tuple[Cells, str]:
        """The cells, and the live symbol."""
        rows = [row for frame in frames.rows for row in frame]
        live = self._live_symbol(frames.symbols, rows)
        dead = frames.symbols.replace(live, "") or BLANK
        if set("".join(rows)) == {live}:
            raise self.output.error(0, "all the cells look alike: live ones need a symbol, not just a colour")
        if min(len(rows[0]), len(frames.rows[0])) < LEAST_SIDE:
            raise self.output.error(0, f"found no frames of {LEAST_SIDE}x{LEAST_SIDE} cells or more")
        # In a board, some dead symbols would mean more: blanks may be margins, and `!` starts a comment.
        drawn = [row.replace(dead, "-" if live != "-" else ".") for row in rows]
        cells = read_rows(drawn, live).reshape(len(frames.rows), -1, len(rows[0]))
        cells = self._undoubled(self._unboxed(cells, live))
        if self.size:
            cells = self._field_of_size(cells, self.size, dead, frames.is_trimmed)
        elif dead == BLANK:
            cells = self._field_among_blanks(cells, frames.is_trimmed)
        if not self.standard.is_met(cells):
            if dead == BLANK:
                self._check_columns(cells, frames.unsure_line)
            else:
                self._try_other_readings(cells, dead)
        return cells, live

    def _live_symbol(self, symbols: str, rows: list[str]) -> str:
        if self.alive and self.alive[0] not in symbols:
            raise self.output.error(0, f"the frames are drawn with {symbols!r}, unlike --alive")
        if self.alive or len(symbols) == 1:
            return (self.alive or symbols)[0]
        mixed = (row for row in rows if len(set(row)) > 1)
        sample = list(islice(mixed, 1)) or sorted(set(rows))
        try:
            return sample[0][0] if read_rows(sample, None)[0, 0] else symbols.replace(sample[0][0], "")
        except SeedError:
            cause = f"either {symbols[0]!r} or {symbols[1]!r} could be alive: say which with --alive"
            raise self.output.error(0, cause) from None

    def _unboxed(self, cells: Cells, live: str) -> Cells:
        """Drops a ring that is always alive. If the first frame is full, the ring is cells that are stuck."""
        ring = np.ones(cells.shape[1:], bool)
        ring[1:-1, 1:-1] = False
        is_box = cells[:, ring].all() and not cells[0].all() and cells[:, ~ring].any()
        if not is_box or self.size == (cells.shape[2], cells.shape[1]):
            return cells
        self.notes(f"took the {live!r} round every frame for a border; --size says otherwise")
        return cells[:, 1:-1, 1:-1]

    def _undoubled(self, cells: Cells) -> Cells:
        """Reads `##` as one cell if all come in pairs. Blocks do too, but are right as they stand."""
        spare = cells.shape[2] % 2 and not cells[..., -1].any()  # a blank that ends each row
        left, right = cells[..., : cells.shape[2] - spare : 2], cells[..., 1::2]
        if not np.array_equal(left, right) or (cells == cells[..., :1]).all():
            return cells
        if self.size[0] == cells.shape[2] if self.size else self.standard.is_met(cells):
            return cells
        self.notes("read each two symbols side by side as one cell")
        return left

    def _field_of_size(self, cells: Cells, size: Size, dead: str, is_trimmed: bool) -> Cells:
        height, width = cells.shape[1:]
        has_lines = dead in LINE_SYMBOLS and width == size[0] and height - size[1] <= 2 * MOST_PADDING
        may_differ = dead == BLANK or has_lines or (width, height) == size
        fields = list(_fields(cells, [size], is_trimmed)) if may_differ else []
        if not fields:
            raise self.output.error(0, f"the frames are {width}x{height}, unlike --size")
        return max(fields, key=self.standard.right_steps)

    def _field_among_blanks(self, cells: Cells, is_trimmed: bool) -> Cells:
        height, width = cells.shape[1:]
        widths = [*range(width, width - 2 * MOST_PADDING - 1, -1), *[width + 1] * is_trimmed]
        heights = range(height, height - 2 * MOST_PADDING * is_trimmed - 1, -1)
        sizes = [size for size in [self.seed_size] if size and size[0] >= min(widths) and size[1] in heights]
        if sizes and (as_seed := list(_fields(cells, sizes, is_trimmed))):
            return max(as_seed, key=self.standard.right_steps)
        right_steps = self.standard.right_steps(cells)
        fields = (
            [] if self.standard.is_met(cells) else _fields(cells, list(product(widths, heights)), is_trimmed)
        )
        for field in fields:
            if self.standard.is_met(field[: right_steps + 2]):
                size = f"{field.shape[2]}x{field.shape[1]}"
                cause = f"a frame is wrong as {width}x{height} and right as {size}: give the true --size"
                raise self.output.error(0, f"blanks hide where the field ends, and {cause}")
        if is_trimmed:
            self.notes("blanks hide where the field ends, so its size is a guess; --size gives it")
        return cells

    def _check_columns(self, cells: Cells, unsure_line: int) -> None:
        """Frames among blanks may be wrong only because their columns were miscounted."""
        if unsure_line and any(not run.wrong_cells()[:, 2:-2].any() for run in self.standard.runs(cells)):
            raise self.output.error(unsure_line, "a row is joined to other text: end that text's line")
        used = np.unique(np.nonzero(cells)[2])
        if len(used) >= LEAST_SIDE and np.diff(used).min() > 1:
            raise self.output.error(0, "the columns are unevenly spaced: print a symbol for dead cells too")

    def _try_other_readings(self, cells: Cells, dead: str) -> None:
        """Wrong frames may be right with the symbols swapped, or without a row that is a dividing line."""
        if not self.alive and self.standard.is_met(~cells):
            raise self.output.error(0, f"the frames are right only if {dead!r} is alive: say so with --alive")
        for name, line, rest in ("first", cells[:, 0], cells[:, 1:]), ("last", cells[:, -1], cells[:, :-1]):
            if dead in LINE_SYMBOLS and not self.size and not line.any() and self.standard.is_met(rest):
                cause = f"the frames are right only if the {name} row of each is a dividing line"
                raise self.output.error(0, f"{cause}: give the true --size")


def _fields(cells: Cells, sizes: list[Size], is_trimmed: bool) -> Iterator[Cells]:
    """Every field of these sizes that holds all the live cells, and starts near the corner."""
    rows, cols = live_box(np.logical_or.reduce(cells))
    spare = max(width for width, _ in sizes) if is_trimmed else 0
    cells = np.pad(cells, [(0, 0), (0, 0), (0, spare)])
    tops, lefts = (range(min(side.start, MOST_PADDING) + 1) for side in (rows, cols))
    for (width, height), top, left in product(sizes, tops, lefts):
        field = cells[:, top : top + height, left : left + width]
        holds_all = top + height >= rows.stop and left + width >= cols.stop
        if holds_all and field.shape[1:] == (height, width) and min(width, height) >= LEAST_SIDE:
            yield field


# ---- The seed ----


def rule_of_seed(seed: Seed | None) -> str:
    try:
        return formats.load(seed, Request(), Settings(), ignore).info().rule
    except SeedError:  # a board may open only with the frames' size and symbols, and it has no rule
        return LIFE


def picture_of(seed: Seed | None) -> Frames | None:
    """The seed as a frame, if it is drawn like one."""
    if seed is None or len(seed.data) > MAX_BYTES:
        return None
    try:
        found = find_frames(Output(bytes(seed.data), "", ""), "", None)
    except (SeedError, TooBigError):
        return None
    return found if len(found.rows) == 1 else None


def read_seed(seed: Seed, alive: str | None, shape: tuple[int, ...] | None, notes: Notes) -> Cells:
    """On a field of that shape, or else the plane."""
    height, width = shape or (None, None)
    request = Request(width=width, height=height, edges="dead" if shape else "plane", rule=LIFE, alive=alive)
    return np.asarray(Universe._of(formats.load(seed, request, Settings(), notes)), bool)


def place_seed(seed: Cells, first: Cells, standard: Standard, notes: Notes) -> tuple[Cells, int]:
    """The seed where the program put it, and the generation of the first frame: 0 or 1."""
    runs = standard.runs(np.stack([seed, first]))
    followers = [(0, seed), *((1, run.expected()[0]) for run in runs)]
    for generation, cells in followers:
        if np.array_equal(cells, first):
            return seed, generation
    for generation, cells in followers:
        if np.array_equal(cropped(cells), cropped(first)):
            down, right = (
                int(a.start - b.start) for a, b in zip(live_box(first), live_box(cells), strict=True)
            )
            notes(f"the program puts the seed {down:+} rows and {right:+} columns from where `life` does")
            return np.roll(seed, (down, right), (0, 1)), generation
    if find_mistake(runs):
        return seed, 1
    nearest, _ = min(followers, key=lambda follower: np.count_nonzero(follower[1] != first))
    notes(f"the first frame is neither the seed nor what follows it: it is nearer to generation {nearest}")
    return seed, nearest
