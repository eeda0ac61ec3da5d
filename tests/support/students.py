"""Small Life programs as students write them, right and wrong, and the ways in which they print."""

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

STYLES = {
    "plain": plain,
    "empty lines": style("X", ".", above="", below="\n\n"),
    "bits": style("1", "0", above="{}\n"),
    "spaced bits": style("1", "0", gap=" ", row="{} ", below="\n\n"),
    "commas": style("1", "0", gap=", "),
    "tabs": style("1", "0", gap="\t"),
    "stars": style("*", "-", gap=" ", above="=" * 23 + "\n"),
    "dashed divider": style("*", "-", above="-" * 30 + "\n"),
    "divider as wide": style("*", ".", above="{dashes}\n"),
    "banner": style("#", "-", above="{dashes} Step {} {dashes}\n"),
    "hash counter": style("#", "-", above="#{}\n"),
    "blocks": style("█", "░"),
    "squares": style("■", "□", gap=" "),
    "emoji": style("⬛\ufe0f", "⬜\ufe0f"),
    "letters": style("O", ".", below="Continue? (y/n)\n"),
    "doubled": style("██", "░░"),
    "doubled, spaced": style("##", "..", gap=" "),
    "brackets": style("[X]", "[ ]"),
    "bracket cells": style("[]", " ."),
    "box": style("#", "-", row="|{}|", above="+{dashes}+\n", below="\n+{dashes}+\n"),
    "box without corners": style("#", "-", row="|{}|", above=" {dashes}\n", below="\n {dashes}\n"),
    "box of stars": style("O", ".", row="*{}*", above="{stars}\n", below="\n{stars}\n"),
    "box of live cells": style("#", ".", row="#{}#", above="Turn {}\n{live}\n", below="\n{live}\n"),
    "grid": style(" X ", "   ", gap="|", row="|{}|\n" + "+---" * 12 + "+"),
    "double-spaced": style(gap=" ", row="{}\n"),
    "row numbers": style("1", "0", gap=" ", row="{n:2} {}", above="   0 1 2 3 4 5 6 7 8 9 10 11\n"),
    "row names": style(row="Row {n}: {}"),
    "clear screen": style(above="\x1b[2J\x1b[H"),
    "cursor home": style(above="\x1b[1;1H", below=""),
    "cursor up": style(above="", below="\n\x1b[9A"),
    "cursor to each row": style(row="\x1b[1{n};1H{}", above="\x1bc"),
    "colours": style("\x1b[1;32m#\x1b[0m", "\x1b[90m.\x1b[0m", above="\x1b]0;Life\a\x1b[?25lGen {}\n"),
    "prompt before": style(above="Press Enter..."),
    "prompt before bits": style("1", "0", gap=" ", above="Next after generation {}? "),
    "prompt after": style("#", "-", below="Go on?\n"),
    "prompt between": style("#", "-", above="", below="Go on? "),
    "prompt in the cells' letter": style("o", ".", below="ok\n"),
    "truths": style("True", "False", gap=" "),
    "braces": style("1", "0", gap=",", row="{{{}}},"),
    "tuples": each(lambda board: tuple(map(tuple, board))),
    "blanks, live divider": style("*", " ", above="{stars}\n"),
    "blanks, live box": style("#", " ", row="#{}#", above="{live}\n", below="\n{live}\n\n"),
    "list": each(str),
    "list by rows": each(lambda board: "".join(f"{row}\n" for row in board)),
    "list of symbols": each(lambda board: as_symbols(board, ".#")),
    "list of blanks": each(lambda board: as_symbols(board, " #")),
    "numpy": each(np.array),
    "numpy repr": each(lambda board: repr(np.array(board, np.uint8))),
    "numpy floats": each(lambda board: np.array(board, float)),
    "numpy truths": each(lambda board: np.array2string(np.array(board, bool), max_line_width=40)),
    "blanks": style("*", " "),
    "blanks, empty lines": style("O", " ", above="", below="\n\n"),
    "blanks, spaced": style("o", " ", gap=" ", row="{} "),
    "blanks, doubled": style("██", "  ", above="\x1b[H"),
    "blanks, emoji": style("🟩", "  "),
    "blanks, box": style("#", " ", row="│{}│", above="┌{dashes}┐\n", below="\n└{dashes}┘\n"),
    "blanks, plus box": style("#", " ", row="|{}|", above="+{dashes}+\n", below="\n+{dashes}+\n"),
    "blanks, box of stars": style("O", " ", row="*{}*", above="{stars}\n", below="\n{stars}\n"),
    "blanks, prompt": style("*", " ", above="Go on? "),
    "blanks, row numbers": style("*", " ", row="{n:2} {}"),
    "trimmed": style("#", " ", trim=True),
    "trimmed, clear screen": style("*", " ", trim=True, above="\x1b[2J\x1b[H"),
    "trimmed, spaced": style("#", " ", gap=" ", trim=True, above="==========\n"),
}
