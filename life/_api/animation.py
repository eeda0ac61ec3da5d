"""Animated GIFs."""

from __future__ import annotations

import base64
import os
from typing import TYPE_CHECKING

from life._api.operands import handle_for
from life._api.pictures import options_for
from life._core.counts import generation_count
from life._core.values import default_memory
from life._errors import LifeTypeError, LifeValueError, TooBigError, located
from life._files.paths import is_stream, path_text
from life._files.replacement import Replacement
from life._pictures.film import check_film, film
from life._pictures.options import DEFAULT_FPS, FILM_PIXELS, MAX_FRAMES, check_one_size

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import ArrayLike

    from life._api.universe import Universe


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
    generations: int | None = None,
    *,
    frames: int = MAX_FRAMES,
    fps: float = DEFAULT_FPS,
    pixels: int = FILM_PIXELS,
    cell: int | None = None,
    theme: str | None = None,
    crop: Sequence[int] | None = None,
    follow: bool = False,
    loop: bool = False,
    edges: str | None = None,
    rule: str | os.PathLike[str] | None = None,
    marks: bool = False,
) -> Animation:
    """Films the present and the next `generations`, skipping some if there would be more than `frames`.

    The universe stays as it is. `pixels`, `cell`, `theme` and `crop` are as for Universe.to_image. `follow`
    keeps a moving pattern in the middle. `loop` films exactly one period, once any `generations` have run.
    An array is a torus of its own size, unless `edges` or `rule` says otherwise: those and `marks` are as for
    Universe.from_array.

    >>> life.animate(life.pattern("glider"), 120)
    <Animation: generations 0 to 120 in 121 frames>
    >>> life.animate(life.pattern("pulsar"), loop=True, cell=24, fps=3)
    <Animation: generations 0 to 2 in 3 frames>
    """
    if generations is None and not loop:
        raise LifeTypeError("animate needs a number of generations, or loop=True")
    count = 0 if generations is None else generation_count(generations)
    keywords = {"cell": cell, "theme": theme, "crop": crop, "follow": follow, "loop": loop}
    options = options_for("gif", keywords, frames=frames, fps=fps, pixels=pixels)
    check_one_size(options.pixels, FILM_PIXELS, cell)
    # The camera holds every shot until the last.
    if not loop and min(options.frames, count + 1) * options.pixels**2 > default_memory():
        raise TooBigError("the animation would take over half of the memory: ask for fewer frames or pixels")
    handle = handle_for(universe, edges, rule, marks).copy()
    check_film(handle, options)
    gif, shown, _ = film(handle, handle.advance, count, options)
    return Animation(gif, shown)
