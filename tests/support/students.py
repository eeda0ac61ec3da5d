"""Small Life programs as students write them, right and wrong, and the ways in which they print."""

import json
import random
from itertools import product

import numpy as np


def soup(width=12, height=9, rng=1):
    chance = random.Random(rng)
    return [[int(chance.random() < 0.4) for _ in range(width)] for _ in range(height)]


def board_with(cells, width=10, height=8):
    return [[int((row, col) in cells) for col in range(width)] for row in range(height)]


def next_board(board, *, wraps=False, in_place=False, self=0, loop=(0, 0), bounds=(0, 0), rule=("3", "23")):
    """`loop` and `bounds` are how many rows and columns are missed at the start and at the end.

    `self` is 1 if a cell counts itself, and -1 if it is added with the others and then taken off.
    """
    height, width = len(board), len(board[0])
    new = [row[:] for row in board]
    old = new if in_place else board
    for row, col in product(range(loop[0], height - loop[1]), range(loop[0], width - loop[1])):
        count = -old[row][col] if self < 0 else 0
        for r, c in product(range(row - 1, row + 2), range(col - 1, col + 2)):
            if self or (r, c) != (row, col):
                r, c = (r % height, c % width) if wraps else (r, c)
                if bounds[0] <= r < height - bounds[1] and bounds[0] <= c < width - bounds[1]:
                    count += old[r][c]
        new[row][col] = int(str(count) in list(rule[old[row][col]]))
    return new


def play(board, frames=6, **faults):
    boards = [board]
    while len(boards) < frames:
        boards.append(next_board(boards[-1], **faults))
    return boards


def style(live="#", dead=".", *, gap="", row="{}", above="Generation {}\n", below="\n", trim=False):
    """A way to print boards. `row` may use its number as {n}, and `above` the generation."""

    def draw(board):
        rows = (
            row.format(gap.join((dead, live)[cell] for cell in cells), n=n) for n, cells in enumerate(board)
        )
        return "\n".join(text.rstrip() if trim else text for text in rows)

    def printed(boards):
        width = len(gap.join([dead] * len(boards[0][0])))
        lines = {"dashes": "-" * width, "live": live * (width + 2), "stars": "*" * (width + 2)}
        return "".join(
            above.format(n, **lines) + draw(board) + below.format(**lines) for n, board in enumerate(boards)
        )

    return printed


def each(draw):
    return lambda boards: "".join(f"{draw(board)}\n" for board in boards)


def as_symbols(board, symbols):
    return [[symbols[cell] for cell in row] for row in board]


plain = style()
RULE = "+---" * 12 + "+"  # these suit a board that is 12 wide
COLUMNS = [str(column) for column in range(12)]

