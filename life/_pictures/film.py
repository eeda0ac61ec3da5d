"""Films a universe as it advances."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from life._pictures.gif import encode
from life._pictures.still import Inks, View

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._core.handle import Box, Handle

MAX_FRAMES = 300
DEFAULT_FPS = 20
DEFAULT_PIXELS = 640
ROUND_STRIDES_FROM = 64


def film(
    handle: Handle,
    advance: Callable[[int], object],
    generations: int,
    frames: int = MAX_FRAMES,
    fps: float = DEFAULT_FPS,
    pixels: int = DEFAULT_PIXELS,
) -> tuple[bytes, tuple[int, ...]]:
    """A GIF, and the generation of each frame. `advance(n)` moves `handle` on by n generations."""
    camera = Camera(handle, pixels)
    stride = stride_for(generations, frames)
    may_freeze = stride > 1
    camera.shoot()
    while generations > 0:
        advance(step := min(stride, generations))
        generations -= step
        camera.shoot()
        if may_freeze and camera.is_frozen():
            # The period divides the stride. With one generation more, each frame shows the next phase.
            stride, may_freeze = stride + 1, False
    return camera.develop(fps), tuple(camera.generations)


def stride_for(generations: int, frames: int) -> int:
    """The generations from one frame to the next."""
    stride = -(-generations // (frames - 1))
    # An even stride would freeze every blinker. Past a point nobody can tell, and HashLife likes round ones.
    spare_bits = stride.bit_length() - 3
    return stride | 1 if stride < ROUND_STRIDES_FROM else -(-stride >> spare_bits) << spare_bits


class Camera:
    """Every frame must show the same box, which is known only at the end. So each shot is taken at the scale
    that fits all so far, and is shrunk later if the pattern went on growing.
    """

    def __init__(self, handle: Handle, pixels: int) -> None:
        self._handle = handle
        self._pixels = pixels
        self._box: Box | None = None
        self._shots: list[tuple[View, NDArray[np.uint8]] | None] = []
        self.generations: list[int] = []

    def shoot(self) -> None:
        self.generations.append(self._handle.generation())
        box = self._handle.extent()
        if box is None:
            self._shots.append(None)
            return
        old = self._box or box
        self._box = min(old[0], box[0]), min(old[1], box[1]), max(old[2], box[2]), max(old[3], box[3])
        view = View.over(box, self._whole_view().scale)
        self._shots.append((view, view.densities(self._handle)))

    def is_frozen(self) -> bool:
        """Whether the last two shots are the same, though the picture changes with each generation."""
        before, last = self._shots[-2:]
        if not (before and last and before[0] == last[0] and np.array_equal(before[1], last[1])):
            return False
        later = self._handle.copy()
        later.advance(1)
        return not np.array_equal(last[0].densities(later), last[1])

    def develop(self, fps: float) -> bytes:
        whole = self._whole_view()
        blank = np.zeros((whole.height, whole.width), np.uint8)
        inks = Inks.of(self._handle.colours(), whole.scale)
        images = (
            whole.draw(_reframed(*shot, whole) if shot else blank, self._pixels, inks) for shot in self._shots
        )
        return encode(images, round(100 / fps))

    def _whole_view(self) -> View:
        return View.fitting(self._box or (0, 0, 0, 0), self._pixels, self._handle)


def _reframed(view: View, densities: NDArray[np.uint8], whole: View) -> NDArray[np.uint8]:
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
