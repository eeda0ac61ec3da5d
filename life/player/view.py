"""Which part of a universe is looked at. This is geometry alone: it never sees a cell."""

from dataclasses import dataclass
from typing import NamedTuple

from life._geometry import Box, Cell, holds, overlap
from life.player.styles import ASCII, Style

MIN_SCALE = -3
MAX_SCALE = 376  # the whole plane in two dots
PLANE: Box = (-(2**MAX_SCALE), -(2**MAX_SCALE), 2**MAX_SCALE - 1, 2**MAX_SCALE - 1)
FOLLOW_SLACK = 2  # dots; a spaceship's box wobbles by this much, and the view should not


class Viewport(NamedTuple):
    """A rectangle of dots. A dot is 2^scale cells wide, so below scale 0 a cell is several dots."""

    left: int
    top: int
    width: int
    height: int
    scale: int


def to_dots(cells: int, scale: int) -> int:
    return cells >> scale if scale >= 0 else cells << -scale


def to_cells(dots: int, scale: int) -> int:
    return to_dots(dots, -scale)


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def nearest_in(box: Box, cell: Cell) -> Cell:
    return clamp(cell[0], box[0], box[2]), clamp(cell[1], box[1], box[3])


@dataclass
class View:
    columns: int
    rows: int
    style: Style = ASCII
    x: int = 0  # the cell in the middle
    y: int = 0
    scale: int = 0
    closest: int = 0  # following zooms in no further than this

    @property
    def viewport(self) -> Viewport:
        width, height = self.columns * self.style.across, self.rows * self.style.down
        left = to_dots(self.x, self.scale) - width // 2
        top = to_dots(self.y, self.scale) - height // 2
        if self.scale < 0:  # so that a magnified cell fills its characters
            left -= left % self.style.across
            top -= top % self.style.down
        return Viewport(left, top, width, height, self.scale)

    @property
    def box(self) -> Box:
        """The cells that show whole."""
        left, top, width, height, scale = self.viewport
        first_x, first_y = -to_cells(-left, scale), -to_cells(-top, scale)
        return first_x, first_y, to_cells(left + width, scale) - 1, to_cells(top + height, scale) - 1

    @property
    def drawing_scale(self) -> int:
        """The farthest scale at which no character holds two cells."""
        return 1 - self.style.down.bit_length()

    @property
    def shows_single_cells(self) -> bool:
        return self.scale <= self.drawing_scale

    def surroundings(self, world: Box) -> Box:
        """The cells that show, and those that a little panning would."""
        left, top, right, bottom = self.box
        across, down = (right - left) // 2 + 2, (bottom - top) // 2 + 2
        return overlap((left - across, top - down, right + across, bottom + down), world)

    def shows(self, box: Box) -> bool:
        return holds(self.box, box)

    def could_show(self, box: Box) -> bool:
        """Whether panning alone would show all of it."""
        left, top, right, bottom = self.box
        return box[2] - box[0] <= right - left and box[3] - box[1] <= bottom - top

    def cell_at(self, column: int, row: int) -> Cell:
        """The top-left cell under a character."""
        left, top, _, _, scale = self.viewport
        x, y = left + column * self.style.across, top + row * self.style.down
        return to_cells(x, scale), to_cells(y, scale)

    def cell_within(self, world: Box, column: int, row: int) -> Cell | None:
        """The same, but None off the field or below the view."""
        cell = self.cell_at(column, row)
        return cell if row < self.rows and cell == nearest_in(world, cell) else None

    def cell_nearest(self, world: Box, column: int, row: int) -> Cell:
        """For a drag, which may stray off the field or below the view."""
        return nearest_in(world, self.cell_at(column, min(row, self.rows - 1)))

    def characters_of(self, box: Box) -> Box:
        """The columns and rows that some cells touch. They may be off the screen."""
        viewport, style = self.viewport, self.style
        left, top, right, bottom = (to_dots(edge, self.scale) for edge in box)
        spill = (1 << max(0, -self.scale)) - 1
        return (
            (left - viewport.left) // style.across,
            (top - viewport.top) // style.down,
            (right + spill - viewport.left) // style.across,
            (bottom + spill - viewport.top) // style.down,
        )

    def sharing_a_character(self, cell: Cell) -> Box:
        """The cells that are drawn in the same character as this one."""
        left, top, right, bottom = self.characters_of((*cell, *cell))
        past_x, past_y = self.cell_at(right + 1, bottom + 1)
        return *self.cell_at(left, top), past_x - 1, past_y - 1

    def pan(self, columns: int, rows: int) -> None:
        """Moves by some characters, and by a cell at the least."""
        self.x += _away_from_zero(columns * self.style.across, self.scale)
        self.y += _away_from_zero(rows * self.style.down, self.scale)

    def put(self, cell: Cell, column: int, row: int) -> None:
        """Pans until a cell is under a character."""
        x, y = self.cell_at(column, row)
        whole = max(0, self.scale)
        self.x += (cell[0] >> whole << whole) - x
        self.y += (cell[1] >> whole << whole) - y

    def zoom(self, steps: int) -> None:
        """Doubles the size of the cells `steps` times, about the middle."""
        self.scale = self.closest = clamp(self.scale - steps, MIN_SCALE, MAX_SCALE)

    def zoom_at(self, steps: int, column: int, row: int) -> None:
        """The same, keeping what is under a character there."""
        cell = self.cell_at(column, row)
        self.zoom(steps)
        self.put(cell, column, row)

    def centre(self, box: Box) -> None:
        self.x = _middle(box[0], box[2], self.scale)
        self.y = _middle(box[1], box[3], self.scale)

    def fit(self, box: Box, closest: int = 0) -> None:
        """Centres a box, at the nearest scale from `closest` outwards that shows all of it."""
        self.closest = closest
        for scale in range(closest, MAX_SCALE + 1):
            self.scale = scale
            self.centre(box)
            if self.shows(box):
                return

    def follow(self, box: Box) -> None:
        """Keeps a box near the middle, zooming out when it outgrows the screen and back when it shrinks."""
        slack = to_cells(FOLLOW_SLACK, max(0, self.scale))
        x, y = _middle(box[0], box[2], self.scale), _middle(box[1], box[3], self.scale)
        self.x = clamp(self.x, x - slack, x + slack)
        self.y = clamp(self.y, y - slack, y + slack)
        left, top, right, bottom = self.box
        is_small = 4 * (box[2] - box[0]) < right - left and 4 * (box[3] - box[1]) < bottom - top
        if not self.shows(box) or (is_small and self.closest < self.scale):
            self.fit(box, min(self.closest, self.scale))

    def reveal(self, cell: Cell) -> None:
        """Pans no further than it takes to show a cell."""
        left, top, right, bottom = self.box
        self.x += cell[0] - clamp(cell[0], left, right)
        self.y += cell[1] - clamp(cell[1], top, bottom)

    def confine(self, world: Box) -> None:
        """Centres a world that fits. One that does not scrolls just far enough to show its border."""
        self.scale = min(self.scale, max(world[2] - world[0], world[3] - world[1]).bit_length())  # one dot
        left, top, right, bottom = self.box
        self.x = self._confined(self.x, (left, right), (world[0], world[2]), self.style.across)
        self.y = self._confined(self.y, (top, bottom), (world[1], world[3]), self.style.down)

    def _confined(self, middle: int, shown: tuple[int, int], world: tuple[int, int], dots: int) -> int:
        if world[1] - world[0] <= shown[1] - shown[0]:
            return _middle(*world, self.scale)
        border = _away_from_zero(dots, self.scale)
        return middle + clamp(0, world[0] - border - shown[0], world[1] + border - shown[1])


def _middle(first: int, last: int, scale: int) -> int:
    """The cell nearest to halfway that is in the middle dot."""
    whole = max(0, scale)
    dot = ((first >> whole) + (last >> whole) + 1) // 2
    return clamp((first + last + 1) // 2, dot << whole, ((dot + 1) << whole) - 1)


def _away_from_zero(dots: int, scale: int) -> int:
    return to_cells(dots, scale) if dots < 0 else -to_cells(-dots, scale)
