"""How a population was seen to grow. This is a measurement, and proves nothing about the future."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

    from life._binding.calls import KeepGoing
    from life._binding.handle import Handle

DOUBLINGS = 4
SAMPLES = 31  # in each; a prime keeps them out of step with most periods
FEWEST_GENERATIONS = SAMPLES << DOUBLINGS
LEVEL = 1.02  # a mean that rises by no more than this has not grown
POWERS = {1: "linear", 2: "quadratic"}


def seen_growth(handle: Handle, generations: int, keep_going: KeepGoing | None) -> str | None:
    """Runs a copy for so long, on whichever engine is quickest. None if that is too short to tell."""
    if generations < FEWEST_GENERATIONS:
        return None
    runner, reached, means = handle.copy(), 0, []
    is_alive = None if keep_going is None else lambda _: keep_going(generations)
    for halvings in range(DOUBLINGS, 0, -1):
        start, total = generations >> halvings, 0
        for sample in range(1, SAMPLES + 1):
            due = start + start * sample // SAMPLES
            runner.advance(due - reached, is_alive)
            reached, total = due, total + runner.population()
        means.append(total / SAMPLES)
    return growth_of(means)


def growth_of(means: Sequence[float]) -> str:
    """Each is the mean over twice as long as the last. Under a power n, their rises double n times each."""
    rises = [later - earlier for earlier, later in pairwise(means)]
    if min(rises) > 0:
        early, late = (math.log2(later / earlier) for earlier, later in pairwise(rises))
        for power, name in POWERS.items():
            if abs(late - power) < 0.25 and abs(early - power) < 0.5:  # lesser terms still show early on
                return name
    return "bounded" if means[-1] <= LEVEL * max(means[:2]) else "irregular"
