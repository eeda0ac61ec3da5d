"""Explaining: the cells as their counts and fates, and a sentence about the one at the cursor.

It needs NumPy, so it is imported only once it is asked for.
"""

import math
from functools import cache

from life._analysis import fates
from life._analysis.fates import LEGEND, LETTERS
from life._binding.counting import Counting, Fate, Forecast, Outlook
from life._binding.handle import Handle
from life._errors import LifeError
from life._geometry import Box, Cell, overlap, window_of
from life._pictures.themes import LIGHT
from life.player.canvas import Canvas, Paint, Tone
from life.player.game import Game
from life.player.view import MIN_SCALE, View, to_dots

TOO_FAR = "Zoom in with i to see the fates."
SENTENCE_ROOM = 240  # characters kept free below the view, so that it stays still as the sentence changes
NOT_EMPTY = "."  # a cell that is neither alive nor in state 0


class Explainer:
    """`scale_before` is the view's, to go back to."""

    legend = LEGEND

    def __init__(self, universe: Handle, scale_before: int) -> None:
        self.scale_before = scale_before
        self._forecast = Forecast(universe)
        self._generation = universe.generation()

    def _forecast_for(self, universe: Handle) -> Forecast:
        """An edit replaces the game's universe, and time changes its generation."""
        if universe is not self._forecast.present or universe.generation() != self._generation:
            self._forecast, self._generation = Forecast(universe), universe.generation()
        return self._forecast

    def rows_for(self, columns: int, rows: int) -> int:
        """How many of the screen's rows the sentence takes."""
        return min(math.ceil(SENTENCE_ROOM / columns), rows // 3)

    def scale_for(self, view: View) -> int:
        """The farthest at which a cell has room for its fate and its count."""
        needed = 1 + _digits(self._forecast.counting)
        scales = range(view.drawing_scale, MIN_SCALE, -1)
        return next((s for s in scales if to_dots(1, s) // view.style.across >= needed), MIN_SCALE)

    def draw(self, game: Game, view: View, cursor: Cell | None) -> tuple[Canvas | None, str]:
        """The cells, if the view is near enough, and a sentence on the cursor's cell or else on the rule."""
        try:
            forecast = self._forecast_for(game.universe)
            opening = [fates.sentence(forecast, *cursor)] if cursor else fates.summary(forecast.counting)
            words = " ".join([*opening, *fates.remarks(forecast.counting)])
            if not view.shows_single_cells:
                return None, f"{TOO_FAR} {words}"
            return self._draw_cells(view, game.world), words
        except LifeError as error:  # the rule may have changed, or the memory run out
            return None, str(error)

    def _draw_cells(self, view: View, world: Box) -> Canvas:
        """The view's scale gives each cell characters of its own."""
        canvas = Canvas(view.columns, view.rows)
        left, top, right, bottom = view.box
        box = overlap((left - 1, top - 1, right + 1, bottom + 1), world)
        first_column, first_row, last_column, last_row = view.characters_of((*box[:2], *box[:2]))
        width, height = last_column + 1 - first_column, last_row + 1 - first_row
        for y, cells in enumerate(self._forecast.within(window_of(box))):
            row = first_row + y * height
            canvas.write(
                row + (height - 1) // 2, first_column, "".join(_label(cell, width) for cell in cells)
            )
            for x, cell in enumerate(cells):
                if tone := _tone(cell, view.style.in_colour):
                    column = first_column + x * width
                    canvas.tint_box((column, row, column + width - 1, row + height - 1), tone)
        return canvas


def _digits(counting: Counting) -> int:
    return len(str(counting.greatest)) + counting.may_be_negative


def _label(cell: Outlook, width: int) -> str:
    """Where both do not fit, the fate comes before the count."""
    letter = LETTERS.get(cell.fate, NOT_EMPTY if cell.state else "")
    count = str(cell.neighbours) if letter or cell.neighbours else ""
    label = letter + count if len(letter + count) <= width else letter
    return label.rjust(min(width, 2)).center(width)


@cache
def _dying_paint() -> Paint:
    """As in a picture."""
    paper, ink = (bytes.fromhex(code.removeprefix("#")) for code in LIGHT.fates["crowded"])
    return Paint((ink[0], ink[1], ink[2]), (paper[0], paper[1], paper[2]))


def _tone(cell: Outlook, in_colour: bool) -> Tone | Paint | None:
    """Live cells are solid, so that the pattern keeps its shape."""
    if cell.alive:
        return _dying_paint() if in_colour and cell.fate is not Fate.SURVIVES else Tone.SELECTED
    if cell.fate is Fate.BORN:
        return Tone.NEWBORN
    return Tone.FAINT if cell.neighbours else None
