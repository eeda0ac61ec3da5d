"""The public face of a universe. Here rows come before columns, as in NumPy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, overload

from life._api.pictures import Pictures
from life._api.workbench import Workbench
from life._cells import indexing
from life._cells.random import fill_field, fresh_rng
from life._core import formats
from life._core.counts import generation_count, whole_number
from life._core.formats import Request
from life._core.handle import Handle, window_of
from life._core.rules import grid_of, parse_rule
from life._core.values import Settings
from life._errors import LifeTypeError, LifeValueError, RuleError
from life._files import saving

if TYPE_CHECKING:
    import os
    from types import EllipsisType

    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from life._analysis.objects import Object
    from life._cells.random import Rng
    from life._core.rules import RuleText

    Span = slice | EllipsisType
    Index = SupportsIndex | Span

MAX_PRINTED_WIDTH = 200
MAX_PRINTED_HEIGHT = 100


class Bounds(NamedTuple):
    """The smallest box round the live cells. All four sides are inclusive."""

    left: int
    top: int
    right: int
    bottom: int


class Universe(Workbench, Pictures):
    """Cells, a rule, edges and a generation count. It starts empty; by default as an 80x25 torus in B3/S23.

    `edges` is "torus", "dead", "klein", "cross", "sphere", "plane" or "tube", which takes only a width or
    only a height. A suffix on the rule, such as ":K80*,25", names any grid. `rule` may be the path of a .rule
    file, and `marks` keeps the states of a History or Super rule. `engine`, `threads` and `memory` (a cap in
    MiB) never change the cells. Any number of threads may share a universe.

    >>> u = life.Universe(5, 3, edges="dead")
    >>> u[1, 1:4] = True
    >>> print(u.step())
    Generation 1, population 3
    --#--
    --#--
    --#--
    """

    __slots__ = ("__weakref__",)
    __iter__ = None  # or Python would loop over u[0], u[1] and so on, for ever on the plane

    def __init__(
        self,
        width: int | None = None,
        height: int | None = None,
        *,
        edges: str | None = None,
        rule: str | os.PathLike[str] | None = None,
        marks: bool = False,
        engine: str = "auto",
        threads: int | None = None,
        memory: int | None = None,
    ) -> None:
        if isinstance(width, str | bytes):
            raise LifeTypeError("width must be a whole number: for a seed, use life.parse or life.load")
        if isinstance(width, list | tuple | Universe) or getattr(width, "ndim", 0) > 0:
            raise LifeTypeError("width must be a whole number: for an array, use life.Universe.from_array")
        request = Request(width=width, height=height, edges=edges, rule=rule, marks=marks)
        self._handle = formats.load(None, request, Settings(engine, threads, memory))

    @classmethod
    def from_array(cls, array: ArrayLike, *, edges: str | None = None, **options: Any) -> Universe:
        """A field of the array's size, or a plane or tube with the array at (0, 0).

        With two states, non-zero is alive. With more, each number is a state. `options` are `rule`, `marks`,
        `engine`, `threads` and `memory`.
        """
        from life._cells.arrays import as_grid, fill, warn_of_marks

        numbers = as_grid(array)
        height, width = numbers.shape
        universe = cls(*_size_for(width, height, edges, options.get("rule")), edges=edges, **options)
        if options.get("rule") and universe.states == 2:
            warn_of_marks(numbers, parse_rule(options["rule"]))
        fill(universe._handle, numbers)
        return universe

    @classmethod
    def from_cells(cls, pairs: ArrayLike | Iterable[tuple[int, int]], **options: Any) -> Universe:
        """The plane with a live cell at each (row, col): the inverse of `live_cells`.

        `options` are those of Universe.
        """
        from life._cells.arrays import add_live_cells

        has_grid = "edges" in options or options.get("width") or grid_of(options.get("rule") or "")
        universe = cls(**options) if has_grid else cls(edges="plane", **options)
        add_live_cells(universe._handle, pairs)
        return universe

    @classmethod
    def random(
        cls, width: int, height: int, density: float = 0.5, *, rng: Rng | None = None, **options: Any
    ) -> Universe:
        """The field that `--random DENSITY --rng N` gives. `options` are those of Universe.

        `rng` is that N, or a numpy.random.Generator from which one is drawn.
        """
        universe = cls(width, height, **options)
        fill_field(universe._handle, density, fresh_rng() if rng is None else rng)
        return universe

    # ---- State ----

    @property
    def population(self) -> int:
        return self._handle.population()

    @property
    def bounds(self) -> Bounds | None:
        """None if nothing is alive."""
        box = self._handle.bounds()
        return box and Bounds(*box)

    @property
    def width(self) -> int | None:
        """None if that side is open, as on the plane."""
        return self._handle.info().width or None

    @property
    def height(self) -> int | None:
        """None if that side is open, as on the plane."""
        return self._handle.info().height or None

    @property
    def edges(self) -> str:
        return self._handle.info().edges

    @property
    def grid(self) -> str | None:
        """The suffix that names the size and the edges after a rule, such as ":T80,25". None on the plane."""
        return self._handle.info().suffix or None

    @property
    def generation(self) -> int:
        """Setting it renumbers the present; it changes no cell."""
        return self._handle.generation()

    @generation.setter
    def generation(self, generation: int) -> None:
        self._handle.set_generation(generation_count(generation))

    @property
    def rule(self) -> str:
        return self._handle.info().rule

    @rule.setter
    def rule(self, rule: str | os.PathLike[str]) -> None:
        self._handle.set_rule(rule)

    @property
    def states(self) -> int:
        """How many the rule has. With two, cells are bools; with more, they are numbers from 0."""
        return self._handle.states()

    @property
    def engine(self) -> str:
        """The engine that holds the cells now. Set it to fix one, or to "auto"."""
        return self._handle.info().engine

    @engine.setter
    def engine(self, engine: str) -> None:
        self._handle.set_engine(engine)

    @property
    def name(self) -> str:
        return self._handle.info().name

    @name.setter
    def name(self, name: str) -> None:
        self._handle.set_text(name=name or "")

    @property
    def comments(self) -> str:
        return self._handle.info().comments

    @comments.setter
    def comments(self, comments: str) -> None:
        self._handle.set_text(comments=comments or "")

    # ---- Time ----

    def step(self, generations: int = 1) -> Universe:
        """Advances in place. After Ctrl-C or an error the universe is whole, at the generation reached."""
        self._handle.advance(generation_count(generations))
        return self

    def generations(self, count: int | None = None, *, every: int = 1) -> Iterator[Universe]:
        """Copies of the present and of what follows, up to `count` generations ahead or without end."""
        stride = generation_count(whole_number(every, "every", least=1))
        steps = None if count is None else generation_count(count) // stride
        return _snapshots(self.copy(), stride, steps)

    def populations(self, generations: int) -> NDArray[np.int64]:
        """The population now and after each of the next generations. The universe stays as it is."""
        from life._cells.arrays import populations

        return populations(self._handle.copy(), generation_count(generations))

    # ---- Cells ----

    @overload
    def __getitem__(self, key: tuple[SupportsIndex, SupportsIndex]) -> bool | Any: ...

    @overload
    def __getitem__(self, key: Index | tuple[Span, Index] | tuple[Index, Span]) -> NDArray[Any]: ...

    def __getitem__(self, key: object) -> Any:
        return indexing.get_item(self._handle, key)

    def __setitem__(self, key: Index | tuple[Index, Index], value: ArrayLike) -> None:
        indexing.set_item(self._handle, key, value)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The whole of a field, or the bounds on the plane."""
        if copy is False:
            raise LifeValueError("a universe keeps its cells packed, so an array of them is always a copy")
        cells = self[:, :]
        return cells if dtype is None else cells.astype(dtype, copy=False)

    def live_cells(self) -> NDArray[np.int64]:
        """One (row, col) pair for each live cell, in reading order."""
        from life._cells.arrays import live_cells

        return live_cells(self._handle)

    def objects(self) -> list[Object[Universe]]:
        """The still lifes, oscillators and spaceships into which it has settled; an error if it has not."""
        from life._analysis.objects import objects_of

        return objects_of(self._handle, self._of)

    def clear(self) -> Universe:
        self._handle.clear()
        return self

    def place(
        self, pattern: Universe | ArrayLike, row: int | None = None, col: int | None = None
    ) -> Universe:
        """Adds a pattern's live cells, with the corner of its bounds (or of an array) at `row`, `col`.

        Without those, cells keep their coordinates. They wrap round a plain torus or a tube; past any
        other edge is an error.
        """
        source = self._cells_of(pattern)
        left, top, _, _ = (isinstance(pattern, Universe) and source.bounds()) or (0, 0, 0, 0)
        dx = 0 if col is None else whole_number(col, "col") - left
        dy = 0 if row is None else whole_number(row, "row") - top
        self._handle.place(source, dx, dy)
        return self

    # ---- Comparing and copying ----

    def __eq__(self, other: object) -> bool:
        """The same cells in the same places, under the same rule and edges, at whatever generation."""
        if not isinstance(other, Universe):
            return NotImplemented
        ours, theirs = self._handle.rule(), other._handle.rule()
        return (
            ours.is_same(theirs)
            and ours.suffix == theirs.suffix
            and self._handle.same_cells(other._handle)
            and (self._handle.is_in_odd_phase() == other._handle.is_in_odd_phase() or not self.population)
        )

    def __copy__(self) -> Universe:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Universe:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        from life._cells.pickling import state_of

        return state_of(self._handle)

    def __setstate__(self, state: dict[str, Any]) -> None:
        from life._cells.pickling import restore

        self._handle = restore(state)

    # ---- Text ----

    def to_text(self, format: str = "rle") -> str:
        """The text of a file in "rle", "mc", "cells", "life105", "life106", "board" or "apgcode"."""
        if isinstance(format, str) and format in saving.BINARY_FORMATS:
            raise LifeValueError(f'{saving.BINARY_FORMATS[format]} is not text: use save("NAME.{format}")')
        return formats.to_bytes(self._handle, format).decode()

    def __str__(self) -> str:
        """A frame, or a summary if that would flood the screen."""
        with self._handle:
            _, _, width, height = window_of(self._handle.extent() or (0, 0, 0, 0))
            if width <= MAX_PRINTED_WIDTH and height <= MAX_PRINTED_HEIGHT:
                return formats.frame(self._handle).decode().rstrip("\n")
            return (
                f"Generation {self.generation}, population {self.population}\n"
                f"({width}x{height} cells are too many to print: take a slice, or save a picture)"
            )

    def __repr__(self) -> str:
        with self._handle:
            info, population = self._handle.info(), self.population
        return f"<Universe: {info.space}, {info.rule}, generation {info.generation}, population {population}>"


# Pickles record a class by its module, so that must be the public one.
Universe.__module__ = Bounds.__module__ = "life"


def handle_of(universe: Universe) -> Handle:
    """For the public functions that take a universe."""
    return universe._handle


def _size_for(
    width: int, height: int, edges: str | None, rule: RuleText | None
) -> tuple[int | None, int | None]:
    """What to ask for, to hold an array of that size. A suffix says it all, and must agree."""
    grid = grid_of(rule) if rule else None
    if not (grid and grid.suffix):
        return (None, None) if edges == "plane" else (None if edges == "tube" else width, height)
    if edges == "plane" or grid.width not in (0, width) or grid.height not in (0, height):
        raise RuleError(f"the rule {rule} asks for another size than the array's: leave out its suffix")
    is_plain_field = grid.is_field and not grid.is_twisted  # whose suffix a rule's range might enlarge
    return (None, None) if edges in (None, grid.edges) and not is_plain_field else (width, height)


def _snapshots(runner: Universe, stride: int, steps: int | None) -> Iterator[Universe]:
    yield runner.copy()
    while steps is None or (steps := steps - 1) >= 0:
        yield runner.step(stride).copy()
