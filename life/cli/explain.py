"""`life explain`: shows why each cell lives or dies."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from life._analysis import fates
from life._analysis.fates import LEGEND, LETTERS
from life._binding.counting import Counting, Forecast, Outlook
from life._binding.handle import Handle
from life._errors import TooBigError
from life._geometry import Window, closed_to, window_of
from life._universe.universe import MAX_PRINTED_HEIGHT, MAX_PRINTED_WIDTH
from life.cli.arguments import Parser
from life.cli.console import UsageError, advance_with_progress, json_text
from life.cli.options import (
    SEED_HELP,
    add_generations,
    add_json,
    add_seed_options,
    open_universe,
    parse_coordinates,
)

Table = Sequence[Sequence[str]]

PAGE_WIDTH = 80
GAP = "   "
RULER_STEPS = (1, 2, 5, 10, 20, 50, 100)
PANELS: dict[str, Callable[[Outlook], str]] = {
    "cells": lambda cell: {0: "-", 1: "#"}.get(cell.state, str(cell.state)),
    "neighbours": lambda cell: str(cell.neighbours),
    "fates": lambda cell: LETTERS.get(cell.fate, "-"),
}


def _parse_place(text: str) -> tuple[int, ...]:
    return parse_coordinates(text, 2, "a cell: write ROW,COL, such as 3,14")


def make_parser() -> Parser:
    parser = Parser(
        "life explain [SEED]",
        "Shows each cell's count of live neighbours, and its fate in the next\n"
        f"generation: it is lonely or crowded and dies, survives, or is born.\n\n{SEED_HELP}",
        [
            "life explain glider",
            "life explain blinker --size 5x5 --edges dead -g 1",
            "life explain gosper_gun -g 10^12 --at 4,1",
            "life explain r_pentomino --rule HighLife --at -1,1 --json",
        ],
    )
    add_generations(parser, "advance N generations first (0 by default)", default=0)
    parser.option(
        "--at", "ROW,COL", "explain one cell in a sentence; rows and columns count from 0", _parse_place
    )
    add_json(parser)
    add_seed_options(parser)
    return parser


def main(words: list[str]) -> int:
    options = make_parser().parse(words)
    handle = open_universe(options)
    counting = Counting(handle)  # whatever can be refused is refused before a long run
    if options.at:
        _check_on_grid(handle, *options.at)
    else:
        _check_printable(*handle.size())
    advance_with_progress(handle, options.generations)
    if options.at:
        _explain_cell(Forecast(handle), *options.at, as_json=options.json)
    else:
        window = _window_to_show(handle, counting.reach)
        _check_printable(*window[2:])
        print((_all_as_json if options.json else _all_in_panels)(Forecast(handle), window))
    return 0


def _check_on_grid(handle: Handle, row: int, col: int) -> None:
    info = handle.info()
    for name, index, side in ("row", row, info.height), ("column", col, info.width):
        if side and not 0 <= index < side:
            raise UsageError(
                f"--at: {name} {index} is off the {info.space}, whose {name}s are 0 to {side - 1}"
            )


def _check_printable(width: int, height: int) -> None:
    for name, side, most in ("columns", width, MAX_PRINTED_WIDTH), ("rows", height, MAX_PRINTED_HEIGHT):
        if side > most:
            raise TooBigError(
                f"{side} {name} are too many to print, past {most}: --at ROW,COL explains one cell"
            )


def _window_to_show(handle: Handle, reach: tuple[int, int]) -> Window:
    """The whole of a finite side, and along an open one, as far as a cell can be born."""
    left, top, right, bottom = handle.bounds() or (0, 0, 0, 0)
    box = left - reach[0], top - reach[1], right + reach[0], bottom + reach[1]
    return window_of(closed_to(box, *handle.size()))


def _explain_cell(forecast: Forecast, row: int, col: int, *, as_json: bool) -> None:
    counting = forecast.counting
    if as_json:
        print(json_text(_facts(forecast.at(col, row), counting) | _note(counting)))
    else:
        print(fates.sentence(forecast, col, row), *fates.remarks(counting), sep="\n")


def _facts(cell: Outlook, counting: Counting) -> dict[str, Any]:
    states = {"state": cell.state, "next_state": cell.next_state} if counting.rule.states > 2 else {}
    return {"alive": cell.alive, "neighbours": cell.neighbours, "fate": cell.fate.value, **states}


def _note(counting: Counting) -> dict[str, str]:
    caveats = fates.caveats(counting)
    return {"note": " ".join(caveats)} if caveats else {}


def _all_as_json(forecast: Forecast, window: Window) -> str:
    rows = [[_facts(cell, forecast.counting) for cell in row] for row in forecast.within(window)]
    layers = {key: [[facts[key] for facts in row] for row in rows] for key in rows[0][0]}
    return json_text({"row": window[1], "col": window[0], **layers, **_note(forecast.counting)})


def _all_in_panels(forecast: Forecast, window: Window) -> str:
    handle, counting, (left, top, width, height) = forecast.present, forecast.counting, window
    bottom, right = top + height - 1, left + width - 1
    rows = forecast.within(window)
    panels = {title: [list(map(text_of, row)) for row in rows] for title, text_of in PANELS.items()}
    words = " ".join([*fates.summary(counting), *fates.remarks(counting)])
    lines = [
        f"Generation {handle.generation()}, population {handle.population()}",
        f"Rows {top} to {bottom} and columns {left} to {right} of the {handle.info().space}",
        "",
        *_lay_out(panels, top, left),
        "",
        f"{', '.join(LEGEND)}. --at ROW,COL explains one cell.",
        textwrap.fill(words, PAGE_WIDTH, break_on_hyphens=False),
    ]
    return "\n".join(lines)


# ---- Panels: several tables of the same cells, with their rows and columns numbered ----


def _lay_out(panels: Mapping[str, Table], top: int, left: int) -> list[str]:
    """Side by side if they fit the page, and else one below another. The keys are their titles."""
    first = next(iter(panels.values()))
    columns = range(left, left + len(first[0]))
    labels = ["", "col", *(str(top + n) for n in range(len(first)))]
    labels[2] = f"row {labels[2]}"
    margin = _padded(labels, str.rjust)
    room = PAGE_WIDTH - len(margin[0]) - 1
    digits = max(len(text) for table in panels.values() for row in table for text in row)
    # A space between cells makes them about square, but single digits can do without one.
    pitch = 1 if digits == 1 and 2 * len(columns) > room else digits + 1
    blocks = [_block(title, table, columns, pitch) for title, table in panels.items()]
    abreast = [GAP.join(parts) for parts in zip(*blocks, strict=True)]
    if len(abreast[0]) <= room:
        blocks = [abreast]
    elif room < len(blocks[0][0]) <= PAGE_WIDTH:  # the numbers alone would make every line wrap
        return [line.rstrip() for block in blocks for line in ["", *block]][1:]
    numbered = ([f"{label} {line}" for label, line in zip(margin, block, strict=True)] for block in blocks)
    return [line.rstrip() for block in numbered for line in ["", *block]][1:]


def _block(title: str, table: Table, columns: range, pitch: int) -> list[str]:
    rows = ("".join(text.rjust(pitch) for text in row) for row in table)
    return _padded([" " * (pitch - 1) + title, _ruler(columns, pitch), *rows], str.ljust)


def _ruler(columns: range, pitch: int) -> str:
    """As many round numbers as there is room for. Each ends above its column."""
    digits = max(len(str(column)) for column in columns[1:] or columns)  # the first needs no space before it
    step = next((step for step in RULER_STEPS if step * pitch > digits), RULER_STEPS[-1])
    ruler = ""
    for place, column in enumerate(columns, start=1):
        room = place * pitch - len(ruler)
        if column % step == 0 and len(str(column)) + bool(ruler) <= room:
            ruler += str(column).rjust(room)
    return ruler


def _padded(lines: list[str], justify: Callable[[str, int], str]) -> list[str]:
    width = max(map(len, lines))
    return [justify(line, width) for line in lines]
