"""Steps an array of any kind."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from life._api.universe import Universe, handle_of
from life._cells.stepping import step_array
from life._core.counts import generation_count
from life._core.rule_files import USUAL_SEARCH, RuleSearch
from life._core.rules import Rule, parse_rule
from life._core.values import FIELD_EDGES
from life._errors import LifeTypeError, LifeValueError

if TYPE_CHECKING:
    import os

    from numpy.typing import ArrayLike, NDArray


def step(
    array: ArrayLike,
    generations: int = 1,
    *,
    edges: str | None = None,
    rule: str | os.PathLike[str] = "B3/S23",
    marks: bool = False,
    threads: int | None = None,
) -> NDArray[Any]:
    """Returns a new array of the same shape and type, `generations` later, with 1 for alive and 0 for dead.

    The last two axes are a field's rows and columns, and any before them are a batch. Non-zero is alive.
    `edges` is "torus", "dead", "klein", "cross" or "sphere": by default those of the rule's suffix, or else a
    torus. A Dask array gives a lazy Dask array.

    Under a rule with more than two states, each number is a state, and a type too small for them all gives
    uint8. `marks` keeps the states of a History or Super rule.

    >>> life.step([[0, 1, 0], [0, 1, 0], [0, 1, 0]], edges="dead").tolist()
    [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    """
    if isinstance(array, Universe):  # as an array it would silently lose its rule and its edges
        raise LifeTypeError("life.step takes an array: a universe has its own universe.step(generations)")
    count = generation_count(generations)
    if edges not in (None, *FIELD_EDGES):
        raise LifeValueError(
            f"an array's edges are {', '.join(FIELD_EDGES)}, not {edges!r:.40}: "
            "a Universe has a plane or a tube"
        )
    parsed = parse_rule(rule, RuleSearch(marks=True) if marks else USUAL_SEARCH)
    if "dask.array" in sys.modules and isinstance(array, sys.modules["dask.array"].Array):
        from life._api.dask import step_lazily

        lazy: NDArray[Any] = step_lazily(array, count, edges=edges, rule=parsed, threads=threads)
        return lazy
    for universe in _universes_in(array):
        _check_agrees(universe, edges, parsed)
    return step_array(array, count, edges=edges, rule=parsed, threads=threads)


def _universes_in(batch: object) -> Iterator[Universe]:
    """It looks into nested lists, but not along a row of cells."""
    if isinstance(batch, Universe):
        yield batch
    elif isinstance(batch, Sequence) and not isinstance(batch, str | memoryview) and batch:
        for item in () if isinstance(batch[0], int | float) else batch:
            yield from _universes_in(item)


def _check_agrees(universe: Universe, edges: str | None, rule: Rule) -> None:
    """In a batch a universe becomes an array, which has no rule or edges of its own."""
    info, own = handle_of(universe).info(), handle_of(universe).rule()
    if own.text == rule.text and not own.is_same(rule):
        raise LifeValueError(
            f"a universe in the batch has another rule of the name {rule.text}: "
            "use its own step(generations), or pass numpy.asarray(universe)"
        )
    edges = edges or (rule.grid.edges if rule.grid else "torus")
    # Edges alone do not say where a torus is shifted, or a Klein bottle mirrored.
    needs_suffix = info.is_twisted and edges in ("torus", "klein") and not info.suffix.endswith("*")
    has_grid = rule.grid.suffix == info.suffix if rule.grid else not needs_suffix
    if (info.rule, info.edges) != (rule.text, edges) or not has_grid:
        raise LifeValueError(
            f"a universe in the batch has {info.rule}{info.suffix * info.is_twisted} and {info.edges} edges, "
            f"not {rule.text} and {edges}: use its own step(generations), or pass numpy.asarray(universe)"
        )
