"""The workloads in other rules than Life's own family. Only the stepping is timed, on both sides."""

import base64
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

from bench.contenders import Seeds, bgolly_stepping, golly_pattern, job
from bench.race import Row, race, speed_up

TABLE_RULES = {
    "B2-a/S12": "B2-a/S12",
    "a Hensel rule of 96 gates": "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8",
    "B2/S34H": "B2/S34H",
    "B13/S012V": "B13/S012V",
}
HENSEL_SOUPS = {"tlife": "B3/S2-i34q", "B2-a/S12": "B2-a/S12"}
HENSEL_POWERS_OF_TWO = {"pondpuffer-spaceship.rle": 24, "rr14gun.rle": 28}

# The rule, the soup's density, the generations, bgolly's algorithm and the target.
STATE_SOUPS = {
    "Brian's Brain": ("/2/3", 0.3, 100, "Generations", 500),
    "Star Wars": ("345/2/4", 0.3, 40, "Generations", 500),
    "Bosco": ("R5,C0,M1,S34..58,B34..45,NM", 0.5, 1000, "Larger than Life", 10),
    "range 10": ("R10,C0,M1,S123..212,B123..170,NM", 0.4, 1000, "Larger than Life", 10),
    "LifeHistory, with marks": ("LifeHistory", 0.5, 20, "RuleLoader", 100),
}
MACHINES = {
    "primes.mc": (4_000_000, "RuleLoader"),
    "Langtons-Loops.rle": (10**9, "RuleLoader"),
    "NP-replicator.rle.gz": (10**7, "JvN"),
}


def stepping_row(
    label: str, seed: Path, generations: int, engine: str, algorithm: str, at_least: float
) -> Row:
    ours, golly = race(
        job("seed", path=seed, generations=generations, engine=engine),
        bgolly_stepping(seed, generations, algorithm),
    )
    return speed_up(label, ours, f"bgolly's {algorithm}", golly, at_least)


def with_mean(rows: list[Row], at_least: float) -> list[Row]:
    return [
        *rows,
        Row("... geometric mean", "", "bgolly", geometric_mean(row.ratio for row in rows), at_least),
    ]


def random_map() -> str:
    """It has no B0, under which bgolly would count other cells."""
    table = random.Random(1).getrandbits(511).to_bytes(64, "big")
    return "MAP" + base64.b64encode(table).decode().rstrip("=")


def rules(seeds: Seeds) -> Iterator[Row]:
    def on_torus(name: str, rule: str, at_least: float) -> Row:
        label = f"1024x1024 torus, 1,000 generations: {name}"
        return stepping_row(label, seeds.soup(1024, "torus", rule), 1000, "field", "QuickLife", at_least)

    yield from with_mean([on_torus(name, rule, 8) for name, rule in TABLE_RULES.items()], 20)
    yield on_torus("a random MAP", random_map(), 6)
    for name, rule in HENSEL_SOUPS.items():
        label = f"tiles: 2048x2048 soup in {name}, 8,000"
        yield stepping_row(label, seeds.soup(2048, "plane", rule), 8000, "tiles", "QuickLife", 1.5)
    for name, power in HENSEL_POWERS_OF_TWO.items():
        label = f"HashLife: {name.split('.')[0]}, 2^{power}"
        yield stepping_row(label, golly_pattern(name), 2**power, "hashlife", "HashLife", 2)


def blinking_rule(reach: int) -> str:
    """Every cell changes in every generation, so no part of the field sleeps."""
    return f"R{reach},C0,S,B1-{(2 * reach + 1) ** 2 - 1}"


def states(seeds: Seeds) -> Iterator[Row]:
    for name, (rule, density, generations, algorithm, at_least) in STATE_SOUPS.items():
        label = f"1024x1024 torus, {generations:,} generations: {name}"
        yield stepping_row(label, seeds.dealt_soup(rule, density), generations, "field", algorithm, at_least)
    ranges = (job("soup", width=1024, height=1024, generations=300, rule=blinking_rule(r)) for r in (100, 10))
    far, near = race(*ranges)
    yield Row(
        "... range 100, every cell changing",
        far,
        f"our range 10 {near}",
        far.seconds / near.seconds,
        at_most=2,
    )
    rows = [
        stepping_row(
            f"HashLife: {name.split('.')[0]}, {count:,}", golly_pattern(name), count, "hashlife", algorithm, 1
        )
        for name, (count, algorithm) in MACHINES.items()
    ]
    yield from with_mean(rows, 2)
