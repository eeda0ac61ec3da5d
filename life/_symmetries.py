"""Catagolue's symmetries, which say which cells each of a soup's 256 bits brings to life.

Bit i starts as the cell (i mod w, i div w). Its images under the symmetry's maps are added until none is new.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from life._errors import LifeTypeError, LifeValueError
from life._geometry import Cell

Map = Callable[[int, int], Cell]
Start = Callable[[int, int], list[Cell]]

PLAIN = "C1"


def _every_cell(x: int, y: int) -> list[Cell]:
    return [(x, y)]


def _upper_triangle(x: int, y: int) -> list[Cell]:
    return [(x, y)] if x >= y else []


def _both_triangles(move_lower: Map) -> Start:
    return lambda x, y: _upper_triangle(x, y) + ([move_lower(x, y)] if x <= y else [])


def _transpose(x: int, y: int) -> Cell:
    return y, x


def _turn_about_cell(x: int, y: int) -> Cell:
    return y, -x


def _turn_about_corner(x: int, y: int) -> Cell:
    return y, -1 - x


def _half_turn(x: int, y: int) -> Cell:
    return -x, -y


def _third_turn(x: int, y: int) -> Cell:
    return -y, x - y


def _mirror(x: int, y: int) -> Cell:
    return -x, y


def _off_centre(x: int, y: int) -> Cell:
    return 8 - x, 8 + y


class Symmetry(NamedTuple):
    maps: tuple[Map, ...] = ()
    start: Start = _every_cell
    width: int = 16

    def cells_of(self, bit: int) -> list[Cell]:
        return self.images(bit % self.width, bit // self.width)

    def images(self, x: int, y: int) -> list[Cell]:
        cells = self.start(x, y)
        for cell in cells:  # the list grows on the way
            cells += [each for each in dict.fromkeys(move(*cell) for move in self.maps) if each not in cells]
        return cells


def _across_gutter(skew: int) -> Symmetry:
    return Symmetry(start=lambda x, y: [(x, y), (x - skew, -2 - y)])


SQUARE = {
    PLAIN: Symmetry(),
    "C2_1": Symmetry((_half_turn,)),
    "C2_2": Symmetry((lambda x, y: (-x, -1 - y),)),
    "C2_4": Symmetry((lambda x, y: (-1 - x, -1 - y),)),
    "C4_1": Symmetry((_turn_about_cell,)),
    "C4_4": Symmetry((_turn_about_corner,)),
    "D2_+1": Symmetry((lambda x, y: (x, -y),)),
    "D2_+2": Symmetry((lambda x, y: (x, -1 - y),)),
    **{f"D2_+1_gO1s{skew}": _across_gutter(skew) for skew in range(3)},
    "D2_x": Symmetry((_transpose,), _upper_triangle),
    "D4_+1": Symmetry((lambda x, y: (-x, y), lambda x, y: (x, -y))),
    "D4_+2": Symmetry((lambda x, y: (-1 - x, y), lambda x, y: (x, -y))),
    "D4_+4": Symmetry((lambda x, y: (-1 - x, y), lambda x, y: (x, -1 - y))),
    "D4_x1": Symmetry((_transpose, lambda x, y: (-y, -x)), _both_triangles(_turn_about_cell)),
    "D4_x4": Symmetry((_transpose, lambda x, y: (-1 - y, -1 - x)), _both_triangles(_turn_about_corner)),
    "D8_1": Symmetry((_transpose, _turn_about_cell), _upper_triangle),
    "D8_4": Symmetry((_transpose, _turn_about_corner), _upper_triangle),
    "8x32": Symmetry(width=32),
    "4x64": Symmetry(width=64),
    "2x128": Symmetry(width=128),
    "1x256": Symmetry(width=256),
}
# Catagolue's seeds that start with l_ make this one differently.
L_SEEDS = SQUARE | {"C2_2": Symmetry((lambda x, y: (-1 - x, -y),))}


def _on_hexagons(name: str, move: Map = _mirror, *maps: Map) -> Symmetry:
    """apgsearch runs the mirror image of a square soup. Only on hexagons does that have another future."""
    square = SQUARE[name]
    return Symmetry(maps, lambda x, y: [move(*cell) for cell in square.images(x, y)], square.width)


HEXAGONAL = {
    **{name: _on_hexagons(name) for name in (PLAIN, "C2_1", "C2_4", "D2_x", "D4_x1", "D4_x4")},
    "C3_1": _on_hexagons(PLAIN, _off_centre, _third_turn),
    "C6": _on_hexagons("C2_1", _mirror, _third_turn),
    "D2_xo": _on_hexagons("D2_x", _half_turn),
    "D6_1": _on_hexagons("D2_x", _off_centre, _third_turn),
    "D6_1o": _on_hexagons("D2_x", _half_turn, _third_turn),
    "D12": _on_hexagons("D2_x", _off_centre, _third_turn, _half_turn),
    **{name: _on_hexagons(name) for name in ("8x32", "4x64", "2x128", "1x256")},
}
NAMES = list(SQUARE | HEXAGONAL)


def symmetry_name(text: object) -> str:
    """As Catagolue spells it, whatever its case."""
    if not isinstance(text, str):
        raise LifeTypeError(f"symmetry must be a str, such as 'D8_1', not {type(text).__name__}")
    for name in NAMES:
        if name.lower() == text.strip().lower():
            return name
    raise LifeValueError(f"{text!r:.40} is not a symmetry: choose from {', '.join(NAMES)}")


def symmetry_of(name: str, seed: str, *, is_hexagonal: bool) -> Symmetry:
    """`seed` is Catagolue's, or at least its root."""
    known = HEXAGONAL if is_hexagonal else L_SEEDS if seed.startswith("l_") else SQUARE
    if name not in known:
        cells = "hexagons" if is_hexagonal else "squares"
        raise LifeValueError(f"a rule on {cells} has no symmetry {name}: choose from {', '.join(known)}")
    return known[name]
