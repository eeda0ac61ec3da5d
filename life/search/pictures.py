"""Reads the pictures that a search is given: the known cells of generation 0, and templates."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from life._binding.formats import Request, Seed
from life._binding.handle import Handle
from life._binding.values import Settings
from life._errors import SeedError, TooBigError, located
from life._files.seeds import open_seed
from life._geometry import Cell, window_of
from life._sat.template import ALIVE, DEAD

MAX_CELLS = 100_000  # over all generations; a solver takes about 3 KB for each
MAX_PICTURE_BYTES = 40 * MAX_CELLS

LIVE_SYMBOLS, DEAD_SYMBOLS = "1#*OoXx@", "0.-_"
GAP = re.compile(r"[\s,]+")
PLAIN_ROW = re.compile(rf"[\s,?{re.escape(LIVE_SYMBOLS + DEAD_SYMBOLS)}]*")
POSITIONED = re.compile(rb"#(Life 1|P[ \t]+-?\d)")  # Life 1.05 and 1.06, which can look like pictures
NAME = re.compile(r"-?[^\W\d]\w*")


class Picture(NamedTuple):
    """From (0, 0). Each cell has a literal, as in a template; one that is left out is free."""

    width: int
    height: int
    frames: list[dict[Cell, int]]


class _Row(NamedTuple):
    line: int
    symbols: list[str]


def check_cells(width: int, height: int, generations: int) -> None:
    if width * height * generations > MAX_CELLS:
        raise TooBigError(
            f"the search is too large: {generations:,} generation{'s' * (generations > 1)} of "
            f"{width}x{height} would be more than {MAX_CELLS:,} cells"
        )


def read_known(seed: Seed) -> Picture:
    """Any other seed will do as well, with no free cells inside its bounds."""
    may_be_picture = len(seed.data) <= MAX_PICTURE_BYTES and not POSITIONED.search(seed.data)
    lines = _lines_of(seed, is_row) if may_be_picture else []
    rows, drawing = _rows_of(lines), "".join(text for _, text in lines)
    symbols = {symbol for row in rows for symbol in row.symbols}
    live = symbols - {*DEAD_SYMBOLS, "?"}
    faults = live - {*LIVE_SYMBOLS} | live & {"*" if symbols & {"0", "1"} else ""}  # some mean it as free
    is_ragged = len({len(text) - len(text.lstrip()) for _, text in lines if text}) > 1
    may_have_blank_cells = is_ragged or (live == symbols and GAP.search(drawing))
    if "?" not in drawing and (not symbols or faults or len(live) > 1 or may_have_blank_cells):
        seed.home = "plane"
        return known_cells_of(open_seed(seed, Request(), Settings()))
    for row in rows:
        for symbol in filter(faults.__contains__, row.symbols):
            raise _fault(
                seed, row, f"{symbol!r:.20} is no cell: write 1 for live, 0 for dead, and ? for free"
            )
    if len(live) > 1:
        raise _fault(seed, rows[0], f"{' and '.join(sorted(live))} cannot all be live: write 1, 0 and ?")
    if is_ragged:
        raise _fault(
            seed, rows[0], "the rows start in different columns: write 0 for a dead cell, not a blank"
        )
    width = max(len(row.symbols) for row in rows)
    check_cells(width, len(rows), 1)
    cells = {
        (x, y): ALIVE if symbol in live else DEAD
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row.symbols + ["0"] * (width - len(row.symbols)))
        if symbol != "?"
    }
    return Picture(width, len(rows), [cells])


def known_cells_of(handle: Handle) -> Picture:
    handle = handle.live()
    if handle.states() > 2 or not (bounds := handle.bounds()):
        raise SeedError("known cells need a pattern of two states, with at least one live cell")
    _, _, width, height = window = window_of(bounds)
    check_cells(width, height, 1)
    states = enumerate(handle.get_cells(window))
    return Picture(
        width, height, [{(at % width, at // width): ALIVE if state else DEAD for at, state in states}]
    )


def read_template(seed: Seed) -> Picture:
    """Generations are parted by blank lines. `-name` is the opposite of `name`."""
    if len(seed.data) > MAX_PICTURE_BYTES:
        raise TooBigError(located(seed.source, 0, f"a template has at most {MAX_PICTURE_BYTES:,} bytes"))
    runs = groupby(_rows_of(_lines_of(seed, lambda line: False)), key=lambda row: bool(row.symbols))
    grids = [list(rows) for is_drawn, rows in runs if is_drawn]
    if len(grids) < 2:
        fault = "a template needs two generations or more, with a blank line between them"
        raise SeedError(located(seed.source, 0, fault))
    width, height = len(grids[0][0].symbols), len(grids[0])
    check_cells(width, height, len(grids))
    literals = {"1": ALIVE, "0": DEAD, ".": DEAD, "-": DEAD}
    frames: list[dict[Cell, int]] = []
    for grid in grids:
        if len(grid) != height:
            raise _fault(
                seed, grid[0], f"this generation's height is {len(grid)}, and the first's is {height}"
            )
        frames.append({})
        for y, row in enumerate(grid):
            if len(row.symbols) != width:
                raise _fault(seed, row, f"this row's width is {len(row.symbols)}, and the first's is {width}")
            for x, symbol in enumerate(row.symbols):
                if symbol not in literals and NAME.fullmatch(symbol):
                    name, variable = symbol.removeprefix("-"), len(literals)
                    literals |= {name: variable, f"-{name}": -variable}
                if symbol in literals:
                    frames[-1][x, y] = literals[symbol]
                elif symbol not in ("?", "*"):
                    raise _fault(seed, row, f"{symbol!r:.20} is no cell: write 0, 1, ?, a name or -name")
    return Picture(width, height, frames)


def is_row(text: str) -> bool:
    return bool(PLAIN_ROW.fullmatch(text))


def _lines_of(seed: Seed, is_drawn: Callable[[str], bool]) -> list[tuple[int, str]]:
    """With their numbers, less the comments and any blank lines at either end.

    `is_drawn` tells a row that starts with # from a comment.
    """
    text = seed.data.decode("utf-8-sig", "replace")
    lines = [(number, line.rstrip().rstrip(",")) for number, line in enumerate(text.splitlines(), 1)]
    kept = [(at, line) for at, line in lines if not line.lstrip().startswith(("!", "#")) or is_drawn(line)]
    drawn = [index for index, (_, line) in enumerate(kept) if line]
    return kept[drawn[0] : drawn[-1] + 1] if drawn else []


def _rows_of(lines: list[tuple[int, str]]) -> list[_Row]:
    """Each character is a cell, unless there are spaces or commas between cells."""
    split = [_Row(at, list(filter(None, GAP.split(text)))) for at, text in lines]
    has_gaps = any(len(row.symbols) > 1 for row in split)
    return split if has_gaps else [_Row(at, list("".join(symbols))) for at, symbols in split]


def _fault(seed: Seed, row: _Row, text: str) -> SeedError:
    return SeedError(located(seed.source, row.line, text))
