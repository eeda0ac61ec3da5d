"""What steps the fields on a GPU. Whatever does not run there is refused here, by name."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from life._arrays.chance import Chance, as_table
from life._binding.arrays import FIRST_LISTED_RULE
from life._binding.cuda import OWN_COUNTS, Circuit, write_terms
from life._errors import LifeValueError, RuleError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._arrays.batch_rules import BatchRules
    from life._binding.rules import CompiledRule
    from life._binding.values import Grid


class Law(NamedTuple):
    """If each field has its own B/S rule, `terms` has a number for each."""

    states: int
    circuit: Circuit
    chance: Chance | None = None
    terms: NDArray[Any] | None = None


def check_grid(grid: Grid) -> None:
    if not grid.is_field or grid.is_twisted:
        advice = ": give --size" if grid.edges == "plane" else ""
        raise LifeValueError(f"the GPU runs a plain torus or dead edges, not the {grid.space}{advice}")


def law_of(rule: CompiledRule, chance: Chance | None = None) -> Law:
    circuit = Circuit.of(as_table(rule))
    if circuit is None:
        if rule.alternates:
            raise RuleError(f"the GPU runs one rule, not two in turn as in {rule.text:.80}")
        advice = ": --no-marks reads it as two states" if rule.has_marks else ""
        raise RuleError(
            f"the GPU runs two-state rules of range 1 and Generations, not {rule.text:.80}{advice}"
        )
    if chance and rule.states > 2:
        raise RuleError(f"synchrony and noise need two states, but {rule.text:.80} has {rule.states}")
    return Law(rule.states, circuit, chance)


def law_of_batch(rules: BatchRules, shape: tuple[int, ...], chance: Chance | None) -> Law:
    """`shape` is that of the batch axes."""
    if rules.codes is None:
        return law_of(rules.listed[0], chance)
    if (is_other := rules.codes >= FIRST_LISTED_RULE).any():
        raise RuleError(
            f"on the GPU a list of rules has only B/S rules, unlike item {is_other.argmax()} of this one: "
            "step that in a call of its own"
        )
    terms = np.empty(rules.codes.shape, np.uint32)
    write_terms(np.ascontiguousarray(rules.codes), terms)
    return Law(2, OWN_COUNTS, chance, np.broadcast_to(terms, shape).ravel())
