"""What a pattern is, or what it becomes."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from life._analysis import wording
from life._analysis.identity import Identity
from life._analysis.names import commonest_first, name_of
from life._analysis.recurrence import Search
from life._api.operands import handle_for
from life._cells.geometry import transformed
from life._core import analysis, formats
from life._core.counts import generation_count
from life._core.handle import Handle, Watch, window_of
from life._core.values import Settings
from life._errors import TooBigError

if TYPE_CHECKING:
    import os

    from numpy.typing import ArrayLike

    from life._api.universe import Universe
    from life._core.calls import KeepGoing

DEFAULT_GENERATIONS = 100_000
DEFAULT_WORK = 1_000_000_000  # live cells stepped: a pattern that grows is given up after some seconds
DEFAULT_FIELD_WORK = 50_000_000_000  # cells stepped, dead ones too
COST_OF_STATES = 10  # about how much dearer a cell is with many states, or at a long range


def identify(
    universe: Universe | ArrayLike,
    generations: int | None = None,
    *,
    edges: str | None = None,
    rule: str | os.PathLike[str] | None = None,
    marks: bool = False,
) -> Identity:
    """Runs a copy of the universe until its fate is proved, or else for `generations`.

    By default that is 100,000, or fewer for a pattern that takes long to run. An array is a torus of its own
    size, unless `edges` or `rule` says otherwise: those and `marks` are as for Universe.from_array.

    >>> print(life.identify(life.pattern("glider")).speed)
    c/4 diagonal
    >>> found = life.identify(life.pattern("r_pentomino"))
    >>> found.kind, found.settles_at, found.objects["xq4_153"]
    ('settles', 1103, 6)
    >>> life.identify([[1, 1, 1]], edges="plane").name
    'blinker'
    """
    handle = handle_for(universe, edges, rule, marks)
    return identify_handle(handle, None if generations is None else generation_count(generations))


def identify_handle(handle: Handle, generations: int | None, keep_going: KeepGoing | None = None) -> Identity:
    """`keep_going` hears how many generations have been run, and must not say stop."""
    if generations is not None and generations > analysis.MAX_GENERATIONS:
        raise TooBigError(f"identify runs for at most {analysis.MAX_GENERATIONS:,} generations")
    with handle:
        on_plane = _on_plane if handle.rule().is_table else _whole_on_plane
        return (on_plane if handle.info().edges == "plane" else _on_field)(handle, generations, keep_going)


def _whole_on_plane(handle: Handle, generations: int | None, keep_going: KeepGoing | None) -> Identity:
    """For a rule under which a pattern is not taken apart into objects."""
    budget = (
        (DEFAULT_GENERATIONS, DEFAULT_WORK // COST_OF_STATES) if generations is None else (generations, 0)
    )
    finding, start = Search(handle, keep_going).run(*budget), handle.generation()
    if finding.verdict in ("unknown", "too big"):
        words = wording.unknown_whole(finding, handle.population(), start + finding.generation)
        return Identity(kind="unknown", _words=words)
    identity = Identity(
        kind=_kind(finding),
        period=finding.period or None,
        displacement=finding.shift if any(finding.shift) else None,
        settles_at=start + finding.generation,
        population=finding.population,
        objects=_objects(finding),
    )
    return replace(identity, _words=wording.whole_on_plane(identity, start))


def _on_plane(handle: Handle, generations: int | None, keep_going: KeepGoing | None) -> Identity:
    budget = (DEFAULT_GENERATIONS, DEFAULT_WORK) if generations is None else (generations, 0)
    finding = analysis.examine(handle, *budget, keep_going)
    info, rule = handle.info(), handle.rule()
    reached = info.generation + finding.generation
    if finding.verdict in ("unknown", "too big"):
        words = wording.unknown_on_plane(finding, handle.population(), reached)
        return Identity(kind="unknown", _words=words)
    grows = finding.verdict == "grows"
    identity = Identity(
        kind=_kind(finding),
        period=finding.period or None,
        displacement=finding.shift if any(finding.shift) else None,
        apgcode=finding.apgcode or None,
        name=name_of(finding.apgcode, rule),
        settles_at=None if grows else reached,
        population=None if grows else finding.population,
        objects=_objects(finding),
    )
    if not rule.is_isotropic:
        unnamed = replace(identity, apgcode=None, name=None, objects=identity.objects and None)
        return replace(unnamed, _words=wording.unnamed_on_plane(unnamed, identity.objects, info.generation))
    return replace(identity, _words=wording.on_plane(identity, rule, info.generation))


def _kind(finding: analysis.Finding) -> str:
    if finding.verdict == "grows":
        return "puffer" if any(finding.shift) else "gun"
    if finding.verdict == "settles":
        return "settles" if finding.population else "dies"
    if any(finding.shift):
        return "spaceship"
    return "still life" if finding.period == 1 else "oscillator"


def _objects(finding: analysis.Finding) -> dict[str, int] | None:
    counts: Counter[str] = Counter()
    for code, count, _ in finding.sightings:
        counts[code] += count
    return commonest_first(counts) if counts or finding.population == 0 else None


def _on_field(handle: Handle, generations: int | None, keep_going: KeepGoing | None) -> Identity:
    info, rule = handle.info(), handle.rule()
    if generations is None:
        generations = max(1, min(DEFAULT_GENERATIONS, _affordable_generations(handle)))
    watch = Watch(handle)
    watch.run(generations, keep_going)
    start, period = watch.cycle or (generations, 0)
    end = handle.copy()
    end.advance(start)
    population, reached = end.population(), info.generation + start
    if not period:
        words = wording.unknown_on_field(info.space, handle.population(), population, reached)
        return Identity(kind="unknown", _words=words)
    has_codes = rule.is_table and rule.is_isotropic
    if population == 0 and period == 1:
        identity = Identity(kind="dies", settles_at=reached, population=0, objects={})
    else:
        kind = "settles" if start else "still life" if period == 1 else "oscillator"
        identity = Identity(kind=kind, period=period, settles_at=reached, population=population)
        if has_codes and (finding := _as_on_plane(end, period)):
            code = finding.apgcode if start == 0 and finding.period == period else ""
            name = name_of(code, rule)
            identity = replace(identity, apgcode=code or None, name=name, objects=_objects(finding))
    words = wording.on_field(identity, info.space, rule, info.generation)
    why_not = wording.NO_CODES if rule.is_table else wording.NO_OBJECTS
    return replace(identity, _words=words if has_codes or not population else f"{words}\n{why_not}")


def _affordable_generations(handle: Handle) -> int:
    """Along a tube, the cells may spread further in each generation."""
    _, _, width, height = window_of(handle.extent() or (0, 0, 0, 0))
    work = DEFAULT_FIELD_WORK // (1 if handle.rule().is_table else COST_OF_STATES)
    as_it_is = work // (width * height)
    return as_it_is if all(handle.size()) else min(as_it_is, math.isqrt(work // max(handle.size())))


def _as_on_plane(cycle: Handle, period: int) -> analysis.Finding | None:
    """What the cells of a field's cycle are on the plane, if the edges make no difference to them.

    This may advance `cycle`.
    """
    info = cycle.info()
    if cycle.rule().has_b0 or cycle.population() > analysis.MAX_POPULATION:
        return None
    if info.edges == "torus" and not info.is_twisted:
        cycle = _rolled_off_the_edges(cycle)
    finding = analysis.examine(cycle, min(period, DEFAULT_GENERATIONS), DEFAULT_WORK)
    if finding.verdict != "recurs" or period % finding.period:
        return None
    plane = formats.blank_like(cycle, "", Settings("tiles"))
    plane.place(cycle)
    for _ in range(finding.period):
        plane.advance(1)
        cycle.advance(1)
        if not plane.same_cells(cycle):
            return None
    return finding


def _rolled_off_the_edges(torus: Handle) -> Handle:
    """A copy whose edges run through the widest empty bands, since a torus may be cut open anywhere."""
    from life._cells.arrays import live_cells

    info, cells = torus.info(), live_cells(torus)
    row = _middle_of_widest_gap(cells[:, 0].tolist(), info.height)
    column = _middle_of_widest_gap(cells[:, 1].tolist(), info.width)
    return transformed(torus, -column, -row)


def _middle_of_widest_gap(places: list[int], circumference: int) -> int:
    taken = sorted(set(places)) or [0]
    before, after = max(pairwise([*taken, taken[0] + circumference]), key=lambda gap: gap[1] - gap[0])
    return (before + after + 1) // 2
