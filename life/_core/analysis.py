"""Identifying, as far as C does it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from life._core.calls import Sink, call_monitored
from life._core.handle import Box, Handle
from life._core.native import ffi, lib
from life._core.values import text_of

if TYPE_CHECKING:
    from life._core.calls import KeepGoing

MAX_GENERATIONS: int = lib.ANALYSIS_MAX_GENERATIONS
MAX_POPULATION: int = lib.ANALYSIS_MAX_POPULATION
MAX_MEASURED: int = lib.ANALYSIS_MAX_MEASURED
MAX_SIDE: int = lib.ANALYSIS_MAX_SIDE
DEFAULT_GENERATIONS = 100_000
DEFAULT_WORK = 1_000_000_000  # live cells stepped: a pattern that grows is given up after some seconds

VERDICTS = {
    lib.VERDICT_UNKNOWN: "unknown",
    lib.VERDICT_TOO_BIG: "too big",
    lib.VERDICT_RECURS: "recurs",
    lib.VERDICT_SETTLES: "settles",
    lib.VERDICT_GROWS: "grows",
}

Sighting = tuple[str, int]  # an apgcode, and how many
Cell = tuple[int, int]  # x, y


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
    horizon: int = 0

    @property
    def has_settled(self) -> bool:
        """Already, at the start."""
        return self.verdict in ("recurs", "settles") and self.generation == 0


class Specimen(NamedTuple):
    """One object of some ash. Its `shape` is its cells, counted from the corner of its `box`."""

    apgcode: str
    period: int
    shift: tuple[int, int]
    box: Box
    shape: tuple[Cell, ...]


class Measurement(NamedTuple):
    """An analysis_figures."""

    changes: int
    rotor: int
    strict_rotor: int
    stator: int
    min_population: int
    max_population: int
    width: int
    height: int
    phase_width: int
    phase_height: int
    min_rule: str
    max_rule: str


def _sightings(lines: Sink) -> list[Sighting]:
    return [(code.decode(), int(count)) for code, count, *_ in map(bytes.split, lines.pieces)]


def examine(handle: Handle, generations: int, work: int, keep_going: KeepGoing | None = None) -> Finding:
    """Runs a copy of the cells on the plane."""
    listener = Sink()
    finding = _inquire(lib.analysis_identify, handle, (generations, work), listener, keep_going)
    return finding._replace(sightings=_sightings(listener))


def separate(handle: Handle) -> tuple[Finding, list[Specimen]]:
    """Like examine, with the objects of a pattern that has settled already."""
    listener = Sink()
    finding = _inquire(lib.analysis_separate, handle, (DEFAULT_GENERATIONS, DEFAULT_WORK), listener, None)
    left, top, _, _ = handle.bounds() or (0, 0, 0, 0)
    pieces = zip(listener.pieces[::2], listener.pieces[1::2], strict=True)
    return finding, [_specimen(code, numbers, left, top) for code, numbers in pieces]


def _inquire(
    function: Any, handle: Handle, limits: tuple[int, int], listener: Sink, keep_going: KeepGoing | None
) -> Finding:
    budget, out = ffi.new("analysis_budget *", limits), ffi.new("analysis_result *")
    handle.call(function, budget, out, listener.pointer, caller=call_monitored, keep_going=keep_going)
    facts = out.generation, out.population, out.period, (out.dx, out.dy), out.collision_ahead
    return Finding(VERDICTS[out.verdict], *facts, text_of(out.apgcode), [], out.horizon)


def _specimen(code: bytes, numbers: bytes, x: int, y: int) -> Specimen:
    """Its cells are counted from (x, y)."""
    period, dx, dy, *places = memoryview(numbers).cast("q")
    xs, ys = places[::2], places[1::2]
    left, top = min(xs), ys[0]
    shape = tuple((column - left, row - top) for column, row in zip(xs, ys, strict=True))
    return Specimen(code.decode(), period, (dx, dy), (x + left, y + top, x + max(xs), y + ys[-1]), shape)


def measure(handle: Handle, generations: int, *, is_period: bool) -> Measurement | None:
    """Runs a copy, on any grid. None if that is too much."""
    if generations * handle.population() > MAX_MEASURED or generations > MAX_MEASURED:
        return None
    span, out = ffi.new("analysis_span *", [generations, is_period]), ffi.new("analysis_figures *")
    handle.copy().call(lib.analysis_measure, span, out, caller=call_monitored)
    counts = [getattr(out, name) for name in Measurement._fields[:-2]]
    return (
        Measurement._make([*counts, text_of(out.min_rule), text_of(out.max_rule)])
        if out.is_measured
        else None
    )
