"""Runs Life backwards, and finds still lifes, oscillators and spaceships, in any two-state rule of range 1.

Every function takes these options, and gives a `Result`:

known           a picture of generation 0, with ? for free cells: a path, its text, or a universe
symmetry        "C1", "C2", "C4", "D2_+", "D2_x", "D4_+", "D4_x" or "D8"; for a ship also "glide" or "gutter"
max_population  of generation 0
smallest        go on until the least population is proved
count, all      how many different patterns to find; one by default
rule            B3/S23 by default, or the seed's own
timeout         in seconds
workers         one a core by default; with an executor, how many it has
executor        a concurrent.futures Executor whose workers are processes, such as Dask's
rng             changes the solver's luck
on_found        is called with each pattern as it is found

Ctrl-C returns what has been found or proved, if anything has.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, TypedDict

from life._binding.formats import Seed
from life._binding.rules import LIFE, RuleLike
from life._binding.values import whole_number
from life._errors import LifeTypeError, warn
from life._files import seeds
from life._operands import handle_for, handle_in
from life._paths import path_text
from life._universe.universe import Universe
from life.search import pictures, speeds
from life.search.pictures import Picture
from life.search.plan import Plan
from life.search.problems import DEFAULT_MARGIN, Drawn, Parent, Problem, recurring
from life.search.result import Result
from life.search.runner import Search
from life.search.spaces import Space
from life.search.templates import PLAIN, symmetry_name

if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor

    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

    from life._universe.random import Rng

__all__ = ["Result", "oscillator", "parent", "spaceship", "still_life", "template"]

Text = str | os.PathLike[str]


class _Options(TypedDict, total=False):
    known: Text | Universe | None
    symmetry: str
    max_population: int | None
    smallest: bool
    count: int | None
    all: bool
    rule: RuleLike | None
    timeout: float | None
    workers: int | None
    executor: Executor | None
    rng: Rng | None
    on_found: Callable[[Universe], object] | None


def parent(
    seed: Universe | ArrayLike,
    generations: int = 1,
    *,
    margin: int = DEFAULT_MARGIN,
    edges: str | None = None,
    **options: Unpack[_Options],
) -> Result:
    """Cells that become the seed in so many generations. An array and its `edges` are as for `identify`.

    On the plane, every generation lies within `margin` cells of the seed's bounds.

    >>> glider = life.pattern("glider")
    >>> life.search.parent(glider, 2).patterns[0].step(2) == glider
    True
    """
    call = _Call(options)
    handle = handle_for(seed, edges, options.get("rule"), marks=True)
    return call.run(Parent(handle, generations, margin, call.known, call.symmetry))


def still_life(size: tuple[int, int] | None = None, **options: Unpack[_Options]) -> Result:
    """`size` is the box's (width, height). Without one, the box is the picture of the `known` cells.

    >>> sorted(each.name for each in life.search.still_life((3, 3), all=True).patterns)
    ['block', 'boat', 'ship', 'tub']
    """
    return oscillator(1, size, **options)


def oscillator(period: int, size: tuple[int, int] | None = None, **options: Unpack[_Options]) -> Result:
    """One of exactly that period, with every phase in a box of (width, height).

    >>> print(life.search.oscillator(3, (5, 5)))
    There is no oscillator of period 3 in 5x5, in B3/S23.
    """
    call = _Call(options)
    period = whole_number(period, "period", least=1)
    return call.run(recurring(call.rule, (period, (0, 0)), size, call.known, call.symmetry))


def spaceship(
    speed: str,
    size: tuple[int, int] | None = None,
    *,
    width: int | None = None,
    memory: int | None = None,
    checkpoint: Text | None = None,
    **options: Unpack[_Options],
) -> Result:
    """`speed` is such as "2c/5", "c/4d" or "(2,1)c/6": so far up (and left) in exactly that period.

    With `size`, generations 0 to the period all lie in that box. With `width`, an orthogonal ship of any
    length is sought row by row. Only that has `memory`, a cap in MiB, and a `checkpoint` file to resume from.

    >>> life.search.spaceship("c/4d", (4, 4)).patterns[0].name
    'glider'
    """
    call, parsed = _Call(options), speeds.parse(speed)
    return call.run(recurring(call.rule, parsed, size, call.known, call.symmetry, width, memory, checkpoint))


def template(file: Text, **options: Unpack[_Options]) -> Result:
    """Fills in generations that are drawn as grids of 0, 1, ? and names, with a blank line between them.

    `file` is a path or the text itself. Cells of one name are equal, and -name is their opposite.
    """
    call = _Call(options)
    picture = pictures.read_template(_seed_of(file))
    return call.run(Drawn(Space.plane(call.rule), picture, call.known, call.symmetry))


class _Call:
    """The options of one call, checked."""

    def __init__(self, options: _Options) -> None:
        for name in options.keys() - _Options.__annotations__:
            raise LifeTypeError(f"there is no option {name!r}, only {', '.join(_Options.__annotations__)}")
        rest: dict[str, Any] = dict(options)
        rule, known, self._on_found = (rest.pop(name, None) for name in ("rule", "known", "on_found"))
        self.rule: RuleLike = LIFE if rule is None else rule
        self.symmetry = symmetry_name(rest.pop("symmetry", PLAIN))
        self._plan = Plan(**rest)
        self.known = None if known is None else _picture_of(known)

    def run(self, problem: Problem) -> Result:
        search = Search(problem, self._plan)
        search.on_found = self._on_found or search.on_found
        try:
            return search.run()
        except KeyboardInterrupt:
            if search.result.status == "unknown":
                raise
            warn("the search was interrupted, so the result is what it had found")
            return search.result


def _picture_of(known: Text | Universe) -> Picture:
    handle = handle_in(known)
    return pictures.known_cells_of(handle) if handle else pictures.read_known(_seed_of(known))


def _seed_of(given: object) -> Seed:
    """A str is the picture itself if it has several lines, or only a picture's symbols."""
    if isinstance(given, str) and ("\n" in given or (pictures.is_row(given) and not os.path.exists(given))):
        return Seed(given.encode("utf-8", "replace"))
    return seeds.read_file(path_text(given))
