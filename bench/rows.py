"""Fields, arrays and the terminal. A ratio above 1 is in our favour unless the target is ≤."""

import sys
from collections.abc import Iterator
from typing import Any

from bench.clock import cycles_a_second
from bench.contenders import LIFE, Seeds, bgolly, job, life_run, process
from bench.explorer import measure as measure_explorer
from bench.race import HEAT, MEGABYTE, Result, Row, race, speed_up

TORUS: dict[str, Any] = {"width": 1024, "height": 1024, "generations": 1000}
# Cells a cycle, at four vector operations a cycle. A vector of Life takes 9 gates and 2 shifts with AVX-512,
# and 19 gates and 6 operations for the shifts with AVX2.
KERNEL_LIMITS = {"avx512": 4 * 512 / 11, "avx2": 4 * 256 / 25}
WITH_HALOS = (1088 / 1024) ** 2  # the cells that are stepped, for each of that torus's own


def soup_rate(result: Result, width: int, height: int, generations: int) -> float:
    return width * height * generations / result.seconds


def field(seeds: Seeds) -> Iterator[Row]:
    ours, numpy = race(job("soup", **TORUS), job("array", shape=[1024, 1024], generations=1000, by="numpy"))
    yield speed_up("1024x1024 torus, 1,000 generations", ours, "NumPy", numpy, 50)
    seed = seeds.soup(4096, "torus")
    ours, golly = race(life_run(seed, 1000, "field"), bgolly(seed, 1000, "QuickLife"))
    yield speed_up("4096x4096 torus, 1,000 generations, whole process", ours, "bgolly", golly, 100)


def rate_row(name: str, result: Result, size: dict[str, Any], plain: Result, at_least: float) -> Row:
    rate, base = soup_rate(result, **size), soup_rate(plain, **TORUS)
    ours, theirs = f"{result}, {rate / 1e9:.3g} Gcell/s", f"our 1024x1024 torus, {base / 1e9:.3g} Gcell/s"
    return Row(name, ours, theirs, rate / base, at_least)


def shapes(seeds: Seeds) -> Iterator[Row]:
    huge: dict[str, Any] = {"width": 32768, "height": 32768, "generations": 256}
    plain, ours = race(job("soup", **TORUS), job("soup", **huge), same_cells=False)
    yield rate_row("32768x32768 torus, 256 generations", ours, huge, plain, 0.7)
    yield Row("... bits a cell", f"{ours.memory / MEGABYTE:.0f} MB", "", ours.memory * 8 / 2**30, at_most=2.5)
    variants: dict[str, tuple[dict[str, Any], dict[str, Any], float]] = {
        "width 1000": (TORUS | {"width": 1000}, {}, 0.75),
        "width 1025": (TORUS | {"width": 1025}, {}, 0.75),
        "dead edges": (TORUS, {"edges": "dead"}, 0.75),
        "Day & Night, as any B/S rule but Life": (TORUS, {"rule": "B3678/S34678"}, 0.333),
    }
    contenders = [job("soup", **(size | options)) for size, options, _ in variants.values()]
    plain, *results = race(job("soup", **TORUS), *contenders, same_cells=False)
    for (name, (size, _, target)), result in zip(variants.items(), results, strict=True):
        yield rate_row(name, result, size, plain, target)


def threads(seeds: Seeds) -> Iterator[Row]:
    large: dict[str, Any] = TORUS | {"width": 8192, "height": 8192}
    ours, apart = race(job("soup", threads=2, **large), job("soup", copies=2, **large))
    yield speed_up("8192x8192 torus, two threads", ours, "two processes", apart, 0.85)
    small: dict[str, Any] = TORUS | {"width": 256, "height": 256, "generations": 4000}
    ours, alone = race(job("soup", threads=2, **small), job("soup", **small))
    yield speed_up("256x256 torus, two threads allowed", ours, "one thread", alone)
    for side, generations, at_least in (4096, 4000, 1.5), (256, 4000, 0.9):
        soup: dict[str, Any] = {"path": seeds.soup(side, "plane"), "generations": generations}
        ours, alone = race(*(job("seed", engine="tiles", threads=count, **soup) for count in (2, 1)))
        label = f"tiles: {side}x{side} soup, {generations:,}, two threads allowed"
        yield speed_up(label, ours, "one thread", alone, at_least)


