"""A cursor that changes cells, and the pattern that it may carry as a stamp."""

from dataclasses import dataclass

from life._cells.geometry import transformed
from life._core.handle import Handle
from life._errors import LifeError
from life.player.game import Game
from life.player.view import Cell, View, to_cells


@dataclass
class Editor:
    game: Game
    cursor: Cell
    stamp: Handle | None = None
    ink: int | None = None  # what a stroke of the mouse is writing

    def move(self, right: int, down: int, view: View) -> None:
        """By a cell, or by a character where that holds several."""
        x, y = self.cursor
        across, tall = (max(1, to_cells(dots, view.scale)) for dots in (view.style.across, view.style.down))
        self.cursor = x + right * across, y + down * tall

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

    def stamp_at_cursor(self) -> Handle | None:
        bounds = self.stamp.bounds() if self.stamp else None
        if self.stamp is None or bounds is None:
            return None
        left, top, right, bottom = bounds
        return transformed(
            self.stamp, self.cursor[0] - (left + right) // 2, self.cursor[1] - (top + bottom) // 2
        )

    def ghost(self) -> Handle | None:
        """The stamp as it shows before it is put. Where it cannot be, only putting it says why."""
        try:
            return self.stamp_at_cursor()
        except LifeError:
            return None

    def put_stamp(self) -> None:
        if stamp := self.stamp_at_cursor():
            self.game.edit(lambda universe: universe.place(stamp))
