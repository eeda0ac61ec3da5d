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
from typing import Any

from life._binding import formats
from life._binding.calls import ignore
from life._binding.handle import Handle
from life._binding.rules import RuleSearch, restored_rule
from life._binding.values import Grid, Settings, check_pickle_version
from life._geometry import Window

VERSION = 3
BAND_CELLS = 1 << 24
LEAST_SPARSE_AREA_PER_CELL = 1024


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
            "cells": _pack_field(handle, band_rows) if _suits_bands(handle) else formats.pack_as_file(handle),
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


def _suits_bands(handle: Handle) -> bool:
    """A field keeps only the parts with cells, so it may be vast."""
    info = handle.info()
    return info.is_field and info.width * info.height < LEAST_SPARSE_AREA_PER_CELL * handle.occupied()


def _bands(handle: Handle, rows: int) -> list[Window]:
    info = handle.info()
    return [(0, top, info.width, min(rows, info.height - top)) for top in range(0, info.height, rows)]


def _pack_field(handle: Handle, rows: int) -> list[bytes]:
    import numpy as np

    bands = (np.frombuffer(handle.get_cells(window), np.uint8) for window in _bands(handle, rows))
    packed = bands if handle.states() > 2 else map(np.packbits, bands)
    return [zlib.compress(band.tobytes(), formats.FASTEST_ZLIB) for band in packed]


def _unpack_field(handle: Handle, rows: int, bands: list[bytes]) -> None:
    import numpy as np

    for window, band in zip(_bands(handle, rows), bands, strict=True):
        packed = np.frombuffer(zlib.decompress(band), np.uint8)
        cells = packed if handle.states() > 2 else np.unpackbits(packed, count=window[2] * window[3])
        handle.set_cells(window, cells)
