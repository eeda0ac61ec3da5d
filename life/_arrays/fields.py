"""What a run starts from: an array of fields, or a universe. Either may have many rules."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life._arrays.batch_rules import BatchRules, Rules
from life._arrays.chance import Chance, as_table
from life._arrays.source import Source, result_type
from life._binding.arrays import FIRST_LISTED_RULE, Record, record_batch, record_universe, widened
from life._binding.handle import Handle
from life._binding.values import FIELD_EDGES, Grid, Settings
from life._errors import LifeValueError
from life._geometry import Box, closed_to
from life._ndarrays import (
    arrays_in,
    as_bytes,
    as_numbers,
    check_fits,
    check_no_channel,
    is_lazy,
    new_array,
)
from life._operands import handle_in

if TYPE_CHECKING:
    from life._universe.random import Rng


class RunOptions(TypedDict, total=False):
    """For a type checker: the keywords that `step` and `trajectory` share."""

    out: Any
    edges: str | None
    marks: bool
    synchrony: float
    noise: float
    rng: Rng | None
    threads: int | None
    device: object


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


def read_batch(
    array: ArrayLike, edges: str | None, rules: BatchRules, *, on_gpu: bool = False
) -> NDArray[Any]:
    if is_lazy(array):
        check_fits(array.shape)
    elif not isinstance(array, np.ndarray):
        for handle in filter(None, map(handle_in, arrays_in(array))):
            _check_agrees(handle, edges, rules)
    numbers = as_numbers(array, may_be_on_gpu=on_gpu)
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


class Fields(Source):
    """An array of fields, or one row. `shape` is that of its batch axes, broadcast against the rules."""

    def __init__(
        self,
        numbers: NDArray[Any],
        grid: Grid,
        rules: BatchRules,
        threads: int | None,
        chance: Chance | None = None,
    ) -> None:
        self._settings, self._grid, self._rules, self._chance = Settings(threads=threads), grid, rules, chance
        self.is_row = numbers.ndim == 1
        self.size = grid.width, grid.height
        given = numbers.shape[:-2]
        self.shape: tuple[int, ...] = given if rules.codes is None else _broadcast(given, rules.codes.shape)
        self.states = rules.states
        self.dtype = result_type(numbers.dtype, self.states)
        self.cells = self._as_bytes(rules.as_meant(numbers))

    def _as_bytes(self, numbers: NDArray[Any]) -> NDArray[Any]:
        return as_bytes(numbers, self.states)

    def overlaps(self, out: NDArray[Any]) -> bool:
        return np.may_share_memory(out, self.cells)

    def bounds(self, generations: range, most_cells: int) -> Box:
        return 0, 0, self.size[0] - 1, self.size[1] - 1

    def record(self, kept: Record) -> None:
        plan = None if self._rules.codes is None else self._plan(self._rules.codes)
        listed = list(map(as_table, self._rules.listed)) if self._chance else self._rules.listed
        record_batch(
            self._grid, self.cells, listed, plan, kept, self._settings, self._chance, self._rules.tables
        )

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


class Copies(Source):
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
