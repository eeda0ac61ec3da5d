"""What a run starts from: an array of fields, or a universe. Either may have many rules."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator, Sequence
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life._binding.arrays import FIRST_LISTED_RULE, Record, read_codes, record_batch, record_universe, widened
from life._binding.handle import Handle
from life._binding.rules import (
    LIFE,
    USUAL_SEARCH,
    AnyRule,
    CompiledRule,
    Rule,
    RuleLike,
    RuleSearch,
    check_names_grid,
    parse_rule,
    read_rule,
    rule_text,
)
from life._binding.values import FIELD_EDGES, Grid, Settings, field_side
from life._errors import LifeValueError, RuleError
from life._geometry import Box, closed_to
from life._ndarrays import (
    arrays_in,
    as_bytes,
    as_numbers,
    check_fits,
    check_no_channel,
    has_dead_marks,
    is_lazy,
    new_array,
    without_marks,
)
from life._operands import handle_in

Rules = AnyRule | Sequence[Any] | NDArray[Any]
ONE_RULE = str, Rule, CompiledRule, os.PathLike


class BatchRules:
    """A rule, or an array of them. For an array, `codes` has its shape, and counts on into `listed`."""

    def __init__(self, rules: Rules, marks: bool) -> None:
        search = USUAL_SEARCH if marks is USUAL_SEARCH.marks else RuleSearch(bool(marks))
        self.codes: NDArray[np.int64] | None = None
        self._disputed_states = 0  # those of History or Super, if another rule in the array has no marks
        if is_one_rule(rules):
            rule, grid = read_rule(rules, search)
            self.listed, self.grids = [rule], {grid}
            self.states, self.marked_states = rule.states, rule.marked_states
        else:
            self._read_array(np.asarray(rules, object), search)

    def _read_array(self, given: NDArray[Any], search: RuleSearch) -> None:
        """A B/S rule is all in its code, so a sweep of them compiles none here."""
        seen: dict[str | Rule, int] = {}
        places = [
            seen.setdefault(rule if isinstance(rule, str | Rule) else rule_text(rule), len(seen))
            for rule in given.flat
        ]
        codes = read_codes([rule if isinstance(rule, str) else "" for rule in seen])
        self.listed, self.states, self.marked_states = [], 2, 0
        self.grids = {None} if max(codes, default=0) >= 0 else set()
        marked: list[int] = []
        for place, each in enumerate(seen):
            if codes[place] < 0:
                rule, grid = read_rule(each, search)
                codes[place] = (
                    read_codes([rule.counts])[0] if rule.counts else FIRST_LISTED_RULE + len(self.listed)
                )
                self.listed += [] if rule.counts else [rule]
                self.grids.add(grid)
                self.states = max(self.states, rule.states)
                self.marked_states = max(self.marked_states, rule.marked_states)
                if rule.has_marks or rule.marked_states:
                    marked.append(rule.marked_states or rule.states)
        self._disputed_states = max(marked, default=0) if len(marked) < len(seen) else 0
        self.listed = self.listed or [
            parse_rule(LIFE)
        ]  # even an empty batch has its grid checked, under a rule
        self.codes = np.array(codes, np.int64)[np.array(places, np.int64).reshape(given.shape)]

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
        size = field_side(shape[-1], "width"), field_side(shape[-2], "height")
        grid, *others = [_agreed_grid(named, edges, *size) for named in self.grids]
        if others and set(others) != {grid}:
            raise RuleError("the fields of a batch have one grid: give every rule the same suffix, or none")
        return grid


def _agreed_grid(named: Grid | None, edges: str | None, width: int, height: int) -> Grid:
    if named and edges in (None, named.edges) and (named.width, named.height) == (width, height):
        return named
    grid = Grid.of(edges or "torus", width, height)
    check_names_grid(named, grid)
    return grid


def is_one_rule(rules: object) -> TypeGuard[RuleLike]:
    return isinstance(rules, ONE_RULE)


def check_edges(edges: str | None) -> None:
    if edges not in (None, *FIELD_EDGES):
        raise LifeValueError(
            f"an array's edges are {', '.join(FIELD_EDGES)}, not {edges!r:.40}: "
            "a Universe has a plane or a tube"
        )


def check_not_picture(shape: tuple[int, ...], edges: str | None, rules: BatchRules) -> None:
    if len(shape) > 2 and edges is None and not any(rules.grids):
        check_no_channel(
            shape, ', or for a batch of such narrow fields name their edges, as in edges="torus"'
        )


def read_batch(array: ArrayLike, edges: str | None, rules: BatchRules) -> NDArray[Any]:
    if is_lazy(array):
        check_fits(array.shape)
    elif not isinstance(array, np.ndarray):
        for handle in filter(None, map(handle_in, arrays_in(array))):
            _check_agrees(handle, edges, rules)
    numbers = as_numbers(array)
    check_not_picture(numbers.shape, edges, rules)
    return numbers


def _check_agrees(handle: Handle, edges: str | None, rules: BatchRules) -> None:
    """In a batch a universe becomes an array, which has no rule or edges of its own."""
    if rules.codes is not None:
        raise LifeValueError(
            "a universe in the batch would lose its rule and its edges: pass numpy.asarray(universe)"
        )
    info, (rule,), (named,) = handle.info(), rules.listed, rules.grids
    grid = named or Grid.of(edges or "torus", info.width, info.height)
    way_out = "use its own step(generations), or pass numpy.asarray(universe)"
    if info.rule == rule.text and handle.rule() != rule:
        raise LifeValueError(f"a universe in the batch has another rule of the name {rule.text}: {way_out}")
    if handle.rule() != rule or info != grid:
        raise LifeValueError(
            f"a universe in the batch has {info.rule}{info.suffix * info.is_twisted} and {info.edges} edges, "
            f"not {rule.text} and {edges or grid.edges}: {way_out}"
        )


def result_type(dtype: np.dtype[Any], states: int) -> np.dtype[Any]:
    """The same, if it can hold every state."""
    is_too_small = states > 2 and (
        dtype.kind == "b" or (dtype.kind == "i" and np.iinfo(dtype).max < states - 1)
    )
    return np.dtype(np.uint8) if is_too_small else dtype


class Fields:
    """An array of fields. `shape` is that of its batch axes, once they are broadcast against the rules."""

    def __init__(self, numbers: NDArray[Any], grid: Grid, rules: BatchRules, threads: int | None) -> None:
        self._settings, self._grid, self._rules = Settings(threads=threads), grid, rules
        self.size = grid.width, grid.height
        given = numbers.shape[:-2]
        self.shape: tuple[int, ...] = given if rules.codes is None else _broadcast(given, rules.codes.shape)
        self.states = rules.states
        self.dtype = result_type(numbers.dtype, self.states)
        self.cells = as_bytes(rules.as_meant(numbers), self.states)

    def bounds(self, generations: range, most_cells: int) -> Box:
        return 0, 0, self.size[0] - 1, self.size[1] - 1

    def record(self, kept: Record) -> None:
        plan = None if self._rules.codes is None else self._plan(self._rules.codes)
        record_batch(self._grid, self.cells, self._rules.listed, plan, kept, self._settings)

    def _plan(self, codes: NDArray[np.int64]) -> NDArray[np.int64]:
        """Each field's source, target and rule. Those that can be bit-sliced together are made neighbours."""
        plan = new_array((math.prod(self.shape), 3), np.int64)
        given = self.cells.shape[:-2]
        sources = np.broadcast_to(np.arange(math.prod(given)).reshape(given), self.shape).ravel()
        codes = np.broadcast_to(codes, self.shape).ravel()
        order = np.argsort(np.maximum(codes, FIRST_LISTED_RULE - 1), kind="stable")
        return np.stack([sources[order], order, codes[order]], axis=1, out=plan)


