"""Identifying and the census, as far as C does them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from life._core.calls import Sink, call, call_monitored
from life._core.handle import Handle
from life._core.native import ffi, lib
from life._core.rules import parse_rule, rule_to_c
from life._core.values import Settings, text_of
from life._errors import RuleError

if TYPE_CHECKING:
    from life._core.calls import KeepGoing

MAX_GENERATIONS: int = lib.ANALYSIS_MAX_GENERATIONS
MAX_POPULATION: int = lib.ANALYSIS_MAX_POPULATION
MAX_SIDE: int = lib.ANALYSIS_MAX_SIDE
SOUP_SIDE: int = lib.CENSUS_SOUP_SIDE
MAX_SOUP_POPULATION: int = lib.CENSUS_MAX_POPULATION

VERDICTS = {
    lib.VERDICT_UNKNOWN: "unknown",
    lib.VERDICT_TOO_BIG: "too big",
    lib.VERDICT_RECURS: "recurs",
    lib.VERDICT_SETTLES: "settles",
    lib.VERDICT_GROWS: "grows",
}

Sighting = tuple[str, int, int]  # an apgcode or "unresolved", how many, and the first soup with one


class Finding(NamedTuple):
    """An analysis_result and its objects."""

    verdict: str
    generation: int
    population: int
    period: int
    shift: tuple[int, int]
    collision_ahead: bool
    apgcode: str
    sightings: list[Sighting]


def _sightings(lines: Sink) -> list[Sighting]:
    return [(code.decode(), int(count), int(soup)) for code, count, soup in map(bytes.split, lines.pieces)]


def examine(handle: Handle, generations: int, work: int = 0, keep_going: KeepGoing | None = None) -> Finding:
    """Runs a copy of the cells on the plane."""
    budget, out = ffi.new("analysis_budget *", [generations, work]), ffi.new("analysis_result *")
    listener = Sink()
    handle.call(
        lib.analysis_identify, budget, out, listener.pointer, caller=call_monitored, keep_going=keep_going
    )
    facts = out.generation, out.population, out.period, (out.dx, out.dy), out.collision_ahead
    return Finding(VERDICTS[out.verdict], *facts, text_of(out.apgcode), _sightings(listener))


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
