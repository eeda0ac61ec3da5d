"""Runs contenders in turn, several times over, and sums up what they took."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass, field

ROUNDS = 21
LEAST_ROUNDS = 3
SECONDS_PER_RACE = 30  # after the least rounds, no more are begun past this


class DisagreementError(Exception):
    pass


@dataclass(frozen=True)
class Sample:
    seconds: float  # infinite if it was cut off
    population: int | None = None
    memory: int = 0  # bytes


Contender = Callable[[], Sample]


@dataclass
class Result:
    samples: list[Sample] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return statistics.median(sample.seconds for sample in self.samples)

    @property
    def memory(self) -> int:
        return max(sample.memory for sample in self.samples)

    def __str__(self) -> str:
        """The median, and half the range as a share of it."""
        times = [sample.seconds for sample in self.samples]
        spread = (max(times) - min(times)) / 2 / self.seconds
        value, unit = (self.seconds, "s") if self.seconds >= 1 else (1000 * self.seconds, "ms")
        return f"{value:.3g} {unit} ±{spread:.0%}"


def race(*contenders: Contender, same_cells: bool = True) -> list[Result]:
    """One that is cut off does not run again."""
    results = [Result() for _ in contenders]
    for done in range(ROUNDS):
        times = [sample.seconds for result in results for sample in result.samples]
        if done >= LEAST_ROUNDS and sum(filter(math.isfinite, times)) > SECONDS_PER_RACE:
            break
        for contender, result in zip(contenders, results, strict=True):
            if not result.samples or math.isfinite(result.seconds):
                result.samples.append(contender())
    for group in [results] if same_cells else [[result] for result in results]:
        populations = {sample.population for result in group for sample in result.samples} - {None}
        if len(populations) > 1:
            raise DisagreementError(f"the populations differ: {populations}")
    return results


@dataclass(frozen=True)
class Row:
    workload: str
    ours: object
    theirs: object
    ratio: float
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        target = ""
        if self.at_least is not None:
            target = f"≥ {self.at_least:g}" + ("" if self.ratio >= self.at_least else ", **missed**")
        if self.at_most is not None:
            target = f"≤ {self.at_most:g}" + ("" if self.ratio <= self.at_most else ", **missed**")
        return f"| {self.workload} | {self.ours} | {self.theirs} | {self.ratio:.3g} | {target} |"


def speed_up(workload: str, ours: Result, peer: str, theirs: Result, at_least: float | None = None) -> Row:
    return Row(workload, ours, f"{peer} {theirs}", theirs.seconds / ours.seconds, at_least)
