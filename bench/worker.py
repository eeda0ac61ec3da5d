"""Times one job in a process of its own, without its start-up or loading.

`python -m bench.worker JOB JSON` prints `ready`, waits for a line, and prints the Sample as JSON.
"""

import contextlib
import json
import operator
import re
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import life
from bench.array_calls import array_call

MEMORY_MIB = 2000
LIFELIB_SOUP_GENERATIONS = 2048

# A job prepares, then returns the work to be timed, which returns a way to count the population.
Count = Callable[[], int | None]
Work = Callable[[], Count]


def stepping(universe: life.Universe, generations: int) -> Work:
    def work() -> Count:
        universe.step(generations)
        return lambda: getattr(
            universe, "occupied", universe.population
        )  # as Golly counts. The release has no `occupied`.

    return work


def seed(path: str, generations: int, threads: int = 1, **options: Any) -> Work:
    return stepping(life.load(path, threads=threads, memory=MEMORY_MIB, **options), generations)


def soup(width: int, height: int, generations: int, threads: int = 1, **options: Any) -> Work:
    return stepping(life.Universe.random(width, height, rng=1, threads=threads, **options), generations)


def rolled_sums(cells: NDArray[Any], generations: int) -> NDArray[Any]:
    cells = cells.view(np.uint8)
    for _ in range(generations):
        columns = cells + np.roll(cells, 1, -2) + np.roll(cells, -1, -2)
        total = columns + np.roll(columns, 1, -1) + np.roll(columns, -1, -1)
        cells = ((total == 3) | ((total == 4) & (cells == 1))).view(np.uint8)
    return cells


def soups_of(shape: list[int]) -> NDArray[Any]:
    return np.asarray(life.Universe.random(shape[-1], int(np.prod(shape[:-1])), rng=1)).reshape(shape)


def array(shape: list[int], generations: int, by: str, times: int = 1, threads: int = 1) -> Work:
    """The cells are those of `soup`, so that the two can race."""
    cells = soups_of(shape)
    # Once a large block has been freed, malloc keeps its memory, which spares NumPy a fault for each page.
    np.empty(30_000_000, np.uint8)
    step = rolled_sums if by == "numpy" else partial(life.step, threads=threads)
    step(cells, 1)

    def work() -> Count:
        for _ in range(times):
            after = step(cells, generations)
        return lambda: int(np.count_nonzero(after))

    return work


def trajectory(shape: list[int], generations: int, threads: int) -> Work:
    cells = soups_of(shape)
    life.trajectory(cells[:1], 1)

    def work() -> Count:
        frames = life.trajectory(cells, generations, threads=threads)
        return lambda: int(np.count_nonzero(frames[-1]))

    return work


def filling(shape: list[int]) -> Work:
    def work() -> Count:
        filled = np.full(shape, True)
        return lambda: int(filled.size)

    return work


def measure(shape: list[int], generations: int, threads: int) -> Work:
    cells = soups_of(shape)
    life.measure(cells[:1], 1)

    def work() -> Count:
        found = life.measure(cells, generations, threads=threads)
        return lambda: int(found.population[-1].sum())

    return work


def sweep(rules: int, shape: list[int], generations: int, in_one_call: bool) -> Work:
    cells = soups_of(shape)
    masks = (divmod(code, 2**9) for code in np.random.default_rng(1).permutation(2**18)[:rules].tolist())
    texts = [f"B{counts_in(birth)}/S{counts_in(survival)}" for birth, survival in masks]
    step = partial(life.step, cells, generations, threads=1)
    step()

    def work() -> Count:
        after = step(rule=texts) if in_one_call else [step(rule=text) for text in texts]
        return lambda: int(np.count_nonzero(after))

    return work


def counts_in(mask: int) -> str:
    return "".join(str(count) for count in range(9) if mask >> count & 1)


def by_chance(shape: list[int], generations: int, chance: dict[str, Any], by: str) -> Work:
    cells, generator = soups_of(shape), np.random.default_rng(1)
    np.empty(30_000_000, np.uint8)  # as in `array`
    life.step(cells, noise=0.5)

    def drawn_step(now: NDArray[Any]) -> NDArray[Any]:
        """It draws only for the one chance that is given."""
        hits = generator.random(shape, np.float32) < next(iter(chance.values()))
        after = rolled_sums(now, 1).view(bool)
        return np.asarray(now ^ (hits & (now ^ after)) if "synchrony" in chance else after ^ hits)

    def work() -> Count:
        after = cells if by == "numpy" else life.step(cells, generations, rng=1, threads=1, **chance)
        for _ in range(generations if by == "numpy" else 0):
            after = drawn_step(after)
        return lambda: int(np.count_nonzero(after))

    return work


