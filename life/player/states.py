"""Cells of many states as characters: by their symbols, and in their rule's colours where there is colour."""

import re
import string
from collections.abc import Sequence

from life._core.handle import Colour
from life.player.canvas import Canvas, Paint
from life.player.styles import BLOCKS
from life.player.view import Box, View, overlap

SYMBOLS = (" #" + string.digits[2:] + string.ascii_uppercase + string.ascii_lowercase).ljust(256, "?")
RUNS_OF_PAIRS = re.compile(rb"(..)\1*", re.DOTALL)
LESS_ONE = bytes([255, *range(255)])
PLUS_ONE = bytes([*range(1, 256), 0])
UPPER_HALF = BLOCKS.glyphs[1]


def show_states(canvas: Canvas, dots: bytes, view: View, colours: Sequence[Colour], world: Box) -> None:
    """The canvas already shows which dots are alive. Each dot is a state."""
    style = view.style
    layers = style.layers(dots, view.columns)
    inks, papers = _lowest_alive(layers), bytes(len(layers[0]))
    if style.down == 1 or (view.scale <= view.drawing_scale and not style.in_colour):
        text = inks.decode("latin-1").translate(SYMBOLS)
        canvas.lines = [text[start : start + view.columns] for start in range(0, len(text), view.columns)]
    elif style.down == 2 and style.in_colour:
        inks, papers = _split_halves(canvas, *layers)
    if style.in_colour:
        _paint(canvas, inks, papers, colours, view.characters_of(world))


def _lowest_alive(layers: Sequence[bytes]) -> bytes:
    """A character has one colour for all its dots, and the low states are most often the active ones."""
    if len(layers) == 1:
        return layers[0]
    return bytes(map(min, *(layer.translate(LESS_ONE) for layer in layers))).translate(PLUS_ONE)


def _split_halves(canvas: Canvas, uppers: bytes, lowers: bytes) -> tuple[bytes, bytes]:
    """Where the halves of a block are in two live states, the lower one shows as the paper."""
    papers = bytes(lower if 0 != upper != lower else 0 for upper, lower in zip(uppers, lowers, strict=True))
    for row, line in enumerate(canvas.lines):
        behind = papers[row * canvas.columns : (row + 1) * canvas.columns]
        canvas.lines[row] = "".join(
            UPPER_HALF if paper else glyph for glyph, paper in zip(line, behind, strict=True)
        )
    return bytes(upper or lower for upper, lower in zip(uppers, lowers, strict=True)), papers


def _paint(canvas: Canvas, inks: bytes, papers: bytes, colours: Sequence[Colour], area: Box) -> None:
    """Empty space is painted too, since a rule's colours are chosen to suit that of state 0."""
    pairs = bytearray(2 * len(inks))
    pairs[::2], pairs[1::2] = inks, papers
    left, top, right, bottom = overlap(area, (0, 0, canvas.columns - 1, canvas.rows - 1))
    for row in range(top, bottom + 1):
        start = row * canvas.columns
        for run in RUNS_OF_PAIRS.finditer(pairs, 2 * (start + left), 2 * (start + right + 1)):
            ink, paper = run[1]
            canvas.mark(row, run.start() // 2 - start, len(run[0]) // 2, Paint(colours[ink], colours[paper]))
