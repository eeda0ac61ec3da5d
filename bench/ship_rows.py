"""Spaceships of any length, against qfind if the environment variable LIFE_BENCH_QFIND names that program.

Both run on one thread, until the first ship of the full period or the proof that there is none.
"""

import os
import re
import resource
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from bench.contenders import LIFE, Seeds
from bench.race import DisagreementError, Peer, Result, Row, Sample, race, speed_up
from life._binding.rules import parse_rule
from life.search import rows


class Problem(NamedTuple):
    shift: int
    period: int
    width: int
    symmetry: str
    has_ship: bool
    rule: str = "B3/S23"

    def __str__(self) -> str:
        speed = f"{self.shift}c/{self.period}".removeprefix("1")
        answer = "found" if self.has_ship else "none"
        return f"{speed}, width {self.width}, `{self.symmetry}`, {self.rule}: {answer}"


TUNED_ON = [
    Problem(1, 4, 7, "C1", False),
    Problem(1, 4, 8, "C1", False),
    Problem(1, 4, 9, "C1", False),
    Problem(2, 5, 9, "C1", False),
    Problem(1, 4, 11, "D2_+", False),
    Problem(1, 4, 13, "D2_+", True),
    Problem(2, 5, 15, "D2_+", True),
]
NOT_TUNED_ON = [
    Problem(1, 5, 8, "C1", False),
    Problem(1, 6, 6, "C1", False),
    Problem(2, 7, 7, "C1", False),
    Problem(1, 5, 15, "D2_+", False),
    Problem(3, 7, 17, "gutter", False),
    Problem(1, 3, 17, "gutter", True),
    Problem(1, 4, 16, "D2_+", True, "B36/S23"),
    Problem(2, 5, 15, "D2_+", False, "B3/S2-i34q"),
    Problem(1, 3, 9, "C1", True, "B3678/S34678"),
]


def answered(problem: Problem, has_ship: bool, seconds: float) -> Sample:
    if has_ship != problem.has_ship:
        raise DisagreementError(f"a search does not agree with {problem}")
    return Sample(seconds)


def by_rows(problem: Problem) -> Sample:
    start = time.process_time()
    found = rows.ships(
        parse_rule(problem.rule),
        period=problem.period,
        shift=problem.shift,
        width=problem.width,
        symmetry=problem.symmetry,
        workers=1,
        should_stop=lambda: False,
    )
    with closing(found):
        has_ship = next(found, None) is not None
    return answered(problem, has_ship, time.process_time() - start)


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def by_qfind(program: str, problem: Problem) -> Sample:
    """Its width is that of the columns that it chooses."""
    width, symmetry = {
        "C1": (problem.width, "asymmetric"),
        "D2_+": ((problem.width + 1) // 2, "odd" if problem.width % 2 else "even"),
        "gutter": (problem.width // 2, "gutter"),
    }[problem.symmetry]
    search = f"-v {problem.shift}c/{problem.period} -w {width} -s {symmetry} -r {problem.rule}"
    options = "-t 1 -f 1 --disable-subperiod --disable-longest --dump-mode disabled"
    start = seconds_of_children()
    output = subprocess.check_output([program, *search.split(), *options.split()], text=True)
    has_ship = re.findall(r"(\d+) spaceships? found", output)[-1] != "0"
    return answered(problem, has_ship, seconds_of_children() - start)


def by_command(problem: Problem) -> Sample:
    search = f"{problem.shift}c/{problem.period} --width {problem.width} --symmetry {problem.symmetry}"
    command = [LIFE, "search", "spaceship", *search.split(), "--rule", problem.rule, "--workers", "1"]
    start = seconds_of_children()
    output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return answered(problem, not output.startswith("There is no"), seconds_of_children() - start)


def raced(program: str, problems: list[Problem], name: str) -> Iterator[Row]:
    ratios, whole_ratios = [], []
    for problem in problems:
        peer = Peer(partial(by_qfind, program, problem))
        ours, whole, theirs = race(partial(by_rows, problem), partial(by_command, problem), peer)
        ratios.append(theirs.seconds / ours.seconds)
        whole_ratios.append(theirs.seconds / whole.seconds)
        yield speed_up(str(problem), ours, "qfind", theirs)
    yield Row(f"Mean of {name}", "", "qfind", statistics.geometric_mean(ratios), 2)
    yield Row(f"Mean of {name}, as whole commands", "", "qfind", statistics.geometric_mean(whole_ratios), 1)


def ships(seeds: Seeds) -> Iterator[Row]:
    if program := os.environ.get("LIFE_BENCH_QFIND"):
        yield from raced(program, TUNED_ON, f"the {len(TUNED_ON)} that it was tuned on")
        yield from raced(program, NOT_TUNED_ON, f"{len(NOT_TUNED_ON)} others")
    else:
        samples = [by_rows(problem) for problem in TUNED_ON + NOT_TUNED_ON]
        total = Result([Sample(sum(sample.seconds for sample in samples))])
        no_peer = "only the known answers, since LIFE_BENCH_QFIND is not set"
        yield Row(f"{len(samples)} searches, and the share that are right", total, no_peer, 1)
