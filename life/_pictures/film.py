"""Films a universe as it advances."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from life._pictures.camera import Camera
from life._pictures.loops import loop_of
from life._pictures.motion import check_can_follow, track_of_run
from life._pictures.view import Layout

if TYPE_CHECKING:
    from collections.abc import Callable

    from life._core.calls import KeepGoing
    from life._core.handle import Handle
    from life._pictures.options import Options

ROUND_STRIDES_FROM = 64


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


def stride_for(generations: int, frames: int) -> int:
    """The generations from one frame to the next."""
    stride = -(-generations // (frames - 1))
    # An even stride would freeze every blinker. Past a point nobody can tell, and HashLife likes round ones.
    spare_bits = stride.bit_length() - 3
    return stride | 1 if stride < ROUND_STRIDES_FROM else -(-stride >> spare_bits) << spare_bits
