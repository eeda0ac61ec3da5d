"""Finds the symbols that draw the cells, once for the whole output.

Titles and prompts have many kinds of symbol. A row has at most two, and as many symbols as the row above it.
"""

from collections import Counter
from itertools import pairwise

from life._check.lines import BREAK, Line

BLANK = " "
BARS = "|│┃║"
DIVIDERS = " \t,;'\"[](){}" + BARS  # stand between cells or round them
BORDERS = "#*+=@%:"  # may draw a box, though they could be cells too
DEAD_LOOKING = "0.-_·□░"
LEAST_SIDE = 3

_WITHOUT_DIVIDERS = str.maketrans("", "", DIVIDERS + BREAK)


def symbols_in(text: str) -> str:
    return text.translate(_WITHOUT_DIVIDERS)


def find_symbols(lines: list[Line]) -> str:
    """Two symbols; or one, if the other cells are blank; or none."""
    drawn = [(symbols, line.text) for line in lines if (symbols := symbols_in(line.text))]
    kinds = {symbols: "".join(sorted(set(symbols))) for symbols in {symbols for symbols, _ in drawn}}
    pair = _commonest_pair([symbols for symbols, _ in drawn], kinds)
    uses = Counter(kinds[symbols] for symbols, _ in drawn)
    # A line that parts the frames is always the same, whereas rows differ.
    shapes = Counter(kinds[symbols] for symbols, text in set(drawn) if text != symbols)
    lone = max((kind for kind in uses if len(kind) == 1), key=lambda k: (shapes[k], uses[k]), default="")
    if pair and sum(uses[kind] for kind in (pair, *pair)) >= uses[lone]:
        return pair
    is_all_dead = (
        lone in DEAD_LOOKING and len({text for symbols, text in drawn if kinds[symbols] == lone}) == 1
    )
    return "#" + lone if is_all_dead else lone


def _commonest_pair(lines: list[str], kinds: dict[str, str]) -> str:
    """Among neighbouring lines of one length. `kinds` has each line's different symbols, sorted."""
    mixed: Counter[str] = Counter()  # pairs that are seen within a row
    solid: Counter[tuple[int, str]] = Counter()  # rows of one symbol, as in a full frame and an empty one
    for above, below in pairwise(lines):
        if len(above) == len(below) >= LEAST_SIDE:
            both = "".join(sorted(set(kinds[above] + kinds[below])))
            if len(both) == 2 and both in (kinds[above], kinds[below]) and above != below:
                mixed[both] += 1
            elif len(both) == 1:
                solid[len(above), both] += 1
    if mixed:
        return max(mixed, key=mixed.__getitem__)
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
        has_top = any(border * len(text) in texts for text in sides)
        if has_sides and has_top and not _has_solid_frame(lines, border):
            return [
                Line(number, text.replace(border, "|") if text.count(border) == 2 else text)
                for number, text in lines
            ]
    return lines


def _has_solid_frame(lines: list[Line], symbol: str) -> bool:
    is_solid = bytes(set(line.text.strip()) == {symbol} for line in lines)
    return bytes([True] * LEAST_SIDE) in is_solid
