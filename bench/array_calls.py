"""Single calls on arrays, each beside its yardsticks. array_rows.py races them, and worker.py times them."""

import base64
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import life

Array = NDArray[Any]
Ways = dict[str, Callable[[], Array]]  # each contender's call


def soup(shape: list[int], dtype: str = "bool", order: str = "C", states: int = 2) -> Array:
    cells = np.random.default_rng(1).integers(0, states, shape, np.uint8).astype(dtype)
    return np.asfortranarray(cells) if order == "F" else cells


# ---- In NumPy, on a torus. None of it checks the values, as we must. ----


def totals(alive: Array) -> Array:
    """Of each 3x3 cells."""
    columns = alive + np.roll(alive, 1, -2) + np.roll(alive, -1, -2)
    return np.asarray(columns + np.roll(columns, 1, -1) + np.roll(columns, -1, -1))


def numpy_neighbours(cells: Array) -> Array:
    alive = cells.view(np.uint8)
    return np.asarray(totals(alive) - alive)


def numpy_life(cells: Array) -> Array:
    alive = cells.astype(bool, copy=False)
    total = totals(alive.view(np.uint8))
    return np.asarray((total == 3) | ((total == 4) & alive)).astype(cells.dtype, copy=False)


def numpy_brain(cells: Array) -> Array:
    firing = (cells == 1).view(np.uint8)
    return np.asarray(((totals(firing) == 2) & (cells == 0)).view(np.uint8) + firing + firing)


def numpy_tables(cells: Array, tables: Array) -> Array:
    """A table of 512 entries for each field."""
    alive = cells.view(np.uint8)
    rows = (4 * np.roll(alive, 1, -1) + 2 * alive + np.roll(alive, -1, -1)).astype(np.uint16)
    entries = 64 * np.roll(rows, 1, -2) + 8 * rows + np.roll(rows, -1, -2)
    return np.asarray(tables.take(entries + 512 * np.arange(len(tables))[:, None, None]))


# ---- The calls ----


def neighbours(shape: list[int]) -> Ways:
    cells = soup(shape)
    return {
        "life": partial(life.neighbours, cells),
        "numpy": partial(numpy_neighbours, cells),
        "copy": cells.copy,
    }


def step(shape: list[int], dtype: str = "bool", order: str = "C") -> Ways:
    cells = soup(shape, dtype, order)
    return {
        "life": partial(life.step, cells, threads=1),
        "numpy": partial(numpy_life, cells),
        "copy": partial(np.copy, cells),
    }


def brain(shape: list[int]) -> Ways:
    cells = soup(shape, "uint8", states=3)
    return {
        "life": partial(life.step, cells, rule="/2/3", threads=1),
        "numpy": partial(numpy_brain, cells),
        "copy": cells.copy,
    }


def maps(shape: list[int]) -> Ways:
    """We read each rule's text in each call. NumPy is given the tables ready made."""
    cells, tables = soup(shape), soup([shape[0], 512])
    texts = ["MAP" + base64.b64encode(np.packbits(table).tobytes()).decode()[:86] for table in tables]
    return {
        "life": partial(life.step, cells, rule=texts, threads=1),
        "numpy": partial(numpy_tables, cells, tables),
        "copy": cells.copy,
    }


def measure(shape: list[int], generations: int) -> Ways:
    cells = soup(shape)
    rows = [generations + 1, generations, generations]
    return {
        "life": lambda: life.measure(cells, generations, threads=1).population[-1],
        "step": lambda: life.step(cells, generations, threads=1),
        "fill": lambda: next(iter([np.full((count, *shape[:-2]), 1, np.int64) for count in rows]))[-1],
    }


def chunked(shape: list[int], generations: int, chunks: int) -> Ways:
    import dask.array

    lazy = dask.array.from_array(soup(shape), chunks=chunks)  # type: ignore[no-untyped-call]
    return {"life": lambda: life.step(lazy, generations).compute(scheduler="synchronous")}


CALLS: dict[str, Callable[..., Ways]] = {
    each.__name__: each for each in (neighbours, step, brain, maps, measure, chunked)
}


def array_call(call: str, by: str, times: int = 1, **arguments: Any) -> Callable[[], Callable[[], int]]:
    """A job of worker.py."""
    way = CALLS[call](**arguments)[by]
    # Once a large block has been freed, malloc keeps its memory, which spares NumPy a fault for each page.
    np.empty(30_000_000, np.uint8)
    way()

    def work() -> Callable[[], int]:
        for _ in range(times):
            result = way()
        return lambda: int(result.sum(dtype=np.int64))

    return work
