"""The public face of a universe. Here rows come before columns, as in NumPy.

Methods import NumPy and Pillow only when they need them, since each takes longer than all the rest.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, cast, overload

from life._binding import edit, formats
from life._binding.formats import Request
from life._binding.handle import Handle
from life._binding.rules import RuleLike, grid_of, plain_rule
from life._binding.values import PLANE, Settings, box_of, generation_count, parts_of, whole_number
from life._errors import LifeTypeError, LifeValueError
from life._files import saving
from life._geometry import ORIENTATIONS, Orientation, window_of
from life._operands import fitted, handle_of_array
from life._paths import path_text
from life._universe import find, geometry, indexing, pickling
from life._universe.random import fill_field, fresh_rng

if TYPE_CHECKING:
    import os
    from types import EllipsisType

    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray
    from PIL.Image import Image

    from life._analysis.objects import Object
    from life._universe.find import Match
    from life._universe.random import Rng

    Span = slice | EllipsisType
    Index = SupportsIndex | Span

MAX_PRINTED_WIDTH = 200
MAX_PRINTED_HEIGHT = 100
NOTEBOOK_PIXELS = 640
FLIPS = Orientation(negate_y=True), Orientation(negate_x=True)  # by axis


class Bounds(NamedTuple):
    """The smallest box round the cells that are not 0. All four sides are inclusive."""

    left: int
    top: int
    right: int
    bottom: int


class Universe:
    """Cells, a rule, edges and a generation count. It starts empty; by default as an 80x25 torus in B3/S23.

    `edges` is "torus", "dead", "klein", "cross", "sphere", "plane" or "tube", which takes only a width or
    only a height. A suffix on the rule, such as ":K80*,25", names any grid. `rule` may be the path of a .rule
    file, and `marks` keeps the states of a History or Super rule. `engine`, `threads` and `memory` (a cap in
    MiB) never change the cells. Any number of threads may share a universe.

    >>> u = life.Universe(5, 3, edges="dead")
    >>> u[1, 1:4] = True
    >>> print(u.step())
    Generation 1, population 3, rule B3/S23:P5,3
    --#--
    --#--
    --#--
    """

    __slots__ = ("__weakref__", "_handle")
    __iter__ = None  # or Python would loop over u[0], u[1] and so on, for ever on the plane

    def __init__(
        self,
        width: int | None = None,
        height: int | None = None,
        *,
        edges: str | None = None,
        rule: RuleLike | None = None,
        marks: bool = True,
        engine: str = "auto",
        threads: int | None = None,
        memory: int | None = None,
    ) -> None:
        if isinstance(width, (str, bytes)):
            raise LifeTypeError("width must be a whole number: for a seed, use life.parse or life.load")
        if isinstance(width, (list, tuple, Universe)) or getattr(width, "ndim", 0) > 0:
            raise LifeTypeError("width must be a whole number: for an array, use life.Universe.from_array")
        request = Request(width=width, height=height, edges=edges, rule=rule, marks=marks)
        self._handle = formats.load(None, request, Settings(engine, threads, memory))

    @classmethod
    def _of(cls, handle: Handle) -> Universe:
        universe = cls.__new__(cls)
        universe._handle = handle
        return universe

    @classmethod
    def from_array(cls, array: ArrayLike, *, edges: str | None = None, **options: Any) -> Universe:
        """A field of the array's size, or a plane or tube with the array at (0, 0).

        With two states, any whole number above 0 is alive. With more, each number is a state. `options` are
        `rule`, `marks`, `engine`, `threads` and `memory`. Given a universe, it keeps that one's rule and
        grid, unless others are named.
        """
        return cls._of(handle_of_array(array, edges=edges, **options))

    @classmethod
    def from_cells(cls, pairs: ArrayLike | Iterable[tuple[int, int]], **options: Any) -> Universe:
        """The plane with a live cell at each (row, col): the inverse of `live_cells`.

        `options` are those of Universe.
        """
        from life._ndarrays import add_live_cells

        if not (options.get("edges") or options.get("width") or grid_of(options.get("rule") or "")):
            options["edges"] = "plane"
        universe = cls(**options)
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
        """The live cells: under History and Super the odd states, and otherwise all that are not 0."""
        return self._handle.population()

    @property
    def occupied(self) -> int:
        """The cells that are not 0, marks too, as Golly counts its population."""
        return self._handle.occupied()

    @property
    def bounds(self) -> Bounds | None:
        """It holds any marks too. None if every cell is 0."""
        box = self._handle.bounds()
        return box and Bounds(*box)

    @property
    def width(self) -> int | None:
        """None if that side is open, as on the plane."""
        return self._handle.size()[0] or None

    @property
    def height(self) -> int | None:
        """None if that side is open, as on the plane."""
        return self._handle.size()[1] or None

    @property
    def edges(self) -> str:
        return self._handle.info().edges

    @property
    def grid(self) -> str | None:
        """The suffix that names the size and the edges after a rule, such as ":T80,25". None on the plane."""
        return self._handle.info().suffix or None

    @property
    def generation(self) -> int:
        """Setting it changes no cell. Where two rules alternate, its parity says which is next."""
        return self._handle.generation()

    @generation.setter
    def generation(self, generation: int) -> None:
        self._handle.set_generation(generation_count(generation))

    @property
    def rule(self) -> str:
        return self._handle.info().rule

    @rule.setter
    def rule(self, rule: RuleLike) -> None:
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
        from life._ndarrays import populations

        return populations(self._handle.plain() or self._handle.copy(), generation_count(generations))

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
        from life._ndarrays import cells_of

        with self._handle:
            cells = cells_of(self._handle).view("uint8" if self.states > 2 else bool)
        return cells if dtype is None else cells.astype(dtype, copy=False)

    def live_cells(self) -> NDArray[np.int64]:
        """One (row, col) pair for each live cell, in reading order."""
        from life._ndarrays import live_cells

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
        if row is None and col is None and isinstance(pattern, Universe):
            self._handle.place(pattern._handle)
            return self
        source = self._cells_of(pattern)
        left, top, _, _ = (isinstance(pattern, Universe) and source.bounds()) or (0, 0, 0, 0)
        dx = 0 if col is None else whole_number(col, "col") - left
        dy = 0 if row is None else whole_number(row, "row") - top
        self._handle.place(source, dx, dy)
        return self

    # ---- Copies ----

    def copy(self) -> Universe:
        return self._of(self._handle.copy())

    def rotated(self, turns: int = 1, *, about: Sequence[float] | None = None) -> Universe:
        """A copy, turned anticlockwise by quarters as numpy.rot90 does.

        The point `about`, a (row, col) of whole numbers or halves, stays where it is. Without one, the
        top-left corner does.
        """
        turn = ORIENTATIONS[whole_number(turns, "turns") % 4]
        if about is None:
            return self._of(edit.turned(self._handle, turn))
        row, col = (geometry.doubled(each) for each in parts_of(about, "about", ("row", "col")))
        return self._of(geometry.turned_about(self._handle, col, row, turn))

    def flipped(self, axis: int, *, about: float | None = None) -> Universe:
        """A copy, upside down (axis 0) or left to right (axis 1), as numpy.flip does.

        The row or column `about`, a whole number or a half, stays where it is. Without one, the bounds do.
        """
        if whole_number(axis, "axis") not in (0, 1, -2, -1):
            raise LifeValueError("axis must be 0, to flip the rows, or 1, to flip the columns")
        turn = FLIPS[int(axis) % 2]
        if about is None:
            return self._of(edit.turned(self._handle, turn))
        return self._of(
            geometry.turned_about(self._handle, geometry.doubled(about), geometry.doubled(about), turn)
        )

    def shifted(self, rows: int = 0, cols: int = 0) -> Universe:
        """A copy, moved down and to the right. Cells wrap, or are refused, as in `place`."""
        return self._of(edit.moved(self._handle, whole_number(cols, "cols"), whole_number(rows, "rows")))

    def cropped(self, bounds: Sequence[int]) -> Universe:
        """A copy with only the cells within (left, top, right, bottom), inclusive, where they are."""
        return self._of(edit.cropped(self._handle, box_of(bounds, "bounds")))

    def advanced(self, generations: int = 1) -> Universe:
        """A copy, so many generations on.

        An oscillator or a spaceship can go back too, and its count of generations then stops at 0.
        """
        count = whole_number(generations, "generations")
        if count < 0:
            return self._of(geometry.rewound(self._handle, generation_count(-count)))
        return self._of(self._handle.after(generation_count(count)))

    # ---- Algebra ----

    def __or__(self, other: Universe) -> Universe:
        return self._combined(other, "|")

    def __and__(self, other: Universe) -> Universe:
        return self._combined(other, "&")

    def __xor__(self, other: Universe) -> Universe:
        return self._combined(other, "^")

    def __sub__(self, other: Universe) -> Universe:
        return self._combined(other, "-")

    def _combined(self, other: object, operation: str) -> Universe:
        if not isinstance(other, Universe):
            return cast("Universe", NotImplemented)  # so that an array answers, with an array
        return self._of(edit.combined(self._handle, other._handle, operation))

    def digest(self, *, position: bool = False, orientation: bool = False) -> str:
        """A hash of the cells and their states, the same in every release, for dropping duplicates.

        It ignores where they are and how they are turned or flipped, unless told to mind that.

        >>> glider = life.pattern("glider")
        >>> len({later.digest() for later in glider.generations(100)})
        2
        """
        return geometry.digest(self._handle, position=bool(position), orientation=bool(orientation))

    # ---- Search ----

    def find(
        self,
        pattern: Universe | ArrayLike,
        *,
        margin: int = 1,
        orientations: bool = True,
        phases: bool = False,
    ) -> list[Match]:
        """Each place that has the pattern's live cells, and no others within `margin` of them.

        `orientations` looks for it turned and flipped too, and `phases` in each generation of its period.
        Matches come in reading order.
        """
        return find.find(self._handle, self._cells_of(pattern), margin, orientations, phases)

    def replace(
        self,
        old: Universe | ArrayLike,
        new: Universe | ArrayLike,
        *,
        margin: int = 1,
        orientations: bool = True,
        phases: bool = False,
    ) -> Universe:
        """Replaces each match of `find`, in place. `new` is advanced, turned and moved as `old` was."""
        find.replace(self._handle, self._cells_of(old), self._cells_of(new), margin, orientations, phases)
        return self

    def _cells_of(self, pattern: Universe | ArrayLike) -> Handle:
        """An array's are on the plane, from (0, 0)."""
        if isinstance(pattern, Universe):
            return fitted(pattern._handle, self._handle.rule())
        if isinstance(pattern, str | bytes):
            raise LifeTypeError(
                "a pattern is a universe or an array: for text, use life.pattern or life.parse"
            )
        from life._ndarrays import as_grid, fill

        rule = self._handle.rule()
        plane = Handle.empty(rule if rule.has_marks else plain_rule(rule.states), PLANE, Settings())
        fill(plane, as_grid(pattern))
        return plane

    # ---- Comparing and pickling ----

    def __eq__(self, other: object) -> bool:
        """The same cells in the same places, under the same rule and edges, at whatever generation."""
        if not isinstance(other, Universe):
            return NotImplemented
        return self._handle.equals(other._handle)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Universe:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return pickling.state_of(self._handle)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._handle = pickling.restore(state)

    # ---- Files, pictures and text ----

    def save(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        cell: int | None = None,
        theme: str | None = None,
        crop: Sequence[int] | None = None,
        caption: str | None = None,
        explain: bool = False,
    ) -> None:
        """Saves atomically, as `format` or as the name's ending says: .rle, .mc, .npy, .png, .svg and more.

        A picture takes the keywords of `to_image`. An SVG may have a `caption`, and `explain` each fate.
        """
        keywords = {
            "cell": cell,
            "theme": theme,
            "crop": crop,
            "caption": caption,
            "explain": explain or None,
        }
        name = path_text(path)
        saving.save(self._handle, name, format, picture=saving.picture_options(name, format, keywords))

    def to_image(
        self,
        pixels: int = 1024,
        *,
        cell: int | None = None,
        theme: str | None = None,
        crop: Sequence[int] | None = None,
    ) -> Image:
        """A Pillow image whose longer side is at most `pixels`, or whose cells are `cell` pixels wide.

        `theme` is "light", "dark" or "print". `crop` is (left, top, right, bottom), inclusive, like `bounds`.
        """
        from life._pictures.options import STILL_PIXELS, check_one_size, options_for
        from life._pictures.still import picture

        options = options_for("png", {"cell": cell, "theme": theme, "crop": crop}, pixels=pixels)
        check_one_size(options.pixels, STILL_PIXELS, cell)
        return picture(self._handle, options)[0]

    def _repr_png_(self) -> bytes:
        from life._pictures.options import options_for
        from life._pictures.still import picture_file

        return picture_file(self._handle, "png", options_for("png", {}, pixels=NOTEBOOK_PIXELS))

    def to_text(self, format: str = "rle") -> str:
        """The text of a file in "rle", "mc", "cells", "life105", "life106", "board" or "apgcode"."""
        return saving.to_text(self._handle, format)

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


def _snapshots(runner: Universe, stride: int, steps: int | None) -> Iterator[Universe]:
    yield runner.copy()
    while steps is None or (steps := steps - 1) >= 0:
        yield runner.step(stride).copy()
