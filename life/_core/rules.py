"""What there is to know about a rule and a grid."""

from __future__ import annotations

from itertools import count, takewhile

from life._core.calls import call
from life._core.native import ffi, lib
from life._core.values import Grid, c_text, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Rule:
    """Its `grid` is None if it comes from a text with no suffix."""

    def __init__(self, facts: Any) -> None:
        self.text = text_of(facts.rule)
        self.counts = text_of(facts.counts)  # the B/S rule that it equals, if there is one
        self.family = text_of(facts.family)
        self.states: int = facts.states
        self.is_hexagonal: bool = facts.is_hexagonal
        self.is_isotropic: bool = facts.is_isotropic
        self.is_transposable: bool = facts.is_transposable
        self.has_b0: bool = facts.has_b0
        self.blinks: bool = facts.blinks
        self.decisions: int = facts.decisions
        self.grid = Grid(facts, text_of(facts.suffix)) if facts.edges else None


def parse_rule(text: str) -> Rule:
    """Reads any spelling, or a name."""
    facts = ffi.new("rule_facts *")
    call(lib.facts_of_text, rule_to_c(text), facts)
    return Rule(facts)


def rule_to_c(text: str) -> Any:
    """None is no rule, and is refused as the empty text is."""
    return c_text("" if text is None else text, "rule")


def rule_names() -> list[str]:
    return [text_of(name) for name in takewhile(bool, map(lib.facts_rule_name, count()))]
