"""The half of a universe's methods that builds patterns: copies, algebra and search."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, cast

from life._cells import algebra
from life._cells.geometry import quarter_turns, transformed, turned_about
from life._core import formats
from life._core.counts import generation_count, whole_number
from life._core.handle import Handle
from life._core.rules import plain_rule
from life._core.values import Settings
from life._core.workbench import combined
from life._errors import LifeTypeError, LifeValueError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import ArrayLike
    from typing_extensions import Self

    from life._cells.matching import Search


class Match(NamedTuple):
    """Where Universe.find found a pattern: `row` and `col` are the top-left corner of its bounds.

    There the pattern is advanced by `phase`, flipped left to right if `orientation` is 4 or more, and then
    rotated by `orientation` quarter turns.
    """

    row: int
    col: int
    orientation: int
    phase: int


Match.__module__ = "life"


class Workbench:
    """Universe is its only subclass."""

    __slots__ = ("_handle",)
    _handle: Handle

    @classmethod
    def _of(cls, handle: Handle) -> Self:
        universe = cls.__new__(cls)
        universe._handle = handle
        return universe

    # ---- Copies ----

    def copy(self) -> Self:
        return self._of(self._handle.copy())

    def rotated(self, turns: int = 1, *, about: Sequence[float] | None = None) -> Self:
        """A copy, turned anticlockwise by quarters as numpy.rot90 does.

        The point `about`, a (row, col) of whole numbers or halves, stays where it is. Without one, the
        top-left corner does.
        """
        turn = quarter_turns(whole_number(turns, "turns"))
        if about is None:
            return self._of(transformed(self._handle, **turn))
        row, col = (_doubled(each) for each in _parts(about, "about", ("row", "col")))
        return self._of(turned_about(self._handle, col, row, **turn))

    def flipped(self, axis: int, *, about: float | None = None) -> Self:
        """A copy, upside down (axis 0) or left to right (axis 1), as numpy.flip does.

        The row or column `about`, a whole number or a half, stays where it is. Without one, the bounds do.
        """
        if whole_number(axis, "axis") not in (0, 1, -2, -1):
            raise LifeValueError("axis must be 0, to flip the rows, or 1, to flip the columns")
        turn = {"negate_x": axis % 2 == 1, "negate_y": axis % 2 == 0}
        if about is None:
            return self._of(transformed(self._handle, **turn))
        return self._of(turned_about(self._handle, _doubled(about), _doubled(about), **turn))

    def shifted(self, rows: int = 0, cols: int = 0) -> Self:
        """A copy, moved down and to the right. Cells wrap, or are refused, as in `place`."""
        return self._of(transformed(self._handle, whole_number(cols, "cols"), whole_number(rows, "rows")))

    def cropped(self, bounds: Sequence[int]) -> Self:
        """A copy with only the cells within (left, top, right, bottom), inclusive, where they are."""
        sides = "left", "top", "right", "bottom"
        left, top, right, bottom = map(whole_number, _parts(bounds, "bounds", sides), sides)
        if left > right or top > bottom:
            raise LifeValueError("bounds are (left, top, right, bottom), and these end before they start")
        return self._of(algebra.cropped(self._handle, (left, top, right, bottom)))

    def advanced(self, generations: int = 1) -> Self:
        """A copy, so many generations on.

        An oscillator or a spaceship can go back too, and its count of generations then stops at 0.
        """
        count = whole_number(generations, "generations")
        if count < 0:
            from life._cells.cycles import rewound

            return self._of(rewound(self._handle, generation_count(-count)))
        later = self._handle.copy()
        later.advance(generation_count(count))
        return self._of(later)

    # ---- Algebra ----

    def __or__(self, other: Self) -> Self:
        return self._combined(other, "|")

    def __and__(self, other: Self) -> Self:
        return self._combined(other, "&")

    def __xor__(self, other: Self) -> Self:
        return self._combined(other, "^")

    def __sub__(self, other: Self) -> Self:
        return self._combined(other, "-")

    def _combined(self, other: object, operation: str) -> Self:
        if not isinstance(other, Workbench):
            return cast("Self", NotImplemented)  # so that an array answers, with an array
        return self._of(combined(self._handle, other._handle, operation))

    def digest(self, *, position: bool = False, orientation: bool = False) -> str:
        """A hash of the cells and their states, the same in every release, for dropping duplicates.

        It ignores where they are and how they are turned or flipped, unless told to mind that.

        >>> glider = life.pattern("glider")
        >>> len({later.digest() for later in glider.generations(100)})
        2
        """
        return algebra.digest(self._handle, position=bool(position), orientation=bool(orientation))

    # ---- Search ----

    def find(
        self, pattern: Self | ArrayLike, *, margin: int = 1, orientations: bool = True, phases: bool = False
    ) -> list[Match]:
        """Each place that has the pattern's live cells, and no others within `margin` of them.

        `orientations` looks for it turned and flipped too, and `phases` in each generation of its period.
        Matches come in reading order.
        """
        from life._cells import matching

        hits = matching.find(self._handle, self._cells_of(pattern), _search(margin, orientations, phases))
        return [Match(*hit.values()) for hit in hits]

    def replace(
        self,
        old: Self | ArrayLike,
        new: Self | ArrayLike,
        *,
        margin: int = 1,
        orientations: bool = True,
        phases: bool = False,
    ) -> Self:
        """Replaces each match of `find`, in place. `new` is advanced, turned and moved as `old` was."""
        from life._cells import matching

        search = _search(margin, orientations, phases)
        matching.replace(self._handle, self._cells_of(old), self._cells_of(new), search)
        return self

    def _cells_of(self, pattern: Workbench | ArrayLike) -> Handle:
        """An array's are on the plane, from (0, 0)."""
        if isinstance(pattern, Workbench):
            return pattern._handle
        if isinstance(pattern, str | bytes):
            raise LifeTypeError(
                "a pattern is a universe or an array: for text, use life.pattern or life.parse"
            )
        from life._cells.arrays import as_grid, fill

        plane = formats.load(
            None, formats.Request(edges="plane", rule=plain_rule(self._handle.states())), Settings()
        )
        fill(plane, as_grid(pattern))
        return plane


def _search(margin: int, orientations: bool, phases: bool) -> Search:
    from life._cells.matching import Search

    return Search(whole_number(margin, "margin", least=0), bool(orientations), bool(phases))


def _parts(value: Any, name: str, parts: tuple[str, ...]) -> tuple[Any, ...]:
    given = tuple(value) if hasattr(value, "__len__") and getattr(value, "ndim", 1) > 0 else ()
    if len(given) != len(parts):
        raise LifeTypeError(f"{name} must be ({', '.join(parts)}), not {value!r:.40}")
    return given


def _doubled(coordinate: Any) -> int:
    """In Python's own numbers, since NumPy's may overflow."""
    number = coordinate.item() if hasattr(coordinate, "item") and coordinate.size == 1 else coordinate
    try:
        return whole_number(2 * number, "about")
    except TypeError:
        raise LifeTypeError(f"about takes whole numbers and halves, not {coordinate!r:.40}") from None
