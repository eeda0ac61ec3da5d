"""The programs that race, and the seeds that they are given."""

import json
import math
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import life
from bench.journal import ROOT
from bench.race import Contender, Peer, Sample

LIFE = str(Path(sys.executable).with_name("life"))
RELEASE = "108a84d"


def golly_folder() -> Path:
    return Path(shutil.which("bgolly") or "").resolve().parent.parent / "share" / "golly"


def golly_pattern(name: str) -> Path:
    return next((golly_folder() / "Patterns").rglob(name))


@dataclass(frozen=True)
class Seeds:
    folder: Path

    def soup(self, side: int, edges: str, rule: str = "B3/S23") -> Path:
        path = self.folder / f"{edges}{side}.rle"
        cells = life.Universe.random(side, side, rng=1, rule=rule)
        (cells if edges == "torus" else life.Universe(edges="plane", rule=rule).place(cells, 0, 0)).save(path)
        return path

    def dealt_soup(self, rule: str, density: float) -> Path:
        """A 1024x1024 torus, filled in reading order by Python's own generator."""
        path, draw = self.folder / "dealt.rle", random.Random(1).random
        cells = [[draw() < density for _ in range(1024)] for _ in range(1024)]
        life.Universe.from_array(cells, rule=rule).save(path)
        return path

    def on_plane(self, name: str) -> Path:
        return self.soup(1024, "plane") if name == "soup" else golly_pattern(name)

    def saved(self, universe: life.Universe) -> Path:
        path = self.folder / "made.rle"
        universe.save(path)
        return path

    def release(self) -> Path:
        """The folder of the release's package, built from git's history."""
        source, installed = self.folder / "release.tar", self.folder / "release"
        if not installed.exists():
            subprocess.run(["git", "archive", "--prefix=life/", "-o", source, RELEASE], cwd=ROOT, check=True)
            options = "--quiet", "--disable-pip-version-check", "--no-deps", "--target", installed
            subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)
        return installed


def kernel_in_use() -> str:
    text = subprocess.run([LIFE, "--version"], capture_output=True, text=True, check=True).stdout
    return str(re.findall("portable|avx2|avx512|neon", text)[0])


def process(
    *command: object,
    population: Callable[[str], int | None] = lambda output: None,
    patience: float | None = None,
) -> Contender:
    """A whole process, from its start to its exit."""

    def run() -> Sample:
        start = time.perf_counter()
        try:
            output = subprocess.check_output(
                list(map(str, command)), stderr=subprocess.DEVNULL, text=True, timeout=patience
            )
        except subprocess.TimeoutExpired:
            return Sample(math.inf)
        return Sample(time.perf_counter() - start, population(output))

    return run


def life_run(seed: Path, generations: int, engine: str) -> Contender:
    options = ("-g", generations, "--engine", engine, "--threads", 1, "--memory", 2000)
    return process(LIFE, "run", seed, *options, population=last_number(r"population ([\d,]+)"))


def bgolly(seed: Path, generations: int, algorithm: str, patience: float | None = None) -> Contender:
    """It prints the population after each step, and on a field it can take no longer step than 1."""
    # An algorithm that hashes is far quicker in steps of powers of two, which it picks if the step is 0.
    step = generations if algorithm in ("QuickLife", "Larger than Life") else 0
    options = ("-a", algorithm, "-s", f"{golly_folder()}/Rules/", "-M", 2000, "-m", generations, "-i", step)
    return Peer(
        process("bgolly", *options, seed, population=last_number(r"[\d,]+: ([\d,]+)\n"), patience=patience)
    )


def bgolly_stepping(seed: Path, generations: int, algorithm: str) -> Contender:
    """Less the time of a process that only loads the seed."""
    whole, loading = bgolly(seed, generations, algorithm), bgolly(seed, 0, algorithm)

    def run() -> Sample:
        sample = whole()
        return Sample(sample.seconds - loading().seconds, sample.population)

    return Peer(run)


def last_number(pattern: str) -> Callable[[str], int]:
    return lambda output: int(re.findall(pattern, output)[-1].replace(",", ""))


def job(
    name: str,
    *,
    copies: int = 1,
    kernel: str = "",
    patience: float | None = None,
    package: Path = ROOT,
    **arguments: Any,
) -> Contender:
    """A job of worker.py. Copies start together, and give the time of one job at their joint rate.

    `package` is the folder from which it imports `life`.
    """
    command = [sys.executable, "-m", "bench.worker", name, json.dumps(arguments, default=str)]

    def run() -> Sample:
        environment = os.environ | {"PYTHONPATH": str(ROOT)} | ({"LIFE_KERNEL": kernel} if kernel else {})
        with ExitStack() as stack:
            workers = [stack.enter_context(Worker(command, environment, package)) for _ in range(copies)]
            for worker in workers:
                worker.start()
            samples = [worker.finish(patience) for worker in workers]
        rate = sum(1 / sample.seconds for sample in samples)
        return replace(samples[0], seconds=1 / rate if rate else math.inf)

    return Peer(run) if name.startswith("lifelib") or arguments.get("by") == "numpy" else run


class Worker:
    """A process that has prepared its job, and waits to start."""

    def __init__(self, command: list[str], environment: dict[str, str], folder: Path) -> None:
        self._command, self._environment, self._folder = command, environment, folder

    def __enter__(self) -> "Worker":
        self._errors = tempfile.TemporaryFile("w+")
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            self._command,
            cwd=self._folder,
            env=self._environment,
            stdin=pipe,
            stdout=pipe,
            stderr=self._errors,
            text=True,
        )
        assert self._process.stdout is not None
        if "ready\n" not in self._process.stdout:
            raise RuntimeError(self._complaint())
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        self._process.wait()
        self._errors.close()

    def start(self) -> None:
        print(file=self._process.stdin, flush=True)

    def finish(self, patience: float | None) -> Sample:
        """With `patience`, one that runs out of time or of memory is simply cut off."""
        try:
            output, _ = self._process.communicate(timeout=patience)
        except subprocess.TimeoutExpired:
            return Sample(math.inf)
        if self._process.returncode == 0:
            return Sample(**json.loads(output))
        if patience is not None and "out of memory" in self._complaint():
            return Sample(math.inf)
        raise RuntimeError(self._complaint())

    def _complaint(self) -> str:
        self._errors.seek(0)
        return f"{self._command} failed:\n{self._errors.read()}"
