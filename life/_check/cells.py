"""Turns frames of symbols into cells, and settles what the text alone leaves open."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from life._api.universe import Universe
from life._check.frames import MOST_PADDING, Frames, Size
from life._check.lines import Output
from life._check.mistakes import Cells, Standard
from life._check.symbols import BLANK, LEAST_SIDE
from life._core import formats
from life._core.calls import ignore
from life._core.formats import Request, Seed
from life._core.values import Settings
from life._errors import SeedError

if TYPE_CHECKING:
    from life._core.calls import Notes

LINE_SYMBOLS = "-_~"  # of dead cells that could as well be a dividing line


def read_board(rows: list[str]) -> Cells:
    """For packed rows of one length."""
    seed = Seed("\n".join(rows).encode(errors="surrogateescape"))
    request = Request(width=len(rows[0]), height=len(rows), format="board")
    return np.asarray(Universe._of(formats.load(seed, request, Settings(), ignore)), bool)


def live_box(cells: Cells) -> tuple[slice, slice]:
    """The rows and columns that hold the live cells of a frame."""
    rows, cols = np.nonzero(cells)
    return np.s_[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1] if rows.size else np.s_[:0, :0]


def cropped(cells: Cells) -> Cells:
    return cells[live_box(cells)]


@dataclass(frozen=True)
class Reader:
    """Where the likeliest reading goes wrong and another does not, the program may be either: an error."""

    output: Output
    alive: str
    size: Size | None
    seed_size: Size | None  # of the seed's picture, which may or may not be the whole field
    standard: Standard
    notes: Notes

    def read(self, frames: Frames) -> tuple[Cells, str]:
        """The cells, and the live symbol."""
        live = self._live_symbol(frames.symbols)
        dead = frames.symbols.replace(live, "") or BLANK
        rows = [row for frame in frames.rows for row in frame]
        if set("".join(rows)) == {live}:
            raise self.output.error(0, "all the cells look alike: live ones need a symbol, not just a colour")
        if min(len(rows[0]), len(frames.rows[0])) < LEAST_SIDE:
            raise self.output.error(0, f"found no frames of {LEAST_SIDE}x{LEAST_SIDE} cells or more")
        # The board reader could take a row in other symbols for a comment or a word.
        usual = str.maketrans(live + dead, "#-")
        cells = read_board([row.translate(usual) for row in rows]).reshape(len(frames.rows), -1, len(rows[0]))
        cells = self._undoubled(self._unboxed(cells, live))
        if self.size:
            cells = self._field_of_size(cells, self.size, dead, frames.is_trimmed)
        elif dead == BLANK:
            cells = self._field_among_blanks(cells, frames.is_trimmed)
        if dead != BLANK and not self.standard.is_met(cells):
            self._doubt(cells, dead)
        return cells, live

    def _live_symbol(self, symbols: str) -> str:
        if self.alive and self.alive[0] not in symbols:
            raise self.output.error(0, f"the frames are drawn with {symbols!r}, unlike --alive")
        if self.alive or len(symbols) == 1:
            return (self.alive or symbols)[0]
        first, second = symbols[0], symbols[1]
        try:
            return symbols[not read_board([first * 2 + second * 2] * 3)[0, 0]]
        except SeedError:
            cause = f"either {first!r} or {second!r} could be alive: say which with --alive"
            raise self.output.error(0, cause) from None

    def _unboxed(self, cells: Cells, live: str) -> Cells:
        """A full first frame shows that the ring is cells, which the program never updates."""
        ring = np.ones(cells.shape[1:], bool)
        ring[1:-1, 1:-1] = False
        is_box = cells[:, ring].all() and not cells[0].all() and cells[:, ~ring].any()
        if not is_box or self.size == (cells.shape[2], cells.shape[1]):
            return cells
        self.notes(f"took the {live!r} round every frame for a border; --size says otherwise")
        return cells[:, 1:-1, 1:-1]

    def _undoubled(self, cells: Cells) -> Cells:
        """Blocks alone can look doubled, but then they are right as they stand."""
        left, right = cells[..., ::2], cells[..., 1::2]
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

    def _doubt(self, cells: Cells, dead: str) -> None:
        """For frames that are wrong, and draw their dead cells."""
        if not self.alive and self.standard.is_met(~cells):
            raise self.output.error(0, f"the frames are right only if {dead!r} is alive: say so with --alive")
        for name, line, rest in ("first", cells[:, 0], cells[:, 1:]), ("last", cells[:, -1], cells[:, :-1]):
            if dead in LINE_SYMBOLS and not self.size and not line.any() and self.standard.is_met(rest):
                self.notes(f"if each frame's {name} row is only a dividing line, say so with --size")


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
