"""One dimension: an array with one axis is a field of one row, under a rule that sees no other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from life._arrays.batch_rules import BatchRules, is_one_rule
from life._binding.rule_files import RuleSearch
from life._binding.rules import as_elementary, read_rule
from life._errors import LifeValueError, RuleError

if TYPE_CHECKING:
    from life._arrays.batch_rules import Rules
    from life._binding.values import Grid


def is_row(array: Any) -> bool:
    if hasattr(array, "ndim"):
        return bool(array.ndim == 1)
    return isinstance(array, Sequence) and len(array) > 0 and isinstance(array[0], int | float | np.generic)


def rules_for(array: Any, rules: Rules, marks: bool) -> BatchRules:
    """For a row, W30 and Rule 30 are E30."""
    if not is_row(array):
        return BatchRules(rules, marks)
    if is_one_rule(rules):
        return BatchRules(_for_a_row(rules, marks), marks)
    given = np.asarray(rules, object)
    meant = [_for_a_row(rule, marks) for rule in given.flat]
    return BatchRules(np.array(meant, object).reshape(given.shape), marks)


def _for_a_row(rule: Any, marks: bool) -> Any:
    meant = as_elementary(rule) or rule
    compiled, _ = read_rule(meant, RuleSearch(bool(marks)))
    if not compiled.reads_one_row:
        raise LifeValueError(
            f"a field needs rows and columns under {compiled.text:.80}, but the array has one axis: "
            'a row takes an elementary rule, such as rule="E30"'
        )
    return meant


def grid_for(shape: tuple[int, ...], edges: str | None, rules: BatchRules) -> Grid:
    """Golly's W30 draws each generation in the row below the last, so in one row it soon is not Rule 30."""
    if len(shape) == 1:
        return rules.grid_for((1, *shape), edges)
    grid = rules.grid_for(shape, edges)
    for rule in rules.listed if grid.height == 1 else ():
        if elementary := as_elementary(rule):
            raise RuleError(
                f"{rule.text} draws each generation in a new row, but the array has only one: "
                f'to step that row itself, pass rule="{elementary}"'
            )
    return grid
