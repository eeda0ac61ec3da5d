"""Checks the arguments that every call on an array of fields has."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeGuard

from life._api.universe import Universe, handle_of
from life._cells.arrays import as_numbers, check_fits
from life._cells.fields import RuleArray
from life._core.rule_files import USUAL_SEARCH, RuleSearch
from life._core.rules import Rule, parse_rule
from life._core.values import FIELD_EDGES
from life._errors import LifeValueError, warn

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    Rules = str | os.PathLike[str] | Sequence[Any] | NDArray[Any]


def check_edges(edges: str | None) -> None:
    if edges not in (None, *FIELD_EDGES):
        raise LifeValueError(
            f"an array's edges are {', '.join(FIELD_EDGES)}, not {edges!r:.40}: "
            "a Universe has a plane or a tube"
        )


def read_rules(rule: Rules, marks: bool) -> Rule | RuleArray:
    search = RuleSearch(marks=True) if marks else USUAL_SEARCH
    return parse_rule(rule, search) if isinstance(rule, str | os.PathLike) else RuleArray(rule, search)


def is_lazy(array: object) -> TypeGuard[Any]:
    return "dask.array" in sys.modules and isinstance(array, sys.modules["dask.array"].Array)


def warn_of_channel(shape: tuple[int, ...]) -> None:
    """Pictures and neural networks keep a channel last."""
    if len(shape) > 2 and shape[-1] == 1:
        warn(
            f"the last two axes are a field, so the shape {shape} is a batch of fields one cell wide: "
            "if the last axis is a channel, pass array[..., 0]"
        )


def read_batch(array: ArrayLike, edges: str | None, rule: Rule | RuleArray) -> NDArray[Any]:
    for universe in _universes_in(array):
        if isinstance(rule, RuleArray):
            raise LifeValueError(
                "a universe in the batch would lose its rule and its edges: pass numpy.asarray(universe)"
            )
        _check_agrees(universe, edges, rule)
    if is_lazy(array):
        check_fits(array.shape)
    numbers = as_numbers(array)
    warn_of_channel(numbers.shape)
    return numbers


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