def kernels(seeds: Seeds) -> Iterator[Row]:
    kernel = HEAT.get().kernel
    if kernel not in KERNEL_LIMITS:
        return
    long: dict[str, Any] = TORUS | {"generations": 4000}
    ours, portable, avx2 = race(*(job("soup", kernel=each, **long) for each in ("", "portable", "avx2")))
    yield speed_up("1024x1024 torus, 4,000 generations", ours, "our portable kernel", portable)
    yield speed_up("... the same", ours, "our avx2 kernel", avx2, 1.5 if kernel == "avx512" else None)
    rate, clock = soup_rate(ours, **long) * WITH_HALOS, cycles_a_second(seeds.folder)
    limit = clock * KERNEL_LIMITS[kernel]
    against = f"{limit / 1e9:.0f} Gcell/s at {clock / 1e9:.2g} GHz"
    yield Row(
        "... share of the processor's limit", f"{rate / 1e9:.0f} Gcell/s, with halos", against, rate / limit
    )


def arrays(seeds: Seeds) -> Iterator[Row]:
    for name, shape, generations, times, target in (
        ("`life.step`, 1024x1024, one generation, 100 calls", [1024, 1024], 1, 100, 3),
        ("`life.step`, 10,000 fields of 32x32, 100 generations", [10_000, 32, 32], 100, 1, 30),
    ):
        both = (
            job("array", shape=shape, generations=generations, times=times, by=by) for by in ("life", "numpy")
        )
        ours, numpy = race(*both)
        yield speed_up(name, ours, "NumPy", numpy, target)


def runs(seeds: Seeds) -> Iterator[Row]:
    small, large = [10_000, 16, 16], [20_000, 32, 32]
    for threads, label in (1, ""), (2, ", two threads"):
        filmed = job("trajectory", shape=small, generations=64, threads=threads)
        ours, filled = race(filmed, job("filling", shape=[65, *small]), same_cells=False)
        name = f"`trajectory`, 10,000 fields of 16x16, 64 generations{label}"
        yield Row(name, ours, f"`numpy.full` {filled}", ours.seconds / filled.seconds, at_most=2)
        batch: dict[str, Any] = {"shape": large, "generations": 256, "threads": threads}
        ours, stepped = race(job("measure", **batch), job("array", by="life", **batch))
        name = f"`measure`, 20,000 fields of 32x32, 256 generations{label}"
        yield Row(name, ours, f"`life.step` {stepped}", ours.seconds / stepped.seconds, at_most=8)
    ours, looped = race(
        *(
            job("sweep", rules=20_000, shape=[32, 32], generations=100, in_one_call=one)
            for one in (True, False)
        )
    )
    yield speed_up("20,000 B/S rules on one 32x32 soup, 100 generations", ours, "a loop of calls", looped, 10)
    for shape in [100_000, 32, 32], [1_000, 256, 256]:
        batch = {"shape": shape, "generations": 1000, "by": "life"}
        ours, apart = race(job("array", threads=2, **batch), job("array", copies=2, **batch))
        name = f"`life.step`, {shape[0]:,} fields of {shape[1]}x{shape[2]}, 1,000 generations, two threads"
        yield speed_up(name, ours, "two processes", apart, 0.85)


def responses(seeds: Seeds) -> Iterator[Row]:
    ours, bare = race(process(LIFE, "run", "glider", "-g", 4), process(sys.executable, "-c", "pass"))
    yield Row(
        "`life run glider -g 4`", ours, f"`python -c pass` {bare}", ours.seconds / bare.seconds, at_most=4
    )
    # The explorer has no peer, so each ratio is to what a person needs.
    found = measure_explorer()
    opening, key = found["open_seconds"], found["slowest_key_in_jump_ms"]
    frames = min(found["pan_frames_per_second"], found["zoom_frames_per_second"])
    yield Row("explorer, 200x50: metapixel-galaxy opens", f"{opening:.2f} s", "1 s", opening, at_most=1)
    yield Row("... pans and zooms", f"{frames:.0f} frames/s", "30 frames/s", frames / 30, 1)
    yield Row("... slowest key in an endless jump", f"{key:.0f} ms", "100 ms", key / 100, at_most=1)
