"""The cells as their counts and fates, and a sentence about the one at the cursor.

It needs NumPy, so it is imported only once it is asked for.
"""

from life._analysis import reasons
from life._analysis.fates import LEGEND, LETTERS, Fate, Forecast, Outlook
from life._core.counting import Counting
from life._core.handle import Handle, window_of
from life.player.canvas import Canvas, Paint, Tone
from life.player.view import MIN_SCALE, Box, Cell, View, overlap, to_dots

DYING = Paint((255, 255, 255), (175, 0, 0))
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

    def scale_for(self, view: View) -> int:
        """The farthest at which a cell has room for its fate and its count."""
        needed = 1 + _digits(self._forecast.counting)
        scales = range(view.drawing_scale, MIN_SCALE, -1)
        return next((s for s in scales if to_dots(1, s) // view.style.across >= needed), MIN_SCALE)

    def draw_cells(self, universe: Handle, view: View, world: Box) -> Canvas:
        """The view's scale gives each cell characters of its own."""
        canvas = Canvas(view.columns, view.rows)
        left, top, right, bottom = view.box
        box = overlap((left - 1, top - 1, right + 1, bottom + 1), world)
        first_column, first_row, last_column, last_row = view.characters_of((*box[:2], *box[:2]))
        width, height = last_column + 1 - first_column, last_row + 1 - first_row
        for y, cells in enumerate(self._forecast_for(universe).within(window_of(box))):
            row = first_row + y * height
            canvas.write(
                row + (height - 1) // 2, first_column, "".join(_label(cell, width) for cell in cells)
            )
            for x, cell in enumerate(cells):
                if tone := _tone(cell, view.style.in_colour):
                    for line in range(row, row + height):
                        canvas.mark(line, first_column + x * width, width, tone)
        return canvas

    def words(self, universe: Handle, cursor: Cell | None) -> str:
        """On the cursor's cell or, with no cursor, on the rule."""
        forecast = self._forecast_for(universe)
        opening = [reasons.sentence(forecast, *cursor)] if cursor else reasons.summary(forecast.counting)
        return " ".join([*opening, *reasons.remarks(forecast.counting)])


def _digits(counting: Counting) -> int:
    greatest = sum(map(abs, counting.weights)) * max(counting.state_weights)
    return len(str(greatest)) + (min(counting.weights) < 0)


def _label(cell: Outlook, width: int) -> str:
    """Where both do not fit, the fate comes before the count."""
    letter = LETTERS.get(cell.fate, NOT_EMPTY if cell.state else "")
    count = str(cell.neighbours) if letter or cell.neighbours else ""
    label = letter + count if len(letter + count) <= width else letter
    return label.rjust(min(width, 2)).center(width)


def _tone(cell: Outlook, in_colour: bool) -> Tone | Paint | None:
    """Live cells are solid, so that the pattern keeps its shape."""
    if cell.alive:
        return DYING if in_colour and cell.fate is not Fate.SURVIVES else Tone.SELECTED
    if cell.fate is Fate.BORN:
        return Tone.NEWBORN
    return Tone.FAINT if cell.neighbours else None
