"""A universe or an array: what the public functions take."""

from __future__ import annotations

from typing import TYPE_CHECKING

from life._binding import formats
from life._binding.handle import Handle
from life._binding.rules import AnyRule, CompiledRule, RuleLike, grid_of, read_rule
from life._binding.values import Settings
from life._errors import LifeTypeError, LifeValueError, RuleError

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
        raise LifeValueError(
            f"the cells reach every edge of the array, so it may be a pattern or a {handle.info().space}: "
            'say which with edges="plane" or edges="torus"'
        )
    return handle


def fitted(source: Handle, rule: CompiledRule) -> Handle:
    """A universe's cells for use under a rule: itself, or a copy without the states that the rule lacks."""
    if source.states() <= rule.states and (rule.has_marks or not source.rule().has_marks):
        return source
    copy = source.copy()
    copy.set_rule(rule)
    return copy


def handle_of_array(
    array: ArrayLike,
    *,
    edges: str | None = None,
    rule: RuleLike | None = None,
    marks: bool = True,
    engine: str = "auto",
    threads: int | None = None,
    memory: int | None = None,
) -> Handle:
    from life._ndarrays import as_grid, fill, without_marks  # NumPy would slow every start

    settings = Settings(engine, threads, memory)
    if source := handle_in(array):
        if not marks and rule is None and source.rule().has_marks:
            source = source.plain() or source
        return _handle_like(source, edges, rule, marks, settings)
    numbers = as_grid(array)
    handle = _empty_for(numbers.shape, edges, rule, marks, settings)
    fill(handle, numbers if rule is None else without_marks(numbers, handle.rule().marked_states))
    return handle


def _handle_like(
    source: Handle, edges: str | None, rule: RuleLike | None, marks: bool, settings: Settings
) -> Handle:
    """With its rule and its grid, unless others are named. On another grid, it is as its array would be."""
    from life._ndarrays import cells_of, fill

    with source:
        info = source.info()
        compiled, grid = (
            (source.rule(), None) if rule is None else read_rule(rule, source.search._replace(marks=marks))
        )
        if edges in (None, info.edges) and grid in (None, info):
            handle = Handle.empty(compiled, info, settings)
            handle.set_phase(info.is_in_odd_phase)
            handle.place(source)
        else:
            cells = cells_of(fitted(source, compiled))
            handle = _empty_for(cells.shape, edges, compiled if rule is None else rule, marks, settings)
            fill(handle, cells)
    return handle


def _empty_for(
    shape: tuple[int, ...], edges: str | None, rule: AnyRule | None, marks: bool, settings: Settings
) -> Handle:
    width, height = _size_for(shape[1], shape[0], edges, rule)
    return formats.load(
        None, formats.Request(width=width, height=height, edges=edges, rule=rule, marks=marks), settings
    )


def _size_for(
    width: int, height: int, edges: str | None, rule: AnyRule | None
) -> tuple[int | None, int | None]:
    """What to ask for, to hold an array of that size. A suffix says it all, and must agree."""
    grid = grid_of(rule) if rule else None
    if not (grid and grid.suffix):
        return (None, None) if edges == "plane" else (None if edges == "tube" else width, height)
    if edges == "plane" or grid.width not in (0, width) or grid.height not in (0, height):
        raise RuleError(f"the rule {rule} asks for another size than the array's: leave out its suffix")
    is_plain_field = grid.is_field and not grid.is_twisted  # whose suffix a rule's range might enlarge
    return (None, None) if edges in (None, grid.edges) and not is_plain_field else (width, height)
