"""What a pattern is, or what it becomes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, ValuesView
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol, overload

from life._analysis import statistics, wording
from life._analysis.cycles import COST_OF_STATES, as_on_plane, cycle_of_field
from life._analysis.identity import Identity
from life._analysis.names import commonest_first, name_of, title_of, title_of_growth
from life._analysis.trend import seen_growth
from life._binding import analysis
from life._binding.analysis import DEFAULT_WORK
from life._binding.handle import Watch
from life._binding.rules import Rule, RuleLike
from life._binding.values import generation_count
from life._errors import TooBigError
from life._operands import handle_for, handle_in

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._analysis.identity import Identity
    from life._binding.calls import KeepGoing
    from life._binding.handle import Handle


RECURRING = ("still life", "oscillator", "spaceship")
COST_OF_COMPARING = 200  # a whole pattern in one generation, in cells stepped, however few it has


class _Cells(Protocol):
    """A universe, or any library's array."""

    def __array__(self) -> NDArray[Any]: ...


@overload
def identify(
    universe: _Cells | Sequence[Sequence[float]],
    generations: int | None = None,
    *,
    edges: str | None = None,
    rule: RuleLike | None = None,
    marks: bool = True,
) -> Identity: ...
@overload
def identify(
    universe: Iterable[_Cells | Sequence[Sequence[float]]],
    generations: int | None = None,
    *,
    edges: str | None = None,
    rule: RuleLike | None = None,
    marks: bool = True,
) -> list[Identity]: ...
def identify(
    universe: Any,
    generations: int | None = None,
    *,
    edges: str | None = None,
    rule: RuleLike | None = None,
    marks: bool = True,
) -> Identity | list[Identity]:
    """Runs a copy of the universe until its fate is proved, or else for `generations`.

    By default it stops after some seconds' work, which is the same on every machine. An array is a torus of
    its own size, unless `edges` or `rule` says otherwise: those and `marks` are as for Universe.from_array.

    A list of universes or arrays, or an array of three axes, gives a list, and is shared among the cores.

    >>> print(life.identify(life.pattern("glider")).speed)
    c/4 diagonal
    >>> found = life.identify(life.pattern("r_pentomino"))
    >>> found.kind, found.settles_at, found.objects["xq4_153"]
    ('settles', 1103, 6)
    >>> life.identify([[1, 1, 1]], edges="plane").name
    'blinker'
    >>> [found.name for found in life.identify([life.pattern("block"), life.pattern("toad")])]
    ['block', 'toad']
    """
    count = None if generations is None else generation_count(generations)

    def identify_one(cells: Any, keep_going: KeepGoing | None = None) -> Identity:
        return identify_handle(handle_for(cells, edges, rule, marks), count, keep_going)

    given = list(universe) if isinstance(universe, Iterator | ValuesView) else universe
    if not _is_many(given):
        return identify_one(given)
    from life._analysis.many import for_each  # the pool's modules would slow the command's start

    if rule is not None and not (isinstance(given, list | tuple) and any(map(handle_in, given))):
        rule = Rule(rule, marks=marks)  # just once; but a universe seeks the file beside its own seed
    return for_each(identify_one, given, was_quick=lambda found: found.kind in RECURRING)


def _is_many(given: Any) -> bool:
    """Whether it has a third axis, or would have if its patterns were arrays."""
    axes = 0
    while isinstance(given, list | tuple) and given and axes < 3:
        given, axes = given[0], axes + 1
    if isinstance(given, list) and axes == 0:
        return True  # an empty list has no patterns
    return axes + (2 if handle_in(given) else getattr(given, "ndim", 0)) > 2


def identify_handle(handle: Handle, generations: int | None, keep_going: KeepGoing | None = None) -> Identity:
    """`keep_going` hears how many generations have been run, and must not say stop."""
    if generations is not None and generations > analysis.MAX_GENERATIONS:
        raise TooBigError(f"identify runs for at most {analysis.MAX_GENERATIONS:,} generations")
    handle = handle.plain() or handle
    with handle:
        on_plane = _on_plane if handle.rule().has_objects else _whole_on_plane
        found = (on_plane if handle.info().edges == "plane" else _on_field)(handle, generations, keep_going)
        if found.kind in ("settles", "dies", "unknown"):
            found = replace(found, name=title_of(handle))
    return replace(found, _words=wording.with_details(found))


def _watched(handle: Handle, generations: int, work: int, keep_going: KeepGoing | None) -> analysis.Finding:
    """It works under any rule. `work` limits the sum of the populations, unless it is 0."""
    most = analysis.MAX_POPULATION
    watch = Watch(
        handle, allows_moves=True, most_generations=generations, most_population=most, most_work=work
    )
    watch.run(generations, keep_going)
    start, period, shift, searched, population = watch.cycle
    if not period:
        verdict, start = "too big" if population > most else "unknown", searched
    else:
        verdict, period = "settles" if start or not population else "recurs", period if population else 0
    return analysis.Finding(verdict, start, population, period, shift, False, "", [])


