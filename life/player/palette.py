"""A rule's colours as curses attributes, with the few colours and pairs that a terminal has."""

import curses
import math
import os
from contextlib import suppress
from functools import cache
from itertools import product

from life._core.handle import Colour
from life.player.canvas import Paint

NEWBORN_PAIR = 1
MOST_PAIRS = 256  # an attribute has eight bits for its pair
CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
Colours = dict[int, tuple[int, ...]]

BASIC: Colours = {
    number: (255 * (number & 1), 255 * (number >> 1 & 1), 255 * (number >> 2)) for number in range(8)
}
# The first 16 of xterm's 256 follow the user's theme, so only the cube and the greys are known.
XTERM: Colours = dict(
    enumerate([*product(CUBE_LEVELS, repeat=3), *((grey,) * 3 for grey in range(8, 239, 10))], 16)
)


class Palette:
    """Make it once curses has started."""

    def __init__(self) -> None:
        self.has_colour = False
        self.newborn = curses.A_NORMAL
        self._pairs: dict[tuple[int, int], int] = {}  # by ink and paper
        self._attributes: dict[Paint, int] = {}
        self._ran_out = False
        if not os.environ.get("NO_COLOR") and curses.has_colors():
            with suppress(curses.error):
                curses.start_color()
                self.has_colour = True
                curses.use_default_colors()
                # Green on the theme's own background reads on light and dark alike.
                curses.init_pair(NEWBORN_PAIR, curses.COLOR_GREEN, -1)
                self.newborn = curses.color_pair(NEWBORN_PAIR)

    def start_frame(self) -> None:
        if self._ran_out:
            self._pairs, self._attributes, self._ran_out = {}, {}, False

    def attribute(self, paint: Paint) -> int:
        if paint not in self._attributes:
            self._attributes[paint] = curses.color_pair(self._pair(_numbers(paint)))
        return self._attributes[paint]

    def _pair(self, numbers: tuple[int, int]) -> int:
        """With none left, it is the nearest that this frame has."""
        free = NEWBORN_PAIR + 1 + len(self._pairs)
        if numbers not in self._pairs and free >= min(curses.COLOR_PAIRS, MOST_PAIRS):
            self._ran_out, known = True, _known_colours()
            wanted = known[numbers[0]] + known[numbers[1]]
            numbers = min(self._pairs, key=lambda pair: math.dist(known[pair[0]] + known[pair[1]], wanted))
        elif numbers not in self._pairs:
            curses.init_pair(free, *numbers)
            self._pairs[numbers] = free
        return self._pairs[numbers]


def _known_colours() -> Colours:
    return XTERM if curses.COLORS == 256 else BASIC


def _numbers(paint: Paint) -> tuple[int, int]:
    """An ink that differs from its paper stays visible, however few the colours."""
    paper = _nearest(paint.paper, None)
    return _nearest(paint.ink, None if paint.ink == paint.paper else paper), paper


@cache
def _nearest(colour: Colour, taken: int | None) -> int:
    known = _known_colours()
    return min(known.keys() - {taken}, key=lambda number: math.dist(known[number], colour))
