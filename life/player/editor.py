"""A cursor that changes cells. It may carry a stamp, or stretch a selection."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from life._core.handle import Handle, window_of
from life._errors import LifeError, LifeValueError
from life.player import parts
from life.player.game import Game
from life.player.stamp import Ghost, Stamp
from life.player.view import (
    Box,
    Cell,
    View,
    holds,
    hull,
    is_empty,
    middle_of,
    nearest_in,
    overlap,
    shifted,
    to_cells,
)


class Selection(NamedTuple):
    """It reaches from one character of the screen to another, and zoomed out, each holds many cells."""

    anchor: Box
    corner: Box  # the end that moves

    @classmethod
    def of(cls, box: Box) -> "Selection":
        return cls((*box[:2], *box[:2]), (*box[2:], *box[2:]))

    @property
    def box(self) -> Box:
        return hull(self.anchor, self.corner)


class Lift(NamedTuple):
    """Where a stamp is being moved from. The game keeps those cells until it is put down."""

    box: Box
    rest: Handle  # the game without them, which is what shows
    universe: Handle
    generation: int


@dataclass
class Editor:
    """It has a stamp or a selection, never both."""

    game: Game
    cursor: Cell
    stamp: Stamp | None = None
    lift: Lift | None = None
    selection: Selection | None = None
    ink: int | None = None  # what a stroke of the mouse is writing

    def move(self, right: int, down: int, view: View) -> None:
        """By a cell, or by a character where that holds several. A stamp goes by any cell that shows."""
        x, y = self.selection.corner[:2] if self.selection else self.cursor
        dots = (1, 1) if self.stamp and view.scale <= 0 else (view.style.across, view.style.down)
        across, tall = (max(1, to_cells(count, view.scale)) for count in dots)
        self.cursor = x + right * across, y + down * tall
        if self.selection:
            self.stretch(view)

    def let_go(self) -> None:
        """Of a stamp or a selection. Cells that were being moved are selected again, where they were."""
        self.selection = Selection.of(self.lift.box) if self.lift else None
        self.stamp = self.lift = None

    # ---- Drawing ----

    def toggle(self, pen: int) -> int:
        """Puts the cell in that state, or if it is so already, in 0. Returns what the cell has become."""
        window = (*self.cursor, 1, 1)
        state = 0 if self.game.universe.get_cells(window)[0] == pen else pen
        self.game.edit(lambda universe: universe.set_cells(window, bytes([state])))
        return state

    def stroke_to(self, end: Cell, ink: int) -> None:
        """A fast mouse skips cells, so this draws the line from the cursor."""
        (x, y), (dx, dy) = self.cursor, (end[0] - self.cursor[0], end[1] - self.cursor[1])
        length = max(abs(dx), abs(dy))

        def draw(universe: Handle) -> None:
            for done in range(1, length + 1):
                window = x + round(dx * done / length), y + round(dy * done / length), 1, 1
                universe.set_cells(window, bytes([ink]))

        self.game.edit(draw, same_stroke=True)
        self.cursor = end

    # ---- Selecting ----

    def select(self, selection: Selection | None) -> None:
        self.stamp, self.lift, self.selection = None, None, selection

    def stretch(self, view: View) -> None:
        """The selection to the cursor. If there is none, it starts there."""
        self.cursor = nearest_in(self.game.world, self.cursor)
        corner = overlap(view.sharing_a_character(self.cursor), self.game.world)
        self.select(Selection(self.selection.anchor if self.selection else corner, corner))

    def pick_up(self, box: Box, change: Callable[[Stamp], Stamp] = lambda stamp: stamp) -> Stamp:
        """The cells in a box become the stamp, at their middle. If that fails, nothing changes."""
        universe = self.game.universe
        stamp, rest = change(Stamp.of(parts.within(universe, box), box)), universe.copy()
        rest.erase(box)
        self.hold(stamp)
        self.cursor, self.lift = middle_of(box), Lift(box, rest, universe, self.game.generation)
        return stamp

    @property
    def lift_is_stale(self) -> bool:
        lift, game = self.lift, self.game
        return lift is not None and (lift.universe is not game.universe or lift.generation != game.generation)

    # ---- Stamping ----

    def hold(self, stamp: Stamp) -> None:
        self.stamp, self.lift, self.selection = stamp, None, None

    def shift_of(self, stamp: Stamp) -> Cell:
        dx, dy = self.cursor[0] - stamp.grip[0], self.cursor[1] - stamp.grip[1]
        return parts.faithful_shift(self.game.universe, dx, dy)

    def ghosts(self, scale: int) -> list[Ghost]:
        """The stamp as it shows before it is put. Where it cannot be, only putting it says why."""
        stamp, info = self.stamp, self.game.info
        bounds = stamp.cells.bounds() if stamp else None
        if stamp is None or bounds is None:
            return []
        dx, dy = self.shift_of(stamp)
        across, down = ({-side, 0, side} if info.wraps_plainly else {0} for side in (info.width, info.height))
        shifts = [(dx + x, dy + y) for x, y in product(across, down)]
        shown = [shift for shift in shifts if not is_empty(overlap(shifted(bounds, *shift), self.game.world))]
        try:
            return [stamp.ghost(*shift, scale) for shift in shown]
        except LifeError:
            return []

    def has_room(self) -> bool:
        """Whether the cells being moved would land on the grid, with no others in their frame."""
        if not (self.stamp and self.lift):
            return False
        frame = shifted(self.stamp.frame, *self.shift_of(self.stamp))
        return self._lands_whole(self.stamp) and not parts.has_cells_in(self.lift.rest, frame)

    def put_stamp(self, stamp: Stamp) -> None:
        """A stamp stays in hand for the next copy. Cells that were moved are selected where they land."""
        self._check_fits(stamp)
        lift, shift = self.lift, self.shift_of(stamp)

        def put(universe: Handle) -> None:
            if lift:
                universe.erase(lift.box)
            universe.place(stamp.cells, *shift)

        self.game.edit(put)
        if lift:
            box = shifted(hull(stamp.frame, stamp.cells.bounds() or stamp.frame), *shift)
            self.select(Selection.of(overlap(box, self.game.world)) if self._lands_whole(stamp) else None)

    def _lands_whole(self, stamp: Stamp) -> bool:
        return holds(self.game.world, shifted(stamp.cells.bounds() or stamp.frame, *self.shift_of(stamp)))

    def _check_fits(self, stamp: Stamp) -> None:
        """Round a torus, a larger one would land on itself."""
        bounds, info = stamp.cells.bounds(), self.game.info
        if bounds is None:
            raise LifeValueError("the stamp has died: B steps it back")
        _, _, width, height = window_of(bounds)
        if 0 < info.width < width or 0 < info.height < height:
            raise LifeValueError(f"the stamp is {width}x{height}, and does not fit the {info.space}")
