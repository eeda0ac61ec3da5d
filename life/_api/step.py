"""Steps an array of any kind."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from life._api.batches import check_edges, is_lazy, read_batch, read_rules, warn_of_channel
from life._api.universe import Universe
from life._cells.fields import RuleArray
from life._cells.stepping import step_array
from life._core.counts import generation_count
from life._errors import LifeTypeError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from life._api.batches import Rules


def step(
    array: ArrayLike,
    generations: int = 1,
    *,
    edges: str | None = None,
    rule: Rules = "B3/S23",
    marks: bool = False,
    threads: int | None = None,
) -> NDArray[Any]:
    """Returns a new array of the same shape and type, `generations` later, with 1 for alive and 0 for dead.

    The last two axes are a field's rows and columns, and any before them are a batch. Non-zero is alive.
    `edges` is "torus", "dead", "klein", "cross" or "sphere": by default those of the rule's suffix, or else a
    torus. A Dask array gives a lazy Dask array.

    `rule` may be a list or an array of rules, which is broadcast against the batch axes.

    Under a rule with more than two states, each number is a state, and a type too small for them all gives
    uint8. `marks` keeps the states of a History or Super rule.

    >>> life.step([[0, 1, 0], [0, 1, 0], [0, 1, 0]], edges="dead").tolist()
    [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    """
    if isinstance(array, Universe):  # as an array it would silently lose its rule and its edges
        raise LifeTypeError("life.step takes an array: a universe has its own universe.step(generations)")
    count = generation_count(generations)
    check_edges(edges)
    rules = read_rules(rule, marks)
    if not is_lazy(array):
        return step_array(read_batch(array, edges, rules), count, edges=edges, rule=rules, threads=threads)
    if isinstance(rules, RuleArray):
        raise LifeTypeError("a Dask array takes one rule: step it once for each, or compute() it first")
    from life._api.dask import step_lazily

    warn_of_channel(array.shape)
    lazy: NDArray[Any] = step_lazily(array, count, edges=edges, rule=rules, threads=threads)
    return lazy
