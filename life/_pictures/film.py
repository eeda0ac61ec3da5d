"""Animations: filming a universe as it advances."""

from __future__ import annotations

import base64
import io
import os
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from PIL import Image, ImageSequence

from life._binding.rules import RuleLike
from life._binding.values import default_memory, generation_count
from life._errors import LifeTypeError, LifeValueError, TooBigError, located
from life._operands import handle_for
from life._paths import Replacement, is_stream, path_text
from life._pictures.camera import Camera
from life._pictures.frames import are_frames, handles_of
from life._pictures.motion import check_can_follow, loop_of, track_of_run
from life._pictures.options import DEFAULT_FPS, FILM_PIXELS, MAX_FRAMES, check_one_size, options_for
from life._pictures.video import mp4_of
from life._pictures.view import Layout

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from numpy.typing import ArrayLike

    from life._binding.calls import KeepGoing
    from life._binding.handle import Handle
    from life._pictures.options import Options

ROUND_STRIDES_FROM = 64


class Animation:
    """What `life.animate` returns. It plays in a notebook. `generations` has the generation of each frame."""

    __module__ = "life"

    def __init__(self, gif: bytes, generations: tuple[int, ...], fps: float) -> None:
        self._gif = gif
        self._fps = fps
        self.generations = generations

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle from 0.1.0 has no rate, so that is read from its GIF."""
        vars(self).update(state)
        if "_fps" not in state:
            frames = ImageSequence.Iterator(Image.open(io.BytesIO(self._gif)))
            self._fps = 1000 * len(self.generations) / sum(frame.info["duration"] for frame in frames)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves a GIF, or with the `video` extra an MP4, atomically."""
        name = path_text(path)
        is_video = name.lower().endswith(".mp4")
        if not (is_video or name.lower().endswith(".gif") or is_stream(name)):
            raise LifeValueError(
                located(name, 0, "an animation is a GIF or a video: end the name in .gif or .mp4")
            )
        with Replacement(name) as file:
            file.write(mp4_of(self._gif, len(self.generations), self._fps) if is_video else self._gif)

    def _repr_html_(self) -> str:
        data = base64.b64encode(self._gif).decode()
        return f'<img src="data:image/gif;base64,{data}" alt="An animation of the Game of Life">'

    def __repr__(self) -> str:
        first, last = self.generations[0], self.generations[-1]
        return f"<Animation: generations {first} to {last} in {len(self.generations)} frames>"


def animate(
    universe: ArrayLike | None = None,
    generations: int | None = None,
    *,
    frames: int | ArrayLike | Iterable[ArrayLike] = MAX_FRAMES,
    fps: float = DEFAULT_FPS,
    pixels: int = FILM_PIXELS,
    cell: int | None = None,
    theme: str | None = None,
    crop: Sequence[int] | None = None,
    follow: bool = False,
    loop: bool = False,
    edges: str | None = None,
    rule: RuleLike | None = None,
    marks: bool = True,
) -> Animation:
    """Films the present and the next `generations`, skipping some if there would be more than `frames`.

    The universe stays as it is. `pixels`, `cell`, `theme` and `crop` are as for Universe.to_image. `follow`
    keeps a moving pattern in the middle. `loop` films exactly one period, once any `generations` have run.
    An array is a torus of its own size, unless `edges` or `rule` says otherwise: those and `marks` are as for
    Universe.from_array.

    Or give no universe, and `frames` that you have: an array of shape (frames, rows, columns), or a list of
    arrays or of universes. Nothing is then run or skipped, and `rule` only says how cells look.

    >>> life.animate(life.pattern("glider"), 120)
    <Animation: generations 0 to 120 in 121 frames>
    >>> life.animate(life.pattern("pulsar"), loop=True, cell=24, fps=3)
    <Animation: generations 0 to 2 in 3 frames>
    >>> life.animate(frames=[[[1, 0], [0, 1]], [[0, 1], [1, 0]]])
    <Animation: generations 0 to 1 in 2 frames>
    """
    has_frames = are_frames(frames)
    keywords = {"cell": cell, "theme": theme, "crop": crop, "follow": follow, "loop": loop}
    options = options_for(
        "gif", keywords, frames=MAX_FRAMES if has_frames else frames, fps=fps, pixels=pixels
    )
    check_one_size(options.pixels, FILM_PIXELS, cell)
    if has_frames:
        if universe is not None or generations is not None or follow or loop:
            raise LifeTypeError(
                "frames that you have are filmed as they are: give no universe, generations, follow or loop"
            )
        return _film_frames(*handles_of(frames, edges, rule, marks), options)
    if universe is None or (generations is None and not loop):
        raise LifeTypeError(
            "animate needs a universe with a number of generations, or loop=True; or else frames=array"
        )
    count = 0 if generations is None else generation_count(generations)
    # The camera holds every shot until the last.
    if not loop and min(options.frames, count + 1) * options.pixels**2 > default_memory():
        raise TooBigError("the animation would take over half of the memory: ask for fewer frames or pixels")
    handle = handle_for(universe, edges, rule, marks).copy()
    check_film(handle, options)
    gif, shown, _ = film(handle, handle.advance, count, options)
    return Animation(gif, shown, options.fps)


# ---- Filming ----


class Film(NamedTuple):
    gif: bytes
    generations: tuple[int, ...]  # of each frame
    period: int = 0  # if it is a loop


def check_film(handle: Handle, options: Options) -> None:
    """Refuses before the run what is known to fail. The picture may yet grow too large during it."""
    if options.follow:
        check_can_follow(handle)
    if options.crop or options.cell:
        Layout.of(handle, options)


def film(
    handle: Handle,
    advance: Callable[[int, KeepGoing], object],
    generations: int,
    options: Options,
    keep_going: KeepGoing = lambda generation: True,
) -> Film:
    """`advance` moves `handle` on, by `generations` in all. A loop starts where they end."""
    if options.loop:
        advance(generations, keep_going)
        return _film_loop(handle.copy(), options)
    track = track_of_run(handle, generations, options, keep_going) if options.follow else None
    stride = stride_for(generations, options.frames)
    camera = Camera(handle, options, 1 - -generations // stride, track)
    may_freeze = stride > 1
    camera.shoot()
    while generations > 0:
        advance(step := min(stride, generations), keep_going)
        generations -= step
        camera.shoot()
        if may_freeze and camera.is_frozen():
            # The period divides the stride. With one generation more, each frame shows the next phase.
            stride, may_freeze = stride + 1, False
    return Film(camera.develop(), tuple(camera.generations))


def _film_loop(runner: Handle, options: Options) -> Film:
    loop = loop_of(runner, options)
    moments = loop.moments(options.frames)
    camera = Camera(runner, options, len(moments), loop.track)
    for before, moment in pairwise([-loop.wait, *moments]):
        runner.advance(moment - before)
        camera.shoot()
    return Film(camera.develop(), tuple(camera.generations), loop.period)


def _film_frames(count: int, handles: Iterator[Handle], options: Options) -> Animation:
    camera = Camera(next(handles), options, count, None)
    camera.shoot()
    for handle in handles:
        camera.shoot(handle)
    return Animation(camera.develop(), tuple(camera.generations), options.fps)


def stride_for(generations: int, frames: int) -> int:
    """The generations from one frame to the next."""
    stride = -(-generations // (frames - 1))
    # An even stride would freeze every blinker. Past a point nobody can tell, and HashLife likes round ones.
    spare_bits = stride.bit_length() - 3
    return stride | 1 if stride < ROUND_STRIDES_FROM else -(-stride >> spare_bits) << spare_bits
