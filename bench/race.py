"""Runs contenders in turn, several times over, and sums up what they took."""

import itertools
import math
import os
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import asdict, dataclass, field, replace
from typing import Any
from unittest.mock import patch

from bench.journal import Journal

GRACE_SECONDS = 0.05
MEGABYTE = 10**6
ROUNDS = 15
LEAST_ROUNDS = 3
PATIENCE = 6  # seconds, for a contender that may never finish
SECONDS_PER_RACE = 7  # after the least rounds, no more are begun past this


class DisagreementError(Exception):
    pass


@dataclass(frozen=True)
class Sample:
    seconds: float  # infinite if it was cut off
    population: int | None = None
    memory: int = 0  # bytes
    loading: float = 0  # seconds before those


Contender = Callable[[], Sample]


@dataclass(frozen=True)
class Peer:
    """A contender to which our kernel makes no difference."""

    run: Contender

    def __call__(self) -> Sample:
        return self.run()


@dataclass
class Heat:
    """One pass through a group. Each race runs under all the kernels, and gives the results of one."""

    journal: Journal
    group: str
    kernels: Sequence[str]
    kernel: str
    numbers: Iterator[int] = field(default_factory=itertools.count)


HEAT: ContextVar[Heat] = ContextVar("heat")


@dataclass
class Result:
    samples: list[Sample] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return statistics.median(sample.seconds for sample in self.samples)

    @property
    def memory(self) -> int:
        return max(sample.memory for sample in self.samples)

    def with_loading(self) -> "Result":
        return Result([replace(sample, seconds=sample.seconds + sample.loading) for sample in self.samples])

    def __str__(self) -> str:
        """The median, and half the range as a share of it."""
        if math.isinf(self.seconds):
            return f"over {PATIENCE} s"
        times = [sample.seconds for sample in self.samples]
        spread = (max(times) - min(times)) / 2 / self.seconds
        value, unit = (self.seconds, "s") if self.seconds >= 1 else (1000 * self.seconds, "ms")
        return f"{value:.3g} {unit} ±{spread:.0%}"


def _take_turns(contenders: Sequence[Contender], kernels: Sequence[str], rounds: int) -> list[dict[str, Any]]:
    """Each contender's samples, by kernel. One that is cut off does not run again."""
    samples: list[dict[str, list[Sample]]] = [
        {kernel: [] for kernel in (kernels[:1] if isinstance(each, Peer) else kernels)} for each in contenders
    ]
    deadline = time.monotonic() + SECONDS_PER_RACE
    for done in range(rounds):
        if done >= LEAST_ROUNDS and time.monotonic() > deadline:
            break
        for contender, by_kernel in zip(contenders, samples, strict=True):
            for kernel, taken in by_kernel.items():
                if not taken or math.isfinite(taken[0].seconds):
                    with patch.dict(os.environ, LIFE_KERNEL=kernel):
                        taken.append(contender())
    return [{kernel: list(map(asdict, taken)) for kernel, taken in each.items()} for each in samples]


def check_agreement(results: Sequence[Result]) -> None:
    populations = {sample.population for result in results for sample in result.samples} - {None}
    if len(populations) > 1:
        raise DisagreementError(f"the populations differ: {populations}")


def race(*contenders: Contender, same_cells: bool = True, rounds: int = ROUNDS) -> list[Result]:
    heat = HEAT.get()
    key = f"{heat.group}/race {next(heat.numbers)}"
    results = [
        Result([Sample(**sample) for sample in by_kernel.get(heat.kernel, by_kernel[heat.kernels[0]])])
        for by_kernel in heat.journal.recall(key, lambda: _take_turns(contenders, heat.kernels, rounds))
    ]
    for group in [results] if same_cells else [[result] for result in results]:
        check_agreement(group)
    return results


@dataclass(frozen=True)
class Row:
    workload: str
    ours: object
    theirs: object
    ratio: float
    at_least: float | None = None
    at_most: float | None = None

    def target(self) -> str:
        return f"≥ {self.at_least:.3g}" if self.at_least else f"≤ {self.at_most:g}" if self.at_most else ""

    def is_met(self) -> bool:
        return (self.at_least or 0) <= self.ratio <= (self.at_most or math.inf)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def speed_up(workload: str, ours: Result, peer: str, theirs: Result, at_least: float | None = None) -> Row:
    return Row(workload, ours, f"{peer} {theirs}", theirs.seconds / ours.seconds, at_least)


def keeping_up(workload: str, ours: Result, peer: str, theirs: Result) -> Row:
    """At most half as long again as they take, and a moment."""
    seconds = PATIENCE if math.isinf(theirs.seconds) else theirs.seconds
    at_least = seconds / (1.5 * seconds + GRACE_SECONDS)
    return Row(workload, ours, f"{peer} {theirs}", seconds / ours.seconds, at_least)


def memory_row(ours: Result, peer: str, theirs: Result, at_most: float) -> Row:
    sizes = f"{ours.memory / MEGABYTE:.0f} MB", f"{peer} {theirs.memory / MEGABYTE:.0f} MB"
    return Row("... memory", *sizes, ours.memory / theirs.memory, at_most=at_most)
