"""Finds a pattern in a universe, in any orientation and phase, and replaces it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from life._analysis.cycles import cycle_of
from life._binding import analysis
from life._binding.edit import combined, empty_like
from life._binding.handle import Handle
from life._binding.values import PLANE, Grid, Settings, whole_number
from life._errors import LifeValueError, TooBigError
from life._geometry import ORIENTATIONS, Box, Orientation, holds, is_empty, overlap, shifted, window_of
from life._ndarrays import live_cells
from life._universe import seams

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Cells = NDArray[np.int64]  # a row of x, y and state for each

MAX_MATCHES = 1_000_000
MAX_MARGIN = 100
MAX_SIDE = analysis.MAX_REACH // 2
MAX_POPULATION = 200_000
MAX_CELLS = 10_000_000  # live ones and those of the margin, in every orientation and phase together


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


class FindOptions(NamedTuple):
    margin: int
    orientations: bool
    phases: bool

    @classmethod
    def of(cls, margin: int, orientations: bool, phases: bool) -> FindOptions:
        """Checks the user's arguments."""
        return cls(whole_number(margin, "margin", least=0), bool(orientations), bool(phases))


class Form(NamedTuple):
    """The pattern in one orientation and phase. Its cells count from the corner of their bounds."""

    orientation: int
    phase: int
    cells: Cells
    box: Box  # where turning about (0, 0) puts it

    @property
    def turn(self) -> Orientation:
        return ORIENTATIONS[self.orientation]

    @property
    def parity(self) -> int:
        """Of x + y at its corner, where its triangles point the right way. Upside down, they turn over."""
        return (self.box[0] + self.box[1] + self.turn.negate_y) % 2


class Hit(NamedTuple):
    y: int  # of the corner of the bounds
    x: int
    form: Form

    def match(self) -> Match:
        return Match(self.y, self.x, self.form.orientation, self.form.phase)


def find(handle: Handle, pattern: Handle, search: FindOptions) -> list[Hit]:
    """In reading order. Marks make no difference."""
    if search.margin > MAX_MARGIN:
        raise TooBigError(f"a margin is at most {MAX_MARGIN} cells")
    if search.phases and pattern.rule().has_marks and not _alone(pattern, pattern).plain():
        raise LifeValueError("the pattern has walls (state 6), so its live cells alone have other phases")
    handle = handle.live()
    grid = handle.info()
    # A wider margin than this meets the pattern itself, all the way round a field, and so sees nothing new.
    margin = min(search.margin, 2 * max(grid.width, grid.height)) if grid.is_field else search.margin
    forms, stencils = _stencils(_forms(_alone(pattern.live(), handle), handle, search), margin)
    with handle:
        reach = max((max(window_of(form.box)[2:]) for form in forms), default=0) + margin
        searched = seams.unfolded(handle, reach)
        try:
            fits = analysis.find_stencils(searched, stencils, MAX_MATCHES)
        except TooBigError:
            raise TooBigError(f"there are over {MAX_MATCHES:,} matches: crop the universe first") from None
    insets = [int(form.cells[0, 0]) for form in forms]  # an anchor is the first cell of the top row
    places = sorted((y, x - insets[stencil], stencil) for x, y, stencil in fits)
    hits = [Hit(y, x, forms[stencil]) for y, x, stencil in places]
    if handle.rule().is_triangular:
        hits = [hit for hit in hits if (hit.x + hit.y) % 2 == hit.form.parity]
    return _once_each(hits, grid) if grid.is_twisted else [hit for hit in hits if _starts_on(hit, grid)]


def _starts_on(hit: Hit, grid: Grid) -> bool:
    return (not grid.width or 0 <= hit.x < grid.width) and (not grid.height or 0 <= hit.y < grid.height)


def _once_each(hits: list[Hit], grid: Grid) -> list[Hit]:
    """What lies across a twisted seam is seen from both sides, and may start on the field from neither."""
    field, inside = (0, 0, grid.width - 1, grid.height - 1), (1, 1, grid.width - 2, grid.height - 2)
    boxes = [shifted(form.box, x - form.box[0], y - form.box[1]) for y, x, form in hits]
    kept = [number for number, box in enumerate(boxes) if holds(inside, box)]
    at_edges = [
        n for n, box in enumerate(boxes) if not holds(inside, box) and not is_empty(overlap(field, box))
    ]
    seen = set()
    for number in sorted(at_edges, key=lambda n: (not holds(field, boxes[n]), not _starts_on(hits[n], grid))):
        top, left, form = hits[number]
        cells = seams.folded_cells([(left + x, top + y) for x, y, _ in form.cells.tolist()], grid)
        if len(cells) == len(form.cells) and cells not in seen:  # round a pole, one cell shows several times
            seen.add(cells)
            kept.append(number)
    return [hits[number] for number in sorted(kept)]


