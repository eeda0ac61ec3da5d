"""The census's workloads. The release is about twice as fast as apgsearch 5.2, and stands in for it."""

from collections.abc import Iterator
from typing import Any

from bench.contenders import RELEASE, Seeds, job
from bench.race import Result, Row, race, speed_up

SOUPS = 20_000  # none of which grows, so both count the same objects
LIFELIB_SOUPS = 2_000
OTHER_SEARCHES: dict[str, dict[str, Any]] = {
    "D8_1": {"root": "k_anchor", "symmetry": "D8_1"},
    "tlife, a Hensel rule": {"rng": 1, "rule": "B3/S2-i34q"},
}


def with_rate(result: Result, soups: int = SOUPS) -> str:
    return f"{result}, {soups / result.seconds:,.0f} soups/s"


def census(seeds: Seeds) -> Iterator[Row]:
    ours, release, lifelib = race(
        job("census", soups=SOUPS, workers=1, rng=1),
        job("census", soups=SOUPS, workers=1, rng=1, package=seeds.release()),
        job("lifelib_soups", soups=LIFELIB_SOUPS),
    )
    theirs = f"release {RELEASE} {with_rate(release)}"
    yield Row("census, against the release", with_rate(ours), theirs, release.seconds / ours.seconds, 1.5)
    ratio = SOUPS / ours.seconds / (LIFELIB_SOUPS / lifelib.seconds)
    yield Row(
        "census of 16x16 soups", with_rate(ours), f"lifelib {with_rate(lifelib, LIFELIB_SOUPS)}", ratio, 10
    )

    searches: list[dict[str, Any]] = [{"rng": 1}, *OTHER_SEARCHES.values()]
    plain, *others = race(
        *(job("census", soups=SOUPS, workers=1, **each) for each in searches), same_cells=False
    )
    for name, result in zip(OTHER_SEARCHES, others, strict=True):
        theirs = f"our C1 in Life {with_rate(plain)}"
        yield Row(f"census, {name}", with_rate(result), theirs, plain.seconds / result.seconds)

    two, apart = race(
        job("census", soups=SOUPS, workers=2, rng=1), job("census", soups=SOUPS, workers=1, rng=1, copies=2)
    )
    yield speed_up("census, two workers", two, "two processes", apart, 0.9)
