"""Steps an array of any kind."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from life._api.universe import Universe
from life._cells.stepping import step_array
from life._core.counts import generation_count
from life._errors import LifeTypeError, LifeValueError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def step(
    array: ArrayLike,
    generations: int = 1,
    *,
    edges: str = "torus",
    rule: str = "B3/S23",
    threads: int | None = None,
) -> NDArray[Any]:
    """Returns a new array of the same shape and type, `generations` later, with 1 for alive and 0 for dead.

    The last two axes are a field's rows and columns, and any before them are a batch. Non-zero is alive.
    `edges` is "torus" or "dead". A Dask array gives a lazy Dask array.

    >>> life.step([[0, 1, 0], [0, 1, 0], [0, 1, 0]], edges="dead").tolist()
    [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    """
    if isinstance(array, Universe):  # as an array it would silently lose its rule and its edges
        raise LifeTypeError("life.step takes an array: a universe has its own universe.step(generations)")
    count = generation_count(generations)
    if edges not in ("torus", "dead"):
        raise LifeValueError(f"an array's edges are torus or dead, not {edges!r:.40}: a Universe has a plane")
    if "dask.array" in sys.modules and isinstance(array, sys.modules["dask.array"].Array):
        from life._api.dask import step_lazily

        lazy: NDArray[Any] = step_lazily(array, count, edges=edges, rule=rule, threads=threads)
        return lazy
    return step_array(array, count, edges=edges, rule=rule, threads=threads)
