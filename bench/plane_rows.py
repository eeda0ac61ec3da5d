"""Life on the plane: each engine against its peer, and `auto` against the better engine."""

from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from bench.contenders import RELEASE, Seeds, bgolly, golly_pattern, job, life_run
from bench.race import PATIENCE, Result, Row, keeping_up, memory_row, race, speed_up
from bench.rows import TORUS

STEP_BY_STEP = {
    "soup": 10_000,
    "lidka-predecessor.rle": 30_000,
    "puffer-train.rle": 100_000,
    "Turing-Machine-3-state.rle": 11_040,
    "breeder.lif": 4_000,
}
POWERS_OF_TWO = {
    "soup": 12,
    "lidka-predecessor.rle": 20,
    "Turing-Machine-3-state.rle": 20,
    "metapixel-galaxy.mc.gz": 20,
    "metacatacryst.mc": 24,
    "demonoid-c512-hashlife-friendly.mc.gz": 22,
}
GROWING = {"ark1.rle": 22, "jagged.mc": 22, "wedge-grow.mc": 26}
DEMONOIDS = sorted(Path(__file__).with_name("patterns").glob("*demonoid.rle"))


def title(name: str, generations: object) -> str:
    return f"{'1024x1024 soup' if name == 'soup' else name.split('.')[0]}, {generations}"


def tiles(seeds: Seeds) -> Iterator[Row]:
    ratios = []
    for name, generations in STEP_BY_STEP.items():
        seed = seeds.on_plane(name)
        ours, golly = race(life_run(seed, generations, "tiles"), bgolly(seed, generations, "QuickLife"))
        ratios.append(golly.seconds / ours.seconds)
        yield speed_up(f"tiles: {title(name, f'{generations:,}')}, whole process", ours, "bgolly", golly, 2)
    yield Row(
        "tiles, mean of five patterns, whole process", "", "bgolly's QuickLife", geometric_mean(ratios), 4
    )


def hashlife(seeds: Seeds) -> Iterator[Row]:
    ratios, whole_ratios = [], []
    for name, power in (POWERS_OF_TWO | GROWING).items():
        seed, generations = seeds.on_plane(name), 2**power
        ours, lifelib, whole, golly = race(
            job("seed", path=seed, generations=generations, engine="hashlife"),
            job("lifelib_seed", path=seed, generations=generations),
            life_run(seed, generations, "hashlife"),
            bgolly(seed, generations, "HashLife"),
        )
        ratios.append(lifelib.seconds / ours.seconds)
        whole_ratios.append(golly.seconds / whole.seconds)
        yield speed_up(f"HashLife: {title(name, f'2^{power}')}", ours, "lifelib", lifelib)
        yield speed_up("... whole process", whole, "bgolly", golly, 1)
        yield memory_row(ours, "lifelib", lifelib, 1)
    yield Row("HashLife, mean of nine patterns", "", "lifelib", geometric_mean(ratios), 3)
    yield Row("HashLife, the same, whole process", "", "bgolly's HashLife", geometric_mean(whole_ratios))


def hashlife_threads(seeds: Seeds) -> Iterator[Row]:
    demonoid = "demonoid-c512-hashlife-friendly"
    for name, seed, power, at_least in (
        ("4096x4096 soup", seeds.soup(4096, "plane"), 12, 1.5),
        (demonoid, golly_pattern(f"{demonoid}.mc.gz"), 22, 1.5),
        ("jagged", golly_pattern("jagged.mc"), 23, 1.5),
        ("0hd-demonoid", DEMONOIDS[0], 18, 1.5),
        ("lidka-predecessor", golly_pattern("lidka-predecessor.rle"), 20, 0.95),
        ("ark1", golly_pattern("ark1.rle"), 22, 0.95),
    ):
        run: dict[str, Any] = {"path": seed, "generations": 2**power, "engine": "hashlife"}
        two, one = race(*(job("seed", threads=count, **run) for count in (2, 1)))
        yield speed_up(f"HashLife, two threads: {name}, 2^{power}", two, "one thread", one, at_least)


def streams(seeds: Seeds) -> Iterator[Row]:
    for seed in DEMONOIDS:
        ours, lifelib = race(
            job("seed", path=seed, generations=2**18),
            job("lifelib_seed", path=seed, generations=2**18, layers=-1),
        )
        yield speed_up(title(seed.name, "2^18"), ours, "lifelib's StreamLife", lifelib, 2)
        yield memory_row(ours, "lifelib's StreamLife", lifelib, 2)


def race_engines(seed: Path, generations: int) -> dict[str, Result]:
    engines = "auto", "tiles", "hashlife"
    jobs = (job("seed", path=seed, generations=generations, engine=e, patience=PATIENCE) for e in engines)
    return dict(zip(engines, race(*jobs), strict=True))


def choice_row(label: str, results: dict[str, Result]) -> Row:
    whole = {engine: result.with_loading() for engine, result in results.items()}
    best = min("tiles", "hashlife", key=lambda engine: whole[engine].seconds)
    return keeping_up(f"auto: {label}", whole["auto"], f"our {best}", whole[best])


def auto(seeds: Seeds) -> Iterator[Row]:
    """On a field `auto` is the field engine, so only the plane has a choice to measure."""
    runs = [(name, count, f"{count:,}") for name, count in STEP_BY_STEP.items()]
    runs += [(name, 2**power, f"2^{power}") for name, power in POWERS_OF_TWO.items()]
    shares = []
    for name, generations, label in runs:
        results = race_engines(seeds.on_plane(name), generations)
        shares.append(results["auto"].seconds / min(results["tiles"].seconds, results["hashlife"].seconds))
        yield choice_row(title(name, label), results)
    yield Row(
        "auto: the worst of these, without the loading", "", "our better engine", max(shares), at_most=2
    )


def release(seeds: Seeds) -> Iterator[Row]:
    def row(label: str, name: str, **arguments: Any) -> Row:
        ours, first = race(job(name, **arguments), job(name, package=seeds.release(), **arguments))
        return speed_up(f"{label}, against the release", ours, RELEASE, first, 0.9)

    yield row("1024x1024 torus, 1,000", "soup", **TORUS)
    yield row("... with dead edges", "soup", edges="dead", **TORUS)
    yield row("... in Day & Night", "soup", rule="B3678/S34678", **TORUS)
    yield row("8192x8192 torus, two threads", "soup", width=8192, height=8192, generations=1000, threads=2)
    yield row(
        "`life.step`, 1024x1024, 100 calls", "array", shape=[1024, 1024], generations=1, times=100, by="life"
    )
    yield row(
        "`life.step`, 10,000 fields of 32x32", "array", shape=[10_000, 32, 32], generations=100, by="life"
    )
    for name, count in STEP_BY_STEP.items():
        seed = seeds.on_plane(name)
        yield row(f"tiles: {title(name, f'{count:,}')}", "seed", path=seed, generations=count, engine="tiles")
    for name, power in POWERS_OF_TWO.items():
        label = f"HashLife: {title(name, f'2^{power}')}"
        yield row(label, "seed", path=seeds.on_plane(name), generations=2**power, engine="hashlife")