def replace(handle: Handle, old: Handle, new: Handle, search: FindOptions) -> None:
    """`new` is turned, advanced and moved as `old` was. All is worked out before the universe is changed."""
    with handle:
        hits = find(handle, old, search)
        old, new = _alone(old.live(), handle), _alone(new, handle)
        phases = {hit.form.phase for hit in hits}
        removed, added = (_stamped(handle, _in_phases(each, phases), hits) for each in (old, new))
        result, info = combined(added, combined(handle, removed, "-"), "|"), handle.info()
        result.set_text(info.name, info.comments)
        handle.become(result)


def _stamped(like: Handle, phases: dict[int, Handle], hits: list[Hit]) -> Handle:
    grid = like.info()
    stamps = (
        empty_like(like, PLANE, Settings(memory=like.settings.memory))
        if grid.is_twisted
        else empty_like(like)
    )
    for y, x, form in hits:
        stamps.place(phases[form.phase], x - form.box[0], y - form.box[1], form.turn)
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


def _in_phases(pattern: Handle, phases: set[int]) -> dict[int, Handle]:
    """This advances the pattern."""
    start, copies = pattern.generation(), {}
    for phase in sorted(phases):
        pattern.advance(start + phase - pattern.generation())
        copies[phase] = pattern.copy()
    return copies


def _forms(pattern: Handle, universe: Handle, search: FindOptions) -> Iterator[Form]:
    """Each once, under its least phase and orientation. Those too large for the field are left out."""
    if not pattern.population():
        raise LifeValueError("the pattern to find has no live cells")
    purpose = "only an oscillator or a spaceship has phases"
    period = cycle_of(pattern, purpose)[0] if search.phases else 1
    if search.phases and pattern.rule().alternates and period % 2:
        period *= 2  # to meet each phase with either rule next
    width, height = universe.size()
    has_triangles = universe.rule().is_triangular
    seen = set()
    for phase in range(period):
        if not search.phases or pattern.is_in_odd_phase() == universe.is_in_odd_phase():
            for form in _orientations(pattern, phase, len(ORIENTATIONS) if search.orientations else 1):
                _, _, across, down = window_of(form.box)
                fits = across <= (width or across) and down <= (height or down)
                look = form.cells.tobytes(), has_triangles and form.parity
                if fits and look not in seen and not (has_triangles and form.turn.transpose):
                    seen.add(look)
                    yield form
        pattern.advance(1 if search.phases else 0)


def _orientations(pattern: Handle, phase: int, count: int) -> Iterator[Form]:
    box = pattern.bounds() or (0, 0, 0, 0)
    cells = _cells_of(pattern, box)
    for orientation, turn in enumerate(ORIENTATIONS[:count]):
        turned = cells[:, [1, 0, 2] if turn.transpose else [0, 1, 2]]
        for axis, negated in enumerate((turn.negate_x, turn.negate_y)):
            turned[:, axis] = turned[:, axis].max() - turned[:, axis] if negated else turned[:, axis]
        yield Form(orientation, phase, turned[np.lexsort(turned.T[:2])], turn.box(box))


def _cells_of(pattern: Handle, box: Box) -> Cells:
    left, top, width, height = window_of(box)
    if max(width, height) > MAX_SIDE or pattern.population() > MAX_POPULATION:
        raise TooBigError(
            f"a pattern to find is limited to {MAX_POPULATION:,} live cells, and {MAX_SIDE:,} cells across"
        )
    home = empty_like(pattern)
    home.place(pattern, -left, -top)
    places = live_cells(home)[:, ::-1]
    has_states = pattern.states() > 2
    states = (
        [home.get_cells((x, y, 1, 1))[0] for x, y in places.tolist()] if has_states else np.ones(len(places))
    )
    return np.column_stack([places, states]).astype(np.int64)


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TooBigError(
            f"the pattern to find, with its margin and in all its forms, is over {MAX_CELLS:,} cells"
        )


# ---- Stencils ----


def _stencils(forms: Iterator[Form], margin: int) -> tuple[list[Form], list[bytes]]:
    kept, stencils, size = [], [], 0
    for form in forms:
        probes = np.concatenate([form.cells, _margin_round(form.cells, margin)])
        _check_size(size := size + len(probes))
        probes[:, :2] -= form.cells[0, :2]
        across, down = ((probes[:, :2] + analysis.PIECE_SIDE // 2) // analysis.PIECE_SIDE).T
        kept.append(form)
        stencils.append(probes[np.lexsort((across, down, across | down != 0))].astype(np.int32).tobytes())
    return kept, stencils


def _margin_round(cells: Cells, margin: int) -> Cells:
    """The dead cells within so many rows and columns of a live one."""
    row = 4 * MAX_SIDE  # a cell is one number here, y * row + x
    near = live = (cells[:, 1] + margin) * row + cells[:, 0] + margin
    for unit in 1, row:
        reached = 0
        while step := min(margin - reached, 2 * reached + 1):  # three copies side by side leave no gap
            near, reached = np.unique([near - step * unit, near, near + step * unit]), reached + step
            _check_size(len(near))
    y, x = np.divmod(np.delete(near, np.searchsorted(near, live)), row)
    return np.column_stack([x - margin, y - margin, np.zeros_like(x)])
