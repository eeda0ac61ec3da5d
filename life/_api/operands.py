"""For the public functions that take a universe or an array."""

from __future__ import annotations

from typing import TYPE_CHECKING

from life._api.universe import Universe, handle_of
from life._core.rules import grid_of
from life._errors import LifeTypeError, LifeValueError, warn

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from life._core.handle import Handle
    from life._core.rules import RuleText

SMALLEST_LIKELY_FIELD = 16  # cells a side; an array with a shorter one is more often a pattern cut to size


def handle_for(cells: Universe | ArrayLike, edges: str | None, rule: RuleText | None, marks: bool) -> Handle:
    """A universe's own, or that of the universe which Universe.from_array makes."""
    if isinstance(cells, Universe):
        if edges is not None or rule is not None or marks:
            raise LifeValueError("edges, rule and marks go with an array: a universe has its own")
        return handle_of(cells)
    if not isinstance(cells, list | tuple) and not hasattr(cells, "__array__"):
        raise LifeTypeError(
            f"an array or a life.Universe is needed, not {type(cells).__name__}: "
            "make a universe with life.load, life.parse or life.pattern"
        )
    handle = handle_of(Universe.from_array(cells, edges=edges, rule=rule, marks=marks))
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
