"""What a pattern is, or what it becomes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from life._analysis.identify import identify_handle
from life._api.operands import handle_for
from life._core.counts import generation_count

if TYPE_CHECKING:
    import os

    from numpy.typing import ArrayLike

    from life._analysis.identity import Identity
    from life._api.universe import Universe


def identify(
    universe: Universe | ArrayLike,
    generations: int | None = None,
    *,
    edges: str | None = None,
    rule: str | os.PathLike[str] | None = None,
    marks: bool = False,
) -> Identity:
    """Runs a copy of the universe until its fate is proved, or else for `generations`.

    By default that is 100,000, or fewer for a pattern that takes long to run. An array is a torus of its own
    size, unless `edges` or `rule` says otherwise: those and `marks` are as for Universe.from_array.

    >>> print(life.identify(life.pattern("glider")).speed)
    c/4 diagonal
    >>> found = life.identify(life.pattern("r_pentomino"))
    >>> found.kind, found.settles_at, found.objects["xq4_153"]
    ('settles', 1103, 6)
    >>> life.identify([[1, 1, 1]], edges="plane").name
    'blinker'
    """
    handle = handle_for(universe, edges, rule, marks)
    return identify_handle(handle, None if generations is None else generation_count(generations))