# The ways to print one board. Each opens as a seed, and is found as a frame.
LAYOUTS = {
    "plain": plain,
    "spaced bits": style("1", "0", gap=" ", row="{} ", above="", below="\n\n"),
    "commas": style("1", "0", gap=", "),
    "semicolons, quotes": style('"1"', '"0"', gap=";"),
    "empty values": style("1", "", gap=","),
    "tabs": style("1", "0", gap="\t"),
    "decimals": style("1.0", "0.0", gap=" "),
    "numpy.savetxt": style(f"{1:.18e}", f"{0:.18e}", gap=" "),
    "truths": style("True", "False", gap=" "),
    "spreadsheet truths": style("TRUE", "FALSE", gap=","),
    "pandas": style("1", "0", gap=",", row="{n},{}", above=",".join(["", *COLUMNS]) + "\n"),
    "braces": style("1", "0", gap=",", row="{{{}}},"),
    "blocks": style("█", "░"),
    "squares": style("■", "□", gap=" "),
    "emoji": style("⬛\ufe0f", "⬜\ufe0f"),
    "colours": style("\x1b[1;32m#\x1b[0m", "\x1b[90m.\x1b[0m", above="\x1b[2J\x1b[H\x1b[?25lGen {}\n"),
    "doubled, spaced": style("##", "..", gap=" "),
    "doubled, box": style("██", "░░", row="║{}║"),
    "brackets": style("[X]", "[ ]"),
    "bracket cells": style("[]", " ."),
    "bracket cells, blanks": style("[]", "  "),
    "box": style("#", "-", row="|{}|", above="+{dashes}+\n", below="\n+{dashes}+\n"),
    "box without corners": style("#", "-", row="|{}|", above=" {dashes}\n", below="\n {dashes}\n"),
    "box of stars": style("O", ".", row="*{}*", above="{stars}\n", below="\n{stars}\n"),
    "grid": style(" X ", "   ", gap="|", row="|{}|\n" + RULE),
    "grid of dots": style(" O ", " . ", gap="|", row="|{}|\n" + RULE, above="Tick {}\n" + RULE + "\n"),
    "grid without sides": style("X", ".", gap=" | "),
    "numbered grid": style(" X ", "   ", gap="|", row="{n:2} |{}|\n   " + RULE),
    "double-spaced": style(gap=" ", row="{}\n"),
    "row numbers": style("1", "0", gap=" ", row="{n:2} {}", above=" ".join(["  ", *COLUMNS]) + "\n"),
    "row numbers alone": style("1", "0", gap=" ", row="{n} {}"),
    "row names": style(row="Row {n}: {}"),
    "column letters": style(row="{n} |{}", above="   ABCDEFGHIJKL\n  +{dashes}\n"),
    "tuples": each(lambda board: tuple(map(tuple, board))),
    "list": each(str),
    "list by rows": each(lambda board: "".join(f"{row}\n" for row in board)),
    "list of symbols": each(lambda board: as_symbols(board, ".#")),
    "list of blanks": each(lambda board: as_symbols(board, " #")),
    "blanks by rows": each(lambda board: "".join(f"{row}\n" for row in as_symbols(board, " #"))),
    "JSON": each(lambda board: json.dumps({"cells": board}, indent=2)),
    "numpy": each(np.array),
    "numpy repr": each(lambda board: repr(np.array(board, np.uint8))),
    "numpy floats": each(lambda board: np.array(board, float)),
    "numpy truths": each(lambda board: np.array2string(np.array(board, bool), max_line_width=40)),
    "blanks": style("*", " "),
    "blanks, emoji": style("🟩", "  "),
    "blanks, box": style("#", " ", row="│{}│", above="┌{dashes}┐\n", below="\n└{dashes}┘\n"),
    "blanks, spaced box": style("o", " ", gap=" ", row="|{}|", above="+{dashes}+\n", below="\n+{dashes}+\n"),
    "blanks, box of stars": style("O", " ", row="*{}*", above="{stars}\n", below="\n{stars}\n"),
    "blanks, row numbers": style("*", " ", row="{n:2} {}"),
    "trimmed": style("#", " ", trim=True),
}

# Alone, one of these is a board with a cell for each column. Only the frames that follow show that it is not.
READINGS = {
    "doubled": style("██", "░░"),
    "box of live cells": style("#", ".", row="#{}#", above="Turn {}\n{live}\n", below="\n{live}\n"),
    "blanks, live box": style("#", " ", row="#{}#", above="{live}\n", below="\n{live}\n\n"),
    "blanks, spaced": style("o", " ", gap=" ", row="{} "),
    "blanks, doubled": style("██", "  ", above="\x1b[H"),
    "trimmed, spaced": style("#", " ", gap=" ", trim=True, above="==========\n"),
}

# What stands between the frames.
SEPARATORS = {
    "empty lines": style("X", ".", above="", below="\n\n"),
    "counter": style("1", "0", above="{}\n"),
    "hash counter": style("#", "-", above="#{}\n"),
    "divider": style("*", "-", gap=" ", above="=" * 23 + "\n"),
    "dashed divider": style("*", "-", above="-" * 30 + "\n"),
    "divider as wide": style("*", ".", above="{dashes}\n"),
    "banner": style("#", "-", above="{dashes} Step {} {dashes}\n"),
    "question": style("O", ".", below="Continue? (y/n)\n"),
    "window title": style(above="\x1b]0;Life\aGen {}\n"),
    "cursor home": style(above="\x1b[1;1H", below=""),
    "cursor up": style(above="", below="\n\x1b[9A"),
    "cursor to each row": style(row="\x1b[1{n};1H{}", above="\x1bc"),
    "prompt before": style(above="Press Enter..."),
    "prompt before bits": style("1", "0", gap=" ", above="Next after generation {}? "),
    "prompt before a box": style("#", " ", row="|{}|", above="Yes, or no? "),
    "prompt after": style("#", "-", below="Go on?\n"),
    "prompt between": style("#", "-", above="", below="Go on? "),
    "prompt in the cells' letter": style("o", ".", below="ok\n"),
    "blanks, live divider": style("*", " ", above="{stars}\n"),
    "blanks, empty lines": style("O", " ", above="", below="\n\n"),
    "blanks, prompt": style("*", " ", above="Go on? "),
    "trimmed, clear screen": style("*", " ", trim=True, above="\x1b[2J\x1b[H"),
}

STYLES = LAYOUTS | READINGS | SEPARATORS