def rule_30(width: int, generations: int, by: str) -> Work:
    """NumPy is given this one rule's own formula."""
    row = soups_of([1, width])[0]
    np.empty(30_000_000, np.uint8)  # as in `array`
    life.step(row, rule="E30")

    def work() -> Count:
        after = row if by == "numpy" else life.step(row, generations, rule="E30", threads=1)
        for _ in range(generations if by == "numpy" else 0):
            after = np.roll(after, 1) ^ (after | np.roll(after, -1))
        return lambda: int(np.count_nonzero(after))

    return work


def census(soups: int, **options: Any) -> Work:
    life.census(1, rng=1)

    def work() -> Count:
        found = life.census(soups, **options)
        return lambda: sum(found.objects.values())

    return work


def find(path: str, apgcode: str) -> Work:
    gun, pattern = life.load(path), life.parse(apgcode)
    life.pattern("block").find(life.pattern("block"))  # for its imports

    def work() -> Count:
        matches = gun.find(pattern, phases=True)
        return lambda: len(matches)

    return work


def operation(path: str, function: str, generations: int) -> Work:
    """Between a pattern and its future."""
    first = life.load(path, memory=MEMORY_MIB)
    second = first.advanced(generations)

    def work() -> Count:
        result = getattr(operator, function)(first, second)
        return lambda: int(result.population)

    return work


def lifelib_tree(layers: int = 1) -> Any:
    """With -1 layers it is StreamLife."""
    import lifelib

    return lifelib.load_rules("b3s23").lifetree(n_layers=layers, memory=MEMORY_MIB)


def lifelib_seed(path: str, generations: int, layers: int = 1) -> Work:
    pattern = lifelib_tree(layers).load(path)

    def work() -> Count:
        after = pattern.advance(generations)
        return lambda: int(after.population)

    return work


def lifelib_find(path: str, apgcode: str) -> Work:
    """It is given each distinct orientation and phase, ready made."""
    tree, pattern = lifelib_tree(), life.parse(apgcode)
    gun, halo = tree.load(path), tree.pattern("3o$3o$3o!").centre()
    phases = list(pattern.generations(life.identify(pattern).period))
    views = [view.rotated(turns) for each in phases for view in (each, each.flipped(1)) for turns in range(4)]
    forms = [
        tree.pattern(rle_of(cells))
        for cells in {view.digest(orientation=True): view[:, :] for view in views}.values()
    ]

    def work() -> Count:
        matches = [gun.match(form, halo=halo).coords() for form in forms]
        return lambda: sum(map(len, matches))

    return work


def lifelib_operation(path: str, function: str, generations: int) -> Work:
    first = lifelib_tree().load(path)
    second = first.advance(generations)

    def work() -> Count:
        result = getattr(operator, function)(first, second)
        return lambda: int(result.population)

    return work


def lifelib_soups(soups: int) -> Work:
    tree = lifelib_tree()
    patterns = [
        tree.pattern(rle_of(life.Universe.random(16, 16, rng=number)[:, :])) for number in range(soups)
    ]

    def work() -> Count:
        for pattern in patterns:
            pattern.advance(LIFELIB_SOUP_GENERATIONS)
        return lambda: None

    return work


def rle_of(rows: NDArray[Any]) -> str:
    return "$".join("".join("o" if alive else "b" for alive in row) for row in rows) + "!"


JOBS: dict[str, Callable[..., Work]] = {
    job.__name__: job
    for job in (
        seed,
        soup,
        array,
        array_call,
        trajectory,
        filling,
        measure,
        sweep,
        by_chance,
        rule_30,
        census,
        find,
        operation,
        lifelib_seed,
        lifelib_find,
        lifelib_operation,
        lifelib_soups,
    )
}


def memory(kind: str) -> int:
    """VmRSS is what this process holds, and VmHWM its peak. getrusage's peak would include its parent's."""
    return 1024 * int(re.findall(kind + r":\s*(\d+)", Path("/proc/self/status").read_text())[0])


def main() -> None:
    job, arguments = sys.argv[1], json.loads(sys.argv[2])
    with contextlib.redirect_stdout(sys.stderr):  # lifelib talks while it compiles
        # Either library's own code is left out of the memory.
        lifelib_tree() if job.startswith("lifelib") else life.load(
            Path(__file__).parent.parent / "patterns" / "glider.txt"
        )
        memory_before = memory("VmRSS")
        start = time.perf_counter()
        work = JOBS[job](**arguments)
        loading = time.perf_counter() - start
    print("ready", flush=True)
    input()
    start = time.perf_counter()
    count = work()
    seconds = time.perf_counter() - start
    population, grown = count(), memory("VmHWM") - memory_before
    print(json.dumps({"seconds": seconds, "population": population, "memory": grown, "loading": loading}))


if __name__ == "__main__":
    main()
