"""Finds a pattern in a universe, in any orientation and phase, and replaces it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from life._analysis.cycles import cycle_of
from life._binding import analysis
from life._binding.analysis import MAX_FIND_SIDE, MAX_MARGIN
from life._binding.edit import combined, empty_like, moved
from life._binding.handle import Handle
from life._binding.values import PLANE, Grid, Settings, whole_number
from life._errors import LifeValueError, TooBigError
from life._geometry import ORIENTATIONS, Box, Cell, holds, is_empty, overlap, shifted, window_of
from life._universe import seams

Place = tuple[int, int, int, int]  # y, x, phase and orientation: a match, as it sorts


class Match(NamedTuple):
    """Where Universe.find found a pattern: `row` and `col` are the top-left corner of its bounds.

    There the pattern is advanced by `phase`, flipped left to right if `orientation` is 4 or more, and then
    rotated by `orientation` quarter turns.
    """

    row: int
    col: int
    orientation: int
    phase: int


Match.__module__ = "life"


def find(handle: Handle, pattern: Handle, margin: int, orientations: bool, phases: bool) -> list[Match]:
    """In reading order. Marks make no difference."""
    margin = whole_number(margin, "margin", least=0)
    if margin > MAX_MARGIN:
        raise TooBigError(f"a margin is at most {MAX_MARGIN} cells")
    if phases or handle.size() != (0, 0) or handle.rule().states + pattern.rule().states > 4:
        places = _on_any_grid(handle, pattern, margin, bool(orientations), bool(phases))
    else:
        places = sorted(analysis.find(handle, pattern, margin, bool(orientations)))
    return [Match(y, x, orientation, phase) for y, x, phase, orientation in places]


def _on_any_grid(handle: Handle, pattern: Handle, margin: int, turns: bool, phases: bool) -> list[Place]:
    if phases and pattern.rule().has_marks and not _alone(pattern, pattern).plain():
        raise LifeValueError("the pattern has walls (state 6), so its live cells alone have other phases")
    handle = handle.live()
    pattern = _alone(pattern.live(), handle)
    period = _period_of(pattern) if phases and pattern.population() else 0
    with handle:
        grid, unfolded = handle.info(), None
        if grid.is_field:  # a wider margin meets the pattern itself, all the way round, and sees nothing new
            margin = min(margin, 2 * max(grid.width, grid.height))
        if grid.edges not in ("plane", "dead"):
            unfolded = seams.unfolded(handle, _longest_side(pattern, period, grid) + margin)
        places = sorted(analysis.find(handle, pattern, margin, turns, period, unfolded))
    if grid.is_twisted:
        return _once_each(places, _in_phases(pattern, (place[2] for place in places)), grid)
    return [place for place in places if _starts_on(place, grid)]


def _starts_on(place: Place, grid: Grid) -> bool:
    y, x, _, _ = place
    return (not grid.width or 0 <= x < grid.width) and (not grid.height or 0 <= y < grid.height)


def _once_each(places: list[Place], phases: dict[int, Handle], grid: Grid) -> list[Place]:
    """What lies across a twisted seam is seen from both sides, and may start on the field from neither."""
    field, inside = (0, 0, grid.width - 1, grid.height - 1), (1, 1, grid.width - 2, grid.height - 2)
    forms = {form: _form(phases[form[0]], form[1]) for form in {place[2:] for place in places}}
    boxes = {place: shifted(forms[place[2:]][0], place[1], place[0]) for place in places}
    kept = [place for place, box in boxes.items() if holds(inside, box)]
    at_edges = [
        place for place, box in boxes.items() if not holds(inside, box) and not is_empty(overlap(field, box))
    ]
    seen = set()
    for place in sorted(
        at_edges, key=lambda each: (not holds(field, boxes[each]), not _starts_on(each, grid))
    ):
        _, own = forms[place[2:]]
        cells = seams.folded_cells([(place[1] + x, place[0] + y) for x, y in own], grid)
        if len(cells) == len(own) and cells not in seen:  # round a pole, one cell shows several times
            seen.add(cells)
            kept.append(place)
    return sorted(kept)


def replace(handle: Handle, old: Handle, new: Handle, margin: int, orientations: bool, phases: bool) -> None:
    """`new` is turned, advanced and moved as `old` was. All is worked out before the universe is changed."""
    with handle:
        matches = find(handle, old, margin, orientations, phases)
        found = {match.phase for match in matches}
        olds, news = (_in_phases(_alone(each, handle), found) for each in (old.live(), new))
        boxes = {phase: each.bounds() or (0, 0, 0, 0) for phase, each in olds.items()}
        removed, added = (_stamped(handle, each, boxes, matches) for each in (olds, news))
        result, info = combined(added, combined(handle, removed, "-"), "|"), handle.info()
        result.set_text(info.name, info.comments)
        handle.become(result)


def _stamped(like: Handle, phases: dict[int, Handle], boxes: dict[int, Box], matches: list[Match]) -> Handle:
    """Each phase is turned and moved so that its box lies on the match."""
    grid = like.info()
    stamps = (
        empty_like(like, PLANE, Settings(memory=like.settings.memory))
        if grid.is_twisted
        else empty_like(like)
    )
    for y, x, orientation, phase in matches:
        turn = ORIENTATIONS[orientation]
        left, top, _, _ = turn.box(boxes[phase])
        stamps.place(phases[phase], x - left, y - top, turn)
    return seams.folded(stamps, like) if grid.is_twisted else stamps


# ---- The pattern ----


def _alone(pattern: Handle, universe: Handle) -> Handle:
    """On a plane of its own, under the universe's rule. One without marks gains none, such as a trail."""
    rule = universe.rule()
    rule = rule.plain if rule.has_marks and pattern.states() == 2 else rule
    plane = Handle.empty(rule, PLANE, Settings(memory=universe.settings.memory))
    plane.set_phase(pattern.is_in_odd_phase())
    plane.place(pattern)
    return plane


def _period_of(pattern: Handle) -> int:
    period, _ = cycle_of(pattern, "only an oscillator or a spaceship has phases")
    return 2 * period if pattern.rule().alternates and period % 2 else period  # with either rule next


def _run_through(pattern: Handle, phases: Iterable[int]) -> Iterator[tuple[int, Handle]]:
    """One copy, at each of those generations in turn."""
    runner, reached = pattern.copy(), 0
    for phase in phases:
        runner.advance(phase - reached)
        reached = phase
        yield phase, runner


def _in_phases(pattern: Handle, phases: Iterable[int]) -> dict[int, Handle]:
    return {phase: runner.copy() for phase, runner in _run_through(pattern, sorted(set(phases)))}


def _longest_side(pattern: Handle, period: int, grid: Grid) -> int:
    """Of any phase that fits the grid one way or the other."""
    room = sorted((grid.width or MAX_FIND_SIDE, grid.height or MAX_FIND_SIDE))
    boxes = (runner.bounds() for _, runner in _run_through(pattern, range(period or 1)))
    sizes = (sorted(window_of(box)[2:]) for box in boxes if box)
    return max((long for short, long in sizes if short <= room[0] and long <= room[1]), default=0)


def _form(pattern: Handle, orientation: int) -> tuple[Box, list[Cell]]:
    """Its bounds and its cells, once it is turned and its corner is at (0, 0)."""
    turn = ORIENTATIONS[orientation]
    box = turn.box(pattern.bounds() or (0, 0, 0, 0))
    return shifted(box, -box[0], -box[1]), moved(pattern, -box[0], -box[1], turn).cells()
