"""The cells in a view, as characters. The cost follows the size of the screen, never that of the pattern."""

import re
import string
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from life._binding.handle import Handle
from life._binding.rules import Colour
from life._geometry import Box, overlap, shifted
from life.player.canvas import Canvas, Paint, Tone
from life.player.game import Patch
from life.player.styles import BLOCKS
from life.player.view import PLANE, View, Viewport, to_dots

RUNS = re.compile(rb"[^\0]+")
FULL_IF_ZERO = b"\xff".ljust(256, b"\0")
MOST_STATES = 256  # a stamp may have states that the rule lacks
SYMBOLS = (" #" + string.digits[2:] + string.ascii_uppercase + string.ascii_lowercase).ljust(256, "?")
RUNS_OF_PAIRS = re.compile(rb"(..)\1*", re.DOTALL)
LESS_ONE = bytes([255, *range(255)])
PLUS_ONE = bytes([*range(1, 256), 0])
UPPER_HALF = BLOCKS.glyphs[1]

Reader = Callable[[int, int, int, int], bytes]  # left, top, width, height, in squares of one size


class Preview(NamedTuple):
    """A stamp's cells, drawn (dx, dy) from where they lie. That is a whole number of dots."""

    cells: Handle
    dx: int
    dy: int


def draw_cells(
    universe: Handle, view: View, world: Box, parents: Patch | None = None, previews: Sequence[Preview] = ()
) -> Canvas:
    """Cells that are not among the `parents` show as newborn, and so do those of `previews`.

    With many states, the colours are the rule's, and tell nothing of births.
    """
    canvas, viewport, style = Canvas(view.columns, view.rows), view.viewport, view.style
    dots = _dots_of(universe, viewport, world)
    shows_states = viewport.scale <= 0 and universe.states() > 2
    newborn = b""
    if previews:
        newborn = reduce(_covered, (_dots_of_preview(preview, viewport, world) for preview in previews))
        dots = _covered(dots, newborn)
    elif parents and viewport.scale <= 0 and not shows_states:
        dead = _sample(lambda *part: _dead_in(parents, *part), viewport, parents.box)
        newborn = _bytes(_bits(dots) & _bits(dead), len(dots))
    zoomed_out = viewport.scale > 0
    canvas.lines = (
        style.densities(dots, view.columns, viewport.scale) if zoomed_out else style.cells(dots, view.columns)
    )
    if shows_states:
        colours = universe.rule().colours
        _show_states(canvas, dots, view, colours + colours[1:2] * (MOST_STATES - len(colours)), world)
    if newborn:
        _tint_newborn(canvas, style.indices(newborn, view.columns))
    return canvas


def draw_border(canvas: Canvas, view: View, field: Box) -> None:
    """If the field just fills the view, the border runs over those of its outermost cells that are dead."""
    left, top, right, bottom = view.characters_of(field)
    spare = 0 if view.shows(field) else 1
    room = -spare, -spare, canvas.columns - 1 + spare, canvas.rows - 1 + spare
    left, top, right, bottom = overlap((left - 1, top - 1, right + 1, bottom + 1), room)
    across, down, *corners = list(view.style.lines)
    canvas.underlay(top, left, corners[0] + across * (right - left - 1) + corners[1], Tone.FAINT)
    canvas.underlay(bottom, left, corners[3] + across * (right - left - 1) + corners[2], Tone.FAINT)
    for row in range(top + 1, bottom):
        canvas.underlay(row, left, down, Tone.FAINT)
        canvas.underlay(row, right, down, Tone.FAINT)


def _dots_of(universe: Handle, viewport: Viewport, world: Box) -> bytes:
    scale = max(0, viewport.scale)

    def read(left: int, top: int, width: int, height: int) -> bytes:
        part = left << scale, top << scale, width, height
        return bytes(universe.get_density(part, scale) if scale else universe.get_cells(part))

    return _sample(read, viewport, world)


