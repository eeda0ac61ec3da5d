"""Identifying and finding, as far as C does them."""

from __future__ import annotations

from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from life._binding.calls import Sink, call_monitored, define_callback, ffi, from_life_int, lib, text_of
from life._binding.handle import Handle
from life._binding.rules import TILINGS
from life._geometry import Box, Cell, Shift

if TYPE_CHECKING:
    from collections.abc import Callable

    from life._binding.calls import KeepGoing

MAX_GENERATIONS: int = lib.LIFE_ANALYSIS_MAX_GENERATIONS
MAX_POPULATION: int = lib.LIFE_ANALYSIS_MAX_POPULATION
MAX_MEASURED: int = lib.LIFE_ANALYSIS_MAX_MEASURED
MAX_SIDE: int = lib.LIFE_ANALYSIS_MAX_SIDE
DEFAULT_GENERATIONS = 100_000  # for a field's cycle, and for a universe that should have settled already
DEFAULT_WORK = 1_000_000_000  # live cells stepped: a pattern that grows is given up after some seconds

VERDICTS = {
    lib.LIFE_VERDICT_UNKNOWN: "unknown",
    lib.LIFE_VERDICT_TOO_BIG: "too big",
    lib.LIFE_VERDICT_RECURS: "recurs",
    lib.LIFE_VERDICT_SETTLES: "settles",
    lib.LIFE_VERDICT_GROWS: "grows",
}

Item = TypeVar("Item")
Sighting = tuple[str, int]  # an apgcode, and how many


class Finding(NamedTuple):
    """A life_identity and its objects."""

    verdict: str
    kind: str
    generation: int
    population: int
    period: int
    shift: tuple[int, int]
    collision_ahead: bool
    apgcode: str
    objects: list[Any]  # each a Sighting, or from `separate`, a Specimen
    horizon: int
    tail_shift: tuple[int, int]
    is_beyond_proof: bool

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
    states: bytes = b""  # of those cells
    phase: int | None = None


def _take_object(context: Any, found: Any) -> bool:
    ffi.from_handle(context)(found)
    return True


define_callback(_take_object)


class ObjectSink(Generic[Item]):
    """A life_object_sink that keeps what `convert` makes of each life_object, since that is only lent."""

    def __init__(self, convert: Callable[[Any], Item]) -> None:
        self.items = items = list[Item]()
        self._context = ffi.new_handle(lambda found: items.append(convert(found)))
        self.pointer = ffi.new("life_object_sink *", [lib.python_take_object, self._context])


def examine(handle: Handle, generations: int, work: int, keep_going: KeepGoing | None = None) -> Finding:
    """Runs a copy of the cells on the plane."""
    sink = ObjectSink(lambda found: (text_of(found.apgcode), found.count))
    return _identify(handle, (generations, work, False), sink, keep_going)


def examine_whole(handle: Handle, generations: int, work: int, keep_going: KeepGoing | None) -> Finding:
    """For a rule under which a pattern is not taken apart into objects."""
    out = ffi.new("life_identity *")
    handle.call(lib.life_identify_whole, generations, work, out, caller=call_monitored, keep_going=keep_going)
    return _finding(out, [])


def separate(handle: Handle, box: Box) -> Finding:
    """Like examine, with the objects of a pattern that has settled already. `box` is its bounds."""
    left, top, _, _ = box
    sink = ObjectSink(lambda found: _specimen(found, left, top))
    return _identify(handle, (DEFAULT_GENERATIONS, DEFAULT_WORK, True), sink, None)


def _identify(
    handle: Handle, fields: tuple[int, int, bool], sink: ObjectSink[Any], keep_going: KeepGoing | None
) -> Finding:
    request, out = ffi.new("life_identify_request *", fields), ffi.new("life_identity *")
    handle.call(lib.life_identify, request, out, sink.pointer, caller=call_monitored, keep_going=keep_going)
    return _finding(out, sink.items)


def _finding(out: Any, objects: list[Any]) -> Finding:
    kind = text_of(lib.life_identity_kind(out))
    facts = out.generation, out.population, out.period, (out.dx, out.dy), out.collision_ahead
    growth = out.horizon, (out.tail_dx, out.tail_dy), out.is_beyond_proof
    return Finding(VERDICTS[out.verdict], kind, *facts, text_of(out.apgcode), objects, *growth)


def _specimen(found: Any, x: int, y: int) -> Specimen:
    """Its cells are counted from (x, y)."""
    places = ffi.unpack(found.cells, 2 * found.cell_count)
    xs, ys = places[::2], places[1::2]
    left, top = min(xs), ys[0]
    shape = tuple(zip([column - left for column in xs], [row - top for row in ys], strict=True))
    box = x + left, y + top, x + max(xs), y + ys[-1]
    states, phase = (
        bytes(ffi.buffer(found.states, found.cell_count)),
        found.phase if found.phase >= 0 else None,
    )
    return Specimen(text_of(found.apgcode), found.period, (found.dx, found.dy), box, shape, states, phase)


def speed_of(displacement: Shift, period: int, tiling: str = "square") -> str:
    text = ffi.new("char[]", lib.LIFE_SPEED_TEXT_SIZE)
    lib.life_speed_format(*displacement, period, TILINGS.index(tiling), text)
    return text_of(text)


def measure(handle: Handle, generations: int, *, is_period: bool) -> Any:
    """Runs a copy, on any grid, and gives a life_statistics. None if that is too much."""
    out = ffi.new("life_statistics *")
    if generations <= MAX_MEASURED:
        handle.copy().call(lib.life_gather_statistics, generations, is_period, out, caller=call_monitored)
    return out if out.is_measured else None


# ---- Finding ----

MAX_MARGIN: int = lib.LIFE_FIND_MAX_MARGIN
MAX_FIND_SIDE: int = lib.LIFE_FIND_MAX_SIDE
NO_PLANE = nullcontext(ffi.NULL)


def find(
    handle: Handle, pattern: Handle, margin: int, turns: bool, phases: int = 0, unfolded: Handle | None = None
) -> list[tuple[int, int, int, int]]:
    """The y, x, phase and orientation of each match. Nothing else may be using `unfolded`."""
    matches: list[tuple[int, int, int, int]] = []

    def take(piece: bytes) -> None:
        for match in ffi.from_buffer("life_match[]", piece):
            matches.append((from_life_int(match.y), from_life_int(match.x), match.phase, match.orientation))

    sink = Sink(take)
    first, second = (handle, pattern) if id(handle) < id(pattern) else (pattern, handle)  # the locking order
    with first as one, second as other, unfolded or NO_PLANE as plane:
        fields = other if first is handle else one, margin, turns, phases, plane
        handle.call(
            lib.life_find, ffi.new("life_find_request *", fields), sink.pointer, caller=call_monitored
        )
    return matches
