"""The cells in a view, as characters. The cost follows the size of the screen, never that of the pattern."""

import re
from collections.abc import Callable, Sequence
from functools import reduce

from life._core.handle import Handle
from life.player.canvas import Canvas, Tone
from life.player.game import Patch
from life.player.stamp import Ghost
from life.player.states import show_states
from life.player.view import PLANE, Box, View, Window, overlap, shifted, to_dots

RUNS = re.compile(rb"[^\0]+")
FULL_IF_ZERO = b"\xff".ljust(256, b"\0")
MOST_STATES = 256  # a stamp may have states that the rule lacks

Reader = Callable[[int, int, int, int], bytes]  # left, top, width, height, in squares of one size


def draw_cells(
    universe: Handle, view: View, world: Box, parents: Patch | None = None, ghosts: Sequence[Ghost] = ()
) -> Canvas:
    """Cells that are not among the `parents` are marked as newborn, and so are those of `ghosts`.

    With many states, the colours are the rule's, and tell nothing of births.
    """
    canvas, window, style = Canvas(view.columns, view.rows), view.window, view.style
    dots = dots_of(universe, window, world)
    shows_states = window.scale <= 0 and universe.states() > 2
    marked = b""
    if ghosts:
        marked = reduce(_covered, (_dots_of_ghost(ghost, window, world) for ghost in ghosts))
        dots = _covered(dots, marked)
    elif parents and window.scale <= 0 and not shows_states:
        dead = _sample(lambda *part: _dead_in(parents, *part), window, parents.box)
        marked = _bytes(_bits(dots) & _bits(dead), len(dots))
    zoomed_out = window.scale > 0
    canvas.lines = (
        style.densities(dots, view.columns, window.scale) if zoomed_out else style.cells(dots, view.columns)
    )
    if shows_states:
        colours = universe.colours()
        show_states(canvas, dots, view, colours + colours[1:2] * (MOST_STATES - len(colours)), world)
    if marked:
        _mark(canvas, style.indices(marked, view.columns))
    return canvas


def draw_border(canvas: Canvas, view: View, field: Box) -> None:
    """If the field just fills the window, the border runs over those of its outermost cells that are dead."""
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


def dots_of(universe: Handle, window: Window, world: Box) -> bytes:
    scale = max(0, window.scale)

    def read(left: int, top: int, width: int, height: int) -> bytes:
        part = left << scale, top << scale, width, height
        return bytes(universe.get_density(part, scale) if scale else universe.get_cells(part))

    return _sample(read, window, world)


def _dots_of_ghost(ghost: Ghost, window: Window, world: Box) -> bytes:
    """The window is moved the other way, which costs nothing however large the ghost is."""
    left, top = window.left - to_dots(ghost.dx, window.scale), window.top - to_dots(ghost.dy, window.scale)
    known = overlap(shifted(world, -ghost.dx, -ghost.dy), PLANE)
    return dots_of(ghost.cells, window._replace(left=left, top=top), known)


def _covered(dots: bytes, cover: bytes) -> bytes:
    return _bytes(_bits(dots) & _bits(cover.translate(FULL_IF_ZERO)) | _bits(cover), len(dots))


def _sample(read: Reader, window: Window, known: Box) -> bytes:
    """The dots of a window: 0 outside the known cells, and repeated where a cell is several dots."""
    left, top, width, height, scale = window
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


def _mark(canvas: Canvas, characters: bytes) -> None:
    for row in range(canvas.rows):
        start = row * canvas.columns
        for run in RUNS.finditer(characters, start, start + canvas.columns):
            canvas.mark(row, run.start() - start, run.end() - run.start(), Tone.NEWBORN)


def _bits(dots: bytes) -> int:
    return int.from_bytes(dots, "big")


def _bytes(bits: int, size: int) -> bytes:
    return bits.to_bytes(size, "big")
