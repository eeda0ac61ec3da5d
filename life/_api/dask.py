"""Steps a Dask array: each chunk borrows a margin of k cells, and then runs k generations by itself."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np

from life._cells.stepping import step_array
from life._core.rules import parse_rule
from life._errors import LifeValueError, TooBigError

CHUNK_SIDES_PER_MARGIN = 16  # so that the margins add about a quarter to a chunk's work
LEAST_MARGIN = 8
MAX_EXCHANGES = 10_000


def step_lazily(array: Any, generations: int, *, edges: str | None, rule: str, threads: int | None) -> Any:
    if any(math.isnan(side) for side in array.shape):
        raise LifeValueError("the array's size is unknown: call its compute_chunk_sizes() first")
    # An empty batch of such fields meets every complaint now that the chunks would meet later.
    empty = np.empty((0, *array.shape[-2:]) if array.ndim > 1 else 0, array.dtype)
    step_array(empty, 0, edges=edges, rule=rule, threads=threads)
    advance = partial(step_array, threads=threads or 1)  # Dask itself keeps the cores busy
    parsed = parse_rule(rule)
    edges = edges or (parsed.grid.edges if parsed.grid else "torus")
    meta = np.empty((0,) * array.ndim, array.dtype)
    # A field's axis may hold chunks of no length, which are not fields.
    stepped = array.rechunk({axis: tuple(filter(None, array.chunks[axis])) for axis in (-2, -1)})
    if generations == 0:
        return stepped.map_blocks(partial(advance, generations=0, edges="dead", rule=parsed.text), meta=meta)
    # Dask cannot borrow across a twisted edge, so such a field is stepped in one piece.
    if (
        stepped.numblocks[-2:] == (1, 1)
        or edges not in ("torus", "dead")
        or (parsed.grid and parsed.grid.is_twisted)
    ):
        whole = partial(advance, generations=generations, edges=edges, rule=rule)
        return stepped.rechunk({-2: -1, -1: -1}).map_blocks(whole, meta=meta).rechunk(stepped.chunks)
    chunk_side = min(map(max, array.chunks[-2:]))
    margin = min(max(LEAST_MARGIN, chunk_side // CHUNK_SIDES_PER_MARGIN), *array.shape[-2:])
    if generations > margin * MAX_EXCHANGES:
        raise TooBigError(
            f"with these chunks the limit is {margin * MAX_EXCHANGES:,} generations a call: "
            "use larger chunks, or persist the result and step again"
        )
    for done in range(0, generations, margin):
        depth = min(margin, generations - done)
        stepped = stepped.map_overlap(
            # A chunk's own edges spoil one more cell of the margin in each generation.
            partial(advance, generations=depth, edges="dead", rule=parsed.text),
            depth={array.ndim - 2: depth, array.ndim - 1: depth},
            # Cells would be born in a padding of zeros, so dead edges get none.
            boundary="periodic" if edges == "torus" else "none",
            meta=meta,
        )
    return stepped.rechunk(array.chunks)
