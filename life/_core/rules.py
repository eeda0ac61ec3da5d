"""What there is to know about a rule and a grid."""

from __future__ import annotations

import os
from itertools import count, takewhile

from life._core.calls import Sink, call
from life._core.native import ffi, lib
from life._core.rule_files import USUAL_SEARCH, KnownRule, RuleSearch, are_current, remember
from life._core.values import Grid, c_text, text_of
from life._errors import LifeTypeError, RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from life._core.rule_files import Readings

    RuleText = str | os.PathLike[str]

LIFE = "B3/S23"
FILE_ENDING = ".rule"
PLANE_SUFFIX = ":T0,0"

_parsed: dict[tuple[str, bool], tuple[Rule, object, Readings]] = {}  # a table can take 0.1 s to compile


class Rule:
    """Its `grid` is None if it comes from a text with no suffix. `file` is empty if it is spelt out."""

    def __init__(self, facts: Any, text: str, file: bytes) -> None:
        self.text = text
        self.file = file
        self.counts = text_of(facts.counts)  # the B/S rule that it equals, if there is one
        self.family = text_of(facts.family)
        self.states: int = facts.states
        self.marked_states: int = facts.marked_states  # of a History or Super text read as two, else 0
        self.range: int = facts.range
        self.is_table: bool = facts.is_table  # of two states, at a range of 1
        self.is_triangular: bool = facts.is_triangular
        self.is_hexagonal: bool = facts.is_hexagonal
        self.is_isotropic: bool = facts.is_isotropic
        self.is_transposable: bool = facts.is_transposable
        self.has_b0: bool = facts.has_b0
        self.blinks: bool = facts.blinks
        self.decisions: int = facts.decisions
        self.grid = Grid(facts, text_of(facts.suffix)) if facts.edges else None
        self._search: KnownRule | None = None

    @property
    def suffix(self) -> str:
        return (self.grid.suffix or PLANE_SUFFIX) if self.grid else ""

    def search(self) -> KnownRule:
        """With this, its `text` makes it again."""
        self._search = self._search or KnownRule(self.text, self.states, self.file)
        return self._search

    def is_same(self, other: Rule) -> bool:
        """Whatever their grids. Two files may have one name."""
        return (self.text, self.states, self.file) == (other.text, other.states, other.file)


def parse_rule(text: RuleText, search: RuleSearch = USUAL_SEARCH) -> Rule:
    """Reads any spelling, a name, or the path of a rule file."""
    text = rule_text(text)
    rule, places, readings = _parsed.get((text, search.marks), (None, None, {}))
    if rule and (not readings or (places == search.key() and are_current(readings))):
        return rule
    facts, spelling, file, readings = ffi.new("rule_facts *"), Sink(), Sink(), {}
    options = search.to_c(readings)
    call(lib.facts_of_text, rule_to_c(text), options[0], facts, spelling.pointer, file.pointer)
    rule = Rule(facts, b"".join(spelling.pieces).decode(errors="replace"), b"".join(file.pieces))
    remember(_parsed, (text, search.marks), (rule, search.key(), readings))
    return rule


def plain_rule(states: int) -> str:
    """Some rule that holds so many states, and takes no time to compile."""
    return f"/2/{states}" if states > 2 else LIFE


def grid_of(text: RuleText) -> Grid | None:
    """What a rule's suffix names, found without compiling the rule."""
    _, colon, suffix = rule_text(text).strip().partition(":")
    return parse_rule(f"Life:{suffix}").grid if colon and not suffix.lower().endswith(FILE_ENDING) else None


def rule_text(rule: RuleText | None) -> str:
    """None is no rule, and is refused as the empty text is."""
    if isinstance(rule, str) or rule is None:
        return rule or ""
    if not isinstance(rule, os.PathLike):
        raise LifeTypeError(f"rule must be a str or a Path, not {type(rule).__name__}")
    path = os.fsdecode(rule)
    if not path.lower().endswith(FILE_ENDING):
        raise RuleError(f"the name of a rule file must end in {FILE_ENDING}, unlike {path!r:.200}")
    return path


def rule_to_c(text: RuleText) -> Any:
    return c_text(rule_text(text), "rule")


def rule_names() -> list[str]:
    return [text_of(name) for name in takewhile(bool, map(lib.facts_rule_name, count()))]
