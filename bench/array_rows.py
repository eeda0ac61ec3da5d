"""Calls on arrays of awkward types, shapes and rules, where going in and out is most of the work."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from bench.contenders import Seeds, job
from bench.race import Peer, Result, Row, check_agreement, race, speed_up

LARGE = [2048, 2048]
AGAINST_NUMPY: dict[str, dict[str, Any]] = {
    "`neighbours`, 32x32": {"call": "neighbours", "shape": [32, 32], "times": 2000},
    "`neighbours`, 2048x2048": {"call": "neighbours", "shape": LARGE},
    **{
        f"one `step`, 2048x2048 of {dtype}": {"call": "step", "shape": LARGE, "dtype": dtype}
        for dtype in ("float16", "float32", "int64", "bool")
    },
    "one `step`, 1024x1024 of bool": {"call": "step", "shape": [1024, 1024]},
    "one `step`, 4096x25x25 in Fortran order": {"call": "step", "shape": [4096, 25, 25], "order": "F"},
    "one `step`, 2000x32x32 in Brian's Brain": {"call": "brain", "shape": [2000, 32, 32]},
    "one `step`, one row of 1,000,000": {"call": "step", "shape": [1, 1_000_000]},
    "one `step`, one column of 1,000,000": {"call": "step", "shape": [1_000_000, 1]},
    "one `step`, 300x32x32 under 300 MAP rules": {"call": "maps", "shape": [300, 32, 32]},
}
TIMES_NUMPY, TIMES_COPY = 2, 1.3
BATCHES = 1, 2, 4, 8, 16, 32, 64, 512


def at_most(name: str, ours: Result, yardstick: str, theirs: Result, limit: float | None) -> Row:
    return Row(name, ours, f"{yardstick} {theirs}", ours.seconds / theirs.seconds, at_most=limit)


def against_numpy(name: str, arguments: dict[str, Any]) -> Row:
    """Where a copy of the array takes nearly as long as NumPy's step, the copy is the yardstick."""
    arguments = {"times": 20} | arguments
    ours, numpy, copy = race(
        job("array_call", by="life", **arguments),
        job("array_call", by="numpy", **arguments),
        Peer(job("array_call", by="copy", **arguments)),
        same_cells=False,
    )
    check_agreement([ours, numpy])
    name = f"{name}, {arguments['times']:,} calls"
    if TIMES_COPY * copy.seconds > numpy.seconds / TIMES_NUMPY:
        return at_most(name, ours, f"NumPy {numpy}; a copy", copy, TIMES_COPY)
    return speed_up(name, ours, "NumPy", numpy, TIMES_NUMPY)


def measuring() -> Iterator[Row]:
    """The soups settle by generation 1,000 or so, which in the shorter run is most of the work."""
    for generations, limit in (20_000, None), (200_000, TIMES_COPY):
        settled: dict[str, Any] = {"call": "measure", "shape": [32, 32, 32], "generations": generations}
        both = job("array_call", by="life", **settled), Peer(job("array_call", by="fill", **settled))
        ours, filled = race(*both, same_cells=False)
        name = f"`measure`, 32 fields of 32x32 that settle, {generations:,} generations"
        yield at_most(name, ours, "`numpy.full`", filled, limit)
    large: dict[str, Any] = {"call": "measure", "shape": [1024, 1024], "generations": 200, "times": 20}
    ours, stepped = race(*(job("array_call", by=by, **large) for by in ("life", "step")))
    yield at_most("`measure`, 1024x1024, 200 generations, 20 calls", ours, "`life.step`", stepped, 3)
    jobs = (
        job("array_call", call="measure", by="life", shape=[count, 32, 32], generations=5000, times=3)
        for count in BATCHES
    )
    results = dict(zip(BATCHES, race(*jobs, same_cells=False), strict=True))
    few, more = max(
        combinations(BATCHES, 2), key=lambda two: results[two[0]].seconds / results[two[1]].seconds
    )
    name = "`measure`, 1 to 512 fields of 32x32, 5,000 generations, 3 calls: the worst pair"
    ratio = results[few].seconds / results[more].seconds
    yield Row(name, f"{few} fields, {results[few]}", f"{more} fields, {results[more]}", ratio, at_most=1.2)


def calls(seeds: Seeds) -> Iterator[Row]:
    for name, arguments in AGAINST_NUMPY.items():
        yield against_numpy(name, arguments)
    yield from measuring()
    lazy: dict[str, Any] = {"call": "chunked", "by": "life", "shape": [4000, 4000], "generations": 200}
    ours, large = race(*(job("array_call", chunks=side, **lazy) for side in (250, 2000)))
    yield at_most("Dask, 4000x4000 in chunks of 250, 200 generations", ours, "chunks of 2000", large, 5)
