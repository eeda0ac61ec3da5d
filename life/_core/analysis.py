"""Identifying, as far as C does it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from life._core.calls import Sink, call_monitored
from life._core.handle import Handle
from life._core.native import ffi, lib
from life._core.values import text_of

if TYPE_CHECKING:
    from life._core.calls import KeepGoing

MAX_GENERATIONS: int = lib.ANALYSIS_MAX_GENERATIONS
MAX_POPULATION: int = lib.ANALYSIS_MAX_POPULATION
MAX_SIDE: int = lib.ANALYSIS_MAX_SIDE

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
