"""Searches in a box, as whole processes. The peer is given the same template, with the same ties."""

import math
import os
import random
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import life
from bench.contenders import LIFE, Seeds
from bench.race import Contender, Result, Row, Sample, check_agreement, race
from life._sat.template import ALIVE, DEAD, Template
from life.cli import search
from life.cli.console import DEFINITE_NO
from life.search.problems import Parent, Recurring

PEER = os.environ.get("LIFE_BENCH_LLS")
PEER_NAME = "Logic Life Search" if PEER else "190 clauses on Kissat"
PATIENCE = 30  # seconds; a run that is cut off counts as this long
PATIENCE_FOR_PROOFS = 120  # which run only once
SEEDS = 5
EDEN = "bob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$o2bobobo$2bob3obo!"
LETTERS = {
    "L": "o$o$o$o$o$o$5o!",
    "I": "b3o$2bo$2bo$2bo$2bo$2bo$b3o!",
    "F": "5o$o$o$4o$o$o$o!",
    "E": "5o$o$o$4o$o$o$5o!",
    "C": "b3o$o3bo$o$o$o$o3bo$b3o!",
}
# The settings were chosen on these, and not on the rest.
TUNED = [
    "parent torus25.rle",
    "parent torus25.rle -g 2",
    "parent LIFE.rle --margin 3 -g 2",
    "parent LIFE.rle --margin 3 -g 3",
    "parent eden.rle",
    "still-life --size 16x9 --known row10.txt --max-population 21",
    "oscillator 3 --size 6x6",
    "oscillator 4 --size 5x5",
    "oscillator 3 --size 8x8",
    "oscillator 4 --size 8x8",
    "oscillator 5 --size 10x10 --symmetry D4_+",
    "spaceship c/3 --size 16x6",
    "spaceship 2c/5 --size 6x30",
    "spaceship c/4 --size 7x24",
    "spaceship 2c/5 --size 15x13 --symmetry D2_+",
    "parent eden.rle -g 2",
    "oscillator 6 --size 5x5",
    "oscillator 3 --size 9x5",
]
UNTUNED = [
    "parent torus32.rle",
    "parent torus16.rle -g 2",
    "parent CELL.rle --margin 3 -g 2",
    "parent pulsar -g 3",
    "still-life --size 18x9 --known row13.txt --max-population 25",
    "oscillator 5 --size 5x6",
    "oscillator 4 --size 7x4",
    "spaceship 2c/5 --size 9x12 --symmetry D2_+",
    "oscillator 3 --size 11x7",
    "oscillator 6 --size 12x12 --symmetry D4_+",
    "oscillator 3 --size 9x9 --rule B36/S23",
    "spaceship 2c/4 --size 9x9",
    "spaceship c/5 --size 5x16",
    "spaceship c/3 --size 7x18",
    "spaceship c/4 --size 13x20 --symmetry D2_+",
]


def write_inputs(folder: Path) -> None:
    for side in 16, 25, 32:
        draw = random.Random(side).random
        soup = life.Universe.from_array([[draw() < 0.4 for _ in range(side)] for _ in range(side)])
        soup.step(6).save(folder / f"torus{side}.rle")
    for word in "LIFE", "CELL":
        cells = life.Universe(edges="plane")
        for place, letter in enumerate(word):
            cells.place(life.parse(LETTERS[letter], edges="plane"), 0, 6 * place + (letter == "I"))
        cells.save(folder / f"{word}.rle")
    for length in 10, 13:
        (folder / f"row{length}.txt").write_text("1" * length + "\n")
    (folder / "eden.rle").write_text(EDEN)


def grids_of(template: Template) -> str:
    """As Logic Life Search reads them. A cell past a seam has a prime, which frees it from the rule."""
    generations = []
    for frame in template.frames:
        symbols = {cell: {ALIVE: "1", DEAD: "0"}.get(each, f"v{each}") for cell, each in frame.items()}
        symbols |= {beyond: symbols[cell] + "'" for beyond, cell in template.seams}
        columns, rows = (sorted(set(each)) for each in zip(*symbols, strict=True))
        lines = [[symbols[x, y] for x in columns] for y in rows]
        if template.seams:  # nor does the rule hold for the background beside those
            lines = [["0'", *line, "0'"] for line in [["0'"] * len(columns), *lines, ["0'"] * len(columns)]]
        generations.append("\n".join(map(" ".join, lines)))
    return "\n\n".join(generations) + "\n"


