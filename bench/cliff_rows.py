"""Patterns of awkward shapes, on which one way of holding cells is far worse than another."""

import random
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

import life
from bench.contenders import Seeds, bgolly, job
from bench.plane_rows import choice_row, race_engines
from bench.race import MEGABYTE, Row, keeping_up, race

HUGE_SIDE = 30_000


def scattered(universe: life.Universe, count: int, side: int) -> life.Universe:
    draw, glider = random.Random(1).randrange, life.pattern("glider")
    for _ in range(count):
        universe.place(glider.rotated(draw(4)), draw(3, side - 3), draw(3, side - 3))
    return universe


def on_plane(cells: NDArray[Any], rule: str = "B3/S23") -> life.Universe:
    return life.Universe(edges="plane", rule=rule).place(life.Universe.from_array(cells, rule=rule), 0, 0)


def soup(height: int, width: int) -> NDArray[Any]:
    return np.random.default_rng(1).random((height, width)) < 0.5


def lattice() -> life.Universe:
    return on_plane(np.tile(np.pad(life.pattern("glider")[:, :], (0, 7)), (600, 600)))


def infected_blocks() -> life.Universe:
    cells = np.tile(np.pad(life.pattern("block")[:, :], (0, 1)), (1300, 1300))
    cells[2000, 2001] = True
    return on_plane(cells)


AWKWARD: dict[str, tuple[Callable[[], life.Universe], int]] = {
    "a line of a million cells": (lambda: life.parse("x = 0, y = 0\n1000000o!"), 1000),
    "a lattice of 600x600 gliders": (lattice, 2000),
    "a 4000x4000 agar of stripes": (lambda: on_plane(np.tile([[True], [False]], (2000, 4000))), 1000),
    "an agar of blocks, with a virus": (infected_blocks, 1000),
    "a soup of 200000x8": (lambda: on_plane(soup(8, 200_000)), 1000),
    "10,000 scattered gliders": (lambda: scattered(life.Universe(edges="plane"), 10_000, 10**6), 10_000),
    "an explosion in Seeds": (lambda: on_plane(soup(16, 16), "B2/S"), 2000),
    "an explosion in Replicator": (lambda: on_plane(soup(16, 16), "B1357/S1357"), 2000),
    "an explosion in B2-a3/S12": (lambda: on_plane(soup(16, 16), "B2-a3/S12"), 2000),
    "an explosion in Brian's Brain": (lambda: on_plane(soup(64, 64), "/2/3"), 2000),
}


def cliffs(seeds: Seeds) -> Iterator[Row]:
    for name, (make, generations) in AWKWARD.items():
        yield choice_row(f"{name}, {generations:,}", race_engines(seeds.saved(make()), generations))


def sparse(seeds: Seeds) -> Iterator[Row]:
    """Both sides load the file too."""
    for gliders, edges in (1, "torus"), (1, "klein"), (1000, "torus"):
        seed = seeds.saved(scattered(life.Universe(HUGE_SIDE, HUGE_SIDE, edges=edges), gliders, HUGE_SIDE))
        ours, golly = race(job("seed", path=seed, generations=1000), bgolly(seed, 1000, "QuickLife"))
        label = f"{HUGE_SIDE}x{HUGE_SIDE}, {edges} edges, gliders: {gliders:,}, 1,000 generations"
        yield keeping_up(label, ours.with_loading(), "bgolly", golly)
        whole = HUGE_SIDE**2 / 8
        sizes = f"{ours.memory / MEGABYTE:.1f} MB", f"a bit for each cell, {whole / MEGABYTE:.0f} MB"
        yield Row("... memory", *sizes, ours.memory / whole)
