"""What a pattern is, or what it becomes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, ValuesView
from typing import TYPE_CHECKING, Any, Protocol, overload

from life._analysis import statistics, wording
from life._analysis.cycles import COST_OF_STATES, as_on_plane, cycle_of_field
from life._analysis.identity import Fields, Identity, identity_of
from life._analysis.names import commonest_first, name_of, title_of, title_of_growth
from life._analysis.trend import seen_growth
from life._binding import analysis
from life._binding.analysis import DEFAULT_WORK
from life._binding.rules import Rule, RuleLike
from life._binding.values import generation_count
from life._errors import TooBigError
from life._operands import handle_for, handle_in

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from life._binding.calls import KeepGoing
    from life._binding.handle import Handle
    from life._binding.rules import CompiledRule


RECURRING = ("still life", "oscillator", "spaceship")
Account = tuple[Fields, Callable[[Identity], str]]  # what was found, and how to put it in words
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

    if handle_in(universe):
        return identify_one(universe)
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
    if handle.rule().states > 2:
        handle = handle.plain() or handle
    with handle:
        on_plane = _on_plane if handle.rule().has_objects else _whole_on_plane
        fields, words = (_on_field if any(handle.size()) else on_plane)(handle, generations, keep_going)
        if fields["kind"] in ("settles", "dies", "unknown"):
            fields["name"] = title_of(handle)
    return identity_of(fields, lambda found: wording.with_details(found, words(found)))


def _whole_on_plane(handle: Handle, generations: int | None, keep_going: KeepGoing | None) -> Account:
    work = DEFAULT_WORK // COST_OF_STATES
    budget = (work // COST_OF_COMPARING, work) if generations is None else (generations, 0)
    finding, start = analysis.examine_whole(handle, *budget, keep_going), handle.generation()
    if finding.kind == "unknown":
        return _unknown(handle, finding, wording.unknown_whole, keep_going)
    fields = _fields_of(finding, start, handle.rule())
    if finding.verdict == "recurs":
        _add_cycle(fields, handle)
    return fields, lambda found: wording.whole_on_plane(found, start)


def _on_plane(handle: Handle, generations: int | None, keep_going: KeepGoing | None) -> Account:
    rule, start = handle.rule(), handle.generation()
    work = DEFAULT_WORK // (1 if rule.is_table else COST_OF_STATES)
    budget = (analysis.MAX_GENERATIONS, work) if generations is None else (generations, 0)
    finding = analysis.examine(handle, *budget, keep_going)
    if finding.kind == "unknown":
        return _unknown(handle, finding, wording.unknown_on_plane, keep_going)
    fields = _fields_of(finding, start, rule)
    if finding.verdict == "recurs":
        _add_cycle(fields, handle)
    elif finding.verdict == "grows":
        _add_growth(fields, handle, finding)
    if rule.has_apgcodes:
        return fields, lambda found: wording.on_plane(found, rule, start)
    objects = fields["objects"]
    fields["objects"] = objects and None
    return fields, lambda found: wording.unnamed_on_plane(found, objects, start)


def _unknown(
    handle: Handle,
    finding: analysis.Finding,
    describe: Callable[[analysis.Finding, int, int, str | None], str],
    keep_going: KeepGoing | None,
) -> Account:
    seen = seen_growth(handle, finding.generation, keep_going)
    words = describe(finding, handle.population(), handle.generation() + finding.generation, seen)
    return {"kind": "unknown", "seen_growth": seen}, lambda _: words


def _fields_of(finding: analysis.Finding, start: int, rule: CompiledRule) -> Fields:
    code = finding.apgcode if rule.has_apgcodes else ""
    has_moment = finding.verdict != "grows" or finding.generation > 0
    return {
        "kind": finding.kind,
        "period": finding.period or None,
        "displacement": finding.shift if any(finding.shift) else None,
        "tail_displacement": finding.tail_shift if any(finding.tail_shift) else None,
        "apgcode": code or None,
        "name": name_of(code, rule),
        "settles_at": start + finding.generation if has_moment else None,
        "population": finding.population if has_moment else None,
        "objects": _objects(finding),
        "_tiling": rule.tiling,
    }


def _add_cycle(fields: Fields, handle: Handle) -> None:
    """The statistics of a pattern that comes back as it began, and a name if it has no apgcode."""
    if not fields.get("apgcode"):
        fields["name"] = title_of(handle, fields["period"])
    fields |= statistics.of_cycle(handle, fields["period"], moves=bool(fields.get("displacement")))


def _add_growth(fields: Fields, handle: Handle, finding: analysis.Finding) -> None:
    """Two periods after it is complete, a gun has the same first output whatever phase it began in."""
    complete = handle.after(finding.generation)
    fields["name"] = title_of(handle) or title_of_growth(complete.after(2 * finding.period), fields["kind"])
    fields |= statistics.of_growth(complete, finding.horizon - finding.generation)


def _objects(finding: analysis.Finding) -> dict[str, int] | None:
    counts: dict[str, int] = {}
    for code, count in finding.objects:
        counts[code] = counts.get(code, 0) + count
    return commonest_first(counts) if counts or finding.population == 0 else None


def _on_field(handle: Handle, generations: int | None, keep_going: KeepGoing | None) -> Account:
    info, rule = handle.info(), handle.rule()
    start, period = cycle_of_field(handle, generations, keep_going)
    end = handle.after(start)
    population, reached = end.population(), info.generation + start
    if not period:
        words = wording.unknown_on_field(info.space, handle.population(), population, reached)
        return {"kind": "unknown"}, lambda _: words
    fields: Fields = {"settles_at": reached, "population": population}
    if population == 0 and period == 1:
        fields |= {"kind": "dies", "objects": {}}
    else:
        fields |= {
            "kind": "settles" if start else "still life" if period == 1 else "oscillator",
            "period": period,
        }
        if rule.has_apgcodes and (opened := as_on_plane(end, period)):
            plane, finding = opened
            code = finding.apgcode if start == 0 and finding.period == period else ""
            fields |= {"apgcode": code or None, "name": name_of(code, rule), "objects": _objects(finding)}
            end = plane if code else end
        if start == 0:
            _add_cycle(fields, end)
    return fields, lambda found: wording.on_field(found, info.space, rule, info.generation)
