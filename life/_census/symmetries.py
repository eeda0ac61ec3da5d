"""Catagolue's 20 symmetries: which cells each of a soup's 256 bits brings to life.

Bit i starts as the cell (i mod w, i div w). Its images under the symmetry's maps are added until none is new.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from life._core.census import SOUP_BYTES
from life._errors import LifeTypeError, LifeValueError

Cell = tuple[int, int]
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


class Symmetry(NamedTuple):
    maps: tuple[Map, ...] = ()
    start: Start = _every_cell
    width: int = 16


SYMMETRIES = {
    PLAIN: Symmetry(),
    "C2_1": Symmetry((lambda x, y: (-x, -y),)),
    "C2_2": Symmetry((lambda x, y: (-x, -1 - y),)),
    "C2_4": Symmetry((lambda x, y: (-1 - x, -1 - y),)),
    "C4_1": Symmetry((_turn_about_cell,)),
    "C4_4": Symmetry((_turn_about_corner,)),
    "D2_+1": Symmetry((lambda x, y: (x, -y),)),
    "D2_+2": Symmetry((lambda x, y: (x, -1 - y),)),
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
# Catagolue's roots that start with l_ make this one differently.
L_ROOT_SYMMETRIES = SYMMETRIES | {"C2_2": Symmetry((lambda x, y: (-1 - x, -y),))}


def symmetry_name(text: object) -> str:
    """As Catagolue spells it, whatever its case."""
    if not isinstance(text, str):
        raise LifeTypeError(f"symmetry must be a str, such as 'D8_1', not {type(text).__name__}")
    for name in SYMMETRIES:
        if name.lower() == text.strip().lower():
            return name
    raise LifeValueError(f"{text!r:.40} is not a symmetry: choose from {', '.join(SYMMETRIES)}")


@cache
def stencil_of(name: str, is_l_root: bool) -> bytes:
    """Each bit with each of its cells, as the three numbers of a census_mark."""
    maps, start, width = (L_ROOT_SYMMETRIES if is_l_root else SYMMETRIES)[name]
    marks = array("i")
    for bit in range(8 * SOUP_BYTES):
        cells = start(bit % width, bit // width)
        for cell in cells:  # the list grows on the way
            cells += [image for image in dict.fromkeys(move(*cell) for move in maps) if image not in cells]
            marks.extend((bit, *cell))
    return marks.tobytes()
