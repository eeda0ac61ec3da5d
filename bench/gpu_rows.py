"""The GPU. Every contender runs in this process, from arrays that are on the device already."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

import numpy as np

import life
from bench.contenders import Seeds
from bench.race import Contender, Row, Sample, race, speed_up

TERA = 1e12
PUBLISHED = 11.7  # 10^12 cells a second, by Dijkstra and Brouwer on an A40
INSTRUCTIONS_PER_WORD = 11  # Life's nine gates and two shifts
LANES_PER_MULTIPROCESSOR = 64  # that run those
HUGE = 65536, 65536
DEAREST_RULE = "B0125/S24568"  # of 300 random ones, none compiles to more gates: 17


def is_present() -> bool:
    return find_spec("cupy") is not None and find_spec("torch") is not None


def describe() -> str:
    import cupy

    name = cupy.cuda.runtime.getDeviceProperties(0)["name"].decode()
    return f"{name}, CuPy {cupy.__version__}, PyTorch {version('torch')}."


def soup(*shape: int, states: int = 2) -> Any:
    import torch

    source = torch.Generator("cuda").manual_seed(1)
    return torch.randint(states, shape, generator=source, dtype=torch.uint8, device="cuda")


def timed(work: Callable[[], Any], calls: int = 1) -> Contender:
    """From an idle GPU until it is idle again. A first call, which compiles, is not counted."""
    import torch

    def contender() -> Sample:
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(calls):
            result = work()
        torch.cuda.synchronize()
        seconds = (time.perf_counter() - start) / calls
        parts = torch.split(torch.as_tensor(result).reshape(-1), 1 << 28)  # counting takes 8 bytes a cell
        return Sample(seconds, sum(int(part.count_nonzero()) for part in parts))

    contender()
    return contender


def rate_row(name: str, cells: Any, generations: int, at_least: float | None = None, **options: Any) -> Row:
    (ours,) = race(timed(partial(life.step, cells, generations, **options)))
    rate = cells.numel() * generations / ours.seconds / TERA
    return Row(name, ours, "10^12 cells a second", rate, at_least)


def by_convolution(cells: Any, generations: int) -> Any:
    """In half precision, and with the cell weighted so that one range of sums is alive."""
    import torch

    weights = torch.tensor([[[[2, 2, 2], [2, 1, 2], [2, 2, 2]]]], dtype=torch.float16, device="cuda")
    alive = cells[:, None].half()
    for _ in range(generations):
        sums = torch.conv2d(torch.nn.functional.pad(alive, (1, 1, 1, 1), "circular"), weights)
        alive = ((sums > 4) & (sums < 8)).half()
    return alive[:, 0].byte()


def _one_large_field() -> Iterator[Row]:
    import cupy

    cells = soup(*HUGE)
    yield (row := rate_row("Life, 65536x65536 torus, 1,024 generations", cells, 1024, 24))
    yield Row("... the same", "", f"the best published, {PUBLISHED} on an A40", row.ratio / PUBLISHED, 2)
    card = cupy.cuda.Device().attributes
    words = card["MultiProcessorCount"] * LANES_PER_MULTIPROCESSOR * card["ClockRate"] * 1000
    limit = words * 32 / INSTRUCTIONS_PER_WORD / TERA
    yield Row("... the same", "", f"the card's limit, {limit:.1f}", row.ratio / limit)
    yield rate_row("... with dead edges", cells, 1024, edges="dead")
    yield rate_row("... Day & Night", cells, 1024, 10, rule="B3678/S34678")
    yield rate_row(f"... {DEAREST_RULE}, a dear B/S rule", cells, 1024, 10, rule=DEAREST_RULE)
    yield rate_row("... Brian's Brain", soup(*HUGE, states=3), 1024, 9, rule="/2/3")
    yield rate_row("... B2-a/S12, which is not by counts", cells, 1024, rule="B2-a/S12")
    yield rate_row("... synchrony 0.9, 64 generations", cells, 64, synchrony=0.9, rng=1)
    yield rate_row("Life, 10001x10001 torus, 1,024 generations", soup(10001, 10001), 1024)


def _against_a_core(name: str, cells: Any, work: Callable[..., Any]) -> Row:
    ours, core = race(timed(partial(work, cells)), timed(partial(work, np.asarray(cells.cpu()), threads=1)))
    return speed_up(name, ours, "one core", core)


def gpu(seeds: Seeds) -> Iterator[Row]:
    import torch

    torch.backends.cudnn.benchmark = True
    yield from _one_large_field()
    batch = soup(1_000_000, 32, 32)
    ours, theirs = race(*(timed(partial(work, batch, 256)) for work in (life.step, by_convolution)))
    yield speed_up("1,000,000 fields of 32x32, 256 generations", ours, "`conv2d`", theirs, 100)
    (counted,) = race(timed(lambda: life.measure(batch, 256).births))
    yield Row(
        "... `measure`, as a share of `step`", counted, f"`step` {ours}", counted.seconds / ours.seconds
    )
    cells = soup(16384, 16384)
    for calls, name in (100, "one generation of 16384x16384 bytes, 100 calls in a row"), (1, "... one alone"):
        contenders = (timed(work, calls) for work in (partial(life.step, cells), cells.clone))
        ours, copy = race(*contenders, same_cells=False)
        yield Row(name, ours, f"a copy {copy}", ours.seconds / copy.seconds, at_most=1.5)
    for side in 64, 1024, 4096:
        name = f"{side}x{side} torus, 1,000 generations"
        yield _against_a_core(name, soup(side, side), partial(life.step, generations=1000))
