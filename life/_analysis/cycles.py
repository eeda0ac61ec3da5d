"""When a pattern comes back as it was, perhaps moved, and what the cycle of a field is on the plane."""

from __future__ import annotations

import math
from itertools import pairwise, product
from typing import TYPE_CHECKING

from life._binding import analysis
from life._binding.analysis import DEFAULT_GENERATIONS, DEFAULT_WORK, MAX_POPULATION, Finding
from life._binding.edit import SCRATCH, empty_like, plane_of
from life._binding.handle import Handle, Watch
from life._binding.values import PLANE
from life._errors import LifeValueError
from life._geometry import Cell, Shift, window_of

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from life._binding.calls import KeepGoing

MAX_PERIOD = 100_000
MAX_WORK = 100_000_000  # live cells stepped, in all
COST_OF_STATES = 10  # about how much dearer a cell is with many states, or at a long range
DEFAULT_FIELD_WORK = 50_000_000_000  # cells stepped, dead ones too
SPARSE_FIELD_WORK = 100_000_000  # generations times live cells
REACHES = (2, 7)  # cells that share a neighbour; and the two ends of a pentadecathlon, when they are apart


def cycle_of(handle: Handle, purpose: str, most: int = MAX_PERIOD, work: int = MAX_WORK) -> tuple[int, Shift]:
    """The period, and the move in that time. `purpose` says, for a refusal, what needs them."""
    if handle.population() > work:
        raise LifeValueError(f"{purpose}, and this has over {work:,} cells to try")
    watch = Watch(handle, allows_moves=True, most_generations=min(most, MAX_PERIOD), most_work=work)
    watch.run()
    cycle = watch.cycle
    if cycle.start or not cycle.period:
        fate = (
            "settles into something else"
            if cycle.period
            else f"did not come back in {cycle.searched:,} generations"
        )
        raise LifeValueError(f"{purpose}, and this {fate}")
    return cycle.period, cycle.shift


def unlike_plain(marked: Handle) -> str:
    """Why a universe with marks has no plain one."""
    if marked.info().is_field and marked.rule().plain.has_b0:
        return f"on a field, {marked.rule().text} does not run as its plain rule does"
    return "it has walls (state 6), which kill the cells beside them"


# ---- On a field ----


def cycle_of_field(field: Handle, generations: int | None, keep_going: KeepGoing | None) -> tuple[int, int]:
    """After how many generations it starts, and its period; or else how many were run, and 0."""
    watch = Watch(field)
    for horizon in _default_horizons(field, watch) if generations is None else [generations]:
        watch.run(horizon, keep_going)
        if watch.cycle.period:
            return watch.cycle[:2]
    return horizon, 0


def _default_horizons(field: Handle, watch: Watch) -> Iterator[int]:
    """What its area allows, and then more while it has few cells: a sparse field costs only what they do."""
    horizon = max(1, min(DEFAULT_GENERATIONS, _affordable_generations(field)))
    work = SPARSE_FIELD_WORK // (1 if field.rule().is_table else COST_OF_STATES)
    yield horizon
    while horizon < DEFAULT_GENERATIONS and 2 * horizon * watch.cycle.population <= work:
        horizon = min(2 * horizon, DEFAULT_GENERATIONS)
        yield horizon


def _affordable_generations(handle: Handle) -> int:
    """Along a tube, the cells may spread further in each generation."""
    _, _, width, height = window_of(handle.extent() or (0, 0, 0, 0))
    work = DEFAULT_FIELD_WORK // (1 if handle.rule().is_table else COST_OF_STATES)
    as_it_is = work // (width * height)
    return as_it_is if all(handle.size()) else min(as_it_is, math.isqrt(work // max(handle.size())))


def as_on_plane(cycle: Handle, period: int) -> tuple[Handle, Finding] | None:
    """A field's cycle laid on the plane, and what it is there, if the edges make no difference to it."""
    if cycle.rule().has_b0 or cycle.population() > MAX_POPULATION:
        return None
    for plane in _openings(cycle):
        finding = analysis.examine(plane, min(period, DEFAULT_GENERATIONS), DEFAULT_WORK)
        if finding.has_settled and _keep_step(plane.copy(), cycle.copy(), finding.period or period):
            return plane, finding
    return None


def _keep_step(plane: Handle, field: Handle, generations: int) -> bool:
    wrapped = field.copy() if field.info().wraps_plainly else None
    for _ in range(generations):
        plane.advance(1)
        field.advance(1)
        if wrapped:
            wrapped.clear()
            wrapped.place(plane)
        if plane.population() != field.population() or not (wrapped or plane).same_cells(field):
            return False
    return True


def _openings(field: Handle) -> Iterator[Handle]:
    """Ways to lay the cells on the plane. A torus may be cut open anywhere, and not only along a line."""
    if not field.info().wraps_plainly:
        plane = empty_like(field, PLANE, SCRATCH)
        plane.place(field)
        yield plane
        return
    cells, size = field.cells(), field.size()
    yield _laid_out(_cut_at_widest_gaps(cells, size), field)
    for reach in REACHES:
        yield _laid_out(_cut_round_clusters(cells, size, reach), field)


def _laid_out(cells: Sequence[Cell], field: Handle) -> Handle:
    """Each has the state of the field's cell that it wraps round to."""
    if field.rule().states == 2:
        return plane_of(cells, field)
    width, height = field.size()
    homes = ((x % width if width else x, y % height if height else y) for x, y in cells)
    return plane_of(cells, field, (field.get_cells((x, y, 1, 1))[0] for x, y in homes))


def _cut_at_widest_gaps(cells: Sequence[Cell], size: tuple[int, int]) -> list[Cell]:
    left, top = (_after_widest_gap([cell[axis] for cell in cells], side) for axis, side in enumerate(size))
    return [(x + size[0] * (x < left), y + size[1] * (y < top)) for x, y in cells]


def _after_widest_gap(places: list[int], circumference: int) -> int:
    taken = sorted(set(places)) or [0]
    gaps = pairwise([taken[-1] - circumference, *taken])
    return max(gaps, key=lambda gap: gap[1] - gap[0])[1]


def _cut_round_clusters(cells: Sequence[Cell], size: tuple[int, int], reach: int) -> list[Cell]:
    """Each cluster that lies across an edge is put together on one side of it."""
    width, height = size
    steps = list(product(range(-reach, reach + 1), repeat=2))
    rest, gathered = set(cells), []
    for x, y in cells:
        if (x, y) in rest and ((width and x >= width - reach) or (height and y >= height - reach)):
            rest.remove((x, y))
            cluster = [(x, y)]
            for near_x, near_y in ((x + dx, y + dy) for x, y in cluster for dx, dy in steps):
                home = near_x % width if width else near_x, near_y % height if height else near_y
                if home in rest:
                    rest.remove(home)
                    cluster.append((near_x, near_y))
            gathered += cluster
    return [*rest, *gathered]
