"""The rules of a batch: one, or an array with one for each field."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from life._binding.arrays import FIRST_LISTED_RULE, read_codes
from life._binding.rule_files import USUAL_SEARCH, RuleSearch
from life._binding.rules import (
    LIFE,
    AnyRule,
    CompiledRule,
    Rule,
    RuleLike,
    check_names_grid,
    parse_rule,
    read_rule,
    rule_text,
)
from life._binding.values import Grid, field_side
from life._errors import LifeValueError, RuleError
from life._ndarrays import (
    has_dead_marks,
    without_marks,
)

Rules = AnyRule | Sequence[Any] | NDArray[Any]
ONE_RULE = str, Rule, CompiledRule, os.PathLike


class BatchRules:
    """A rule, or an array of them. Then `codes` has its shape, and points into `listed` and `tables`."""

    def __init__(self, rules: Rules, marks: bool) -> None:
        search = USUAL_SEARCH if marks is USUAL_SEARCH.marks else RuleSearch(bool(marks))
        self.codes: NDArray[np.int64] | None = None
        self.tables: Any = None
        self._disputed_states = 0  # those of History or Super, if another rule in the array has no marks
        if is_one_rule(rules):
            rule, grid = read_rule(rules, search)
            self.listed, self.grids = [rule], {grid}
            self.states, self.marked_states = rule.states, rule.marked_states
        else:
            self._read_array(np.asarray(rules, object), search)

    def _read_array(self, given: NDArray[Any], search: RuleSearch) -> None:
        """A rule of two states is all in its code or its table, so a sweep compiles none here."""
        rules = given.ravel().tolist()
        if set(map(type, rules)) - {str}:
            rules = [_as_text(rule) for rule in rules]
        distinct = texts = list(dict.fromkeys(rules))
        if set(map(type, distinct)) - {str}:
            texts = [rule if isinstance(rule, str) else "" for rule in distinct]
        read, self.tables = read_codes(texts)
        codes = np.array(read, np.int64)
        unread = np.flatnonzero(codes < 0).tolist()
        self.listed, self.states, self.marked_states = [], 2, 0
        self.grids = set() if unread and len(unread) == len(distinct) else {None}
        marked: list[int] = []
        for place in unread:
            rule, grid = read_rule(distinct[place], search)
            codes[place] = (
                read_codes([rule.counts])[0][0] if rule.counts else FIRST_LISTED_RULE + len(self.listed)
            )
            self.listed += [] if rule.counts else [rule]
            self.grids.add(grid)
            self.states = max(self.states, rule.states)
            self.marked_states = max(self.marked_states, rule.marked_states)
            if rule.has_marks or rule.marked_states:
                marked.append(rule.marked_states or rule.states)
        self._disputed_states = max(marked, default=0) if len(marked) < len(distinct) else 0
        # Even an empty batch has its grid checked, under a rule.
        self.listed = self.listed or [parse_rule(LIFE)]
        if len(distinct) < len(rules):
            places = dict(zip(distinct, range(len(distinct)), strict=True))
            codes = codes[list(map(places.__getitem__, rules))]
        self.codes = codes.reshape(given.shape)

    def as_meant(self, numbers: NDArray[Any]) -> NDArray[Any]:
        """A dead mark never comes alive."""
        if self._disputed_states and has_dead_marks(numbers, self._disputed_states):
            raise LifeValueError(
                "even states are dead marks under History and Super, but not under the other rules: "
                "step those apart, or pass array % 2"
            )
        return without_marks(numbers, self.marked_states)

    def grid_for(self, shape: tuple[int, ...], edges: str | None) -> Grid:
        """That of fields with these last two axes. A rule's suffix must agree with them and with `edges`."""
        if len(shape) < 2:
            raise LifeValueError(f"a field needs rows and columns, but the array's shape is {shape}")
        size = field_side(shape[-1], "width", is_array=True), field_side(shape[-2], "height", is_array=True)
        grid, *others = [_agreed_grid(named, edges, *size) for named in self.grids]
        if others and set(others) != {grid}:
            raise RuleError("the fields of a batch have one grid: give every rule the same suffix, or none")
        return grid


def _as_text(rule: object) -> str | Rule:
    """A Rule stays one unless it is no more than its MAP, which is quicker to compare and to read."""
    if not isinstance(rule, Rule):
        return rule_text(rule)
    compiled, grid = read_rule(rule)
    is_plain = compiled.is_table and not compiled.marked_states and grid is None
    return compiled.portable_text if is_plain and compiled.portable_text.startswith("MAP") else rule


def _agreed_grid(named: Grid | None, edges: str | None, width: int, height: int) -> Grid:
    if named and edges in (None, named.edges) and (named.width, named.height) == (width, height):
        return named
    grid = Grid.of(edges or "torus", width, height)
    check_names_grid(named, grid)
    return grid


def is_one_rule(rules: object) -> TypeGuard[RuleLike]:
    return isinstance(rules, ONE_RULE)
