"""Which squares a picture shows, and how large. The cost follows the picture's size, not the pattern's."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from life._errors import LifeValueError, TooBigError
from life._pictures.options import MAX_PIXELS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from life._binding.handle import Handle
    from life._geometry import Box, Window
    from life._pictures.options import Options

MAX_FITTED_SIDE = 16  # pixels
GRID_FROM_PIXELS = 5
OPEN_MARGIN = 2  # squares, so that no cell touches the picture's edge


class View(NamedTuple):
    """A rectangle of squares of side 2^scale. `left` and `top` count squares, not cells."""

    scale: int
    left: int
    top: int
    width: int
    height: int
    is_hexagonal: bool = False

    @classmethod
    def over(cls, box: Box, scale: int, is_hexagonal: bool = False) -> View:
        left, top, right, bottom = (side >> scale for side in box)
        return cls(scale, left, top, right - left + 1, bottom - top + 1, is_hexagonal)

    def grown(self, across: int, down: int) -> View:
        """By so many squares at each end."""
        corner = self.left - across, self.top - down
        return View(self.scale, *corner, self.width + 2 * across, self.height + 2 * down, self.is_hexagonal)

    @property
    def span(self) -> int:
        """Its picture's longer side, in squares."""
        if self.is_hexagonal:  # each row is half a cell to the left of the last
            return max(self.width + self.height // 2, self.height + 1)
        return max(self.width, self.height)

    @property
    def window(self) -> Window:
        """Its corner in cells, and its size in squares."""
        return self.left << self.scale, self.top << self.scale, self.width, self.height

    def squares(self, handle: Handle) -> bytearray:
        """A byte for each, row by row: its density, or its state where a square is one cell."""
        return handle.get_density(self.window, self.scale) if self.scale else handle.get_cells(self.window)

    def densities(self, handle: Handle) -> NDArray[np.uint8]:
        """The same as an array."""
        import numpy as np  # which a still picture does without

        return np.frombuffer(self.squares(handle), np.uint8).reshape(self.height, self.width)


class Layout(NamedTuple):
    """A view, and the width in pixels of each of its squares."""

    view: View
    side: int
    has_grid: bool

    @classmethod
    def of(
        cls, handle: Handle, options: Options, box: Box | None = None, margin: int = OPEN_MARGIN
    ) -> Layout:
        """Of the crop; or else of the box or the whole universe, with a margin along each open side."""
        if options.crop:
            _check_on_grid(options.crop, handle)
        box = options.crop or box or handle.extent() or (0, 0, 0, 0)
        margins = [0 if side or options.crop else margin for side in handle.size()]
        is_hexagonal = handle.rule().is_hexagonal
        if options.cell:
            return cls._sized(View.over(box, 0, is_hexagonal).grown(*margins), options.cell)
        longest = max(box[2] - box[0], box[3] - box[1])
        scale = max(0, longest.bit_length() - options.pixels.bit_length())
        while (view := View.over(box, scale, is_hexagonal).grown(*margins)).span > options.pixels:
            scale += 1
        has_grid = scale == 0 and (options.pixels - 1) // view.span >= GRID_FROM_PIXELS
        return cls(view, min((options.pixels - has_grid) // view.span, MAX_FITTED_SIDE), has_grid)

    @classmethod
    def _sized(cls, view: View, side: int) -> Layout:
        has_grid = side >= GRID_FROM_PIXELS
        if view.span * side + has_grid > MAX_PIXELS:
            most = (MAX_PIXELS - has_grid) // view.span
            way_out = f"give a crop, or a cell of at most {most}" if most else "give a crop of fewer cells"
            raise TooBigError(f"the picture would be over {MAX_PIXELS} pixels a side: {way_out}")
        return cls(view, side, has_grid)


def _check_on_grid(crop: Box, handle: Handle) -> None:
    info = handle.info()
    for name, (first, last), side in ("columns", crop[::2], info.width), ("rows", crop[1::2], info.height):
        if side and not 0 <= first <= last < side:
            raise LifeValueError(f"the crop reaches off the {info.space}, whose {name} are 0 to {side - 1}")
