"""The census, as far as C does it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from life._core.calls import Sink, call, call_monitored
from life._core.native import ffi, lib
from life._core.rules import parse_rule, rule_to_c
from life._core.values import Settings
from life._errors import RuleError

if TYPE_CHECKING:
    from life._core.calls import KeepGoing

MAX_GENERATIONS: int = lib.ANALYSIS_MAX_GENERATIONS
SOUP_SIDE: int = lib.CENSUS_SOUP_SIDE
MAX_SOUP_POPULATION: int = lib.CENSUS_MAX_POPULATION

Sighting = tuple[str, int, int]  # an apgcode or "unresolved", how many, and the first soup with one


def _sightings(lines: Sink) -> list[Sighting]:
    return [(code.decode(), int(count), int(soup)) for code, count, soup in map(bytes.split, lines.pieces)]


def plane_rule(text: str) -> str:
    """The rule's usual spelling, if soups can run in it."""
    rule = parse_rule(text)
    if rule.grid and rule.grid.suffix:
        raise RuleError(f"a census runs on the plane: leave out the suffix of {text}")
    if not rule.is_table:
        raise RuleError(f"a census runs only B/S rules, and {rule.text} is of the {rule.family} family")
    if rule.has_b0:
        raise RuleError(
            f"a census runs on the plane, which a rule with B0 would fill: choose another than {text}"
        )
    if not rule.counts:
        raise RuleError(f"a census runs only B/S rules, and {rule.text} is a {rule.family} rule")
    return rule.counts


class Searcher:
    """Runs soups in one rule, for one thread. It gets faster as it learns the common objects."""

    def __init__(self, rule: str) -> None:
        self.rule = rule
        shape, out = ffi.new("life_shape *"), ffi.new("census **")
        call(lib.life_rule_parse, rule_to_c(rule), shape)
        call(lib.census_create, shape.rule, Settings().to_c(), out)
        self._pointer: Any = ffi.gc(out[0], lib.census_free)

    def run(
        self, rng: int, soups: range, generations: int, keep_going: KeepGoing | None
    ) -> list[Sighting] | None:
        """None if `keep_going` stopped it."""
        batch, listener = ffi.new("census_batch *", [rng, soups.start, len(soups), generations]), Sink()
        finished = call_monitored(
            lib.census_run, self._pointer, batch, listener.pointer, keep_going=keep_going
        )
        return _sightings(listener) if finished else None


def soup_cells(rng: int, index: int) -> bytes:
    """A byte a cell, row after row."""
    rows = ffi.new("uint64_t[]", SOUP_SIDE)
    lib.census_soup(rng, index, rows)
    return bytes(row >> x & 1 for row in rows for x in range(SOUP_SIDE))
