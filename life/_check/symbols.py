"""Finds the symbols that draw the cells, once for the whole output.

Titles and prompts have many kinds of symbol. A row has at most two, and as many symbols as the row above it.
"""

from collections import Counter
from itertools import pairwise

from life._check.lines import BREAK, Line

BLANK = " "
BARS = "|│┃║"
DIVIDERS = " \t,;'\"[]()" + BARS  # stand between cells or round them
BORDERS = "#*+=@%:"  # may draw a box, though they could be cells too
LEAST_SIDE = 3

_WITHOUT_DIVIDERS = str.maketrans("", "", DIVIDERS + BREAK)


def symbols_in(text: str) -> str:
    return text.translate(_WITHOUT_DIVIDERS)


def find_symbols(lines: list[Line]) -> str:
    """Two symbols; or one, if the other cells are blank; or none."""
    drawn = [(symbols, line.text) for line in lines if (symbols := symbols_in(line.text))]
    kinds = {symbols: "".join(sorted(set(symbols))) for symbols in {symbols for symbols, _ in drawn}}
    mixed: Counter[str] = Counter()  # pairs that are seen within a row
    solid: Counter[tuple[int, str]] = Counter()  # rows of one symbol, as in a full frame and an empty one
    for (above, _), (below, _) in pairwise(drawn):
        if len(above) == len(below) >= LEAST_SIDE:
            both = "".join(sorted(set(kinds[above] + kinds[below])))
            if len(both) == 2 and both in (kinds[above], kinds[below]) and above != below:
                mixed[both] += 1
            elif len(both) == 1:
                solid[len(above), both] += 1
    pair = max(mixed, key=mixed.__getitem__) if mixed else _pair_of_solid_frames(solid)
    uses = Counter(kinds[symbols] for symbols, _ in drawn)
    # A line that parts the frames is always the same, whereas rows differ.
    shapes = Counter(kinds[symbols] for symbols, text in set(drawn) if text != symbols)
    lone = max((kind for kind in uses if len(kind) == 1), key=lambda k: (shapes[k], uses[k]), default="")
    return pair if pair and sum(uses[kind] for kind in (pair, *pair)) >= uses[lone] else lone


def _pair_of_solid_frames(solid: Counter[tuple[int, str]]) -> str:
    commonest = [row for row, count in solid.most_common(2) if count >= LEAST_SIDE - 1]
    is_pair = len(commonest) == 2 and commonest[0][0] == commonest[1][0]
    return "".join(sorted(symbol for _, symbol in commonest)) if is_pair else ""


def with_plain_borders(lines: list[Line]) -> list[Line]:
    """Redraws with bars the sides of a box that has a symbol of its own."""
    texts = {line.text.strip() for line in lines}
    for border in BORDERS:
        # More kinds than these are words, and one kind is the top or the bottom of the box.
        sides = {text for text in texts if border in text and 1 < len(set(text) - {BLANK}) <= 3}
        has_sides = all(text[0] == text[-1] == border and text.count(border) == 2 for text in sides)
        has_cells = any(len(set(text[1:-1])) > 1 and border * len(text) in texts for text in sides)
        if has_sides and has_cells and not _has_solid_frame(lines, border):
            return [
                Line(number, text.replace(border, "|") if text.count(border) == 2 else text)
                for number, text in lines
            ]
    return lines


def _has_solid_frame(lines: list[Line], symbol: str) -> bool:
    is_solid = bytes(set(line.text.strip()) == {symbol} for line in lines)
    return bytes([True] * LEAST_SIDE) in is_solid
