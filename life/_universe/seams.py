"""Lays a grid flat on the plane, with what lies beyond each edge beside it, and folds the plane back on."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import product

from life._binding.edit import cropped, empty_like
from life._binding.handle import Handle
from life._binding.rules import plain_rule
from life._binding.values import PLANE, Grid, Settings
from life._geometry import Box, Cell, Motion, closed_to, is_empty, overlap, shifted


def unfolded(handle: Handle, reach: int) -> Handle | None:
    """A plane that also has what lies within reach beyond each joined edge. None if there are no cells."""
    info = handle.info()
    if not (bounds := handle.bounds()):
        return None
    left, top, right, bottom = closed_to(bounds, info.width, info.height)
    settings = Settings("hashlife", memory=handle.settings.memory)
    field = Handle.empty(plain_rule(info.states), PLANE, settings)  # it only holds cells
    field.place(handle)
    plane = empty_like(field)
    for part, motion in _parts(info, (left - reach, top - reach, right + reach, bottom + reach)):
        if not is_empty(overlap(part, bounds)):
            back = motion.inverse()
            plane.place(cropped(field, part), back.dx, back.dy, back.turn)
    return plane


def folded(plane: Handle, like: Handle) -> Handle:
    """A field like the other, with each cell of the plane in the place that it stands for."""
    field, bounds = empty_like(like), plane.bounds()
    for part, motion in _parts(like.info(), bounds) if bounds else ():
        field.place(cropped(plane, motion.inverse().box(part)), motion.dx, motion.dy, motion.turn)
    return field


def folded_cells(cells: list[Cell], grid: Grid) -> frozenset[Cell]:
    """The same for a few cells."""
    seam = cache(grid.seam)
    moved = (seam(x // grid.width, y // grid.height).box((x, y, x, y)) for x, y in cells)
    return frozenset((x % grid.width, y % grid.height) for x, y, _, _ in moved)


def _parts(grid: Grid, box: Box) -> Iterator[tuple[Box, Motion]]:
    """The parts of the grid that a box on the plane stands for, each with the motion that takes it there."""
    for (across, down), piece in _laps(grid, box):
        turn, dx, dy = seam = grid.seam(across, down)
        for (right, below), part in _laps(grid, seam.box(piece)):  # a shift may carry it over another edge
            back_x, back_y = -right * grid.width, -below * grid.height
            yield shifted(part, back_x, back_y), Motion(turn, dx + back_x, dy + back_y)


def _laps(grid: Grid, box: Box) -> Iterator[tuple[Cell, Box]]:
    """Cuts a box at each multiple of a finite side. A piece comes with how many sides away it lies."""
    width, height = grid.width, grid.height
    columns = range(box[0] // width, box[2] // width + 1) if width else [0]
    rows = range(box[1] // height, box[3] // height + 1) if height else [0]
    for across, down in product(columns, rows):
        yield (
            (across, down),
            overlap(box, shifted(closed_to(box, width, height), across * width, down * height)),
        )
