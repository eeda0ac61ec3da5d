"""Patterns of awkward shapes, on which one way of holding cells is far worse than another."""

import random
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

import life
from bench.contenders import Seeds, bgolly, job
from bench.plane_rows import choice_row, race_engines
from bench.race import MEGABYTE, PATIENCE, Row, check_agreement, keeping_up, race

HUGE_SIDE = 30_000
GLIDER = "bo$2bo$3o!"
TLIFE, BRAIN = "B3/S2-i34q", "/2/3"


def scattered(universe: life.Universe, count: int, side: int, ship: str = GLIDER) -> life.Universe:
    draw, glider = random.Random(1).randrange, life.parse(ship, rule=universe.rule)
    for _ in range(count):
        universe.place(glider.rotated(draw(4)), draw(3, side - 3), draw(3, side - 3))
    return universe


def on_plane(cells: NDArray[Any], rule: str = "B3/S23") -> life.Universe:
    return life.Universe(edges="plane", rule=rule).place(life.Universe.from_array(cells, rule=rule), 0, 0)


def soup(height: int, width: int) -> NDArray[Any]:
    return np.random.default_rng(1).random((height, width)) < 0.5


def fleet(count: int, rule: str = "B3/S23", ship: str = GLIDER) -> life.Universe:
    return scattered(life.Universe(edges="plane", rule=rule), count, 10**6, ship)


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
    "a soup of 200000x8 in B2-a/S12": (lambda: on_plane(soup(8, 200_000), "B2-a/S12"), 1000),
    "10,000 scattered gliders": (lambda: fleet(10_000), 10_000),
    "3,000 scattered gliders in tlife": (lambda: fleet(3000, TLIFE), 10_000),
    "3,000 spaceships in Brian's Brain": (lambda: fleet(3000, BRAIN, "2A$2B!"), 10_000),
    "an explosion in Seeds": (lambda: on_plane(soup(16, 16), "B2/S"), 2000),
    "an explosion in Replicator": (lambda: on_plane(soup(16, 16), "B1357/S1357"), 2000),
    "an explosion in B2-a34/S123": (lambda: on_plane(soup(16, 16), "B2-a34/S123"), 2000),
    "an explosion in Brian's Brain": (lambda: on_plane(soup(64, 64), BRAIN), 2000),
}


def cliffs(seeds: Seeds) -> Iterator[Row]:
    for name, (make, generations) in AWKWARD.items():
        universe = make()
        seed = seeds.saved(universe)
        label, results = f"{name}, {generations:,} generations", race_engines(seed, generations)
        yield choice_row(label, results)
        algorithms = ["Generations"] if universe.states > 2 else ["QuickLife", "HashLife"]
        rivals = race(*(bgolly(seed, generations, algorithm, PATIENCE) for algorithm in algorithms))
        golly, algorithm = min(zip(rivals, algorithms, strict=True), key=lambda pair: pair[0].seconds)
        check_agreement([results["auto"], golly])
        yield keeping_up(label, results["auto"].with_loading(), f"bgolly's {algorithm}", golly)


def sparse(seeds: Seeds) -> Iterator[Row]:
    """Both sides load the file too."""
    for name, gliders, edges in (
        ("a glider on a torus", 1, "torus"),
        ("a glider on a Klein bottle", 1, "klein"),
        ("1,000 gliders on a torus", 1000, "torus"),
    ):
        seed = seeds.saved(scattered(life.Universe(HUGE_SIDE, HUGE_SIDE, edges=edges), gliders, HUGE_SIDE))
        ours, golly = race(job("seed", path=seed, generations=1000), bgolly(seed, 1000, "QuickLife"))
        label = f"{name} of {HUGE_SIDE}x{HUGE_SIDE}, 1,000 generations"
        yield keeping_up(label, ours.with_loading(), "bgolly", golly)
        whole = HUGE_SIDE**2 / 8
        sizes = f"{ours.memory / MEGABYTE:.2g} MB", f"a bit for each cell, {whole / MEGABYTE:.0f} MB"
        yield Row("... memory", *sizes, ours.memory / whole)
    for name, rule in ("Life", "B3/S23"), ("tlife", TLIFE):
        settled = life.Universe.random(1024, 1024, rng=1, rule=rule).step(20_000)
        settled.generation = 0
        seed = seeds.saved(settled)
        ours, golly = race(job("seed", path=seed, generations=1000), bgolly(seed, 1000, "QuickLife"))
        label = f"a 1024x1024 torus that has settled, in {name}, 1,000 generations"
        yield keeping_up(label, ours.with_loading(), "bgolly", golly)
