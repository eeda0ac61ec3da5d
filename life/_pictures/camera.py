"""Takes shots of a universe, and develops them into the frames of a GIF."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from life._errors import TooBigError
from life._pictures import honeycomb
from life._pictures.gif import encode, hundredths_for
from life._pictures.still import paint
from life._pictures.themes import Inks
from life._pictures.view import Layout, View

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._binding.handle import Handle
    from life._geometry import Box
    from life._pictures.motion import Slide, Track
    from life._pictures.options import Options

MAX_FILM_PIXELS = 2**30  # in all frames together, where `cell` or `loop` leaves that unknown at the start
NO_SLIDE = Fraction(0), Fraction(0)


class Shot(NamedTuple):
    view: View | None  # None if nothing lives
    densities: NDArray[np.uint8]
    slide: Slide


class Camera:
    """Every frame must show the same box, which is known only at the end. So each shot is taken at the scale
    that fits all so far, and is shrunk later if the pattern went on growing.

    On a track it is between cells. It then takes in a rim of one square, and the frame is cut from that.
    """

    def __init__(self, handle: Handle, options: Options, frames: int, track: Track | None) -> None:
        self._handle = handle
        self._options = options
        self._frames = frames  # at most
        self._track = track
        self._rim = 1 if track else 0
        self._box: Box | None = None
        self._shots: list[Shot] = []
        self.generations: list[int] = []

    def shoot(self, other: Handle | None = None) -> None:
        """Another universe must have the same rule and size."""
        self.generations.append((other or self._handle).generation())
        subject, slide = self._subject(other or self._handle)
        box = self._options.crop or subject.extent()
        if box is None:
            self._shots.append(Shot(None, np.zeros((0, 0), np.uint8), slide))
            return
        old = self._box or box
        self._box = min(old[0], box[0]), min(old[1], box[1]), max(old[2], box[2]), max(old[3], box[3])
        view = View.over(box, self._layout().view.scale).grown(self._rim, self._rim)
        self._shots.append(Shot(view, view.densities(subject), slide))

    def is_frozen(self) -> bool:
        """Whether the last two shots are the same, though the picture changes with each generation."""
        before, last = self._shots[-2:]
        if not (last.view and before.view == last.view and np.array_equal(before.densities, last.densities)):
            return False
        later = self._handle.copy()
        later.advance(1)
        return not np.array_equal(last.view.densities(self._subject(later)[0]), last.densities)

    def develop(self) -> bytes:
        layout = self._layout()
        inks = Inks.of(self._handle, self._options.theme, layout.view.scale > 0)
        frames = (self._frame(shot, layout, inks) for shot in self._shots)
        return encode(frames, inks.palette, hundredths_for(self._options.fps))

    def _subject(self, handle: Handle) -> tuple[Handle, Slide]:
        return self._track.held(handle) if self._track else (handle, NO_SLIDE)

    def _layout(self) -> Layout:
        layout = Layout.of(self._handle, self._options, self._box or (0, 0, 0, 0))
        _check_fits(layout, self._frames, self._options)
        return layout

    def _frame(self, shot: Shot, layout: Layout, inks: Inks) -> NDArray[np.uint8]:
        whole = layout.view.grown(self._rim, self._rim)
        blank = np.zeros((whole.height, whole.width), np.uint8)
        squares = reframed(shot.view, shot.densities, whole) if shot.view else blank
        # Past a side that wraps is the other end. An open side is empty at both.
        if self._track and not self._options.crop:
            squares = np.pad(squares[1:-1, 1:-1], 1, mode="wrap")
        pixels = np.asarray(paint(inks.places_of(squares.tobytes()), layout._replace(view=whole), inks.grid))
        return _slid(pixels, layout, NO_SLIDE if whole.scale else shot.slide) if self._track else pixels


def _check_fits(layout: Layout, frames: int, options: Options) -> None:
    view = layout.view
    width = view.width + view.is_hexagonal * view.height // 2
    if (options.cell or options.loop) and frames * width * view.height * layout.side**2 > MAX_FILM_PIXELS:
        raise TooBigError(
            f"the {frames} frames would have over {MAX_FILM_PIXELS:,} pixels in all: "
            "give a crop, a smaller cell or fewer generations"
        )


def _slid(pixels: NDArray[np.uint8], layout: Layout, slide: Slide) -> NDArray[np.uint8]:
    """From a picture with a rim, the layout's own, seen from a fraction of a cell further on."""
    (view, side, has_grid), (x, y) = layout, slide
    if not view.is_hexagonal:
        left, top = round((1 + x) * side), round((1 + y) * side)
        return pixels[top : top + view.height * side + has_grid, left : left + view.width * side + has_grid]
    is_inside = honeycomb.paint(b"\1" * (view.width * view.height), layout, grid=1)
    left, top = round((1 + x + (1 - y) / 2) * side), round((1 + y) * honeycomb.row_pitch(side))
    height, width = is_inside.shape
    return np.pad(pixels, (0, 1))[top : top + height, left : left + width] * is_inside


def reframed(view: View, densities: NDArray[np.uint8], whole: View) -> NDArray[np.uint8]:
    """A shot as it looks in the wider view. What was not empty stays so."""
    shift = whole.scale - view.scale
    if shift:
        if view.scale == 0:  # a cell in any live state is full
            densities = np.where(densities, np.uint8(255), np.uint8(0))
        sums = np.add.reduceat(densities, _groups(view.left, view.width, shift), axis=1, dtype=np.uint32)
        sums = np.add.reduceat(sums, _groups(view.top, view.height, shift), axis=0, dtype=np.float64)
        densities = np.ceil(sums / 4.0**shift).astype(np.uint8)
    top, left = (view.top >> shift) - whole.top, (view.left >> shift) - whole.left
    frame = np.zeros((whole.height, whole.width), np.uint8)
    frame[top : top + densities.shape[0], left : left + densities.shape[1]] = densities
    return frame


def _groups(first: int, count: int, shift: int) -> list[int]:
    """Where each run of squares starts that will merge into one, 2^shift times as wide."""
    side = 1 << shift
    return [0, *range(side - first % side, count, side)]
