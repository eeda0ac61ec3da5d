"""Steps a Dask array: each chunk borrows a halo, and then runs by itself until the halo is used up."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from life._binding.rules import CompiledRule
from life._binding.values import Grid
from life._errors import TooBigError

CHUNK_SIDES_PER_HALO = 16  # so that the halos add about a quarter to a chunk's work
LEAST_HALO = 8
MAX_EXCHANGES = 10_000
WORKING_CELLS = 2048 * 2048  # in a chunk, for its generations to take as long as Dask does to arrange them
SLOWER_RULES = 16  # those with many states or a long range take about so many times as long


def step_lazily(
    array: Any,
    generations: int,
    advance: Callable[..., Any],
    grid: Grid,
    rule: CompiledRule,
    dtype: DTypeLike,
) -> Any:
    """`advance` steps a chunk by `generations` on a `grid`. With no grid, the chunk's edges are dead."""
    meta, advance_chunk = _meta_of(array, dtype), partial(advance, grid=None)
    # A field's axis may hold chunks of no length, which are not fields.
    stepped = array.rechunk({axis: tuple(filter(None, array.chunks[axis])) for axis in (-2, -1)})
    if generations == 0:
        return stepped.map_blocks(partial(advance_chunk, generations=0), meta=meta)
    stepped = stepped.rechunk(_working_chunks(stepped.chunks, rule))
    if stepped.numblocks[-2:] == (1, 1) or not _can_borrow(grid, rule):
        whole = partial(advance, generations=generations, grid=grid)
        return stepped.rechunk({-2: -1, -1: -1}).map_blocks(whole, meta=meta).rechunk(array.chunks)
    reach = _reach(rule)
    chunk_side = min(map(max, stepped.chunks[-2:]))
    least = _least_halo(rule)
    halo = min(max(LEAST_HALO, least, chunk_side // CHUNK_SIDES_PER_HALO), *array.shape[-2:])
    block = halo // least * least // reach
    if generations > block * MAX_EXCHANGES:
        raise TooBigError(
            f"with these chunks the limit is {block * MAX_EXCHANGES:,} generations a call: "
            "use larger chunks, or persist the result and step again"
        )
    if rule.is_triangular:
        stepped = stepped.rechunk({axis: _even_chunks(stepped.chunks[axis], halo) for axis in (-2, -1)})
    for done in range(0, generations, block):
        count = min(block, generations - done)
        stepped = stepped.map_overlap(
            partial(advance_chunk, generations=count),
            # A chunk's own edges spoil so much more of the halo in each generation.
            depth={array.ndim - 2: count * reach, array.ndim - 1: count * reach},
            # Cells would be born in a padding of zeros, so dead edges get none.
            boundary="periodic" if grid.edges == "torus" else "none",
            meta=meta,
        )
    return stepped.rechunk(array.chunks)


def _meta_of(array: Any, dtype: DTypeLike) -> Any:
    """An empty chunk of the result. Any kind of NumPy array, such as a masked one, gives a plain one."""
    given = array._meta
    return (np.asarray(given) if isinstance(given, np.ndarray) else given).astype(dtype)


def _working_chunks(chunks: tuple[tuple[int, ...], ...], rule: CompiledRule) -> dict[int, tuple[int, ...]]:
    """Joins small chunks, since each costs Dask a dozen tasks in every exchange, whatever its size."""
    cells = WORKING_CELLS if rule.is_table else WORKING_CELLS // SLOWER_RULES
    cells //= math.prod(max(*sizes, 1) for sizes in chunks[:-2])
    # Squares have the least halo, but what a narrow field leaves goes to its length.
    rows = _joined(chunks[-2], max(math.isqrt(cells), cells // sum(chunks[-1])))
    return {-2: rows, -1: _joined(chunks[-1], cells // max(rows))}


def _joined(sizes: tuple[int, ...], most: int) -> tuple[int, ...]:
    joined = [sizes[0]]
    for size in sizes[1:]:
        joined[-1:] = [joined[-1] + size] if joined[-1] + size <= most else [joined[-1], size]
    return tuple(joined)


def _reach(rule: CompiledRule) -> int:
    """How far a cell sees. A row of triangles has two to each step, so theirs is always even."""
    return rule.range * (2 if rule.is_triangular else 1)


def _least_halo(rule: CompiledRule) -> int:
    """A chunk starts from generation 0 after each exchange, so two rules that alternate go in pairs."""
    return _reach(rule) * (2 if rule.alternates else 1)


def _can_borrow(grid: Grid, rule: CompiledRule) -> bool:
    """Dask borrows neither across a twisted edge nor more than a side. Triangles need their parity kept."""
    breaks_parity = rule.is_triangular and grid.edges == "torus" and (grid.width % 2 or grid.height % 2)
    return not grid.is_twisted and min(grid.width, grid.height) >= _least_halo(rule) and not breaks_parity


def _even_chunks(chunks: tuple[int, ...], least: int) -> tuple[int, ...]:
    """Each starts at an even place, and is so long that Dask will not join it to another."""
    cuts, side = [0], sum(chunks)
    for end in accumulate(chunks):
        cut = end - end % 2
        if cut - cuts[-1] >= least and side - cut >= least:
            cuts.append(cut)
    return tuple(end - start for start, end in pairwise([*cuts, side]))
