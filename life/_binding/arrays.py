"""Whole runs of many fields, or of one universe, in one call each. csrc/life_arrays.h has the details."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from life._binding.calls import call_monitored, ffi, lib
from life._binding.handle import Handle, c_window, from_c_box
from life._binding.rules import CompiledRule
from life._binding.values import Grid, Settings, to_life_int
from life._errors import LifeValueError
from life._geometry import Box, Window

FIRST_LISTED_RULE: int = lib.LIFE_FIRST_LISTED_RULE  # the codes of B/S rules are below it


def read_codes(texts: Sequence[str]) -> tuple[memoryview, Any]:
    """Each text's code if it is plainly a B/S rule or a table, and else -1; and those tables."""
    joined, codes = "\0".join(texts).encode("utf-8", "replace"), ffi.new("int64_t[]", len(texts))
    if joined.count(0) >= max(len(texts), 1):
        raise LifeValueError("rule cannot hold a NUL character")
    tables = ffi.new("uint8_t[]", lib.LIFE_TABLE_BYTES * len(texts))
    lib.life_read_codes(joined, len(texts), codes, tables)
    return memoryview(ffi.buffer(codes)).cast("q"), tables


class Record:
    """What is kept of a run of so many fields. It holds on to the buffers that C will fill."""

    def __init__(self, fields: int, kind: str, part: Any, buffers: Sequence[object]) -> None:
        self._held = part, buffers
        self.pointer = ffi.new("life_record *", {"fields": fields, kind: part})

    @staticmethod
    def of_frames(fields: int, generations: range, window: Window, cells: object) -> Record:
        buffer = ffi.from_buffer("uint8_t[]", cells, require_writable=True)
        return Record(fields, "filmed", _c_film(generations, window, buffer), [buffer])

    @staticmethod
    def of_measures(fields: int, generations: int, arrays: Sequence[object]) -> Record:
        """The arrays are of 64-bit integers: population, births, deaths, settles_at and period."""
        buffers = [ffi.from_buffer("int64_t[]", array, require_writable=True) for array in arrays]
        return Record(fields, "measured", ffi.new("life_measures *", [generations, *buffers]), buffers)


def _c_film(generations: range, window: Window, cells: Any) -> Any:
    times = [len(generations), to_life_int(generations.start), to_life_int(generations.step)]
    return ffi.new("life_film *", [*times, c_window(window)[0], cells])


def record_batch(
    grid: Grid,
    cells: object,
    rules: Sequence[CompiledRule],
    plan: object,
    kept: Record,
    settings: Settings,
    chance: tuple[int, int, int] | None = None,
    tables: Any = None,
) -> None:
    """`cells` has whole fields, a byte a cell. A `plan` has three 64-bit integers for each entry.

    `chance` has the members of a life_chance. `tables` are from `read_codes`.
    """
    source = ffi.from_buffer("uint8_t[]", cells)
    listed = ffi.new("life_rule *[]", [rule.pointer for rule in rules])
    entries = ffi.NULL if plan is None else ffi.from_buffer("life_batch_entry[]", plan)
    batch = ffi.new("life_batch *", [grid.fields, source, listed, entries, tables or ffi.NULL])
    if chance is None:
        call_monitored(lib.life_record_batch, batch, kept.pointer, settings.to_c())
    else:
        drawn = ffi.new("life_chance *", list(chance))
        call_monitored(lib.life_record_by_chance, batch, drawn, kept.pointer, settings.to_c())


class ColumnMajorRun:
    """A life_column_major."""

    def __init__(self, rule: CompiledRule, grid: Grid, fields: int, generations: int) -> None:
        self._rule = rule  # which holds what is pointed to
        self._job = ffi.new(
            "life_column_major *", [rule.pointer, grid.fields, fields, min(generations, 1 << 62)]
        )

    def suits(self) -> bool:
        return bool(lib.life_suits_column_major(self._job))

    def step(self, before: object, after: object, settings: Settings) -> None:
        buffers = (
            ffi.from_buffer("uint8_t[]", before),
            ffi.from_buffer("uint8_t[]", after, require_writable=True),
        )
        self._job.before, self._job.after = buffers
        call_monitored(lib.life_step_column_major, self._job, settings.to_c())


def record_universe(handle: Handle, kept: Record, target: int) -> None:
    """Advances `handle`."""
    handle.call(lib.life_record_universe, kept.pointer, target, caller=call_monitored)


def widened(box: Box | None, handle: Handle, generations: range, most_cells: int) -> Box | None:
    """Advances `handle`, for a box that holds it at those generations too, or has over `most_cells`."""
    found = ffi.new("life_box *", [box is None, *map(to_life_int, box or ())])
    frames = _c_film(generations, (0, 0, 0, 0), ffi.NULL)
    handle.call(lib.life_record_bounds, frames, most_cells, found, caller=call_monitored)
    return from_c_box(found)
