"""A universe or an array: what the public functions take."""

from __future__ import annotations

from typing import TYPE_CHECKING

from life._binding import formats
from life._binding.handle import Handle
from life._binding.rules import RuleLike, grid_of
from life._binding.values import Settings
from life._errors import LifeTypeError, LifeValueError, RuleError, warn

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

SMALLEST_LIKELY_FIELD = 16  # cells a side; an array with a shorter one is more often a pattern cut to size


def handle_in(cells: object) -> Handle | None:
    """That of a life.Universe, which is built on this module; None for anything else."""
    handle = getattr(cells, "_handle", None)
    return handle if isinstance(handle, Handle) else None


def handle_for(cells: ArrayLike, edges: str | None, rule: RuleLike | None, marks: bool) -> Handle:
    """A universe's own or, given a rule, a copy under that. An array is as in Universe.from_array."""
    if handle := handle_in(cells):
        if edges not in (None, own := handle.info().edges):
            raise LifeValueError(
                f"the universe has {own} edges, not {edges!r:.40}: pass numpy.asarray(universe)"
            )
        if rule is not None:
            handle = handle.copy()
            handle.set_rule(rule, marks)
        return handle
    if not isinstance(cells, list | tuple) and not hasattr(cells, "__array__"):
        raise LifeTypeError(
            f"an array or a life.Universe is needed, not {type(cells).__name__}: "
            "make a universe with life.load, life.parse or life.pattern"
        )
    handle = handle_of_array(cells, edges=edges, rule=rule, marks=marks)
    is_torus_by_default = edges is None and not (rule and grid_of(rule))
    if (
        is_torus_by_default
        and min(handle.size()) < SMALLEST_LIKELY_FIELD
        and handle.bounds() == handle.extent()
    ):
        warn(
            f"the cells reach every edge of the array, which is a {handle.info().space}: "
            'edges="plane" gives them room, and edges="torus" keeps it so'
        )
    return handle


def handle_of_array(
    array: ArrayLike,
    *,
    edges: str | None = None,
    rule: RuleLike | None = None,
    marks: bool = False,
    engine: str = "auto",
    threads: int | None = None,
    memory: int | None = None,
) -> Handle:
    from life._ndarrays import as_grid, fill, warn_of_marks  # NumPy would slow every start

    numbers = as_grid(array)
    width, height = _size_for(numbers.shape[1], numbers.shape[0], edges, rule)
    request = formats.Request(width=width, height=height, edges=edges, rule=rule, marks=marks)
    handle = formats.load(None, request, Settings(engine, threads, memory))
    warn_of_marks(numbers, handle.rule().marked_states)
    fill(handle, numbers)
    return handle


def _size_for(
    width: int, height: int, edges: str | None, rule: RuleLike | None
) -> tuple[int | None, int | None]:
    """What to ask for, to hold an array of that size. A suffix says it all, and must agree."""
    grid = grid_of(rule) if rule else None
    if not (grid and grid.suffix):
        return (None, None) if edges == "plane" else (None if edges == "tube" else width, height)
    if edges == "plane" or grid.width not in (0, width) or grid.height not in (0, height):
        raise RuleError(f"the rule {rule} asks for another size than the array's: leave out its suffix")
    is_plain_field = grid.is_field and not grid.is_twisted  # whose suffix a rule's range might enlarge
    return (None, None) if edges in (None, grid.edges) and not is_plain_field else (width, height)