def peer_command(words: list[str], folder: Path, seed: int) -> list[str]:
    if not PEER:
        return [sys.executable, "-m", "bench.plain_sat", str(seed), *words]
    options = search.make_parser().parse(words)
    problem = search.problem_of(options)
    assert isinstance(problem, Recurring | Parent)
    template, path = problem.template, folder / "grids.txt"
    path.write_text(grids_of(template))
    changes = [time for time, _ in template.early_returns()] if template.shift == (0, 0) else []
    changes += [1] * (template.shift not in (None, (0, 0)))  # a ship must not be empty
    command = [sys.executable, PEER, str(path), "-v", "1", "-r", problem.space.rule.text]
    command += [word for time in changes for word in ("-c", "0", str(time))]
    command += ["-p", f"<={options.max_population}"] if options.max_population else []
    return [*command, f"--parameters=--seed={seed}"]


def answering(command: list[str], cores: int, patience: float) -> Contender:
    """Its population is 1 if it finds a pattern, and 0 if it says that there is none."""
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))

    def run() -> Sample:
        start = time.perf_counter()
        pinned = ["taskset", "-c", allowed, *command]
        output = subprocess.PIPE
        with subprocess.Popen(
            pinned, stdout=output, stderr=output, text=True, start_new_session=True
        ) as child:
            try:
                said, errors = child.communicate(timeout=patience)
            except subprocess.TimeoutExpired:
                os.killpg(child.pid, signal.SIGTERM)
                return Sample(math.inf)
        if child.returncode not in (0, DEFINITE_NO):
            raise RuntimeError(f"{command} failed:\n{errors}")
        return Sample(time.perf_counter() - start, int(not child.returncode and "Unsatisfiab" not in said))

    return run


def race_seeds(words: list[str], folder: Path) -> list[Result]:
    """Ours on one core and on two, and the peer. Luck hardly matters to a proof, so that runs once."""
    results = [Result() for _ in range(3)]
    for seed in range(SEEDS):
        ours = [LIFE, "search", *words, "--rng", str(seed), "--workers"]
        runs = [([*ours, "1"], 1), ([*ours, "2"], 2), (peer_command(words, folder, seed), 1)]
        for result, (command, cores) in zip(results, runs, strict=True):
            is_median_cut_off = sum(math.isinf(sample.seconds) for sample in result.samples) > SEEDS // 2
            if not is_median_cut_off:
                result.samples += race(answering(command, cores, patience_for(results)), rounds=1)[0].samples
        check_agreement(results)
        if has_none(results):
            break
    return results


def has_none(results: list[Result]) -> bool:
    return any(sample.population == 0 for result in results for sample in result.samples)


def patience_for(results: list[Result]) -> float:
    return PATIENCE_FOR_PROOFS if has_none(results) else PATIENCE


def boxes(seeds: Seeds) -> Iterator[Row]:
    write_inputs(seeds.folder)
    ratios: dict[str, list[float]] = {"all": [], "untuned": [], "none": [], "found": []}
    for problem in TUNED + UNTUNED:
        words = [str(seeds.folder / word) if "." in word else word for word in problem.split()]
        results = race_seeds(words, seeds.folder)
        patience = patience_for(results)
        one, two, peer = times = [min(result.seconds, patience) for result in results]
        ratio, answer = peer / one, "none" if has_none(results) else "found"
        ratios["all"].append(ratio)
        ratios["untuned"] += [ratio] * (problem in UNTUNED)
        ratios[answer].append(ratio if answer == "none" else peer / two)
        shown = [f"{'over ' * (seconds == patience)}{seconds:.3g} s" for seconds in times]
        yield Row(f"`{problem}`: {answer}", f"{shown[0]}; on two cores {shown[1]}", shown[2], ratio)
    for name, label, target in (
        ("all", f"of all {len(TUNED + UNTUNED)}", 4),
        ("untuned", f"of the {len(UNTUNED)} that it was not tuned on", None),
        ("none", "where there is none", 8),
        ("found", "where one is found, on two cores", 3),
    ):
        mean = statistics.geometric_mean(ratios[name])
        yield Row(f"Mean {label}", "", PEER_NAME, mean, target)
