"""A universe as plain values. Pickles last for ever: add a new version, and keep reading the old ones.

Version 3 is a dict. Its `cells` are, for a field, a list of bands of whole rows, each packed by
numpy.packbits as one run of bits, or a byte a cell if there are more than two `states`; for any other grid,
or a field with few cells, an RLE, macrocell or PBM file. Both are compressed by zlib.
`holder` is the engine that held them, `grid` is Golly's suffix, `rule_file` is the bytes of the rule's file,
if it has one, and `marks` is the option. Whatever that says, `states` tells whether a rule kept its marks.
Version 2 has no `grid`, `states`, `rule_file` or `marks`.
Version 1 has no `holder` either, and its plane is always a macrocell.
"""

from __future__ import annotations

import zlib
from contextlib import suppress
from typing import Any

from life._binding import formats
from life._binding.calls import ignore
from life._binding.handle import Handle
from life._binding.rule_files import RuleSearch
from life._binding.rules import restored_rule
from life._binding.values import Grid, Settings, check_pickle_version
from life._errors import TooBigError
from life._geometry import Window, window_of

VERSION = 3
BAND_CELLS = 1 << 24
LEAST_SPARSE_AREA_PER_CELL = 1024
MOST_CROWDED_AREA_PER_CELL = 64  # past which RLE is as quick as PBM, and shorter
SAMPLES, SAMPLE_BYTES = 31, 256
LEAST_SHRINKAGE = 6


def state_of(handle: Handle) -> dict[str, Any]:
    with handle:
        info = handle.info()
        band_rows = max(1, BAND_CELLS // max(1, info.width))
        return {
            "version": VERSION,
            "width": info.width or None,
            "height": info.height or None,
            "edges": info.edges,
            "grid": info.suffix,
            "rule": info.rule,
            "rule_file": handle.rule().file,
            "states": info.states,
            "marks": handle.search.marks,
            "generation": info.generation,
            "name": info.name,
            "comments": info.comments,
            "engine": handle.settings.engine,
            "holder": info.engine,
            "threads": handle.settings.threads,
            "memory": handle.settings.memory,
            "band_rows": band_rows,
            "cells": _packed(handle, band_rows),
        }


def restore(state: dict[str, Any]) -> Handle:
    check_pickle_version(state["version"], VERSION)
    settings = Settings(state.get("holder", state["engine"]), state["threads"], state["memory"])
    has_bands = isinstance(state["cells"], list)
    seed = None if has_bands else formats.Seed(zlib.decompress(state["cells"]))
    if "grid" in state:
        rule = restored_rule(state["rule"], state["states"], state["rule_file"])
        request = formats.Request(rule=rule, grid=Grid.parse(state["grid"]), marks=rule.has_marks)
    else:
        request = formats.Request(
            **{key: state[key] for key in ("width", "height", "edges", "rule")}, marks=False
        )
    handle = formats.load(seed, request, settings, ignore)
    if has_bands:
        _unpack_field(handle, state["band_rows"], state["cells"])
    handle.search = RuleSearch(state.get("marks", True))
    handle.set_engine(state["engine"])
    handle.set_generation(state["generation"])
    handle.set_text(state["name"], state["comments"])
    return handle


def _packed(handle: Handle, band_rows: int) -> list[bytes] | bytes:
    """Dead cells are kept too only if they are few enough, since even a field may be vast."""
    info, occupied = handle.info(), handle.occupied()
    _, _, width, height = window_of(handle.extent() or (0, 0, 0, 0))
    if info.is_field and width * height < LEAST_SPARSE_AREA_PER_CELL * occupied:
        return _pack_field(handle, band_rows)
    if width * height < MOST_CROWDED_AREA_PER_CELL * occupied and not formats.is_compact(handle):
        with suppress(TooBigError, MemoryError):
            return _deflated(formats.to_bytes(handle, "pbm" if info.states == 2 else "rle", ignore))
    return formats.pack_as_file(handle)


def _deflated(data: bytes) -> bytes:
    """zlib is slowest where it saves least, so what a sample shows to be noisy is only stored."""
    starts = range(0, len(data), max(len(data) // SAMPLES, SAMPLE_BYTES))
    sample = b"".join(data[start : start + SAMPLE_BYTES] for start in starts)
    pays = LEAST_SHRINKAGE * len(zlib.compress(sample, zlib.Z_BEST_SPEED)) < len(sample)
    return zlib.compress(data, zlib.Z_BEST_SPEED if pays else zlib.Z_NO_COMPRESSION)


def _bands(handle: Handle, rows: int) -> list[Window]:
    info = handle.info()
    return [(0, top, info.width, min(rows, info.height - top)) for top in range(0, info.height, rows)]


def _pack_field(handle: Handle, rows: int) -> list[bytes]:
    import numpy as np

    bands = (np.frombuffer(handle.get_cells(window), np.uint8) for window in _bands(handle, rows))
    packed = bands if handle.states() > 2 else map(np.packbits, bands)
    return [_deflated(band.tobytes()) for band in packed]


def _unpack_field(handle: Handle, rows: int, bands: list[bytes]) -> None:
    import numpy as np

    for window, band in zip(_bands(handle, rows), bands, strict=True):
        packed = np.frombuffer(zlib.decompress(band), np.uint8)
        cells = packed if handle.states() > 2 else np.unpackbits(packed, count=window[2] * window[3])
        handle.set_cells(window, cells)
