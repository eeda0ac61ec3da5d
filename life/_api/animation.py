"""Animated GIFs."""

from __future__ import annotations

import base64
import os
from typing import TYPE_CHECKING

from life._api.operands import handle_for
from life._core.counts import generation_count, whole_number
from life._core.values import default_memory
from life._errors import LifeValueError, TooBigError, located
from life._files.paths import is_stream, path_text
from life._files.replacement import Replacement
from life._pictures.film import DEFAULT_FPS, DEFAULT_PIXELS, MAX_FRAMES, film
from life._pictures.still import picture_size

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from life._api.universe import Universe

MAX_FPS = 50  # browsers play anything faster slowly
MIN_FPS = 0.01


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
    universe: Universe | ArrayLike,
    generations: int,
    *,
    frames: int = MAX_FRAMES,
    fps: float = DEFAULT_FPS,
    pixels: int = DEFAULT_PIXELS,
    edges: str | None = None,
    rule: str | os.PathLike[str] | None = None,
    marks: bool = False,
) -> Animation:
    """Films the present and the next `generations`, skipping some if there would be more than `frames`.

    The universe stays as it is. The picture's longer side is at most `pixels`. An array is a torus of its
    own size, unless `edges` or `rule` says otherwise: those and `marks` are as for Universe.from_array.

    >>> life.animate(life.pattern("glider"), 120)
    <Animation: generations 0 to 120 in 121 frames>
    """
    count, most = generation_count(generations), whole_number(frames, "frames", least=2)
    if not hasattr(fps, "__float__") or not MIN_FPS <= fps <= MAX_FPS:
        raise LifeValueError(f"fps must be a number from {MIN_FPS} to {MAX_FPS}")
    side = picture_size(pixels)
    if min(most, count + 1) * side**2 > default_memory():  # the camera holds every shot until the last
        raise TooBigError("the animation would take over half of the memory: ask for fewer frames or pixels")
    handle = handle_for(universe, edges, rule, marks).copy()
    return Animation(*film(handle, handle.advance, count, most, fps, side))
