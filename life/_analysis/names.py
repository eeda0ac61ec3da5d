"""What a pattern is called: its name in the library's table of objects, or else the title of its file."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from life import _library as library
from life._binding import analysis
from life._binding.calls import ignore
from life._binding.edit import SCRATCH
from life._binding.formats import Request, Seed, load
from life._binding.rules import LIFE, CompiledRule, parse_rule
from life._binding.values import PLANE
from life._geometry import window_of

if TYPE_CHECKING:
    from life._binding.handle import Handle

RULE_IN_HEADER = re.compile(rb"^x *=.*\brule *= *(\S+)", re.MULTILINE)
CLASSES = {"gun": ("gun",), "puffer": ("puffer", "rake")}  # the library's, for each kind that grows
LONGEST_SEARCH = 4096  # generations
STRIDE = 128


def plane_of_code(apgcode: str, rule: CompiledRule) -> Handle:
    return load(Seed(apgcode.encode(), format="apgcode"), Request(rule=rule, grid=PLANE), SCRATCH, ignore)


def name_of(apgcode: str, rule: CompiledRule) -> str | None:
    """In another rule, an object keeps its common name only if it goes through the same phases."""
    if not apgcode:
        return None
    if not rule.is_isotropic:
        return _titles_on_hexagons(rule.counts or rule.text).get(apgcode)
    known = library.named_objects().get(apgcode)
    if known and (rule.counts == LIFE or apgcode.startswith("xs") or _acts_as_in_life(apgcode, rule)):
        return known.name
    return title_of(plane_of_code(apgcode, rule), _period_of(apgcode)) if apgcode.startswith("x") else None


def _period_of(apgcode: str) -> int:
    return 1 if apgcode.startswith("xs") else int(apgcode[2 : apgcode.index("_")])


def _acts_as_in_life(apgcode: str, rule: CompiledRule) -> bool:
    in_life, other = plane_of_code(apgcode, parse_rule(LIFE)), plane_of_code(apgcode, rule)
    for _ in range(_period_of(apgcode)):
        in_life.advance(1)
        other.advance(1)
        if not in_life.same_cells(other):
            return False
    return True


def kind_of(apgcode: str) -> str:
    return library.KINDS[apgcode.removeprefix("ov_").removeprefix("x")[0]]


def label_of(apgcode: str, rule: CompiledRule) -> str:
    """The name, or else the kind."""
    return name_of(apgcode, rule) or f"({kind_of(apgcode)})"


def commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


# ---- The library's files, which are known by their cells, so that whatever it gains is named too ----


class LibraryPattern(NamedTuple):
    name: str
    cells: Handle
    population: int


@cache
def _library_patterns(rule: str) -> list[LibraryPattern]:
    """Only those in this rule are loaded, which keeps it to a few milliseconds."""
    found = []
    for seed in library.file_seeds():
        header = RULE_IN_HEADER.search(seed.data)
        if (header[1].decode() if header else LIFE) == rule:
            cells = load(seed, Request(), SCRATCH, ignore)
            found.append(LibraryPattern(seed.source, cells, cells.population()))
    return found


@cache
def _titles_on_hexagons(rule: str) -> dict[str, str]:
    """By apgcode, since no orientation of a square turns a pattern by a sixth."""
    return {
        analysis.examine(each.cells, LONGEST_SEARCH, 0).apgcode: library.entry(each.name).title
        for each in _library_patterns(rule)
    }


def _in_rule_of(pattern: Handle) -> list[LibraryPattern]:
    rule = pattern.rule()
    same_name = _library_patterns(rule.counts or rule.text)
    return (
        same_name
        if rule.counts or not rule.file
        else [each for each in same_name if rule == each.cells.rule()]
    )


def _is_like(pattern: Handle, plane: Handle) -> bool:
    """They have one population. A lopsided rule makes another pattern of one that is turned."""
    if pattern.is_in_odd_phase() != plane.is_in_odd_phase() or _sides(pattern) != _sides(plane):
        return False
    return bool(analysis.find(pattern, plane, 0, plane.rule().is_isotropic))


def _sides(pattern: Handle) -> list[int]:
    return sorted(window_of(pattern.bounds() or (0, 0, 0, 0))[2:])


def _populations(runner: Handle, generations: int) -> list[int]:
    """Before each of the generations by which it advances `runner`."""
    first, later = runner.population(), memoryview(bytearray(8 * generations)).cast("q")
    runner.series(later)
    return [first, *later[:-1]]


def title_of(pattern: Handle, period: int = 1) -> str | None:
    """That of the library's pattern which this is now, or in another phase."""
    candidates = _in_rule_of(pattern)
    has_phases = candidates and 1 < period <= LONGEST_SEARCH
    populations = _populations(pattern.copy(), period) if has_phases else [pattern.population()]
    present = set(populations)
    for each in [each for each in candidates if each.population in present]:
        phases = (phase for phase, population in enumerate(populations) if population == each.population)
        if any(_is_like(pattern.after(phase) if phase else pattern, each.cells) for phase in phases):
            return library.entry(each.name).title
    return None


def title_of_growth(finished: Handle, kind: str) -> str | None:
    """That of the library's gun or puffer which comes to this."""
    for each in _in_rule_of(finished):
        if library.entry(each.name).kind in CLASSES[kind] and _comes_to(each.cells, finished):
            return library.entry(each.name).title
    return None


def _comes_to(source: Handle, later: Handle) -> bool:
    runner, population = source.copy(), later.population()
    for _ in range(LONGEST_SEARCH // STRIDE):
        start = runner.copy()
        counts = _populations(runner, STRIDE)
        if any(_is_like(later, start.after(age)) for age, count in enumerate(counts) if count == population):
            return True
        if min(counts) > 2 * population:
            break
    return False
