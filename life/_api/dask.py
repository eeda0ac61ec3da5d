"""Steps a Dask array: each chunk borrows a margin, and then runs by itself until the margin is used up."""

from __future__ import annotations

import copy
import math
from functools import partial
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from life._cells.fields import result_type
from life._cells.stepping import step_array
from life._errors import LifeValueError, TooBigError

if TYPE_CHECKING:
    from life._core.rules import Rule

CHUNK_SIDES_PER_MARGIN = 16  # so that the margins add about a quarter to a chunk's work
LEAST_MARGIN = 8
MAX_EXCHANGES = 10_000


def step_lazily(array: Any, generations: int, *, edges: str | None, rule: Rule, threads: int | None) -> Any:
    """The rule goes to the workers with its file's text, since they may lack the file."""
    if any(math.isnan(side) for side in array.shape):
        raise LifeValueError("the array's size is unknown: call its compute_chunk_sizes() first")
    # An empty batch of such fields meets every complaint now that the chunks would meet later.
    empty = np.empty((0, *array.shape[-2:]) if array.ndim > 1 else 0, array.dtype)
    step_array(empty, 0, edges=edges, rule=rule, threads=threads)
    advance = partial(step_array, threads=threads or 1)  # Dask itself keeps the cores busy
    edges = edges or (rule.grid.edges if rule.grid else "torus")
    meta = np.empty((0,) * array.ndim, result_type(array.dtype, rule.states))
    gridless = copy.copy(rule)
    gridless.grid = None
    advance_chunk = partial(advance, edges="dead", rule=gridless)
    # A field's axis may hold chunks of no length, which are not fields.
    stepped = array.rechunk({axis: tuple(filter(None, array.chunks[axis])) for axis in (-2, -1)})
    if generations == 0:
        return stepped.map_blocks(partial(advance_chunk, generations=0), meta=meta)
    if stepped.numblocks[-2:] == (1, 1) or not _can_borrow(array.shape[-2:], edges, rule):
        whole = partial(advance, generations=generations, edges=edges, rule=rule)
        return stepped.rechunk({-2: -1, -1: -1}).map_blocks(whole, meta=meta).rechunk(stepped.chunks)
    reach = _reach(rule)
    chunk_side = min(map(max, array.chunks[-2:]))
    margin = min(max(LEAST_MARGIN, reach, chunk_side // CHUNK_SIDES_PER_MARGIN), *array.shape[-2:])
    burst = margin // reach
    if generations > burst * MAX_EXCHANGES:
        raise TooBigError(
            f"with these chunks the limit is {burst * MAX_EXCHANGES:,} generations a call: "
            "use larger chunks, or persist the result and step again"
        )
    if rule.is_triangular:
        stepped = stepped.rechunk({axis: _even_chunks(stepped.chunks[axis], margin) for axis in (-2, -1)})
    for done in range(0, generations, burst):
        count = min(burst, generations - done)
        stepped = stepped.map_overlap(
            partial(advance_chunk, generations=count),
            # A chunk's own edges spoil so much more of the margin in each generation.
            depth={array.ndim - 2: count * reach, array.ndim - 1: count * reach},
            # Cells would be born in a padding of zeros, so dead edges get none.
            boundary="periodic" if edges == "torus" else "none",
            meta=meta,
        )
    return stepped.rechunk(array.chunks)


def _reach(rule: Rule) -> int:
    """How far a cell sees. A row of triangles has two to each step, so theirs is always even."""
    return rule.range * (2 if rule.is_triangular else 1)


def _can_borrow(sides: tuple[int, ...], edges: str, rule: Rule) -> bool:
    """Dask borrows neither across a twisted edge nor more than a side. Triangles need their parity kept."""
    is_plain = edges in ("torus", "dead") and not (rule.grid and rule.grid.is_twisted)
    breaks_parity = rule.is_triangular and edges == "torus" and any(side % 2 for side in sides)
    return is_plain and min(sides) >= _reach(rule) and not breaks_parity


def _even_chunks(chunks: tuple[int, ...], least: int) -> tuple[int, ...]:
    """Each starts at an even place, and is so long that Dask will not join it to another."""
    cuts, side = [0], sum(chunks)
    for end in accumulate(chunks):
        cut = end - end % 2
        if cut - cuts[-1] >= least and side - cut >= least:
            cuts.append(cut)
    return tuple(end - start for start, end in pairwise([*cuts, side]))
