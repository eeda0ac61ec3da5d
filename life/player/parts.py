"""Cells taken out of a game. Whatever its grid, they lie on a plane of their own, with no name or comments.

Each of these costs by live cells, or by the nodes of a tree.
"""

from life._cells.algebra import cropped
from life._cells.geometry import empty_like
from life._core.handle import Handle
from life._core.values import Settings
from life._errors import LifeValueError
from life.player.view import Box, Cell


def moved(cells: Handle, dx: int = 0, dy: int = 0, **turn: bool) -> Handle:
    """A copy on the plane. `turn` is any of Handle.place's options."""
    plane = empty_like(cells, "", Settings("auto", cells.settings.threads, cells.settings.memory))
    plane.place(cells, dx, dy, **turn)
    return plane


def within(universe: Handle, box: Box) -> Handle:
    part = cropped(universe, box)
    if part.bounds() is None:
        raise LifeValueError("nothing is alive in the selection")
    return moved(part)


def has_cells_in(universe: Handle, box: Box) -> bool:
    return cropped(universe, box).bounds() is not None


def standalone(part: Handle) -> Handle:
    """As a file of it should open: at generation 0, with its corner at (0, 0)."""
    left, top, _, _ = part.bounds() or (0, 0, 0, 0)
    result = moved(part, *faithful_shift(part, -left, -top))
    result.set_generation(int(part.is_in_odd_phase()))  # all that a file can say of a blinking background
    return result


def faithful_shift(universe: Handle, dx: int, dy: int) -> Cell:
    """Triangles point up and down in turn, so under such a rule an odd shift goes a cell further."""
    return dx + ((dx + dy) % 2 and universe.rule().is_triangular), dy


def check_runs_alone(universe: Handle) -> None:
    """On the plane, a B0 rule's cells are those that differ from the background, unlike a field's."""
    if universe.info().is_field and universe.rule().has_b0:
        raise LifeValueError("under a B0 rule, a part of a field cannot run without the rest")
