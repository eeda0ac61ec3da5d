"""What a run starts from: an array of fields, or a universe. Either may have many rules."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from life._cells.arrays import as_bytes, new_array, warn_of_marks
from life._core.batch import FIRST_OTHER_RULE, Record, RuleList, record_batch, record_universe, widened
from life._core.handle import Box, Handle, closed_to
from life._core.rules import LIFE, Rule, rule_text
from life._core.values import Settings
from life._errors import LifeValueError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._core.rule_files import RuleSearch


class RuleArray:
    """A rule for each field: `places` has, in the shape of the rules, where each one is in `texts`."""

    def __init__(self, rules: object, search: RuleSearch) -> None:
        given = np.asarray(rules, object)
        seen: dict[str, int] = {}
        places = [seen.setdefault(rule_text(rule), len(seen)) for rule in given.flat]
        self.places = np.array(places, np.int64).reshape(given.shape)
        self.texts = list(seen)
        self.search = search


def result_type(dtype: np.dtype[Any], states: int) -> np.dtype[Any]:
    """The same, if it can hold every state."""
    is_too_small = states > 2 and (
        dtype.kind == "b" or (dtype.kind == "i" and np.iinfo(dtype).max < states - 1)
    )
    return np.dtype(np.uint8) if is_too_small else dtype


class Fields:
    """An array of fields. `shape` is that of its batch axes, once they are broadcast against the rules."""

    def __init__(
        self, numbers: NDArray[Any], edges: str | None, rule: Rule | RuleArray, threads: int | None
    ) -> None:
        self._settings = Settings(threads=threads)
        if numbers.ndim < 2:
            raise LifeValueError(f"a field needs rows and columns, but the array's shape is {numbers.shape}")
        self.size = numbers.shape[-1], numbers.shape[-2]
        self.shape: tuple[int, ...] = numbers.shape[:-2]
        self._codes: NDArray[np.int64] | None = None
        if isinstance(rule, Rule):
            self._rules = RuleList.of(rule, self.size, edges)
            warn_of_marks(numbers, rule)
        else:
            self.shape = _broadcast(self.shape, rule.places.shape)
            self._rules = RuleList(rule.texts or [LIFE], rule.search, self.size, edges)
            self._codes = np.frombuffer(self._rules.codes, np.int64)[rule.places]
            warn_of_marks(numbers, self._rules)
        self.states = self._rules.states
        self.dtype = result_type(numbers.dtype, self.states)
        self.cells = as_bytes(numbers, self.states)

    def bounds(self, generations: range, most_cells: int) -> Box:
        return 0, 0, self.size[0] - 1, self.size[1] - 1

    def record(self, kept: Record) -> None:
        plan = None if self._codes is None else self._plan(self._codes)
        record_batch(self._rules, self.cells, plan, kept, self._settings)

    def _plan(self, codes: NDArray[np.int64]) -> NDArray[np.int64]:
        """Each field's source, target and rule. Those that can share a stack are brought together."""
        plan = new_array((math.prod(self.shape), 3), np.int64)
        given = self.cells.shape[:-2]
        sources = np.broadcast_to(np.arange(math.prod(given)).reshape(given), self.shape).ravel()
        codes = np.broadcast_to(codes, self.shape).ravel()
        order = np.argsort(np.maximum(codes, FIRST_OTHER_RULE - 1), kind="stable")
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

    def __init__(self, handle: Handle, rules: RuleArray | None) -> None:
        self._start, self._rules = handle.copy(), rules
        self.size = handle.size()
        self.shape: tuple[int, ...] = () if rules is None else rules.places.shape
        self.states = max((copy.states() for copy in self._copies()), default=2)
        self.dtype = result_type(np.dtype(bool), self.states)

    def _copies(self) -> Iterator[Handle]:
        if self._rules is None:
            yield self._start.copy()
            return
        for place in self._rules.places.flat:
            copy = self._start.copy()
            copy.set_rule(self._rules.texts[place], self._rules.search)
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