def _broadcast(fields: tuple[int, ...], rules: tuple[int, ...]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(fields, rules)
    except ValueError:
        raise LifeValueError(
            f"rules of shape {rules} do not broadcast against a batch of shape {fields}: "
            "for every field under every rule, pass array[..., None, :, :]"
        ) from None


class Copies:
    """A universe, under its own rule or each of some others. It is never changed."""

    def __init__(self, handle: Handle, rules: Rules | None, marks: bool) -> None:
        self._start, self._rules, self._marks = handle.copy(), rules, marks
        self.size = handle.size()
        self.shape: tuple[int, ...] = np.asarray(rules, object).shape
        self.states = max((copy.states() for copy in self._copies()), default=2)
        self.dtype = result_type(np.dtype(bool), self.states)

    def _copies(self) -> Iterator[Handle]:
        for rule in np.asarray(self._rules, object).flat:
            copy = self._start.copy()
            if self._rules is not None:
                copy.set_rule(rule, self._marks)
            yield copy

    def bounds(self, generations: range, most_cells: int) -> Box:
        """A finite side whole, and along an open one what holds every frame, unless that is too much."""
        box = None
        for copy in () if all(self.size) else self._copies():
            box = widened(box, copy, generations, most_cells)
        return closed_to(box or (0, 0, -1, -1), *self.size)

    def record(self, kept: Record) -> None:
        for target, copy in enumerate(self._copies()):
            record_universe(copy, kept, target)
