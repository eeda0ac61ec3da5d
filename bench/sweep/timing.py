"""Runs the table on one core. No input is used twice, so neither side can remember an answer."""

import compileall
import contextlib
import gc
import inspect
import os
import secrets
import statistics
import sys
import tempfile
import time
import warnings
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import life
from bench.contenders import Seeds
from bench.race import Row
from bench.sweep.cases import CASES, Case
from bench.sweep.inputs import Input, Size, lifelib_tree
from bench.sweep.yardsticks import Call

SECONDS_PER_ROW = 0.25  # no round is begun past this, which includes drawing the inputs
BATCH = 20  # of calls between two looks at the clock, if each is quicker than QUICK_SECONDS
QUICK_SECONDS = 0.001
FILES = "/dev/shm"  # we wait for a saved file to reach the disk, which no yardstick does


def arguments_of(call: Call, given: Input) -> list[Any]:
    return [getattr(given, name) for name in inspect.signature(call).parameters]


def timed(call: Call, inputs: Sequence[Input]) -> tuple[float, list[Any]]:
    """The seconds for one call, and every answer."""
    arguments = [arguments_of(call, each) for each in inputs]
    gc.disable()
    start = time.perf_counter()
    answers = [call(*each) for each in arguments]
    seconds = time.perf_counter() - start
    gc.enable()
    return seconds / len(inputs), answers


def one_round(case: Case, inputs: Sequence[Input], is_checked: bool) -> tuple[float, float]:
    ours, answers = timed(case.call, inputs)
    for each, answer in zip(inputs, answers, strict=True):
        each.answer = answer
    theirs, expected = timed(case.yardstick.call, inputs)
    essence = case.yardstick.agrees_on
    if is_checked and essence and essence(answers[0]) != essence(expected[0]):
        raise SystemExit(f"sweep: {case.name}, {inputs[0].size}: {case.yardstick.name} has another answer")
    return ours, theirs


def row_of(case: Case, size: Size, seed: int, seconds: float) -> Row:
    name = f"{case.name}: {size}"
    generator = np.random.default_rng([seed, zlib.crc32(name.encode())])

    def run(size: Size, count: int, is_checked: bool) -> tuple[float, float]:
        with tempfile.TemporaryDirectory(dir=FILES) as files:
            seeds = generator.integers(2**31, size=count).tolist()
            return one_round(
                case, [Input(size, each, Path(files), **case.given) for each in seeds], is_checked
            )

    lifelib_tree.cache_clear()
    warm_up = run(case.sizes[0], 1, is_checked=True)  # pays for imports and compilers
    count = BATCH if size == case.sizes[0] and size.side < 100 and min(warm_up) < QUICK_SECONDS else 1
    deadline = time.monotonic() + seconds
    rounds = [run(size, count, is_checked=True)]
    while time.monotonic() < deadline:
        rounds.append(run(size, count, is_checked=False))
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    against = f"{case.yardstick.name} {duration(theirs)}"
    return Row(name, duration(ours), against, ours / theirs, at_most=case.yardstick.at_most)


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 0.9995 else (1e3, "ms") if seconds >= 0.9995e-3 else (1e6, "us")
    return f"{seconds * scale:.3g} {unit}"


@contextlib.contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def rows_of(
    words: Sequence[str] = (), seed: int | None = None, seconds: float = SECONDS_PER_ROW
) -> list[Row]:
    """Those that are furthest past their targets come first."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    print(f"sweep: --seed {seed}", file=sys.stderr)
    compileall.compile_dir(Path(life.__file__).parent, quiet=1)  # as `pip install` does
    # Once a large block has been freed, malloc keeps its memory, which spares NumPy a fault for each page.
    np.empty(30_000_000, np.uint8)
    with one_core(), warnings.catch_warnings(), contextlib.redirect_stdout(sys.stderr):  # lifelib talks
        warnings.simplefilter("ignore", life.LifeWarning)
        rows = [
            row_of(case, size, seed, seconds)
            for case in CASES
            for size in case.sizes
            if not words or any(word in f"{case.name}: {size}" for word in words)
        ]
    return sorted(rows, key=lambda row: -row.ratio / (row.at_most or 1))


def sweep(seeds: Seeds) -> Iterator[Row]:
    yield from rows_of()