def _whole_on_plane(handle: Handle, generations: int | None, keep_going: KeepGoing | None) -> Identity:
    """For a rule under which a pattern is not taken apart into objects."""
    work = DEFAULT_WORK // COST_OF_STATES
    budget = (work // COST_OF_COMPARING, work) if generations is None else (generations, 0)
    finding, start = _watched(handle, *budget, keep_going), handle.generation()
    if finding.verdict in ("unknown", "too big"):
        seen = seen_growth(handle, finding.generation, keep_going)
        words = wording.unknown_whole(finding, handle.population(), start + finding.generation, seen)
        return Identity(kind="unknown", seen_growth=seen, _words=words)
    identity = Identity(
        kind=_kind(finding),
        period=finding.period or None,
        displacement=finding.shift if any(finding.shift) else None,
        settles_at=start + finding.generation,
        population=finding.population,
        objects=_objects(finding),
        _tiling=handle.rule().tiling,
    )
    if finding.verdict == "recurs":
        identity = _with_cycle(identity, handle)
    return replace(identity, _words=wording.whole_on_plane(identity, start))


def _on_plane(handle: Handle, generations: int | None, keep_going: KeepGoing | None) -> Identity:
    work = DEFAULT_WORK // (1 if handle.rule().is_table else COST_OF_STATES)
    budget = (analysis.MAX_GENERATIONS, work) if generations is None else (generations, 0)
    finding = analysis.examine(handle, *budget, keep_going)
    info, rule = handle.info(), handle.rule()
    reached = info.generation + finding.generation
    if finding.verdict in ("unknown", "too big"):
        seen = seen_growth(handle, finding.generation, keep_going)
        words = wording.unknown_on_plane(finding, handle.population(), reached, seen)
        return Identity(kind="unknown", seen_growth=seen, _words=words)
    code = finding.apgcode if rule.has_apgcodes else ""
    has_moment = finding.verdict != "grows" or finding.generation > 0
    identity = Identity(
        kind=_kind(finding),
        period=finding.period or None,
        displacement=finding.shift if any(finding.shift) else None,
        tail_displacement=finding.tail_shift if any(finding.tail_shift) else None,
        apgcode=code or None,
        name=name_of(code, rule),
        settles_at=reached if has_moment else None,
        population=finding.population if has_moment else None,
        objects=_objects(finding),
        _tiling=rule.tiling,
    )
    if finding.verdict == "recurs":
        identity = _with_cycle(identity, handle)
    elif finding.verdict == "grows":
        identity = _with_growth(identity, handle, finding)
    if not rule.has_apgcodes:
        unnamed = replace(identity, objects=identity.objects and None)
        return replace(unnamed, _words=wording.unnamed_on_plane(unnamed, identity.objects, info.generation))
    return replace(identity, _words=wording.on_plane(identity, rule, info.generation))


def _with_cycle(found: Identity, handle: Handle) -> Identity:
    """Adds the statistics of a pattern that comes back as it began, and a name if it has no apgcode."""
    period = found.period or 1
    name = found.name if found.apgcode else title_of(handle, period)
    return replace(found, name=name, **statistics.of_cycle(handle, period, moves=bool(found.displacement)))


def _with_growth(found: Identity, handle: Handle, finding: analysis.Finding) -> Identity:
    """Two periods after it is complete, a gun has the same first output whatever phase it began in."""
    complete = handle.after(finding.generation)
    name = title_of(handle) or title_of_growth(complete.after(2 * finding.period), found.kind)
    return replace(found, name=name, **statistics.of_growth(complete, finding.horizon - finding.generation))


def _kind(finding: analysis.Finding) -> str:
    if finding.verdict == "grows":
        return "puffer" if any(finding.shift) or finding.diverges else "gun"
    if finding.verdict == "settles":
        return "settles" if finding.population else "dies"
    if any(finding.shift):
        return "spaceship"
    return "still life" if finding.period == 1 else "oscillator"


def _objects(finding: analysis.Finding) -> dict[str, int] | None:
    counts: Counter[str] = Counter()
    for code, count in finding.sightings:
        counts[code] += count
    return commonest_first(counts) if counts or finding.population == 0 else None


def _on_field(handle: Handle, generations: int | None, keep_going: KeepGoing | None) -> Identity:
    info, rule = handle.info(), handle.rule()
    start, period = cycle_of_field(handle, generations, keep_going)
    end = handle.after(start)
    population, reached = end.population(), info.generation + start
    if not period:
        words = wording.unknown_on_field(info.space, handle.population(), population, reached)
        return Identity(kind="unknown", _words=words)
    has_codes = rule.has_apgcodes
    if population == 0 and period == 1:
        identity = Identity(kind="dies", settles_at=reached, population=0, objects={})
    else:
        kind = "settles" if start else "still life" if period == 1 else "oscillator"
        identity = Identity(kind=kind, period=period, settles_at=reached, population=population)
        if has_codes and (opened := as_on_plane(end, period)):
            plane, finding = opened
            code = finding.apgcode if start == 0 and finding.period == period else ""
            name = name_of(code, rule)
            identity = replace(identity, apgcode=code or None, name=name, objects=_objects(finding))
            end = plane if code else end
        if start == 0:
            identity = _with_cycle(identity, end)
    words = wording.on_field(identity, info.space, rule, info.generation)
    why_not = wording.NO_CODES if rule.has_objects else wording.NO_OBJECTS
    return replace(identity, _words=words if has_codes or not population else f"{words}\n{why_not}")
