"""Whole runs of many fields, or of one universe, in one call each. csrc/arrays/batches.h has the details."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from life._core.calls import call, call_monitored
from life._core.handle import Box, Handle, Window, c_window, from_c_box
from life._core.native import ffi, lib
from life._core.rule_files import RuleSearch, remember
from life._core.rules import Rule
from life._core.values import EDGES, Settings, field_side, to_life_int
from life._errors import LifeValueError

FIRST_OTHER_RULE: int = lib.FIRST_OTHER_RULE  # the codes of B/S rules are below it

_compiled: dict[object, RuleList] = {}  # a table can take 0.1 s to compile


class RuleList:
    """Rules for fields of one `size` (width, height). `codes` has a 64-bit integer for each."""

    def __init__(
        self, texts: Sequence[str], search: RuleSearch, size: tuple[int, int], edges: str | None
    ) -> None:
        joined = "\0".join(texts).encode("utf-8", "replace")
        if joined.count(0) >= len(texts):
            raise LifeValueError("rule cannot hold a NUL character")
        sides = field_side(size[0], "width"), field_side(size[1], "height")
        shape = ffi.new("life_shape *", [[0, 0], EDGES[edges] if edges else lib.LIFE_EDGES_UNSET, *sides])
        codes, out, options = ffi.new("int64_t[]", len(texts)), ffi.new("rule_list **"), search.prepared()
        try:
            call(lib.rule_list_create, joined, len(texts), options[0], shape, codes, out)
        finally:  # the call itself may have gone well, as when Ctrl-C comes during it
            self.pointer = ffi.gc(out[0], lib.rule_list_free)
        facts = lib.rule_list_describe(self.pointer)
        self.codes = ffi.buffer(codes)
        self.states: int = facts.states
        self.marked_states: int = facts.marked_states

    @staticmethod
    def of(rule: Rule, size: tuple[int, int], edges: str | None) -> RuleList:
        text = rule.text + rule.suffix
        key = text, rule.states, rule.file, size, edges
        return _compiled.get(key) or remember(_compiled, key, RuleList([text], rule.search(), size, edges))


class Record:
    """What is kept of a run of so many fields. It holds on to the buffers that C will fill."""

    def __init__(self, fields: int, kind: str, part: Any, buffers: Sequence[object]) -> None:
        self._held = part, buffers
        self.pointer = ffi.new("record *", {"fields": fields, kind: part})

    @staticmethod
    def of_frames(fields: int, generations: range, window: Window, cells: object) -> Record:
        buffer = ffi.from_buffer("uint8_t[]", cells, require_writable=True)
        return Record(fields, "filmed", _c_film(generations, window, buffer), [buffer])

    @staticmethod
    def of_measures(fields: int, generations: int, arrays: Sequence[object]) -> Record:
        """The arrays are of 64-bit integers: population, births, deaths, settles_at and period."""
        buffers = [ffi.from_buffer("int64_t[]", array, require_writable=True) for array in arrays]
        return Record(fields, "measured", ffi.new("measures *", [generations, *buffers]), buffers)


def _c_film(generations: range, window: Window, cells: Any) -> Any:
    times = [len(generations), to_life_int(generations.start), to_life_int(generations.step)]
    return ffi.new("film *", [*times, c_window(window)[0], cells])


def record_batch(
    rules: RuleList, cells: object, plan: object | None, kept: Record, settings: Settings
) -> None:
    """`cells` has whole fields, a byte a cell. `plan` has three 64-bit integers for each batch_entry."""
    entries = ffi.NULL if plan is None else ffi.from_buffer("batch_entry[]", plan)
    source = ffi.from_buffer("uint8_t[]", cells)
    batch = ffi.new("batch *", [rules.pointer, source, entries])
    call_monitored(lib.record_batch, batch, kept.pointer, settings.to_c())


def record_universe(handle: Handle, kept: Record, target: int) -> None:
    """Advances `handle`."""
    handle.call(lib.record_universe, kept.pointer, target, caller=call_monitored)


def widened(box: Box | None, handle: Handle, generations: range, most_cells: int) -> Box | None:
    """Advances `handle`, for a box that holds it at those generations too, or has over `most_cells`."""
    found = ffi.new("life_box *", [box is None, *map(to_life_int, box or ())])
    frames = _c_film(generations, (0, 0, 0, 0), ffi.NULL)
    handle.call(lib.record_bounds, frames, most_cells, found, caller=call_monitored)
    return from_c_box(found)
