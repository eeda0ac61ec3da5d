"""Finding objects in Golly's three largest guns, and the four operations on its three metapixel patterns."""

from collections.abc import Iterator
from typing import Any

from bench.contenders import Seeds, golly_pattern, job
from bench.race import Row, race, speed_up

GUNS = "7-in-a-row-Cordership-V-gun.rle", "2c5-spaceship-gun-p416.rle", "Cordership-gun-p784.rle"
OBJECTS = {"gliders": "xq4_153", "eaters": "xs7_178c", "blocks": "xs4_33"}
METAPIXELS = "metapixel-galaxy.mc.gz", "metapixel-p216-gun.mc.gz", "metapixel-parity64.mc.gz"
OPERATIONS = {"union": "or_", "intersection": "and_", "difference": "sub", "exclusive or": "xor"}
GENERATIONS_APART = 1000


def _row(label: str, name: str, seed: str, **arguments: Any) -> Row:
    jobs = (job(each, path=golly_pattern(seed), **arguments) for each in (name, f"lifelib_{name}"))
    ours, lifelib = race(*jobs)
    return speed_up(f"{seed.partition('.')[0]}: {label}", ours, "lifelib", lifelib, 1)


def workbench(seeds: Seeds) -> Iterator[Row]:
    for gun in GUNS:
        for label, apgcode in OBJECTS.items():
            yield _row(f"`find` {label}", "find", gun, apgcode=apgcode)
    for pattern in METAPIXELS:
        for label, function in OPERATIONS.items():
            yield _row(label, "operation", pattern, function=function, generations=GENERATIONS_APART)
