"""A universe as plain values. Pickles last for ever: add a new version, and keep reading the old ones.

Version 3 is a dict. Its `cells` are, for a field, a list of bands of whole rows, each packed by
numpy.packbits as one run of bits, or a byte a cell if there are more than two `states`; for any other grid,
or a field with few cells, an RLE, macrocell or PBM file. Both are compressed by zlib.
`holder` is the engine that held them, `grid` is Golly's suffix, `rule_file` is the bytes of the rule's file,
if it has one, and `marks` is the option.
Version 2 has no `grid`, `states`, `rule_file` or `marks`.
Version 1 has no `holder` either, and its plane is always a macrocell.
"""

from __future__ import annotations

import zlib
from contextlib import suppress
from typing import Any

from life._core import formats
from life._core.calls import ignore
from life._core.handle import Handle, Window
from life._core.rule_files import KnownRule, RuleSearch
from life._core.values import Settings
from life._errors import LifeValueError, TooBigError

VERSION = 3
BAND_CELLS = 1 << 24
FASTEST = 1
LEAST_SPARSE_AREA_PER_CELL = 1024
LEAST_TREE_BYTES_PER_CELL = 256  # a tree that takes more shares so little that a list of its cells is quicker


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
            "cells": _pack_field(handle, band_rows) if _suits_bands(handle) else pack_as_file(handle),
        }


def restore(state: dict[str, Any]) -> Handle:
    if state["version"] > VERSION:
        raise LifeValueError("this pickle comes from a later life-engine: upgrade to open it")
    settings = Settings(state.get("holder", state["engine"]), state["threads"], state["memory"])
    has_bands = isinstance(state["cells"], list)
    seed = None if has_bands else formats.Seed(zlib.decompress(state["cells"]))
    if "grid" in state:
        rule = KnownRule(state["rule"], state["states"], state["rule_file"])
        handle = formats.load_again(seed, rule, state["grid"], settings)
    else:
        request = formats.Request(**{key: state[key] for key in ("width", "height", "edges", "rule")})
        handle = formats.load(seed, request, settings, ignore)
    if has_bands:
        _unpack_field(handle, state["band_rows"], state["cells"])
    handle.search = RuleSearch(state.get("marks", False))
    handle.set_engine(state["engine"])
    handle.set_generation(state["generation"])
    handle.set_text(state["name"], state["comments"])
    return handle


def _suits_bands(handle: Handle) -> bool:
    """A field keeps only the parts with cells, so it may be vast."""
    info = handle.info()
    return info.is_field and info.width * info.height < LEAST_SPARSE_AREA_PER_CELL * handle.population()


def pack_as_file(handle: Handle) -> bytes:
    """In whichever format suits the cells, compressed by zlib."""
    info = handle.info()
    is_compact = (
        info.engine == "hashlife" and info.memory_used < LEAST_TREE_BYTES_PER_CELL * handle.population()
    )
    preferred = ("mc", "rle") if is_compact else ("rle", "mc")
    *others, last = (*preferred, "pbm") if info.states == 2 else preferred
    for format in others:
        with suppress(TooBigError, MemoryError):
            return _compressed(handle, format)
    return _compressed(handle, last)


def _compressed(handle: Handle, format: str) -> bytes:
    compressor, pieces = zlib.compressobj(FASTEST), []
    formats.write(handle, format, lambda piece: pieces.append(compressor.compress(piece)), notes=ignore)
    return b"".join([*pieces, compressor.flush()])


def _bands(handle: Handle, rows: int) -> list[Window]:
    info = handle.info()
    return [(0, top, info.width, min(rows, info.height - top)) for top in range(0, info.height, rows)]


def _pack_field(handle: Handle, rows: int) -> list[bytes]:
    import numpy as np

    bands = (np.frombuffer(handle.get_cells(window), np.uint8) for window in _bands(handle, rows))
    packed = bands if handle.states() > 2 else map(np.packbits, bands)
    return [zlib.compress(band.tobytes(), FASTEST) for band in packed]


def _unpack_field(handle: Handle, rows: int, bands: list[bytes]) -> None:
    import numpy as np

    for window, band in zip(_bands(handle, rows), bands, strict=True):
        packed = np.frombuffer(zlib.decompress(band), np.uint8)
        cells = packed if handle.states() > 2 else np.unpackbits(packed, count=window[2] * window[3])
        handle.set_cells(window, cells)
