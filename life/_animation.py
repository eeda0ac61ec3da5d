"""Animated GIFs."""

from __future__ import annotations

import base64
import io
import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from life._counts import generation_count, whole_number
from life._errors import LifeValueError, TooBigError, located
from life._files import Replacement, is_stream, path_text
from life._machine import default_memory
from life._pictures import View, picture_size
from life._universe import Universe, handle_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._core.handle import Box, Handle

MAX_FRAMES = 300
DEFAULT_FPS = 20
MAX_FPS = 50  # browsers play anything faster slowly
MIN_FPS = 0.01
DEFAULT_PIXELS = 640
ROUND_STRIDES_FROM = 64


class Animation:
    """What `life.animate` returns. It plays in a notebook. `generations` has the generation of each frame."""

    __module__ = "life"

    def __init__(self, gif: bytes, generations: tuple[int, ...]) -> None:
        self._gif = gif
        self.generations = generations

    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves a GIF, atomically."""
        name = path_text(path)
        if not name.lower().endswith(".gif") and not is_stream(name):
            raise LifeValueError(located(name, 0, "an animation is a GIF: end the name in .gif"))
        with Replacement(name) as file:
            file.write(self._gif)

    def _repr_html_(self) -> str:
        data = base64.b64encode(self._gif).decode()
        return f'<img src="data:image/gif;base64,{data}" alt="An animation of the Game of Life">'

    def __repr__(self) -> str:
        first, last = self.generations[0], self.generations[-1]
        return f"<Animation: generations {first} to {last} in {len(self.generations)} frames>"


def animate(
    universe: Universe,
    generations: int,
    *,
    frames: int = MAX_FRAMES,
    fps: float = DEFAULT_FPS,
    pixels: int = DEFAULT_PIXELS,
) -> Animation:
    """Films the present and the next `generations`, skipping some if there would be more than `frames`.

    The universe stays as it is. The picture's longer side is at most `pixels`.

    >>> life.animate(life.pattern("glider"), 120)
    <Animation: generations 0 to 120 in 121 frames>
    """
    count, most = generation_count(generations), whole_number(frames, "frames", least=2)
    if not hasattr(fps, "__float__") or not MIN_FPS <= fps <= MAX_FPS:
        raise LifeValueError(f"fps must be a number from {MIN_FPS} to {MAX_FPS}")
    side = picture_size(pixels)
    if min(most, count + 1) * side**2 > default_memory():  # Pillow holds every frame until the last
        raise TooBigError("the animation would take over half of the memory: ask for fewer frames or pixels")
    handle = handle_of(universe).copy()
    return film(handle, handle.advance, count, most, fps, side)


def film(
    handle: Handle,
    advance: Callable[[int], object],
    generations: int,
    frames: int = MAX_FRAMES,
    fps: float = DEFAULT_FPS,
    pixels: int = DEFAULT_PIXELS,
) -> Animation:
    """`advance(n)` moves `handle` on by n generations."""
    camera = Camera(handle, pixels)
    for stride in strides(generations, frames):
        advance(stride)
        camera.shoot()
    return Animation(camera.develop(fps), tuple(camera.generations))


def strides(generations: int, frames: int) -> Iterator[int]:
    """The generations from each frame to the next, starting with 0 for the first frame."""
    stride = -(-generations // (frames - 1))
    # An even stride would freeze every blinker. Past a point nobody can tell, and HashLife likes round ones.
    spare_bits = stride.bit_length() - 3
    stride = stride | 1 if stride < ROUND_STRIDES_FROM else -(-stride >> spare_bits) << spare_bits
    yield 0
    for done in range(0, generations, stride):
        yield min(stride, generations - done)


class Camera:
    """Every frame must show the same box, which is known only at the end. So each shot is taken at the scale
    that fits all so far, and is shrunk later if the pattern went on growing.
    """

    def __init__(self, handle: Handle, pixels: int) -> None:
        self._handle = handle
        self._pixels = pixels
        self._is_field = handle.info().is_field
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

    def develop(self, fps: float) -> bytes:
        whole = self._whole_view()
        blank = np.zeros((whole.height, whole.width), np.uint8)
        images = (
            whole.draw(_reframed(*shot, whole) if shot else blank, self._pixels) for shot in self._shots
        )
        gif = io.BytesIO()
        duration = round(100 / fps) * 10  # a GIF counts in hundredths of a second
        next(images).save(
            gif, "gif", save_all=True, append_images=images, duration=duration, loop=0, optimize=False
        )
        return gif.getvalue()

    def _whole_view(self) -> View:
        return View.fitting(self._box or (0, 0, 0, 0), self._pixels, self._is_field)


def _reframed(view: View, densities: NDArray[np.uint8], whole: View) -> NDArray[np.uint8]:
    """A shot as it looks in the wider view. What was not empty stays so."""
    shift = whole.scale - view.scale
    if shift:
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
