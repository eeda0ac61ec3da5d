"""Recognises the library's patterns by their cells, so that whatever it gains is named too."""

from __future__ import annotations

import os
import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from life._analysis.congruence import orientations_between
from life._analysis.planes import SCRATCH, after
from life._core.calls import ignore
from life._core.formats import Request, Seed, load
from life._core.rules import LIFE
from life._files import library

if TYPE_CHECKING:
    from life._core.handle import Handle

RULE_IN_HEADER = re.compile(rb"^x *=.*\brule *= *(\S+)", re.MULTILINE)
CLASSES = {"gun": ("gun",), "puffer": ("puffer", "rake")}  # the library's, for each kind that grows
LONGEST_SEARCH = 4096  # generations
STRIDE = 128


class Namesake(NamedTuple):
    name: str
    cells: Handle
    population: int


@cache
def _namesakes(rule: str) -> list[Namesake]:
    """Only those in this rule are loaded, which keeps it to a few milliseconds."""
    found = []
    for file in sorted(os.listdir(library.FOLDER)):
        name, suffix = os.path.splitext(file)
        if suffix in library.SUFFIXES:
            with open(os.path.join(library.FOLDER, file), "rb") as opened:
                data = opened.read()
            header = RULE_IN_HEADER.search(data)
            if (header[1].decode() if header else LIFE) == rule:
                cells = load(Seed(data, name, home="plane", folder=None), Request(), SCRATCH, ignore)
                found.append(Namesake(name, cells, cells.population()))
    return found


def _in_rule_of(pattern: Handle) -> list[Namesake]:
    rule = pattern.rule()
    same_name = _namesakes(rule.counts or rule.text)
    return [each for each in same_name if not rule.file or rule.counts or rule.is_same(each.cells.rule())]


def _is_like(pattern: Handle, plane: Handle) -> bool:
    """A lopsided rule makes another pattern of one that is turned."""
    first = next(orientations_between(pattern, plane), None)
    is_in_phase = pattern.is_in_odd_phase() == plane.is_in_odd_phase()
    return is_in_phase and first is not None and (first == 0 or plane.rule().is_isotropic)


def _populations(runner: Handle, generations: int) -> list[int]:
    """Before each of the generations by which it advances `runner`."""
    first, later = runner.population(), memoryview(bytearray(8 * generations)).cast("q")
    runner.series(later)
    return [first, *later[:-1]]


def title_of(pattern: Handle, period: int = 1) -> str | None:
    """That of the library's pattern which this is now, or in another phase."""
    namesakes = _in_rule_of(pattern)
    has_phases = namesakes and 1 < period <= LONGEST_SEARCH
    populations = _populations(pattern.copy(), period) if has_phases else [pattern.population()]
    for each in namesakes:
        phases = (phase for phase, population in enumerate(populations) if population == each.population)
        if any(_is_like(after(pattern, phase) if phase else pattern, each.cells) for phase in phases):
            return library.entry(each.name).title
    return None


def title_of_engine(finished: Handle, kind: str) -> str | None:
    """That of the library's gun or puffer which comes to this."""
    for each in _in_rule_of(finished):
        if _classes()[each.name] in CLASSES[kind] and _comes_to(each.cells, finished):
            return library.entry(each.name).title
    return None


def _comes_to(engine: Handle, later: Handle) -> bool:
    runner, population = engine.copy(), later.population()
    for _ in range(LONGEST_SEARCH // STRIDE):
        start = runner.copy()
        counts = _populations(runner, STRIDE)
        if any(_is_like(later, after(start, age)) for age, count in enumerate(counts) if count == population):
            return True
        if min(counts) > 2 * population:
            break
    return False


@cache
def _classes() -> dict[str, str]:
    return {entry.name: entry.kind for entry in library.entries()}