def _dots_of_preview(preview: Preview, viewport: Viewport, world: Box) -> bytes:
    """The viewport is moved the other way, which costs nothing however large the preview is."""
    left, top = (
        viewport.left - to_dots(preview.dx, viewport.scale),
        viewport.top - to_dots(preview.dy, viewport.scale),
    )
    known = overlap(shifted(world, -preview.dx, -preview.dy), PLANE)
    return _dots_of(preview.cells, viewport._replace(left=left, top=top), known)


def _covered(dots: bytes, cover: bytes) -> bytes:
    return _bytes(_bits(dots) & _bits(cover.translate(FULL_IF_ZERO)) | _bits(cover), len(dots))


def _sample(read: Reader, viewport: Viewport, known: Box) -> bytes:
    """The dots of a viewport: 0 outside the known cells, and repeated where a cell is several dots."""
    left, top, width, height, scale = viewport
    if scale >= 0:
        squares = known[0] >> scale, known[1] >> scale, known[2] >> scale, known[3] >> scale
        return _read_padded(read, (left, top, left + width - 1, top + height - 1), squares)
    side = 1 << -scale
    box = left // side, top // side, (left + width - 1) // side, (top + height - 1) // side
    cells = _read_padded(read, box, known)
    widened = bytearray(len(cells) * side)
    for copy in range(side):
        widened[copy::side] = cells
    stride = (box[2] - box[0] + 1) * side
    starts = ((top % side + y) // side * stride + left % side for y in range(height))
    return b"".join(widened[start : start + width] for start in starts)


def _read_padded(read: Reader, wanted: Box, known: Box) -> bytes:
    left, top, right, bottom = overlap(wanted, known)
    width, full_width = right - left + 1, wanted[2] - wanted[0] + 1
    if left > right or top > bottom:
        return bytes(full_width * (wanted[3] - wanted[1] + 1))
    inner = read(left, top, width, bottom - top + 1)
    before, after = bytes(left - wanted[0]), bytes(wanted[2] - right)
    rows = (before + inner[start : start + width] + after for start in range(0, len(inner), width))
    return b"".join([bytes(full_width * (top - wanted[1])), *rows, bytes(full_width * (wanted[3] - bottom))])


def _dead_in(patch: Patch, left: int, top: int, width: int, height: int) -> bytes:
    stride = patch.box[2] - patch.box[0] + 1
    first = (top - patch.box[1]) * stride + left - patch.box[0]
    cells = b"".join(
        patch.cells[start : start + width] for start in range(first, first + height * stride, stride)
    )
    return cells.translate(bytes.maketrans(b"\0\1", b"\1\0"))


def _tint_newborn(canvas: Canvas, characters: bytes) -> None:
    for row in range(canvas.rows):
        start = row * canvas.columns
        for run in RUNS.finditer(characters, start, start + canvas.columns):
            canvas.tint(row, run.start() - start, run.end() - run.start(), Tone.NEWBORN)


def _bits(dots: bytes) -> int:
    return int.from_bytes(dots, "big")


def _bytes(bits: int, size: int) -> bytes:
    return bits.to_bytes(size, "big")


# ---- Many states: by their symbols, and in their rule's colours where there is colour ----


def _show_states(canvas: Canvas, dots: bytes, view: View, colours: Sequence[Colour], world: Box) -> None:
    """The canvas already shows which dots are alive. Each dot is a state."""
    style = view.style
    layers = style.layers(dots, view.columns)
    inks, papers = _lowest_alive(layers), bytes(len(layers[0]))
    if style.down == 1 or (view.shows_single_cells and not style.in_colour):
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
    left, top, right, bottom = overlap(area, canvas.box)
    for row in range(top, bottom + 1):
        start = row * canvas.columns
        for run in RUNS_OF_PAIRS.finditer(pairs, 2 * (start + left), 2 * (start + right + 1)):
            ink, paper = run[1]
            canvas.tint(row, run.start() // 2 - start, len(run[0]) // 2, Paint(colours[ink], colours[paper]))
