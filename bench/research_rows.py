"""Chance, and one dimension."""

from collections.abc import Iterator

from bench.contenders import Seeds, job
from bench.race import Row, race, speed_up


def research(seeds: Seeds) -> Iterator[Row]:
    for name, shape, chance, at_least in (
        ("1024x1024, 200 generations, synchrony 0.9", [1024, 1024], {"synchrony": 0.9}, 20),
        ("... noise 0.001", [1024, 1024], {"noise": 0.001}, 20),
        ("1,000 fields of 32x32, 200 generations, synchrony 0.9", [1000, 32, 32], {"synchrony": 0.9}, None),
    ):
        both = (
            job("by_chance", shape=shape, generations=200, chance=chance, by=by) for by in ("life", "numpy")
        )
        ours, numpy = race(*both, same_cells=False)  # each draws in its own way
        yield speed_up(name, ours, "NumPy", numpy, at_least)
    ours, numpy = race(*(job("rule_30", width=10**6, generations=1000, by=by) for by in ("life", "numpy")))
    yield speed_up("Rule 30, 1,000,000 cells, 1,000 generations", ours, "NumPy", numpy, 30)
